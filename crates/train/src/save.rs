//! All that a run needs to go on exactly, and how it is stored.

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};
use zugzwang_agent::Checkpoint;
use zugzwang_files::{
    InputError,
    output::{self, Kind},
};
use zugzwang_net::{Archive, BEST, Heads, LATEST, Model, Network, Origin};

use crate::{TrainError, Trial, adam::Adam, config::Config, update::Student};

/// The state of a run between two rollouts. It holds no times, so equal runs store equal bytes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct State {
    pub heads: Heads,
    pub actor: Student,
    pub critic: Student,
    /// Past selves, the oldest first.
    pub pool: Vec<Arc<Model>>,
    pub best: Option<Best>,
    pub counts: Counts,
}

/// The networks that scored best in the trials.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Best {
    pub actor: Network,
    pub critic: Network,
    pub samples: u64,
    pub score: f64,
}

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

/// The `training` entry of the metadata.
#[derive(Serialize, Deserialize)]
struct Notes {
    counts: Counts,
    adam_steps: [u64; 2],
    pool: usize,
    best: Option<(u64, f64)>,
}

const MOMENTS: [&str; 2] = ["mean", "square"];

impl State {
    pub(crate) fn new(heads: Heads, (actor, critic): (Network, Network)) -> Self {
        // A guess on the high side makes the first rollout small rather than large.
        let samples_per_game = if heads.remark { 80.0 } else { 25.0 };
        let counts = Counts {
            samples: 0,
            rollouts: 0,
            pool_joins: 0,
            samples_per_game,
            trials: Vec::new(),
            score: None,
        };
        Self {
            heads,
            actor: Student::new(actor),
            critic: Student::new(critic),
            pool: Vec::new(),
            best: None,
            counts,
        }
    }

    pub(crate) fn model(&self) -> Model {
        Model {
            network: self.actor.network.clone(),
            heads: self.heads,
        }
    }

    /// Writes both checkpoints. The latest goes last, and holds the best too: whenever the
    /// process dies, resuming from it writes the same files again.
    pub(crate) fn save(&self, folder: &Path, config: &Config) -> Result<(), TrainError> {
        let networks = [&self.actor.network, &self.critic.network];
        if !networks.iter().all(|network| {
            network
                .parameters
                .iter()
                .all(|parameter| parameter.is_finite())
        }) {
            return Err(TrainError::Diverged);
        }
        let archive = |[actor, critic]: [&Network; 2], samples, score| {
            let origin = Origin {
                samples,
                seed: config.seed,
                score,
                config: config.to_toml(),
            };
            Checkpoint::new(
                Model {
                    network: actor.clone(),
                    heads: self.heads,
                },
                critic.clone(),
                origin,
            )
            .to_archive()
        };
        let write = |name: &str, archive: Archive| {
            let path = folder.join(name);
            output::write(&path, Kind::Checkpoint, &archive.to_bytes())
                .map_err(TrainError::writing(&path))
        };
        let mut latest = archive(networks, self.counts.samples, self.counts.score);
        if let Some(best) = &self.best {
            write(
                BEST,
                archive([&best.actor, &best.critic], best.samples, Some(best.score)),
            )?;
            latest.put_network("best.actor", &best.actor);
            latest.put_network("best.critic", &best.critic);
        }
        for (name, student) in [("actor", &self.actor), ("critic", &self.critic)] {
            for (moment, values) in MOMENTS.iter().zip(&student.adam.moments) {
                latest.put_network(&format!("adam.{name}.{moment}"), values);
            }
        }
        self.pool
            .iter()
            .enumerate()
            .for_each(|(index, past)| latest.put_network(&format!("pool.{index}"), &past.network));
        let (adam_steps, best) = (
            [self.actor.adam.steps, self.critic.adam.steps],
            self.best.as_ref().map(|best| (best.samples, best.score)),
        );
        latest.put_note(
            "training",
            Notes {
                counts: self.counts.clone(),
                adam_steps,
                pool: self.pool.len(),
                best,
            },
        );
        write(LATEST, latest)
    }

    /// The state in a latest checkpoint, and the config that it was saved under.
    pub(crate) fn read(path: &Path) -> Result<(Self, String), InputError> {
        Archive::read(path)
            .and_then(|archive| Self::from_archive(&archive))
            .map_err(|error| error.at(path.display()))
    }

    fn from_archive(archive: &Archive) -> Result<(Self, String), InputError> {
        let Checkpoint {
            model,
            critic,
            origin,
            ..
        } = Checkpoint::from_archive(archive)?;
        let Some(notes) = archive.note::<Option<Notes>>("training")? else {
            return Err(InputError::new(
                "it holds a bot but no optimiser, so it cannot be resumed; use it as start_from",
            ));
        };
        let (heads, actor_widths, critic_widths) =
            (model.heads, model.network.widths(), critic.widths());
        let student = |name: &str, network: Network, steps| {
            let [mean, square] = MOMENTS
                .map(|moment| archive.network(&format!("adam.{name}.{moment}"), &network.widths()));
            Ok::<_, InputError>(Student {
                adam: Adam {
                    moments: [mean?, square?],
                    steps,
                },
                network,
            })
        };
        let past = |index| {
            Ok(Arc::new(Model {
                network: archive.network(&format!("pool.{index}"), &actor_widths)?,
                heads,
            }))
        };
        let best = |(samples, score)| {
            let (actor, critic) = (
                archive.network("best.actor", &actor_widths)?,
                archive.network("best.critic", &critic_widths)?,
            );
            Ok::<_, InputError>(Best {
                actor,
                critic,
                samples,
                score,
            })
        };
        let state = Self {
            heads,
            actor: student("actor", model.network.clone(), notes.adam_steps[0])?,
            critic: student("critic", critic, notes.adam_steps[1])?,
            pool: (0..notes.pool)
                .map(past)
                .collect::<Result<_, InputError>>()?,
            best: notes.best.map(best).transpose()?,
            counts: notes.counts,
        };
        Ok((state, origin.config))
    }
}
