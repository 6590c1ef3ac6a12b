// The games that were finished in this browser: their list, and one of them.

import { ask } from "../api.js";
import { historyKey, recall } from "../memory.js";
import { openTable } from "../table/session.js";
import { button, make, makeWith } from "../ui/dom.js";
import { oneAtATime } from "../ui/notice.js";
import { counted, result } from "../ui/words.js";
import { story } from "./story.js";

/** @import { Visit } from "../visit.js" */
/** @import { FinishedRealGame } from "../memory.js" */
/** @import { GameSummary, Seat } from "../types.js" */

/**
 * @typedef {object} Entry One game in the list.
 * @property {string} href
 * @property {number} finishedAt
 * @property {Seat | "duck"} outcome
 * @property {string[]} names
 * @property {boolean} cameTrue
 * @property {(string | false)[]} facts
 */

/** The table sends at most this many at a time. */
const GAMES_IN_A_REPLY = 200;

/** @param {Visit} visit */
export async function showPastGames({ root }) {
  const list = make("div.doors.past-games");
  const entries = recall("realGames").map(realGameEntry);
  /** @type {number | null} */
  let oldest = null;
  const addOlder = async () => {
    const games = await ask("past_games", oldest, { tokens: [historyKey()] });
    entries.push(...games.map(tableGameEntry));
    entries.sort((one, other) => other.finishedAt - one.finishedAt);
    list.replaceChildren(...entries.map(door));
    oldest = games.at(-1)?.id ?? null;
    older.hidden = games.length < GAMES_IN_A_REPLY;
  };
  const older = button("Older games", oneAtATime(addOlder));
  await addOlder();

  const none = !list.hasChildNodes() && make("p", "The games that you finish in this browser will be listed here.");
  root.append(make("div.sheet.stack", make("h2", "Your games"), none, list, older));
}

/** @param {Visit} visit */
export async function showPastGame({ root, actions, address }) {
  const game = await ask("past_game", Number(address.get("game")) || 0, { tokens: [historyKey()] });
  const replay = (/** @type {Seat} */ seat) => openTable({ ...game.replay, seat });
  actions.append(makeWith("a", { href: "#games", className: "button" }, "Your games"));
  root.append(make("div.sheet.wide", story({ reveal: game.reveal, seat: game.seat, bots: game.bots, replay })));
}

/**
 * @param {GameSummary} game
 * @returns {Entry}
 */
function tableGameEntry(game) {
  const { outcome, names } = game;
  const facts = [counted(game.hand_size, "card"), game.practice && "a replay"];
  return { href: `#game=${game.id}`, finishedAt: game.finished_at, outcome, names, cameTrue: game.came_true, facts };
}

/**
 * @param {FinishedRealGame} finished
 * @returns {Entry}
 */
function realGameEntry({ id, finishedAt, game, outcome, names }) {
  const facts = [counted(game.dealt.length, "card"), "a real game"];
  return { href: `#real-game=${id}`, finishedAt, outcome, names, cameTrue: false, facts };
}

/**
 * @param {Entry} entry
 * @returns {HTMLElement}
 */
function door({ href, finishedAt, outcome, names, cameTrue, facts }) {
  const when = new Date(1000 * finishedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const verdict = cameTrue ? "You got what you played for." : "";
  return makeWith(
    "a",
    { href, className: cameTrue ? "door got-it" : "door" },
    make("b", `${result(outcome, names)} ${verdict}`),
    make("span", names.join(", ")),
    make("span", [when, ...facts].filter(Boolean).join(" · ")),
  );
}
