//! One seat's game, judged by what it could have known.

use serde::Serialize;
use zugzwang_agent::{Agent, Odds};
use zugzwang_env::{Action, Game, Rank, Seat, Step, View};

use crate::{Hint, hint::judge};

/// The judge's odds are estimates, so a card that costs less than this is called a tie.
const TIE: f32 = 0.005;

/// The odds and the mistakes of one seat.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Review {
    /// The seat that is judged.
    #[cfg_attr(feature = "ts", ts(type = "Seat"))]
    pub seat: Seat,
    /// The odds at each of its turns, and the certainty at the end.
    pub odds: Vec<OddsAtTurn>,
    /// Each card that the bot would not have played, the costliest first.
    pub mistakes: Vec<Mistake>,
}

/// How the game looked to a seat at one of its turns.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct OddsAtTurn {
    /// The turn, from 0.
    pub turn: usize,
    /// The chance of each seat, and then of the Duck.
    pub odds: Odds,
}

/// A card that the bot would not have played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Mistake {
    /// The turn, from 0.
    pub turn: usize,
    /// The card that was played.
    #[cfg_attr(feature = "ts", ts(type = "Rank"))]
    pub played: Rank,
    /// The bot's card.
    #[cfg_attr(feature = "ts", ts(type = "Rank"))]
    pub best: Rank,
    /// The chance of the objective that was lost.
    pub cost: f32,
    /// Whether the cost is too small to be sure of.
    pub tie: bool,
}

impl Review {
    /// Judges `seat` in any game.
    pub fn of(game: &Game, seat: Seat) -> Self {
        let mut views: Vec<View> = Vec::new();
        let mut mistakes = Vec::new();
        for moment in game.moments() {
            if moment.view.seat() != seat || moment.view.step() != Some(Step::Card) {
                continue;
            }
            views.push(moment.view);
            if let Some(Action::Play(played)) = moment.action
                && let Ok(hint) = Hint::at_card_step(&moment.view)
                && hint.card != played
            {
                let cost = (hint.odds_after(hint.card) - hint.odds_after(played)).max(0.0);
                mistakes.push(Mistake {
                    turn: moment.turn,
                    played,
                    best: hint.card,
                    cost,
                    tie: cost < TIE,
                });
            }
        }
        mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        if game.outcome().is_some() {
            views.push(game.view(seat));
        }
        let all_odds = judge().odds(&views).unwrap_or_default();
        let at_turn = |(view, odds): (&View, Odds)| OddsAtTurn {
            turn: view.turn(),
            odds,
        };
        Self {
            seat,
            odds: views.iter().zip(all_odds).map(at_turn).collect(),
            mistakes,
        }
    }
}
