// A bot of one's own, with its files as JSON can carry them.

import { InputError, base64 } from "./engine.js";

/**
 * @param {unknown} agent
 * @param {string} place What errors call it.
 * @returns {unknown} Whatever is not understood here is passed on, for the engine to refuse by name.
 */
export function encodeAgent(agent, place) {
  if (bytesOf(agent)) throw new InputError(`${place}: write { checkpoint: bytes } or { player: bytes }`);
  if (typeof agent !== "object" || agent === null) return agent;

  /** @type {{checkpoint?: unknown, player?: unknown}} */
  const encoded = { ...agent };
  if (encoded.checkpoint !== undefined) {
    const bytes = bytesOf(encoded.checkpoint);
    if (!bytes) throw new InputError(`${place}.checkpoint: give the file's bytes, as a Uint8Array or an ArrayBuffer`);
    encoded.checkpoint = base64(bytes);
  }
  const playerFile = bytesOf(encoded.player);
  if (playerFile) encoded.player = textOf(playerFile, `${place}.player`);
  return encoded;
}

/**
 * @param {unknown} value
 * @returns {Uint8Array | null}
 */
function bytesOf(value) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return value instanceof ArrayBuffer ? new Uint8Array(value) : null;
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
