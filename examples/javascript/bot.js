// An exported bot in JavaScript. It runs unchanged in a browser.

import { InferenceSession, Tensor } from "onnxruntime-web";

import { RANKS, encode, legal } from "./observation.js";

/** @import { Field, Position } from "./observation.js" */

/**
 * onnxruntime-web does not show a model's metadata, but it is plain text in the file.
 * @param {Uint8Array} file
 * @returns {Field[]}
 */
export function readLayout(file) {
  const found = /observation_layout[^]{0,4}?(\[\{"name".*?\}\])/.exec(new TextDecoder("latin1").decode(file));
  if (!found) throw new Error("this is not a Zugzwang export; write one with `zugzwang export bot --onnx FILE`");
  return JSON.parse(found[1]);
}

/**
 * @param {Uint8Array} file The bytes of the ONNX file.
 * @returns {Promise<(position: Position) => Promise<string | null>>} The bot's card; null if it is stuck.
 */
export async function loadBot(file) {
  const layout = readLayout(file);
  const session = await InferenceSession.create(file, { logSeverityLevel: 3 });
  return async (position) => {
    const [observation, mask] = [encode(position, layout), legal(position)];
    if (!mask.includes(true)) return null;
    const outputs = await session.run({
      observation: new Tensor("float32", observation, [1, observation.length]),
      mask: new Tensor("bool", mask, [1, mask.length]),
    });
    const chances = [.../** @type {Float32Array} */ (outputs.probabilities.data)];
    return RANKS[chances.indexOf(Math.max(...chances))];
  };
}
