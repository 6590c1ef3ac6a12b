// What a remark's token means. The referee judges lies; the page only warns a person before they tell one by mistake.

import { sorted } from "../ui/cards.js";

/** @import { HeardTurn, HonestRemarks, Objective, Rank, Remark } from "../types.js" */

/**
 * @typedef {object} Parts A token taken apart: `count:K:2` has the topic `count` and the details `K` and `2`.
 * @property {string} topic
 * @property {string[]} details
 */

/**
 * @param {Remark} token
 * @returns {Parts}
 */
export function partsOf(token) {
  const [topic, ...details] = token.split(/[:,]/);
  return { topic, details };
}

/**
 * @param {Rank[]} cards
 * @returns {{token: Remark, text: string}}
 */
export function handRemark(cards) {
  return { token: `hand:${sorted(cards).join(",")}`, text: `My hand is ${sorted(cards).join(" ")}.` };
}

/**
 * @param {Remark} token
 * @param {HonestRemarks} honest What the referee would not count as a lie.
 * @param {Objective} objective
 * @param {Rank | null} card The one that is played first, if any.
 * @returns {boolean}
 */
export function isLie(token, honest, objective, card) {
  const ofCards = card === null ? honest.now : honest.after_card[card];
  return !ofCards.includes(token) && !honest.with_objective[objective].includes(token);
}

/**
 * @param {HeardTurn} turn
 * @returns {string} All that was said on it.
 */
export function spoken({ says, grounds }) {
  return [says, grounds].filter(Boolean).join(" ");
}
