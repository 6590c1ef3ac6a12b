// The remarks that stand, and the fields that follow them, as docs/observation.md describes them.

import { ACE, RANKS, count, follows, handOnes } from "./cards.js";
import { toldCards } from "./told.js";

/** @import { Discard, Position } from "./cards.js" */

/** The remarks whose topic is not the first word of their token. */
const TOPICS = new Map([
  ["has_ace", "aces"],
  ["no_ace", "aces"],
  ["play_low", "request"],
  ["play_high", "request"],
  ["help_me", "request"],
  ["keep_below", "request"],
]);

/**
 * The last of `remarks` on each topic.
 * @param {string[]} remarks
 * @returns {Map<string, string>}
 */
function byTopic(remarks) {
  const latest = new Map();
  for (const remark of remarks) {
    const [kind] = remark.split(":");
    latest.set(TOPICS.get(kind) ?? kind, remark);
  }
  return latest;
}

/**
 * @param {Discard[]} pile
 * @param {number} seat
 * @returns {string[]} All that the seat has said, in order.
 */
function saidBy(pile, seat) {
  return pile.slice(1).flatMap(({ say }, turn) => (say && turn % 4 === seat ? [say] : []));
}

/**
 * For each seat, what stands or is implied on the four topics of the `remarks` field.
 * @param {Position} position
 * @returns {string[][]}
 */
export function standingRemarks({ pile, hand_size = 11 }) {
  return toldCards(pile, hand_size).map((told, seat) => {
    const heard = byTopic([...saidBy(pile, seat), ...told.implications()]);
    if (heard.get("request")?.startsWith("keep_below")) heard.set("request", "play_low");
    if (heard.get("back") === `back:${seat}` && !heard.has("request")) heard.set("request", "help_me");
    return ["objective", "aces", "none_above", "request"].flatMap((topic) => heard.get(topic) ?? []);
  });
}

/**
 * The indices of the ones in each field after `honesty`.
 * @param {Position} position
 * @param {number} me The observer's seat.
 * @param {string} step
 * @returns {Record<string, number[]>}
 */
export function talkFields({ hand, pile, objective = "win", hand_size = 11 }, me, step) {
  /** @type {Record<string, number[]>} */
  const ones = {
    backing: [], accusing: [], keep_below: [], told_whole: [], told_ranks: [], told_cards: [], exposed: [],
    runs: [], lowest_runs: [],
  };
  const everyones = toldCards(pile, hand_size);
  /** @type {(number[] | null)[]} */
  const knownHands = [count(hand)];
  for (let distance = 0; distance < 4; distance++) {
    const seat = (me + distance) % 4;
    for (const remark of byTopic(saidBy(pile, seat)).values()) {
      const [kind, named] = remark.split(":");
      const fromSpeaker = (Number(named) + 4 - seat) % 4;
      if (kind === "back") ones.backing.push(4 * distance + fromSpeaker);
      if (kind === "accuse") ones.accusing.push(3 * distance + fromSpeaker - 1);
      if (kind === "keep_below") ones.keep_below.push(13 * distance + RANKS.indexOf(named));
    }

    const told = everyones[seat];
    if (distance > 0) {
      told.check([...pile.map(({ card }) => card), ...hand]);
      ones.told_cards.push(...handOnes(told.cards()).map((one) => 52 * (distance - 1) + one));
      knownHands.push(told.isWhole() ? told.cards() : null);
    }
    if (told.exposed) ones.exposed.push(distance);
    if (told.isWhole()) {
      ones.told_whole.push(distance);
    } else {
      ones.told_ranks.push(...told.counts.flatMap((copies, rank) => (copies === null ? [] : [13 * distance + rank])));
    }
  }

  if (step !== "card" || hand.length < 2) return ones;
  const top = RANKS.indexOf(pile[pile.length - 1].card);
  const favourite = objective.startsWith("help:") ? (Number(objective.slice(5)) + 4 - me) % 4 : 0;
  const legal = [...RANKS.keys()].filter((rank) => hand.includes(RANKS[rank]) && follows(rank, top));
  for (const [order, rank] of legal.entries()) {
    const places = run(rank, structuredClone(knownHands), favourite);
    ones.runs.push(...places.map((place) => 11 * rank + place));
    if (order < 2 && rank !== ACE) ones.lowest_runs.push(...places.map((place) => 11 * order + place));
  }
  return ones;
}

/**
 * The places that are one in the run that follows `card`.
 * @param {number} card
 * @param {(number[] | null)[]} hands By distance, and null where not known. Their cards are used up.
 * @param {number} favourite Its distance from the observer.
 * @returns {number[]}
 */
function run(card, hands, favourite) {
  const places = [];
  let hasPeaked = false;
  let top = card;
  if (hands[0]) hands[0][card] -= 1;
  for (let played = 1; ; played++) {
    const hand = hands[played % 4];
    if (!hand) return places;
    const fromFavourite = (played + 4 - favourite) % 4;
    const lowest = hand.findIndex((copies, rank) => copies > 0 && follows(rank, top));
    const isStuck = lowest < 0;
    if (!hasPeaked && (isStuck || lowest === ACE)) {
      hasPeaked = true;
      places.push(fromFavourite);
      if (played > 4) places.push(4);
      if (!isStuck) places.push(9);
    }
    if (isStuck) return [...places, 5 + fromFavourite];
    hand[lowest] -= 1;
    if (hand.every((copies) => copies === 0)) return [...places, 5 + fromFavourite, 10];
    top = lowest;
  }
}
