// Told cards, as docs/rules.md describes them.

import { ACE, KING, RANKS, count } from "./cards.js";

/** @import { Discard } from "./cards.js" */

/** One seat's told cards, and what they are checked against. */
export class Told {
  /**
   * By rank, the copies that it says it holds; null where it has not told.
   * @type {(number | null)[]}
   */
  counts = RANKS.map(() => null);
  exposed = false;
  /** The lowest rank that it was stuck on. Nobody is stuck on an Ace. */
  stuckOn = ACE;

  /** @param {number} cardsLeft */
  constructor(cardsLeft) {
    this.cardsLeft = cardsLeft;
  }

  /** @returns {boolean} */
  isWhole() {
    return !this.counts.includes(null);
  }

  /** @returns {number[]} The copies of each rank, with none of an untold one. */
  cards() {
    return this.counts.map((copies) => copies ?? 0);
  }

  expose() {
    this.counts = RANKS.map(() => null);
    this.exposed = true;
  }

  /** @param {string} remark */
  hear(remark) {
    const [kind, cards, copies] = remark.split(":");
    if (kind !== "hand" && kind !== "count") return;
    const news = kind === "hand" ? count(cards.split(",")) : RANKS.map((name) => (name === cards ? Number(copies) : null));
    const differs = news.some((now, rank) => now !== null && this.counts[rank] !== null && this.counts[rank] !== now);
    if (differs) this.expose();
    this.counts = news.map((now, rank) => now ?? this.counts[rank]);
  }

  /** @param {number} rank */
  play(rank) {
    this.cardsLeft -= 1;
    const copies = this.counts[rank];
    if (copies === 0) {
      this.expose();
    } else if (copies !== null) {
      this.counts[rank] = copies - 1;
    }
  }

  /**
   * Exposes the seat unless its told cards fit.
   * @param {string[]} seen The cards that are known to be elsewhere.
   */
  check(seen) {
    const possible = count(seen).map((copies, rank) => (rank > this.stuckOn ? 0 : 4 - copies));
    let told = 0;
    let untold = 0;
    let arePossible = true;
    for (const [rank, copies] of this.counts.entries()) {
      if (copies === null) {
        untold += possible[rank];
      } else {
        told += copies;
        arePossible &&= copies <= possible[rank];
      }
    }
    const fits = arePossible && told <= this.cardsLeft && this.cardsLeft <= told + untold;
    if (!fits) this.expose();
  }

  /** @returns {string[]} What the told cards imply of Aces, and of the highest card. */
  implications() {
    const remarks = [];
    if (this.counts[ACE] !== null) remarks.push(this.counts[ACE] ? "has_ace" : "no_ace");
    const highest = this.counts.slice(0, ACE).findLastIndex((copies) => copies !== 0);
    if (highest < KING) remarks.push(`none_above:${RANKS[Math.max(highest, 0)]}`);
    return remarks;
  }
}

/**
 * Each seat's told cards, as the whole table knows them.
 * @param {Discard[]} pile
 * @param {number} handSize
 * @returns {Told[]}
 */
export function toldCards(pile, handSize) {
  const seats = [0, 1, 2, 3].map(() => new Told(handSize));
  const seen = [pile[0].card];
  for (const [turn, { card, by, say }] of pile.slice(1).entries()) {
    const seat = seats[turn % 4];
    if (by === "duck") {
      seat.stuckOn = Math.min(seat.stuckOn, RANKS.indexOf(pile[turn].card));
    } else {
      seat.play(RANKS.indexOf(card));
    }
    seen.push(card);
    for (const each of seats) each.check(seen);
    if (say) {
      seat.hear(say);
      seat.check(seen);
    }
  }
  return seats;
}
