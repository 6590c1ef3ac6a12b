// Asks for hints, and keeps only the latest. A search takes a while, and the person may play on meanwhile.

import { fill, make } from "../ui/dom.js";
import { failure } from "../ui/notice.js";
import { explanation } from "./hint.js";

/** @import { Hint, Objective } from "../types.js" */
/** @import { Setting } from "./hint.js" */

export class Advice {
  /** The panel's page. */
  element = make("div.advice");
  /** @type {Hint | null} */
  hint = null;
  /** Whether a hint is showing or on its way. */
  isWanted = false;
  /** Counts the hints asked for and dropped, so that a late one can be told from the latest. */
  #asked = 0;

  constructor() {
    this.element.ariaLive = "polite";
    this.drop();
  }

  /**
   * Shows that a hint is on its way, and then the hint, unless another was asked for meanwhile.
   * @param {() => Promise<Hint>} answer
   * @param {Setting} setting
   * @param {{playTo: (objective: Objective) => void, onChange: () => void}} handlers For when the person takes up
   *   another objective, and for when `hint` has changed.
   */
  async expect(answer, setting, handlers) {
    const mine = ++this.#asked;
    this.hint = null;
    this.isWanted = true;
    fill(this.element, make("p", "The bot is thinking…"));
    handlers.onChange();
    try {
      const hint = await answer();
      if (mine !== this.#asked) return;
      this.hint = hint;
      fill(this.element, ...explanation(hint, setting, handlers.playTo));
      handlers.onChange();
    } catch (error) {
      const retry = () => this.expect(answer, setting, handlers);
      if (mine === this.#asked) fill(this.element, failure(error, retry));
    }
  }

  drop() {
    this.#asked++;
    this.hint = null;
    this.isWanted = false;
    fill(this.element, make("p.aside", "On your turn, a hint shows here what the bot would play, and why."));
  }
}
