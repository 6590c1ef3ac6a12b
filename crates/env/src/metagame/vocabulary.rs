use std::{fmt, str::FromStr};

use serde::{Serialize, Serializer};
use zugzwang_files::{InputError, input, refuse};

use super::remark;
use crate::{Remark, Seat, Table};

/// The remarks that may be made at one table. Each vocabulary has all of the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Vocabulary {
    /// Objectives, Aces, the highest card, and three requests.
    #[default]
    V1,
    /// Adds counts, whole hands, a limit to keep below, backing a seat and accusing one.
    V2,
}

impl Vocabulary {
    const ALL: [Self; 2] = [Self::V1, Self::V2];
    pub(crate) const LATEST: Self = Self::ALL[Self::ALL.len() - 1];

    /// The number that configs, records and positions call it by.
    pub const fn number(self) -> u32 {
        self as u32 + 1
    }

    /// Every remark that `speaker` can make, but for [`Remark::Hand`]: there are too many hands.
    pub fn remarks(self, speaker: Seat) -> impl Iterator<Item = Remark> {
        (0..self.size().min(remark::WHOLE_HAND))
            .map(move |index| Remark::from_index(index, speaker))
    }

    /// The number of indices of remarks.
    pub(crate) const fn size(self) -> usize {
        match self {
            Self::V1 => remark::REQUESTS.end,
            Self::V2 => remark::WHOLE_HAND + 1,
        }
    }

    /// Says why `speaker` cannot make `remark` at `table`, if it cannot.
    pub(crate) fn check(
        self,
        remark: Remark,
        speaker: Seat,
        table: &Table,
    ) -> Result<(), InputError> {
        let held = table.cards_left(speaker);
        match (remark.index(speaker), remark) {
            (Some(index), _) if index >= self.size() => refuse!(
                "`{remark}` is not in vocabulary {self}; ask for vocabulary {}",
                Self::LATEST
            ),
            (Some(_), Remark::Hand(named)) if named.hand().len() != held => refuse!(
                "`{remark}` names {} cards, and seat {speaker} holds {held} after this turn's card; name as many as it holds",
                named.hand().len()
            ),
            (Some(_), _) => Ok(()),
            (None, Remark::Count(..)) => {
                refuse!("`{remark}` is too many; a deck has four of a rank")
            }
            (None, Remark::Accuse(_)) => {
                refuse!("seat {speaker} cannot accuse itself; to own up, say `objective:duck`")
            }
            (None, Remark::NoneAbove(_)) => {
                refuse!("`{remark}` claims nothing; name a rank from 2 to Q, or say `no_ace`")
            }
            (None, _) => refuse!("seat {speaker} cannot say `{remark}`: nobody helps themselves"),
        }
    }
}

impl fmt::Display for Vocabulary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl FromStr for Vocabulary {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let number = text.trim().parse();
        match Self::ALL
            .into_iter()
            .find(|known| Ok(known.number()) == number)
        {
            Some(vocabulary) => Ok(vocabulary),
            None => refuse!(
                "{} is not a vocabulary; write a number from 1 to {}",
                input::quoted(text),
                Self::LATEST
            ),
        }
    }
}

impl Serialize for Vocabulary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.number())
    }
}

zugzwang_files::deserialize_from_text!(Vocabulary, "a vocabulary");
