use std::{fmt, str::FromStr};

use serde::Serialize;
use zugzwang_files::{InputError, input::quoted};

/// One of the four places at the table. Seat 0 moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "number"))]
pub struct Seat(u8);

impl Seat {
    /// The number of seats.
    pub const COUNT: usize = 4;
    /// The seats in order of play.
    pub const ALL: [Self; Self::COUNT] = [Self(0), Self(1), Self(2), Self(3)];

    /// The seat's number, from 0 to 3.
    #[inline]
    pub fn index(self) -> usize {
        // The remainder changes nothing, and spares every caller a bounds check.
        usize::from(self.0) % Self::COUNT
    }

    /// The seat that plays `steps` turns after this one.
    #[inline]
    pub fn after(self, steps: usize) -> Self {
        Self(((self.index() + steps % Self::COUNT) % Self::COUNT) as u8)
    }

    /// How many turns after `other` this seat plays, from 0 to 3.
    #[inline]
    pub fn distance_from(self, other: Self) -> usize {
        (self.index() + Self::COUNT - other.index()) % Self::COUNT
    }

    /// The other three seats, the next to play first.
    #[inline]
    pub fn others(self) -> [Self; 3] {
        [self.after(1), self.after(2), self.after(3)]
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Seat {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let seat = text
            .trim()
            .parse()
            .ok()
            .and_then(|index: usize| Self::ALL.get(index));
        seat.copied().ok_or_else(|| {
            InputError::new(format!("{} is not a seat; seats are 0 to 3", quoted(text)))
        })
    }
}

zugzwang_files::deserialize_from_text!(Seat, "a seat");
