// Ranks, positions, and hands as counts.

/**
 * @typedef {{card: string, by: number | "duck", say?: string | null}} Discard
 * @typedef {object} Position As `zugzwang advise` takes it.
 * @property {string[]} hand
 * @property {Discard[]} pile
 * @property {string} [objective]
 * @property {number} [hand_size]
 * @property {{loyalty?: number, spite?: number, honesty?: number}} [temperament]
 * @property {number} [switched_at]
 * @property {boolean} [switching]
 * @property {boolean} [talk]
 * @property {number} [vocabulary]
 * @property {string} [duck_card]
 */

export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
export const KING = 11;
export const ACE = 12;

/**
 * The copies of each rank among these cards.
 * @param {string[]} cards
 * @returns {number[]}
 */
export function count(cards) {
  return RANKS.map((name) => cards.filter((card) => card === name).length);
}

/**
 * The ones that show a hand: 13c + r, for each c below the copies of r.
 * @param {number[]} counts
 * @returns {number[]}
 */
export function handOnes(counts) {
  return counts.flatMap((copies, rank) => Array.from({ length: copies }, (_, copy) => 13 * copy + rank));
}

/**
 * Whether a card of `rank` may be played on one of rank `top`.
 * @param {number} rank
 * @param {number} top
 * @returns {boolean}
 */
export function follows(rank, top) {
  return top === ACE || rank > top;
}
