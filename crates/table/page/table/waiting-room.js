// A table before its first deal: the invitation, and who has come.

import { button, fill, make, offerFocus } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { invitation } from "./invitation.js";
import { playerRows } from "./players.js";
import { seatButton, seatForm, seatProspect, seatWords } from "./seat-form.js";

/** @import { Session } from "./session.js" */

export class WaitingRoom {
  #heading = make("h2");
  #prospect = make("div.start");
  #invitation = make("div");
  #players = make("div.players.stack");
  #start = make("div.start");
  #session;
  #seatForm;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#seatForm = seatForm(session);
    this.element = make(
      "div.waiting-room",
      this.#heading,
      this.#prospect,
      this.#seatForm,
      this.#invitation,
      this.#players,
      this.#start,
    );
  }

  draw() {
    const { state, isHost, isSeated } = this.#session;
    const host = state.host === null ? null : state.players[state.host].name;
    fill(this.#heading, isHost ? "Invite your friends" : host ? `${host}'s table` : "An empty table");
    const isWaiting = !isSeated && state.yours.length > 0;
    fill(this.#prospect, make("p", seatProspect(this.#session)), isWaiting && seatButton(this.#session));
    this.#prospect.hidden = isSeated;
    this.#seatForm.hidden = state.yours.length > 0;
    fill(/** @type {Element} */ (this.#seatForm.querySelector("button")), seatWords(state));
    this.#invitation.hidden = !isSeated;
    if (!this.#invitation.hasChildNodes()) this.#invitation.append(invitation(state));
    fill(this.#players, ...playerRows(this.#session));

    if (isHost) {
      const label = `Deal ${counted(state.hand_size, "card")} each`;
      const deal = () => this.#session.press({ type: "deal", game: 0 });
      fill(this.#start, button(label, deal, { className: "primary" }));
    } else {
      fill(this.#start, make("p", `Waiting for ${host ?? "a host"} to deal…`));
    }
    if (!this.#seatForm.hidden) offerFocus(this.#seatForm.querySelector("input"));
  }
}
