//! What stays the same from one end of a run to the other.

use zugzwang_files::InputError;

use crate::{config::Config, engine::Engine, lineup::Lineups};

/// A config, with the agents that it names loaded and its device open.
pub(crate) struct Context {
    pub config: Config,
    pub lineups: Lineups,
    pub engine: Engine,
}

impl Context {
    pub(crate) fn load(config: Config) -> Result<Self, InputError> {
        Ok(Self {
            lineups: Lineups::load(&config)?,
            engine: Engine::new(config.device)?,
            config,
        })
    }
}
