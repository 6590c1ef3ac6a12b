// The odds of each outcome over a game, as stacked bands.

/** @import { OddsAtTurn } from "./types.js" */

/** The seats have Okabe and Ito's colours, which the colour-blind can tell apart. The Duck is a backdrop. */
const COLOURS = ["#56b4e9", "#009e73", "#cc79a7", "#d55e00", "#6b6420"];
const [LEFT, TOP, WIDTH, HEIGHT] = [46, 30, 400, 170];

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

/**
 * @param {OddsAtTurn[]} odds
 * @param {string[]} names The five outcomes.
 * @returns {SVGElement}
 */
export function oddsChart(odds, names) {
  const chart = shape("svg", { viewBox: "0 0 460 240", role: "img", "aria-label": "The odds of each outcome by turn" });
  const [first, last] = [odds[0]?.turn ?? 0, odds.at(-1)?.turn ?? 1];
  const x = (/** @type {number} */ turn) => LEFT + (WIDTH * (turn - first)) / Math.max(1, last - first);
  // The Duck usually has nearly all of the odds, so the axis stops just above the seats' total.
  const ceiling = [0.1, 0.2, 0.5].find((share) => odds.every((at) => 1 - at.odds[4] < share)) ?? 1;
  const y = (/** @type {number} */ share) => TOP + HEIGHT * Math.max(0, 1 - share / ceiling);
  const edge = (/** @type {number} */ bands) =>
    odds.map((at) => `${x(at.turn)},${y(at.odds.slice(0, bands).reduce((sum, share) => sum + share, 0))}`);
  names.forEach((name, band) => {
    const [fill, left] = [COLOURS[band], LEFT + 76 * band];
    chart.append(
      shape("polygon", { points: [...edge(band), ...edge(band + 1).reverse()].join(" "), fill, stroke: "#1b2622" }),
      shape("rect", { x: left, y: 6, width: 12, height: 12, fill }),
      shape("text", { x: left + 16, y: 17 }, name),
    );
  });
  for (const share of [0, ceiling / 2, ceiling]) {
    chart.append(shape("text", { x: LEFT - 6, y: y(share) + 4, "text-anchor": "end" }, `${100 * share}%`));
  }
  for (const { turn } of odds.filter((at) => at.turn < last - 2)) {
    chart.append(shape("text", { x: x(turn), y: y(0) + 16, "text-anchor": "middle" }, `${turn + 1}`));
  }
  chart.append(
    shape("text", { x: x(last), y: y(0) + 16, "text-anchor": "middle" }, "end"),
    shape("text", { x: LEFT + WIDTH / 2, y: y(0) + 34, "text-anchor": "middle" }, "Turn"),
  );
  return chart;
}
