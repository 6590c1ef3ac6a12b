// The WebAssembly module, as one function of JSON. The Rust side is src/exports.rs.

import { TextDecoder, TextEncoder } from "./host.js";

/**
 * @typedef {object} Exports
 * @property {{buffer: ArrayBuffer}} memory
 * @property {() => void} zugzwang_start
 * @property {(length: number) => void} zugzwang_reserve
 * @property {() => void} zugzwang_call
 * @property {() => number} zugzwang_buffer
 * @property {() => number} zugzwang_length
 */

/** @typedef {(method: string, parameters: object) => any} Engine */

/** Few enough to be the arguments of one call. */
const BYTES_AT_A_TIME = 0x4000;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** A call was refused, and nothing has changed. The message names the cause. */
export class InputError extends Error {
  name = "InputError";
}

/**
 * @param {object} wasm A `WebAssembly.Module`, or its bytes. The package's types reach this file, so it names no type of
 *   the DOM's.
 * @returns {Promise<Engine>}
 */
export async function startEngine(wasm) {
  /** @type {any} */
  const started = await WebAssembly.instantiate(wasm);
  const exports = /** @type {Exports} */ ((started.instance ?? started).exports);
  exports.zugzwang_start();
  return (method, parameters) => call(exports, method, parameters);
}

/**
 * @param {Uint8Array} bytes
 * @returns {string}
 */
export function base64(bytes) {
  let text = "";
  for (let start = 0; start < bytes.length; start += BYTES_AT_A_TIME) {
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + BYTES_AT_A_TIME));
  }
  return btoa(text);
}

/** @returns {string} A 64-bit number, which JSON can carry only as text. */
export function randomSeed() {
  return String(crypto.getRandomValues(new BigUint64Array(1))[0]);
}

/**
 * @param {Exports} exports
 * @param {string} method
 * @param {object} parameters
 * @returns {any}
 */
function call(exports, method, parameters) {
  const request = encoder.encode(JSON.stringify({ method, arguments: parameters }, asText));
  try {
    exports.zugzwang_reserve(request.length);
    buffer(exports).set(request);
    exports.zugzwang_call();
  } catch (cause) {
    // A panic leaves its message. Running out of memory leaves none.
    const message = decoder.decode(buffer(exports)) || cause;
    throw new Error(`Zugzwang failed, through no fault of this call: ${message}`, { cause });
  }
  const reply = JSON.parse(decoder.decode(buffer(exports)));
  if ("error" in reply) throw new InputError(reply.error);
  return reply.value;
}

/**
 * JSON has no big integers, and would turn NaN into null, which means "left out".
 * @param {string} _key
 * @param {unknown} value
 * @returns {unknown}
 */
function asText(_key, value) {
  const isOdd = typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value));
  return isOdd ? String(value) : value;
}

/**
 * A new view each time, since growing the memory empties the old ones.
 * @param {Exports} exports
 * @returns {Uint8Array}
 */
function buffer(exports) {
  // WebAssembly's numbers arrive signed, so an address past 2 GiB would be negative.
  return new Uint8Array(exports.memory.buffer, exports.zugzwang_buffer() >>> 0, exports.zugzwang_length());
}
