//! Advice on one turn, from what the seat knows.

use serde::Serialize;
use zugzwang_agent::SeatBelief;
use zugzwang_env::{History, Objective, Rank, Ranks, Seat, View};
use zugzwang_files::InputError;

use crate::{judge, names::Names};

/// What the search would do in a seat's place, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Hint {
    /// The turn that it is for, from 0.
    pub turn: usize,
    /// The objective that it is for.
    #[cfg_attr(feature = "ts", ts(type = "Objective"))]
    pub objective: Objective,
    /// The advised card; none for a stuck seat.
    #[cfg_attr(feature = "ts", ts(type = "Rank | null"))]
    pub card: Option<Rank>,
    /// Why, in English.
    pub reason: String,
    /// Each legal card, the lowest first.
    pub cards: Vec<CardOdds>,
    /// Whether the ending was solved over every deal that fits, and not sampled.
    pub exact: bool,
    /// Whether the objective can no longer come true.
    pub out_of_reach: bool,
    /// Where its odds are slim: what else the seat could play for, the one worth most first.
    pub alternatives: Vec<Alternative>,
    /// What the search believes of the others, the next to play first.
    pub beliefs: Vec<Belief>,
}

/// What one legal card is worth.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CardOdds {
    /// The card.
    #[cfg_attr(feature = "ts", ts(type = "Rank"))]
    pub card: Rank,
    /// The chance of the objective after it.
    pub odds: f64,
    /// The 95% interval of that chance.
    pub ci95: [f64; 2],
    /// The 95% interval of the odds that it gives up beside the advised card, on the same deals.
    pub cost_ci95: [f64; 2],
    /// Whether the search cannot tell it from the advised card, which is tied with itself.
    pub tied: bool,
}

/// Something else to play for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Alternative {
    /// What to put in a move.
    #[cfg_attr(feature = "ts", ts(type = "Objective"))]
    pub token: Objective,
    /// Words that can follow "to".
    pub text: String,
    /// Its chance, if the seat plays for it from now on.
    pub odds: f64,
    /// The 95% interval of that chance.
    pub ci95: [f64; 2],
    /// What it pays if it comes true.
    pub prize: f64,
}

/// What the search believes of one other player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Belief {
    /// Where the player sits.
    #[cfg_attr(feature = "ts", ts(type = "Seat"))]
    pub seat: Seat,
    /// The chance that it is playing to win.
    pub win: f64,
    /// The chance that it is helping another player.
    pub help: f64,
    /// The chance that it is siding with the Duck.
    pub duck: f64,
    /// The chance that it is a player who tells the truth.
    pub trust: f64,
    /// The ranks that it may hold, the lowest first.
    pub cards: Vec<ExpectedCopies>,
}

/// How many cards of one rank a player is believed to hold.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ExpectedCopies {
    /// The rank.
    #[cfg_attr(feature = "ts", ts(type = "Rank"))]
    pub card: Rank,
    /// The copies, on average over the deals that fit.
    pub copies: f64,
}

impl Hint {
    /// The hint for the objective that the seat with `view` holds.
    pub(crate) fn of(view: &View, history: History, names: &Names) -> Result<Self, InputError> {
        let hint = judge::hint(view, history, names)?;

        let mut cards = Vec::new();
        for value in &hint.analysis.values {
            cards.push(CardOdds {
                card: value.card,
                odds: value.chance.odds,
                ci95: value.chance.ci95,
                cost_ci95: value.cost_ci95,
                tied: value.tied,
            });
        }
        let mut alternatives = Vec::new();
        for alternative in &hint.alternatives {
            alternatives.push(Alternative {
                token: alternative.objective,
                text: names.objective(alternative.objective),
                odds: alternative.chance.odds,
                ci95: alternative.chance.ci95,
                prize: alternative.prize,
            });
        }
        let belief_of = |seat: Seat| Belief::of(seat, &hint.analysis.beliefs[seat.index()]);
        let beliefs = view.seat().others().map(belief_of).into();
        Ok(Self {
            turn: view.turn(),
            objective: view.standing().objective,
            card: hint.analysis.card,
            reason: hint.reason,
            cards,
            exact: hint.analysis.exact,
            out_of_reach: hint.out_of_reach,
            alternatives,
            beliefs,
        })
    }
}

impl Belief {
    fn of(seat: Seat, belief: &SeatBelief) -> Self {
        let mut cards = Vec::new();
        for (card, copies) in Ranks::ALL.zip(belief.cards) {
            if copies > 0.0 {
                cards.push(ExpectedCopies { card, copies });
            }
        }
        Self {
            seat,
            win: belief.objective.win,
            help: belief.objective.help,
            duck: belief.objective.duck,
            trust: belief.trust,
            cards,
        }
    }
}
