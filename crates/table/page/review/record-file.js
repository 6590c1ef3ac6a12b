// Opens a file of records, and shows any game in it.

import { ask } from "../api.js";
import { make, makeWith } from "../ui/dom.js";
import { field, menu } from "../ui/forms.js";
import { whenReady } from "../ui/notice.js";
import { counted } from "../ui/words.js";
import { story } from "./story.js";

/** @import { Visit } from "../visit.js" */
/** @import { RecordSummary } from "../types.js" */

/** @param {Visit} visit */
export function showRecordFile({ root }) {
  const input = makeWith("input", { type: "file", name: "file" });
  const opened = make("div");
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) opened.replaceChildren(whenReady("Reading the file…", () => gamesIn(file)));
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
    const read = async () => story(await ask("reveal", record), { mayReplay: true });
    shown.replaceChildren(whenReady("Reading the game…", read));
  };
  chooser.addEventListener("change", showChosen);
  showChosen();
  return make("div.stack", games.length > 1 && field(`Game (of ${games.length})`, chooser), shown);
}

/**
 * @param {RecordSummary} game
 * @param {number} index
 * @returns {string}
 */
function describe({ winner, turns }, index) {
  return `${index + 1}: ${winner === null ? "unfinished" : `won by ${winner}`}, ${counted(turns, "turn")}`;
}
