//! Every setting of a run, with its default. `configs/base.toml` spells out the same, and explains each.

use serde::{Deserialize, Serialize};
use zugzwang_agent::Speaker;
use zugzwang_env::{HandSizes, Population, Rules, Seat};
use zugzwang_files::input::deserialize_count;

use super::schedule::Schedule::{self, Constant, Points};

/// A table of the config, in which each key has a default.
macro_rules! table {
    ($name:ident { $($(#[$attribute:meta])* $key:ident: $kind:ty = $default:expr,)* }) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct $name {
            $($(#[$attribute])* pub $key: $kind,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }
    };
}

table!(Config {
    #[serde(deserialize_with = "deserialize_count")]
    seed: u64 = 0,
    /// The decisions to collect and train on.
    #[serde(deserialize_with = "deserialize_count")]
    samples: u64 = 30_000_000,
    device: Device = Device::Cpu,
    /// The agent whose networks the run starts from.
    start_from: Option<String> = None,
    /// The frozen agent that line-ups call `rival`, and that the run is measured against.
    rival: Option<String> = None,
    /// The most seconds between two saves.
    save_seconds: f64 = 15.0,
    /// Talk is off unless a config turns it on: see [`Config::parse`].
    game: Rules = Rules::default(),
    network: NetworkSettings = NetworkSettings::default(),
    ppo: PpoSettings = PpoSettings::default(),
    /// Without this table, the run learns by PPO alone.
    teacher: Option<TeacherSettings> = None,
    pool: PoolSettings = PoolSettings::default(),
    evaluation: EvaluationSettings = EvaluationSettings::default(),
    population: Population = Population::default(),
    lineup: Vec<LineupSettings> = vec![
        lineup(["self"; 4], Points(vec![2.0, 1.0])),
        lineup(["self", "lowest", "lowest", "lowest"], Constant(3.0)),
        lineup(["self", "self@help:0", "self@help:0", "self@help:0"], Constant(3.0)),
        lineup(["self@duck", "lowest", "lowest", "lowest"], Constant(0.5)),
        lineup(["self@temperament"; 4], Points(vec![0.5, 2.0])),
    ],
});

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

table!(NetworkSettings {
    /// The widths of the actor's hidden layers.
    actor: Vec<usize> = vec![128, 128],
    /// The widths of the critic's hidden layers.
    critic: Vec<usize> = vec![128, 128],
});

table!(PpoSettings {
    /// The samples to aim for in a rollout, which is always whole games.
    #[serde(deserialize_with = "deserialize_count")]
    rollout: usize = 32_768,
    #[serde(deserialize_with = "deserialize_count")]
    minibatch: usize = 2048,
    #[serde(deserialize_with = "deserialize_count")]
    epochs: usize = 1,
    learning_rate: Schedule = Points(vec![2e-3, 0.0]),
    /// How much of a return is left after a round of four turns; the critic supplies the rest.
    lambda: Schedule = Points(vec![0.5, 0.9]),
    clip: f64 = 0.2,
    max_gradient_norm: f64 = 1.0,
    /// The pull of the cards toward their prior.
    entropy: Schedule = Points(vec![0.02, 0.005]),
    /// The pull of the objectives toward their prior.
    chooser_entropy: Schedule = Points(vec![0.02, 0.003]),
    /// The pull of the remarks toward their prior.
    speaker_entropy: Schedule = Points(vec![0.02, 0.005]),
    /// The pull toward the meaning of words.
    conventions: Schedule = Constant(1.0),
    /// The weight of the odds head's loss beside the policy's.
    odds_weight: f64 = 0.25,
    /// The share of a hidden layer's units that may be active for one input at no cost.
    active_units: f64 = 0.15,
    /// The size of the closing fit of the odds, as a share of `samples`.
    odds_fit: f64 = 0.05,
});

table!(TeacherSettings {
    /// The weight of a lesson's loss, beside advantages of about 1.
    weight: Schedule = Constant(15.0),
    /// The most that the solver may visit for one position.
    #[serde(deserialize_with = "deserialize_count")]
    nodes: u64 = 2500,
    /// How often an ending that can be won is played again, with the Duck's cards in a new order.
    #[serde(deserialize_with = "deserialize_count")]
    replays: usize = 16,
});

table!(PoolSettings {
    /// The past selves that are kept.
    #[serde(deserialize_with = "deserialize_count")]
    size: usize = 8,
    /// The samples between two that join.
    #[serde(deserialize_with = "deserialize_count")]
    every: u64 = 5_000_000,
});

table!(EvaluationSettings {
    /// The number of evaluations, spread evenly, the last at the end.
    #[serde(deserialize_with = "deserialize_count")]
    times: u64 = 4,
    /// The games in each trial.
    #[serde(deserialize_with = "deserialize_count")]
    games: u64 = 100_000,
});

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
    pub hand_size: Option<HandSizes>,
}

fn default_weight() -> Schedule {
    Constant(1.0)
}

fn lineup(players: [&str; Seat::COUNT], weight: Schedule) -> LineupSettings {
    LineupSettings {
        players: players.map(String::from),
        weight,
        speaker: None,
        population: None,
        talk: None,
        hand_size: None,
    }
}

impl Config {
    pub(crate) fn to_toml(&self) -> String {
        toml::to_string(self).expect("a checked config is valid TOML")
    }

    /// How many of so many equal `parts` of the run are done once it has `samples`.
    pub(crate) fn parts_done(&self, samples: u64, parts: u64) -> u128 {
        u128::from(samples.min(self.samples)) * u128::from(parts) / u128::from(self.samples)
    }

    /// Every place where it names an agent.
    pub(crate) fn players_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let lineups = self.lineup.iter_mut();
        let seated = lineups.flat_map(|lineup| &mut lineup.players);
        seated.chain(&mut self.start_from).chain(&mut self.rival)
    }
}
