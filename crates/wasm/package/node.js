// The package as Node loads it, where `fetch` cannot read a file.

import { readFile } from "node:fs/promises";

import { init as initFrom } from "./index.js";

export { Bot, InputError, Room } from "./index.js";

/** @type {typeof initFrom} */
export async function init(source = new URL("./zugzwang.wasm", import.meta.url)) {
  const isFile = source instanceof URL && source.protocol === "file:";
  await initFrom(isFile ? await readFile(source) : source);
}
