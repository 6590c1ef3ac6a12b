// Steps through a finished game with every hand face up.

import { SEATS, card, copies } from "../ui/cards.js";
import { button, fill, make, makeWith } from "../ui/dom.js";
import { result, turnNumber } from "../ui/words.js";

/** @import { Rank, Reveal, Seat } from "../types.js" */

export class Stepper {
  #hands = make("div.open-hands.stack");
  #caption = makeWith("p", { className: "caption", ariaLive: "polite" });
  #reveal;
  #slider;

  /** @param {Reveal} reveal */
  constructor(reveal) {
    this.#reveal = reveal;
    // Its value is the number of turns that have been taken.
    this.#slider = makeWith("input", { type: "range", max: `${reveal.turns.length}`, ariaLabel: "Turns taken" });
    this.#slider.addEventListener("input", () => this.#draw());
    const back = button("◀", () => this.#stepBy(-1), { ariaLabel: "Turn before", ariaKeyShortcuts: "ArrowLeft" });
    const forth = button("▶", () => this.#stepBy(1), { ariaLabel: "Next turn", ariaKeyShortcuts: "ArrowRight" });
    this.element = make("div.stepper", make("div.steps.row", back, this.#slider, forth), this.#caption, this.#hands);
    this.#slider.value = "0";
    this.#draw();
  }

  /** @param {number} turn */
  showTurn(turn) {
    this.#slider.value = `${turn + 1}`;
    this.#draw();
    this.element.scrollIntoView({ block: "center" });
  }

  /** @param {number} turns */
  #stepBy(turns) {
    this.#slider.value = `${this.#slider.valueAsNumber + turns}`;
    this.#draw();
  }

  #draw() {
    const taken = this.#slider.valueAsNumber;
    const rows = this.#reveal.seats.map((_, seat) => this.#handRow(seat, taken));
    fill(this.#hands, ...rows, this.#duckRow(taken));
    fill(this.#caption, this.#describe(taken));
  }

  /**
   * @param {Seat} seat
   * @param {number} taken
   * @returns {HTMLElement}
   */
  #handRow(seat, taken) {
    const { name, dealt, objective } = this.#reveal.seats[seat];
    const turns = this.#reveal.turns.slice(0, taken);
    const own = turns.filter((turn) => turn.seat === seat);
    const played = own.filter((turn) => !turn.by_duck).map((turn) => turn.card);
    const last = turns.at(-1);
    const justPlayed = last?.seat === seat && !last.by_duck ? last.card : null;

    const cards = dealt.map((rank, index) => {
      const copy = copies(dealt.slice(0, index + 1), rank);
      const spent = copies(played, rank);
      return openCard(rank, copy <= spent, rank === justPlayed && copy === spent);
    });
    const held = own.findLast((turn) => turn.switch)?.switch ?? objective;
    // A seat that changed hands is named for whoever took its latest turn, or takes its first.
    const fromLastRound = this.#reveal.turns.slice(Math.max(0, taken - SEATS.length));
    const holder = fromLastRound.find((turn) => turn.seat === seat)?.by ?? name;
    return make("div", make("p", make("b", holder), " ", make("small", `plays to ${held}`)), ...cards);
  }

  /**
   * @param {number} taken
   * @returns {HTMLElement}
   */
  #duckRow(taken) {
    const turns = this.#reveal.turns.slice(0, taken);
    const top = turns.filter((turn) => turn.by_duck).length;
    const isOnTop = turns.at(-1)?.by_duck ?? true;
    const cards = this.#reveal.duck.map((rank, index) => openCard(rank, index <= top, isOnTop && index === top));
    return make("div.duck-row", make("p", make("b", "The Duck"), " ", make("small", "in order")), ...cards);
  }

  /**
   * @param {number} taken
   * @returns {string}
   */
  #describe(taken) {
    const { turns, seats, duck, outcome } = this.#reveal;
    if (taken === 0) return `The deal. The Duck turns up ${duck[0]}.`;
    const turn = turns[taken - 1];
    const under = turns[taken - 2]?.card ?? duck[0];
    const move = turn.by_duck ? `stuck on ${under}; the Duck plays ${turn.card}` : `${turn.card} on ${under}`;
    const sentences = [`Turn ${turnNumber(taken - 1)}, ${turn.by ?? seats[turn.seat].name}: ${move}.`];
    if (turn.switch) sentences.push(`Now playing to ${turn.switch}.`);
    if (turn.says) sentences.push(`“${turn.says}”`);
    if (turn.lie) sentences.push("That is a lie.");
    const names = seats.map(({ name }) => name);
    if (taken === turns.length) sentences.push(result(outcome, names));
    return sentences.join(" ");
  }
}

/**
 * @param {Rank} rank
 * @param {boolean} isSpent
 * @param {boolean} isOnTop Whether it is the top of the pile.
 * @returns {HTMLElement}
 */
function openCard(rank, isSpent, isOnTop) {
  const element = card(rank);
  element.classList.toggle("spent", isSpent && !isOnTop);
  element.classList.toggle("on-top", isOnTop);
  return element;
}
