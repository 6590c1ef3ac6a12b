// All that the page asks of the rules and the bots. The requests are listed in crates/room/src/api/mod.rs.

import { Refusal } from "./refusal.js";
import { send } from "./transport.js";

/** @import { Requests } from "./types.js" */

const MOST_MEBIBYTES = 32;
/** A hint or a review changes nothing, so one that got no answer is asked for again after each of these waits. */
const RETRY_MS = [500, 2000, 5000];

/**
 * @template {keyof Requests} Name
 * @param {Name} name
 * @param {Requests[Name][0]} body
 * @param {{id?: string, tokens?: string[]}} [access] The table that it is about, and the secrets that it needs.
 * @returns {Promise<Requests[Name][1]>} It fails with a `Refusal`.
 */
export async function ask(name, body, access = {}) {
  const blob = body instanceof Blob ? body : new Blob([JSON.stringify(body)]);
  if (blob.size > MOST_MEBIBYTES << 20) {
    throw new Refusal(`That is over the limit of ${MOST_MEBIBYTES} MiB; choose a smaller file.`, "too_big");
  }
  const isSearch = /(hint|review)$/.test(name);
  const once = () => send(name, blob, { ...access, isSlow: isSearch || name === "records" });
  for (const wait of isSearch ? RETRY_MS : []) {
    try {
      return await once();
    } catch (error) {
      if (!(error instanceof Refusal && error.mayPass)) throw error;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
  return once();
}
