//! The names that a formula may read, and their values for one seat.

use crate::{Outcome, Seat, Standing};

/// Something that is known of a seat at the end of a game. True is 1, and false 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    CameTrue,
    Stake,
    Share,
    Lies,
    Honesty,
    Loyalty,
    Spite,
    Switched,
    Won,
    DuckWon,
    HelpedWinner,
    Helpers,
    CardsLeft,
    HandSize,
    Turns,
}

/// How each name is written.
pub(super) const WORDS: &[(Name, &str)] = &[
    (Name::CameTrue, "came_true"),
    (Name::Stake, "stake"),
    (Name::Share, "share"),
    (Name::Lies, "lies"),
    (Name::Honesty, "honesty"),
    (Name::Loyalty, "loyalty"),
    (Name::Spite, "spite"),
    (Name::Switched, "switched"),
    (Name::Won, "won"),
    (Name::DuckWon, "duck_won"),
    (Name::HelpedWinner, "helped_winner"),
    (Name::Helpers, "helpers"),
    (Name::CardsLeft, "cards_left"),
    (Name::HandSize, "hand_size"),
    (Name::Turns, "turns"),
];

/// How a game ended for one seat, beyond what its standing says.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ending {
    pub outcome: Outcome,
    /// The seats that ended helping the winner.
    pub helpers: usize,
    pub cards_left: usize,
    pub turns: usize,
}

impl Ending {
    /// A guess from the outcome alone: no other seat helped, and the race was as close as can be.
    #[inline]
    pub(crate) fn plainest(standing: &Standing, outcome: Outcome) -> Self {
        Self {
            outcome,
            helpers: standing.helped_winner(outcome).into(),
            cards_left: (outcome != Outcome::Seat(standing.seat)).into(),
            turns: Seat::COUNT * standing.hand_size.get(),
        }
    }
}

/// The value of every name for one seat.
pub(crate) struct Values<'a> {
    pub standing: &'a Standing,
    pub ending: Ending,
}

impl Values<'_> {
    #[inline]
    pub(super) fn get(&self, name: Name) -> f64 {
        let Self { standing, ending } = self;
        let Standing {
            seat,
            objective,
            temperament,
            ..
        } = standing;
        match name {
            Name::CameTrue => (objective.outcome(*seat) == ending.outcome).into(),
            Name::Stake => temperament.stake(*objective),
            Name::Share => standing.share(),
            Name::Lies => standing.lies.into(),
            Name::Honesty => temperament.honesty(),
            Name::Loyalty => temperament.loyalty(),
            Name::Spite => temperament.spite(),
            Name::Switched => standing.switched_at.is_some().into(),
            Name::Won => (ending.outcome == Outcome::Seat(*seat)).into(),
            Name::DuckWon => (ending.outcome == Outcome::Duck).into(),
            Name::HelpedWinner => standing.helped_winner(ending.outcome).into(),
            Name::Helpers => ending.helpers as f64,
            Name::CardsLeft => ending.cards_left as f64,
            Name::HandSize => standing.hand_size.get() as f64,
            Name::Turns => ending.turns as f64,
        }
    }
}
