// Hands to bluff with. Each is the real hand with a small change, which keeps it believable.

import { COPIES_OF_A_RANK, RANKS, copies, sorted } from "../ui/cards.js";

/** @import { Rank } from "../types.js" */

/** @typedef {{title: string, cards: Rank[]}} Bluff */

const ACE = "A";
const HIGH_CARDS_TO_HIDE = 2;

/**
 * @param {Rank[]} hand What the speaker holds, the lowest first.
 * @param {Rank[]} kept The same, less the card that they are likely to play.
 * @param {Rank[]} pile Every card that has landed. No bluff names a card that the pile already rules out.
 * @returns {Bluff[]}
 */
export function bluffs(hand, kept, pile) {
  const unseen = RANKS.flatMap((rank) => Array(COPIES_OF_A_RANK - copies([...hand, ...pile], rank)).fill(rank));
  const unseenAces = unseen.filter((rank) => rank === ACE);
  // One of each rank, since the more copies a bluff names, the sooner someone else's card disproves it.
  const isPlayed = (/** @type {Rank} */ rank) => copies(kept, rank) < copies(hand, rank);
  const unseenOthers = [...new Set(unseen)].filter((rank) => rank !== ACE && !isPlayed(rank));
  const aces = kept.filter((rank) => rank === ACE);
  const others = kept.filter((rank) => rank !== ACE);

  const highest = unseenOthers.toReversed().slice(0, aces.length);
  const lowest = unseenOthers.slice(0, HIGH_CARDS_TO_HIDE);
  const candidates = [
    { title: "One more Ace", cards: [...others.slice(0, -1), ...aces, ...unseenAces.slice(0, 1)] },
    { title: "No Ace", cards: [...others, ...highest] },
    { title: "Lower cards", cards: [...others.slice(0, -HIGH_CARDS_TO_HIDE), ...aces, ...lowest] },
  ];

  const usable = candidates.filter(({ cards }) => cards.length === kept.length);
  return usable.map(({ title, cards }) => ({ title, cards: sorted(cards) }));
}
