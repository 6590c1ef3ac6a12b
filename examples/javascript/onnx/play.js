// Answers positions with whole turns, one JSON line each, as `zugzwang advise` does. So a player file can seat it:
//
//     command = ["node", "examples/javascript/onnx/play.js", "bot.onnx"]

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { Bot } from "./bot.js";

const bot = await Bot.load(readFileSync(process.argv[2]));
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await bot.takeTurn(JSON.parse(line))));
}
