// This device's line to one table: its seats there, the latest state, and the commands that it sends.

import { forgetTokens, historyKey, keepTable, knownTable, markTable, tokensAt } from "../memory.js";
import * as transport from "../transport.js";

/** @import { Admission, Command, Hint, Objective, OpenRequest, TableState } from "../types.js" */

/**
 * @typedef {object} Listener
 * @property {(state: TableState) => void} onState
 * @property {(isConnected: boolean) => void} onLine
 * @property {(error: Error) => void} onGone
 */

/**
 * Opens a table, and goes to it.
 * @param {OpenRequest} request
 */
export async function openTable(request) {
  const admission = await transport.openTable({ ...request, history_key: historyKey() });
  keepTable(admission.state.id, tokensOf(admission));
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
   * @param {Listener} listener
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
      const state = await transport.command(this.access, command);
      if (command.type === "leave" && state.yours.length === 0) forgetTokens(this.access.id, this.access.tokens);
      if (state.revision > this.state.revision) this.#accept(state);
    } catch (error) {
      if (!(error instanceof transport.Refusal && error.isStale)) throw error;
    }
  }

  /** @param {string} name */
  async sit(name) {
    const admission = await transport.sit(this.access, { name, history_key: historyKey() });
    keepTable(this.access.id, tokensOf(admission));
    this.access = { id: this.access.id, tokens: tokensAt(this.access.id) };
    this.#watch();
  }

  /**
   * @param {number} player
   * @param {Objective} objective
   * @returns {Promise<Hint>}
   */
  hint(player, objective) {
    return transport.hint(this.access, { player, objective });
  }

  #watch() {
    this.#watching.abort();
    if (this.#leaving.aborted) return;
    this.#watching = new AbortController();
    const { id, tokens } = this.access;
    // After a break the table may be an older copy of itself, from a backup.
    let wasBroken = false;
    /** @type {transport.Watcher} */
    const watcher = {
      onState: (state) => {
        this.#listener.onLine(true);
        // Tokens that hold no seat are kept all the same: with another data file, they may again.
        if (state.yours.length > 0) keepTable(id, tokens, describe(state));
        else if (tokens.length > 0) markTable(id, { isLost: true });
        if (state.yours.length > 1) markTable(id, { isShared: true });
        if (!this.#state || wasBroken || state.revision >= this.#state.revision) this.#accept(state);
        wasBroken = false;
      },
      onLost: () => {
        wasBroken = true;
        this.#listener.onLine(false);
      },
      onGone: (error) => {
        wasBroken = true;
        if (error.isMissing) markTable(id, { isLost: true });
        this.#listener.onGone(error);
      },
    };
    transport.watch(this.access, watcher, this.#watching.signal);
  }

  /** @param {TableState} state */
  #accept(state) {
    if (this.#leaving.aborted) return;
    this.#state = state;
    this.#listener.onState(state);
  }
}

/**
 * @param {Admission} admission
 * @returns {string[]}
 */
function tokensOf({ tickets }) {
  return tickets.map(({ token }) => token);
}

/**
 * @param {TableState} state
 * @returns {string}
 */
function describe({ players, game }) {
  const names = players.filter(({ kind }) => kind !== "open").map(({ name }) => name);
  return `${names.join(", ")} · ${game === 0 ? "not dealt yet" : `game ${game}`}`;
}
