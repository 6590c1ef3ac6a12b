// Usage: node blank-critics.js WASM CHECKPOINT...
// Sets the critic of each built-in checkpoint to zeros, inside the compiled module. Only training uses a critic, and
// zeros compress to nothing, so the download shrinks by a quarter.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";

/** A safetensors file starts with the length of its header. */
const LENGTH_BYTES = 8;
const CHECKSUM_MARK = "sha256:";
const CHECKSUM_DIGITS = 64;

/** @param {Buffer} checkpoint */
function blankCritic(checkpoint) {
  const dataStart = LENGTH_BYTES + Number(checkpoint.readBigUInt64LE());
  const header = JSON.parse(checkpoint.toString("utf8", LENGTH_BYTES, dataStart));
  for (const [name, tensor] of Object.entries(header)) {
    if (!name.startsWith("critic.")) continue;
    const [start, end] = tensor.data_offsets;
    checkpoint.fill(0, dataStart + start, dataStart + end);
  }

  // The checksum is that of the file with the checksum's own digits set to 0.
  const digits = checkpoint.indexOf(CHECKSUM_MARK) + CHECKSUM_MARK.length;
  checkpoint.write("0".repeat(CHECKSUM_DIGITS), digits);
  checkpoint.write(createHash("sha256").update(checkpoint).digest("hex"), digits);
}

const [wasmPath, ...checkpointPaths] = process.argv.slice(2);
const wasm = readFileSync(wasmPath);
for (const path of checkpointPaths) {
  const checkpoint = readFileSync(path);
  const start = wasm.indexOf(checkpoint);
  if (start < 0) throw new Error(`${path} is not in ${wasmPath}`);
  blankCritic(wasm.subarray(start, start + checkpoint.length));
}
writeFileSync(wasmPath, wasm);
