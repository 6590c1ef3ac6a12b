//! What the listeners other than `attentive` do to another agent.

use std::sync::Arc;

use zugzwang_env::{Action, Objective, Rank, Remark, View};

use crate::{Agent, AgentError, Decision, Listener};

/// An agent that is told only what `listener` takes in.
pub(crate) struct Listening {
    pub listener: Listener,
    pub inner: Arc<dyn Agent>,
}

impl Agent for Listening {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        let heard = decisions.iter().map(|asked| asked.heard_by(self.listener));
        self.inner.act(&heard.collect::<Vec<_>>())
    }
}

/// An agent that spends an Ace in place of a card that the next player claims it cannot follow.
pub(crate) struct Trusting(pub Arc<dyn Agent>);

impl Agent for Trusting {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        let mut actions = self.0.act(decisions)?;
        for (action, Decision { view, .. }) in actions.iter_mut().zip(decisions) {
            if let Action::Play(card) = action
                && view.standing().objective != Objective::Duck
                && view.playable().contains(Rank::ACE)
                && strands_the_next(view, *card)
            {
                *card = Rank::ACE;
            }
        }
        Ok(actions)
    }
}

/// Whether the next player would be stuck on `card`, by its own account.
fn strands_the_next(view: &View, card: Rank) -> bool {
    let (table, next) = (view.table(), view.seat().after(1));
    let claims = || {
        table
            .latest_remarks(next)
            .chain(table.told(next).implied_claims())
    };
    claims().any(|claim| matches!(claim, Remark::NoneAbove(ceiling) if ceiling <= card))
        && claims().any(|claim| claim == Remark::NoAce)
}
