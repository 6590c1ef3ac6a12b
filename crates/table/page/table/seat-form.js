// Taking a seat.

import { recall, remember } from "../memory.js";
import { Dialog } from "../ui/dialog.js";
import { field, form, submitButton } from "../ui/forms.js";
import { settle } from "../ui/taps.js";
import { nameInput } from "./offer.js";

/** @import { TableState } from "../types.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {TableState} state
 * @returns {boolean}
 */
export function hasOpenSeat({ players }) {
  return players.some(({ kind }) => kind === "open");
}

/**
 * @param {Session} session
 * @param {{isGuest?: boolean, onSeated?: () => void}} [options] A guest joins someone who already has this device.
 * @returns {HTMLFormElement}
 */
export function seatForm(session, { isGuest = false, onSeated } = {}) {
  const name = nameInput(isGuest ? "" : recall("name"));
  name.required = true;
  const sit = async () => {
    await session.sit(name.value.trim());
    if (!isGuest) remember("name", name.value.trim());
    settle();
    onSeated?.();
  };
  return form("seat-form row", sit, field(isGuest ? "Their name" : "Your name", name), submitButton("Take a seat"));
}

/** @param {Session} session */
export function openSeatDialog(session) {
  const isGuest = session.state.yours.length > 0;
  const dialog = new Dialog("seat");
  const element = seatForm(session, { isGuest, onSeated: () => dialog.close() });
  dialog.show(isGuest ? "Add a player on this device" : "Join the table", element);
  element.querySelector("input")?.focus();
}
