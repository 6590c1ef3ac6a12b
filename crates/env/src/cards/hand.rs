use std::fmt;

use zugzwang_files::{InputError, refuse};

use crate::{Rank, Ranks, Seed};

/// The bits in one plane of a hand: one for each rank.
const PLANE: usize = Rank::COUNT;
/// The four bits that count the 2s.
const COLUMN: u64 = 1 | (1 << PLANE) | (1 << (2 * PLANE)) | (1 << (3 * PLANE));

/// Some cards, at most four of a rank.
// Bit `13 * k + rank` says "more than k of this rank", which is also how observations show a hand.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hand(u64);

impl Hand {
    pub(crate) const BITS: usize = 4 * PLANE;
    pub(crate) const EMPTY: Self = Self(0);
    /// All 52 cards.
    pub(crate) const DECK: Self = Self((1 << Self::BITS) - 1);

    /// The hand that holds these cards.
    ///
    /// # Errors
    /// If there are five of a rank.
    pub fn from_cards(cards: impl IntoIterator<Item = Rank>) -> Result<Self, InputError> {
        let mut hand = Self::default();
        for card in cards {
            if hand.count(card) == 4 {
                refuse!("there are five cards of rank {card}, and a deck has four");
            }
            hand.add(card);
        }
        Ok(hand)
    }

    /// How many cards of `rank` there are.
    pub fn count(self, rank: Rank) -> usize {
        (self.0 & (COLUMN << rank.0)).count_ones() as usize
    }

    /// The number of cards.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no card.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The ranks that there is a card of.
    #[inline]
    pub fn ranks(self) -> Ranks {
        Ranks(self.0 as u16 & Ranks::ALL.0)
    }

    /// The ranks of this hand that may be played on `top`.
    #[inline]
    pub fn playable_on(self, top: Rank) -> Ranks {
        Ranks(self.0 as u16 & top.followers().0)
    }

    /// Every card, in ascending order.
    pub fn cards(self) -> impl Iterator<Item = Rank> {
        self.ranks()
            .flat_map(move |rank| std::iter::repeat_n(rank, self.count(rank)))
    }

    /// The cards of the deck that are not among these.
    #[inline]
    #[must_use]
    pub fn rest_of_deck(self) -> Self {
        // More than k are left exactly where no more than 3 - k are here, so the planes turn over.
        let mut turned = 0;
        for plane in 0..4 {
            let ranks = (self.0 >> (plane * PLANE)) & u64::from(Ranks::ALL.0);
            turned |= ranks << ((3 - plane) * PLANE);
        }
        Self(Self::DECK.0 & !turned)
    }

    /// Those of the cards that have one of these ranks.
    #[inline]
    #[must_use]
    pub fn among(self, ranks: Ranks) -> Self {
        Self(self.0 & (COLUMN * u64::from(ranks.0)))
    }

    /// Whether every card of `other` is here too.
    #[inline]
    pub fn includes(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    /// The cards that are left once those of `other` are taken out, as far as they are here.
    #[inline]
    #[must_use]
    pub fn without(mut self, other: Self) -> Self {
        for plane in 0..4 {
            // One card of each rank that `other` has more than `plane` of.
            let ranks = Ranks((other.0 >> (plane * PLANE)) as u16 & Ranks::ALL.0);
            let columns = self.among(ranks).0;
            self.0 = (self.0 ^ columns) | (columns >> PLANE);
        }
        self
    }

    /// So many of the cards, drawn evenly; all of them if there are no more.
    #[must_use]
    pub fn sample(self, cards: usize, seed: Seed) -> Self {
        let mut shuffled: Vec<Rank> = self.cards().collect();
        seed.shuffle(&mut shuffled);
        let mut drawn = Self::EMPTY;
        for &card in shuffled.iter().take(cards) {
            drawn.add(card);
        }
        drawn
    }

    /// So many `copies` of one rank, up to four.
    pub(crate) fn of_rank(rank: Rank, copies: usize) -> Self {
        let mut hand = Self::EMPTY;
        for _ in 0..copies {
            hand.add(rank);
        }
        hand
    }

    /// For each rank, the cards of whichever hand has more of it.
    #[inline]
    pub(crate) fn joined(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// For each rank, the cards of whichever hand has fewer of it.
    #[inline]
    pub(crate) fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub(crate) fn add(&mut self, rank: Rank) {
        // Each bit of the rank's column moves up a plane, and the lowest is set.
        let raised = (self.0 << PLANE) | (1 << rank.0);
        self.0 |= raised & (COLUMN << rank.0);
    }

    #[inline]
    pub(crate) fn remove(&mut self, rank: Rank) {
        // Each bit of the rank's column moves down a plane, and the lowest drops out.
        let column = self.0 & (COLUMN << rank.0);
        self.0 = (self.0 ^ column) | (column >> PLANE);
    }

    /// Bit `13 * k + rank` is set if there are more than `k` cards of the rank.
    #[inline]
    pub(crate) fn more_than_bits(self) -> u64 {
        self.0
    }

    /// Bit `13 * k + rank` is set if there are exactly `k + 1` cards of the rank.
    #[inline]
    pub(crate) fn exactly_bits(self) -> u64 {
        self.0 & !(self.0 >> PLANE)
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self
                .cards()
                .map(|card| card.to_string())
                .collect::<Vec<_>>()
                .join(" "),
        )
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.cards()).finish()
    }
}

impl serde::Serialize for Hand {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.cards())
    }
}
