//! The limits of each setting.

use std::ops::RangeInclusive;

use zugzwang_files::{InputError, refuse};
use zugzwang_net::Network;

use super::{
    players::Who,
    schedule::Schedule,
    settings::{Config, LineupSettings},
};

/// The most line-ups, and points in a schedule.
const MAX_LIST: usize = 1000;
/// With one card there is nothing to decide.
const HAND_SIZES: RangeInclusive<f64> = 2.0..=12.0;

/// A setting that is out of range, and why.
#[derive(Debug, PartialEq)]
pub(crate) struct Fault {
    pub key: String,
    pub error: InputError,
}

fn at(key: impl Into<String>) -> impl FnOnce(InputError) -> Fault {
    |error| Fault {
        key: key.into(),
        error,
    }
}

fn within(value: f64, range: RangeInclusive<f64>) -> Result<(), InputError> {
    if !range.contains(&value) {
        refuse!(
            "{value} is out of range; it must be from {} to {}",
            range.start(),
            range.end()
        );
    }
    Ok(())
}

fn all_within(schedule: &Schedule, range: RangeInclusive<f64>) -> Result<(), InputError> {
    if !(1..=MAX_LIST).contains(&schedule.points().len()) {
        refuse!("it must be a number, or a list of 1 to {MAX_LIST} numbers");
    }
    for &value in schedule.points() {
        within(value, range.clone())?;
    }
    Ok(())
}

impl Config {
    pub(super) fn check(&self) -> Result<(), Fault> {
        let ppo = &self.ppo;
        let number = |key: &str, value, range| within(value, range).map_err(at(key));
        let count = |key: &str, value: usize, range| number(key, value as f64, range);
        number("seed", self.seed as f64, 0.0..=9e18)?;
        number("samples", self.samples as f64, 1.0..=1e15)?;
        number("save_seconds", self.save_seconds, 0.0..=1e6)?;
        count("game.hand_size", self.game.hand_size.get(), HAND_SIZES)?;
        count("ppo.rollout", ppo.rollout, 64.0..=1_048_576.0)?;
        count("ppo.minibatch", ppo.minibatch, 16.0..=1_048_576.0)?;
        count("ppo.epochs", ppo.epochs, 1.0..=100.0)?;
        number("ppo.clip", ppo.clip, 0.001..=10.0)?;
        number("ppo.max_gradient_norm", ppo.max_gradient_norm, 1e-6..=1e6)?;
        number("ppo.odds_weight", ppo.odds_weight, 0.0..=100.0)?;
        number("ppo.active_units", ppo.active_units, 0.01..=1.0)?;
        number("ppo.odds_fit", ppo.odds_fit, 0.0..=100.0)?;
        count("pool.size", self.pool.size, 1.0..=8.0)?;
        number("pool.every", self.pool.every as f64, 1.0..=1e15)?;
        number("evaluation.times", self.evaluation.times as f64, 0.0..=1e6)?;
        number("evaluation.games", self.evaluation.games as f64, 8.0..=1e9)?;

        let schedule = |key: &str, schedule, range| all_within(schedule, range).map_err(at(key));
        schedule("ppo.learning_rate", &ppo.learning_rate, 0.0..=1.0)?;
        schedule("ppo.lambda", &ppo.lambda, 0.0..=1.0)?;
        schedule("ppo.entropy", &ppo.entropy, 0.0..=100.0)?;
        schedule("ppo.chooser_entropy", &ppo.chooser_entropy, 0.0..=100.0)?;
        schedule("ppo.speaker_entropy", &ppo.speaker_entropy, 0.0..=100.0)?;
        schedule("ppo.conventions", &ppo.conventions, 0.0..=100.0)?;

        if let Some(teacher) = &self.teacher {
            schedule("teacher.weight", &teacher.weight, 0.0..=1e4)?;
            number("teacher.nodes", teacher.nodes as f64, 1.0..=1e8)?;
            count("teacher.replays", teacher.replays, 0.0..=100.0)?;
        }

        Network::check_hidden(&self.network.actor).map_err(at("network.actor"))?;
        Network::check_hidden(&self.network.critic).map_err(at("network.critic"))?;
        self.check_lineups()
    }

    fn check_lineups(&self) -> Result<(), Fault> {
        for (index, lineup) in self.lineup.iter().enumerate() {
            let key = |name| format!("lineup[{index}].{name}");
            all_within(&lineup.weight, 0.0..=1e9).map_err(at(key("weight")))?;
            self.check_players(lineup).map_err(at(key("players")))?;
            if let Some(sizes) = &lineup.hand_size {
                let sizes = sizes.all().iter().map(|size| size.get() as f64);
                all_within(&Schedule::Points(sizes.collect()), HAND_SIZES)
                    .map_err(at(key("hand_size")))?;
            }
        }
        let any_is_dealt = self.lineup.iter().any(|lineup| lineup.weight.peak() > 0.0);
        if self.lineup.len() > MAX_LIST || !any_is_dealt {
            let message = format!("give from 1 to {MAX_LIST} line-ups, one with a positive weight");
            return Err(at("lineup")(InputError::new(message)));
        }
        Ok(())
    }

    fn check_players(&self, settings: &LineupSettings) -> Result<(), InputError> {
        let entries = Who::of_each(&settings.players)?;
        let seats = |who: Who| entries.iter().any(|(seated, _)| *seated == who);
        if !seats(Who::Learner) {
            refuse!("nobody here learns; make at least one player `self`");
        }
        if self.rival.is_none() && seats(Who::Rival) {
            refuse!(
                r#"there is no rival; name one at the top of the config, such as rival = "bot""#
            );
        }
        Ok(())
    }
}
