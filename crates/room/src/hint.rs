//! Advice on one card.

use serde::Serialize;
use zugzwang_agent::{Agent, Checkpoint, Player};
use zugzwang_env::{Action, History, Objective, Rank, Seed, Step, View};
use zugzwang_files::{InputError, refuse};

use crate::names::Names;

/// What the bot would play in a seat's place.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Hint {
    /// The advised card.
    #[cfg_attr(feature = "ts", ts(type = "Rank"))]
    pub card: Rank,
    /// Each legal card, the lowest first.
    pub cards: Vec<CardOdds>,
}

/// One legal card.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CardOdds {
    /// The card.
    #[cfg_attr(feature = "ts", ts(type = "Rank"))]
    pub card: Rank,
    /// The chance of the objective after it.
    pub odds: f32,
}

/// Only the built-in bot is sure to know the odds after a card.
pub(crate) fn judge() -> Player {
    Player::trained("bot", Checkpoint::built_in())
}

impl Hint {
    pub(crate) fn new(
        view: View,
        _history: &History,
        objective: Option<Objective>,
        _names: Names,
    ) -> Result<Self, InputError> {
        let objective = objective.unwrap_or(view.standing().objective);
        Self::at_card_step(&view.after(Action::Hold(objective))?)
    }

    pub(crate) fn at_card_step(view: &View) -> Result<Self, InputError> {
        if view.step() != Some(Step::Card) {
            refuse!("you have no card to choose now");
        }
        let judge = judge();
        let actions = judge.act(&[*view], &[Seed::new(0)]);
        let Action::Play(best) = actions.map_err(InputError::new)?[0] else {
            refuse!("you have no card to choose now");
        };
        let wanted = view.standing().objective.outcome(view.seat());
        let mut cards = Vec::new();
        for card in view.playable() {
            let after = view.after(Action::Play(card))?;
            for odds in judge.odds(&[after]).unwrap_or_default() {
                let odds = odds[wanted.index()];
                cards.push(CardOdds { card, odds });
            }
        }
        Ok(Self { card: best, cards })
    }

    pub(crate) fn odds_after(&self, card: Rank) -> f32 {
        let found = self.cards.iter().find(|legal| legal.card == card);
        found.map_or(0.0, |legal| legal.odds)
    }
}
