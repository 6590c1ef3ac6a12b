// An evening's score, in a line and in full.

import { grid, make } from "../ui/dom.js";
import { counted, prize } from "../ui/words.js";

/** @import { Scoreboard } from "../types.js" */

/**
 * @param {Scoreboard} evening
 * @param {boolean} isReplay
 * @returns {HTMLElement}
 */
export function scoreLine(evening, isReplay) {
  if (isReplay) return make("p.score", "A replay is not scored.");
  if (evening.story.length > 0) return make("p.score.got-it", evening.story[0]);
  const scorers = evening.rows.filter(({ points }) => points > 0);
  const parts = scorers.map(({ name, points }) => `${name}\u00a0${prize(points)}`);
  return make("p.score", `${progress(evening)}: ${parts.join(" · ") || "no points yet"}`);
}

/**
 * @param {Scoreboard} evening
 * @returns {HTMLElement}
 */
export function scoreTable(evening) {
  const rows = evening.rows.map(({ name, wins, points, is_out: isOut }) => {
    return [make("span", name, isOut && make("small", " (out)")), `${wins}`, prize(points)];
  });
  const givenUp = evening.abandoned > 0 && make("p.aside", `${counted(evening.abandoned, "deal")} given up.`);
  return make("div.standings", grid([progress(evening), "Wins", "Points"], rows), givenUp);
}

/**
 * @param {Scoreboard} evening
 * @returns {string}
 */
export function progress({ played, deals }) {
  return deals > 0 ? `After ${played} of ${counted(deals, "deal")}` : `After ${counted(played, "deal")}`;
}
