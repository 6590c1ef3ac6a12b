// Opens a file of records, and shows any game in it.

import { ask } from "../api.js";
import { recall } from "../memory.js";
import { openTable } from "../table/session.js";
import { make, makeWith } from "../ui/dom.js";
import { field, menu } from "../ui/forms.js";
import { whenReady } from "../ui/notice.js";
import { counted } from "../ui/words.js";
import { story } from "./story.js";

/** @import { Visit } from "../visit.js" */
/** @import { RecordSummary, Seat } from "../types.js" */

/** @param {Visit} visit */
export function showRecordFile({ root }) {
  const input = makeWith("input", { type: "file", name: "file" });
  const opened = make("div");
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) opened.replaceChildren(whenReady("Reading the file…", gamesIn(file)));
  });
  const about = make(
    "p.aside",
    "One downloaded from a table, or written by ",
    make("code", "zugzwang eval --record"),
    ".",
  );
  root.append(make("div.sheet.wide.stack", make("h2", "Open a record"), field("File", input), about, opened));
}

/**
 * @param {File} file
 * @returns {Promise<HTMLElement>}
 */
async function gamesIn(file) {
  const games = await ask("records", file);
  const options = games.map((game, index) => ({ value: `${index}`, text: describe(game, index) }));
  const chooser = menu("game", options, "0");
  const shown = make("div");
  const showChosen = () => {
    const { record } = games[Number(chooser.value)];
    shown.replaceChildren(whenReady("Reading the game…", storyOf(record)));
  };
  chooser.addEventListener("change", showChosen);
  showChosen();
  return make("div.stack", games.length > 1 && field(`Game (of ${games.length})`, chooser), shown);
}

/**
 * @param {string} record
 * @returns {Promise<HTMLElement>}
 */
async function storyOf(record) {
  /** @param {Seat} seat */
  const replay = (seat) => {
    const name = recall("name") || "Player 1";
    return openTable({
      players: [{ kind: "person", name }, { kind: "bot" }, { kind: "bot" }, { kind: "bot" }],
      replay: record,
      seat,
    });
  };
  return story({ reveal: await ask("reveal", record), seat: null, replay });
}

/**
 * @param {RecordSummary} game
 * @param {number} index
 * @returns {string}
 */
function describe({ outcome, turns }, index) {
  const winner = outcome === "duck" ? "the Duck" : `seat ${outcome}`;
  return `${index + 1}: ${outcome === null ? "unfinished" : `won by ${winner}`}, ${counted(turns, "turn")}`;
}
