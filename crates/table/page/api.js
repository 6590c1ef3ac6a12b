// All that the page asks of the rules and the bots. The requests are listed in crates/room/src/api/mod.rs.

import { send } from "./transport.js";

/** @import { Requests } from "./types.js" */

/**
 * @template {keyof Requests} Name
 * @param {Name} name
 * @param {Requests[Name][0]} body
 * @param {{id?: string, tokens?: string[]}} [access] The table that it is about, and the secrets that it needs.
 * @returns {Promise<Requests[Name][1]>} It fails with a `Refusal`.
 */
export function ask(name, body, access = {}) {
  const isSlow = /(hint|review|records)$/.test(name);
  return send(name, body instanceof Blob ? body : new Blob([JSON.stringify(body)]), { ...access, isSlow });
}
