// An exported network in JavaScript, with ONNX alone. It takes whole turns as the native bot does, and runs unchanged
// in a browser. For the characters, and to be spared the rules and the encoder beside this file, use the npm package.

import { InferenceSession, Tensor } from "onnxruntime-web";

import { encode, legal } from "./observation.js";

/** @import { Position } from "./cards.js" */
/** @import { Field, Step } from "./observation.js" */

/** For each step: its output in the file, and the index of its first action. */
const STEPS = {
  card: { output: "probabilities", first: 0 },
  objective: { output: "objective_probabilities", first: 13 },
  remark: { output: "remark_probabilities", first: 18 },
};
/** Silence, and the remarks of vocabulary 1. */
const FIRST_REMARKS = 22;

export class Bot {
  #session;

  /**
   * @param {InferenceSession} session
   * @param {Uint8Array} file
   */
  constructor(session, file) {
    this.#session = session;
    /** @type {Field[]} */
    this.layout = metadata(file, /observation_layout[^]{0,4}?(\[\{"name".*?\}\])/);
    /** @type {string[]} The token of each action, for a player at seat 0. */
    this.actions = metadata(file, /actions[^]{0,4}?(\["2".*?"\])/);
  }

  /** @param {Uint8Array} file The bytes of the ONNX file. */
  static async load(file) {
    return new Bot(await InferenceSession.create(file), file);
  }

  /**
   * Its turn, as `zugzwang advise` gives it. It switches and talks if the position has a temperament.
   * @param {Position} position
   * @param {(chances: number[], step: Step) => number} pick Chooses an objective or a remark.
   * @returns {Promise<{objective: string, card: string | null, say: string | null}>}
   */
  async takeTurn(position, pick = draw) {
    const now = structuredClone({ objective: "win", ...position });
    const seat = (now.pile.length - 1) % 4;
    const isStuck = !legal(now).includes(true);
    if (now.duck_card) now.pile.push({ card: now.duck_card, by: "duck" });
    /** @param {Step} step */
    const may = (step) => {
      const isAllowed = (step === "objective" ? now.switching : now.talk) ?? Boolean(now.temperament);
      return isAllowed && this.#session.outputNames.includes(STEPS[step].output) && !isOver(now);
    };

    if (may("objective") && openObjectives(now, seat).filter(Boolean).length > 1) {
      const place = pick(await this.chances(now, "objective", isStuck), "objective");
      const objective = this.#token("objective", place, seat);
      if (objective !== now.objective) Object.assign(now, { objective, switched_at: now.hand.length });
    }

    let card = null;
    if (!isStuck) {
      // The likeliest card: drawing one is much weaker.
      const chances = await this.chances(now, "card", false);
      card = this.#token("card", chances.indexOf(Math.max(...chances)), seat);
      now.hand.splice(now.hand.indexOf(card), 1);
      now.pile.push({ card, by: seat });
    }

    let say = "silence";
    if (may("remark")) say = this.#token("remark", pick(await this.chances(now, "remark", true), "remark"), seat);
    if (say === "hand") say = `hand:${now.hand.join(",")}`;
    return { objective: now.objective, card, say: say === "silence" ? null : say };
  }

  /**
   * The chance of each action of one step.
   * @param {Position} position
   * @param {Step} step
   * @param {boolean} landed Whether this turn's card is on the pile already.
   * @returns {Promise<number[]>}
   */
  async chances(position, step, landed) {
    const observation = encode(position, this.layout, step, landed);
    const seat = (position.pile.length - (landed ? 2 : 1)) % 4;
    const remarks = this.actions.slice(STEPS.remark.first);
    const masks = {
      mask: legal(position),
      objective_mask: openObjectives(position, seat),
      remark_mask: remarks.map((_, place) => position.vocabulary !== 1 || place < FIRST_REMARKS),
    };
    /** @type {Record<string, Tensor>} */
    const inputs = { observation: new Tensor("float32", observation, [1, observation.length]) };
    for (const [name, mask] of Object.entries(masks)) {
      if (this.#session.inputNames.includes(name)) inputs[name] = new Tensor("bool", mask, [1, mask.length]);
    }
    const outputs = await this.#session.run(inputs);
    return [.../** @type {Float32Array} */ (outputs[STEPS[step].output].data)];
  }

  /**
   * The token of the action at this place of its step. The file counts seats from the bot's own.
   * @param {Step} step
   * @param {number} place
   * @param {number} seat
   * @returns {string}
   */
  #token(step, place, seat) {
    const token = this.actions[STEPS[step].first + place];
    return token.replace(/(?<=(help|back|accuse):)\d/, (distance) => `${(seat + Number(distance)) % 4}`);
  }
}

/**
 * onnxruntime-web does not show a model's metadata, but it is plain text in the file.
 * @param {Uint8Array} file
 * @param {RegExp} entry
 */
function metadata(file, entry) {
  const found = entry.exec(new TextDecoder("latin1").decode(file));
  if (!found) throw new Error("this is not a Zugzwang export; write one with `zugzwang export bot --onnx FILE`");
  return JSON.parse(found[1]);
}

/**
 * The objective held is open, and any other in which the seat has a stake.
 * @param {Position} position
 * @param {number} seat
 * @returns {boolean[]}
 */
function openObjectives({ objective, temperament: { loyalty = 0, spite = 0 } = {} }, seat) {
  const helping = [1, 2, 3].map((distance) => loyalty > 0 || objective === `help:${(seat + distance) % 4}`);
  return [true, ...helping, spite > 0 || objective === "duck"];
}

/**
 * @param {Position} position
 * @returns {boolean}
 */
function isOver({ hand, pile, hand_size = 11 }) {
  return hand.length === 0 || pile.filter(({ by }) => by === "duck").length === 52 - 4 * hand_size;
}

/**
 * @param {number[]} chances
 * @returns {number}
 */
function draw(chances) {
  let unspent = Math.random();
  const drawn = chances.findIndex((chance) => (unspent -= chance) < 0);
  return drawn < 0 ? chances.indexOf(Math.max(...chances)) : drawn;
}
