// Everything about one finished game, wherever it came from: the table, the list of past games, or a file.

import { ask } from "../api.js";
import { button, downloadLink, fill, make, makeWith } from "../ui/dom.js";
import { oneAtATime } from "../ui/notice.js";
import { result, seatName } from "../ui/words.js";
import { judgement, lies, sides } from "./findings.js";
import { Stepper } from "./stepper.js";

/** @import { Reveal, Seat } from "../types.js" */

/**
 * @typedef {object} FinishedGame
 * @property {Reveal} reveal
 * @property {Seat | null} seat The reader's, if that is known. If not, no seat is judged until they choose one.
 * @property {(string | null)[]} [bots]
 * @property {(seat: Seat) => Promise<void>} [replay] Opens a table on the same cards, with the reader at that seat.
 */

/**
 * @param {FinishedGame} game
 * @returns {HTMLElement}
 */
export function story({ reveal, seat, bots = [], replay }) {
  const names = reveal.seats.map(({ name }) => name);
  const stepper = new Stepper(reveal);
  const seatButtons = makeWith("div", { className: "buttons seats", role: "group", ariaLabel: "Whose game" });
  const judged = make("div", make("p.aside", "Choose a seat, and the bot will judge its cards."));
  let chosen = seat;
  const replayChosen = oneAtATime(() => chosen !== null && replay?.(chosen));
  const replayButton = button("Replay this deal", replayChosen, { className: "primary", hidden: !replay });

  /** @param {Seat | null} next */
  function choose(next) {
    chosen = next;
    replayButton.disabled = chosen === null;
    const buttons = names.map((name, each) => {
      return button(seatName(name, each), () => choose(each), { value: `${each}`, ariaPressed: `${each === chosen}` });
    });
    fill(seatButtons, ...buttons);
    if (chosen === null) return;
    const end = reveal.outcome === null ? null : reveal.turns.length;
    const review = ask("review", { record: reveal.record, seat: chosen });
    judged.replaceChildren(judgement(review, { names, end }, (turn) => stepper.showTurn(turn)));
  }
  choose(seat);

  const whose = replay ? "The seat to judge, and to replay from" : "The seat to judge";
  return make(
    "div.story",
    make("h2", result(reveal.outcome, names)),
    make(
      "div.stack",
      stepper.element,
      make("section", make("h3", "Who played for what"), sides(reveal, bots)),
      make("section", make("h3", "Lies"), lies(reveal)),
    ),
    make(
      "div.stack",
      make("section", make("h3", whose), seatButtons),
      make("div.buttons", replayButton, downloadLink(reveal.record)),
      judged,
    ),
  );
}
