//! All that a run needs in order to go on exactly.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};
use zugzwang_env::Seed;
use zugzwang_net::{Heads, Model, Network};

use crate::{
    adam::Adam,
    config::{Config, PoolSettings},
    trial::Trial,
};

/// Guesses at the samples in a game. On the high side, they make the first rollout a small one.
const SAMPLES_PER_SILENT_GAME: f64 = 25.0;
const SAMPLES_PER_GAME_WITH_TALK: f64 = 80.0;
/// The parts of a run after each of which its curves of strength get a point.
const CURVE_POINTS: u64 = 12;

/// Figures by their TensorBoard tag.
pub(crate) type Metrics = BTreeMap<String, f64>;
/// The tag of the only figure that depends on the clock.
pub(crate) const SPEED: &str = "train/samples_per_second";

/// The state of a run between two stages.
///
/// Between two iterations it holds no times, so equal runs store equal bytes.
pub(crate) struct State {
    pub heads: Heads,
    pub actor: Trainable,
    pub critic: Trainable,
    /// Past selves, the oldest first.
    pub pool: Vec<Arc<Model>>,
    pub best: Option<Best>,
    pub counts: Counts,
    pub iteration: Iteration,
}

/// An iteration, from its update until it is saved. Between two iterations it is the default.
///
/// Checkpoints store it by name, so that a run that is stopped in its trials keeps the update.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Iteration {
    /// Whether the actor's odds are still to be fitted.
    pub fit_odds: bool,
    /// The same for the best actor.
    pub fit_best_odds: bool,
    /// Whether it plays the trials.
    pub evaluate: bool,
    /// Whether it plays short ones, for the curves alone.
    #[serde(default)]
    pub sketch: bool,
    pub metrics: Metrics,
    /// The time that it spent collecting and updating.
    pub training_seconds: f64,
}

impl Iteration {
    pub(crate) fn is_over(&self) -> bool {
        self.metrics.is_empty()
    }
}

/// A network and its optimiser.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trainable {
    pub network: Network,
    pub adam: Adam,
}

/// The latest networks to play the trials, unless earlier ones were clearly better.
#[derive(Clone)]
pub(crate) struct Best {
    pub actor: Network,
    pub critic: Network,
    pub samples: u64,
    /// `None` if it cannot be compared with a new score.
    pub score: Option<f64>,
}

/// How far the run has come. Checkpoints store these fields by name.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub samples: u64,
    pub rollouts: u64,
    /// How many turns to join the pool have come.
    pub pool_joins: u64,
    /// In the last rollout. It says how many games the next one deals.
    pub samples_per_game: f64,
    /// The latest trials.
    pub trials: Vec<Trial>,
    /// Their score, if they were played by the networks as they are now.
    pub score: Option<f64>,
}

impl Trainable {
    pub(crate) fn new(network: Network) -> Self {
        Self {
            adam: Adam::new(&network),
            network,
        }
    }
}

impl State {
    /// The state before the first rollout.
    pub(crate) fn new(heads: Heads, actor: Network, critic: Network) -> Self {
        let samples_per_game = if heads.remark {
            SAMPLES_PER_GAME_WITH_TALK
        } else {
            SAMPLES_PER_SILENT_GAME
        };
        Self {
            heads,
            actor: Trainable::new(actor),
            critic: Trainable::new(critic),
            pool: Vec::new(),
            best: None,
            counts: Counts {
                samples_per_game,
                ..Counts::default()
            },
            iteration: Iteration::default(),
        }
    }

    /// The share of the run that is done, at which its schedules are read.
    pub(crate) fn progress(&self, config: &Config) -> f64 {
        self.counts.samples as f64 / config.samples as f64
    }

    /// Where the next rollout's deals and draws come from, and the order of its minibatches.
    pub(crate) fn seed(&self, config: &Config) -> Seed {
        let rollouts = Seed::new(config.seed).named("rollouts");
        rollouts.child(self.counts.rollouts)
    }

    /// A copy of one of the run's actors, ready to play.
    pub(crate) fn model(&self, actor: &Network) -> Arc<Model> {
        Arc::new(Model::new(actor.clone(), self.heads))
    }

    /// Lets the actor join the pool if it is due, in place of the oldest if the pool is full.
    pub(crate) fn refresh_pool(&mut self, settings: &PoolSettings) {
        let joins_due = 1 + self.counts.samples / settings.every;
        if self.pool.is_empty() || self.counts.pool_joins < joins_due {
            self.counts.pool_joins = joins_due;
            self.pool.push(self.model(&self.actor.network));
            let surplus = self.pool.len().saturating_sub(settings.size);
            self.pool.drain(..surplus);
        }
    }

    /// Counts a rollout that the networks have been updated on, and notes what falls due with it.
    pub(crate) fn advance(
        &mut self,
        config: &Config,
        (samples, games): (usize, usize),
        mut metrics: Metrics,
        time: Duration,
    ) {
        let before = self.counts.samples;
        self.counts.samples += samples as u64;
        self.counts.rollouts += 1;
        self.counts.samples_per_game = samples.max(1) as f64 / games as f64;
        self.counts.score = None;

        metrics.insert(SPEED.into(), samples as f64 / time.as_secs_f64());
        let is_last = self.counts.samples >= config.samples;
        let ends_a_part = |parts| {
            config.parts_done(self.counts.samples, parts) > config.parts_done(before, parts)
        };
        self.iteration = Iteration {
            fit_odds: is_last,
            fit_best_odds: is_last,
            evaluate: ends_a_part(config.evaluation.times),
            sketch: before == 0 || ends_a_part(CURVE_POINTS),
            metrics,
            training_seconds: time.as_secs_f64(),
        };
    }
}
