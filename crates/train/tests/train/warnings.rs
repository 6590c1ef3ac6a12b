//! A run says when its time would be wasted.

use std::{fs, sync::Arc};

use tempfile::tempdir;
use zugzwang_train::{Progress, Summary, Training};

use crate::runs::{lineup, resumed, run, tiny, training, warns};

/// The summary of a run that is stopped before its first rollout.
fn started(training: &Training) -> Summary {
    training.run(&Arc::new(true.into()), |_| {}).unwrap()
}

#[test]
fn no_shipped_config_has_a_warning() {
    let configs = concat!(env!("CARGO_MANIFEST_DIR"), "/../../configs");
    let paths = fs::read_dir(configs)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension() == Some("toml".as_ref())) {
        let out = tempdir().unwrap();
        let mut training = training(out.path(), &[]);
        training.config = Some(path);
        assert_eq!(
            started(&training).progress.warnings,
            [""; 0],
            "{training:?}"
        );
    }
}

#[test]
fn each_setting_that_would_waste_the_run_is_named_before_the_first_rollout() {
    let plain = lineup("self self self self");
    let past = lineup("self past past past");
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/1/run");
    let with_stored = format!("lineup=[{{players = ['self', '{stored}', 'self', 'self']}}]");
    let cases: &[(&[&str], &str)] = &[
        (
            &["start_from=bot", "network.actor=[8]"],
            "network is not used",
        ),
        (&["rival=thinker"], "`thinker` searches"),
        (&[&past, "pool.every=1e9"], "only ever the first network"),
        (&[&plain, "game.talk=true"], "game.talk is not used"),
        (&["teacher={}"], "teacher is not used"),
        (
            &[&lineup("self lowest@duck self self")],
            "lineup[0].players: `lowest` plays the same cards",
        ),
        (
            &[&with_stored, "game.hand_size=8"],
            "was trained on hands of",
        ),
    ];
    for (settings, words) in cases {
        let out = tempdir().unwrap();
        let mut training = training(out.path(), settings);
        training.config = Some("base".into());
        let summary = started(&training);
        let warnings = &summary.progress.warnings;
        assert!(warns(&summary, words), "{settings:?}: {warnings:?}");
        assert_eq!(warnings.len(), 1, "{settings:?}: {warnings:?}");
    }
}

#[test]
fn the_default_runs_talk_and_teacher_may_go_unused_without_a_warning() {
    for setting in ["game.vocabulary=1", &lineup("self self self self")] {
        let out = tempdir().unwrap();
        let mut training = training(out.path(), &[setting]);
        training.config = Some("default".into());
        assert_eq!(started(&training).progress.warnings, [""; 0], "{setting}");
    }
}

#[test]
fn a_warning_is_reported_once_before_the_first_rollout_and_is_in_the_summary() {
    let out = tempdir().unwrap();
    let mut reports = Vec::new();
    let keep = |progress: &Progress| reports.push(progress.clone());
    let training = tiny(out.path(), &["pool.every=1e9"]);
    let summary = training.run(&Arc::default(), keep).unwrap();

    let (first, later) = reports.split_first().unwrap();
    assert_eq!((first.samples, first.warnings.len()), (0, 1));
    assert_eq!(first.warnings, summary.progress.warnings);
    assert!(!later.is_empty() && later.iter().all(|report| report.warnings.is_empty()));
}

#[test]
fn fewer_samples_than_a_finished_run_has_are_named() {
    let out = tempdir().unwrap();
    assert_eq!(run(&tiny(out.path(), &[])).progress.warnings, [""; 0]);
    assert_eq!(run(&resumed(out.path(), &[])).progress.warnings, [""; 0]);
    let summary = run(&resumed(out.path(), &["samples=5000"]));
    assert!(warns(&summary, "samples = 5000 changes nothing"));
}

#[test]
fn an_empty_config_file_is_named() {
    let folder = tempdir().unwrap();
    let config = folder.path().join("mine.toml");
    fs::write(&config, "").unwrap();
    let mut training = training(&folder.path().join("run"), &[]);
    training.config = Some(config);
    assert!(warns(&started(&training), "mine.toml: it is empty"));
}
