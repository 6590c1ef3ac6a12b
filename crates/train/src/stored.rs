//! How the state of a run is laid out in its two checkpoints.
//!
//! The best checkpoint holds a bot and its critic. The latest holds all of the [`State`].

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};
use zugzwang_agent::Checkpoint;
use zugzwang_files::{InputError, input::Settings, refuse};
use zugzwang_net::{Archive, Model, Network, Origin};

use crate::{
    adam::Adam,
    config::Config,
    lineup::Checksums,
    state::{Best, Counts, Networks, Outstanding, State, Trainable},
};

/// The entry of the metadata that holds the [`Notes`].
const NOTES: &str = "training";

/// The part of the state that is not tensors.
///
/// Release 1 fixed the first four. The rest are left out wherever a run has no need of them.
#[derive(Serialize, Deserialize)]
struct Notes {
    counts: Counts,
    /// The actor's, then the critic's.
    adam_steps: [u64; 2],
    /// The number of past selves.
    pool: usize,
    /// The best networks' samples, then their score.
    best: Option<(u64, f64)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    best_has_own_baselines: bool,
    #[serde(default, skip_serializing_if = "Checksums::is_empty")]
    checksums: Checksums,
    #[serde(default, skip_serializing_if = "Outstanding::is_nothing")]
    outstanding: Outstanding,
}

/// What a latest checkpoint holds.
pub(crate) struct Stored {
    pub state: State,
    /// The config that it was saved under.
    pub config: Config,
    /// Those of the agents that it played against.
    pub checksums: Checksums,
}

/// The content of the best checkpoint, once there is one.
pub(crate) fn best(state: &State, config: &Config) -> Option<Archive> {
    let best = state.best.as_ref()?;
    let origin = origin(config, best.samples, Some(best.score));
    Some(bot(state, best.networks.clone(), origin))
}

/// The content of the latest checkpoint.
pub(crate) fn latest(state: &State, config: &Config, checksums: &Checksums) -> Archive {
    let origin = origin(config, state.counts.samples, state.counts.score);
    let mut archive = bot(state, state.networks(), origin);
    put_adam(&mut archive, "actor", &state.actor.adam);
    put_adam(&mut archive, "critic", &state.critic.adam);
    for (index, past) in state.pool.iter().enumerate() {
        archive.put_network(&format!("pool.{index}"), &past.network);
    }
    if let Some(best) = &state.best {
        archive.put_network("best.actor", &best.networks.actor);
        archive.put_network("best.critic", &best.networks.critic);
    }
    let notes = Notes {
        counts: state.counts.clone(),
        adam_steps: [state.actor.adam.steps, state.critic.adam.steps],
        pool: state.pool.len(),
        best: state.best.as_ref().map(|best| (best.samples, best.score)),
        best_has_own_baselines: state.best.as_ref().is_some_and(|best| best.own_baselines),
        checksums: checksums.clone(),
        outstanding: state.outstanding.clone(),
    };
    archive.put_note(NOTES, notes);
    archive
}

fn origin(config: &Config, samples: u64, score: Option<f64>) -> Origin {
    Origin {
        samples,
        seed: config.seed,
        score,
        config: config.to_toml(),
    }
}

/// What every checkpoint holds.
fn bot(state: &State, networks: Networks, origin: Origin) -> Archive {
    let model = Model::new(networks.actor, state.heads);
    Checkpoint::new(model, networks.critic, origin).to_archive()
}

fn put_adam(archive: &mut Archive, name: &str, adam: &Adam) {
    archive.put_network(&format!("adam.{name}.mean"), &adam.mean);
    archive.put_network(&format!("adam.{name}.square"), &adam.square);
}

impl Stored {
    /// Reads a latest checkpoint.
    pub(crate) fn read(path: &Path) -> Result<Self, InputError> {
        let in_file = |error: InputError| error.at(path.display());
        let archive = Archive::read(path).map_err(in_file)?;
        let checkpoint = Checkpoint::from_archive(&archive).map_err(in_file)?;
        let notes = read_notes(&archive).map_err(in_file)?;
        let state = read_state(&archive, &checkpoint, &notes).map_err(in_file)?;
        let settings = Settings {
            name: &path.to_string_lossy(),
            text: &checkpoint.origin.config,
        };
        let config = Config::parse(settings, &[])?;
        Ok(Self {
            state,
            config,
            checksums: notes.checksums,
        })
    }
}

fn read_notes(archive: &Archive) -> Result<Notes, InputError> {
    let Some(notes) = archive.note(NOTES)? else {
        refuse!("it holds a bot but no optimiser, so it cannot be resumed; use it as start_from");
    };
    Ok(notes)
}

fn read_state(
    archive: &Archive,
    checkpoint: &Checkpoint,
    notes: &Notes,
) -> Result<State, InputError> {
    let heads = checkpoint.model.heads;
    let actor = &checkpoint.model.network;
    let critic = &checkpoint.critic;

    let mut pool = Vec::new();
    for index in 0..notes.pool {
        let network = archive.network(&format!("pool.{index}"), &actor.widths())?;
        pool.push(Arc::new(Model::new(network, heads)));
    }
    let mut best = None;
    if let Some((samples, score)) = notes.best {
        let networks = Networks {
            actor: archive.network("best.actor", &actor.widths())?,
            critic: archive.network("best.critic", &critic.widths())?,
        };
        best = Some(Best {
            networks,
            samples,
            score,
            own_baselines: notes.best_has_own_baselines,
        });
    }
    let [actor_steps, critic_steps] = notes.adam_steps;
    Ok(State {
        heads,
        actor: with_adam(archive, "actor", actor, actor_steps)?,
        critic: with_adam(archive, "critic", critic, critic_steps)?,
        pool,
        best,
        counts: notes.counts.clone(),
        outstanding: notes.outstanding.clone(),
    })
}

/// `network`, with the optimiser that is stored for it under `name`.
fn with_adam(
    archive: &Archive,
    name: &str,
    network: &Network,
    steps: u64,
) -> Result<Trainable, InputError> {
    let widths = network.widths();
    let adam = Adam {
        mean: archive.network(&format!("adam.{name}.mean"), &widths)?,
        square: archive.network(&format!("adam.{name}.square"), &widths)?,
        steps,
    };
    Ok(Trainable {
        network: network.clone(),
        adam,
    })
}
