//! A run's two checkpoints. The best holds a bot and its critic. The latest holds all of the [`State`].

use std::{io::ErrorKind::ResourceBusy, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};
use zugzwang_files::{
    Error, InputError,
    input::Settings,
    output::{self, Kind},
    refuse,
};
use zugzwang_net::{Archive, BEST, Checkpoint, LATEST, Model, Network, Origin};

use crate::{
    adam::Adam,
    config::Config,
    context::Context,
    lineup::Checksums,
    state::{Best, Counts, Iteration, State, Trainable},
    trial::Yardsticks,
    update::diverged,
};

/// The entry of the metadata that holds the [`Notes`].
const NOTES: &str = "training";

/// The part of the state that is not tensors. Only the first four are in every release's.
#[derive(Serialize, Deserialize)]
struct Notes {
    counts: Counts,
    /// The actor's, then the critic's.
    adam_steps: [u64; 2],
    /// The number of past selves.
    pool: usize,
    /// The best networks' samples, then their score.
    best: Option<(u64, Option<f64>)>,
    /// Release 1 scored every game by the yardsticks of the standard one.
    #[serde(default)]
    best_has_own_baselines: bool,
    /// Releases 1 and 2 had other built-in agents, and put their weights in checksums.
    #[serde(default)]
    built_ins_by_name: bool,
    #[serde(default)]
    checksums: Checksums,
    #[serde(default)]
    outstanding: Iteration,
}

/// What a latest checkpoint holds.
pub(super) struct Stored {
    pub state: State,
    /// The config that it was saved under.
    pub config: Config,
    /// Those of the agents that it played against.
    pub checksums: Checksums,
    /// Whether the built-in agents were others when it was saved.
    pub had_other_built_ins: bool,
}

/// Writes both into `folder`. The latest goes last, and holds the best too: whenever the process
/// dies, resuming from it writes the same files again.
///
/// Returns false if Windows would not replace one, because another program has it open.
pub(super) fn write(folder: &Path, context: &Context, state: &State) -> Result<bool, Error> {
    let State { actor, critic, .. } = state;
    let is_finite = |network: &Network| network.parameters.iter().all(|value| value.is_finite());
    if !is_finite(&actor.network) || !is_finite(&critic.network) {
        return Err(diverged());
    }
    let bot = |actor: &Network, critic: &Network, samples, score| {
        let origin = Origin {
            samples,
            seed: context.config.seed,
            score,
            config: context.config.to_toml(),
        };
        let model = Model::new(actor.clone(), state.heads);
        Checkpoint::new(model, critic.clone(), origin).to_archive()
    };
    let put = |name: &str, archive: Archive| match output::write(
        &folder.join(name),
        Kind::Checkpoint,
        &archive.to_bytes(),
    ) {
        Err(Error::Write { source, .. }) if cfg!(windows) && source.kind() == ResourceBusy => {
            Ok(false)
        }
        written => written.map(|()| true),
    };

    let has_best = state.best.as_ref().map_or(Ok(true), |best| {
        put(
            BEST,
            bot(&best.actor, &best.critic, best.samples, best.score),
        )
    })?;
    let Counts { samples, score, .. } = state.counts;
    let mut latest = bot(&actor.network, &critic.network, samples, score);
    put_state(&mut latest, state, &context.lineups.checksums);
    Ok(put(LATEST, latest)? && has_best)
}

/// Adds what a resume needs beyond the actor and the critic.
fn put_state(archive: &mut Archive, state: &State, checksums: &Checksums) {
    for (name, adam) in [("actor", &state.actor.adam), ("critic", &state.critic.adam)] {
        archive.put_network(&format!("adam.{name}.mean"), &adam.mean);
        archive.put_network(&format!("adam.{name}.square"), &adam.square);
    }
    for (index, past) in state.pool.iter().enumerate() {
        archive.put_network(&format!("pool.{index}"), &past.network);
    }
    if let Some(best) = &state.best {
        archive.put_network("best.actor", &best.actor);
        archive.put_network("best.critic", &best.critic);
    }
    let notes = Notes {
        counts: state.counts.clone(),
        adam_steps: [state.actor.adam.steps, state.critic.adam.steps],
        pool: state.pool.len(),
        best: state.best.as_ref().map(|best| (best.samples, best.score)),
        best_has_own_baselines: true,
        built_ins_by_name: true,
        checksums: checksums.clone(),
        outstanding: state.iteration.clone(),
    };
    archive.put_note(NOTES, notes);
}

/// Reads a latest checkpoint of any release.
pub(super) fn read(path: &Path) -> Result<Stored, InputError> {
    let archive = Archive::read(path)?;
    let checkpoint = Checkpoint::from_archive(&archive)?;
    let Some(notes) = archive.note::<Option<Notes>>(NOTES)? else {
        refuse!("it holds a bot but no optimiser, so it cannot be resumed; use it as start_from");
    };
    let settings = Settings {
        name: "its config",
        text: &checkpoint.origin.config,
    };
    let config = Config::parse(settings, &[], &Config::of_earlier_releases())?;

    let heads = checkpoint.model.heads;
    let (actor, critic) = (&checkpoint.model.network, &checkpoint.critic);
    let with_adam = |name: &str, network: &Network, steps| -> Result<Trainable, InputError> {
        let adam = Adam {
            mean: archive.network(&format!("adam.{name}.mean"), &network.widths())?,
            square: archive.network(&format!("adam.{name}.square"), &network.widths())?,
            steps,
        };
        let network = network.clone();
        Ok(Trainable { network, adam })
    };
    let mut state = State {
        heads,
        actor: with_adam("actor", actor, notes.adam_steps[0])?,
        critic: with_adam("critic", critic, notes.adam_steps[1])?,
        pool: Vec::new(),
        best: None,
        counts: notes.counts,
        iteration: notes.outstanding,
    };
    for index in 0..notes.pool {
        let network = archive.network(&format!("pool.{index}"), &actor.widths())?;
        state.pool.push(Arc::new(Model::new(network, heads)));
    }
    if let Some((samples, score)) = notes.best {
        let compares = notes.best_has_own_baselines || !Yardsticks::are_measured_for(config.game);
        state.best = Some(Best {
            actor: archive.network("best.actor", &actor.widths())?,
            critic: archive.network("best.critic", &critic.widths())?,
            samples,
            score: score.filter(|_| compares),
        });
    }
    Ok(Stored {
        state,
        config,
        checksums: notes.checksums,
        had_other_built_ins: !notes.built_ins_by_name,
    })
}
