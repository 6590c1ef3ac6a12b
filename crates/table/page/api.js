// How to ask the server. The types of what goes to and fro are in types.ts.

/** @import { DealRequest, ErrorReply, GameState, Hint, Objective, Reveal, Review, Seat, TurnRequest } from "./types.js" */

/** @type {(request: DealRequest) => Promise<GameState>} */
export const sitDown = (request) => post("games", request);

/** @type {(id: string) => Promise<GameState>} */
export const gameState = (id) => send(`games/${id}`);

/** @type {(id: string, request: TurnRequest) => Promise<GameState>} */
export const takeTurn = (id, request) => post(`games/${id}/turn`, request);

/** @type {(id: string, request: DealRequest) => Promise<GameState>} */
export const deal = (id, request) => post(`games/${id}/deal`, request);

/** @type {(id: string, objective: Objective) => Promise<Hint>} */
export const hint = (id, objective) => send(`games/${id}/hint/${objective}`);

/** @type {(id: string) => Promise<Review>} */
export const review = (id) => send(`games/${id}/review`);

/** @type {(file: Blob) => Promise<Reveal>} */
export const revealRecord = (file) => send("records/reveal", { method: "POST", body: file });

/** @type {(file: Blob, seat: Seat) => Promise<Review>} */
export const reviewRecord = (file, seat) => send(`records/review/${seat}`, { method: "POST", body: file });

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>}
 */
function post(path, body) {
  return send(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}

/**
 * A refusal is thrown with the server's message.
 * @param {string} path
 * @param {RequestInit} [request]
 * @returns {Promise<any>}
 */
async function send(path, request) {
  const response = await fetch(`api/${path}`, request).catch(() => {
    throw new Error("The table's server does not answer. Start `zugzwang play` again, and reload.");
  });
  if (response.ok) return response.json();
  /** @type {ErrorReply} */
  const refusal = await response.json();
  throw new Error(refusal.error);
}
