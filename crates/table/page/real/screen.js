// The companion for a game with real cards. The game is kept in this browser, so it outlasts a reload, and every tab
// shows the same one.

import { ask } from "../api.js";
import { askToPersist, recall, remember } from "../memory.js";
import { confirmFirst } from "../ui/dialog.js";
import { button, fill } from "../ui/dom.js";
import { attempt } from "../ui/notice.js";
import { settle } from "../ui/taps.js";
import { Companion } from "./companion.js";
import { dealForm } from "./deal-form.js";
import { isSame, listIfOver, unlist } from "./finished.js";

/** @import { Visit } from "../visit.js" */
/** @import { RealGame, RealGameState } from "../types.js" */

/** @param {Visit} visit */
export async function showRealGame({ root, actions, signal }) {
  /** @type {RealGame | null} The game on show or being mended, or null for the form of a new one. */
  let shown = null;
  const catchUp = () => {
    if (!isSame(shown, recall("realGame"))) attempt(show);
  };
  addEventListener("storage", catchUp, { signal });
  // A tab that was asleep is not told what the others stored meanwhile.
  document.addEventListener("visibilitychange", catchUp, { signal });
  await show();

  /** Shows what the browser has kept. */
  async function show() {
    const game = recall("realGame");
    if (!game) return askForDeal(null);
    const state = await ask("real_game", game);
    if (isSame(game, recall("realGame"))) follow(game, state);
    else await show();
  }

  /**
   * Keeps `after` in place of `before`. If another tab has changed the game meanwhile, that one's stands.
   * @param {RealGame | null} before
   * @param {RealGame | null} after
   */
  async function replace(before, after) {
    if (!isSame(before, recall("realGame"))) {
      await show();
      throw new Error("The game had moved on in another tab. This is how it stands now.");
    }
    askToPersist();
    remember("realGame", after);
    shown = after;
  }

  /**
   * @param {RealGame | null} before What to fill the form in with.
   * @param {RealGame | null} [mended] The game that the form is to replace, which is kept until then.
   */
  function askForDeal(before, mended = null) {
    /** @param {RealGame} game */
    const start = async (game) => {
      const state = await ask("real_game", game);
      await replace(mended, game);
      if (mended) unlist(mended);
      follow(game, state);
    };
    settle();
    shown = mended;
    fill(actions, mended && button("Cancel", () => attempt(show)));
    root.replaceChildren(dealForm(before, start));
  }

  /**
   * @param {RealGame} game
   * @param {RealGameState} state
   */
  function follow(game, state) {
    settle();
    shown = game;
    listIfOver(game, state);

    const onNextGame = () =>
      attempt(async () => {
        await replace(game, null);
        askForDeal({ ...game, dealt: [], objective: "win", pile: [] });
      });
    const companion = new Companion(game, state, {
      onChange: async (nextGame, nextState) => {
        await replace(game, nextGame);
        if (state.outcome !== null) unlist(game);
        game = nextGame;
        state = nextState;
        listIfOver(game, state);
      },
      onNextGame,
    });

    const words = {
      title: "Start a new game?",
      warning: "The cards tapped in so far are dropped.",
      action: "New game",
    };
    const onNew = () => (state.outcome !== null ? onNextGame() : confirmFirst(words, onNextGame));
    actions.replaceChildren(
      companion.panel.toggle,
      button("Edit", () => askForDeal(game, game)),
      button("New", onNew),
    );
    root.replaceChildren(companion.element);
  }
}
