//! All that a run needs in order to go on exactly.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zugzwang_net::{Heads, Model, Network};

use crate::{Trial, adam::Adam, config::PoolSettings, logs::Metrics};

/// Guesses at the samples in a game. On the high side, they make the first rollout a small one.
const SAMPLES_PER_SILENT_GAME: f64 = 25.0;
const SAMPLES_PER_GAME_WITH_TALK: f64 = 80.0;

/// The state of a run between two stages.
///
/// Between two iterations it holds no times, so equal runs store equal bytes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct State {
    pub heads: Heads,
    pub actor: Trainable,
    pub critic: Trainable,
    /// Past selves, the oldest first.
    pub pool: Vec<Arc<Model>>,
    pub best: Option<Best>,
    pub counts: Counts,
    pub outstanding: Outstanding,
}

/// What is left to do in an iteration whose update is done. Between two iterations it is nothing.
///
/// Checkpoints store it by name, so that a run that is stopped there keeps the update.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Outstanding {
    /// Whether the actor's odds are still to be fitted.
    pub fit_odds: bool,
    /// The same for the best actor.
    pub fit_best_odds: bool,
    /// Whether the trials are to be played.
    pub evaluate: bool,
    /// The iteration's figures so far, which are logged at its end.
    pub metrics: Metrics,
    /// The time that it spent collecting and updating.
    pub training_seconds: f64,
}

impl Outstanding {
    pub(crate) fn is_nothing(&self) -> bool {
        *self == Self::default()
    }
}

/// A network and its optimiser.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trainable {
    pub network: Network,
    pub adam: Adam,
}

/// An actor and its critic, without optimisers.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Networks {
    pub actor: Network,
    pub critic: Network,
}

/// The latest networks to play the trials, unless earlier ones were clearly better.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Best {
    pub networks: Networks,
    pub samples: u64,
    pub score: f64,
    /// Whether the score has baselines that were measured for the run's game. Those of the
    /// standard game are known, and release 1 used them for every other too.
    pub own_baselines: bool,
}

/// How far the run has come. Checkpoints store these fields by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

    /// Becomes a copy of `other`, which has the same widths, without allocating.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        let copy =
            |to: &mut Network, from: &Network| to.parameters.copy_from_slice(&from.parameters);
        copy(&mut self.network, &other.network);
        copy(&mut self.adam.mean, &other.adam.mean);
        copy(&mut self.adam.square, &other.adam.square);
        self.adam.steps = other.adam.steps;
    }
}

impl State {
    /// The state before the first rollout.
    pub(crate) fn new(heads: Heads, networks: Networks) -> Self {
        let samples_per_game = if heads.remark {
            SAMPLES_PER_GAME_WITH_TALK
        } else {
            SAMPLES_PER_SILENT_GAME
        };
        Self {
            heads,
            actor: Trainable::new(networks.actor),
            critic: Trainable::new(networks.critic),
            pool: Vec::new(),
            best: None,
            outstanding: Outstanding::default(),
            counts: Counts {
                samples: 0,
                rollouts: 0,
                pool_joins: 0,
                samples_per_game,
                trials: Vec::new(),
                score: None,
            },
        }
    }

    /// A copy of the actor, ready to play.
    pub(crate) fn model(&self) -> Model {
        self.model_of(&self.actor.network)
    }

    /// The same for an earlier actor of this run.
    pub(crate) fn model_of(&self, actor: &Network) -> Model {
        Model::new(actor.clone(), self.heads)
    }

    /// A copy of the networks as they are now.
    pub(crate) fn networks(&self) -> Networks {
        Networks {
            actor: self.actor.network.clone(),
            critic: self.critic.network.clone(),
        }
    }

    /// Lets the actor join the pool if it is due, in place of the oldest if the pool is full.
    pub(crate) fn refresh_pool(&mut self, settings: &PoolSettings) {
        let joins_due = 1 + self.counts.samples / settings.every;
        if self.pool.is_empty() || self.counts.pool_joins < joins_due {
            self.counts.pool_joins = joins_due;
            self.pool.push(Arc::new(self.model()));
            let surplus = self.pool.len().saturating_sub(settings.size);
            self.pool.drain(..surplus);
        }
    }

    /// Counts a rollout that the networks have been updated on.
    pub(crate) fn count_rollout(&mut self, samples: usize, games: usize) {
        self.counts.samples += samples as u64;
        self.counts.rollouts += 1;
        self.counts.samples_per_game = samples.max(1) as f64 / games as f64;
        self.counts.score = None;
    }
}
