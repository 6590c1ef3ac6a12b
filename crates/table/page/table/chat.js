// Free chat between people, and the table's own notices. The bots hear neither.

import { button, fill, make, makeWith, typed } from "../ui/dom.js";
import { form, submitButton } from "../ui/forms.js";
import { seatButton } from "./seat-form.js";

/** @import { ChatLine, TableState } from "../types.js" */
/** @import { Session } from "./session.js" */

/** One change may bring several notices, as when the host leaves. */
const MOST_IN_TICKER = 2;

export class Chat {
  #lines = makeWith("div", { className: "chat-lines", role: "log", ariaLabel: "Messages", tabIndex: 0 });
  #input = makeWith("input", {
    name: "chat",
    ariaLabel: "Message",
    placeholder: "Bots don't hear this",
    autocomplete: "off",
    dir: "auto",
  });
  /** For several people round one screen. */
  #writer = makeWith("select", { name: "writer", ariaLabel: "Who is writing" });
  #form = form("chat-form entry", () => this.#send(), this.#writer, this.#input, submitButton("Send"));
  #readOnly = make("div.row");
  element = make("div.chat", this.#lines, this.#form, this.#readOnly);
  /** @type {ChatLine[]} The lines that came last, together. */
  #latest = [];
  /** @type {number | null} */
  #holder = null;
  #session;

  /**
   * @param {Session} session
   * @param {() => void} onOpen Brings the chat into view.
   */
  constructor(session, onOpen) {
    this.#session = session;
    const open = () => {
      onOpen();
      this.#input.focus();
    };
    /** The latest lines, since the chat may be out of sight. It opens the chat. */
    this.ticker = button("", open, { className: "ticker", ariaKeyShortcuts: "C" });
    this.#input.addEventListener("focus", () => this.#drawWriters());
  }

  draw() {
    const { state } = this.#session;
    const { chat, yours } = state;
    const lineOf = (/** @type {ChatLine} */ line) => chatLine(line, state);
    // The list is laid out from the bottom, which keeps its newest line in view.
    fill(this.#lines, make("div", ...chat.map(lineOf)));
    this.#drawWriters();
    this.#form.hidden = yours.length === 0;
    this.#readOnly.hidden = yours.length > 0;
    fill(this.#readOnly, yours.length === 0 && seatButton(this.#session), make("span.aside", "to join the chat."));
    this.#noteLatest(chat);
    const latest = this.#latest.map(lineOf);
    fill(this.ticker, latest.length > 0 ? make("span", ...latest) : make("span.table-note", "Chat"));
  }

  /**
   * Takes the lines that are new since the last look, or on the first look the last line.
   * @param {ChatLine[]} chat
   */
  #noteLatest(chat) {
    const shown = this.#latest.at(-1);
    const fresh = shown ? chat.filter(({ number }) => number > shown.number) : chat.slice(-1);
    if (fresh.length > 0) this.#latest = fresh.slice(-MOST_IN_TICKER);
  }

  /** The writer is whoever last uncovered their hand, unless another has been chosen since. */
  #drawWriters() {
    const { holder, state } = this.#session;
    const chosen = holder === this.#holder ? Number(this.#writer.value) : holder;
    this.#holder = holder;
    fill(this.#writer, ...state.yours.map((player) => new Option(state.players[player].name, `${player}`)));
    this.#writer.selectedIndex = Math.max(0, state.yours.indexOf(chosen ?? -1));
    this.#writer.hidden = state.yours.length < 2;
  }

  async #send() {
    const text = this.#input.value;
    if (!text.trim()) return;
    const player = Number(this.#writer.value);
    // It is cleared at once, so that the next message can be typed, and put back if it did not get through.
    this.#input.value = "";
    try {
      await this.#session.send({ type: "chat", player, text });
    } catch (error) {
      this.#input.value ||= text;
      throw error;
    }
  }
}

/**
 * @param {ChatLine} line
 * @param {TableState} state
 * @returns {HTMLElement}
 */
function chatLine({ player, name, text }, { places }) {
  if (player === null) return make("span.chat-line.table-note", `${text} `);
  return make("span.chat-line", make(`b.colour-${places.indexOf(player)}`, typed(name)), " ", typed(text), " ");
}
