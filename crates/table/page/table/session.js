// This device's line to one table: its seats there, the latest state, and the commands that it sends.

import { ask } from "../api.js";
import { forgetTokens, historyKey, keepTable, knownTable, markTable, tokensAt } from "../memory.js";
import { Refusal } from "../refusal.js";
import { watch } from "../transport.js";
import { attempt } from "../ui/notice.js";
import { settle } from "../ui/taps.js";
import { progress } from "./score.js";

/** @import { Watcher } from "../transport.js" */
/** @import { Command, Plan, TableState } from "../types.js" */

/**
 * Opens a table, and goes to it.
 * @param {Plan} plan
 */
export async function openTable(plan) {
  const admission = await ask("open", { ...plan, history_key: historyKey() });
  keepTable(admission.state.id, admission.tokens);
  location.hash = `table=${admission.state.id}`;
}

/**
 * Brings the people whose tokens came in a link to this device.
 * @param {string} id
 * @param {string[]} tokens
 */
export async function moveHere(id, tokens) {
  const request = { tokens, history_key: historyKey() };
  const admission = await ask("move_here", request, { id, tokens: tokensAt(id) });
  keepTable(id, admission.tokens);
  markTable(id, { seenGame: admission.state.ending?.game });
}

export class Session {
  /** @type {number | null} Of several people round this screen, the one who last uncovered their hand. */
  holder = null;
  /** When the latest state came, by `performance.now`. */
  #heardAt = 0;
  /** A spectator has no table in memory to note it in. */
  #seenGame = 0;
  /** @type {TableState | null} */
  #state = null;
  #listener;
  #leaving;
  #watching = new AbortController();

  /**
   * @param {string} id
   * @param {Watcher} listener
   * @param {AbortSignal} leaving
   */
  constructor(id, listener, leaving) {
    this.access = { id, tokens: tokensAt(id) };
    this.#listener = listener;
    this.#leaving = leaving;
    leaving.addEventListener("abort", () => this.#watching.abort());
    // Another tab may have taken a seat.
    addEventListener("storage", () => this.#useLatestTokens(), { signal: leaving });
    this.#watch();
  }

  /**
   * The latest state. There is one before anything is drawn.
   * @returns {TableState}
   */
  get state() {
    if (!this.#state) throw new Error("The table has not answered yet.");
    return this.#state;
  }

  /** @returns {boolean} */
  get isHost() {
    return this.state.host !== null && this.state.yours.includes(this.state.host);
  }

  /** @returns {boolean} */
  get isSeated() {
    return this.state.yours.some((player) => this.state.places.includes(player));
  }

  /** @returns {boolean} */
  get mayDeal() {
    return this.isHost || this.isSeated;
  }

  /** @returns {number} The last deal whose ending this device has left behind. */
  get seenGame() {
    return knownTable(this.access.id)?.seenGame ?? this.#seenGame;
  }

  leaveEnding() {
    this.#seenGame = this.state.ending?.game ?? 0;
    markTable(this.access.id, { seenGame: this.#seenGame });
  }

  /**
   * @param {string} name That of the player on turn.
   * @returns {string} What the others are waiting for.
   */
  waitFor(name) {
    const { stand_in_after: seconds } = this.state;
    if (seconds === null) return `${name} is playing…`;
    const left = Math.max(0, Math.ceil(seconds - (performance.now() - this.#heardAt) / 1000));
    return `In ${left} s a bot stands in for ${name}.`;
  }

  /**
   * Whether someone other than a hand's owner may be holding this device. That stays so when all but one have left.
   * @returns {boolean}
   */
  get isShared() {
    const { yours } = this.state;
    return yours.length > 1 || (yours.length === 1 && knownTable(this.access.id)?.isShared === true);
  }

  /** Notes that the one person with a seat here has the device to themselves. */
  stopSharing() {
    markTable(this.access.id, { isShared: false });
  }

  /**
   * A command that comes too late, as a repeat does, is no error: the newer state is on its way.
   * @param {Command} command
   */
  async send(command) {
    if (command.type === "deal") this.leaveEnding();
    try {
      const state = await ask("command", command, this.access);
      if (command.type === "leave" && state.yours.length === 0) forgetTokens(this.access.id, this.access.tokens);
      if (state.revision > this.state.revision) this.#accept(state);
    } catch (error) {
      if (!(error instanceof Refusal && error.isStale)) throw error;
    }
  }

  /**
   * Sends the command of a button, and shows why it was refused if it is.
   * @param {Command} command
   */
  press(command) {
    settle();
    return attempt(() => this.send(command));
  }

  /** @param {string} name */
  async sit(name) {
    const admission = await ask("sit", { name, history_key: historyKey() }, this.access);
    keepTable(this.access.id, admission.tokens);
    this.#useLatestTokens();
  }

  #useLatestTokens() {
    const { id, tokens } = this.access;
    if (tokensAt(id).every((token) => tokens.includes(token))) return;
    this.access = { id, tokens: tokensAt(id) };
    this.#watch();
  }

  #watch() {
    this.#watching.abort();
    if (this.#leaving.aborted) return;
    this.#watching = new AbortController();
    const { id, tokens } = this.access;
    // After a break the table may be an older copy of itself, from a backup.
    let wasBroken = false;
    /** @type {Watcher} */
    const watcher = {
      onState: (state) => {
        // Tokens that hold no seat are kept all the same: with another data file, they may again.
        if (state.yours.length > 0) keepTable(id, tokens, describe(state));
        else if (tokens.length > 0) markTable(id, { isLost: true });
        if (state.yours.length > 1) markTable(id, { isShared: true });
        if (!this.#state || wasBroken || state.revision >= this.#state.revision) this.#accept(state);
        wasBroken = false;
      },
      onLost: () => {
        wasBroken = true;
        this.#listener.onLost();
      },
      onGone: (error) => {
        wasBroken = true;
        if (error.isMissing) markTable(id, { isLost: true });
        this.#listener.onGone(error);
      },
    };
    watch(this.access, watcher, this.#watching.signal);
  }

  /** @param {TableState} state */
  #accept(state) {
    if (this.#leaving.aborted) return;
    this.#state = state;
    this.#heardAt = performance.now();
    this.#listener.onState(state);
  }
}

/**
 * @param {TableState} state
 * @returns {string}
 */
function describe({ players, places, game, evening }) {
  const seated = places.map((player) => players[player]).filter(({ kind }) => kind !== "open");
  return `${seated.map(({ name }) => name).join(", ")} · ${game === 0 ? "Not dealt yet" : progress(evening)}`;
}
