// An exported network in JavaScript, with ONNX alone. It runs unchanged in a browser. For whole players, and to be
// spared the rules and the encoder beside this file, use the npm package.

import { InferenceSession, Tensor } from "onnxruntime-web";

import { RANKS } from "./cards.js";
import { encode, legal } from "./observation.js";

/** @import { Position } from "./cards.js" */
/** @import { Field } from "./observation.js" */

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
  const session = await InferenceSession.create(file);
  return async (position) => {
    const [observation, mask] = [encode(position, layout), legal(position)];
    if (!mask.includes(true)) return null;
    /** @type {Record<string, Tensor>} */
    const inputs = {
      observation: new Tensor("float32", observation, [1, observation.length]),
      mask: new Tensor("bool", mask, [1, mask.length]),
    };
    // Only the card is read here, which does not depend on the masks of the other two steps.
    for (const input of session.inputMetadata) {
      if (!input.isTensor || input.name in inputs) continue;
      const width = Number(input.shape[1]);
      inputs[input.name] = new Tensor("bool", Array(width).fill(true), [1, width]);
    }
    const outputs = await session.run(inputs);
    const chances = [.../** @type {Float32Array} */ (outputs.probabilities.data)];
    return RANKS[chances.indexOf(Math.max(...chances))];
  };
}
