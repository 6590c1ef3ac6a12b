//! All that the search finds at one position.

use serde::Serialize;
use zugzwang_env::{Outcome, Rank, Seat, Seed, View};
use zugzwang_files::InputError;

use super::{
    bounds::score_bounds,
    cards::{Chance, Weighing, forced_odds},
    comparison::Comparison,
    thinker::{Searcher, Thinker, usual_card},
};
use crate::{Decision, Odds, SeatBelief};

/// What one legal card is worth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct CardValue {
    /// The card.
    pub card: Rank,
    /// The chance of the objective held, after this card.
    #[serde(flatten)]
    pub chance: Chance,
    /// The mean payoff after this card, under a formula that is more than one prize.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub payoff: Option<f64>,
    /// The odds that it gives up beside the advised card, in the same worlds. Where there is a
    /// `payoff`, it is the payoff that it gives up.
    pub cost: f64,
    /// The 95% interval of that paired difference. It is never wholly below zero, and has no
    /// width only where the cost is certain.
    pub cost_ci95: [f64; 2],
    /// Whether the search cannot tell it from the advised card, which is tied with itself.
    pub tied: bool,
}

/// What the search finds at one position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The card to play; `None` if the seat has none to play.
    pub card: Option<Rank>,
    /// Each legal card, in ascending order.
    pub values: Vec<CardValue>,
    /// The chance of each outcome after the advised card: seats 0 to 3, then the Duck.
    pub odds: [Chance; Outcome::COUNT],
    /// What the seat believes of each seat.
    pub beliefs: [SeatBelief; Seat::COUNT],
    /// Whether the cards were solved and not sampled: in a small ending, or among allies who have
    /// told their hands.
    pub exact: bool,
}

impl Thinker {
    /// Searches a seat's position, for the objective that it holds.
    ///
    /// Its card is the one that a searching player plays with the same seed. The view may be at any
    /// step, or off turn.
    ///
    /// ```
    /// use zugzwang_agent::{Player, Search, SeatedGame};
    /// use zugzwang_env::{Rules, Seed};
    ///
    /// let seated = SeatedGame::in_order(Rules::default().deal(Seed::new(0)), Seed::new(0));
    /// let decision = seated.decision().expect("somebody can play");
    /// let analysis = Player::load("bot")?.thinker(Search::default())?.analyse(&decision)?;
    /// assert_eq!(analysis.values.len(), decision.view.playable().len());
    /// # Ok::<(), zugzwang_env::InputError>(())
    /// ```
    ///
    /// # Errors
    /// If no deal fits what the seat has seen.
    pub fn analyse(&self, decision: &Decision) -> Result<Analysis, InputError> {
        let habit = usual_card(&*self.own, &decision.view, decision.seed);
        Ok(self.at(decision)?.analyse(habit))
    }

    /// The odds if the seat with `view` plays its usual card. It costs one card's rollouts.
    pub(crate) fn odds(&self, view: &View) -> Option<Odds> {
        let seed = Seed::new(0);
        let searcher = self.at(&Decision::new(*view, None, seed)).ok()?;
        let odds = searcher.odds_after(&searcher.card_view(), usual_card(&*self.own, view, seed));
        Some(odds.map(|chance| chance.odds as f32))
    }
}

impl Searcher<'_> {
    /// The analysis for a seat whose parts would play `habit`, or that has no card to play.
    pub(super) fn analyse(&self, habit: Option<Rank>) -> Analysis {
        let weighing = habit.map(|habit| self.choose_card(habit));
        let card = weighing.as_ref().map(|weighing| weighing.best);
        Analysis {
            card,
            values: weighing.map_or_else(Vec::new, |weighing| self.values(&weighing)),
            odds: self.odds_after(&self.card_view(), card),
            beliefs: self.belief.of_seats(),
            exact: self.plan().is_some() || self.ending().is_some(),
        }
    }

    fn values(&self, weighing: &Weighing) -> Vec<CardValue> {
        let view = self.card_view();
        let wanted = view.standing().objective.outcome(view.seat()).index();
        let comparison = &weighing.comparison;
        let best = weighing.index_of(weighing.best);
        let bounds_of_best = score_bounds(&view, weighing.best);
        let value = |(index, &card): (usize, &Rank)| {
            let mean = comparison.mean(index);
            let payoff = (!view.payoff().is_one_prize()).then_some(mean);
            let chance = match comparison {
                _ if payoff.is_some() => self.odds_after(&view, Some(card))[wanted],
                Comparison::Exact(_) => Chance::exactly(mean),
                Comparison::Sampled(_) => match forced_odds(&view, Some(card)) {
                    Some(odds) => odds[wanted],
                    None => self.estimate(&view, Some(card), wanted, mean),
                },
            };
            let cost = comparison.gain(best, index, [bounds_of_best, score_bounds(&view, card)]);
            CardValue {
                card,
                chance,
                payoff,
                cost: cost.mean,
                cost_ci95: cost.ci95,
                tied: !cost.is_clear(),
            }
        };
        weighing.cards.iter().enumerate().map(value).collect()
    }
}
