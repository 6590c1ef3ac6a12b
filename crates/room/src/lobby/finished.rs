//! A game that is over. It stays as it ended, whoever comes and goes afterwards.

use serde::{Deserialize, Serialize};
use zugzwang_env::{Outcome, Record, Replay, Seat};
use zugzwang_files::InputError;

use super::{Lobby, Scoreboard};
use crate::{
    points::{self, Handover},
    recorded::{Company, Recorded},
};

/// A finished game, and who played it. These fields are part of the stored formats.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FinishedGame {
    pub(crate) record: Record,
    /// By seat.
    pub(crate) names: [String; Seat::COUNT],
    /// By seat: the agent that played, or none for a person.
    pub(crate) bots: [Option<String>; Seat::COUNT],
    pub(crate) practice: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    handovers: Vec<Handover>,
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

/// A lobby's latest finished game. It is kept while the next is played, so that nobody misses it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Ending {
    /// Its number among the lobby's games.
    pub number: u64,
    pub game: FinishedGame,
    /// The player at each seat.
    pub sitters: [usize; Seat::COUNT],
    /// Where place 0 was.
    pub seat: Seat,
    /// The evening as this game left it.
    pub evening: Scoreboard,
}

impl FinishedGame {
    /// The copy of whoever sat at `seat`, or else of an onlooker.
    pub(crate) fn recorded(&self, seat: Option<Seat>) -> Result<Recorded, InputError> {
        Ok(Recorded {
            replay: Replay {
                game: self.record.replay()?,
                players: Some(self.names.clone()),
                function_payoffs: None,
            },
            room: Some(Company {
                seat,
                bots: self.bots.clone(),
                handovers: self.handovers.clone(),
            }),
        })
    }
}

impl Lobby {
    /// The game that has finished since the same lobby stood as `before`, if any.
    pub fn finished_since(&self, before: Option<&Self>) -> Option<&FinishedGame> {
        let ending = self.ending.as_ref()?;
        let earlier = before.and_then(|before| before.ending.as_ref());
        let is_new = earlier.is_none_or(|earlier| earlier.number != ending.number);
        is_new.then_some(&ending.game)
    }

    /// Scores the present game, if its latest turn has ended it.
    pub(super) fn score_if_over(&mut self) {
        let Some(room) = self.room.as_ref().filter(|room| room.is_over()) else {
            return;
        };
        if !room.practice {
            let game = &room.seated.game;
            for (place, &player) in self.places.iter().enumerate() {
                let seat = room.seat_of(place);
                let tally = &mut self.players[player].tally;
                tally.deals += 1;
                tally.wins += u64::from(game.outcome() == Some(Outcome::Seat(seat)));
                tally.points += points::payoff(game, seat, &room.handovers).unwrap_or_default();
            }
            let names = self.names(room, None);
            self.evening.add(game, &names);
        }
        self.keep_ending();
    }

    pub(super) fn keep_ending(&mut self) {
        let Some(room) = self.finished_room() else {
            return;
        };
        self.ending = Some(Ending {
            number: self.game,
            game: FinishedGame {
                record: room.record(),
                names: self.names(room, None).by_seat(),
                bots: room.bots(),
                practice: room.practice,
                handovers: room.handovers.clone(),
            },
            sitters: Seat::ALL.map(|seat| self.player_at(seat)),
            seat: self.seat,
            evening: self.scoreboard(),
        });
    }
}
