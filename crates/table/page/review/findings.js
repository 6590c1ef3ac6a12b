// What a finished game shows about its players: their sides, their lies, and the bot's judgement of their cards.

import { button, make } from "../ui/dom.js";
import { whenReady } from "../ui/notice.js";
import { botName, counted, inSentence, points, range, significant, turnNumber, whoseTurn } from "../ui/words.js";
import { oddsChart } from "./chart.js";

/** @import { Reveal, Review, ReviewedTurn } from "../types.js" */

/**
 * @param {Reveal} reveal
 * @param {(string | null)[]} bots Who each bot really was.
 * @returns {HTMLElement}
 */
export function sides({ seats, turns }, bots) {
  const items = seats.map((revealed, seat) => {
    const held = [revealed.objective];
    for (const [number, turn] of turns.entries()) {
      if (turn.seat === seat && turn.switch) held.push(`${turn.switch} (${whoseTurn(number, turn.by)})`);
    }
    const agent = bots[seat];
    const character = agent ? `, the ${botName(agent)}` : "";
    const verdict = revealed.ending && make("small", `${revealed.ending} ${revealed.account}`);
    return make("li", make("b", revealed.name), `${character}: ${held.join(" → ")}`, verdict);
  });
  return make("ul.sides", ...items);
}

/**
 * @param {Reveal} reveal
 * @returns {HTMLElement}
 */
export function lies({ seats, turns }) {
  const items = [];
  for (const [number, { seat, by, says, lie }] of turns.entries()) {
    if (lie) items.push(make("li", `Turn ${turnNumber(number)}, ${by ?? seats[seat].name}: “${says}”`));
  }
  return items.length > 0 ? make("ul.lies", ...items) : make("p", "Nobody lied.");
}

/**
 * A review takes seconds, so this fills itself in when it comes.
 * @param {() => Promise<Review>} answer
 * @param {{names: string[], end: number | null}} game `end` is the number of turns, if the game is over.
 * @param {(turn: number) => void} [showTurn]
 * @returns {HTMLElement}
 */
export function judgement(answer, { names, end }, showTurn) {
  const sections = async () => {
    const review = await answer();
    const who = inSentence(names[review.seat]);
    return make(
      "div.stack",
      make("section.mistakes", make("h3", `Mistakes by ${who}`), ...mistakes(review, showTurn)),
      make("section.odds", make("h3", `The odds as ${who} saw them`), ...oddsChart(review, names, end)),
    );
  };
  return whenReady("The bot is going over the game…", sections);
}

/**
 * @param {Review} review
 * @param {(turn: number) => void} [showTurn]
 * @returns {HTMLElement[]}
 */
function mistakes({ mistakes, choices, unit }, showTurn) {
  if (choices === 0) return [make("p", "None: there was never more than one card to play.")];
  const outOf = `${counted(choices, "choice")} of a card`;
  if (mistakes.length === 0) return [make("p", `No card was clearly better, in ${outOf}.`)];
  const items = mistakes.map((mistake) => {
    return make("li", describe(mistake, unit), " ", showTurn ? button("Show", () => showTurn(mistake.turn)) : null);
  });
  const aim = unit === "odds" ? "the objective then held" : "what the game's formula pays";
  const note = `Of ${outOf}, these were clearly worse for ${aim}, judged on what the player could know.`;
  return [make("ul", ...items), make("p.aside", note)];
}

/**
 * @param {ReviewedTurn} mistake
 * @param {Review["unit"]} unit
 * @returns {string}
 */
function describe({ turn, played, best, cost, ci95 }, unit) {
  const [write, words] = unit === "odds" ? [points, "points of odds"] : [significant, "in payoff"];
  return `Turn ${turnNumber(turn)}: ${played} instead of ${best} cost ${write(cost)} ${words} (${range(ci95, write)}).`;
}
