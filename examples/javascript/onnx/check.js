// Checks the encoder against the test vectors, and prints the bot's card at each card step.
// The vectors are the manual's for the bot's width, unless a second argument names a file of others.
//
//     node examples/javascript/onnx/check.js bot.onnx

import { deepStrictEqual } from "node:assert";
import { readFileSync } from "node:fs";

import { Bot } from "./bot.js";
import { encode } from "./observation.js";

const bot = await Bot.load(readFileSync(process.argv[2]));
const { layout, actions } = bot;
const name = layout.some((field) => field.name === "runs") ? "observation-vectors-2" : "observation-vectors";
const vectors = readFileSync(process.argv[3] ?? new URL(`../../../docs/${name}.jsonl`, import.meta.url), "utf8");
for (const line of vectors.trim().split("\n")) {
  const { position, step, landed, ones } = JSON.parse(line);
  const observation = [...encode(position, layout, step, landed)];
  const expected = observation.map((_, index) => Number(ones.includes(index)));
  deepStrictEqual(observation, expected, line);
  if (step !== "card") continue;
  const chances = await bot.chances(position, step, false);
  console.log(JSON.stringify(actions[chances.indexOf(Math.max(...chances))]));
}
