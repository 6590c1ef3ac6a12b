// What this browser remembers between visits.

import { byId, fill } from "./ui/dom.js";

/** @import { Objective, RealGame, RealGameState, RemarkOption, Seat } from "./types.js" */

/**
 * @typedef {object} KnownTable A table at which this device has a seat.
 * @property {string} id
 * @property {string[]} tokens
 * @property {string} about Who plays there, for the list on the first screen.
 * @property {boolean} [isLost] Whether the table, or the seat, was not there at the last look. It may come back.
 * @property {boolean} [isShared] Whether several people have had seats on this device, so that hands are covered.
 * @property {number} [seenGame] The last deal whose ending this device has left behind.
 * @property {Draft} [draft]
 */

/**
 * @typedef {object} Draft What a person has chosen for their next turn. They may choose before it comes.
 * @property {string} key The deal, the seat, and the turns that it has taken.
 * @property {Objective | null} objective Null keeps the one held.
 * @property {RemarkOption | null} remark
 */

/** @typedef {{id: number, finishedAt: number, text: string}} StoredGame A finished game, and its Unix time. */

/**
 * @typedef {object} FinishedRealGame
 * @property {number} id
 * @property {number} finishedAt In Unix time.
 * @property {RealGame} game
 * @property {Seat | "duck"} outcome
 * @property {RealGameState["names"]} names By seat.
 */

/**
 * @typedef {object} Memory
 * @property {string} name
 * @property {number} pace Milliseconds from one card to the next.
 * @property {boolean} welcomed
 * @property {string} historyKey The secret under which the server lists this browser's games.
 * @property {KnownTable[]} tables The latest first.
 * @property {RealGame | null} realGame The one that is being followed.
 * @property {FinishedRealGame[]} realGames The latest first.
 * @property {{id: string, text: string}[]} storedTables Where there is no server: the tables themselves.
 * @property {StoredGame[]} storedGames Where there is no server: the games that were finished.
 */

/** Of each kind. Together they take about a quarter of the 5 MB that a browser allows. */
export const MOST_TABLES = 50;
const MOST_GAMES = 150;
/** As many as the server reads from one request. */
const MOST_TOKENS = 16;
const NOT_SAVED = "This browser's storage is full or switched off. If you reload or close the page, you lose your game.";
const MADE_WAY = "This browser's storage is full, so the oldest of Your games make way for new ones.";

/** @type {Memory} */
const DEFAULTS = {
  name: "",
  pace: 900,
  welcomed: false,
  historyKey: "",
  tables: [],
  realGame: null,
  realGames: [],
  storedTables: [],
  storedGames: [],
};

/**
 * What the browser would not store, because it is full or refuses storage. This lasts until the page is closed.
 * @type {Map<keyof Memory, string>}
 */
const unsaved = new Map();
let hasDroppedGames = false;
let hasAskedToPersist = false;

/**
 * @template {keyof Memory} Key
 * @param {Key} key
 * @returns {Memory[Key]}
 */
export function recall(key) {
  try {
    const stored = unsaved.get(key) ?? read(key);
    return stored === null ? DEFAULTS[key] : JSON.parse(stored);
  } catch {
    return DEFAULTS[key];
  }
}

/**
 * @template {keyof Memory} Key
 * @param {Key} key
 * @param {Memory[Key]} value
 */
export function remember(key, value) {
  unsaved.set(key, JSON.stringify(value));
  // What failed before gets another try, as there may be room by now.
  for (const [waiting, text] of unsaved) {
    if (write(waiting, text) || writeInPlaceOfOldGames(waiting, text)) unsaved.delete(waiting);
  }
  const warning = unsaved.size > 0 ? NOT_SAVED : hasDroppedGames && MADE_WAY;
  fill(byId("storage"), warning);
  byId("storage").hidden = !warning;
}

/**
 * Puts a game that has just finished at the head of its list.
 * @template {"storedGames" | "realGames"} List
 * @param {List} list
 * @param {Omit<Memory[List][number], "id" | "finishedAt">} game
 */
export function listGame(list, game) {
  const games = recall(list);
  const listed = { id: (games[0]?.id ?? 0) + 1, finishedAt: Math.floor(Date.now() / 1000), ...game };
  remember(list, /** @type {Memory[List]} */ ([listed, ...games].slice(0, MOST_GAMES)));
}

/** Asks the browser not to clear its storage of its own accord, for games of which no server has a copy. */
export function askToPersist() {
  // Some browsers put the question to the person. A page over plain HTTP cannot ask.
  if (!hasAskedToPersist) navigator.storage?.persist?.();
  hasAskedToPersist = true;
}

/**
 * @param {keyof Memory} key
 * @param {string} text
 * @returns {boolean} Whether the browser took it.
 */
function write(key, text) {
  try {
    localStorage.setItem(`zugzwang.${key}`, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {keyof Memory} key
 * @returns {string | null} What the browser has stored, if it allows a look.
 */
function read(key) {
  try {
    return localStorage.getItem(`zugzwang.${key}`);
  } catch {
    return null;
  }
}

/**
 * Drops as few of the oldest finished games as make room, but never the latest, and none unless that is enough.
 * @param {keyof Memory} key
 * @param {string} text
 * @returns {boolean} Whether the browser took it.
 */
function writeInPlaceOfOldGames(key, text) {
  const before = read(key);
  // A new item's name takes room too.
  const growth = before === null ? `zugzwang.${key}${text}`.length : text.length - before.length;
  for (const list of /** @type {const} */ (["storedGames", "realGames"])) {
    // A list with unsaved games can make room only for those.
    if (list !== key && unsaved.has(list)) continue;
    const games = [...recall(list)];
    let freed = 0;
    while (freed < growth && games.length > 1) freed += JSON.stringify(games.pop()).length;
    if (freed === 0 || freed < growth || !write(list, JSON.stringify(games))) continue;
    hasDroppedGames = true;
    return list === key || write(key, text);
  }
  return false;
}

/** @returns {string} */
export function historyKey() {
  if (!recall("historyKey")) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    remember("historyKey", bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return recall("historyKey");
}

/**
 * @param {string} id
 * @returns {KnownTable | undefined}
 */
export function knownTable(id) {
  return recall("tables").find((table) => table.id === id);
}

/**
 * @param {string} id
 * @returns {string[]}
 */
export function tokensAt(id) {
  return knownTable(id)?.tokens ?? [];
}

/**
 * Adds tokens to those held for a table, and puts it first.
 * @param {string} id
 * @param {string[]} added
 * @param {string} [about]
 */
export function keepTable(id, added, about = "A table") {
  const tokens = [...new Set([...tokensAt(id), ...added])].slice(-MOST_TOKENS);
  const table = { ...knownTable(id), id, about, tokens, isLost: false };
  const others = recall("tables").filter((other) => other.id !== id);
  remember("tables", [table, ...others].slice(0, MOST_TABLES));
}

/**
 * @param {string} id
 * @param {Partial<KnownTable>} marks
 */
export function markTable(id, marks) {
  if (!knownTable(id)) return;
  const tables = recall("tables").map((table) => (table.id === id ? { ...table, ...marks } : table));
  remember("tables", tables);
}

/**
 * Drops the tokens of seats that were given up, and the table with the last of them. Another tab may have added others.
 * @param {string} id
 * @param {string[]} dead
 */
export function forgetTokens(id, dead) {
  const tables = [];
  for (const table of recall("tables")) {
    const tokens = table.tokens.filter((token) => table.id !== id || !dead.includes(token));
    if (tokens.length > 0) tables.push({ ...table, tokens });
  }
  remember("tables", tables);
}
