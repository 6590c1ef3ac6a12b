//! A game as a table gives it out: a record, and who sat where.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use zugzwang_env::{Record, Replay, Seat};
use zugzwang_files::{InputError, input};

use crate::{Reveal, json::text, names::Names, points::Handover, reveal::Paid};

/// Any record. It parses from its JSON, and displays as one line of it.
pub(crate) struct Recorded {
    pub replay: Replay,
    /// None unless it was played at a table.
    pub room: Option<Company>,
}

/// What a table adds to a record, under the key `room`.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Company {
    /// Where the person sat whose copy it is.
    pub seat: Option<Seat>,
    /// By seat: the agent that played, or none for a person.
    pub bots: [Option<String>; Seat::COUNT],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub handovers: Vec<Handover>,
}

#[derive(Serialize, Deserialize)]
struct WithRoom<T> {
    #[serde(flatten)]
    record: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<Company>,
}

impl Recorded {
    pub(crate) fn own_seat(&self) -> Option<Seat> {
        self.room.as_ref()?.seat
    }

    /// The name that the record gives `seat`, if any.
    pub(crate) fn name(&self, seat: Seat) -> Option<&str> {
        Some(&self.replay.players.as_ref()?[seat.index()])
    }

    /// The agent at `seat`. Away from a table, players are named for theirs.
    pub(crate) fn agent(&self, seat: Seat) -> Option<&str> {
        match &self.room {
            Some(room) => room.bots[seat.index()].as_deref(),
            None => self.name(seat),
        }
    }

    /// Namesakes, and players with no name, are numbered in order of play.
    pub(crate) fn names(&self) -> Names {
        let name_at = |seat: Seat| {
            let name = input::printable(self.name(seat).unwrap_or("Player"));
            let is_shared = seat
                .others()
                .map(|other| self.name(other))
                .contains(&self.name(seat));
            if is_shared {
                return format!("{name} {}", seat.index() + 1);
            }
            name.to_string()
        };
        let handovers = self.room.as_ref().map_or(&[][..], |room| &room.handovers);
        Names::given(self.own_seat(), Seat::ALL.map(name_at)).after(handovers)
    }

    pub(crate) fn reveal(&self) -> Reveal {
        let paid = match self.room {
            Some(_) => Paid::ByRoom,
            None => Paid::AsRecorded(self.replay.function_payoffs),
        };
        Reveal::of(&self.replay.game, &self.names(), paid, self.to_string())
    }
}

impl FromStr for Recorded {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        // A user may have kept anything of their own under that key.
        let room = serde_json::from_str::<WithRoom<()>>(text).ok();
        Ok(Self {
            replay: text.parse()?,
            room: room.and_then(|written| written.room),
        })
    }
}

impl fmt::Display for Recorded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text(&WithRoom::<Record> {
            record: self.replay.record(),
            room: self.room.clone(),
        }))
    }
}
