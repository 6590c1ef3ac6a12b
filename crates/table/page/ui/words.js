// Numbers and names as the page writes them.

/** @import { Seat } from "../types.js" */

/**
 * Only a certainty reads as 0% or 100%.
 * @param {number} share
 * @param {number} [decimals]
 * @returns {string}
 */
export function percent(share, decimals = 1) {
  // Sums of chances miss 0 and 1 by rounding.
  if (share < 1e-9) return "0%";
  if (share > 1 - 1e-9) return "100%";
  const step = 10 ** -decimals;
  const points = 100 * share;
  if (points < step) return `<${step.toFixed(decimals)}%`;
  if (points > 100 - step) return `>${(100 - step).toFixed(decimals)}%`;
  return `${points.toFixed(decimals)}%`;
}

/**
 * An interval, by default in points of odds.
 * @param {[number, number]} ci95
 * @param {(end: number) => string} [write]
 * @returns {string}
 */
export function range([low, high], write = points) {
  return low === high ? "exact" : `${write(low)} to ${write(high)}`;
}

/**
 * @param {number} share
 * @param {[number, number]} ci95
 * @returns {string}
 */
export function withRange(share, ci95) {
  return `${percent(share)} (${range(ci95)})`;
}

/**
 * @param {number} share
 * @returns {string}
 */
export function points(share) {
  return (100 * share).toFixed(1);
}

/**
 * @param {number} amount
 * @returns {string}
 */
export function prize(amount) {
  return `${Number(amount.toFixed(3))}`;
}

/**
 * To three significant digits, since a formula may pay on any scale.
 * @param {number} payoff
 * @returns {string}
 */
export function significant(payoff) {
  return `${Math.abs(payoff) < 100 ? Number(payoff.toPrecision(3)) : Math.round(payoff)}`;
}

/**
 * People count turns from 1, where records count from 0.
 * @param {number} turn
 * @returns {number}
 */
export function turnNumber(turn) {
  return turn + 1;
}

/**
 * @param {number} turn
 * @param {string} [by] Who took it, if someone else has the seat now.
 * @returns {string}
 */
export function whoseTurn(turn, by) {
  return by ? `${by}, turn ${turnNumber(turn)}` : `turn ${turnNumber(turn)}`;
}

/**
 * @param {string} name In a real game, the person's own is "You".
 * @returns {string}
 */
export function inSentence(name) {
  return name === "You" ? "you" : name;
}

/**
 * @param {string} agent
 * @returns {string}
 */
export function botName(agent) {
  if (agent === "character") return "secret character";
  return agent === "bot" ? "plain bot" : `${agent} bot`;
}

/**
 * @param {number} count
 * @param {string} noun One whose plural ends in s.
 * @returns {string}
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string} text
 * @returns {string}
 */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {Seat | "duck" | null} outcome
 * @param {string[]} names By seat.
 * @returns {string}
 */
export function result(outcome, names) {
  if (outcome === null) return "This game is not finished.";
  return outcome === "duck" ? "The Duck ran out first." : `${names[outcome]} won.`;
}
