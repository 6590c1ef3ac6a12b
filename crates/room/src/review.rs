//! One seat's game, judged on what it knew at the time.

use serde::Serialize;
use zugzwang_agent::CostUnit;
use zugzwang_env::{Game, Outcome, Rank, Seat, SeenGame};
use zugzwang_files::InputError;

use crate::judge;

/// The odds and the mistakes of one seat. Turns count from 0, as in `zugzwang replay`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Review {
    /// The seat that is judged.
    #[cfg_attr(feature = "ts", ts(type = "Seat"))]
    pub seat: Seat,
    /// The odds at each of its turns, and last the certainty at the end, if the game has one.
    pub odds: Vec<OddsAtTurn>,
    /// The number of turns on which it had a choice of cards.
    pub choices: usize,
    /// What a mistake's cost is counted in: the odds of the objective then held, or under most
    /// formulas the payoff.
    #[cfg_attr(feature = "ts", ts(type = "\"odds\" | \"payoff\""))]
    pub unit: CostUnit,
    /// The choices where another card was clearly better, the costliest first.
    pub mistakes: Vec<Mistake>,
}

/// How the game looked to a seat at one of its turns, if it then played the best card.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct OddsAtTurn {
    /// The turn.
    pub turn: usize,
    /// The chance of each seat, and then of the Duck.
    pub odds: [f64; Outcome::COUNT],
    /// The 95% interval of each.
    pub ci95: [[f64; 2]; Outcome::COUNT],
}

/// A card that was clearly worse than another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Mistake {
    /// The turn.
    pub turn: usize,
    /// The card that was played.
    #[cfg_attr(feature = "ts", ts(type = "Rank"))]
    pub played: Rank,
    /// The better card.
    #[cfg_attr(feature = "ts", ts(type = "Rank"))]
    pub best: Rank,
    /// What was given up, in the review's unit.
    pub cost: f64,
    /// The cost's 95% interval.
    pub ci95: [f64; 2],
}

impl OddsAtTurn {
    fn certain(outcome: Outcome, turn: usize) -> Self {
        let mut odds = [0.0; Outcome::COUNT];
        odds[outcome.index()] = 1.0;
        let ci95 = odds.map(|chance| [chance; 2]);
        Self { turn, odds, ci95 }
    }
}

impl Review {
    /// Judges `seat` in any game. It searches each of the seat's turns, which takes seconds.
    ///
    /// # Errors
    /// If the search fails.
    pub fn of(game: &Game, seat: Seat) -> Result<Self, InputError> {
        let mut review = Self::of_seen(&SeenGame::of(game, seat))?;
        if let Some(outcome) = game.outcome() {
            review.end_with(outcome, game.turns().len());
        }
        Ok(review)
    }

    pub(crate) fn end_with(&mut self, outcome: Outcome, turn: usize) {
        self.odds.push(OddsAtTurn::certain(outcome, turn));
    }

    pub(crate) fn of_seen(seen: &SeenGame) -> Result<Self, InputError> {
        let review = judge::review(seen)?;

        let mut odds = Vec::new();
        for at_turn in &review.odds {
            odds.push(OddsAtTurn {
                turn: at_turn.turn,
                odds: at_turn.odds,
                ci95: at_turn.ci95,
            });
        }
        let mut mistakes = Vec::new();
        for choice in review.turns.iter().filter(|choice| choice.is_mistake()) {
            mistakes.push(Mistake {
                turn: choice.turn,
                played: choice.played,
                best: choice.best,
                cost: choice.cost,
                ci95: choice.ci95,
            });
        }
        mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        Ok(Self {
            seat: seen.seat(),
            odds,
            choices: review.turns.len(),
            unit: review.unit,
            mistakes,
        })
    }
}
