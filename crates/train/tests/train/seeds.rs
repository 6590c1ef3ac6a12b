//! One config on several seeds.

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use tempfile::tempdir;
use zugzwang_files::Error;
use zugzwang_train::{MeanTrials, SeedsSummary, Training};

use crate::runs::{checkpoints, refusal, resumed, run, tiny};

/// Runs until the end, or until any seed has `samples`.
fn seeds_to(training: &Training, seeds: &[u64], samples: u64) -> Result<SeedsSummary, Error> {
    let stop = Arc::new(AtomicBool::new(false));
    training.run_seeds(seeds, &stop, |progress| {
        stop.fetch_or(progress.samples >= samples, Ordering::Relaxed);
    })
}

fn is_as_alone(out: &Path, seed: u64) -> bool {
    let alone = tempdir().unwrap();
    run(&tiny(alone.path(), &[&format!("seed={seed}")]));
    checkpoints(alone.path()) == checkpoints(&out.join(format!("seed-{seed}")))
}

#[test]
fn each_seed_ends_as_it_would_alone_on_any_threads() {
    for threads in [1, 2, 5] {
        let out = tempdir().unwrap();
        let mut training = tiny(out.path(), &[]);
        training.threads = Some(threads);
        let summary = seeds_to(&training, &[10, 2, 3, 2], u64::MAX).unwrap();
        let seeds: Vec<u64> = summary.runs.iter().map(|run| run.progress.seed).collect();
        assert!(summary.finished && seeds == [2, 3, 10]);
        assert!(seeds.iter().all(|&seed| is_as_alone(out.path(), seed)));

        let of_run = |run: &zugzwang_train::Summary| run.progress.trials[0].value;
        let each: Vec<f64> = summary.runs.iter().map(of_run).collect();
        for trials in [summary.trials, MeanTrials::read(out.path()).unwrap()] {
            assert_eq!(trials.0[0].seeds.as_ref().unwrap().values, each);
            assert!((3.0 * trials.0[0].mean.value - each.iter().sum::<f64>()).abs() < 1e-12);
        }
    }
}

#[test]
fn a_resume_needs_only_the_folder_and_may_add_a_seed() {
    let out = tempdir().unwrap();
    let mut training = tiny(out.path(), &[]);
    training.threads = Some(1);
    let stopped = seeds_to(&training, &[1, 2], 1).unwrap();
    assert!(!stopped.finished && stopped.runs[1].progress.samples == 0);

    let summary = seeds_to(&resumed(out.path(), &[]), &[], u64::MAX).unwrap();
    assert!(summary.finished && summary.runs.len() == 2);
    seeds_to(&resumed(out.path(), &[]), &[7], u64::MAX).unwrap();
    assert!([1, 2, 7].iter().all(|&seed| is_as_alone(out.path(), seed)));
}

#[test]
fn more_samples_reach_the_seeds_that_had_yet_to_go_on() {
    let out = tempdir().unwrap();
    seeds_to(&tiny(out.path(), &[]), &[1, 2], u64::MAX).unwrap();
    let mut longer = resumed(out.path(), &["samples=20000"]);
    longer.threads = Some(1);
    assert!(!seeds_to(&longer, &[], 1).unwrap().finished);
    let summary = seeds_to(&resumed(out.path(), &[]), &[], u64::MAX).unwrap();
    assert!(
        summary
            .runs
            .iter()
            .all(|run| run.progress.samples >= 20_000)
    );
}

#[test]
fn a_folder_never_mixes_configs_or_one_run_with_seeds() {
    let [seeds, one] = [tempdir().unwrap(), tempdir().unwrap()];
    seeds_to(&tiny(seeds.path(), &[]), &[1], u64::MAX).unwrap();
    run(&tiny(one.path(), &[]));
    let many: Vec<u64> = (0..101).collect();
    let fresh = seeds.path().join("fresh");
    for (training, asked, words) in [
        (tiny(seeds.path(), &[]), &[2][..], "add --resume"),
        (
            resumed(seeds.path(), &["ppo.clip=0.1"]),
            &[0],
            "ppo.clip differs",
        ),
        (resumed(one.path(), &[]), &[2], "holds one run"),
        (tiny(&fresh, &["ppo.clip=-1"]), &[1, 2], "ppo.clip"),
        (tiny(&fresh, &[]), &many, "give 1 to 100"),
    ] {
        let error = seeds_to(&training, asked, 0).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert!(refusal(&tiny(seeds.path(), &[])).contains("add --resume"));
    assert_eq!(zugzwang_net::seeds_in(seeds.path()), [1]);
    assert!(!fresh.exists() && !one.path().join("seed-2").exists());
}
