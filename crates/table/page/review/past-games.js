// The games that were finished in this browser: their list, and one of them.

import { ask } from "../api.js";
import { historyKey, recall } from "../memory.js";
import { button, door, make, makeWith } from "../ui/dom.js";
import { oneAtATime } from "../ui/notice.js";
import { counted, result } from "../ui/words.js";
import { story } from "./story.js";

/** @import { Visit } from "../visit.js" */
/** @import { FinishedRealGame } from "../memory.js" */
/** @import { GameSummary } from "../types.js" */

/** @typedef {GameSummary & {isReal?: boolean}} Entry One game in the list. */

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
    entries.push(...games);
    entries.sort((one, other) => other.finished_at - one.finished_at);
    list.replaceChildren(...entries.map(gameDoor));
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
  actions.append(makeWith("a", { href: "#games", className: "button" }, "Your games"));
  root.append(make("div.sheet.wide", story(game, { mayReplay: true })));
}

/**
 * @param {FinishedRealGame} finished
 * @returns {Entry}
 */
function realGameEntry({ id, finishedAt, game, outcome, names }) {
  const facts = { hand_size: game.dealt.length, came_true: false, practice: false, isReal: true };
  return { id, finished_at: finishedAt, outcome, names, ...facts };
}

/**
 * @param {Entry} game
 * @returns {HTMLElement}
 */
function gameDoor(game) {
  const when = new Date(1000 * game.finished_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const facts = [when, counted(game.hand_size, "card"), game.practice && "a replay", game.isReal && "a real game"];
  return door({
    href: `#${game.isReal ? "real-game" : "game"}=${game.id}`,
    className: game.came_true ? "door got-it" : "door",
    title: `${result(game.outcome, game.names)} ${game.came_true ? "You got what you played for." : ""}`,
    about: [game.names.join(", "), facts.filter(Boolean).join(" · ")],
  });
}
