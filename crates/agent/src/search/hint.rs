//! The search's advice to a person.

use serde::Serialize;
use zugzwang_env::{History, Objective, Outcome, Seat, Seed, View};
use zugzwang_files::InputError;

use super::{Analysis, Chance, Search, Searcher, bounds::is_open, reason};
use crate::Player;

/// Below these odds for its own objective, a seat is told what else it could play for.
pub(super) const SLIM: f64 = 0.01;

/// Advice for one turn, with its reason.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hint {
    /// The card, the odds and the beliefs behind it.
    pub analysis: Analysis,
    /// Why, in English.
    pub reason: String,
    /// Whether the objective held can no longer come true.
    pub out_of_reach: bool,
    /// Where the odds are under 1%: the other objectives that the seat has a stake in and that can
    /// still come true, the one worth most first.
    pub alternatives: Vec<Alternative>,
}

/// Something else to play for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Alternative {
    /// The objective.
    pub objective: Objective,
    /// Its chance, if the seat plays for it from now on.
    #[serde(flatten)]
    pub chance: Chance,
    /// What it pays if it comes true.
    pub prize: f64,
}

impl Player {
    /// A hint for the seat with `view`, for the objective that it holds. `name` says what another
    /// seat is called. A player that does not search is given [`Search::THOROUGH`].
    ///
    /// # Errors
    /// If the player has no network, or no deal fits what the seat has seen.
    pub fn hint(
        &self,
        view: &View,
        history: &History,
        seed: Seed,
        name: impl Fn(Seat) -> String,
    ) -> Result<Hint, InputError> {
        let search = self.search.unwrap_or(Search::THOROUGH);
        let searcher = Searcher::new(self, view, Some(history), search, seed)?;
        let analysis = searcher.analyse(self.usual_card(view, seed));

        let held = view.standing().objective;
        let chance = analysis.odds[held.outcome(view.seat()).index()];
        let mut hint = Hint {
            analysis,
            reason: String::new(),
            out_of_reach: chance.ci95[1] == 0.0,
            alternatives: if chance.odds < SLIM {
                searcher.alternatives()
            } else {
                Vec::new()
            },
        };
        hint.reason = reason::of(&hint, &searcher, &name);
        Ok(hint)
    }
}

impl Searcher {
    fn alternatives(&self) -> Vec<Alternative> {
        let seat = self.view.seat();
        let mut alternatives = Vec::new();
        for outcome in Outcome::all_from(seat) {
            let objective = Objective::wanting(outcome, seat);
            let prize = self.view.prize(objective);
            if objective == self.view.standing().objective
                || prize == 0.0
                || !is_open(&self.view, objective)
            {
                continue;
            }
            let view = self.view.cards_only(objective);
            let chance =
                self.odds_after(&view, self.own.usual_card(&view, self.seed))[outcome.index()];
            if chance.odds > 0.0 {
                alternatives.push(Alternative {
                    objective,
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
