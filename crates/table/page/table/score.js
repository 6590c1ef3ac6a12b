// A table's score, in a line and in full.

import { grid, make } from "../ui/dom.js";
import { prize } from "../ui/words.js";

/** @import { TableState } from "../types.js" */

/** @typedef {{name: string, wins: number, points: number | null}} Standing */

/**
 * @param {TableState} state
 * @returns {HTMLElement}
 */
export function scoreLine(state) {
  const parts = standings(state).map(({ name, wins }) => `${name}\u00a0★${wins}`);
  return make("p.score", `Wins: ${parts.join(" · ")}`, state.scene?.practice ? ". A replay is not scored." : null);
}

/**
 * @param {TableState} state
 * @returns {HTMLElement}
 */
export function scoreTable(state) {
  const rows = standings(state).map(({ name, wins, points }) => [name, `${wins}`, points !== null && prize(points)]);
  return make("div.standings", grid(["", "Wins", "Points"], rows));
}

/**
 * The players in their lasting order, then the Duck.
 * @param {TableState} state
 * @returns {Standing[]}
 */
function standings({ players, scene }) {
  if (!scene) return [];
  const { wins, payoffs, duck_wins: duckWins, abandoned } = scene.score;
  /** @type {Standing[]} */
  const rows = [];
  for (const { seat } of players) {
    if (seat !== null) rows.push({ name: scene.names[seat], wins: wins[seat], points: payoffs[seat] });
  }
  rows.push({ name: "Duck", wins: duckWins, points: null });
  if (abandoned > 0) rows.push({ name: "Given up", wins: abandoned, points: null });
  return rows;
}
