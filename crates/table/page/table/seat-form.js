// Taking a seat, or asking for one.

import { recall, remember } from "../memory.js";
import { Dialog } from "../ui/dialog.js";
import { button, make } from "../ui/dom.js";
import { field, form, nameInput, submitButton } from "../ui/forms.js";
import { attempt } from "../ui/notice.js";
import { settle } from "../ui/taps.js";

/** @import { PlayerState, TableState } from "../types.js" */
/** @import { Session } from "./session.js" */

const TAKING_OVER =
  "You take over a hand in mid-deal. You start by playing to win, and are paid for the share of it that is left. " +
  "What was said and won in that seat stays with whoever had it, though the bots remember the words.";

/**
 * @param {TableState} state
 * @returns {boolean}
 */
function hasOpenSeat({ players }) {
  return players.some(({ kind }) => kind === "open");
}

/**
 * Where someone with no seat stands.
 * @param {Session} session
 * @returns {string}
 */
export function seatProspect({ state }) {
  const waiting = whoWaits(state);
  if (waiting?.is_promised) return "You have a seat from the next deal on.";
  if (hasOpenSeat(state)) return "A seat is open.";
  return waiting
    ? "You are waiting for the host to give you a seat."
    : "The table is full, but you can ask for a seat.";
}

/**
 * The next step to a seat, if this device has one to take.
 * @param {Session} session
 * @returns {HTMLElement | false}
 */
export function seatButton(session) {
  const { state } = session;
  const waiting = whoWaits(state);
  if (state.yours.length > 0 && !hasOpenSeat(state)) return false;
  if (!waiting && state.yours.length > 0) return button("Add a player on this device", () => openSeatDialog(session));
  const press = () =>
    waiting && !isMidDeal(session) ? attempt(() => session.sit(waiting.name)) : openSeatDialog(session);
  return button(seatWords(state), press, { className: "primary", value: waiting?.name ?? "" });
}

/**
 * @param {TableState} state
 * @returns {string}
 */
export function seatWords(state) {
  return hasOpenSeat(state) ? "Take a seat" : "Ask for a seat";
}

/**
 * @param {Session} session
 * @param {{isGuest?: boolean, words?: string, onSeated?: () => void}} [options] A guest joins someone who already has
 *   this device.
 * @returns {HTMLFormElement}
 */
export function seatForm(session, { isGuest = false, words = "", onSeated } = {}) {
  const name = nameInput(isGuest ? "" : recall("name"));
  name.required = true;
  const sit = async () => {
    await session.sit(name.value.trim());
    if (!isGuest) remember("name", name.value.trim());
    settle();
    onSeated?.();
  };
  return form("seat-form row", sit, field(isGuest ? "Their name" : "Your name", name), submitButton(words));
}

/** @param {Session} session */
function openSeatDialog(session) {
  const { state } = session;
  const waiting = whoWaits(state);
  const isGuest = state.yours.length > 0 && !waiting;
  const dialog = new Dialog("seat");
  const element = seatForm(session, { isGuest, words: seatWords(state), onSeated: () => dialog.close() });
  const note = hasOpenSeat(state) ? isMidDeal(session) && TAKING_OVER : "The host can give you one between deals.";
  dialog.show(isGuest ? "Add a player on this device" : "Join the table", element, note && make("p.aside", note));
  const input = /** @type {HTMLInputElement} */ (element.querySelector("input"));
  input.value = waiting?.name ?? input.value;
  input.focus();
}

/**
 * @param {Session} session
 * @returns {boolean}
 */
function isMidDeal({ state }) {
  return state.scene?.over === false;
}

/**
 * @param {TableState} state
 * @returns {PlayerState | undefined} The person on this device who has asked for a seat.
 */
function whoWaits({ yours, players }) {
  return yours.map((player) => players[player]).find(({ kind }) => kind === "waiting");
}
