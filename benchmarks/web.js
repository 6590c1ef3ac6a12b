// Times a move in the npm package, beside onnxruntime-web on the same network.
//
//     scripts/build-web && cargo build --release
//     node benchmarks/web.js [ROUNDS] [GAMES]
//
// The two take turns, round after round, and each figure is the best round's. Rounds are short, so that some
// escape whatever else the machine is doing.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { InferenceSession, Tensor, env } from "onnxruntime-web";

/**
 * @typedef {object} Trial
 * @property {string} name
 * @property {number} moves
 * @property {number} [mostRounds] For one whose rounds are long.
 * @property {() => unknown} wasm The moves, in the package.
 * @property {() => Promise<void>} [onnx] Only the network, on inputs that are ready.
 */

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const [rounds = 60, games = 3] = process.argv.slice(2).map(Number);

const folder = mkdtempSync(join(tmpdir(), "zugzwang-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
execFileSync("tar", ["-xzf", join(ROOT, "dist/zugzwang.tgz"), "-C", folder]);
/** @type {typeof import("zugzwang")} */
const { init, Bot, Room } = await import(pathToFileURL(join(folder, "package/index.js")).href);
await init();
env.wasm.numThreads = 1;

/**
 * @param {string[]} words
 * @param {string} [input]
 * @returns {string[]} The lines that it prints.
 */
function zugzwang(words, input) {
  const options = { input, cwd: folder, maxBuffer: Infinity };
  return execFileSync(join(ROOT, "target/release/zugzwang"), words, { ...options, encoding: "utf8", stdio: "pipe" })
    .trim()
    .split("\n");
}

/**
 * One position at a time, each with a choice of cards.
 * @param {string} agent
 * @returns {Promise<Trial>}
 */
async function advising(agent) {
  zugzwang(["eval", agent, agent, agent, agent, "--games", `${games}`, "--record", "games"]);
  const all = zugzwang(["replay", "games", "--positions"]);
  const replies = zugzwang(["advise", agent, "--explain"], all.join("\n")).map((line) => JSON.parse(line));
  const isChoice = replies.map(({ probabilities }) => Object.keys(probabilities).length > 1);
  const positions = all.filter((_, index) => isChoice[index]);

  zugzwang(["export", agent, "--onnx", "bot.onnx"]);
  const session = await InferenceSession.create(readFileSync(join(folder, "bot.onnx")));
  const inputs = replies
    .filter((_, index) => isChoice[index])
    .map(({ observation, mask }) => ({
      observation: new Tensor("float32", observation, [1, observation.length]),
      mask: new Tensor("bool", mask, [1, mask.length]),
      objective_mask: new Tensor("bool", Array(5).fill(true), [1, 5]),
      remark_mask: new Tensor("bool", Array(108).fill(true), [1, 108]),
    }));

  const bot = new Bot(agent);
  return {
    name: `\`${agent}\` answers a position`,
    moves: positions.length,
    wasm: () => positions.map((position) => bot.advise(position)),
    onnx: async () => {
      for (const input of inputs) await session.run(input, ["probabilities"]);
    },
  };
}

/**
 * Whole games between four bots.
 * @param {string} name
 * @param {string[]} seats
 * @param {number} deals
 * @returns {Trial}
 */
function playing(name, seats, deals) {
  const play = () => {
    const room = new Room({ seats, seed: 1 });
    let turns = room.publicScene().turns.length;
    for (let deal = 1; deal < deals; deal++) turns += room.nextDeal().turns.length;
    return turns;
  };
  return { name, moves: play(), wasm: play };
}

/**
 * @param {() => unknown} work
 * @returns {Promise<number>} Seconds.
 */
async function time(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const trials = [
  await advising("bot"),
  playing("A character's turn in a room", ["loyal", "liar", "spiteful", "hard"], games),
  { ...playing("`thinker`'s turn in a room", Array(4).fill("thinker"), 1), mostRounds: 3 },
];
console.log("| One move | The package, µs | onnxruntime-web, µs |\n|---|--:|--:|");
for (const { name, moves, mostRounds = rounds, wasm, onnx } of trials) {
  const best = { wasm: Infinity, onnx: Infinity };
  for (let round = 0; round < Math.min(rounds, mostRounds); round++) {
    best.wasm = Math.min(best.wasm, await time(wasm));
    if (onnx) best.onnx = Math.min(best.onnx, await time(onnx));
  }
  const each = (/** @type {number} */ seconds) => ((1e6 * seconds) / moves).toFixed(1);
  console.log(`| ${name} | ${each(best.wasm)} | ${onnx ? each(best.onnx) : ""} |`);
}
