// Draws everything that was hidden, once a game is over.

import { oddsChart } from "./chart.js";
import { byId, card, make } from "./dom.js";

/** @import { Mistake, Reveal, Review, Seat } from "./types.js" */

/**
 * @param {Reveal} reveal
 * @param {Seat} seat Whose odds and mistakes to show.
 * @param {Promise<Review>} review It takes the server longer than the rest.
 * @param {boolean} own Whether it is the person's game, and not an opened record.
 */
export function drawReveal(reveal, seat, review, own) {
  const names = reveal.seats.map(({ name }) => name);
  const lies = reveal.turns.flatMap((turn, at) => (turn.lie ? [`Turn ${at + 1}, ${names[turn.seat]}: “${turn.says}”`] : []));
  const whose = own ? "your" : `seat ${seat}'s`;
  const chart = make("div", "The bot is going over the game…");
  const mistakes = make("div", "The bot is going over the game…");
  review.then(
    (review) => {
      chart.replaceChildren(oddsChart(review.odds, [...names, "Duck"]));
      mistakes.replaceChildren(list(review.mistakes.map(mistake), "None: it would have played the same cards."));
    },
    (error) => {
      chart.textContent = error.message;
      mistakes.textContent = error.message;
    },
  );
  byId("result").textContent = result(reveal);
  byId("findings").replaceChildren(
    part("The hands (played cards are faded)", ...hands(reveal)),
    part(`The odds at each of ${whose} turns`, chart),
    part("Objectives", list(names.map((_, other) => objectives(reveal, other)), "")),
    part(`${whose[0].toUpperCase()}${whose.slice(1)} mistakes, as the bot sees them`, mistakes),
    part("Lies", list(lies, "Nobody lied.")),
  );
  URL.revokeObjectURL(byId("download").href);
  byId("download").href = URL.createObjectURL(new Blob([`${reveal.record}\n`], { type: "application/jsonl" }));
  byId("next-deal").hidden = byId("same-deal").hidden = !own;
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
  const rows = seats.map(({ name, dealt, left }) => {
    const held = (/** @type {string} */ rank) => left.filter((each) => each === rank).length;
    const cards = dealt.map((rank, at) => card(rank, at - dealt.indexOf(rank) < held(rank) ? "span" : "span.spent"));
    return make("p", name, make("br"), ...cards);
  });
  const turned = 1 + turns.filter((turn) => turn.by_duck).length;
  const cards = duck.map((rank, at) => card(rank, at < turned ? "span.by-duck.spent" : "span.by-duck"));
  return [...rows, make("p", "The Duck, in order", make("br"), ...cards)];
}

/**
 * @param {Reveal} reveal
 * @param {number} seat
 * @returns {string}
 */
function objectives({ seats, turns }, seat) {
  const { name, objective, temperament, payoff } = seats[seat];
  const switches = turns.flatMap((turn, at) =>
    turn.seat === seat && turn.switch ? [`${turn.switch} (turn ${at + 1})`] : [],
  );
  const stakes = temperament ? ` Loyalty ${temperament.loyalty}, spite ${temperament.spite}.` : "";
  const paid = payoff === null ? "" : ` Paid ${Number(payoff.toFixed(3))}.`;
  return `${name}: ${[objective, ...switches].join(" → ")}.${stakes}${paid}`;
}

/**
 * @param {Mistake} mistake
 * @returns {string}
 */
function mistake({ turn, played, best, cost, tie }) {
  const verdict = tie ? "a tie" : `it cost ${(100 * cost).toFixed(1)} points of odds`;
  return `Turn ${turn + 1}: ${played} instead of ${best}; ${verdict}.`;
}

/**
 * @param {string[]} items
 * @param {string} otherwise
 * @returns {HTMLElement}
 */
function list(items, otherwise) {
  return items.length > 0 ? make("ul", ...items.map((item) => make("li", item))) : make("p", otherwise);
}

/**
 * @param {string} title
 * @param {...Node} content
 * @returns {HTMLElement}
 */
function part(title, ...content) {
  return make("section", make("h3", title), ...content);
}
