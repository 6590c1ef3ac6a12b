// Draws everything that was hidden, once a game is over. Turns and seats are numbered as in `zugzwang replay`.

import { oddsChart } from "./chart.js";
import { byId, card, make } from "./dom.js";
import { points, prize, range, seatName } from "./words.js";

/** @import { Mistake, Reveal, Review, Seat } from "./types.js" */

/**
 * @param {Reveal} reveal
 * @param {Seat} seat Whose odds and mistakes to show.
 * @param {Promise<Review>} review It takes the server seconds, so the rest is shown first.
 * @param {boolean} own Whether it is the person's game, and not an opened record.
 */
export function drawReveal(reveal, seat, review, own) {
  const chart = make("div.odds", "The bot is going over the game…");
  const judged = make("div.mistakes", "The bot is going over the game…");
  review.then(
    (review) => {
      chart.replaceChildren(...oddsChart(review, reveal));
      judged.replaceChildren(...mistakes(review));
    },
    (error) => {
      chart.textContent = error.message;
      judged.textContent = error.message;
    },
  );

  byId("result").textContent = result(reveal);
  byId("findings").replaceChildren(
    part("The hands (played cards are faded)", ...hands(reveal)),
    part(own ? "The odds at each of your turns" : `The odds at each turn of seat ${seat}`, chart),
    part("Objectives", list(reveal.seats.map((_, other) => objectives(reveal, other)))),
    part(own ? `Your mistakes (seat ${seat})` : `The mistakes of seat ${seat}`, judged),
    part("Lies", lies(reveal)),
  );
  URL.revokeObjectURL(byId("download").href);
  byId("download").href = URL.createObjectURL(new Blob([`${reveal.record}\n`], { type: "application/jsonl" }));
  byId("next-deal").hidden = !own;
  byId("same-deal").hidden = !own;
  byId("back").hidden = own;
  byId("reveal").hidden = false;
  byId("reveal").focus();
  byId("reveal").scrollIntoView({ behavior: "smooth" });
}

/**
 * @param {Reveal} reveal
 * @returns {string}
 */
function result({ outcome, seats }) {
  if (outcome === null) return "This game is not finished.";
  return outcome === "duck" ? "The Duck ran out. Everyone loses." : `${seats[outcome].name} won.`;
}

/**
 * @param {Reveal} reveal
 * @returns {HTMLElement[]}
 */
function hands({ seats, duck, turns }) {
  const rows = seats.map(({ name, dealt, left }, seat) => {
    const held = (/** @type {string} */ rank) => left.filter((each) => each === rank).length;
    const cards = dealt.map((rank, at) => card(rank, at - dealt.indexOf(rank) < held(rank) ? "span" : "span.spent"));
    return make("p", seatName(name, seat), make("br"), ...cards);
  });
  const turned = 1 + turns.filter((turn) => turn.by_duck).length;
  const cards = duck.map((rank, at) => card(rank, at < turned ? "span.by-duck.spent" : "span.by-duck"));
  return [...rows, make("p", "The Duck, in order", make("br"), ...cards)];
}

/**
 * @param {Reveal} reveal
 * @param {Seat} seat
 * @returns {string}
 */
function objectives({ seats, turns }, seat) {
  const { name, objective, temperament, payoff } = seats[seat];
  const held = [objective];
  for (const [number, turn] of turns.entries()) {
    if (turn.seat === seat && turn.switch) held.push(`${turn.switch} (turn ${number})`);
  }
  const stakes = temperament ? ` Loyalty ${temperament.loyalty}, spite ${temperament.spite}.` : "";
  const paid = payoff === null ? "" : ` Paid ${prize(payoff)}.`;
  return `${seatName(name, seat)}: ${held.join(" → ")}.${stakes}${paid}`;
}

/**
 * @param {Reveal} reveal
 * @returns {HTMLElement}
 */
function lies({ seats, turns }) {
  const lines = [];
  for (const [number, { seat, says, lie }] of turns.entries()) {
    if (lie) lines.push(`Turn ${number}, ${seatName(seats[seat].name, seat)}: “${says}”`);
  }
  return lines.length > 0 ? list(lines) : make("p", "Nobody lied.");
}

/**
 * @param {Review} review
 * @returns {HTMLElement[]}
 */
function mistakes({ mistakes, choices }) {
  const outOf = `${choices} ${choices === 1 ? "choice" : "choices"} of a card`;
  if (mistakes.length === 0) return [make("p", `No card was clearly better, in ${outOf}.`)];
  const note = `Of ${outOf}, these were clearly worse for the objective then held, judged on what the seat could know.`;
  return [list(mistakes.map(mistake)), make("p.aside", note)];
}

/**
 * @param {Mistake} mistake
 * @returns {string}
 */
function mistake({ turn, played, best, cost, ci95 }) {
  return `Turn ${turn}: ${played} instead of ${best} cost ${points(cost)} points of odds (${range(ci95)}).`;
}

/**
 * @param {string[]} items
 * @returns {HTMLElement}
 */
function list(items) {
  return make("ul", ...items.map((item) => make("li", item)));
}

/**
 * @param {string} title
 * @param {...Node} content
 * @returns {HTMLElement}
 */
function part(title, ...content) {
  return make("section", make("h3", title), ...content);
}
