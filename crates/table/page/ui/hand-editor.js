// Lets a person tap in a hand of cards.

import { COPIES_OF_A_RANK, RANKS, cardButton, copies, rankKeys, sorted, without } from "./cards.js";
import { fill, make } from "./dom.js";

/** @import { Rank } from "../types.js" */

/**
 * @param {Rank[]} start
 * @param {number} most The most cards that the hand may have.
 * @param {(cards: Rank[]) => void} onChange Also called at once, with the cards that it starts with.
 * @returns {HTMLElement}
 */
export function handEditor(start, most, onChange) {
  const chosen = make("div.chosen-cards");
  const keys = make("div.rank-keys");
  let cards = start;

  /** @param {Rank[]} next */
  function change(next) {
    cards = sorted(next);
    fill(chosen, ...cards.map(removable));
    const allowed = RANKS.filter((rank) => cards.length < most && copies(cards, rank) < COPIES_OF_A_RANK);
    fill(keys, ...rankKeys(allowed, (rank) => change([...cards, rank])));
    onChange(cards);
  }

  /** @param {Rank} rank */
  function removable(rank) {
    const element = cardButton(rank, () => change(without(cards, rank)));
    element.ariaKeyShortcuts = null;
    element.ariaLabel = `Take out ${rank}`;
    return element;
  }

  change(start);
  return make("div.hand-editor", chosen, make("p.aside", "Tap below to add a card, above to take one out."), keys);
}
