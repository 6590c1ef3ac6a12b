// The npm package. Its TypeScript declarations are generated from the comments here.

import { encodeAgent } from "./agents.js";
import { InputError, randomSeed, startEngine } from "./engine.js";
import { moduleOf } from "./source.js";

export { InputError };

/** @typedef {import("./types.js").Seat} Seat */
/** @typedef {import("./types.js").Rank} Rank */
/** @typedef {import("./types.js").Objective} Objective */
/** @typedef {import("./types.js").Remark} Remark */
/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").Hint} Hint */
/** @typedef {import("./types.js").Review} Review */

/**
 * @typedef {object} OwnBot A bot that comes with its files. If its player file names a checkpoint, give both.
 * @property {ArrayBufferLike | ArrayBufferView} [checkpoint] The bytes of a `.safetensors` file.
 * @property {string | ArrayBufferLike | ArrayBufferView} [player] The text of a player file, or its bytes.
 * @property {"easy" | "normal" | "hard" | "loyal" | "spiteful" | "liar" | (string & {})} [character] The opponent that
 *   is to play with its network.
 * @property {string} [name] What scenes call its agent.
 */

/**
 * @typedef {"easy" | "normal" | "hard" | "loyal" | "spiteful" | "liar" | "thinker" | "talker" | "bot" | "random"
 *   | "lowest" | "highest" | (string & {}) | OwnBot} Agent
 */

/**
 * @typedef {object} RoomOptions
 * @property {readonly ("person" | Agent)[]} seats Four, in order of play.
 * @property {number | bigint} [seed] The same seed and turns give the same game. It is random by default.
 * @property {number} [hand_size] From 1 to 12; 11 by default.
 * @property {1 | 2} [vocabulary] The remarks that may be made; 2 by default.
 */

/**
 * @typedef {object} Turn
 * @property {Rank | number | null} [card] One of the scene's `legal`. A stuck seat plays none.
 * @property {Objective | null} [objective] The `token` of one of the scene's `objectives`, to hold from now on.
 * @property {Remark | null} [say] The `token` of one of the scene's `remarks`, or a whole hand such as `hand:3,7,K`.
 */

/**
 * @typedef {object} GameRecord A game as `zugzwang replay` reads it.
 * @property {Rank[][]} hands
 * @property {Rank[]} duck
 * @property {(Rank | {card: Rank | null, objective?: Objective, say?: Remark})[]} moves
 */

/**
 * @typedef {object} Advice A reply of `zugzwang advise`.
 * @property {Rank | null} card
 * @property {Record<Rank, number>} probabilities
 * @property {number[] | null} odds For seats 0 to 3 and the Duck.
 * @property {Objective} [objective]
 * @property {Remark | null} [say]
 * @property {Record<Rank, {odds: number, ci95: [number, number]}>} [values] From a bot that searches.
 * @property {{objective: Record<string, number>, cards: Record<Rank, number>, trust: number}[]} [beliefs] The same.
 */

/**
 * @typedef {string | object} Source An address, a path in Node, a `URL`, `Request`, `Response` or `Blob`, any buffer or
 *   view of one, a `WebAssembly.Module`, or a promise of any of these. Most have no type without the DOM's library.
 */

/** @type {import("./engine.js").Engine | undefined} */
let engine;
let lastId = 0;
const collected = new FinalizationRegistry((id) => call("free", { id }));

/**
 * Loads the rules and the bots. Await it before anything else, in each page or worker.
 * @param {Source} [source] `zugzwang.wasm`. By default it is the one beside this script.
 * @returns {Promise<void>}
 */
export async function init(source = defaultSource()) {
  if (engine) return;
  const module = await moduleOf(await source);
  const started = await startEngine(module);
  // Of two calls at once the first to finish wins, since rooms may be living in it already.
  engine ??= started;
}

/**
 * A whole table: the rules, the deal, the bots and the score. Between two calls it is always a person's turn, or the
 * game is over. A call that is refused throws an `InputError`, and changes nothing.
 */
export class Room {
  #id = ++lastId;

