use std::fmt;

use zugzwang_files::{InputError, refuse};

use crate::{Rank, Ranks};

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
