//! The choice of what to say, by the payoff that each remark leads to.

use zugzwang_env::{Action, Remark, View, conventions};

use super::{
    comparison::{Comparison, Scores},
    rollouts::{Branch, Until, came_true},
    thinker::Searcher,
};
use crate::SeatedGame;

/// The remarks to try at `view`: first `habit`, which the player's speaker picked, then silence, and
/// then all that it could sincerely say.
///
/// It invents no lies. The listeners of a rollout are copies of its own network, so a search over
/// every remark would find their quirks, which no person shares.
pub(super) fn candidates(view: &View, habit: Option<Remark>) -> Vec<Option<Remark>> {
    let sincere = conventions::sincere_remarks(view).into_iter().map(Some);
    let rivals = std::iter::once(None).chain(sincere);
    let mut candidates = vec![habit];
    candidates.extend(rivals.filter(|&rival| rival != habit));
    candidates
}

impl Searcher<'_> {
    /// The first of `candidates`, unless another clearly pays more.
    pub(super) fn choose_remark(&self, candidates: &[Option<Remark>]) -> Option<Remark> {
        let seat = self.view.seat();
        let objective = self.view.standing().objective;
        let branch = |&remark| {
            let after = self.view.after(Action::Say(remark));
            Branch {
                view: after.expect("the seat may say it").cards_only(objective),
                first: None,
            }
        };
        let branches: Vec<Branch> = candidates.iter().map(branch).collect();

        let prize = self.view.prize(objective);
        let lie_cost = self.view.payoff().lie_cost(self.view.standing());
        let payoff = |seated: &SeatedGame| {
            if !self.view.payoff().is_one_prize() {
                return seated.payoff(seat.index());
            }
            let lies = f64::from(seated.game.standing(seat).lies);
            prize * f64::from(came_true(&seated.game, seat)) - lie_cost * lies
        };
        let mut scores = Scores::new(candidates.len());
        self.play_out(&branches, Until::Decided, self.seed, |games| {
            scores.add(&games.iter().map(payoff).collect::<Vec<_>>());
        });
        candidates[Comparison::Sampled(scores).best_from(0)]
    }
}
