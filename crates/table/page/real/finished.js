// Real games that were followed to their end. Even a served table keeps them in the browser, as it does one under way.

import { ask } from "../api.js";
import { listGame, recall, remember } from "../memory.js";
import { judgement } from "../review/findings.js";
import { card } from "../ui/cards.js";
import { downloadLink, make, makeWith } from "../ui/dom.js";
import { result } from "../ui/words.js";

/** @import { Visit } from "../visit.js" */
/** @import { RealGame, RealGameState } from "../types.js" */

/**
 * Lists a game under Your games if it is over, and only once.
 * @param {RealGame} game
 * @param {RealGameState} state
 */
export function listIfOver(game, { outcome, names }) {
  const isListed = recall("realGames").some((listed) => isSame(listed.game, game));
  if (outcome !== null && !isListed) listGame("realGames", { game, outcome, names });
}

/**
 * For a game whose last card was taken back.
 * @param {RealGame} game
 */
export function unlist(game) {
  const others = recall("realGames").filter((listed) => !isSame(listed.game, game));
  remember("realGames", others);
}

/**
 * @param {RealGame | null} one
 * @param {RealGame | null} other
 * @returns {boolean}
 */
export function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** @param {Visit} visit */
export async function showFinishedRealGame({ root, actions, address }) {
  const listed = recall("realGames").find(({ id }) => `${id}` === address.get("real-game"));
  if (!listed) throw new Error("You have no such game.");
  const state = await ask("real_game", listed.game);
  const heading = make("h2", result(state.outcome, state.names));
  actions.append(makeWith("a", { href: "#games", className: "button" }, "Your games"));
  root.append(make("div.sheet.stack", heading, ...lookBack(listed.game, state)));
}

/**
 * @param {RealGame} game
 * @param {RealGameState} state
 * @returns {HTMLElement[]}
 */
export function lookBack(game, { names, turns, seen }) {
  return [
    make("div.open-hands.stack", make("div", make("p", "You were dealt"), ...game.dealt.map(card))),
    make("div.buttons", downloadLink(seen)),
    judgement(() => ask("real_review", game), { names, end: turns.length }),
  ];
}
