//! What stays the same from one end of a run to the other.

use std::sync::OnceLock;

use zugzwang_env::Seed;
use zugzwang_files::InputError;

use crate::{
    config::Config,
    engine::Engine,
    lineup::{Lineups, Load},
    payouts::Scale,
    stop::Stop,
    trial::Yardsticks,
};

/// A config, with the agents that it names loaded and its device open.
pub(crate) struct Context {
    pub config: Config,
    pub lineups: Lineups,
    pub engine: Engine,
    /// Present if the payoff is a formula that is more than one prize.
    pub scale: Option<Scale>,
    /// Measured at the first evaluation.
    pub yardsticks: OnceLock<Yardsticks>,
    /// The seed of the short trials, once it has been picked.
    pub typical_deals: OnceLock<Seed>,
    pub stop: Stop,
}

impl Context {
    pub(crate) fn load(config: Config, stop: Stop, load: Load) -> Result<Self, InputError> {
        let lineups = Lineups::load(&config, load)?;
        Ok(Self {
            scale: Scale::of(config.game.payoff, &lineups),
            lineups,
            engine: Engine::new(config.device)?,
            config,
            yardsticks: OnceLock::new(),
            typical_deals: OnceLock::new(),
            stop,
        })
    }
}
