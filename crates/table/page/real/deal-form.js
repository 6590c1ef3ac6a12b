// The start of a real game: the person's hand, their place, and who else is playing.

import { SEATS } from "../ui/cards.js";
import { make } from "../ui/dom.js";
import { field, form, nameInput, seatMenu, submitButton } from "../ui/forms.js";
import { handEditor } from "../ui/hand-editor.js";
import { counted } from "../ui/words.js";

/** @import { RealGame } from "../types.js" */

const LARGEST_HAND = 12;
/** In the order of play, from the person on. */
const OTHERS = ["Left", "Across", "Right"];

/**
 * @param {RealGame | null} before What to fill it in with. Any cards that it has on its pile stay there.
 * @param {(game: RealGame) => Promise<void>} onStart
 * @returns {HTMLElement}
 */
export function dealForm(before, onStart) {
  const submit = submitButton("");
  let dealt = before?.dealt ?? [];
  const editor = handEditor(dealt, LARGEST_HAND, (cards) => {
    dealt = cards;
    submit.disabled = cards.length === 0;
    const verb = before?.pile.length ? "Go on" : "Start";
    submit.textContent = submit.disabled ? "Tap in your cards" : `${verb} with ${counted(cards.length, "card")} each`;
  });

  const seat = seatMenu(before?.seat ?? 0);
  const others = OTHERS.map((side, index) => {
    const name = before?.names?.[(before.seat + 1 + index) % SEATS.length];
    const input = nameInput(name && name !== side ? name : "", side.toLowerCase());
    input.placeholder = side;
    return input;
  });

  const start = () => {
    const own = Number(seat.value);
    const around = ["You", ...others.map((input) => input.value.trim() || input.placeholder)];
    const [first, second, third, last] = SEATS.map((each) => around[(each + SEATS.length - own) % SEATS.length]);
    return onStart({ objective: "win", pile: [], ...before, seat: own, dealt, names: [first, second, third, last] });
  };
  return form(
    "sheet stack",
    start,
    make("h2", "A real game"),
    make("p", "Tap in the hand that you were dealt. The standard game has 11 cards."),
    editor,
    field("You play", seat),
    make("div.neighbours", ...others.map((input) => field(input.placeholder, input))),
    make("div.form-foot", submit),
  );
}
