use std::sync::Arc;

use zugzwang_env::{Action, Widths};
use zugzwang_files::InputError;

use super::{bounds::has_stake_left, objectives, remarks, thinker::Thinker};
use crate::{Agent, AgentError, Decision};

/// An agent that puts each choice of another to a search.
pub(crate) struct Searching {
    pub thinker: Thinker,
    /// What it would do without one.
    pub habits: Arc<dyn Agent>,
    /// Whether the search may overrule its objectives, and its remarks.
    pub chooses: bool,
    pub speaks: bool,
}

impl Agent for Searching {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        let mut actions = self.habits.act(decisions)?;
        for (action, decision) in actions.iter_mut().zip(decisions) {
            if decision.view.legal().is_choice() {
                *action = self.reconsider(*action, decision)?;
            }
        }
        Ok(actions)
    }
}

impl Searching {
    /// What the search makes of `habit`.
    fn reconsider(&self, habit: Action, decision: &Decision) -> Result<Action, InputError> {
        let view = &decision.view;
        let searcher = || self.thinker.at(decision);
        // The listeners of a rollout must know what words mean. A narrower network may have only a
        // code of its own.
        let heads = self.thinker.policy.model.heads;
        let weighs_words = self.speaks && (heads.manners || heads.widths == Widths::FULL);
        Ok(match habit {
            Action::Play(card) if has_stake_left(view) => match searcher()? {
                searcher if searcher.seems_lost() => habit,
                searcher => Action::Play(searcher.choose_card(card).best),
            },
            Action::Hold(objective) if self.chooses => {
                match &objectives::candidates(&self.thinker, view, objective)[..] {
                    [_] => habit,
                    several => Action::Hold(searcher()?.choose_objective(several)),
                }
            }
            Action::Say(remark) if weighs_words && has_stake_left(view) => {
                match &remarks::candidates(view, remark)[..] {
                    [_] => habit,
                    several => Action::Say(searcher()?.choose_remark(several)),
                }
            }
            _ => habit,
        })
    }
}
