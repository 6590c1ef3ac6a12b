// Free chat between people. The bots don't hear it.

import { button, fill, make, makeWith } from "../ui/dom.js";
import { form, submitButton } from "../ui/forms.js";
import { limitLength } from "./offer.js";

/** @import { ChatLine } from "../types.js" */
/** @import { Session } from "./session.js" */

export class Chat {
  #lines = makeWith("div", { className: "chat-lines", role: "log", ariaLabel: "Messages", tabIndex: 0 });
  #input = makeWith("input", {
    name: "chat",
    ariaLabel: "Message",
    placeholder: "Bots don't hear this",
    autocomplete: "off",
  });
  #form = form("chat-form entry", () => this.#send(), this.#input, submitButton("Send"));
  #readOnly = make("p.aside", "Take a seat to join the chat.");
  element = make("div.chat", this.#lines, this.#form, this.#readOnly);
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
    /** The latest line, for a phone, where the chat is out of sight. It opens the chat. */
    this.ticker = button("", open, { className: "ticker phone-only", ariaKeyShortcuts: "C" });
    limitLength(this.#input, "chat");
  }

  draw() {
    const { chat, yours } = this.#session.state;
    // The list is laid out from the bottom, which keeps its newest line in view.
    fill(this.#lines, make("div", ...chat.map(chatLine)));
    this.#form.hidden = yours.length === 0;
    this.#readOnly.hidden = yours.length > 0;
    const latest = chat.at(-1);
    fill(this.ticker, latest ? chatLine(latest) : make("span.table-note", "Chat"));
  }

  async #send() {
    const text = this.#input.value;
    if (!text.trim()) return;
    const { yours, players, scene } = this.#session.state;
    const player = yours.find((each) => players[each].seat === scene?.to_move) ?? yours[0];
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
 * @returns {HTMLElement}
 */
function chatLine({ player, name, text }) {
  if (player === null) return make("span.chat-line.table-note", text);
  return make("span.chat-line", make(`b.colour-${player}`, name), " ", make("bdi", text));
}
