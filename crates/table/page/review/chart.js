// The odds of each outcome over a game: stacked bands that add up to 100%, and their numbers.

import { grid, make } from "../ui/dom.js";
import { percent, range, turnNumber } from "../ui/words.js";

/** @import { OddsAtTurn, Review } from "../types.js" */

/** By outcome. The seats have Okabe and Ito's colours, which the colour-blind can tell apart. The Duck is a backdrop. */
const COLOURS = ["#56b4e9", "#009e73", "#cc79a7", "#d55e00", "#6b6420"];
const DUCK = 4;
/** The plot's place in the picture. */
const LEFT = 54;
const TOP = 12;
const WIDTH = 400;
const HEIGHT = 220;

/**
 * @param {Review} review
 * @param {string[]} seatNames
 * @param {number | null} end The number of turns, if the game is over.
 * @returns {(Element | string)[]}
 */
export function oddsChart({ seat, odds }, seatNames, end) {
  if (odds.length === 0) return ["The game stops before this player's first turn."];
  const names = [...seatNames, "Duck"];
  // The judged seat is at the bottom and the Duck at the top, so each can be read off the axis.
  const outcomes = [...[0, 1, 2, 3].map((after) => (seat + after) % 4), DUCK];
  const beforeTheEnd = odds.filter(({ turn }) => turn !== end);
  return [
    legend(outcomes, names),
    picture(odds, outcomes, end),
    make("p.aside", "The whiskers are 95% intervals for the lowest band and for the Duck's."),
    make("details", make("summary", "The numbers"), numbers(beforeTheEnd, outcomes, names)),
  ];
}

/**
 * @param {number[]} outcomes
 * @param {string[]} names By outcome.
 * @returns {HTMLElement}
 */
function legend(outcomes, names) {
  const entries = outcomes.map((outcome) => {
    const swatch = make("i");
    swatch.style.background = COLOURS[outcome];
    return make("span", swatch, names[outcome]);
  });
  return make("p.legend", ...entries);
}

/**
 * @param {OddsAtTurn[]} odds
 * @param {number[]} outcomes From the bottom up.
 * @param {number | null} end The number that stands for the end of the game, if it has one.
 * @returns {SVGElement}
 */
function picture(odds, outcomes, end) {
  const first = odds[0].turn;
  const last = odds[odds.length - 1].turn;
  const x = (/** @type {number} */ turn) => LEFT + (WIDTH * (turn - first)) / Math.max(1, last - first);
  const y = (/** @type {number} */ share) => TOP + HEIGHT * (1 - share);
  /** The line along the top of so many bands. A lone turn is stretched over the plot. */
  const edge = (/** @type {number} */ bands) => {
    const below = outcomes.slice(0, bands);
    const height = (/** @type {OddsAtTurn} */ at) => y(below.reduce((sum, outcome) => sum + at.odds[outcome], 0));
    return [...odds.map((at) => `${x(at.turn)},${height(at)}`), `${LEFT + WIDTH},${height(odds[odds.length - 1])}`];
  };

  const viewBox = `0 0 ${LEFT + WIDTH + 18} ${TOP + HEIGHT + 40}`;
  const chart = shape("svg", { viewBox, role: "img", "aria-label": "The odds of each outcome by turn" });
  for (const [band, outcome] of outcomes.entries()) {
    const fill = COLOURS[outcome];
    const points = [...edge(band), ...edge(band + 1).reverse()].join(" ");
    chart.append(shape("polygon", { points, fill }));
  }
  for (const share of [0, 0.25, 0.5, 0.75, 1]) {
    chart.append(
      shape("line", { x1: LEFT, x2: LEFT + WIDTH, y1: y(share), y2: y(share), class: "grid" }),
      shape("text", { x: LEFT - 6, y: y(share) + 4, "text-anchor": "end", class: "share" }, `${100 * share}%`),
    );
  }
  for (const { turn, ci95 } of odds) {
    const [ownLow, ownHigh] = ci95[outcomes[0]];
    const [duckLow, duckHigh] = ci95[DUCK];
    const whisker = { x1: x(turn), x2: x(turn), class: "whisker" };
    chart.append(
      shape("line", { ...whisker, y1: y(ownLow), y2: y(ownHigh) }),
      shape("line", { ...whisker, y1: y(1 - duckLow), y2: y(1 - duckHigh) }),
    );
    const crowdsTheEnd = end !== null && turn < end && end - turn <= 2;
    const label = { x: x(turn), y: y(0) + 18, "text-anchor": "middle", class: "turn" };
    if (!crowdsTheEnd) chart.append(shape("text", label, turn === end ? "end" : `${turnNumber(turn)}`));
  }
  chart.append(shape("text", { x: LEFT + WIDTH / 2, y: y(0) + 37, "text-anchor": "middle" }, "Turn"));
  return chart;
}

/**
 * @param {OddsAtTurn[]} odds
 * @param {number[]} outcomes
 * @param {string[]} names By outcome.
 * @returns {HTMLElement}
 */
function numbers(odds, outcomes, names) {
  const rows = odds.map((at) => {
    const cell = (/** @type {number} */ outcome) => {
      const share = percent(at.odds[outcome]);
      return share === "100%" ? "Certain" : make("span", share, make("br"), make("small", range(at.ci95[outcome])));
    };
    return [`${turnNumber(at.turn)}`, ...outcomes.map(cell)];
  });
  return grid(["Turn", ...outcomes.map((outcome) => names[outcome])], rows);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 * @returns {SVGElement}
 */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return element;
}
