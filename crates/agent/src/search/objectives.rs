//! The choice between objectives, by the payoff that each leads to.

use zugzwang_env::{Action, HandSize, Objective, View};

use super::{
    Searcher,
    bounds::is_open,
    comparison::{Comparison, Scores},
    rollouts::{Branch, Until},
};
use crate::Player;

/// An objective is not tried if the network thinks it worth less than this share of the best.
const WORTH_TRYING: f64 = 0.25;

/// The objectives to try at `view`: first `habit`, which the player's chooser picked, and then each
/// that is still open and might be better.
pub(super) fn candidates(player: &Player, view: &View, habit: Objective) -> Vec<Objective> {
    let odds = player
        .network_odds(&[*view])
        .expect("a searching player has a network")[0];
    let worth = |objective: Objective| {
        let chance = odds[objective.outcome(view.seat()).index()];
        view.prize(objective) * f64::from(chance)
    };
    let open: Vec<Objective> = view
        .legal()
        .filter_map(|action| match action {
            Action::Hold(objective) if is_open(view, objective) => Some(objective),
            _ => None,
        })
        .collect();
    let best = open
        .iter()
        .map(|&objective| worth(objective))
        .fold(0.0, f64::max);
    // Away from the standard game the network's odds are too far off to rule anything out.
    let trusts_network = view.table().hand_size() == HandSize::STANDARD;
    let might_be_better = |objective: Objective| {
        let is_held = objective == view.standing().objective;
        is_held || !trusts_network || worth(objective) >= WORTH_TRYING * best
    };
    let rivals = open
        .into_iter()
        .filter(|&objective| objective != habit && might_be_better(objective));
    std::iter::once(habit).chain(rivals).collect()
}

impl Searcher {
    /// The first of `candidates`, unless another clearly pays more.
    pub(super) fn choose_objective(&self, candidates: &[Objective]) -> Objective {
        let comparison = self.compare_objectives(candidates);
        candidates[comparison.best_from(0)]
    }

    fn compare_objectives(&self, objectives: &[Objective]) -> Comparison {
        let view = self.view;
        let seat = view.seat();
        // The seat goes on choosing at its later turns: a part of what staying is worth is that it
        // can still switch.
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
