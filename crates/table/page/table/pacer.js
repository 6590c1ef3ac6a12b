// Bots move at once, so one state may bring several turns. This lets them land one by one.

import { recall } from "../memory.js";

/** @import { HeardTurn } from "../types.js" */

/** Someone who is further behind than this has been away, and wants the present rather than a replay. */
const MOST_TO_CATCH_UP = 8;
/** A remark takes a while to read. */
const SLOWER_AFTER_A_REMARK = 1.6;

export class Pacer {
  /** How many turns of the game are on show. */
  landed = 0;
  /** @type {number | null} The deal that they are of. */
  game = null;
  /** @type {HeardTurn[]} */
  #turns = [];
  #landedAt = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #onLanding;

  /**
   * @param {() => void} onLanding
   * @param {AbortSignal} leaving
   */
  constructor(onLanding, leaving) {
    this.#onLanding = onLanding;
    leaving.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @returns {boolean} */
  get hasCaughtUp() {
    return this.landed === this.#turns.length;
  }

  /**
   * @param {number} game
   * @param {HeardTurn[]} turns
   */
  follow(game, turns) {
    if (game !== this.game) {
      const isFirstLook = this.game === null;
      this.landed = isFirstLook ? turns.length : 0;
      this.#landedAt = performance.now();
    }
    this.game = game;
    this.#turns = turns;
    // A table that was restored from a backup has gone back.
    this.landed = Math.min(this.landed, turns.length);
    if (turns.length - this.landed > MOST_TO_CATCH_UP || recall("pace") === 0) this.landed = turns.length;
    this.#schedule();
  }

  /** Lets the next card land as soon as it is known, as a person's own should. */
  hurry() {
    this.#landedAt = -Infinity;
  }

  /** Starts the wait anew, as after a turn that brought no card. */
  pause() {
    this.#landedAt = performance.now();
  }

  #schedule() {
    clearTimeout(this.#timer);
    if (this.hasCaughtUp) return;
    const pace = recall("pace") * (this.#turns[this.landed - 1]?.says ? SLOWER_AFTER_A_REMARK : 1);
    const wait = this.#landedAt + pace - performance.now();
    if (wait <= 0) {
      this.#land();
      return;
    }
    this.#timer = setTimeout(() => {
      this.#land();
      this.#onLanding();
    }, wait);
  }

  #land() {
    this.landed++;
    this.#landedAt = performance.now();
    this.#schedule();
  }
}
