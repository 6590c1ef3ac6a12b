//! An agent that gives up when it is told to stop.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use zugzwang_env::{Action, History, Seed, View};

use crate::{Agent, AgentError, Odds};

/// `agent`, until `stop` is set. A match hands over its results only now and then, and with a slow
/// agent that is far too seldom to stop by.
pub struct Stoppable {
    /// What answers.
    pub agent: Arc<dyn Agent>,
    /// Once this is set, every question fails, which ends the games.
    pub stop: Arc<AtomicBool>,
}

/// What a [`Stoppable`] fails with.
#[derive(Debug, thiserror::Error)]
#[error("it was told to stop")]
pub struct Stopped;

impl Stoppable {
    fn check(&self) -> Result<(), AgentError> {
        if self.stop.load(Ordering::Relaxed) {
            return Err(Stopped.into());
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
