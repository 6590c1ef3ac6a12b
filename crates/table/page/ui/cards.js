// Cards, as pictures and as buttons.

import { button, make } from "./dom.js";
import { keysOf } from "./keys.js";

/** @import { Rank } from "../types.js" */

/** The lowest first. */
export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
export const SEATS = [0, 1, 2, 3];
export const COPIES_OF_A_RANK = 4;

/**
 * @param {Rank} rank
 * @returns {HTMLElement}
 */
export function card(rank) {
  const element = make("span.card", rank);
  element.dataset.rank = rank;
  return element;
}

/**
 * @param {Rank} rank
 * @param {() => void} onPress
 * @returns {HTMLButtonElement}
 */
export function cardButton(rank, onPress) {
  const element = button(rank, onPress, { className: "card", value: rank, ariaKeyShortcuts: keysOf(rank) });
  element.dataset.rank = rank;
  return element;
}

/**
 * One button for each rank.
 * @param {Rank[]} allowed
 * @param {(rank: Rank) => void} onPress
 * @returns {HTMLButtonElement[]}
 */
export function rankKeys(allowed, onPress) {
  return RANKS.map((rank) => {
    const key = cardButton(rank, () => onPress(rank));
    key.disabled = !allowed.includes(rank);
    return key;
  });
}

/**
 * @param {Rank[]} cards
 * @returns {Rank[]}
 */
export function sorted(cards) {
  return cards.toSorted((a, b) => RANKS.indexOf(a) - RANKS.indexOf(b));
}

/**
 * @param {Rank[]} cards
 * @param {Rank | null} rank
 * @returns {Rank[]} The cards less one of that rank, if they have one.
 */
export function without(cards, rank) {
  const index = rank === null ? -1 : cards.indexOf(rank);
  return index < 0 ? cards : cards.toSpliced(index, 1);
}

/**
 * @param {Rank[]} cards
 * @param {Rank} rank
 * @returns {number}
 */
export function copies(cards, rank) {
  return cards.filter((each) => each === rank).length;
}

/**
 * @param {HTMLElement} element
 * @param {number} depth How far it is shifted in its stack.
 * @returns {HTMLElement}
 */
export function stacked(element, depth) {
  element.style.setProperty("--depth", `${depth}`);
  return element;
}
