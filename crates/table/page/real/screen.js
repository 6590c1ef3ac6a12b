// The companion for a game with real cards. The game is kept in this browser, so it outlasts a reload.

import { recall, remember } from "../memory.js";
import * as transport from "../transport.js";
import { confirmFirst } from "../ui/dialog.js";
import { button } from "../ui/dom.js";
import { settle } from "../ui/taps.js";
import { Companion } from "./companion.js";
import { dealForm } from "./deal-form.js";

/** @import { Visit } from "../main.js" */
/** @import { RealGame } from "../types.js" */

/** @param {Visit} visit */
export async function showRealGame(visit) {
  const kept = recall("realGame");
  if (kept) await follow(visit, kept);
  else askForDeal(visit, null);
}

/**
 * @param {Visit} visit
 * @param {RealGame | null} before What to fill the form in with.
 */
function askForDeal(visit, before) {
  settle();
  remember("realGame", null);
  visit.actions.replaceChildren();
  visit.root.replaceChildren(dealForm(before, (game) => follow(visit, game)));
}

/**
 * @param {Visit} visit
 * @param {RealGame} game
 */
async function follow(visit, game) {
  const state = await transport.realGame(game);
  remember("realGame", game);
  settle();

  const startAgain = () => askForDeal(visit, { ...game, dealt: [] });
  const words = { title: "Start a new game?", warning: "The cards tapped in so far are dropped.", action: "New game" };
  const companion = new Companion(game, state, { onUndoDeal: () => askForDeal(visit, game), onNextGame: startAgain });
  visit.actions.replaceChildren(
    companion.panel.toggle,
    button("New", () => confirmFirst(words, startAgain)),
  );
  visit.root.replaceChildren(companion.element);
}
