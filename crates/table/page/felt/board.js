// The public part of the felt: the four players, the Duck and the pile.

import { claimChips } from "../talk/claims.js";
import { spoken } from "../talk/remarks.js";
import { SEATS, card, stacked } from "../ui/cards.js";
import { fill, make, makeWith, typed } from "../ui/dom.js";
import { counted, inSentence } from "../ui/words.js";

/** @import { Rank, Seat } from "../types.js" */
/** @import { Sight } from "./sight.js" */

/**
 * @typedef {object} Badge What stands beside a name.
 * @property {number} colour From 0 to 3. It stays with a player from seat to seat.
 * @property {string} note Such as "bot" or "away".
 */

/** In the order of play, from the near side. */
const SIDES = ["south", "west", "north", "east"];
const PILE_CARDS_SHOWN = 3;
const DUCK_CARDS_SHOWN = 8;

export class Board {
  #places = SIDES.map((side) => make(`div.player.${side}`));
  #duck = make("div.duck-stack");
  #duckNote = make("figcaption");
  #pile = make("div.pile");
  #pileNote = make("figcaption");
  #lastTurn = makeWith("p", { className: "spoken", ariaLive: "polite" });

  /** @param {() => void} onPlayerTap */
  constructor(onPlayerTap) {
    const duck = make("figure", this.#duck, this.#duckNote);
    const pile = make("figure", this.#pile, this.#pileNote);
    this.element = make("div.board", ...this.#places, make("div.middle", duck, pile), this.#lastTurn);
    for (const place of this.#places) place.addEventListener("click", onPlayerTap);
  }

  /**
   * @param {Sight} sight
   * @param {Seat} nearSeat
   * @param {Badge[]} badges By seat.
   */
  draw(sight, nearSeat, badges) {
    for (const [side, place] of this.#places.entries()) {
      const seat = (nearSeat + side) % SEATS.length;
      place.classList.toggle("on-turn", sight.to_move === seat);
      fill(place, ...player(sight, seat, badges[seat]));
    }
    this.#drawDuck(sight.duck_left);
    this.#drawPile(sight, nearSeat);
  }

  /** @param {number} left */
  #drawDuck(left) {
    const backs = Array.from({ length: Math.min(left, DUCK_CARDS_SHOWN) }, (_, depth) => {
      return stacked(make("span.card.duck"), depth);
    });
    fill(this.#duck, ...backs);
    fill(this.#duckNote, `Duck: ${left} left`);
    this.#duckNote.classList.toggle("urgent", left <= 2);
  }

  /**
   * @param {Sight} sight
   * @param {Seat} nearSeat
   */
  #drawPile({ opening, turns, names }, nearSeat) {
    /** @type {{rank: Rank, from: string}[]} */
    const pile = opening ? [{ rank: opening, from: "duck" }] : [];
    for (const turn of turns) {
      const side = SIDES[(turn.seat + SEATS.length - nearSeat) % SEATS.length];
      pile.push({ rank: turn.card, from: turn.by_duck ? "duck" : side });
    }
    const cards = pile.slice(-PILE_CARDS_SHOWN).map(({ rank, from }, index, shown) => {
      const element = stacked(card(rank), shown.length - 1 - index);
      element.classList.add(`from-${from}`);
      return element;
    });
    fill(this.#pile, ...cards);

    const last = turns.at(-1);
    const who = !last || last.by_duck ? "the Duck" : inSentence(last.by ?? names[last.seat]);
    fill(this.#pileNote, opening ? `From ${who}` : "The pile");
    fill(this.#lastTurn, opening && `${last?.card ?? opening} from ${who}. ${last ? spoken(last) : ""}`);
  }
}

/**
 * @param {Sight} sight
 * @param {Seat} seat
 * @param {Badge} badge
 * @returns {HTMLElement[]}
 */
function player(sight, seat, { colour, note }) {
  const last = sight.turns.findLast((turn) => turn.seat === seat);
  const left = sight.cards_left[seat];
  const backs = Array.from({ length: left }, () => make("span.card.back"));
  const facts = [counted(left, "card"), last?.by_duck && "stuck", note].filter(Boolean).join(" · ");
  return [
    make(`div.plate.colour-${colour}`, typed(sight.names[seat], "name")),
    make("div.backs", ...backs),
    make("div.facts", facts),
    make("div.chips", ...claimChips(sight, seat)),
    make("div.speech", last?.says && !last.by ? make("p.bubble", spoken(last)) : null),
  ];
}
