// What the server sends, and how to ask for it.

/**
 * @typedef {{seat: number, card: string, by_duck: boolean, says: string | null}} Turn
 * @typedef {{token: string, text: string}} Option
 * @typedef {{card: string, odds: {card: string, odds: number}[]}} Hint
 * @typedef {{turn: number, odds: number[]}} OddsAt
 * @typedef {{turn: number, played: string, better: string, cost: number, tie: boolean}} Mistake
 * @typedef {{loyalty: number, spite: number}} Temperament
 *
 * @typedef {object} Reveal
 * @property {number} seat
 * @property {string[]} names By seat.
 * @property {number | "duck" | null} outcome
 * @property {number[] | null} payoffs
 * @property {{hand: string[], left: string[], objective: string, temperament: Temperament | null}[]} players
 * @property {string[]} duck
 * @property {(Turn & {switch: string | null, lie: boolean})[]} turns
 * @property {OddsAt[]} odds
 * @property {Mistake[]} mistakes
 * @property {string} record
 *
 * @typedef {object} Scene
 * @property {string} id
 * @property {number} revision
 * @property {{wins: number[], payoffs: number[]}} score By player, the person first.
 * @property {boolean} practice
 * @property {number} seat
 * @property {string[]} names By seat.
 * @property {string[]} bots The agents' names, in order of play after the person.
 * @property {string[]} offer
 * @property {number} opponents An index into the offer.
 * @property {string[]} hand
 * @property {string} opening
 * @property {Turn[]} turns
 * @property {string[]} legal
 * @property {string} objective
 * @property {(Option & {prize: number})[]} objectives
 * @property {Option[]} remarks
 * @property {Reveal} [reveal] Once the game is over.
 */

/**
 * Gets `path`, or posts `body` to it. A refusal is thrown with the server's message.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, body) {
  const request = body ? { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) } : {};
  const response = await fetch(`api/${path}`, request).catch(() => {
    throw new Error("The table's server does not answer. Start `zugzwang play` again, and reload.");
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}
