//! The search's advice to a person.

use serde::Serialize;
use zugzwang_env::{Objective, Rank, Ranks, Seat};
use zugzwang_files::InputError;

use super::{
    analysis::CardValue,
    bounds::is_open,
    cards::Chance,
    reason::{self, Name},
    thinker::{Searcher, Thinker, usual_card},
};
use crate::{Decision, ObjectiveOdds, SeatBelief};

/// Below these odds for its own objective, a seat is told what else it could play for.
const SLIM: f64 = 0.01;

/// What the search would do in a seat's place, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Hint {
    /// The turn that it is for, from 0.
    pub turn: usize,
    /// The objective that it is for.
    pub objective: Objective,
    /// The advised card; none for a stuck seat.
    pub card: Option<Rank>,
    /// Why, in English.
    pub reason: String,
    /// Each legal card, the lowest first.
    pub cards: Vec<CardValue>,
    /// Whether the cards were solved and not sampled: in a small ending, or among allies who have
    /// told their hands.
    pub exact: bool,
    /// Whether the objective can no longer come true.
    pub out_of_reach: bool,
    /// Where its odds are under 1%: the other objectives that the seat has a stake in and that can
    /// still come true, the one worth most first.
    pub alternatives: Vec<Alternative>,
    /// What the search believes of the others, the next to play first.
    pub beliefs: Vec<Opponent>,
}

/// Something else to play for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Alternative {
    /// The objective, as a move names it.
    pub token: Objective,
    /// The same in words that can follow "to".
    pub text: String,
    /// Its chance, if the seat plays for it from now on.
    #[serde(flatten)]
    pub chance: Chance,
    /// What it pays if it comes true.
    pub prize: f64,
}

/// What a hint says of one other player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Opponent {
    /// Where the player sits.
    pub seat: Seat,
    /// What it is playing for.
    #[serde(flatten)]
    pub objective: ObjectiveOdds,
    /// The chance that it is a player who tells the truth.
    pub trust: f64,
    /// The ranks that it may hold, the lowest first.
    pub cards: Vec<ExpectedCopies>,
}

/// How many cards of one rank a player is believed to hold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ExpectedCopies {
    /// The rank.
    pub card: Rank,
    /// The copies, on average over the deals that fit.
    pub copies: f64,
}

impl Opponent {
    fn at(seat: Seat, belief: SeatBelief) -> Self {
        let held = Ranks::ALL
            .zip(belief.cards)
            .filter(|&(_, copies)| copies > 0.0);
        Self {
            seat,
            objective: belief.objective,
            trust: belief.trust,
            cards: held
                .map(|(card, copies)| ExpectedCopies { card, copies })
                .collect(),
        }
    }
}

impl Thinker {
    /// A hint for one decision, for the objective held. `name` says what another seat is called.
    ///
    /// # Errors
    /// If no deal fits what the seat has seen.
    pub fn hint(
        &self,
        decision: &Decision,
        name: impl Fn(Seat) -> String,
    ) -> Result<Hint, InputError> {
        let Decision { view, seed, .. } = decision;
        let searcher = self.at(decision)?;
        let analysis = searcher.analyse(usual_card(&*self.own, view, *seed));

        let objective = view.standing().objective;
        let chance = analysis.odds[objective.outcome(view.seat()).index()];
        let mut alternatives = Vec::new();
        if chance.odds < SLIM {
            alternatives = searcher.alternatives(&name);
        }
        let instead = alternatives.first().map(|best| (best.token, best.chance));
        let opponent = |seat: Seat| Opponent::at(seat, analysis.beliefs[seat.index()]);
        Ok(Hint {
            turn: view.turn(),
            objective,
            card: analysis.card,
            reason: reason::of(&analysis, instead, &searcher, &name),
            exact: analysis.exact,
            out_of_reach: chance.is_out_of_reach(),
            alternatives,
            beliefs: view.seat().others().map(opponent).into(),
            cards: analysis.values,
        })
    }
}

impl Searcher<'_> {
    fn alternatives(&self, name: Name<'_>) -> Vec<Alternative> {
        let seat = self.view.seat();
        let mut alternatives = Vec::new();
        for objective in Objective::all_at(seat) {
            let prize = self.view.prize(objective);
            let is_held = objective == self.view.standing().objective;
            if is_held || prize == 0.0 || !is_open(&self.view, objective) {
                continue;
            }
            let view = self.view.cards_only(objective);
            let odds = self.odds_after(&view, self.usual_card(&view));
            let chance = odds[objective.outcome(seat).index()];
            if chance.odds > 0.0 {
                alternatives.push(Alternative {
                    token: objective,
                    text: objective.in_words(name),
                    chance,
                    prize,
                });
            }
        }
        let worth = |alternative: &Alternative| alternative.prize * alternative.chance.odds;
        alternatives.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        alternatives
    }
}
