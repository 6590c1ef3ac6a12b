//! What stays the same from one end of a run to the other.

use std::sync::OnceLock;

use zugzwang_files::InputError;

use crate::{
    config::Config,
    engine::Engine,
    lineup::Lineups,
    payouts::Scale,
    score::Baselines,
    stop::{Halt, Stop},
};

/// A config, with the agents that it names loaded and its device open.
pub(crate) struct Context {
    pub config: Config,
    pub lineups: Lineups,
    pub engine: Engine,
    /// Present if the payoff is a formula that is more than one prize.
    pub scale: Option<Scale>,
    baselines: OnceLock<Baselines>,
}

impl Context {
    pub(crate) fn load(config: Config) -> Result<Self, InputError> {
        let lineups = Lineups::load(&config)?;
        Ok(Self {
            scale: Scale::of(&lineups),
            lineups,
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
