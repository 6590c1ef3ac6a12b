// This device's line to one table: its seats there, the latest state, and the commands that it sends.

import { ask } from "../api.js";
import { forgetTokens, historyKey, keepTable, knownTable, markTable, tokensAt } from "../memory.js";
import { Refusal } from "../refusal.js";
import { watch } from "../transport.js";
import { attempt } from "../ui/notice.js";
import { settle } from "../ui/taps.js";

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

export class Session {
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
    this.access = { id: this.access.id, tokens: tokensAt(this.access.id) };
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
    this.#listener.onState(state);
  }
}

/**
 * @param {TableState} state
 * @returns {string}
 */
function describe({ players, game }) {
  const names = players.filter(({ kind }) => kind !== "open").map(({ name }) => name);
  return `${names.join(", ")} · ${game === 0 ? "not dealt yet" : `game ${game}`}`;
}
