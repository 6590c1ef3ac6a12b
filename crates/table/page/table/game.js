// A game in progress: the board, and under it whichever dock fits the moment.

import { Board } from "../felt/board.js";
import { sightOf } from "../felt/sight.js";
import { SEATS } from "../ui/cards.js";
import { button, fill, make, offerFocus } from "../ui/dom.js";
import { settle, wasPressedLow } from "../ui/taps.js";
import { ending } from "./ending.js";
import { Pacer } from "./pacer.js";
import { noteOn } from "./players.js";
import { hasOpenSeat, openSeatDialog } from "./seat-form.js";
import { TurnControls } from "./turn.js";

/** @import { Advice } from "../felt/advice.js" */
/** @import { Badge } from "../felt/board.js" */
/** @import { Panel } from "../felt/panel.js" */
/** @import { Sight } from "../felt/sight.js" */
/** @import { Scene, Seat } from "../types.js" */
/** @import { Session } from "./session.js" */

export class Game {
  /** Stands in the hand's place: the cover, the ending, or a word for a spectator. */
  #notice = make("div.dock-notice");
  /** The seat at the bottom of the screen. */
  #nearSeat = 0;
  /** On a shared device, the turn for which a hand has been uncovered. Any other turn finds it covered. */
  #uncoveredFor = "";
  /** The cover that is on show: whose it is, and where its button went. */
  #covering = { key: "", isAtTop: false };
  #dock;
  #session;
  #panel;
  #board;
  #pacer;
  #controls;

  /**
   * @param {Session} session
   * @param {{panel: Panel, advice: Advice}} side
   * @param {AbortSignal} leaving
   */
  constructor(session, side, leaving) {
    this.#session = session;
    this.#panel = side.panel;
    this.#board = new Board(() => side.panel.open("Claims"));
    this.#pacer = new Pacer(() => this.#draw(), leaving);
    this.#controls = new TurnControls(session, side, this.#pacer);
    this.#dock = make("div.dock", this.#controls.element, this.#notice);
    this.element = make("div.game", this.#board.element, this.#dock);
    leaving.addEventListener("abort", () => (document.title = "Zugzwang"));
  }

  /** Takes up the session's latest state. */
  follow() {
    const { game, scene } = this.#session.state;
    this.#pacer.follow(game, scene?.turns ?? []);
    this.#draw();
  }

  #draw() {
    const { scene, scenes, yours } = this.#session.state;
    if (!scene) return;
    const onTurn = this.#pacer.hasCaughtUp ? scenes.find(({ seat }) => seat === scene.to_move) : undefined;
    const isCovered = this.#session.isShared && !(onTurn && this.#uncoveredFor === this.#turnKey());
    // Whatever is private is drawn from `own`, so nothing private is on the page while the device is covered.
    const own = isCovered ? undefined : (onTurn ?? scenes[0]);
    const isNear = scenes.some(({ seat }) => seat === this.#nearSeat);
    this.#nearSeat = onTurn?.seat ?? (isNear ? this.#nearSeat : (scenes[0]?.seat ?? 0));

    const sight = sightOf(own ?? scene, this.#pacer.landed);
    const hasEnded = scene.over && this.#pacer.hasCaughtUp;
    this.#board.draw(
      sight,
      this.#nearSeat,
      SEATS.map((seat) => this.#badge(scene, seat)),
    );
    this.#panel.draw(sight);
    document.title = onTurn ? "Your turn · Zugzwang" : "Zugzwang";

    if (own && !hasEnded) {
      fill(this.#notice);
      this.#controls.show(own, yours[scenes.indexOf(own)], sight);
      return;
    }
    this.#controls.hide();
    // The last person on a shared device need not wait for their turn to take it over.
    const mayUncover = onTurn || yours.length === 1;
    if (hasEnded) fill(this.#notice, ...ending(this.#session));
    else if (mayUncover) fill(this.#notice, ...this.#cover(scene.names[this.#nearSeat]));
    else fill(this.#notice, ...this.#waiting(sight));
    // Not to the cover, or Enter pressed twice would lift it.
    offerFocus(this.#notice.querySelector("button:not(.uncover)"));
  }

  /** @returns {string} */
  #turnKey() {
    const { game, scene } = this.#session.state;
    return `${game}:${scene?.turn}`;
  }

  /**
   * @param {string} name
   * @returns {HTMLElement[]}
   */
  #cover(name) {
    // No wait is long enough for every second tap, so the button keeps away from where the first one was.
    const key = `${this.#turnKey()}:${name}`;
    if (key !== this.#covering.key) this.#covering = { key, isAtTop: wasPressedLow(this.#dock) };
    const uncover = () => {
      this.#uncoveredFor = this.#turnKey();
      if (this.#session.state.yours.length === 1) this.#session.stopSharing();
      settle();
      this.#draw();
    };
    const className = this.#covering.isAtTop ? "primary uncover at-top" : "primary uncover";
    return [make("h2", `Pass the device to ${name}`), button(`I'm ${name}: show my cards`, uncover, { className })];
  }

  /**
   * @param {Sight} sight
   * @returns {(HTMLElement | false)[]}
   */
  #waiting({ names, to_move: toMove }) {
    const { state } = this.#session;
    const isWatching = state.yours.length === 0;
    const sit = button("Take a seat", () => openSeatDialog(this.#session), { className: "primary" });
    return [
      make("h2", toMove === null ? "" : `${names[toMove]} is playing…`),
      make("p", isWatching ? "You are watching, and see only what everyone can." : "The hands are covered."),
      isWatching && hasOpenSeat(state) && sit,
    ];
  }

  /**
   * @param {Scene} scene
   * @param {Seat} seat
   * @returns {Badge}
   */
  #badge(scene, seat) {
    const { players } = this.#session.state;
    const player = players.findIndex((each) => each.seat === seat);
    // The score already counts a game whose last cards are still to land, and would give its end away.
    const isSpoiler = !this.#pacer.hasCaughtUp && !scene.practice && scene.reveal?.outcome === seat;
    return { colour: player, note: noteOn(players[player]), wins: scene.score.wins[seat] - (isSpoiler ? 1 : 0) };
  }
}
