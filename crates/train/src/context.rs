//! What stays the same from one end of a run to the other.

use std::sync::OnceLock;

use zugzwang_files::InputError;

use crate::{
    config::Config,
    engine::Engine,
    lineup::Lineups,
    score::Baselines,
    stop::{Halt, Stop},
};

/// A config, with the agents that it names loaded and its device open.
pub(crate) struct Context {
    pub config: Config,
    pub lineups: Lineups,
    pub engine: Engine,
    baselines: OnceLock<Baselines>,
}

impl Context {
    pub(crate) fn load(config: Config) -> Result<Self, InputError> {
        Ok(Self {
            lineups: Lineups::load(&config)?,
            engine: Engine::new(config.device)?,
            config,
            baselines: OnceLock::new(),
        })
    }

    /// The baselines of the run's game, which are measured when they are first needed.
    pub(crate) fn baselines(&self, stop: Stop) -> Result<Baselines, Halt> {
        if let Some(known) = self.baselines.get() {
            return Ok(*known);
        }
        let baselines = Baselines::of(&self.config.game, stop)?;
        Ok(*self.baselines.get_or_init(|| baselines))
    }
}
