// The tables and finished games of a page with no server. They live in the browser's storage, which its tabs share.

import { MOST_GAMES, MOST_TABLES, askToPersist, recall, remember } from "../../table/page/memory.js";
import { Refusal } from "../../table/page/refusal.js";
import { randomSeed } from "../package/engine.js";
import { askReferee } from "./workers.js";

/** @import { StoredGame } from "../../table/page/memory.js" */
/** @import { Watcher } from "../../table/page/transport.js" */
/** @import { Plan, TableState } from "../../table/page/types.js" */

/**
 * @typedef {object} Update A table after a call, as src/table/mod.rs gives it.
 * @property {string} table
 * @property {Omit<TableState, "id" | "invitation" | "spectators" | "stand_in_after">} state
 * @property {boolean} thinking
 * @property {string | null} finished
 */

/** @type {Set<{id: string, watcher: Watcher}>} */
const followers = new Set();
/** @type {Set<string>} The tables at which this tab has a searching bot at work. */
const thinking = new Set();

/**
 * @param {Plan} plan
 * @returns {Promise<TableState>}
 */
export async function createTable(plan) {
  const id = BigInt(randomSeed()).toString(36);
  const update = await askReferee("open", { plan, seed: randomSeed() });
  store(id, update);
  return announce(id, update);
}

/**
 * Has the referee work on a table, stores the result, and tells whoever follows the table.
 * @param {string} id
 * @param {"state" | "sit" | "command" | "think"} method
 * @param {object} [parameters]
 * @returns {Promise<TableState>}
 */
export async function change(id, method, parameters = {}) {
  for (;;) {
    const table = storedTable(id);
    /** @type {Update} */
    const update = await askReferee(method, { table, ...parameters });
    // Another call or another tab got there first, so this must start again from what that one left.
    if (storedTable(id) !== table) continue;
    if (update.table !== table) store(id, update);
    return announce(id, update);
  }
}

/**
 * Reports each state of a table until `signal` aborts.
 * @param {string} id
 * @param {Watcher} watcher
 * @param {AbortSignal} signal
 */
export function follow(id, watcher, signal) {
  const follower = { id, watcher };
  followers.add(follower);
  signal.addEventListener("abort", () => followers.delete(follower));
  const refresh = () => change(id, "state").catch((error) => giveUp(id, error));
  // A browser sends this event only for what another tab stores.
  addEventListener("storage", refresh, { signal });
  refresh();
}

/**
 * @param {string} id
 * @returns {string}
 */
export function storedTable(id) {
  const table = recall("storedTables").find((table) => table.id === id);
  if (!table) throw new Refusal("there is no such table in this browser; open a new one", "not_found");
  return table.text;
}

/** @returns {StoredGame[]} The latest first. */
export function storedGames() {
  return recall("storedGames");
}

/**
 * @param {string} id
 * @param {Update} update
 */
function store(id, { table, finished }) {
  askToPersist();
  const others = recall("storedTables").filter((other) => other.id !== id);
  remember("storedTables", [{ id, text: table }, ...others].slice(0, MOST_TABLES));
  if (finished === null) return;
  const games = storedGames();
  const game = { id: (games[0]?.id ?? 0) + 1, finishedAt: Math.floor(Date.now() / 1000), text: finished };
  remember("storedGames", [game, ...games].slice(0, MOST_GAMES));
}

/**
 * @param {string} id
 * @param {Update} update
 * @returns {TableState}
 */
function announce(id, update) {
  const alone = { invitation: { url: "", shareable: false }, spectators: 0, stand_in_after: 0 };
  const state = { id, ...alone, ...update.state };
  for (const watcher of watchersOf(id)) watcher.onState(state);
  if (update.thinking) letBotsThink(id);
  return state;
}

/**
 * One turn at a time, so that each card is shown as soon as it is chosen.
 * @param {string} id
 */
async function letBotsThink(id) {
  if (thinking.has(id)) return;
  thinking.add(id);
  try {
    let before;
    while (before !== storedTable(id)) {
      before = storedTable(id);
      await change(id, "think");
    }
  } catch (error) {
    giveUp(id, error);
  } finally {
    thinking.delete(id);
  }
}

/**
 * @param {string} id
 * @param {unknown} error
 */
function giveUp(id, error) {
  // Anything else is a fault of the page's own, which must not pass for a lost table.
  if (!(error instanceof Refusal)) throw error;
  for (const watcher of watchersOf(id)) watcher.onGone(error);
}

/**
 * @param {string} id
 * @returns {Watcher[]}
 */
function watchersOf(id) {
  return [...followers].filter((follower) => follower.id === id).map(({ watcher }) => watcher);
}
