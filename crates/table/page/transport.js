// All talk with the server. Where there is none, crates/wasm/site/transport.js takes this file's place.

import { Refusal } from "./refusal.js";
import { Tab } from "./tabs.js";

/** @import { Refusal as RefusalReply, TableState } from "./types.js" */

/** @typedef {{id: string, tokens: string[]}} Access A table, and the tokens of this device's seats there. */

/**
 * @typedef {object} Watcher
 * @property {(state: TableState) => void} onState
 * @property {() => void} onLost The line is down. The next state means that it is back.
 * @property {(error: Refusal) => void} onGone The table cannot be had. A later state means that it is back.
 */

/** The server sends a heartbeat every 10 seconds, so a line that is silent for this long is dead. */
const SILENCE_MS = 25_000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;
/** How often a tab with no stream looks at its table. */
const LOOK_MS = 2000;
/** A search may wait its turn behind others. */
const SEARCH_MS = 300_000;
const NO_ANSWER = "The table does not answer. Check your connection, and that the host is still running it.";

/**
 * Whether other devices can join a table.
 * @type {boolean}
 */
export const hasServer = true;

/**
 * One request, for api.js.
 * @param {string} name
 * @param {Blob} body
 * @param {Partial<Access> & {isSlow?: boolean}} options
 * @returns {Promise<any>}
 */
export async function send(name, body, { isSlow, ...access }) {
  const signal = AbortSignal.timeout(isSlow ? SEARCH_MS : SILENCE_MS);
  const response = await request(name, access, { method: "POST", body, signal });
  return response.json().catch(noAnswer);
}

/**
 * Reports each state of a table until `signal` aborts, and connects again whenever the line drops.
 * @param {Access} access
 * @param {Watcher} watcher
 * @param {AbortSignal} signal
 */
export async function watch(access, watcher, signal) {
  const tab = new Tab(signal);
  let retryMs = FIRST_RETRY_MS;
  while (!signal.aborted) {
    // It ends this attempt, and the wait after it.
    const attempt = new AbortController();
    tab.addEventListener("change", () => attempt.abort(), { signal: attempt.signal });
    signal.addEventListener("abort", () => attempt.abort(), { signal: attempt.signal });
    let missing = null;
    let hasLooked = false;
    try {
      for await (const state of pushedStates(access, attempt.signal)) {
        if (signal.aborted) return;
        retryMs = FIRST_RETRY_MS;
        watcher.onState(state);
        hasLooked = !tab.mayStream;
        if (hasLooked) break;
      }
    } catch (error) {
      // Anything else is a fault of the page's own, which must not pass for a bad line.
      if (!(error instanceof Refusal)) throw error;
      if (error.isMissing) missing = error;
    }
    if (attempt.signal.aborted) continue;
    if (missing) watcher.onGone(missing);
    else if (!hasLooked) watcher.onLost();
    // The host may have started with the wrong data file, so whoever has a seat waits for the right one.
    if (missing && access.tokens.length === 0) return;
    await new Promise((resolve) => {
      attempt.signal.addEventListener("abort", resolve);
      setTimeout(() => attempt.abort(), hasLooked ? LOOK_MS : retryMs);
    });
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  }
}

/**
 * The states of one stream of server-sent events. `EventSource` would not do, as it cannot send the tokens.
 * @param {Access} access
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<TableState>}
 */
async function* pushedStates(access, signal) {
  const line = new AbortController();
  const hangUp = () => line.abort();
  signal.addEventListener("abort", hangUp, { signal: line.signal });
  let silence = setTimeout(hangUp, SILENCE_MS);
  try {
    const response = await request("events", access, { signal: line.signal });
    const body = /** @type {NonNullable<Response["body"]>} */ (response.body);
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (;;) {
      const chunk = await reader.read().catch(noAnswer);
      if (chunk.done) return;
      clearTimeout(silence);
      silence = setTimeout(hangUp, SILENCE_MS);

      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const text of lines) {
        if (text.startsWith("data:")) yield JSON.parse(text.slice("data:".length));
        else if (text.startsWith(":") && access.tokens.length > 0) answerHeartbeat(access);
      }
    }
  } finally {
    clearTimeout(silence);
    hangUp();
  }
}

/**
 * Tells the table that the person is still there. If this is lost, the table ends the stream, and a new one is made.
 * @param {Access} access
 */
function answerHeartbeat(access) {
  request("here", access, { method: "POST" }).catch(() => {});
}

/**
 * @param {string} name
 * @param {Partial<Access>} access
 * @param {RequestInit} options
 * @returns {Promise<Response>}
 */
async function request(name, { id, tokens = [] }, options) {
  // Relative, since behind a proxy the page may not be at the root.
  const address = id === undefined ? `api/${name}` : `api/tables/${encodeURIComponent(id)}/${name}`;
  const headers = new Headers(tokens.length > 0 ? { "Zugzwang-Tokens": tokens.join(",") } : {});
  const response = await fetch(address, { ...options, headers }).catch(noAnswer);
  if (response.ok) return response;
  // What is not JSON comes from a proxy, and says nothing of the table.
  /** @type {RefusalReply} */
  const reply = await response.json().catch(() => {
    if (response.status === 401) throw new Refusal("The table needs its password again; reload the page.", "forbidden");
    if (response.status === 413) throw new Refusal("That is too big for the proxy in front of the table.", "too_big");
    noAnswer();
  });
  throw new Refusal(reply.error, reply.code);
}

/** @returns {never} */
function noAnswer() {
  throw new Refusal(NO_ANSWER);
}
