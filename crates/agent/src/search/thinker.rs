use std::{cell::OnceCell, sync::Arc};

use zugzwang_env::{Action, Rank, Seed, Step, View, World};
use zugzwang_files::InputError;
use zugzwang_net::Odds;

use crate::{
    Agent, Belief, Decision, Listener, Solution, belief::ObjectiveChances, policy::Policy,
};

/// A player's search: who plays the worlds out, and how many. It analyses, hints and reviews.
#[derive(Clone)]
pub struct Thinker {
    pub(crate) policy: Policy,
    pub(crate) listener: Listener,
    /// The player without its search. It says nothing more.
    pub(crate) own: Arc<dyn Agent>,
    /// The same network in the other seats, where it switches as it sees fit.
    pub(crate) others: Arc<dyn Agent>,
    pub(crate) worlds: usize,
}

impl Thinker {
    /// The search of one decision.
    pub(super) fn at(&self, decision: &Decision) -> Result<Searcher<'_>, InputError> {
        let heard = decision.heard_by(self.listener);
        Ok(Searcher {
            thinker: self,
            view: heard.view,
            belief: Belief::new(&heard.view, heard.history().as_deref())?,
            all_worlds: OnceCell::new(),
            solution: OnceCell::new(),
            seed: decision.seed.named("search"),
        })
    }

    /// The network's own odds at `view`.
    pub(super) fn network_odds(&self, view: &View) -> Odds {
        self.policy.odds([&self.listener.hear(*view, Seed::new(0))])[0]
    }
}

/// The card that `agent` would play this turn, for the objective held; `None` if it has none to play.
pub(super) fn usual_card(agent: &dyn Agent, view: &View, seed: Seed) -> Option<Rank> {
    let mut view = *view;
    if view.step() == Some(Step::Objective) {
        view = view.after(Action::Hold(view.standing().objective)).ok()?;
    }
    match Decision::new(view, None, seed).put_to(agent).ok()? {
        Action::Play(card) => Some(card),
        Action::Hold(_) | Action::Say(_) => None,
    }
}

/// A world, and its chance with each set of the others' objectives.
pub(super) type WeightedWorld = (World, ObjectiveChances);

/// The search of one decision: a seat's knowledge, and its belief.
pub(super) struct Searcher<'a> {
    pub thinker: &'a Thinker,
    /// The seat's view, as its listener takes it in.
    pub view: View,
    pub belief: Belief,
    /// Every world, once they have been listed; `None` inside if they are too many.
    pub all_worlds: OnceCell<Option<Vec<WeightedWorld>>>,
    /// The solver's answer, once it has been asked for; `None` inside if the table is not trusted.
    pub solution: OnceCell<Option<Solution>>,
    pub seed: Seed,
}

impl Searcher<'_> {
    /// The card that the player would play at `view` without a search.
    pub(super) fn usual_card(&self, view: &View) -> Option<Rank> {
        usual_card(&*self.thinker.own, view, self.seed)
    }

    /// The seat's view with only its cards left to decide, for the objective that it holds.
    ///
    /// It leaves out the requests for cards. Nobody talks in a rollout, so a request would stand
    /// there to the end of the game, long after it made sense.
    pub(super) fn card_view(&self) -> View {
        let view = self.view.cards_only(self.view.standing().objective);
        view.without_card_requests()
    }
}
