// Draws a hint: the odds under the cards, and a panel with the reason and the beliefs behind it.

import { byId, card, make } from "./dom.js";
import { percent, prize, range, seatName, withRange } from "./words.js";

/** @import { Alternative, Belief, CardOdds, Hint, Objective, Scene } from "./types.js" */

/** A rank is named among a player's likely cards from this many expected copies on. */
const LIKELY = 0.5;

/** Takes away the hint, or the promise of one. */
export function clearHint() {
  byId("advice").hidden = true;
  for (const button of byId("hand").querySelectorAll("button")) {
    button.replaceChildren(button.dataset.rank ?? "");
    button.classList.remove("advised", "tied");
  }
}

export function drawThinking() {
  clearHint();
  byId("advice").replaceChildren(make("p", "The bot is thinking…"));
  byId("advice").hidden = false;
}

/**
 * @param {Hint} hint
 * @param {Scene} scene
 * @param {(objective: Objective) => void} playTo Called when the person takes up an alternative.
 */
export function drawHint(hint, scene, playTo) {
  markHand(hint);
  const objective = scene.objectives.find(({ token }) => token === hint.objective);
  const reason = make("p.reason", hint.reason);
  const parts = [make("h3", `Hint for turn ${hint.turn}, to ${objective?.text}`), reason];
  if (hint.alternatives.length > 0) {
    parts.push(make("h3", "What else you could play for"), ...hint.alternatives.map((each) => alternative(each, playTo)));
  }
  parts.push(make("h3", "What the bot believes"), ...hint.beliefs.map((each) => belief(each, scene)));
  parts.push(make("p.aside", "Trust is the chance that a player is one who tells the truth."));
  if (hint.cards.length > 0 && !hint.out_of_reach) {
    parts.push(make("h3", "The odds after each card"), cardTable(hint), make("p.aside", method(hint)));
  }
  byId("advice").replaceChildren(...parts);
  byId("advice").hidden = false;
  // On a phone the panel is below the table.
  reason.scrollIntoView({ block: "nearest" });
}

/** @param {Hint} hint */
function markHand(hint) {
  for (const button of byId("hand").querySelectorAll("button")) {
    const value = hint.cards.find((each) => each.card === button.dataset.rank);
    if (!value) continue;
    button.replaceChildren(value.card, make("small", percent(value.odds)));
    // With the objective lost, no card is better than another.
    if (hint.out_of_reach) continue;
    if (value.card === hint.card) {
      button.classList.add("advised");
      button.append(make("em", "play"));
    } else if (value.tied) {
      button.classList.add("tied");
      button.append(make("em", "tied"));
    }
  }
}

/**
 * @param {Alternative} alternative
 * @param {(objective: Objective) => void} playTo
 * @returns {HTMLElement}
 */
function alternative({ token, text, odds, ci95, prize: pays }, playTo) {
  const button = make("button", text[0].toUpperCase() + text.slice(1));
  button.addEventListener("click", () => playTo(token));
  return make("p.alternative", button, ` ${withRange(odds, ci95)}, pays ${prize(pays)}`);
}

/**
 * @param {Belief} belief
 * @param {Scene} scene
 * @returns {HTMLElement}
 */
function belief({ seat, win, help, duck, trust, cards }, scene) {
  // A belief is never a certainty, so it must not read as 0% or 100%.
  const chance = (/** @type {number} */ odds) => percent(Math.min(Math.max(odds, 0.001), 0.999), 0);
  return make(
    "div.belief",
    make("p", make("b", seatName(scene.names[seat], seat)), ` · trust ${chance(trust)}`),
    make("p", `Side: win ${chance(win)}, help ${chance(help)}, Duck ${chance(duck)}`),
    make("p", "Likely cards: ", ...likelyCards(cards)),
  );
}

/**
 * @param {Belief["cards"]} expected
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
  /** @param {CardOdds} value */
  const verdict = (value) => {
    if (value.card === hint.card) return "play";
    return value.tied ? "tied" : "worse";
  };
  /** @param {CardOdds} value */
  const row = (value) => {
    const cells = [value.card, percent(value.odds), range(value.ci95), verdict(value)];
    return make("tr", ...cells.map((cell) => make("td", cell)));
  };
  const head = make("tr", ...["Card", "Odds", "95% interval", "Verdict"].map((title) => make("th", title)));
  return make("table", head, ...hint.cards.map(row));
}

/**
 * @param {Hint} hint
 * @returns {string}
 */
function method(hint) {
  if (hint.exact) return "This ending is solved over every deal that fits what you have seen.";
  return "Each card is played out in the same deals, drawn to fit what you have seen. Tied cards are too close to tell apart.";
}
