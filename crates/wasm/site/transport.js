// The page's transport where there is no server. The build puts it in the place of the page's own transport.js.
//
// Tables and finished games live in the browser's storage, which its tabs share. src/site.rs is the other side.

import { MOST_TABLES, askToPersist, listGame, recall, remember } from "../../table/page/memory.js";
import { Refusal } from "../../table/page/refusal.js";
import { base64, randomSeed } from "../package/engine.js";
import { adviser, referee } from "./workers.js";

/** @import * as Server from "../../table/page/transport.js" */

/** @type {typeof Server.hasServer} */
export const hasServer = false;

/** @type {typeof Server.send} */
export async function send(name, blob, { id = BigInt(randomSeed()).toString(36), isSlow }) {
  const body = base64(new Uint8Array(await blob.arrayBuffer()));
  const games = name.startsWith("past_game") ? recall("storedGames") : [];
  for (;;) {
    const table = storedTable(id);
    const [reply, changes] = await (isSlow ? adviser : referee).ask({ name, body, id, table, games, seed: randomSeed() });
    if (reply.Err) throw new Refusal(reply.Err.error, reply.Err.code);
    // Another request or another tab got there first, so this must start again from what that one left.
    if (changes.table && storedTable(id) !== table) continue;
    if (changes.table && changes.table !== table) store(id, changes);
    return JSON.parse(reply.Ok);
  }
}

/** @type {typeof Server.watch} */
export async function watch({ id }, watcher, signal) {
  while (!signal.aborted) {
    const changed = nextChange(id, signal);
    try {
      // If a bot that searches takes its turn at this look, that is itself a change, and so the next bot follows.
      const state = await send("state", new Blob(["null"]), { id });
      if (!signal.aborted) watcher.onState(state);
    } catch (error) {
      // Anything else is a fault of the page's own, which must not pass for a lost table.
      if (!(error instanceof Refusal)) throw error;
      if (!signal.aborted) watcher.onGone(error);
    }
    await changed;
  }
}

/**
 * Waits for this table alone to change. Each look stores something, so tabs would otherwise wake each other for ever.
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function nextChange(id, signal) {
  const table = storedTable(id);
  while (storedTable(id) === table) {
    await new Promise((resolve) => addEventListener("storage", resolve, { once: true, signal }));
  }
}

/**
 * @param {string} id
 * @returns {string | undefined}
 */
function storedTable(id) {
  return recall("storedTables").find((table) => table.id === id)?.text;
}

/**
 * @param {string} id
 * @param {{table: string, finished: string | null}} changes
 */
function store(id, { table, finished }) {
  askToPersist();
  const others = recall("storedTables").filter((other) => other.id !== id);
  remember("storedTables", [{ id, text: table }, ...others].slice(0, MOST_TABLES));
  if (finished !== null) listGame("storedGames", { text: finished });
  // A browser sends this event only to the other tabs.
  dispatchEvent(new Event("storage"));
}
