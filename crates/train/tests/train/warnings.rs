//! A setting is obeyed, or the run says why not.

use std::{fs, sync::atomic::AtomicBool};

use tempfile::tempdir;
use zugzwang_train::{Summary, Training};

use crate::runs::{lineup, resumed, run, tiny, training, warns};

/// The summary of a run that is stopped before its first rollout.
fn started(training: &Training) -> Summary {
    training.run(&AtomicBool::new(true), |_| {}).unwrap()
}

#[test]
fn no_shipped_config_has_a_warning() {
    let configs = concat!(env!("CARGO_MANIFEST_DIR"), "/../../configs");
    for entry in fs::read_dir(configs).unwrap() {
        let out = tempdir().unwrap();
        let mut training = training(out.path(), &[]);
        training.config = Some(entry.unwrap().path());
        assert_eq!(started(&training).warnings, [""; 0], "{training:?}");
    }
}

#[test]
fn each_setting_that_is_not_obeyed_is_named_before_the_first_rollout() {
    let plain = lineup("self self self self");
    let past = lineup("self past past past");
    let no_trials = "evaluation.times=0";
    let cases: &[(&[&str], &str)] = &[
        (&["samples=1000"], "samples = 1000 is less than ppo.rollout"),
        (
            &["ppo.minibatch=1e5"],
            "ppo.minibatch = 100000 is more than",
        ),
        (
            &["start_from=bot", "network.actor=[8]"],
            "network is not used",
        ),
        (&["start_from=liar"], "only the networks of `liar`"),
        (&["start_from=thinker"], "only the networks of `thinker`"),
        (&["rival=thinker"], "trials of 100000 games are slow"),
        (&["pool.size=2"], "pool is not used"),
        (&[&past, "pool.every=1e9"], "only ever the first network"),
        (&[&past, "pool.every=10"], "at most one past self joins"),
        (&[&plain, "game.talk=true"], "game.talk is not used"),
        (&["game.vocabulary=2"], "game.vocabulary is not used"),
        (&[&plain, "game.payoff=flat"], "game.payoff is not used"),
        (
            &[&plain, "ppo.chooser_entropy=1"],
            "ppo.chooser_entropy is not used",
        ),
        (
            &["ppo.speaker_entropy=1"],
            "ppo.speaker_entropy is not used",
        ),
        (
            &[no_trials, "evaluation.games=80"],
            "evaluation.games is not used",
        ),
        (&[no_trials, "rival=bot"], "rival is not used"),
        (
            &["evaluation.games=101"],
            "evaluation.games = 101 becomes 104",
        ),
        (
            &[&plain, "population=[{share = 1}]"],
            "population is not used",
        ),
        (
            &["game.talk=true", "lineup.0.speaker=honest"],
            "lineup[0].speaker is not used",
        ),
        (
            &["lineup.1.population=[{share = 1}]"],
            "lineup[1].population is not used",
        ),
        (
            &[&lineup("lowest self@help:0 lowest lowest")],
            "which no line-up trains",
        ),
        (
            &[&lineup("self lowest@duck self self")],
            "lineup[0].players: `lowest` plays the same cards",
        ),
        (
            &[&lineup("self past@temperament self self")],
            "`past` was not trained to switch",
        ),
        (
            &[&lineup("self past@duck self@help:0 self")],
            "`past` is not trained to play for `duck`",
        ),
        (
            &[&lineup("self bot self self"), "game.hand_size=8"],
            "`bot` was trained on hands of 11",
        ),
        (
            &["rival=bot", "game.hand_size=8"],
            "rival: `bot` was trained on hands of 11",
        ),
    ];
    for (settings, words) in cases {
        let out = tempdir().unwrap();
        let summary = started(&training(out.path(), settings));
        let warnings = &summary.warnings;
        assert!(warns(&summary, words), "{settings:?}: {warnings:?}");
        assert_eq!(warnings.len(), 1, "{settings:?}: {warnings:?}");
    }
}

#[test]
fn progress_has_each_warning_once_and_the_summary_has_them_all() {
    let out = tempdir().unwrap();
    let settings = [
        "ppo.minibatch=5000",
        "evaluation={times = 100, games = 8}",
        r#"lineup=[{players = ["self@temperament", "past", "self", "self"], weight = [1, 0, 0]}]"#,
    ];
    let mut by_rollout = Vec::new();
    let keep = |progress: &zugzwang_train::Progress| by_rollout.push(progress.warnings.clone());
    let training = tiny(out.path(), &settings);
    let summary = training.run(&AtomicBool::new(false), keep).unwrap();

    assert_eq!(by_rollout.concat(), summary.warnings);
    assert_eq!(summary.warnings.len(), 3, "{summary:?}");
    assert!(by_rollout[0][0].starts_with("ppo.minibatch"));
    assert!(by_rollout[0][1].starts_with("evaluation.times = 100 is not reached"));
    assert!(summary.warnings[2].starts_with("every line-up has a weight of 0"));
}

#[test]
fn a_rollout_that_would_need_too_many_games_is_named() {
    let out = tempdir().unwrap();
    let settings = [
        "samples=1",
        "game.hand_size=2",
        "network={actor = [8], critic = [8]}",
        "ppo={rollout = 300000, odds_fit = 0}",
        "evaluation.times=0",
        &lineup("self lowest lowest lowest"),
    ];
    let summary = run(&training(out.path(), &settings));
    assert!(warns(&summary, "at most 200000 games"), "{summary:?}");
}

#[test]
fn fewer_samples_than_a_finished_run_has_are_named() {
    let out = tempdir().unwrap();
    assert_eq!(run(&tiny(out.path(), &[])).warnings, [""; 0]);
    assert_eq!(run(&resumed(out.path(), &[])).warnings, [""; 0]);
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
