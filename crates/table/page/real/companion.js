// Follows a real game as its cards are tapped in, and gives a hint on each of the person's turns.

import { ask } from "../api.js";
import { Advice } from "../felt/advice.js";
import { Board } from "../felt/board.js";
import { handButtons } from "../felt/hand.js";
import { chooseObjective } from "../felt/objective.js";
import { Panel } from "../felt/panel.js";
import { RemarkBuilder } from "../talk/builder.js";
import { SEATS, card, rankKeys } from "../ui/cards.js";
import { Dialog } from "../ui/dialog.js";
import { button, fill, make, makeWith, offerFocus } from "../ui/dom.js";
import { attempt } from "../ui/notice.js";
import { settle } from "../ui/taps.js";
import { capitalised, result } from "../ui/words.js";
import { lookBack } from "./finished.js";

/** @import { Objective, Rank, RealGame, RealGameState } from "../types.js" */

/**
 * @typedef {object} Handlers
 * @property {(game: RealGame, state: RealGameState) => Promise<void>} onChange Keeps the game, or throws to refuse it.
 * @property {() => void} onNextGame
 */

export class Companion {
  #advice = new Advice();
  panel = new Panel({ Hint: this.#advice.element });
  #board = new Board(() => this.panel.open("Claims"));
  #status = makeWith("p", { className: "status", role: "status" });
  #stuck = button("Stuck", () => this.#toggleStuck(), { value: "stuck", ariaKeyShortcuts: "D" });
  #why = button("Why?", () => this.panel.open("Hint"), { className: "phone-only", ariaKeyShortcuts: "H" });
  #undo = button("Undo", () => this.#undoCard(), { ariaKeyShortcuts: "U" });
  #keys = makeWith("div", { role: "group", ariaLabel: "Cards" });
  #playTo = button("", () => this.#chooseObjective(), { className: "plan play-to", ariaKeyShortcuts: "P" });
  #said = button("", () => this.#chooseRemark(), { className: "plan say", ariaKeyShortcuts: "S" });
  #ownCards = make("div.own-cards");
  /** Whether the person has said that the player on turn is stuck, so that the next card is the Duck's. */
  #isStuck = false;
  /** @type {(() => Partial<RealGame>)[]} The one that the rules are being asked about, and those after it. */
  #changes = [];
  #game;
  #state;
  #handlers;

  /**
   * @param {RealGame} game
   * @param {RealGameState} state
   * @param {Handlers} handlers
   */
  constructor(game, state, handlers) {
    this.#game = game;
    this.#state = state;
    this.#handlers = handlers;
    const prompt = make("div.prompt.row", this.#status, this.#stuck, this.#why, this.#undo);
    const controls = make("div.controls", prompt, this.#keys, make("div.plans", this.#playTo, this.#said));
    const felt = make("div.felt", make("div.game", this.#board.element, make("div.dock", controls)), this.#ownCards);
    this.element = make("div.stage", felt, this.panel.element);
    this.#adopt(game, state);
  }

  /** @returns {boolean} */
  get #isDucksCard() {
    return this.#isStuck || this.#state.playable.length === 0;
  }

  /**
   * Takes up a changed game, if the rules allow it. Taps may come faster than answers, so each waits its turn.
   * @param {() => Partial<RealGame>} change
   */
  #change(change) {
    settle({ isKeypad: true });
    if (this.#changes.push(change) > 1) return;
    attempt(async () => {
      try {
        for (const next of this.#changes) {
          const game = { ...this.#game, ...next() };
          const state = await ask("real_game", game);
          await this.#handlers.onChange(game, state);
          this.#adopt(game, state);
        }
      } finally {
        // After a refusal, the later cards would fall to the wrong players.
        this.#changes = [];
      }
    });
  }

  /**
   * @param {RealGame} game
   * @param {RealGameState} state
   */
  #adopt(game, state) {
    this.#game = game;
    this.#state = state;
    this.#advice.drop();
    this.#draw();
    if (state.to_move !== game.seat || state.playable.length === 0) {
      this.panel.close();
      return;
    }
    this.#advice.expect(() => ask("real_hint", game), state, {
      playTo: (objective) => this.#playFor(objective),
      onChange: () => this.#draw(),
    });
  }

  #draw() {
    const state = this.#state;
    const badges = SEATS.map((seat) => ({ colour: seat, note: "" }));
    this.#board.draw(state, this.#game.seat, badges);
    this.panel.draw(state);

    const isOwnCard = state.to_move === this.#game.seat && !this.#isDucksCard;
    fill(this.#status, this.#prompt());
    this.#stuck.hidden = state.playable.length === 0 || state.duck_cards.length === 0;
    this.#stuck.ariaPressed = `${this.#isStuck}`;
    this.#why.hidden = !isOwnCard;
    this.#undo.disabled = state.opening === null;
    this.#drawKeys(isOwnCard);
    fill(this.#ownCards, ...(isOwnCard ? [] : state.hand.map(card)));

    const objective = state.objectives.find(({ token }) => token === this.#game.objective);
    fill(this.#playTo, make("small", "Play to"), make("span", capitalised(objective?.text ?? "")));
    this.#playTo.disabled = state.outcome !== null;
    const last = state.turns.at(-1);
    this.#said.disabled = !last || state.outcome !== null;
    fill(
      this.#said,
      make("small", last ? `${state.names[last.seat]} said` : "Said"),
      make("span", last?.says ?? "Nothing"),
    );
  }

  /** @param {boolean} isOwnCard */
  #drawKeys(isOwnCard) {
    const { outcome, hand, playable, duck_cards: duckCards } = this.#state;
    const add = (/** @type {Rank} */ rank) => this.#addCard(rank);
    if (outcome !== null) {
      this.#keys.className = "hand buttons";
      const review = button("Look back", () => this.#review(), { className: "primary" });
      fill(this.#keys, review, button("Next game", this.#handlers.onNextGame));
    } else if (isOwnCard) {
      this.#keys.className = "hand";
      fill(this.#keys, ...handButtons({ cards: hand, playable, hint: this.#advice.hint }, add));
    } else {
      this.#keys.className = this.#isDucksCard ? "hand keypad for-duck" : "hand keypad";
      fill(this.#keys, ...rankKeys(this.#isDucksCard ? duckCards : playable, add));
    }
    offerFocus(this.#keys.querySelector(":enabled"));
  }

  /** @returns {string} */
  #prompt() {
    const { outcome, names, to_move: toMove } = this.#state;
    if (outcome !== null) return result(outcome, names);
    if (toMove === null) return "Which card did the Duck turn up?";
    const isOwn = toMove === this.#game.seat;
    if (this.#isDucksCard) return `What did the Duck play for ${isOwn ? "you" : names[toMove]}?`;
    return isOwn ? "Your turn: tap the card that you play." : `What did ${names[toMove]} play?`;
  }

  #toggleStuck() {
    this.#isStuck = !this.#isStuck;
    this.#draw();
  }

  /** @param {Rank} rank */
  #addCard(rank) {
    const isStuck = this.#isStuck;
    this.#isStuck = false;
    const card = () => ({ card: rank, by_duck: isStuck || this.#state.playable.length === 0 });
    this.#change(() => ({ pile: [...this.#game.pile, card()] }));
  }

  #undoCard() {
    this.#isStuck = false;
    this.#change(() => ({ pile: this.#game.pile.slice(0, -1) }));
  }

  #chooseObjective() {
    chooseObjective(this.#state.objectives, this.#game.objective ?? "win", (objective) => this.#playFor(objective));
  }

  /** @param {Objective} objective */
  #playFor(objective) {
    this.#change(() => {
      const { seat, pile, objective: held = "win" } = this.#game;
      // The turns taken so far keep the objective that they were played for. The opening card comes before turn 0.
      const isOwn = (/** @type {number} */ entry) => (entry - 1) % SEATS.length === seat;
      return { objective, pile: pile.map((fallen, entry) => (isOwn(entry) ? { objective: held, ...fallen } : fallen)) };
    });
  }

  #chooseRemark() {
    const { turns, remarks, names, cards_left: cardsLeft } = this.#state;
    const { seat } = turns[turns.length - 1];
    const speaker = { remarks, handClaimSize: cardsLeft[seat], mayTellHand: false };
    new RemarkBuilder(`${names[seat]} said…`, speaker, (remark) => {
      this.#change(() => {
        const { pile } = this.#game;
        return { pile: pile.with(-1, { ...pile[pile.length - 1], say: remark?.token ?? null }) };
      });
    });
  }

  #review() {
    new Dialog("review").show("Your cards, reviewed", ...lookBack(this.#game, this.#state));
  }
}
