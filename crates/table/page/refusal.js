// What a transport throws.

/** @import { Code } from "./types.js" */

/** Why a request came to nothing. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {Code} [code]
   */
  constructor(message, code) {
    super(message);
    /** The table has moved on since the state that the request was made from. */
    this.isStale = code === "stale";
    this.isMissing = code === "not_found";
    /** No answer came, or the table was too busy, so the same request may yet succeed. */
    this.mayPass = code === undefined || code === "busy" || code === "too_fast";
  }
}
