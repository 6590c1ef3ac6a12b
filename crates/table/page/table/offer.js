// What tables may be made of, and the fields in which a host chooses among it.

import { ask } from "../api.js";
import { hasServer } from "../transport.js";
import { SEATS } from "../ui/cards.js";
import { make, makeWith } from "../ui/dom.js";
import { field, menu, nameInput } from "../ui/forms.js";
import { botName, capitalised, counted, percent } from "../ui/words.js";

/** @import { Offer, PlayerChoice } from "../types.js" */

/** By the least chance of a win that earns the word. */
const DIFFICULTIES = [
  { win: 0.2, word: "friendly" },
  { win: 0.1, word: "tough" },
  { win: 0.02, word: "hard" },
  { win: 0, word: "nearly hopeless" },
];

/** The deals in an evening, with 0 for no limit. */
const EVENINGS = [1, 2, 4, 8, 12, 20, 0];

const LIVELIER = "Ten cards make a livelier table than the standard eleven.";
const METHOD = "The odds are for four who play their lowest card. Beside characters, the Duck wins more.";

/** @type {Offer | undefined} */
let known;

/** @returns {Promise<Offer>} */
export async function theOffer() {
  known ??= await ask("offer", null);
  return known;
}

/**
 * @param {number} chosen
 * @returns {HTMLSelectElement}
 */
export function dealsMenu(chosen) {
  const options = [...new Set([...EVENINGS, chosen])].map((deals) => {
    const leads = deals === SEATS.length ? ", so each leads once" : "";
    return { value: `${deals}`, text: deals > 0 ? counted(deals, "deal") + leads : "No limit of deals" };
  });
  return menu("deals", options, `${chosen}`);
}

export class HandSizeField {
  #slider;

  /**
   * @param {Offer} offer
   * @param {number} size
   */
  constructor(offer, size) {
    const range = { min: "1", max: `${offer.duck_wins.length}`, value: `${size}` };
    this.#slider = makeWith("input", { type: "range", name: "hand_size", ...range });
    const verdict = make("p.hand-size");
    const describe = () => {
      const duck = offer.duck_wins[this.value - 1];
      const win = (1 - duck) / SEATS.length;
      const word = DIFFICULTIES.find((difficulty) => win >= difficulty.win)?.word;
      const share = duck < 0.005 ? "almost none" : duck > 0.995 ? "almost all" : percent(duck, 0);
      const odds = `You win about 1 game in ${Math.round(Number((1 / win).toPrecision(2)))}, and the Duck ${share}.`;
      const usual = this.value === offer.default_hand_size ? " (the standard game)" : "";
      verdict.replaceChildren(make("b", `${counted(this.value, "card")}${usual}: ${word}. `), odds);
      this.#slider.ariaValueText = verdict.textContent;
    };
    this.#slider.addEventListener("input", describe);
    describe();
    const notes = [verdict, make("p.livelier", LIVELIER), make("p.aside", METHOD)];
    this.element = make("div", field("Cards in a hand", this.#slider), ...notes);
  }

  /** @returns {number} */
  get value() {
    return Number(this.#slider.value);
  }
}

/** Who takes one place at the table. */
export class PlaceField {
  #menu;
  #name;

  /**
   * @param {Offer} offer
   * @param {number} place
   * @param {string} chosen "person", "open", or "bot:" and an agent.
   * @param {boolean} mayBeHere Whether a person on this device is among the choices.
   */
  constructor(offer, place, chosen, mayBeHere) {
    const options = [];
    if (hasServer) options.push({ value: "open", text: "A friend, by link" });
    else if (chosen === "open") options.push({ value: "open", text: "An open seat" });
    if (mayBeHere) options.push({ value: "person", text: "On this device" });
    for (const { agent } of offer.opponents) options.push({ value: `bot:${agent}`, text: capitalised(botName(agent)) });
    this.#menu = menu(`place-${place}`, options, chosen);

    const label = `Player ${place + 1}`;
    this.#name = nameInput("", `name-${place}`);
    this.#name.placeholder = label;
    const nameField = field("Their name", this.#name);
    const about = make("p.aside");
    const describe = () => {
      nameField.hidden = this.#menu.value !== "person";
      const opponent = offer.opponents.find(({ agent }) => `bot:${agent}` === this.#menu.value);
      about.textContent = capitalised(opponent?.about ?? "");
    };
    this.#menu.addEventListener("change", describe);
    describe();
    this.element = make("div.place", field(label, this.#menu), nameField, about);
  }

  /** @returns {PlayerChoice} */
  get value() {
    const chosen = this.#menu.value;
    if (chosen === "open") return { kind: "open" };
    if (chosen === "person") return { kind: "person", name: this.#name.value.trim() || this.#name.placeholder };
    return { kind: "bot", agent: chosen.slice("bot:".length) };
  }
}
