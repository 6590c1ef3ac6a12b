//! Refusing a run that cannot fit in memory, before the system kills it for that.

use sysinfo::System;
use zugzwang_agent::{Checkpoint, SeatedGame};
use zugzwang_files::{InputError, refuse};

use crate::{context::Context, plan::MAX_GAMES, sample::Sample};

/// The lists of samples grow by doubling, so on average a third of their room is spare.
const LIST_GROWTH: f64 = 1.5;
/// About what a game gives where all four seats learn.
const SAMPLES_PER_GAME: usize = 25;
/// A network and its optimiser's two moments, and the best network.
const COPIES_IN_STATE: usize = 4;
/// The state is in memory, in an archive, and in the bytes of the file.
const STATES_WHILE_SAVING: usize = 3;
/// What an update keeps in order to go back if it is stopped.
const COPIES_FOR_STOPPING: usize = 3;

/// The bytes that a run needs, by what they grow with.
struct Estimate {
    rollout: f64,
    networks: f64,
}

/// The most memory that the process can have.
struct Limit {
    bytes: u64,
    /// What sets it, to follow "but".
    source: &'static str,
}

/// Refuses a run that needs more than the process can have, even on an idle machine.
pub(crate) fn check(context: &Context) -> Result<(), InputError> {
    let Estimate { rollout, networks } = estimate(context);
    let needed = rollout + networks;
    if let Some(limit) = limits().into_iter().min_by_key(|limit| limit.bytes)
        && needed > limit.bytes as f64
    {
        let megabytes = |bytes: f64| (bytes / 1e6).round();
        refuse!(
            "the run needs about {} MB of memory, but {} {} MB; lower ppo.rollout ({} MB), \
             or network.actor, network.critic, pool.size and ppo.minibatch ({} MB)",
            megabytes(needed),
            limit.source,
            megabytes(limit.bytes as f64),
            megabytes(rollout),
            megabytes(networks)
        );
    }
    Ok(())
}

fn estimate(context: &Context) -> Estimate {
    let config = &context.config;
    let samples = config.ppo.rollout;
    let games = (samples / SAMPLES_PER_GAME).min(MAX_GAMES);
    let sample_bytes = LIST_GROWTH * (samples * size_of::<Sample>()) as f64;

    let hidden = &config.network;
    let [actor, critic] =
        Checkpoint::widths(context.lineups.heads(), &hidden.actor, &hidden.critic);
    let minibatch = config.ppo.minibatch.min(samples);
    let mut floats = 0.0;
    for widths in [&actor, &critic] {
        let copies = COPIES_IN_STATE * STATES_WHILE_SAVING + COPIES_FOR_STOPPING;
        floats += (copies * parameters(widths)) as f64;
        floats += context
            .engine
            .floats_for_gradient(widths, parameters(widths), minibatch);
    }
    if context.lineups.uses_pool() {
        let joins = 1 + config.samples / config.pool.every;
        let pool = joins.min(config.pool.size as u64) as usize;
        floats += (pool * STATES_WHILE_SAVING * parameters(&actor)) as f64;
    }
    Estimate {
        rollout: sample_bytes + (games * size_of::<SeatedGame>()) as f64,
        networks: floats * size_of::<f32>() as f64,
    }
}

fn parameters(widths: &[usize]) -> usize {
    let layers = widths.iter().zip(&widths[1..]);
    layers.map(|(inputs, outputs)| (inputs + 1) * outputs).sum()
}

/// Every limit that the system tells of.
fn limits() -> Vec<Limit> {
    let mut limits = Vec::new();
    let mut system = System::new();
    system.refresh_memory();
    // Zero means that it is not known.
    if system.total_memory() > 0 {
        limits.push(Limit {
            bytes: system.total_memory() + system.total_swap(),
            source: "this machine has",
        });
        if let Some(cgroup) = system.cgroup_limits() {
            limits.push(Limit {
                bytes: cgroup.total_memory + system.total_swap(),
                source: "its container allows",
            });
        }
    }
    #[cfg(unix)]
    for resource in [rlimit::Resource::AS, rlimit::Resource::DATA] {
        if let Ok(bytes) = resource.get_soft() {
            let source = "ulimit allows";
            limits.push(Limit { bytes, source });
        }
    }
    limits
}
