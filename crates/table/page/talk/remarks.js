// What a remark's token means. The referee judges lies; the page only warns a person before they tell one by mistake.

import { RANKS, copies, sorted } from "../ui/cards.js";

/** @import { Objective, Rank, Remark } from "../types.js" */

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
 * @param {Rank[]} hand What the speaker holds as they say it, the lowest first.
 * @param {Objective} objective
 * @returns {boolean}
 */
export function isLie(token, hand, objective) {
  const { topic, details } = partsOf(token);
  switch (topic) {
    case "objective":
      return details.join(":") !== objective;
    case "has_ace":
      return !hand.includes("A");
    case "no_ace":
      return hand.includes("A");
    case "none_above":
      return hand.some((rank) => rank !== "A" && RANKS.indexOf(rank) > RANKS.indexOf(details[0]));
    case "count":
      return copies(hand, details[0]) !== Number(details[1]);
    case "hand":
      return details.join() !== hand.join();
    default:
      return false;
  }
}
