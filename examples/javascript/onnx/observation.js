// The observation, as docs/observation.md describes it. A network reads as much of its front as it is wide.

import { ACE, RANKS, count, follows, handOnes } from "./cards.js";
import { standingRemarks, talkFields } from "./talk.js";

/** @import { Discard, Position } from "./cards.js" */

/** @typedef {{name: string, offset: number, width: number}} Field */
/** @typedef {"objective" | "card" | "remark"} Step */

const SCALE = [
  2e-5, 4e-5, 7e-5, 1.2e-4, 2e-4, 4e-4, 7e-4, 1.2e-3, 2e-3, 4e-3, 7e-3, 0.012, 0.02, 0.04, 0.07, 0.12, 0.2, 0.4, 0.7, 1.2,
];
const WORDS = new Map([["has_ace", 5], ["no_ace", 6], ["play_low", 18], ["play_high", 19], ["help_me", 20]]);

/**
 * Whether each rank may be played.
 * @param {Position} position
 * @returns {boolean[]}
 */
export function legal({ hand, pile }) {
  const top = RANKS.indexOf(pile[pile.length - 1].card);
  return RANKS.map((name, rank) => hand.includes(name) && follows(rank, top));
}

/**
 * @param {Position} position
 * @param {Field[]} layout From the exported file's metadata.
 * @param {Step} [step]
 * @param {boolean} [landed] Whether this turn's card is on the pile already.
 * @returns {Float32Array}
 */
export function encode(position, layout, step = "card", landed = false) {
  const ones = fields(position, step, landed);
  const observation = new Float32Array(layout.reduce((sum, field) => sum + field.width, 0));
  for (const { name, offset } of layout) for (const index of ones[name] ?? []) observation[offset + index] = 1;
  return observation;
}

/**
 * The indices of the ones in each field.
 * @param {Position} position
 * @param {string} step
 * @param {boolean} landed
 * @returns {Record<string, number[]>}
 */
function fields(position, step, landed) {
  const { hand, pile, objective = "win", hand_size = 11, temperament, switched_at } = position;
  const me = (pile.length - (landed ? 2 : 1)) % 4;
  const seats = [0, 1, 2, 3].map((distance) => history(pile, (me + distance) % 4, hand_size));
  const others = seats.slice(1);
  const duckLeft = 52 - 4 * hand_size - pile.filter(({ by }) => by === "duck").length;
  const plain = {
    hand: handOnes(count(hand)),
    top: [RANKS.indexOf(pile[pile.length - 1].card)],
    duck_left: [Math.min(duckLeft, 12) - 1],
    cards_left: seats.map(({ left }, distance) => 12 * distance + left - 1),
    lead: others.map(({ left }, other) => 7 * other + 3 + Math.max(-3, Math.min(3, left - seats[0].left))),
    played: count(pile.map(({ card }) => card)).flatMap((copies, rank) => (copies ? [13 * (copies - 1) + rank] : [])),
    stuck_on: others.flatMap(({ stuckOn }, other) => (stuckOn < ACE ? [12 * other + stuckOn] : [])),
    skipped: others.flatMap(({ skipped }, other) => [...skipped].map((rank) => 12 * other + rank)),
    objective: [objectiveIndex(objective, me)],
    remarks: standingRemarks(position).flatMap((remarks, seat) =>
      remarks.map((remark) => 21 * ((seat + 4 - me) % 4) + remarkIndex(remark, seat)),
    ),
    ...talkFields(position, me, step),
  };
  const { switching = Boolean(temperament), talk = Boolean(temperament) } = position;
  const marks = (value = 0, scale = SCALE) => scale.flatMap((mark, index) => (value >= mark ? [index] : []));
  const steps = [step === "objective", step === "remark", landed].flatMap((on, index) => (on ? [index] : []));
  const stakes = {
    share: [Math.ceil((12 * (switched_at ?? hand_size)) / hand_size) - 1],
    loyalty: marks(temperament?.loyalty, SCALE.slice(8)),
    spite: marks(temperament?.spite),
  };
  return {
    ...plain,
    step: switching || talk ? steps : [],
    ...(switching ? stakes : {}),
    honesty: talk ? marks(temperament?.honesty) : [],
  };
}

/**
 * What the pile tells of one seat.
 * @param {Discard[]} pile
 * @param {number} seat
 * @param {number} handSize
 * @returns {{left: number, stuckOn: number, skipped: Set<number>}}
 */
function history(pile, seat, handSize) {
  const known = { left: handSize, stuckOn: ACE, skipped: new Set() };
  for (let place = 1 + seat; place < pile.length; place += 4) {
    const { card, by } = pile[place];
    const [top, rank] = [RANKS.indexOf(pile[place - 1].card), RANKS.indexOf(card)];
    if (by === "duck") {
      known.stuckOn = Math.min(known.stuckOn, top);
    } else {
      known.left -= 1;
      for (let over = top === ACE ? 0 : top + 1; over < rank; over++) known.skipped.add(over);
      known.skipped.delete(rank);
    }
  }
  return known;
}

/**
 * @param {string} objective
 * @param {number} seat Whose it is.
 * @returns {number}
 */
function objectiveIndex(objective, seat) {
  if (objective.startsWith("help:")) return (Number(objective.slice(5)) + 4 - seat) % 4;
  return objective === "duck" ? 4 : 0;
}

/**
 * @param {string} remark
 * @param {number} seat Who made it.
 * @returns {number}
 */
function remarkIndex(remark, seat) {
  const rest = remark.slice(remark.indexOf(":") + 1);
  return WORDS.get(remark) ?? (remark.startsWith("objective:") ? objectiveIndex(rest, seat) : 7 + RANKS.indexOf(rest));
}
