// A bot of one's own, with its files as JSON can carry them.

import { bytesOf, kindOf } from "./bytes.js";
import { InputError, base64 } from "./engine.js";
import { TextDecoder } from "./host.js";

/**
 * @param {unknown} agent
 * @param {string} place What errors call it.
 * @returns {unknown} Whatever is not understood here is passed on, for the engine to refuse by name.
 */
export function encodeAgent(agent, place) {
  if (typeof agent !== "object" || agent === null) return agent;
  if (kindOf(agent) !== "Object") {
    throw new InputError(`${place}: write { checkpoint: bytes } or { player: bytes }, in place of this ${kindOf(agent)}`);
  }

  /** @type {{checkpoint?: unknown, player?: unknown}} */
  const encoded = { ...agent };
  if (encoded.checkpoint !== undefined) encoded.checkpoint = base64(fileOf(encoded.checkpoint, `${place}.checkpoint`));
  if (encoded.player && typeof encoded.player !== "string") {
    const bytes = fileOf(encoded.player, `${place}.player`);
    encoded.player = textOf(bytes, `${place}.player`);
  }
  return encoded;
}

/**
 * @param {unknown} value
 * @param {string} place
 * @returns {Uint8Array}
 */
function fileOf(value, place) {
  const bytes = bytesOf(value);
  if (bytes) return bytes;
  // A constructor cannot wait for a promise, a response or a blob.
  const forms = "such as `await response.arrayBuffer()` or `await readFile(path)`";
  throw new InputError(`${place}: give the file's bytes, ${forms}, in place of this ${kindOf(value)}`);
}

/**
 * @param {Uint8Array} bytes UTF-8, or UTF-16 with a byte-order mark.
 * @param {string} place
 * @returns {string}
 */
function textOf(bytes, place) {
  let encoding = "utf-8";
  if (bytes[0] === 0xff && bytes[1] === 0xfe) encoding = "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) encoding = "utf-16be";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${place}: it is not text; give a player file that was saved as UTF-8`);
  }
}
