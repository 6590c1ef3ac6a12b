// The workers in which the engine runs, so that no search holds up the page.
//
// A page that is opened from a file may fetch nothing and start no worker from an address. It may load a script, so
// engine.js is one that sets the worker's whole source, module and all, as text.

import { Refusal } from "../../table/page/refusal.js";

/** @typedef {{value: unknown} | {error: string}} Reply */

const CANNOT_START = "The game could not start. Check your connection and reload; it needs WebAssembly with SIMD.";

/** @type {Promise<string> | undefined} */
let workerAddress;

class EngineWorker {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {((reply: Reply) => void)[]} A worker answers in the order asked. */
  #waiting = [];

  /**
   * @param {object} parameters
   * @returns {Promise<any>}
   */
  async ask(parameters) {
    const address = await loadEngine();
    this.#worker ??= this.#start(address);
    this.#worker.postMessage(parameters);
    /** @type {Reply} */
    const reply = await new Promise((resolve) => this.#waiting.push(resolve));
    if ("error" in reply) throw new Refusal(reply.error, "failed");
    return reply.value;
  }

  /**
   * @param {string} address
   * @returns {Worker}
   */
  #start(address) {
    const worker = new Worker(address);
    worker.addEventListener("message", ({ data }) => this.#waiting.shift()?.(data));
    worker.addEventListener("error", () => {
      worker.terminate();
      this.#worker = undefined;
      for (const answer of this.#waiting.splice(0)) answer({ error: CANNOT_START });
    });
    return worker;
  }
}

// Two, so that a move never waits for a hint or a review.
export const referee = new EngineWorker();
export const adviser = new EngineWorker();

/** @returns {Promise<string>} An address from which a worker can be started. */
function loadEngine() {
  workerAddress ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = "engine.js";
    script.onload = () => {
      const source = Reflect.get(globalThis, "zugzwangWorker");
      resolve(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    };
    script.onerror = () => {
      workerAddress = undefined;
      reject(new Refusal(CANNOT_START));
    };
    document.head.append(script);
  });
  return workerAddress;
}
