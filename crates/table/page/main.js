// Shows the screen that the address names. All of that is after the `#`, so the page works under any path.

import { showHome } from "./home.js";
import { showFinishedRealGame } from "./real/finished.js";
import { showRealGame } from "./real/screen.js";
import { showPastGame, showPastGames } from "./review/past-games.js";
import { showRecordFile } from "./review/record-file.js";
import { showRules, welcomeNewcomer } from "./rules.js";
import { showOpening } from "./table/opening.js";
import { showTable } from "./table/screen.js";
import { closeDialogs } from "./ui/dialog.js";
import { button, byId, make, makeWith } from "./ui/dom.js";
import { listenForShortcuts } from "./ui/keys.js";
import { clearError, messageOf } from "./ui/notice.js";
import { guardAgainstDoubleTaps, settle } from "./ui/taps.js";

/** @import { Visit } from "./visit.js" */

/**
 * By the first word of the address, as in `#table=ID`.
 * @type {Map<string, (visit: Visit) => unknown>}
 */
const SCREENS = new Map([
  ["new", showOpening],
  ["table", showTable],
  ["games", showPastGames],
  ["game", showPastGame],
  ["record", showRecordFile],
  ["real", showRealGame],
  ["real-game", showFinishedRealGame],
]);

let leaving = new AbortController();

async function showScreen() {
  leaving.abort();
  leaving = new AbortController();
  closeDialogs();
  clearError();

  const address = new URLSearchParams(location.hash.slice(1));
  const root = make("div.screen");
  const actions = make("span.buttons");
  byId("screen").replaceChildren(root);
  byId("screen").focus();
  byId("actions").replaceChildren(actions);
  scrollTo(0, 0);

  const [name] = address.keys();
  const show = SCREENS.get(name) ?? showHome;
  try {
    await show({ root, actions, address, signal: leaving.signal });
  } catch (error) {
    const home = makeWith("a", { href: "#", className: "button" }, "Back to the start");
    const buttons = make("div.buttons", button("Try again", showScreen), home);
    root.replaceChildren(make("div.sheet.failure", make("p", messageOf(error)), buttons));
  }
}

function start() {
  guardAgainstDoubleTaps();
  listenForShortcuts();
  byId("show-rules").addEventListener("click", showRules);
  addEventListener("hashchange", () => {
    settle();
    showScreen();
  });
  showScreen();
  welcomeNewcomer();
}

// check.js may have found that the browser is too old.
if (byId("too-old").hidden) start();
