//! Every setting of a run. `configs/base.toml` spells out the same defaults, and explains each.
//!
//! A run stores every key, so its config means the same whatever becomes of a default.

use serde::{Deserialize, Serialize};
use zugzwang_agent::Speaker;
use zugzwang_env::{HandSize, Population, Rules, Seat};
use zugzwang_files::input::deserialize_count;

use super::schedule::Schedule::{self, Constant, Points};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    #[serde(deserialize_with = "deserialize_count")]
    pub seed: u64,
    /// The decisions to collect and train on.
    #[serde(deserialize_with = "deserialize_count")]
    pub samples: u64,
    pub device: Device,
    /// The agent whose networks the run starts from.
    pub start_from: Option<String>,
    /// The frozen agent that line-ups call `rival`, and that the run is measured against.
    pub rival: Option<String>,
    /// The most seconds between two saves.
    pub save_seconds: f64,
    /// Talk is off unless a config turns it on: see [`Config::parse`].
    pub game: Rules,
    pub network: NetworkSettings,
    pub ppo: PpoSettings,
    pub pool: PoolSettings,
    pub evaluation: EvaluationSettings,
    pub population: Population,
    pub lineup: Vec<LineupSettings>,
}

zugzwang_files::keywords! {
    /// Where the networks run.
    pub(crate) enum Device ("device") {
        #[default]
        Cpu = "cpu",
        CandleCpu = "candle_cpu",
        Cuda = "cuda",
        Metal = "metal",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct NetworkSettings {
    /// The widths of the actor's hidden layers.
    pub actor: Vec<usize>,
    /// The widths of the critic's hidden layers.
    pub critic: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PpoSettings {
    /// The samples to aim for in a rollout, which is always whole games.
    #[serde(deserialize_with = "deserialize_count")]
    pub rollout: usize,
    #[serde(deserialize_with = "deserialize_count")]
    pub minibatch: usize,
    #[serde(deserialize_with = "deserialize_count")]
    pub epochs: usize,
    pub learning_rate: Schedule,
    /// How much of a return is left after a round of four turns; the critic supplies the rest.
    pub lambda: Schedule,
    pub clip: f64,
    pub max_gradient_norm: f64,
    /// The pull of the cards toward their prior.
    pub entropy: Schedule,
    /// The pull of the objectives toward their prior.
    pub chooser_entropy: Schedule,
    /// The pull of the remarks toward their prior.
    pub speaker_entropy: Schedule,
    /// The weight of the odds head's loss beside the policy's.
    pub odds_weight: f64,
    /// The share of a hidden layer's units that may be active for one input at no cost.
    pub active_units: f64,
    /// The size of the closing fit of the odds, as a share of `samples`.
    pub odds_fit: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PoolSettings {
    /// The past selves that are kept.
    #[serde(deserialize_with = "deserialize_count")]
    pub size: usize,
    /// The samples between two that join.
    #[serde(deserialize_with = "deserialize_count")]
    pub every: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct EvaluationSettings {
    /// The number of evaluations, spread evenly, the last at the end.
    #[serde(deserialize_with = "deserialize_count")]
    pub times: u64,
    /// The games in each trial.
    #[serde(deserialize_with = "deserialize_count")]
    pub games: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LineupSettings {
    /// As for `eval`, with `self`, `past` and `rival` as further agents.
    pub players: [String; Seat::COUNT],
    /// How often it is dealt, relative to the others.
    #[serde(default = "default_weight")]
    pub weight: Schedule,
    /// A script that speaks for the learner, or `learned`.
    pub speaker: Option<Speaker>,
    /// Where its temperaments come from, in place of the run's population.
    pub population: Option<Population>,
    /// Whether the learner talks here. By default it does where it has a temperament.
    pub talk: Option<bool>,
    /// The cards dealt, in place of the game's.
    pub hand_size: Option<HandSize>,
}

fn default_weight() -> Schedule {
    Constant(1.0)
}

impl Default for Config {
    fn default() -> Self {
        let lineup = |players: [&str; Seat::COUNT], weight| LineupSettings {
            players: players.map(String::from),
            weight,
            speaker: None,
            population: None,
            talk: None,
            hand_size: None,
        };
        Self {
            seed: 0,
            samples: 30_000_000,
            device: Device::Cpu,
            start_from: None,
            rival: None,
            save_seconds: 15.0,
            game: Rules::default(),
            network: NetworkSettings::default(),
            ppo: PpoSettings::default(),
            pool: PoolSettings::default(),
            evaluation: EvaluationSettings::default(),
            population: Population::default(),
            lineup: vec![
                lineup(["self"; 4], Points(vec![2.0, 1.0])),
                lineup(["self", "lowest", "lowest", "lowest"], Constant(3.0)),
                lineup(
                    ["self", "self@help:0", "self@help:0", "self@help:0"],
                    Constant(3.0),
                ),
                lineup(["self@duck", "lowest", "lowest", "lowest"], Constant(0.5)),
                lineup(["self@temperament"; 4], Points(vec![0.5, 2.0])),
            ],
        }
    }
}

impl Default for NetworkSettings {
    fn default() -> Self {
        Self {
            actor: vec![128, 128],
            critic: vec![128, 128],
        }
    }
}

impl Default for PpoSettings {
    fn default() -> Self {
        Self {
            rollout: 32_768,
            minibatch: 2048,
            epochs: 1,
            learning_rate: Points(vec![2e-3, 0.0]),
            lambda: Points(vec![0.5, 0.9]),
            clip: 0.2,
            max_gradient_norm: 1.0,
            entropy: Points(vec![0.02, 0.005]),
            chooser_entropy: Points(vec![0.02, 0.003]),
            speaker_entropy: Points(vec![0.02, 0.005]),
            odds_weight: 0.25,
            active_units: 0.15,
            odds_fit: 0.05,
        }
    }
}

impl Default for PoolSettings {
    fn default() -> Self {
        Self {
            size: 8,
            every: 5_000_000,
        }
    }
}

impl Default for EvaluationSettings {
    fn default() -> Self {
        Self {
            times: 4,
            games: 100_000,
        }
    }
}

impl Config {
    pub(crate) fn to_toml(&self) -> String {
        toml::to_string(self).expect("a checked config is valid TOML")
    }

    /// How many of the run's evaluations are due once it has `samples`.
    pub(crate) fn evaluations_by(&self, samples: u64) -> u128 {
        let done = u128::from(samples.min(self.samples));
        done * u128::from(self.evaluation.times) / u128::from(self.samples)
    }

    /// Every place where it names an agent.
    pub(crate) fn players_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let lineups = self.lineup.iter_mut();
        let seated = lineups.flat_map(|lineup| &mut lineup.players);
        seated.chain(&mut self.start_from).chain(&mut self.rival)
    }
}
