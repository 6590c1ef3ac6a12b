// Bytes, in whichever form they come.

/**
 * Such as `ArrayBuffer` or `Promise`. Unlike `instanceof`, it also knows a value from a frame or a test runner's sandbox.
 * @param {unknown} value
 * @returns {string}
 */
export function kindOf(value) {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/**
 * @param {unknown} value
 * @returns {Uint8Array | null} A copy, since browsers will not decode shared memory. Null if the value is not bytes.
 */
export function bytesOf(value) {
  const view = ArrayBuffer.isView(value) ? value : undefined;
  const buffer = /** @type {ArrayBufferLike} */ (view?.buffer ?? value);
  if (!["ArrayBuffer", "SharedArrayBuffer"].includes(kindOf(buffer))) return null;
  // A buffer that was transferred to a worker is empty, and throws when it is viewed.
  if (buffer.byteLength === 0) return new Uint8Array();
  return new Uint8Array(buffer, view?.byteOffset, view?.byteLength).slice();
}
