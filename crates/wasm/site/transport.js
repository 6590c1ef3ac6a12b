// The page's transport where there is no server. The build puts it in the place of the page's own transport.js.

import { Refusal } from "../../table/page/refusal.js";
import { base64, randomSeed } from "../package/engine.js";
import { askAdviser, askReferee } from "./workers.js";
import { change, createTable, follow, storedGames, storedTable } from "./tables.js";

/** @import * as Server from "../../table/page/transport.js" */
/** @import { Admission, GameSummary, TableState } from "../../table/page/types.js" */
/** @import { StoredGame } from "../../table/page/memory.js" */

const MOST_FILE_BYTES = 8 << 20;
/** Every seat is on this device, so there is nothing for a token to prove. */
const TOKEN = "here";

export { Refusal };

/** @type {typeof Server.hasServer} */
export const hasServer = false;

/** @type {typeof Server.offer} */
export const offer = () => askReferee("offer", {});

/** @type {typeof Server.openTable} */
export const openTable = async (plan) => admit(await createTable(plan));

/** @type {typeof Server.sit} */
export const sit = async ({ id }, { name, player }) => admit(await change(id, "sit", { name, player }));

/** @type {typeof Server.command} */
export const command = ({ id }, command) => change(id, "command", { command, seed: randomSeed() });

/** @type {typeof Server.hint} */
export const hint = async ({ id }, request) => askAdviser("hint", { table: storedTable(id), ...request });

/** @type {typeof Server.qrCodeAddress} */
export const qrCodeAddress = () => {
  throw new Error("A table with no server has no invitation.");
};

/** @type {typeof Server.pastGames} */
export const pastGames = async (_key, before = Infinity) => {
  const games = storedGames().filter(({ id }) => id < before);
  const results = await askReferee("results", { games: games.map(({ text }) => text) });
  return games.flatMap((game, index) => (results[index] ? [summary(game, results[index])] : []));
};

/** @type {typeof Server.pastGame} */
export const pastGame = async (_key, id) => {
  const game = storedGames().find((game) => `${game.id}` === id);
  if (!game) throw new Refusal("you have no such game", "not_found");
  const { result, ...rest } = await askReferee("past_game", { game: game.text });
  return { summary: summary(game, result), ...rest };
};

/** @type {typeof Server.recordsIn} */
export const recordsIn = async (file) => {
  if (file.size > MOST_FILE_BYTES) throw new Refusal("that is over the limit of 8 MiB; choose a smaller file");
  return askAdviser("records", { file: base64(new Uint8Array(await file.arrayBuffer())) });
};

/** @type {typeof Server.reveal} */
export const reveal = (record) => askReferee("reveal", { record });

/** @type {typeof Server.review} */
export const review = (record, seat) => askAdviser("review", { record, seat });

/** @type {typeof Server.realGame} */
export const realGame = (game) => askReferee("real_state", { game });

/** @type {typeof Server.realGameHint} */
export const realGameHint = (game) => askAdviser("real_hint", { game });

/** @type {typeof Server.realGameReview} */
export const realGameReview = (game) => askAdviser("real_review", { game });

/** @type {typeof Server.watch} */
export const watch = async ({ id }, watcher, signal) => follow(id, watcher, signal);

/**
 * @param {TableState} state
 * @returns {Admission}
 */
function admit(state) {
  return { tickets: state.yours.map((player) => ({ player, token: TOKEN })), state };
}

/**
 * @param {StoredGame} game
 * @param {Omit<GameSummary, "id" | "finished_at">} result
 * @returns {GameSummary}
 */
function summary({ id, finishedAt }, result) {
  return { id, finished_at: finishedAt, ...result };
}
