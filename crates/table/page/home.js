// The first screen: the ways to play, and the tables to go back to.

import { recall } from "./memory.js";
import { hasServer } from "./transport.js";
import { card, stacked } from "./ui/cards.js";
import { door, make, makeWith } from "./ui/dom.js";

/** @import { Visit } from "./visit.js" */
/** @import { KnownTable } from "./memory.js" */

/** @typedef {{href: string, title: string, about: string, needsServer?: boolean}} Door */

/** @type {Door[]} */
const WAYS_TO_PLAY = [
  { href: "#new=bots", title: "Play against bots", about: "Characters who talk, listen and may lie" },
  {
    href: "#new=friends",
    title: "Play with friends",
    about: "Share a link or a QR code. Bots fill the spare seats",
    needsServer: true,
  },
  { href: "#new=device", title: "Pass the device", about: "One screen, hands covered between turns" },
];

/** @type {Door[]} */
const WAYS_TO_LEARN = [
  { href: "#real", title: "Real game", about: "Playing with real cards? Tap them in for hints" },
  { href: "#games", title: "Your games", about: "Step through one, or play its deal again" },
  { href: "#record", title: "Open a record", about: "Look into a file of games" },
];

/** Older tables are folded away, and so are those where the seat was not found. */
const TABLES_SHOWN = 2;

/** @param {Visit} visit */
export function showHome({ root }) {
  const cards = [...["7", "10", "K", "A"].map(card), make("span.card.duck")];
  const fan = makeWith("div", { className: "fan", ariaHidden: "true" }, ...cards.map(stacked));
  const hero = make("div.hero", fan, make("p", "Shed your cards before the Duck runs out. If you can't, pick a side."));
  const waysToPlay = WAYS_TO_PLAY.filter(({ needsServer }) => hasServer || !needsServer);
  const ways = [make("div.doors.play", ...waysToPlay.map(door)), make("div.doors", ...WAYS_TO_LEARN.map(door))];
  root.append(make("div.home.stack", hero, ...knownTables(), ...ways));
}

/** @returns {HTMLElement[]} */
function knownTables() {
  const tables = recall("tables");
  const latest = tables.filter(({ isLost }) => !isLost).slice(0, TABLES_SHOWN);
  const older = tables.filter((table) => !latest.includes(table));
  const parts = [];
  if (latest.length > 0) parts.push(make("div.doors.tables", ...latest.map(tableDoor)));
  if (older.length > 0) {
    parts.push(make("details", make("summary", "Older tables"), make("div.doors", ...older.map(tableDoor))));
  }
  return parts;
}

/**
 * @param {KnownTable} table
 * @returns {HTMLElement}
 */
function tableDoor({ id, about, isLost }) {
  return door({ href: `#table=${id}`, title: isLost ? "Look for your seat again" : "Back to your table", about });
}
