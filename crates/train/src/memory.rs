//! Refusing a run that cannot fit in memory, before the system kills it for that.

use std::{fs, path::Path};

use sysinfo::System;
use zugzwang_agent::SeatedGame;
use zugzwang_files::{InputError, refuse};

use crate::{collect::MAX_GAMES, context::Context, sample::Sample, state::State};

/// The lists of samples grow by doubling, so on average a third of their room is spare.
const LIST_GROWTH: f64 = 1.5;
/// About what a game gives where all four seats learn.
const SAMPLES_PER_GAME: usize = 25;
/// A network and its optimiser's two moments, and the best network.
const COPIES_IN_STATE: usize = 4;
/// The state is in memory, in an archive, and in the bytes of the file.
const STATES_WHILE_SAVING: usize = 3;
/// An update works on a copy, so that it can be stopped.
const COPIES_FOR_STOPPING: usize = 3;

/// Refuses a run that needs more than the process can have, even on an idle machine.
pub(crate) fn check(context: &Context, state: &State) -> Result<(), InputError> {
    let rollout = rollout_bytes(context.config.ppo.rollout);
    let networks = network_bytes(context, state);
    if let Some((limit, source)) = limits().into_iter().min()
        && rollout + networks > limit as f64
    {
        let [rollout, networks, limit] = [rollout, networks, limit as f64].map(|bytes| bytes / 1e6);
        refuse!(
            "the run needs about {:.0} MB of memory, but {source} {limit:.0} MB; lower ppo.rollout ({rollout:.0} MB), \
             or network.actor, network.critic, pool.size and ppo.minibatch ({networks:.0} MB)",
            rollout + networks
        );
    }
    Ok(())
}

/// How many such runs fit at once in half of that, which leaves room for other programs.
pub(crate) fn room_for(context: &Context, state: &State) -> usize {
    let bytes = rollout_bytes(context.config.ppo.rollout) + network_bytes(context, state);
    let least = limits().into_iter().min();
    least.map_or(usize::MAX, |(limit, _)| {
        (limit as f64 / 2.0 / bytes) as usize
    })
}

fn rollout_bytes(samples: usize) -> f64 {
    let games = (samples / SAMPLES_PER_GAME).min(MAX_GAMES);
    LIST_GROWTH * (samples * size_of::<Sample>()) as f64 + (games * size_of::<SeatedGame>()) as f64
}

fn network_bytes(context: &Context, state: &State) -> f64 {
    let config = &context.config;
    let minibatch = config.ppo.minibatch.min(config.ppo.rollout);
    let mut floats = 0.0;
    for network in [&state.actor.network, &state.critic.network] {
        let copies = COPIES_IN_STATE * STATES_WHILE_SAVING + COPIES_FOR_STOPPING;
        floats += (copies * network.parameters.len()) as f64;
        floats += context.engine.floats_for_gradient(network, minibatch);
    }
    if context.lineups.uses_pool() {
        let joins = 1 + config.samples / config.pool.every;
        let pool = joins.min(config.pool.size as u64) as usize;
        floats += (pool * STATES_WHILE_SAVING * state.actor.network.parameters.len()) as f64;
    }
    floats * size_of::<f32>() as f64
}

/// Every limit that the system tells of: its bytes, and what sets it.
fn limits() -> Vec<(u64, &'static str)> {
    let mut limits = Vec::new();
    let mut system = System::new();
    system.refresh_memory();
    let swap = system.total_swap();
    // Zero means that it is not known.
    if system.total_memory() > 0 {
        limits.push((system.total_memory() + swap, "this machine has"));
    }
    let membership = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    if let Some(bytes) = container_limit(&membership, Path::new("/sys/fs/cgroup")) {
        limits.push((bytes.saturating_add(swap), "its container allows"));
    }
    #[cfg(unix)]
    for resource in [rlimit::Resource::AS, rlimit::Resource::DATA] {
        limits.extend(resource.get_soft().map(|bytes| (bytes, "ulimit allows")));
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
