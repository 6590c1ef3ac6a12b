use std::{fmt, str::FromStr};

use serde::{Serialize, Serializer};
use zugzwang_files::{InputError, input, refuse};

use super::remark;
use crate::{Remark, Seat};

/// Which remarks may be made at a table. It changes nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "number"))]
pub enum Vocabulary {
    /// Only objectives, Aces, the highest card, and `play_low`, `play_high` and `help_me`.
    V1,
    /// Every remark.
    #[default]
    V2,
}

impl Vocabulary {
    /// The number that configs, records and positions call it by.
    pub const fn number(self) -> u32 {
        self as u32 + 1
    }

    /// Every remark that `speaker` can make, but for [`Remark::Hand`]: there are too many hands.
    pub fn remarks(self, speaker: Seat) -> impl Iterator<Item = Remark> {
        let indices = (0..self.size()).filter(|&index| index != remark::WHOLE_HAND);
        indices.map(move |index| Remark::from_index(index, speaker))
    }

    /// The number of indices of remarks.
    pub(crate) const fn size(self) -> usize {
        match self {
            Self::V1 => remark::REQUESTS.end,
            Self::V2 => remark::COUNT,
        }
    }

    /// Says why `speaker`, who holds `held` cards, cannot make `remark`, if it cannot.
    pub(crate) fn check(
        self,
        remark: Remark,
        speaker: Seat,
        held: usize,
    ) -> Result<(), InputError> {
        match (remark.index(speaker), remark) {
            (Some(index), _) if index >= self.size() => {
                refuse!("`{remark}` is not in vocabulary {self}; ask for vocabulary 2")
            }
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
        match text.trim().parse() {
            Ok(1) => Ok(Self::V1),
            Ok(2) => Ok(Self::V2),
            _ => refuse!(
                "{} is not a vocabulary; write a number from 1 to 2",
                input::quoted(text)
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
