// The window in which a remark is chosen. With the tap that opens it, each takes two taps, or three if it has a blank.

import { COPIES_OF_A_RANK, RANKS, card, cardButton } from "../ui/cards.js";
import { Dialog } from "../ui/dialog.js";
import { button, make } from "../ui/dom.js";
import { handEditor } from "../ui/hand-editor.js";
import { counted } from "../ui/words.js";
import { handRemark, partsOf } from "./remarks.js";

/** @import { Rank, Remark, RemarkOption } from "../types.js" */
/** @import { Bluff } from "./bluffs.js" */

/**
 * @typedef {object} Speaker
 * @property {RemarkOption[]} remarks Every remark on offer, but for whole hands.
 * @property {number} handClaimSize The cards that a claim of the whole hand must name, or 0 if there can be none.
 * @property {(token: Remark) => boolean} [wouldLie] Known if the speaker is the person at this screen.
 * @property {Bluff[]} [bluffs] False hands to offer ready-made.
 * @property {boolean} mayTellHand Whether to offer `TRUE_HAND`.
 */

/** Stands for the speaker's real hand, which is not known until their card is played. */
export const TRUE_HAND = { token: "hand", text: "My whole hand, truly." };

/** Each entry is a remark's token, or the start of several tokens with the words for their button. */
const GROUPS = [
  {
    title: "My cards",
    entries: [
      { token: "has_ace" },
      { token: "no_ace" },
      { token: "count", blank: "How many of a rank…" },
      { token: "none_above", blank: "I have nothing above…" },
    ],
  },
  {
    title: "Ask the table",
    entries: [
      { token: "play_low" },
      { token: "play_high" },
      { token: "keep_below", blank: "Keep it under…" },
      { token: "help_me" },
      { token: "back", blank: "Let's get … out" },
    ],
  },
  {
    title: "Sides",
    entries: [
      { token: "objective:win" },
      { token: "objective:duck" },
      { token: "objective:help", blank: "I'm helping…" },
      { token: "accuse", blank: "… is with the Duck" },
    ],
  },
];

export class RemarkBuilder {
  #dialog = new Dialog("builder");
  #title;
  #speaker;
  #onChoice;

  /**
   * Opens the window.
   * @param {string} title
   * @param {Speaker} speaker
   * @param {(remark: RemarkOption | null) => void} onChoice Null is for silence.
   */
  constructor(title, speaker, onChoice) {
    this.#title = title;
    this.#speaker = speaker;
    this.#onChoice = onChoice;
    this.#showTopics();
  }

  #showTopics() {
    const sections = GROUPS.map(({ title, entries }, index) => {
      const buttons = entries.map((entry) => this.#entryButton(entry));
      const wholeHands = index === 0 ? this.#wholeHandButtons() : [];
      return make("section", make("h3", title), make("div.choices", ...buttons, ...wholeHands));
    });
    const silence = button("Say nothing", () => this.#choose(null));
    this.#dialog.show(this.#title, ...sections, silence);
  }

  /**
   * @param {{token: string, blank?: string}} entry
   * @returns {HTMLElement | null} Null if the table's vocabulary has no such remark.
   */
  #entryButton({ token, blank }) {
    const remarks = this.#speaker.remarks.filter((remark) => `${remark.token}:`.startsWith(`${token}:`));
    if (remarks.length === 0) return null;
    if (!blank) return this.#remarkButton(remarks[0], remarks[0].text);
    return button(blank, () => this.#showStep(blank, this.#blankFor(token, remarks)), { value: token });
  }

  /** @returns {(HTMLElement | false)[]} */
  #wholeHandButtons() {
    const { mayTellHand, handClaimSize, wouldLie } = this.#speaker;
    const words = wouldLie ? "Make up a hand…" : "My hand is…";
    return [
      mayTellHand && button("Tell my whole hand", () => this.#choose(TRUE_HAND), { value: TRUE_HAND.token }),
      handClaimSize > 0 && button(words, () => this.#showStep(words, this.#handPicker()), { value: "any_hand" }),
    ];
  }

  /**
   * @param {string} title
   * @param {HTMLElement} choices
   */
  #showStep(title, choices) {
    const note = this.#speaker.wouldLie ? make("p.aside", "A claim is judged after your card is played.") : null;
    this.#dialog.show(
      title,
      choices,
      note,
      button("Back", () => this.#showTopics()),
    );
  }

  /**
   * @param {string} topic
   * @param {RemarkOption[]} remarks
   * @returns {HTMLElement}
   */
  #blankFor(topic, remarks) {
    if (topic === "count") return this.#countGrid(remarks);
    if (topic === "none_above" || topic === "keep_below") {
      const keys = remarks.map((remark) => this.#remarkButton(remark, partsOf(remark.token).details[0], cardButton));
      return make("div.rank-keys", ...keys);
    }
    return make("div.stack", ...remarks.map((remark) => this.#remarkButton(remark, remark.text)));
  }

  /**
   * A row for each rank, and a column for each count.
   * @param {RemarkOption[]} remarks
   * @returns {HTMLElement}
   */
  #countGrid(remarks) {
    const rows = RANKS.map((rank) => {
      const ofRank = remarks.filter((remark) => partsOf(remark.token).details[0] === rank);
      const counts = ofRank.map((remark) => this.#remarkButton(remark, partsOf(remark.token).details[1]));
      return make("div.count-row", card(rank), ...counts);
    });
    return make("div.count-grid", ...rows);
  }

  /** @returns {HTMLElement} */
  #handPicker() {
    const size = this.#speaker.handClaimSize;
    // A bluff is ready to be said as it is. Another player's words must be tapped in.
    let cards = this.#speaker.wouldLie ? randomHand(size) : [];
    const done = button("", () => this.#choose(handRemark(cards)), { className: "primary", value: "this_hand" });
    const editor = handEditor(cards, size, (edited) => {
      cards = edited;
      done.disabled = cards.length < size;
      done.textContent = done.disabled ? `Add ${counted(size - cards.length, "more card")}` : "Say this hand";
    });
    const ready = (this.#speaker.bluffs ?? []).map((bluff) => this.#bluffButton(bluff));
    return make("div.stack", ...ready, editor, done);
  }

  /**
   * @param {Bluff} bluff
   * @returns {HTMLElement}
   */
  #bluffButton({ title, cards }) {
    const remark = handRemark(cards);
    const label = make("span", make("b", `${title}: `), cards.join(" "));
    return button(label, () => this.#choose(remark), { className: "bluff", value: remark.token });
  }

  /**
   * A button that has its remark's whole sentence, and is marked if that would now be a lie.
   * @param {RemarkOption} remark
   * @param {string} label
   * @param {typeof cardButton} [makeButton]
   * @returns {HTMLElement}
   */
  #remarkButton(remark, label, makeButton = button) {
    const element = makeButton(label, () => this.#choose(remark));
    const wouldLie = this.#speaker.wouldLie?.(remark.token) ?? false;
    element.value = remark.token;
    element.ariaLabel = wouldLie ? `${remark.text} (a lie)` : remark.text;
    element.classList.toggle("lie", wouldLie);
    return element;
  }

  /** @param {RemarkOption | null} remark */
  #choose(remark) {
    this.#dialog.close();
    this.#onChoice(remark);
  }
}

/**
 * @param {number} size
 * @returns {Rank[]}
 */
function randomHand(size) {
  const deck = RANKS.flatMap((rank) => Array(COPIES_OF_A_RANK).fill(rank));
  const hand = [];
  while (hand.length < size) hand.push(...deck.splice(Math.floor(Math.random() * deck.length), 1));
  return hand;
}
