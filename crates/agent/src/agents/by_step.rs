use std::sync::Arc;

use zugzwang_env::{Action, Step};

use crate::{Agent, AgentError, Decision};

/// Hands each step of a turn to an agent of its own, in the order of [`Step`].
struct ByStep([Arc<dyn Agent>; 3]);

/// The agent that takes its objectives from one agent, its cards from a second and its remarks
/// from a third.
pub(crate) fn by_step(agents: [Arc<dyn Agent>; 3]) -> Arc<dyn Agent> {
    if agents.iter().all(|agent| Arc::ptr_eq(agent, &agents[0])) {
        return agents[0].clone();
    }
    Arc::new(ByStep(agents))
}

impl Agent for ByStep {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        let step_of = |decision: &Decision| decision.view.step().unwrap_or(Step::Card) as usize;
        let first = decisions.first().map_or(0, step_of);
        if decisions.iter().all(|decision| step_of(decision) == first) {
            return self.0[first].act(decisions);
        }

        let mut answers = Vec::new();
        for (step, agent) in self.0.iter().enumerate() {
            let at_step = decisions
                .iter()
                .filter(|decision| step_of(decision) == step);
            let at_step: Vec<Decision> = at_step.copied().collect();
            answers.push(agent.act(&at_step)?.into_iter());
        }
        let in_order = |decision| answers[step_of(decision)].next();
        Ok(decisions.iter().filter_map(in_order).collect())
    }
}
