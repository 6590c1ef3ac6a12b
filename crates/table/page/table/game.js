// A game in progress: the board, and under it whichever dock fits the moment.

import { Board } from "../felt/board.js";
import { sightOf } from "../felt/sight.js";
import { SEATS } from "../ui/cards.js";
import { button, fill, make, offerFocus } from "../ui/dom.js";
import { settle, wasPressedLow } from "../ui/taps.js";
import { botName } from "../ui/words.js";
import { endingNotice } from "./ending.js";
import { Pacer } from "./pacer.js";
import { noteOn } from "./players.js";
import { seatButton, seatProspect } from "./seat-form.js";
import { TurnControls } from "./turn.js";

/** @import { Advice } from "../felt/advice.js" */
/** @import { Badge } from "../felt/board.js" */
/** @import { Panel } from "../felt/panel.js" */
/** @import { Sight } from "../felt/sight.js" */
/** @import { EndingState, Seat } from "../types.js" */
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
  /** @type {EndingState | null} The finished deal that is on show, if one is. */
  #ending = null;
  #isCounting = false;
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
    // While the table waits for someone who has gone, the seconds are counted down.
    const clock = setInterval(() => this.#isCounting && this.#draw(), 1000);
    leaving.addEventListener("abort", () => {
      clearInterval(clock);
      document.title = "Zugzwang";
    });
  }

  /** Takes up the session's latest state. */
  follow() {
    const { game, scene, ending, stand_in_after: wait } = this.#session.state;
    // An ending waits for whoever played in that deal, or was watching it.
    const isOwed = ending !== null && (ending.yours.length > 0 || ending.game === this.#pacer.game);
    const isUnseen = isOwed && ending.game !== this.#session.seenGame;
    this.#ending = isUnseen || ending?.game === game ? ending : null;
    this.#isCounting = wait !== null;
    this.#pacer.follow(this.#ending?.game ?? game, (this.#ending?.scene ?? scene)?.turns ?? []);
    this.#draw();
  }

  #draw() {
    const { state } = this.#session;
    const ending = this.#ending;
    const scene = ending?.scene ?? state.scene;
    if (!scene) return;
    const scenes = ending ? [scene].filter(({ seat }) => seat !== null) : state.scenes;
    const seats = ending?.yours ?? scenes.map(({ seat }) => seat);
    const onTurn = this.#pacer.hasCaughtUp ? scenes.find(({ seat }) => seat === scene.to_move) : undefined;
    const isCovered = this.#session.isShared && !(onTurn && this.#uncoveredFor === this.#turnKey());
    // Whatever is private is drawn from `own`, so nothing private is on the page while the device is covered.
    const own = isCovered ? undefined : (onTurn ?? scenes[0]);
    this.#nearSeat = onTurn?.seat ?? (seats.includes(this.#nearSeat) ? this.#nearSeat : (seats[0] ?? 0));

    const sight = sightOf(own ?? scene, this.#pacer.landed);
    const hasEnded = ending !== null && this.#pacer.hasCaughtUp;
    const badges = SEATS.map((seat) => this.#badge(seat, hasEnded));
    this.#board.draw(sight, this.#nearSeat, badges);
    this.#panel.draw(sight);
    const isAwaited = ending ? state.scenes.some((each) => each.seat === each.to_move) : onTurn;
    document.title = isAwaited ? "Your turn · Zugzwang" : "Zugzwang";

    if (own && !hasEnded) {
      fill(this.#notice);
      this.#controls.show(own, ending?.game ?? state.game, sight);
      return;
    }
    this.#controls.hide();
    // The last person on a shared device need not wait for their turn to take it over.
    const mayUncover = !ending && (onTurn || (state.yours.length === 1 && scenes.length === 1));
    if (hasEnded) fill(this.#notice, ...endingNotice(this.#session, ending, () => this.#goOn()));
    else if (mayUncover) fill(this.#notice, ...this.#cover(scene.names[this.#nearSeat]));
    else fill(this.#notice, ...this.#waiting(sight, seats.length > 0));
    // Not to the cover, or Enter pressed twice would lift it.
    offerFocus(this.#notice.querySelector("button:not(.uncover)"));
  }

  /** Leaves the ending for the next deal, which someone else may have dealt already. */
  #goOn() {
    const { game, ending } = this.#session.state;
    if (ending?.game === game) {
      this.#session.press({ type: "deal", game });
      return;
    }
    settle();
    this.#session.leaveEnding();
    this.follow();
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
      this.#session.holder = this.#session.state.players.findIndex(({ seat }) => seat === this.#nearSeat);
      if (this.#session.state.yours.length === 1) this.#session.stopSharing();
      settle();
      this.#draw();
    };
    const className = this.#covering.isAtTop ? "primary uncover at-top" : "primary uncover";
    return [make("h2", `Pass the device to ${name}`), button(`I'm ${name}: show my cards`, uncover, { className })];
  }

  /**
   * @param {Sight} sight
   * @param {boolean} isSeated
   * @returns {(HTMLElement | false)[]}
   */
  #waiting({ names, to_move: toMove }, isSeated) {
    return [
      make("h2", toMove === null ? "" : this.#session.waitFor(names[toMove])),
      make("p", isSeated ? "The hands are covered." : `You are watching. ${seatProspect(this.#session)}`),
      !isSeated && !this.#ending && seatButton(this.#session),
    ];
  }

  /**
   * @param {Seat} seat
   * @param {boolean} hasEnded Then each bot is unmasked.
   * @returns {Badge}
   */
  #badge(seat, hasEnded) {
    if (this.#ending) {
      const agent = this.#ending.scene.bots[seat];
      return { colour: this.#ending.places[seat], note: agent ? (hasEnded ? botName(agent) : "bot") : "" };
    }
    const { players, places } = this.#session.state;
    const place = places.findIndex((player) => players[player].seat === seat);
    return { colour: place, note: noteOn(players[places[place]]) };
  }
}
