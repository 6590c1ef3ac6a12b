// The games that were finished in this browser: their list, and one of them.

import { historyKey } from "../memory.js";
import { openTable } from "../table/session.js";
import * as transport from "../transport.js";
import { button, make, makeWith } from "../ui/dom.js";
import { oneAtATime } from "../ui/notice.js";
import { counted, result } from "../ui/words.js";
import { story } from "./story.js";

/** @import { Visit } from "../main.js" */
/** @import { GameSummary, Seat } from "../types.js" */

/** The table sends at most this many at a time. */
const GAMES_IN_A_REPLY = 200;

/** @param {Visit} visit */
export async function showPastGames({ root }) {
  const list = make("div.doors.past-games");
  /** @type {number | undefined} */
  let oldest;
  const addOlder = async () => {
    const games = await transport.pastGames(historyKey(), oldest);
    list.append(...games.map(entry));
    oldest = games.at(-1)?.id;
    older.hidden = games.length < GAMES_IN_A_REPLY;
  };
  const older = button("Older games", oneAtATime(addOlder));
  await addOlder();

  const none = !list.hasChildNodes() && make("p", "The games that you finish in this browser will be listed here.");
  root.append(make("div.sheet.stack", make("h2", "Your games"), none, list, older));
}

/** @param {Visit} visit */
export async function showPastGame({ root, actions, address }) {
  const game = await transport.pastGame(historyKey(), address.get("game") ?? "");
  const replay = (/** @type {Seat} */ seat) => openTable({ ...game.replay, seat });
  actions.append(makeWith("a", { href: "#games", className: "button" }, "Your games"));
  root.append(make("div.sheet.wide", story({ reveal: game.reveal, seat: game.summary.seat, bots: game.bots, replay })));
}

/**
 * @param {GameSummary} game
 * @returns {HTMLElement}
 */
function entry(game) {
  const when = new Date(1000 * game.finished_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const verdict = game.came_true ? "You got what you played for." : "";
  const facts = [when, counted(game.hand_size, "card"), game.practice && "a replay"].filter(Boolean);
  return makeWith(
    "a",
    { href: `#game=${game.id}`, className: game.came_true ? "door got-it" : "door" },
    make("b", `${result(game.outcome, game.names)} ${verdict}`),
    make("span", game.names.join(", ")),
    make("span", facts.join(" · ")),
  );
}
