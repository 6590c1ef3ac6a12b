// A person's own cards, with what a hint says of each.

import { cardButton } from "../ui/cards.js";
import { make } from "../ui/dom.js";
import { percent } from "../ui/words.js";

/** @import { Hint, Rank } from "../types.js" */

/**
 * @typedef {object} Holding
 * @property {Rank[]} cards
 * @property {Rank[]} playable
 * @property {Hint | null} hint
 * @property {Rank[]} [lying] The cards after which the chosen remark would be a lie.
 */

/**
 * @param {Holding} holding
 * @param {(rank: Rank) => void} onPlay
 * @returns {HTMLElement[]}
 */
export function handButtons({ cards, playable, hint, lying = [] }, onPlay) {
  return cards.map((rank) => {
    const element = cardButton(rank, () => onPlay(rank));
    element.disabled = !playable.includes(rank);
    if (lying.includes(rank)) element.append(make("span.lie-tag", "lie"));
    if (hint) mark(element, rank, hint);
    return element;
  });
}

/**
 * @param {HTMLElement} element
 * @param {Rank} rank
 * @param {Hint} hint
 */
function mark(element, rank, hint) {
  const value = hint.cards.find((each) => each.card === rank);
  if (!value) return;
  // What parts a tied card from the advised one is luck, so its own figure would only mislead.
  if (rank === hint.card || !value.tied || hint.out_of_reach) element.append(make("small", percent(value.odds)));
  // With the objective lost, no card is better than another.
  if (hint.out_of_reach) return;
  if (rank === hint.card) {
    element.classList.add("advised");
    element.append(make("em", "play"));
  } else if (value.tied) {
    element.classList.add("tied");
    element.append(make("em", "tied"));
  }
}
