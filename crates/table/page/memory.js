// What this browser remembers between visits.

/** @import { RealGame } from "./types.js" */

/**
 * @typedef {object} KnownTable A table at which this device has a seat.
 * @property {string} id
 * @property {string[]} tokens
 * @property {string} about Who plays there, for the list on the first screen.
 */

/** @typedef {{id: number, finishedAt: number, text: string}} StoredGame A finished game, and its Unix time. */

/**
 * @typedef {object} Memory
 * @property {string} name
 * @property {number} pace Milliseconds from one card to the next.
 * @property {boolean} welcomed
 * @property {string} historyKey The secret under which the server lists this browser's games.
 * @property {KnownTable[]} tables The latest first.
 * @property {RealGame | null} realGame
 * @property {{id: string, text: string}[]} storedTables Where there is no server: the tables themselves.
 * @property {StoredGame[]} storedGames Where there is no server: the games that were finished.
 */

const MOST_TABLES = 50;

/** @type {Memory} */
const DEFAULTS = {
  name: "",
  pace: 900,
  welcomed: false,
  historyKey: "",
  tables: [],
  realGame: null,
  storedTables: [],
  storedGames: [],
};

/**
 * What the browser would not store, because it is full or refuses storage. This lasts until the page is closed.
 * @type {Map<keyof Memory, string>}
 */
const unsaved = new Map();

/**
 * @template {keyof Memory} Key
 * @param {Key} key
 * @returns {Memory[Key]}
 */
export function recall(key) {
  try {
    const stored = unsaved.get(key) ?? localStorage.getItem(`zugzwang.${key}`);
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
  try {
    localStorage.setItem(`zugzwang.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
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
 * @returns {string[]}
 */
export function tokensAt(id) {
  return recall("tables").find((table) => table.id === id)?.tokens ?? [];
}

/**
 * Adds tokens to those held for a table, and puts it first.
 * @param {string} id
 * @param {string[]} tokens
 * @param {string} [about]
 */
export function keepTable(id, tokens, about = "A table") {
  const table = { id, about, tokens: [...new Set([...tokensAt(id), ...tokens])] };
  const others = recall("tables").filter((other) => other.id !== id);
  remember("tables", [table, ...others].slice(0, MOST_TABLES));
}

/**
 * Drops tokens that no longer hold a seat, and the table with the last of them. Another tab may have added others.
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
