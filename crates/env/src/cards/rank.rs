use std::{fmt, str::FromStr};

use zugzwang_files::{InputError, input::quoted};

const NAMES: [&str; Rank::COUNT] = [
    "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A",
];
const SUITS: &str = "CDHS♣♦♥♠♧♢♡♤";

/// A card. Suits never matter, so a card is only its rank: 2 is lowest, the Ace last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string"))]
pub struct Rank(pub(crate) u8);

impl Rank {
    /// The number of ranks.
    pub const COUNT: usize = 13;
    /// The lowest card.
    pub const TWO: Self = Self(0);
    /// The highest card: only an Ace goes on it.
    pub const KING: Self = Self(11);
    /// The wild card: it goes on anything, and anything goes on it.
    pub const ACE: Self = Self(12);

    /// The rank with this index: 0 is a 2 and 12 an Ace.
    pub fn from_index(index: usize) -> Option<Self> {
        (index < Self::COUNT).then_some(Self(index as u8))
    }

    /// 0 for a 2, up to 12 for an Ace.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The ranks that may be played on this one.
    #[inline]
    pub fn followers(self) -> Ranks {
        let first = if self == Self::ACE { 0 } else { self.0 + 1 };
        Ranks((Ranks::ALL.0 >> first) << first)
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[self.index()])
    }
}

impl fmt::Debug for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Rank {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        // Emoji keyboards put a variation selector after a suit.
        let card = text
            .trim()
            .trim_end_matches(['\u{fe0e}', '\u{fe0f}'])
            .to_ascii_uppercase();
        let name = card
            .strip_suffix(|c| SUITS.contains(c))
            .unwrap_or(&card)
            .trim_end();
        let name = if name == "T" { "10" } else { name };
        NAMES
            .iter()
            .position(|&known| known == name)
            .and_then(Self::from_index)
            .ok_or_else(|| {
                InputError::new(format!(
                    "{} is not a card; write 2 to 10, J, Q, K or A",
                    quoted(text)
                ))
            })
    }
}

zugzwang_files::serde_as_text!(Rank, "a card");

/// A set of ranks. It iterates in ascending order, the Ace last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ranks(pub(crate) u16);

impl Ranks {
    /// Every rank.
    pub const ALL: Self = Self((1 << Rank::COUNT) - 1);

    /// The set of one rank.
    #[inline]
    pub fn only(rank: Rank) -> Self {
        Self(1 << rank.0)
    }

    /// The ranks that are in either set.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The ranks of this set that are not in `other`.
    #[inline]
    #[must_use]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether `rank` is in the set.
    #[inline]
    pub fn contains(self, rank: Rank) -> bool {
        (self.0 >> rank.0) & 1 == 1
    }

    /// Whether the set has no rank.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The ranks of the set that come before `rank`.
    #[inline]
    pub fn below(self, rank: Rank) -> Self {
        Self(self.0 & ((1 << rank.0) - 1))
    }

    /// The highest rank other than the Ace.
    #[inline]
    pub fn highest(self) -> Option<Rank> {
        self.below(Rank::ACE)
            .0
            .checked_ilog2()
            .map(|index| Rank(index as u8))
    }
}

impl Iterator for Ranks {
    type Item = Rank;

    #[inline]
    fn next(&mut self) -> Option<Rank> {
        let lowest = (self.0 != 0).then(|| Rank(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Ranks {}

impl fmt::Display for Ranks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self
                .map(|rank| NAMES[rank.index()])
                .collect::<Vec<_>>()
                .join(" "),
        )
    }
}
