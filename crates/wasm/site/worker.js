// A worker that answers the page's calls to the engine. See workers.js.

import { startEngine } from "../package/engine.js";

// The build sets this to the module in base64.
const wasm = atob(Reflect.get(globalThis, "zugzwangModule"));
const bytes = new Uint8Array(wasm.length);
for (let index = 0; index < wasm.length; index++) bytes[index] = wasm.charCodeAt(index);
const starting = startEngine(bytes);

addEventListener("message", async ({ data }) => {
  try {
    const engine = await starting;
    postMessage({ value: engine("site", data) });
  } catch (error) {
    postMessage({ error: /** @type {Error} */ (error).message });
  }
});
