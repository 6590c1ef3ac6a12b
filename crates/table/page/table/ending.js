// What is shown in the hand's place when a game is over, so that the last card stays in sight.

import { pointsWon } from "../review/findings.js";
import { story } from "../review/story.js";
import { Dialog } from "../ui/dialog.js";
import { button, make } from "../ui/dom.js";
import { result } from "../ui/words.js";
import { scoreLine } from "./score.js";
import { hasOpenSeat, openSeatDialog } from "./seat-form.js";

/** @import { RevealedSeat, Scene } from "../types.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @returns {(HTMLElement | false)[]}
 */
export function ending(session) {
  const { state } = session;
  const scene = ownScene(session);
  if (!scene?.reveal) return [];
  const { outcome, seats } = scene.reveal;

  const verdicts = [];
  for (const { seat } of state.scenes) {
    if (seat !== null) verdicts.push(verdict(seats[seat], state.scenes.length > 1));
  }

  /** @param {boolean} sameDeal */
  const deal = (sameDeal) => session.press({ type: "deal", game: session.state.game, same_deal: sameDeal });
  const isSeated = state.yours.length > 0;
  const buttons = [
    isSeated && button("Next deal", () => deal(false), { className: "primary" }),
    !isSeated && hasOpenSeat(state) && button("Take a seat", () => openSeatDialog(session), { className: "primary" }),
    button("Look back", () => lookBack(session)),
    isSeated && button("Replay this deal", () => deal(true)),
  ];
  const headline = outcome !== null && outcome === scene.seat ? "You won!" : result(outcome, scene.names);
  return [make("h2", headline), make("div.verdicts", ...verdicts), scoreLine(state), make("div.buttons", ...buttons)];
}

/**
 * @param {RevealedSeat} seat
 * @param {boolean} isOneOfSeveral Several must fit the room of one, so each is shorter.
 * @returns {HTMLElement}
 */
function verdict(seat, isOneOfSeveral) {
  const brief = `${seat.name} played to ${seat.final_objective}, ${seat.came_true ? "and it came true" : "in vain"}.`;
  const words = `${isOneOfSeveral ? brief : seat.ending} ${pointsWon(seat)}`;
  return make(seat.came_true ? "p.verdict.got-it" : "p.verdict", words);
}

/**
 * The scene that says "you" if one person has this device, and otherwise the one that names everybody.
 * @param {Session} session
 * @returns {Scene | null}
 */
function ownScene({ state }) {
  return state.scenes.length === 1 ? state.scenes[0] : state.scene;
}

/**
 * It opens over the table, so that the person stays connected while they read.
 * @param {Session} session
 */
function lookBack(session) {
  const scene = ownScene(session);
  if (!scene?.reveal) return;
  const game = { reveal: scene.reveal, seat: scene.seat, bots: scene.bots };
  new Dialog("wide").show(`Game ${session.state.game}`, story(game));
}
