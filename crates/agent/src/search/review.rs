//! Looking back over one seat's game.

use serde::Serialize;
use zugzwang_env::{Outcome, Rank, Seat, Seed, SeenGame, SeenTurn};
use zugzwang_files::InputError;

use super::{
    bounds::{has_stake_left, score_bounds},
    comparison::Gain,
    thinker::{Searcher, Thinker},
};
use crate::Decision;

/// One seat's cards, judged on what it knew at the time. It serializes as a line of `zugzwang review`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Review {
    /// The seat.
    pub seat: Seat,
    /// What each cost is counted in.
    pub unit: CostUnit,
    /// Each turn on which it had a choice of cards.
    pub turns: Vec<ReviewedTurn>,
    /// The odds at each of its turns, forced and stuck ones too.
    pub odds: Vec<OddsAtTurn>,
    /// The number of `turns`.
    pub choices: usize,
    /// Those of them where another card was clearly better, the costliest first.
    pub mistakes: Vec<ReviewedTurn>,
}

impl Review {
    /// Adds to the odds the certainty of `outcome`, which came after so many `turns`.
    pub fn end_with(&mut self, outcome: Outcome, turns: usize) {
        let mut odds = [0.0; Outcome::COUNT];
        odds[outcome.index()] = 1.0;
        self.odds.push(OddsAtTurn {
            turn: turns,
            odds,
            ci95: odds.map(|chance| [chance; 2]),
        });
    }
}

/// What a mistake gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub enum CostUnit {
    /// The chance of the objective then held.
    Odds,
    /// The mean payoff, under a formula that is more than one prize.
    Payoff,
}

/// One choice of a card.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ReviewedTurn {
    /// The game's turn, from 0.
    pub turn: usize,
    /// The card that was played.
    pub played: Rank,
    /// A clearly better card, or else the one played.
    pub best: Rank,
    /// What was given up, in the review's unit; 0 unless it was a mistake.
    pub cost: f64,
    /// The cost's 95% interval.
    pub ci95: [f64; 2],
}

impl ReviewedTurn {
    /// Whether another card was clearly better.
    pub fn is_mistake(&self) -> bool {
        self.played != self.best
    }
}

/// The chance of each outcome at the start of one turn: seats 0 to 3, then the Duck.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct OddsAtTurn {
    /// The game's turn, from 0.
    pub turn: usize,
    /// The chances, if the seat plays the best card.
    pub odds: [f64; Outcome::COUNT],
    /// The 95% interval of each.
    pub ci95: [[f64; 2]; Outcome::COUNT],
}

impl Thinker {
    /// Reviews the cards of one seat.
    ///
    /// # Errors
    /// If no deal fits what the seat saw.
    pub fn review(&self, game: &SeenGame, seed: Seed) -> Result<Review, InputError> {
        let is_one_prize = game.payoff().is_one_prize();
        let mut review = Review {
            seat: game.seat(),
            unit: if is_one_prize {
                CostUnit::Odds
            } else {
                CostUnit::Payoff
            },
            turns: Vec::new(),
            odds: Vec::new(),
            choices: 0,
            mistakes: Vec::new(),
        };
        for SeenTurn {
            view,
            history,
            played,
            ..
        } in game.turns()
        {
            let turn = view.turn();
            let searcher = self
                .at(&Decision::new(
                    *view,
                    Some(history),
                    seed.child(turn as u64),
                ))
                .map_err(|error| error.at(format_args!("turn {turn}")))?;
            let mut best = *played;
            if let Some(played) = played.filter(|_| view.legal().is_choice()) {
                let (better, cost) = searcher
                    .better_than(played)
                    .unwrap_or((played, Gain::exactly(0.0)));
                review.turns.push(ReviewedTurn {
                    turn,
                    played,
                    best: better,
                    cost: cost.mean,
                    ci95: cost.ci95,
                });
                best = Some(better);
            }
            let chances = searcher.odds_after(&searcher.card_view(), best);
            review.odds.push(OddsAtTurn {
                turn,
                odds: chances.map(|chance| chance.odds),
                ci95: chances.map(|chance| chance.ci95),
            });
        }
        review.choices = review.turns.len();
        review.mistakes = review.turns.clone();
        review.mistakes.retain(ReviewedTurn::is_mistake);
        review.mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        Ok(review)
    }
}

impl Searcher<'_> {
    /// A card that is clearly better than `played`, and by how much.
    fn better_than(&self, played: Rank) -> Option<(Rank, Gain)> {
        if !has_stake_left(&self.view) {
            return None;
        }
        let best = self.weigh_cards(played).best;
        if best == played {
            return None;
        }
        // The best of many cards was also lucky in the worlds that chose it, so others price it.
        let cards = [best, played];
        let bounds = cards.map(|card| score_bounds(&self.card_view(), card));
        let gain = self
            .compare(&cards, self.seed.named("second opinion"))
            .gain(0, 1, bounds);
        gain.is_clear().then_some((best, gain))
    }
}
