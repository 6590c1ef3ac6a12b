use serde::Serialize;

use crate::{Game, Outcome, Rank, Seat};

/// Where a game stands. It serializes as the output of `zugzwang replay --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Status {
    /// How the game ended, if it has.
    pub outcome: Option<Outcome>,
    /// The cards on the pile, the opening one aside.
    pub turns: usize,
    /// The number of cards that each seat holds.
    pub cards_left: [usize; Seat::COUNT],
    /// The Duck's face-down cards.
    pub duck_left: usize,
    /// The seat that must act.
    pub to_move: Option<Seat>,
    /// The ranks that it may play, ascending.
    pub legal: Vec<Rank>,
    /// What each seat is paid, at the end.
    pub payoffs: Option<[f64; Seat::COUNT]>,
}

impl Game {
    /// Where the game stands.
    pub fn status(&self) -> Status {
        let to_play = self.view_to_move().filter(|view| !view.card_landed);
        Status {
            outcome: self.outcome(),
            turns: self.table.turns(),
            cards_left: Seat::ALL.map(|seat| self.table.cards_left(seat)),
            duck_left: self.table.duck_left(),
            to_move: self.to_move(),
            legal: to_play.iter().flat_map(|view| view.playable()).collect(),
            payoffs: self.payoffs(),
        }
    }
}
