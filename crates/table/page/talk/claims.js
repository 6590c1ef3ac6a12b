// Shows what each player has claimed, and which claims the cards have disproved.

import { SEATS, copies, without } from "../ui/cards.js";
import { make, makeWith } from "../ui/dom.js";
import { turnNumber, whoseTurn } from "../ui/words.js";
import { partsOf } from "./remarks.js";

/** @import { Sight } from "../felt/sight.js" */
/** @import { Claim, Rank, Seat } from "../types.js" */

/** More than this do not fit under a name on a phone. */
const MOST_CHIPS = 4;

/**
 * A word or two for each claim of a seat that still matters: the disproved ones, then the latest.
 * @param {Sight} sight
 * @param {Seat} seat
 * @returns {HTMLElement[]}
 */
export function claimChips(sight, seat) {
  /** @type {Map<string, HTMLElement>} By label, so that a repeated claim shows once. */
  const disproved = new Map();
  const standing = [];
  for (const claim of sight.claims.toReversed()) {
    if (claim.seat !== seat || sight.turns[claim.turn].by) continue;
    if (claim.disproved_on !== null || claim.contradicted_on !== null) {
      const label = shortLabel(claim, [], sight.names) ?? "";
      disproved.set(label, makeWith("s", { className: "chip disproved", title: `Not believed: ${claim.text}` }, label));
    } else if (claim.current) {
      const label = shortLabel(claim, playedSince(claim, sight), sight.names);
      if (label) standing.push(makeWith("span", { className: "chip", title: claim.text }, label));
    }
  }
  const chips = [...disproved.values(), ...standing];
  if (chips.length <= MOST_CHIPS) return chips;
  return [...chips.slice(0, MOST_CHIPS - 1), make("span.chip", `+${chips.length - MOST_CHIPS + 1}`)];
}

/**
 * Every claim in full, by player.
 * @param {Sight} sight
 * @returns {HTMLElement[]}
 */
export function claimList(sight) {
  return SEATS.map((seat) => {
    const lines = sight.claims.filter((claim) => claim.seat === seat).map((claim) => claimLine(claim, sight));
    const list = lines.length > 0 ? make("ul", ...lines.reverse()) : make("p.aside", "No claims yet.");
    return make("section.claims-of", make("h3", sight.names[seat]), list);
  });
}

/**
 * @param {Claim} claim
 * @param {Sight} sight
 * @returns {HTMLElement}
 */
function claimLine(claim, sight) {
  const when = whoseTurn(claim.turn, sight.turns[claim.turn].by);
  const struck = (/** @type {string} */ why) =>
    make("li.disproved", make("s", claim.text), " ", make("small", `${when}, ${why}`));
  if (claim.contradicted_on !== null) {
    return struck(`at odds with their other claims on turn ${turnNumber(claim.contradicted_on)}`);
  }
  if (claim.disproved_on === null) {
    return make("li", claim.text, " ", make("small", claim.current ? when : `${when}, since replaced`));
  }
  const fallen = sight.turns[claim.disproved_on];
  const evidence = fallen.by_duck && fallen.seat === claim.seat ? "stuck" : fallen.card;
  return struck(`disproved on turn ${turnNumber(claim.disproved_on)} (${evidence})`);
}

/**
 * @param {Claim} claim
 * @param {Sight} sight
 * @returns {Rank[]}
 */
function playedSince(claim, sight) {
  const later = sight.turns.slice(claim.turn + 1);
  return later.filter((turn) => turn.seat === claim.seat && !turn.by_duck).map((turn) => turn.card);
}

/**
 * What a claim says of its speaker now.
 * @param {Claim} claim
 * @param {Rank[]} played The speaker's cards since.
 * @param {string[]} names
 * @returns {string | null} Null once those cards have used the claim up.
 */
function shortLabel(claim, played, names) {
  const { topic, details } = partsOf(claim.token);
  switch (topic) {
    case "objective":
      if (details[0] === "help") return `helps ${names[Number(details[1])]}`;
      return details[0] === "win" ? "to win" : "for Duck";
    case "has_ace":
      return played.includes("A") ? null : "Ace";
    case "no_ace":
      return "no Ace";
    case "none_above":
      return `max ${details[0]}`;
    case "count": {
      const left = Number(details[1]) - copies(played, details[0]);
      return left > 0 ? `${left}×${details[0]}` : `no ${details[0]}`;
    }
    case "hand":
      return played.reduce(without, details).join(" ") || null;
    default:
      return claim.text;
  }
}
