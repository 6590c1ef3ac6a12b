//! Refusing a run that cannot fit in memory, before the system kills it for that.

use std::{fs, path::Path};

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
        let membership = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        if let Some(bytes) = container_limit(&membership, Path::new("/sys/fs/cgroup")) {
            limits.push(Limit {
                bytes: bytes.saturating_add(system.total_swap()),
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

/// The least limit on the process's control group, or on any group above it. `membership` has a line
/// `ID:CONTROLLERS:GROUP` for each hierarchy under `root`.
fn container_limit(membership: &str, root: &Path) -> Option<u64> {
    let mut limits = Vec::new();
    for line in membership.lines() {
        let (hierarchy, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("", "memory.max", group),
            [_, "memory", group] => ("memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let limit = fs::read_to_string(root.join(hierarchy).join(group).join(file));
            // A group with no limit says `max`.
            limits.extend(limit.unwrap_or_default().trim().parse::<u64>());
        }
    }
    limits.into_iter().min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_limit_from_the_own_group_up_counts() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("jobs/memory.max", "700\n"),
            ("jobs/mine/memory.max", "max\n"),
            ("jobs/other/memory.max", "5\n"),
            ("memory/memory.limit_in_bytes", "9000\n"),
            ("memory/pod/memory.limit_in_bytes", "800\n"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        for (membership, expected) in [
            ("0::/jobs/mine", Some(700)),
            ("5:cpu:/jobs/other\n4:memory:/pod\n0::/", Some(800)),
            // A container may be shown its own group as the root.
            ("4:memory:/docker/1234", Some(9000)),
            ("0::/", None),
            ("", None),
        ] {
            assert_eq!(container_limit(membership, root.path()), expected);
        }
    }
}
