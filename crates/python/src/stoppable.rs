//! An agent that gives up when its caller is interrupted.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use zugzwang_agent::{Agent, AgentError, Odds};
use zugzwang_env::{Action, History, Seed, View};

use crate::worker;

/// `agent`, until `stop` is set. A match hands over its results only now and then, and with a slow
/// agent that is far too seldom to stop by.
pub(crate) struct Stoppable {
    pub agent: Arc<dyn Agent>,
    pub stop: Arc<AtomicBool>,
}

impl Stoppable {
    fn check(&self) -> Result<(), AgentError> {
        if self.stop.load(Ordering::Relaxed) {
            return Err(worker::stopped().into());
        }
        Ok(())
    }
}

impl Agent for Stoppable {
    fn act(&self, views: &[View], seeds: &[Seed]) -> Result<Vec<Action>, AgentError> {
        self.check()?;
        self.agent.act(views, seeds)
    }

    fn wants_history(&self) -> bool {
        self.agent.wants_history()
    }

    fn act_with_history(
        &self,
        views: &[View],
        histories: &[History],
        seeds: &[Seed],
    ) -> Result<Vec<Action>, AgentError> {
        self.check()?;
        self.agent.act_with_history(views, histories, seeds)
    }

    fn is_slow(&self) -> bool {
        self.agent.is_slow()
    }

    fn odds(&self, views: &[View]) -> Option<Vec<Odds>> {
        self.agent.odds(views)
    }
}
