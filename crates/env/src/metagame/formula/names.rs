//! The names that a formula may read, and their values for one seat.

use crate::{Game, Objective, Outcome, Seat, Standing, View};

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
pub(super) const WORDS: [(Name, &str); 15] = [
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
    outcome: Outcome,
    /// The seats that ended helping the winner.
    helpers: usize,
    cards_left: usize,
    turns: usize,
}

impl Ending {
    /// The real ending of `game`, which came to `outcome`.
    pub(crate) fn of(game: &Game, outcome: Outcome, seat: Seat) -> Self {
        let helped = |seat: &Seat| helped_winner(game.standing(*seat), outcome);
        Self {
            outcome,
            helpers: Seat::ALL.into_iter().filter(helped).count(),
            cards_left: game.table().cards_left(seat),
            turns: game.table().turns(),
        }
    }

    /// A guess from the outcome alone: no other seat helped, and the race was as close as can be.
    #[inline]
    pub(crate) fn plainest(standing: &Standing, outcome: Outcome) -> Self {
        Self {
            outcome,
            helpers: helped_winner(standing, outcome).into(),
            cards_left: (outcome != Outcome::Seat(standing.seat)).into(),
            turns: Seat::COUNT * standing.hand_size.get(),
        }
    }

    /// Every ending in `outcome` that the game of `view` could come to, among some that it could not.
    pub(crate) fn all(view: &View, outcome: Outcome) -> Vec<Self> {
        let table = view.table();
        let in_hands: usize = Seat::ALL.map(|seat| table.cards_left(seat)).iter().sum();
        let most_turns = table.turns() + in_hands + table.duck_left();
        let most_helpers = if outcome == Outcome::Duck {
            0
        } else {
            Seat::COUNT - 1
        };
        let won = outcome == Outcome::Seat(view.seat());
        let hand_sizes = if won { 0..=0 } else { 1..=view.hand().len() };

        let mut endings = Vec::new();
        for cards_left in hand_sizes {
            for helpers in helped_winner(view.standing(), outcome).into()..=most_helpers {
                for turns in table.turns()..=most_turns {
                    endings.push(Self {
                        outcome,
                        helpers,
                        cards_left,
                        turns,
                    });
                }
            }
        }
        endings
    }
}

#[inline]
fn helped_winner(standing: &Standing, outcome: Outcome) -> bool {
    matches!(standing.objective, Objective::Help(seat) if outcome == Outcome::Seat(seat))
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
            Name::HelpedWinner => helped_winner(standing, ending.outcome).into(),
            Name::Helpers => ending.helpers as f64,
            Name::CardsLeft => ending.cards_left as f64,
            Name::HandSize => standing.hand_size.get() as f64,
            Name::Turns => ending.turns as f64,
        }
    }
}
