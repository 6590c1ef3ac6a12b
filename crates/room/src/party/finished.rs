//! A game that is over, for its players to look back on.

use serde::{Deserialize, Serialize};
use zugzwang_env::{HandSize, Outcome, Record, Seat};
use zugzwang_files::{InputError, refuse};

use super::{Party, Plan, PlayerChoice, Roster};
use crate::{Reveal, names::Names};

/// A finished game, and who played it. These fields are part of the data file's format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FinishedGame {
    pub record: Record,
    /// By seat.
    pub names: [String; Seat::COUNT],
    /// By seat: the agent that played, or none for a person.
    pub bots: [Option<String>; Seat::COUNT],
    pub practice: bool,
}

/// How a game went for one seat.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct GameResult {
    #[cfg_attr(feature = "ts", ts(type = "Seat"))]
    pub seat: Seat,
    pub names: [String; Seat::COUNT],
    #[cfg_attr(feature = "ts", ts(type = "Seat | \"duck\""))]
    pub outcome: Outcome,
    /// Whether the seat got what it played for.
    pub came_true: bool,
    pub payoff: f64,
    #[cfg_attr(feature = "ts", ts(type = "number"))]
    pub hand_size: HandSize,
    pub practice: bool,
}

impl Party {
    /// The present game, if it is over.
    pub fn finished_game(&self) -> Option<FinishedGame> {
        let room = self.room.as_ref().filter(|room| room.is_over())?;
        let scene = room.public_scene();
        Some(FinishedGame {
            record: room.record(),
            names: self.names(room, None).by_seat(),
            bots: scene.bots,
            practice: room.practice,
        })
    }

    /// Where `player` sits in the present game.
    pub fn seat_of(&self, player: usize) -> Seat {
        self.options.seat.after(player)
    }
}

impl FinishedGame {
    pub fn result(&self, seat: Seat) -> Result<GameResult, InputError> {
        let game = self.record.replay()?;
        let (Some(outcome), Some(payoffs)) = (game.outcome(), game.payoffs()) else {
            refuse!("its record stops before the end");
        };
        Ok(GameResult {
            seat,
            names: self.names.clone(),
            outcome,
            came_true: game.standing(seat).objective.outcome(seat) == outcome,
            payoff: payoffs[seat.index()],
            hand_size: game.deal().hand_size(),
            practice: self.practice,
        })
    }

    pub fn reveal(&self, seat: Seat) -> Result<Reveal, InputError> {
        let names = Names::given(Some(seat), self.names.clone());
        Ok(Reveal::named(&self.record.replay()?, &names))
    }

    /// A party in which the person at `seat` plays the same cards against the same bots. The default
    /// opponent takes the other people's places.
    pub fn replay(&self, seat: Seat, roster: &Roster) -> Plan {
        let choice = |player: usize| {
            let at = seat.after(player).index();
            if player == 0 {
                let name = self.names[at].clone();
                return PlayerChoice::Person { name };
            }
            let agent = self.bots[at].clone().filter(|agent| roster.has(agent));
            PlayerChoice::Bot { agent }
        };
        Plan {
            players: std::array::from_fn(choice),
            hand_size: None,
            seat: Some(seat),
            replay: Some(self.record.to_string()),
        }
    }
}
