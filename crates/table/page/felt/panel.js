// The panel beside the felt, with a tab for each thing to read. On a phone it opens over the board, above the hand.

import { claimList } from "../talk/claims.js";
import { spoken } from "../talk/remarks.js";
import { button, fill, make, makeWith } from "../ui/dom.js";
import { turnNumber } from "../ui/words.js";

/** @import { HeardTurn } from "../types.js" */
/** @import { Sight } from "./sight.js" */

export class Panel {
  #claims = make("div.claims");
  #log = makeWith("ol", { className: "log", reversed: true });
  /** @type {Map<string, {tab: HTMLButtonElement, page: HTMLElement}>} */
  #tabs = new Map();
  #selected = "";
  #previous = "";
  /** The header's button for it, which only a phone shows. */
  toggle = button("Log", () => this.#setOpen(!this.element.classList.contains("open")), { className: "phone-only" });

  /** @param {Record<string, HTMLElement>} morePages By title. They go before the claims and the turns. */
  constructor(morePages) {
    const bar = make("div.tabs");
    this.element = make("aside.panel", bar);
    for (const [title, content] of Object.entries({ ...morePages, Claims: this.#claims, Turns: this.#log })) {
      const tab = button(title, () => this.open(title));
      const page = makeWith("section", { className: "page", ariaLabel: title, tabIndex: 0 }, content);
      this.#tabs.set(title, { tab, page });
      bar.append(tab);
      this.element.append(page);
    }
    const [first] = this.#tabs.keys();
    this.select(first);
    bar.append(button("✕", () => this.close(), { className: "phone-only", ariaLabel: "Close the panel" }));
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.close();
    });
  }

  /**
   * Turns to a tab, without opening the panel on a phone.
   * @param {string} title
   */
  select(title) {
    if (title !== this.#selected) this.#previous = this.#selected || title;
    this.#selected = title;
    for (const [other, { tab, page }] of this.#tabs) {
      tab.ariaPressed = `${other === title}`;
      page.hidden = other !== title;
    }
  }

  /** @param {string} title */
  open(title) {
    this.select(title);
    this.#setOpen(true);
  }

  /**
   * Goes back to the tab before and out of the way, if this one is showing.
   * @param {string} title
   */
  putAway(title) {
    if (title !== this.#selected) return;
    this.select(this.#previous);
    this.close();
  }

  close() {
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && this.element.contains(focused)) focused.blur();
    this.#setOpen(false);
  }

  /** @param {Sight} sight */
  draw(sight) {
    fill(this.#claims, ...claimList(sight));
    fill(this.#log, ...sight.turns.map((turn, number) => logLine(turn, number, sight.names)).reverse());
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.element.classList.toggle("open", isOpen);
    this.toggle.ariaExpanded = `${isOpen}`;
  }
}

/**
 * @param {HeardTurn} turn
 * @param {number} number
 * @param {string[]} names
 * @returns {HTMLElement}
 */
function logLine(turn, number, names) {
  const move = turn.by_duck ? `stuck; the Duck plays ${turn.card}` : turn.card;
  const who = turn.by ?? names[turn.seat];
  return makeWith("li", { value: turnNumber(number) }, `${who}: ${move} `, turn.says && make("q", spoken(turn)));
}
