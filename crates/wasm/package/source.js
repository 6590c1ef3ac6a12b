// From whatever `init` is given to a compiled module.

import { bytesOf, kindOf } from "./bytes.js";
import { InputError } from "./engine.js";
import { nodeModule } from "./host.js";

const REMEDY = "give init the package's zugzwang.wasm, as its address, its bytes or a WebAssembly.Module";
/** A scheme has two letters or more, which tells it from a drive on Windows. */
const ADDRESS = /^[a-z][a-z\d+.-]+:/i;

/**
 * @param {any} source
 * @returns {Promise<WebAssembly.Module>}
 */
export async function moduleOf(source) {
  const isCompiled = kindOf(source) === "WebAssembly.Module";
  const module = isCompiled ? source : await compile(source);
  const isOurs = WebAssembly.Module.exports(module).some(({ name }) => name === "zugzwang_call");
  if (!isOurs) throw new InputError(`${nameOf(source)} is another program's WebAssembly; ${REMEDY}`);
  return module;
}

/**
 * @param {any} source
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(source) {
  /** @type {(words: string) => (cause: Error) => never} */
  const refuse = (words) => (cause) => {
    throw new InputError(`${nameOf(source)} ${words} (${cause.message}); ${REMEDY}`, { cause });
  };
  const bytes = await read(source).catch(refuse("cannot be read"));
  // Some servers answer any unknown address with their front page.
  return WebAssembly.compile(/** @type {BufferSource} */ (bytes)).catch(refuse("is not WebAssembly that can run here"));
}

/**
 * @param {any} source
 * @returns {Promise<Uint8Array>}
 */
async function read(source) {
  const kind = kindOf(source);
  if (kind === "Request") return read(await fetch(source));
  if (kind === "String" || kind === "URL") return read(await open(String(source)));
  if (source?.ok === false) throw new Error(`status ${source.status}`);
  const bytes = bytesOf(source?.arrayBuffer ? await source.arrayBuffer() : source);
  if (!bytes) throw new Error("it is neither an address nor bytes");
  return bytes;
}

/**
 * @param {string} place An address, or in Node a path.
 * @returns {Promise<Response | Uint8Array>}
 */
function open(place) {
  if (!nodeModule) return fetch(place);
  // Node's `fetch` reads no files.
  const { readFile } = nodeModule("node:fs/promises");
  if (place.startsWith("file:")) return readFile(nodeModule("node:url").fileURLToPath(place));
  return ADDRESS.test(place) ? fetch(place) : readFile(place);
}

/**
 * @param {any} source
 * @returns {string} What errors call it.
 */
function nameOf(source) {
  const address = typeof source === "string" ? source : source?.href || source?.url;
  // A `data:` address holds a whole file.
  return address ? `\`${String(address).slice(0, 300)}\`` : `this ${kindOf(source)}`;
}
