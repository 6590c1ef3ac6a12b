//! A game that is over, as it is kept for its players to look back on.

use serde::{Deserialize, Serialize};
use zugzwang_env::{Record, Seat};

use super::Lobby;

/// A finished game, and who played it. These fields are part of the stored formats.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FinishedGame {
    pub(crate) record: Record,
    /// By seat.
    pub(crate) names: [String; Seat::COUNT],
    /// By seat: the agent that played, or none for a person.
    pub(crate) bots: [Option<String>; Seat::COUNT],
    pub(crate) practice: bool,
}

/// A game in one person's list.
pub struct KeptGame {
    /// A later game has a higher one.
    pub id: i64,
    /// In Unix seconds.
    pub finished_at: i64,
    /// Where the person sat.
    pub seat: Seat,
    /// The game.
    pub game: FinishedGame,
}

impl Lobby {
    /// The present game, if it is over and was not so in the same lobby as it stood `before`.
    pub fn finished_since(&self, before: Option<&Self>) -> Option<FinishedGame> {
        let was_over = |before: &Self| before.game == self.game && !before.is_in_mid_game();
        if self.is_in_mid_game() || before.is_some_and(was_over) {
            return None;
        }
        let room = self.room.as_ref()?;
        Some(FinishedGame {
            record: room.record(),
            names: self.names(room, None).by_seat(),
            bots: room.public_scene().bots,
            practice: room.practice,
        })
    }
}
