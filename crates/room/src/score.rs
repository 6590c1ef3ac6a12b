use serde::{Deserialize, Serialize};
use zugzwang_agent::SeatedGame;
use zugzwang_env::Seat;

use crate::points;

/// The results of a room's finished games. In a [`Scene`](crate::Scene) its lists are by seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Score {
    /// The games that each player won.
    pub wins: [u64; Seat::COUNT],
    /// The games that the Duck won.
    pub duck_wins: u64,
    /// The games that were given up before their end, which nobody won.
    pub abandoned: u64,
    /// What each player has been paid in all, at stakes that are the same for everyone.
    pub payoffs: [f64; Seat::COUNT],
}

impl Score {
    /// Adds a finished game to a score whose lists are by player.
    pub(crate) fn add(&mut self, finished: &SeatedGame) {
        self.duck_wins += u64::from(finished.duck_won());
        for player in 0..Seat::COUNT {
            self.wins[player] += u64::from(finished.won(player));
            let paid = points::payoff(&finished.game, finished.seats[player], &[]);
            self.payoffs[player] += paid.unwrap_or_default();
        }
    }

    /// The same score with its lists by seat, as the players sit in `seated`.
    pub(crate) fn by_seat(&self, seated: &SeatedGame) -> Self {
        Self {
            wins: Seat::ALL.map(|seat| self.wins[seated.player_at(seat)]),
            payoffs: Seat::ALL.map(|seat| self.payoffs[seated.player_at(seat)]),
            ..*self
        }
    }
}
