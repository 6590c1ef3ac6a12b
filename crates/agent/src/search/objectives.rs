//! The choice between objectives, by the payoff that each leads to.

use zugzwang_env::{Action, HandSize, Objective, View, conventions};

use super::{
    bounds::is_open,
    comparison::{Comparison, Scores},
    rollouts::{Branch, Until, came_true},
    thinker::{Searcher, Thinker},
};
use crate::SeatedGame;

/// An objective is not tried if the network thinks it worth less than this share of the best.
const WORTH_TRYING: f64 = 0.25;

/// The objectives to try at `view`: first `habit`, which the player's chooser picked, and then each
/// that is still open and might be better.
pub(super) fn candidates(thinker: &Thinker, view: &View, habit: Objective) -> Vec<Objective> {
    let odds = thinker.network_odds(view);
    let worth = |objective: Objective| {
        let chance = odds[objective.outcome(view.seat()).index()];
        view.prize(objective) * f64::from(chance)
    };
    let may_pay = |objective| !view.payoff().is_one_prize() || is_open(view, objective);
    let open: Vec<Objective> = view
        .legal()
        .filter_map(|action| match action {
            Action::Hold(Objective::Help(target)) if conventions::owns_up(view, target) => None,
            Action::Hold(objective) if may_pay(objective) => Some(objective),
            _ => None,
        })
        .collect();
    let best = open
        .iter()
        .map(|&objective| worth(objective))
        .fold(0.0, f64::max);
    let might_be_better = |objective: Objective| {
        let is_held = objective == view.standing().objective;
        is_held || !trusts_network(view) || worth(objective) >= WORTH_TRYING * best
    };
    let rivals = open
        .into_iter()
        .filter(|&objective| objective != habit && might_be_better(objective));
    std::iter::once(habit).chain(rivals).collect()
}

/// Away from the standard game, the network's odds and its choice of objectives are far off.
fn trusts_network(view: &View) -> bool {
    view.table().hand_size() == HandSize::STANDARD && view.payoff().is_one_prize()
}

impl Searcher<'_> {
    /// The first of `candidates`, unless another clearly pays more, or was proposed in its place.
    pub(super) fn choose_objective(&self, candidates: &[Objective]) -> Objective {
        let comparison = if trusts_network(&self.view) {
            self.compare_with_later_switches(candidates)
        } else {
            self.compare_held_to_the_end(candidates)
        };
        let best = candidates[comparison.best_from(0)];

        // Helpers achieve little unless they agree. So one that is to help somebody goes along with
        // the winner that was proposed, unless something else clearly pays more.
        if matches!(best, Objective::Help(_)) && !self.is_proposed(best) {
            for (place, &objective) in candidates.iter().enumerate() {
                if self.is_proposed(objective) && comparison.best_from(place) == place {
                    return objective;
                }
            }
        }
        best
    }

    /// Whether `objective` helps a seat that another has proposed.
    fn is_proposed(&self, objective: Objective) -> bool {
        matches!(objective, Objective::Help(target) if conventions::is_proposed(&self.view, target))
    }

    /// The payoff of each objective, if the seat never switches again.
    fn compare_held_to_the_end(&self, objectives: &[Objective]) -> Comparison {
        let seat = self.view.seat();
        let is_one_prize = self.view.payoff().is_one_prize();
        let branch = |&objective| {
            let mut view = self.view;
            // The referee pays for these games, so it must know of the switch.
            if !is_one_prize {
                view = view
                    .after(Action::Hold(objective))
                    .expect("the seat may hold it");
            }
            Branch {
                view: view.cards_only(objective),
                first: None,
            }
        };
        let branches: Vec<Branch> = objectives.iter().map(branch).collect();
        let mut scores = Scores::new(objectives.len());
        self.play_out(&branches, Until::Decided, self.seed, |games| {
            let payoff = |(seated, &objective): (&SeatedGame, &Objective)| {
                if is_one_prize {
                    self.view.prize(objective) * f64::from(came_true(&seated.game, seat))
                } else {
                    seated.payoff(seat.index())
                }
            };
            scores.add(&games.iter().zip(objectives).map(payoff).collect::<Vec<_>>());
        });
        Comparison::Sampled(scores)
    }

    /// The payoff of each objective, if the seat's chooser goes on at its later turns. A part of
    /// what staying is worth is that it can still switch.
    fn compare_with_later_switches(&self, objectives: &[Objective]) -> Comparison {
        let view = self.view;
        let seat = view.seat();

        let branch = |&objective| Branch {
            view,
            first: Some(Action::Hold(objective)),
        };
        let branches: Vec<Branch> = objectives.iter().map(branch).collect();
        let mut scores = Scores::new(objectives.len());
        self.play_out(&branches, Until::Over, self.seed, |games| {
            let payoffs: Vec<f64> = games
                .iter()
                .map(|seated| seated.payoff(seat.index()))
                .collect();
            scores.add(&payoffs);
        });
        Comparison::Sampled(scores)
    }
}
