//! The limits of each setting.

use std::ops::RangeInclusive;

use zugzwang_agent::Speaker;
use zugzwang_files::{InputError, refuse};
use zugzwang_net::Network;

use super::{Config, LineupSettings, Schedule};
use crate::lineup::{self, Who};

/// The most line-ups, and points in a schedule.
const MAX_LIST: usize = 1000;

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
        refuse!("a schedule is a number, or a list of 1 to {MAX_LIST} numbers");
    }
    schedule
        .points()
        .iter()
        .try_for_each(|&value| within(value, range.clone()))
}

impl Config {
    pub(super) fn check(&self) -> Result<(), Fault> {
        let ppo = &self.ppo;
        let numbers = [
            ("seed", self.seed as f64, 0.0..=9e18),
            ("samples", self.samples as f64, 1.0..=1e15),
            ("save_seconds", self.save_seconds, 0.0..=1e6),
            (
                "game.hand_size",
                self.game.hand_size.get() as f64,
                2.0..=12.0,
            ),
            ("ppo.rollout", ppo.rollout as f64, 64.0..=1_048_576.0),
            ("ppo.minibatch", ppo.minibatch as f64, 16.0..=1_048_576.0),
            ("ppo.epochs", ppo.epochs as f64, 1.0..=100.0),
            ("ppo.clip", ppo.clip, 0.001..=10.0),
            ("ppo.max_gradient_norm", ppo.max_gradient_norm, 1e-6..=1e6),
            ("ppo.odds_weight", ppo.odds_weight, 0.0..=100.0),
            ("ppo.active_units", ppo.active_units, 0.01..=1.0),
            ("ppo.odds_fit", ppo.odds_fit, 0.0..=100.0),
            ("pool.size", self.pool.size as f64, 1.0..=8.0),
            ("pool.every", self.pool.every as f64, 1.0..=1e15),
            ("evaluation.times", self.evaluation.times as f64, 0.0..=1e6),
            ("evaluation.games", self.evaluation.games as f64, 8.0..=1e9),
        ];
        for (key, value, range) in numbers {
            within(value, range).map_err(at(key))?;
        }
        let schedules = [
            ("ppo.learning_rate", &ppo.learning_rate, 0.0..=1.0),
            ("ppo.lambda", &ppo.lambda, 0.0..=1.0),
            ("ppo.entropy", &ppo.entropy, 0.0..=100.0),
            ("ppo.chooser_entropy", &ppo.chooser_entropy, 0.0..=100.0),
            ("ppo.speaker_entropy", &ppo.speaker_entropy, 0.0..=100.0),
        ];
        for (key, schedule, range) in schedules {
            all_within(schedule, range).map_err(at(key))?;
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
            if !self.game.talk
                && lineup
                    .speaker
                    .is_some_and(|speaker| speaker != Speaker::Silent)
            {
                return Err(at(key("speaker"))(InputError::new(
                    "talk is off; set game.talk = true",
                )));
            }
        }
        let dealt =
            |lineup: &LineupSettings| lineup.weight.points().iter().any(|&weight| weight > 0.0);
        if self.lineup.len() > MAX_LIST || !self.lineup.iter().any(dealt) {
            return Err(at("lineup")(InputError::new(format!(
                "give from 1 to {MAX_LIST} line-ups, one with a positive weight"
            ))));
        }
        Ok(())
    }

    fn check_players(&self, settings: &LineupSettings) -> Result<(), InputError> {
        let players = lineup::players(settings)?;
        if !players.iter().any(|(who, _)| *who == Who::Learner) {
            refuse!("nobody here learns; make at least one player `self`");
        }
        if self.rival.is_none() && players.iter().any(|(who, _)| *who == Who::Rival) {
            refuse!(
                r#"there is no rival; name one at the top of the config, such as rival = "bot""#
            );
        }
        Ok(())
    }
}
