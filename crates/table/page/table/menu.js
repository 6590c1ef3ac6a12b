// The Table window: the players, the score, the invitation and the pace. It follows the table while it is open.

import { recall, remember } from "../memory.js";
import { hasServer } from "../transport.js";
import { Dialog } from "../ui/dialog.js";
import { button, fill, make } from "../ui/dom.js";
import { oneAtATime } from "../ui/notice.js";
import { lookBack } from "./ending.js";
import { invitation, seatLink } from "./invitation.js";
import { openNewGame } from "./new-game.js";
import { playerRows } from "./players.js";
import { scoreTable } from "./score.js";
import { seatButton } from "./seat-form.js";

/** @import { Session } from "./session.js" */

/** Milliseconds from one card to the next. */
const PACES = { Slow: 1500, Normal: 900, Instant: 0 };

export class TableMenu {
  #players = make("div.players.stack");
  #buttons = make("div.buttons");
  #score = make("div");
  #paces = make("div.buttons");
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  open() {
    const { state, access } = this.#session;
    new Dialog("table-menu").show(
      "This table",
      this.#players,
      this.#buttons,
      this.#score,
      make("section", make("h3", "How fast cards land on this screen"), this.#paces),
      hasServer && make("section", make("h3", "Invite"), invitation(state)),
      hasServer && state.yours.length > 0 && seatLink(state, access.tokens),
    );
  }

  draw() {
    const { state, isHost } = this.#session;
    fill(this.#players, ...playerRows(this.#session));
    const change = oneAtATime(() => openNewGame(this.#session));
    fill(
      this.#buttons,
      isHost && button("Change the game", change),
      state.ending && button("Look back", () => lookBack(this.#session)),
      seatButton(this.#session),
    );
    fill(this.#score, state.scene && make("h3", "Score"), state.scene && scoreTable(state.evening));
    fill(this.#paces, ...Object.entries(PACES).map(([word, pace]) => this.#paceButton(word, pace)));
  }

  /**
   * @param {string} word
   * @param {number} pace
   * @returns {HTMLElement}
   */
  #paceButton(word, pace) {
    const choose = () => {
      remember("pace", pace);
      this.draw();
    };
    return button(word, choose, { ariaPressed: `${recall("pace") === pace}` });
  }
}
