// A table before its first deal: the invitation, and who has come.

import { button, fill, make, offerFocus } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { invitation } from "./invitation.js";
import { playerRows } from "./players.js";
import { hasOpenSeat, seatForm } from "./seat-form.js";

/** @import { Session } from "./session.js" */

export class WaitingRoom {
  #heading = make("h2");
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
      this.#seatForm,
      this.#invitation,
      this.#players,
      this.#start,
    );
  }

  draw() {
    const { state, isHost } = this.#session;
    const isSeated = state.yours.length > 0;
    const host = state.host === null ? null : state.players[state.host].name;
    fill(this.#heading, isHost ? "Invite your friends" : host ? `${host}'s table` : "An empty table");
    this.#seatForm.hidden = isSeated || !hasOpenSeat(state);
    this.#invitation.hidden = !isSeated;
    if (!this.#invitation.hasChildNodes()) this.#invitation.append(invitation(state));
    fill(this.#players, ...playerRows(this.#session, false));

    if (isHost) {
      const label = `Deal ${counted(state.hand_size, "card")} each`;
      const deal = () => this.#session.press({ type: "deal", game: 0 });
      fill(this.#start, button(label, deal, { className: "primary" }));
    } else {
      const watching = isSeated ? "" : "Without a seat, you will watch. ";
      fill(this.#start, make("p", `${watching}Waiting for ${host ?? "a host"} to deal…`));
    }
    if (!this.#seatForm.hidden) offerFocus(this.#seatForm.querySelector("input"));
  }
}
