//! Where a checkpoint came from, and so what its network can be trusted with.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use zugzwang_env::{HandSize, Payoff, Population, Seat};
use zugzwang_files::input::{Settings, token};

/// How a checkpoint came to be.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// The samples that it was trained on.
    pub samples: u64,
    /// The run's seed.
    pub seed: u64,
    /// Its score in the run's trials, if it played them.
    pub score: Option<f64>,
    /// The run's resolved config, as TOML.
    pub config: String,
}

/// What a run's config says of the games that its network was trained in.
#[derive(Clone, Debug)]
pub struct TrainedOn {
    /// The sizes of the hands that it was dealt.
    pub hand_sizes: BTreeSet<usize>,
    /// How it was paid.
    pub payoff: Payoff,
    /// Where its temperaments were drawn from.
    pub population: Population,
    /// The players of each line-up, as they are written.
    pub lineups: Vec<[String; Seat::COUNT]>,
    /// Whether it began as another network, which may have been trained on anything.
    pub began_as_another: bool,
}

/// The keys of a config that [`TrainedOn`] is read from.
#[derive(Deserialize)]
struct Config {
    start_from: Option<String>,
    game: Game,
    population: Population,
    lineup: Vec<Lineup>,
}

#[derive(Deserialize)]
struct Game {
    hand_size: HandSize,
    payoff: Payoff,
}

#[derive(Deserialize)]
struct Lineup {
    players: [String; Seat::COUNT],
    weight: Weight,
    hand_size: Option<HandSize>,
    population: Option<Population>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Weight {
    Constant(f64),
    Schedule(Vec<f64>),
}

impl Lineup {
    fn is_ever_dealt(&self) -> bool {
        match &self.weight {
            Weight::Constant(weight) => *weight > 0.0,
            Weight::Schedule(weights) => weights.iter().any(|&weight| weight > 0.0),
        }
    }

    fn gives_the_learner_a_temperament(&self) -> bool {
        let is_so = |player: &String| token(player) == "self@temperament";
        self.players.iter().any(is_so)
    }
}

impl Origin {
    /// `None` if the checkpoint holds no run's config.
    pub(crate) fn trained_on(&self) -> Option<TrainedOn> {
        let settings = Settings {
            name: "config",
            text: &self.config,
        };
        let config: Config = settings.parse().ok()?;
        let dealt = config.lineup.iter().filter(|lineup| lineup.is_ever_dealt());
        let hand_size = |lineup: &Lineup| lineup.hand_size.unwrap_or(config.game.hand_size).get();

        // It is the run's own, unless every line-up that draws has put another in its place.
        let drawing = dealt
            .clone()
            .filter(|lineup| lineup.gives_the_learner_a_temperament());
        let overrides: Option<Vec<Population>> =
            drawing.map(|lineup| lineup.population.clone()).collect();
        let first_override = overrides.into_iter().flatten().next();

        Some(TrainedOn {
            hand_sizes: dealt.clone().map(hand_size).collect(),
            payoff: config.game.payoff,
            population: first_override.unwrap_or(config.population),
            lineups: dealt.map(|lineup| lineup.players.clone()).collect(),
            began_as_another: config.start_from.is_some(),
        })
    }
}
