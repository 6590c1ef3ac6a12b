use std::{fmt, str::FromStr};

use zugzwang_files::{InputError, input, refuse};

use crate::Seat;

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "number | \"duck\""))]
pub enum Outcome {
    /// This seat shed its last card.
    Seat(Seat),
    /// The Duck turned its last card.
    Duck,
}

impl Outcome {
    /// The number of outcomes.
    pub const COUNT: usize = 5;

    /// The winner's seat number, or 4 for the Duck.
    #[inline]
    pub fn index(self) -> usize {
        self.index_from(Seat::ALL[0])
    }

    /// 0 if `seat` wins, 1 to 3 for the seats after it, 4 for the Duck.
    #[inline]
    pub fn index_from(self, seat: Seat) -> usize {
        match self {
            Self::Seat(winner) => winner.distance_from(seat),
            Self::Duck => Seat::COUNT,
        }
    }

    /// The seat that wins; `None` for the Duck.
    #[inline]
    pub fn winner(self) -> Option<Seat> {
        match self {
            Self::Seat(winner) => Some(winner),
            Self::Duck => None,
        }
    }

    /// Every outcome, in the order of [`index_from`](Self::index_from).
    #[inline]
    pub fn all_from(seat: Seat) -> [Self; Self::COUNT] {
        let [second, third, fourth] = seat.others().map(Self::Seat);
        [Self::Seat(seat), second, third, fourth, Self::Duck]
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seat(seat) => write!(f, "seat {seat}"),
            Self::Duck => f.write_str("the Duck"),
        }
    }
}

impl serde::Serialize for Outcome {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Seat(seat) => seat.serialize(serializer),
            Self::Duck => serializer.serialize_str("duck"),
        }
    }
}

/// The outcome that a player is playing for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string"))]
pub enum Objective {
    /// To go out first.
    #[default]
    Win,
    /// That this other seat goes out first.
    Help(Seat),
    /// That the Duck runs out and everyone loses.
    Duck,
}

impl Objective {
    /// The names of the kinds of objective, in the order of [`kind`](Self::kind).
    pub const KINDS: [&str; 3] = ["win", "help", "duck"];

    /// The objective of a player at `seat` who wants `outcome`.
    #[inline]
    pub fn wanting(outcome: Outcome, seat: Seat) -> Self {
        match outcome {
            Outcome::Seat(winner) if winner == seat => Self::Win,
            Outcome::Seat(winner) => Self::Help(winner),
            Outcome::Duck => Self::Duck,
        }
    }

    /// Every objective of a player at `seat`, in the order of [`index_from`](Self::index_from).
    #[inline]
    pub fn all_at(seat: Seat) -> [Self; Outcome::COUNT] {
        Outcome::all_from(seat).map(|outcome| Self::wanting(outcome, seat))
    }

    /// The outcome that a player at `seat` wants with this objective.
    #[inline]
    pub fn outcome(self, seat: Seat) -> Outcome {
        match self {
            Self::Win => Outcome::Seat(seat),
            Self::Help(target) => Outcome::Seat(target),
            Self::Duck => Outcome::Duck,
        }
    }

    /// For a player at `seat`: 0 to win, 1 to 3 to help the seats after it, 4 for the Duck.
    #[inline]
    pub fn index_from(self, seat: Seat) -> usize {
        self.outcome(seat).index_from(seat)
    }

    /// 0 to win, 1 to help anyone, 2 for the Duck.
    #[inline]
    pub fn kind(self) -> usize {
        match self {
            Self::Win => 0,
            Self::Help(_) => 1,
            Self::Duck => 2,
        }
    }

    /// The same objective after each seat has moved to `seats[seat]`.
    #[must_use]
    pub fn reseated(self, seats: [Seat; Seat::COUNT]) -> Self {
        match self {
            Self::Help(target) => Self::Help(seats[target.index()]),
            other => other,
        }
    }

    /// The objective that `seat` has if it is given this one: one that is to help itself plays to win.
    #[inline]
    #[must_use]
    pub fn at(self, seat: Seat) -> Self {
        Self::wanting(self.outcome(seat), seat)
    }

    /// The objective in words that can follow "to", with `name` saying what a seat is called.
    pub fn in_words(self, name: impl Fn(Seat) -> String) -> String {
        match self {
            Self::Win => "win".into(),
            Self::Help(seat) => format!("help {}", name(seat)),
            Self::Duck => "side with the Duck".into(),
        }
    }

    /// Checks that a player at `seat` can hold this objective.
    ///
    /// # Errors
    /// If the player would be helping itself.
    pub fn check(self, seat: Seat) -> Result<(), InputError> {
        if self == Self::Help(seat) {
            refuse!("player {seat} cannot help itself; write `win`, or name another player");
        }
        Ok(())
    }
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Help(target) => write!(f, "help:{target}"),
            other => f.write_str(Self::KINDS[other.kind()]),
        }
    }
}

impl FromStr for Objective {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match input::token(text).as_str() {
            "win" => Ok(Self::Win),
            "duck" => Ok(Self::Duck),
            token => match token.strip_prefix("help:") {
                Some(target) => target.parse().map(Self::Help),
                None => refuse!(
                    "{} is not an objective; write win, help:SEAT or duck",
                    input::quoted(text)
                ),
            },
        }
    }
}

zugzwang_files::serde_as_text!(Objective, "an objective");
