// What is shown in the hand's place when a deal is over, so that the last card stays in sight. It stays until this
// device has seen enough, even if a friend has dealt again.

import { knownTable } from "../memory.js";
import { story } from "../review/story.js";
import { Dialog } from "../ui/dialog.js";
import { button, make } from "../ui/dom.js";
import { result } from "../ui/words.js";
import { scoreLine, scoreTable } from "./score.js";
import { seatButton } from "./seat-form.js";

/** @import { EndingState, RevealedSeat } from "../types.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {EndingState} ending
 * @param {() => void} goOn Leaves the ending for the next deal.
 * @returns {(HTMLElement | false)[]}
 */
export function endingNotice(session, ending, goOn) {
  const { scene, yours, evening } = ending;
  if (!scene.reveal) return [];
  const { outcome, seats } = scene.reveal;
  const isLatest = ending.game === session.state.game;

  let next = mayGoOn(session) && button(isLatest ? "Next deal" : "Join the next deal", goOn, { className: "primary" });
  if (evening.story.length > 0) {
    next = button("End of the evening", () => showEvening(session, goOn), { className: "primary" });
  }
  const replay = () => session.press({ type: "deal", game: session.state.game, same_deal: true });
  const buttons = [
    next,
    !session.isSeated && seatButton(session),
    button("Look back", () => lookBack(session)),
    isLatest && session.mayDeal && button("Replay", replay),
  ];

  let headline = result(outcome, scene.names);
  if (outcome !== null && outcome === scene.seat) headline = seats[outcome].came_true ? "You won!" : "You went out.";
  const verdicts = yours.map((seat) => verdict(seats[seat], yours.length > 1));
  return [
    make("h2", headline),
    make("div.verdicts", ...verdicts, unmadeSwitch(session, ending)),
    scoreLine(evening, scene.practice),
    make("div.buttons", ...buttons),
  ];
}

/**
 * It opens over the table, so that the person stays connected while they read.
 * @param {Session} session
 */
export function lookBack({ state: { ending } }) {
  if (!ending?.scene.reveal) return;
  const { reveal, seat, bots } = ending.scene;
  new Dialog("wide").show("The last deal", story({ reveal, seat, bots }));
}

/**
 * Anyone may follow the table into a deal that has begun, but not everyone may deal.
 * @param {Session} session
 * @returns {boolean}
 */
function mayGoOn({ state, mayDeal }) {
  return state.ending?.game !== state.game || mayDeal;
}

/**
 * @param {Session} session
 * @param {() => void} goOn
 */
function showEvening(session, goOn) {
  const { ending } = session.state;
  if (!ending) return;
  const [winner, ...lines] = ending.evening.story;
  const dialog = new Dialog("evening");
  dialog.show(
    winner,
    ...lines.map((line) => make("p.highlight", line)),
    scoreTable(ending.evening),
    mayGoOn(session) && make("div.form-foot", dialog.button("Another evening", goOn, { className: "primary" })),
  );
}

/**
 * @param {RevealedSeat} seat
 * @param {boolean} isOneOfSeveral Several must fit the room of one, so each is shorter.
 * @returns {HTMLElement}
 */
function verdict(seat, isOneOfSeveral) {
  const brief = `${seat.name} played to ${seat.final_objective}.`;
  return make(
    seat.came_true ? "p.verdict.got-it" : "p.verdict",
    `${isOneOfSeveral ? brief : seat.ending} ${seat.account}`,
  );
}

/**
 * A switch is made with a turn, and the deal may end before one comes.
 * @param {Session} session
 * @param {EndingState} ending
 * @returns {HTMLElement | null}
 */
function unmadeSwitch(session, { game, scene }) {
  const draft = knownTable(session.access.id)?.draft;
  if (!draft?.key.startsWith(`${game}:${scene.seat}:`) || draft.objective === scene.objective) return null;
  const chosen = scene.objectives.find(({ token }) => token === draft.objective);
  return chosen ? make("p.verdict", `You chose to ${chosen.text}, but had no turn left to switch on.`) : null;
}
