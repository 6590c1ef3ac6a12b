//! What the seats are called, and objectives and remarks in those words.

use zugzwang_env::{Objective, Remark, Seat};

/// The reader's own seat, and then the others in order of play.
const AROUND_THE_TABLE: [&str; Seat::COUNT] = ["You", "West", "North", "East"];

/// Who is reading.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Names {
    /// The player at this seat.
    From(Seat),
    /// An onlooker, to whom the seats have only numbers.
    Numbered,
}

impl Names {
    /// The name of `seat` at the start of a sentence.
    pub(crate) fn of(self, seat: Seat) -> String {
        match self {
            Self::From(reader) => AROUND_THE_TABLE[seat.distance_from(reader)].into(),
            Self::Numbered => format!("Seat {seat}"),
        }
    }

    /// The name of `seat` inside a sentence.
    pub(crate) fn within_sentence(self, seat: Seat) -> String {
        match self {
            Self::From(reader) if reader != seat => self.of(seat),
            _ => self.of(seat).to_lowercase(),
        }
    }

    pub(crate) fn by_seat(self) -> [String; Seat::COUNT] {
        Seat::ALL.map(|seat| self.of(seat))
    }

    pub(crate) fn remark(self, remark: Remark) -> String {
        remark.sentence(|seat| self.within_sentence(seat))
    }

    /// Words that can follow "to".
    pub(crate) fn objective(self, objective: Objective) -> String {
        match objective {
            Objective::Win => "win".into(),
            Objective::Help(seat) => format!("help {}", self.within_sentence(seat)),
            Objective::Duck => "side with the Duck".into(),
            other => other.to_string(),
        }
    }
}
