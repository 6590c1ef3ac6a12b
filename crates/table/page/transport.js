// All talk with the server. No other file knows of HTTP, so another transport can take this one's place.

import { Refusal } from "./refusal.js";

/**
 * @import { Admission, Command, ErrorReply, GameSummary, Hint, HintRequest, Offer, OpenRequest, PastGame, RealGame,
 *   RealGameState, RecordSummary, Reveal, Review, Seat, SitRequest, TableState } from "./types.js"
 */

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
/** A search may wait its turn behind others. */
const SEARCH_MS = 300_000;
const NO_ANSWER = "The table does not answer. Check your connection, and that the host is still running it.";

export { Refusal };

/**
 * Whether other devices can join a table.
 * @type {boolean}
 */
export const hasServer = true;

/** @type {() => Promise<Offer>} */
export const offer = () => ask("offer");

/** @type {(request: OpenRequest) => Promise<Admission>} */
export const openTable = (request) => ask("tables", { body: request });

/** @type {(access: Access, request: SitRequest) => Promise<Admission>} */
export const sit = ({ id, tokens }, request) => ask(`${tablePath(id)}/seats`, { tokens, body: request });

/** @type {(access: Access, command: Command) => Promise<TableState>} */
export const command = ({ id, tokens }, command) => ask(`${tablePath(id)}/commands`, { tokens, body: command });

/** @type {(access: Access, request: HintRequest) => Promise<Hint>} */
export const hint = ({ id, tokens }, body) => ask(`${tablePath(id)}/hint`, { tokens, body, patience: SEARCH_MS });

/** @type {(id: string) => string} */
export const qrCodeAddress = (id) => `api/${tablePath(id)}/qr.svg`;

/** @type {(historyKey: string, before?: number) => Promise<GameSummary[]>} */
export const pastGames = (key, before) => ask(before ? `games?before=${before}` : "games", { tokens: [key] });

/** @type {(historyKey: string, id: string) => Promise<PastGame>} */
export const pastGame = (key, id) => ask(`games/${encodeURIComponent(id)}`, { tokens: [key] });

/** @type {(file: Blob) => Promise<RecordSummary[]>} */
export const recordsIn = (file) => ask("records", { body: file, patience: SEARCH_MS });

/** @type {(record: string) => Promise<Reveal>} */
export const reveal = (record) => ask("reveal", { body: { record } });

/** @type {(record: string, seat: Seat) => Promise<Review>} */
export const review = (record, seat) => ask("review", { body: { record, seat }, patience: SEARCH_MS });

/** @type {(game: RealGame) => Promise<RealGameState>} */
export const realGame = (game) => ask("companion", { body: game });

/** @type {(game: RealGame) => Promise<Hint>} */
export const realGameHint = (game) => ask("companion/hint", { body: game, patience: SEARCH_MS });

/** @type {(game: RealGame) => Promise<Review>} */
export const realGameReview = (game) => ask("companion/review", { body: game, patience: SEARCH_MS });

/**
 * Reports each state of a table until `signal` aborts, and connects again whenever the line drops.
 * @param {Access} access
 * @param {Watcher} watcher
 * @param {AbortSignal} signal
 */
export async function watch(access, watcher, signal) {
  let retryMs = FIRST_RETRY_MS;
  while (!signal.aborted) {
    let missing = null;
    try {
      for await (const state of pushedStates(access, signal)) {
        if (signal.aborted) return;
        retryMs = FIRST_RETRY_MS;
        watcher.onState(state);
      }
    } catch (error) {
      // Anything else is a fault of the page's own, which must not pass for a bad line.
      if (!(error instanceof Refusal)) throw error;
      if (error.isMissing) missing = error;
    }
    if (signal.aborted) return;
    if (missing) watcher.onGone(missing);
    else watcher.onLost();
    // The host may have started with the wrong data file, so whoever has a seat waits for the right one.
    if (missing && access.tokens.length === 0) return;
    await new Promise((resolve) => setTimeout(resolve, retryMs));
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  }
}

/**
 * The states of one stream of server-sent events. `EventSource` would not do, as it cannot send the tokens.
 * @param {Access} access
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<TableState>}
 */
async function* pushedStates({ id, tokens }, signal) {
  const line = new AbortController();
  const hangUp = () => line.abort();
  signal.addEventListener("abort", hangUp, { signal: line.signal });
  // A phone that has changed networks need not wait for the silence.
  addEventListener("online", hangUp, { signal: line.signal });
  let silence = setTimeout(hangUp, SILENCE_MS);
  try {
    const response = await send(`${tablePath(id)}/events`, { headers: headersFor(tokens), signal: line.signal });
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
        else if (text.startsWith(":") && tokens.length > 0) answerHeartbeat({ id, tokens });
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
function answerHeartbeat({ id, tokens }) {
  send(`${tablePath(id)}/here`, { method: "POST", headers: headersFor(tokens) }).catch(() => {});
}

/**
 * @param {string} path
 * @param {{tokens?: string[], body?: object, patience?: number}} [request] With a body it is a POST.
 * @returns {Promise<any>}
 */
async function ask(path, { tokens = [], body, patience = SILENCE_MS } = {}) {
  const headers = headersFor(tokens);
  /** @type {RequestInit} */
  const request = { headers, method: body ? "POST" : "GET", signal: AbortSignal.timeout(patience) };
  if (body instanceof Blob) {
    request.body = body;
  } else if (body) {
    request.body = JSON.stringify(body);
    headers.set("Content-Type", "application/json");
  }
  const response = await send(path, request);
  return response.json().catch(noAnswer);
}

/**
 * @param {string} path Relative, since behind a proxy the page may not be at the root.
 * @param {RequestInit} request
 * @returns {Promise<Response>}
 */
async function send(path, request) {
  const response = await fetch(`api/${path}`, request).catch(noAnswer);
  if (response.ok) return response;
  // What is not JSON comes from a proxy, and says nothing of the table.
  /** @type {ErrorReply} */
  const reply = await response.json().catch(() => {
    throw new Refusal(response.status === 413 ? "That is too big for the proxy in front of the table." : NO_ANSWER);
  });
  throw new Refusal(reply.error, reply.code);
}

/** @returns {never} */
function noAnswer() {
  throw new Refusal(NO_ANSWER);
}

/**
 * @param {string[]} tokens
 * @returns {Headers}
 */
function headersFor(tokens) {
  return new Headers(tokens.length > 0 ? { Authorization: `Bearer ${tokens.join(",")}` } : {});
}

/**
 * @param {string} id
 * @returns {string}
 */
function tablePath(id) {
  return `tables/${encodeURIComponent(id)}`;
}
