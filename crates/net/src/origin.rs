//! Where a checkpoint came from, and so what its network can be trusted with.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use zugzwang_env::{Assignment, HandSizes, Objective, Population, Rules, Seat, Vocabulary};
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
    /// The samples that its run was to reach.
    pub samples: u64,
    /// The rules of its run.
    pub rules: Rules,
    /// The sizes of the hands that it was dealt, which each line-up may set for itself.
    pub hand_sizes: BTreeSet<usize>,
    /// Where its temperaments were drawn from.
    pub population: Population,
    /// By [kind](Objective::kind) of objective, whether it may have learned to play for that.
    pub objectives: [bool; Objective::KINDS.len()],
}

/// The keys of a config that [`TrainedOn`] is read from.
#[derive(Deserialize)]
struct Config {
    #[serde(default)]
    samples: u64,
    start_from: Option<String>,
    game: Rules,
    population: Population,
    lineup: Vec<Lineup>,
}

/// The one key of `[game]` that release 1 did not write.
#[derive(Deserialize)]
struct Stated {
    game: StatedGame,
}

#[derive(Deserialize)]
struct StatedGame {
    vocabulary: Option<Vocabulary>,
}

#[derive(Deserialize)]
struct Lineup {
    players: [String; Seat::COUNT],
    weight: Weight,
    hand_size: Option<HandSizes>,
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

    /// What each of the learner's seats is assigned.
    fn of_learner(&self) -> impl Iterator<Item = Assignment> {
        self.players.iter().filter_map(|player| {
            let player = token(player);
            let (agent, assignment) = player.split_once('@').unwrap_or((&player, "win"));
            assignment.parse().ok().filter(|_| agent == "self")
        })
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
        let usual = HandSizes::One(config.game.hand_size);
        let sizes = dealt
            .clone()
            .flat_map(|lineup| lineup.hand_size.as_ref().unwrap_or(&usual).all());

        // It is the run's own, unless every line-up that draws has put another in its place.
        let drawing = dealt
            .clone()
            .filter(|lineup| lineup.of_learner().any(|seat| seat.population.is_some()));
        let overrides: Option<Vec<Population>> =
            drawing.map(|lineup| lineup.population.clone()).collect();
        let first_override = overrides.into_iter().flatten().next();

        // A network that began as another may have learned any objective.
        let mut objectives = [config.start_from.is_some(); Objective::KINDS.len()];
        for assignment in dealt.clone().flat_map(Lineup::of_learner) {
            objectives[assignment.objective.kind()] = true;
        }
        let stated = settings.parse::<Stated>().ok()?.game.vocabulary;
        Some(TrainedOn {
            samples: config.samples,
            rules: Rules {
                vocabulary: stated.unwrap_or(Vocabulary::V1),
                ..config.game
            },
            hand_sizes: sizes.map(|size| size.get()).collect(),
            population: first_override.unwrap_or(config.population),
            objectives,
        })
    }
}
