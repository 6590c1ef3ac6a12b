// A hint in words: the reason, what else to play for, the beliefs behind it, and the odds of each card.

import { card } from "../ui/cards.js";
import { button, grid, make } from "../ui/dom.js";
import { capitalised, percent, prize, range, turnNumber, withRange } from "../ui/words.js";

/** @import { Alternative, Hint, Objective, Opponent } from "../types.js" */

/** @typedef {{names: string[], objectives: {token: Objective, text: string}[]}} Setting The words of a game. */

/** A rank is named among a player's likely cards from this many expected copies on. */
const LIKELY = 0.5;

/**
 * @param {Hint} hint
 * @param {Setting} setting
 * @param {(objective: Objective) => void} playTo Called when the person takes up an alternative.
 * @returns {HTMLElement[]}
 */
export function explanation(hint, { names, objectives }, playTo) {
  const objective = objectives.find(({ token }) => token === hint.objective);
  const parts = [make("h3", `Hint for turn ${turnNumber(hint.turn)}, to ${objective?.text}`), make("p.reason", hint.reason)];
  if (hint.alternatives.length > 0) {
    parts.push(
      make("h3", "What else you could play for"),
      ...hint.alternatives.map((each) => alternative(each, playTo)),
    );
  }
  parts.push(make("h3", "What the bot believes"), ...hint.beliefs.map((each) => belief(each, names)));
  parts.push(make("p.aside", "Trust is the chance that a player is one who tells the truth."));
  if (hint.cards.length > 0 && !hint.out_of_reach) {
    parts.push(make("h3", "The odds after each card"), cardTable(hint), make("p.aside", method(hint)));
  }
  return parts;
}

/**
 * @param {Alternative} alternative
 * @param {(objective: Objective) => void} playTo
 * @returns {HTMLElement}
 */
function alternative({ token, text, odds, ci95, prize: pays }, playTo) {
  const takeUp = button(capitalised(text), () => playTo(token), { value: token });
  return make("p.alternative", takeUp, ` ${withRange(odds, ci95)}, pays ${prize(pays)}`);
}

/**
 * @param {Opponent} belief
 * @param {string[]} names
 * @returns {HTMLElement}
 */
function belief({ seat, win, help, duck, trust, cards }, names) {
  // A belief is never a certainty, so it must not read as 0% or 100%.
  const chance = (/** @type {number} */ odds) => percent(Math.min(Math.max(odds, 0.001), 0.999), 0);
  return make(
    "div.belief",
    make("p", make("b", names[seat]), ` · trust ${chance(trust)}`),
    make("p", `Side: win ${chance(win)}, help ${chance(help)}, Duck ${chance(duck)}`),
    make("p", "Likely cards: ", ...likelyCards(cards)),
  );
}

/**
 * @param {Opponent["cards"]} expected
 * @returns {(HTMLElement | string)[]}
 */
function likelyCards(expected) {
  // With 1.7 copies expected, the first copy has strength 1.7 and the second 0.7.
  const candidates = [];
  for (const { card: rank, copies } of expected) {
    for (let strength = copies; strength >= LIKELY; strength--) candidates.push({ rank, copies, strength });
  }
  // Rounding up many ranks could name more cards than the player holds.
  const held = Math.round(expected.reduce((sum, { copies }) => sum + copies, 0));
  const strongest = candidates.toSorted((a, b) => b.strength - a.strength).slice(0, held);
  if (strongest.length === 0) return ["no rank stands out"];

  const inOrderOfRank = candidates.filter((candidate) => strongest.includes(candidate));
  return inOrderOfRank.map(({ rank, copies }) => {
    const element = card(rank);
    element.title = `${copies.toFixed(1)} on average`;
    return element;
  });
}

/**
 * @param {Hint} hint
 * @returns {HTMLElement}
 */
function cardTable(hint) {
  const rows = hint.cards.map(({ card, odds, ci95, tied }) => {
    if (tied && card !== hint.card) return [card, `as ${hint.card}`, "", "tied"];
    return [card, percent(odds), range(ci95), tied ? "play" : "worse"];
  });
  return grid(["Card", "Odds", "95% interval", "Verdict"], rows);
}

/**
 * @param {Hint} hint
 * @returns {string}
 */
function method(hint) {
  if (hint.exact) return "These odds are worked out, not sampled: the ending is small, or every hand has been told.";
  return "Each card is played out in the same deals, drawn to fit what you have seen. Tied cards are too close to tell apart.";
}