  /**
   * Deals, and lets the bots play up to a person's turn.
   * @param {RoomOptions} options
   */
  constructor(options) {
    /** @type {unknown} */
    let encoded = options;
    if (Array.isArray(options?.seats)) {
      const seats = options.seats.map((seat, index) => encodeAgent(seat, `options.seats[${index}]`));
      encoded = { ...options, seats };
    }
    call("new_room", { id: this.#id, options: encoded, random_seed: randomSeed() });
    collected.register(this, this.#id);
  }

  /**
   * All that `seat` may see.
   * @param {Seat} seat
   * @returns {Scene}
   */
  scene(seat) {
    return call("scene", { id: this.#id, seat });
  }

  /**
   * What an onlooker may see: until the game is over, no hand and no objective.
   * @returns {Scene}
   */
  publicScene() {
    return call("public_scene", { id: this.#id });
  }

  /**
   * Takes a person's turn, and lets the bots play on.
   * @param {Seat} seat
   * @param {Turn} [turn]
   * @returns {Scene} The seat's new scene.
   */
  takeTurn(seat, turn = {}) {
    return call("take_turn", { id: this.#id, seat, turn });
  }

  /**
   * Advice for the person on turn. It searches, so in a page it belongs in a worker.
   * @param {Seat} seat
   * @param {Objective} [objective] By default, the one that the seat holds.
   * @returns {Hint}
   */
  hint(seat, objective) {
    return call("hint", { id: this.#id, seat, objective });
  }

  /**
   * The odds and the mistakes of `seat` in a finished game. It takes seconds.
   * @param {Seat} seat
   * @returns {Review}
   */
  review(seat) {
    return call("review", { id: this.#id, seat });
  }

  /**
   * The game so far. It shows every hand, so keep it from players until the end.
   * @returns {GameRecord}
   */
  record() {
    return call("record", { id: this.#id });
  }

  /**
   * Deals new cards, and keeps the score.
   * @param {Seat} [seat] Where the first of the options' `seats` now sits, with the others after it. By default
   *   nobody moves.
   * @returns {Scene} The public scene.
   */
  nextDeal(seat) {
    return call("next_deal", { id: this.#id, seat });
  }

  /**
   * Deals the same cards again, for a game that is not scored.
   * @returns {Scene} The public scene.
   */
  replayDeal() {
    return call("replay_deal", { id: this.#id });
  }

  /**
   * What the bots are asked to do here and were not trained to, a sentence each.
   * @returns {string[]}
   */
  warnings() {
    return call("warnings", { id: this.#id });
  }

  /** Gives its memory back now. Otherwise that happens some time after its last use. */
  free() {
    call("free", { id: this.#id });
  }
}

/** One player alone, for a game that keeps the rules itself. */
export class Bot {
  #id = ++lastId;

  /**
   * @param {Agent} agent
   * @param {number | bigint} [seed] Where its draws come from.
   */
  constructor(agent, seed = 0) {
    call("new_bot", { id: this.#id, agent: encodeAgent(agent, "agent"), seed });
    collected.register(this, this.#id);
  }

  /**
   * Answers one position as `zugzwang advise` does.
   * @param {object | string} position The position, or its JSON.
   * @returns {Advice}
   */
  advise(position) {
    const text = typeof position === "string" ? position : JSON.stringify(position);
    return call("advise", { id: this.#id, position: text });
  }

  /**
   * What the positions so far asked of it and it was not trained to do, a sentence each.
   * @returns {string[]}
   */
  warnings() {
    return call("warnings", { id: this.#id });
  }

  /** Gives its memory back now. Otherwise that happens some time after its last use. */
  free() {
    call("free", { id: this.#id });
  }
}

/** @type {import("./engine.js").Engine} */
function call(method, parameters) {
  if (!engine) throw new Error("Zugzwang is not loaded yet; `await init()` first");
  return engine(method, parameters);
}

/** @returns {URL} */
function defaultSource() {
  // As an address this is ./zugzwang.wasm. But the development server of Vite 7 moves this script and leaves that file
  // behind. It takes an address with no leading dot for a package's export, and so package.json lists this one.
  return new URL("zugzwang/../zugzwang.wasm", import.meta.url);
}
