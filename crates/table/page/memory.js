// What this browser remembers between visits.

/** @import { RealGame } from "./types.js" */

/**
 * @typedef {object} KnownTable A table at which this device has a seat.
 * @property {string} id
 * @property {string[]} tokens
 * @property {string} about Who plays there, for the list on the first screen.
 */

/**
 * @typedef {object} Memory
 * @property {string} name
 * @property {number} pace Milliseconds from one card to the next.
 * @property {boolean} welcomed
 * @property {string} historyKey The secret under which the server lists this browser's games.
 * @property {KnownTable[]} tables The latest first.
 * @property {RealGame | null} realGame
 */

const MOST_TABLES = 50;

/**
 * The defaults, and all the memory there is in a browser that refuses storage.
 * @type {Memory}
 */
const fallback = { name: "", pace: 900, welcomed: false, historyKey: "", tables: [], realGame: null };

/**
 * @template {keyof Memory} Key
 * @param {Key} key
 * @returns {Memory[Key]}
 */
export function recall(key) {
  try {
    const stored = localStorage.getItem(`zugzwang.${key}`);
    return stored === null ? fallback[key] : JSON.parse(stored);
  } catch {
    return fallback[key];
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
  } catch {
    fallback[key] = value;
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
