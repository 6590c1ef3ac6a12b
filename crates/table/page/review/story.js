// Everything about one finished game, wherever it came from: the table, the list of past games, or a file.

import { ask } from "../api.js";
import { recall } from "../memory.js";
import { openTable } from "../table/session.js";
import { button, downloadLink, fill, make, makeWith } from "../ui/dom.js";
import { oneAtATime } from "../ui/notice.js";
import { result } from "../ui/words.js";
import { judgement, lies, sides } from "./findings.js";
import { Stepper } from "./stepper.js";

/** @import { PastGame, Seat } from "../types.js" */

/**
 * @param {PastGame} game With no `seat`, nobody is judged until the reader chooses.
 * @param {{mayReplay?: boolean}} [options] Whether to offer a new table with the same cards and company.
 * @returns {HTMLElement}
 */
export function story({ reveal, seat, bots }, { mayReplay = false } = {}) {
  const names = reveal.seats.map(({ name }) => name);
  const stepper = new Stepper(reveal);
  const seatButtons = makeWith("div", { className: "buttons seats", role: "group", ariaLabel: "Whose game" });
  const judged = make("div", make("p.aside", "Choose a player, and the bot will judge their cards."));
  let chosen = seat;
  const replayChosen = oneAtATime(() => chosen !== null && replay(reveal.record, chosen));
  const replayButton = button("Replay this deal", replayChosen, { className: "primary", hidden: !mayReplay });

  /** @param {Seat | null} next */
  function choose(next) {
    chosen = next;
    replayButton.disabled = chosen === null;
    const buttons = names.map((name, each) => {
      return button(name, () => choose(each), { value: `${each}`, ariaPressed: `${each === chosen}` });
    });
    fill(seatButtons, ...buttons);
    if (next === null) return;
    const end = reveal.outcome === null ? null : reveal.turns.length;
    const review = () => ask("review", { record: reveal.record, seat: next });
    judged.replaceChildren(judgement(review, { names, end }, (turn) => stepper.showTurn(turn)));
  }
  choose(seat);

  const whose = mayReplay ? "Whose cards to judge, and to replay" : "Whose cards to judge";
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

/**
 * The record gives the bots their names and characters.
 * @param {string} record
 * @param {Seat} seat
 */
function replay(record, seat) {
  const name = recall("name") || "Player 1";
  return openTable({
    players: [{ kind: "person", name }, { kind: "bot" }, { kind: "bot" }, { kind: "bot" }],
    replay: record,
    seat,
  });
}
