//! How a run ends.

use tempfile::tempdir;
use zugzwang_train::Trial;

use crate::runs::{lineup, run, run_to, tiny};

#[test]
fn each_trial_stands_beside_lowest_and_bot_on_the_same_deals() {
    // A copy of `bot` that learns nothing must get just what `bot` gets.
    let folder = tempdir().unwrap();
    let out = folder.path().join("my $run");
    let still = [
        "start_from=bot",
        "samples=1000",
        "ppo.learning_rate=0",
        "evaluation={times = 1, games = 4000}",
    ];
    let summary = run(&tiny(&out, &still));
    let trials = &summary.progress.trials;
    let names: Vec<&str> = trials.iter().map(|trial| &*trial.name).collect();
    assert_eq!(names, ["win", "help", "told", "duck", "temperament"]);
    for Trial {
        value, baselines, ..
    } in trials
    {
        assert_eq!(baselines["bot"], *value);
        assert!(baselines["lowest"] < *value);
    }

    let text = summary.to_string();
    assert_eq!(summary.talk.len(), 5);
    for words in [
        &summary.talk[0],
        "`lowest`    `bot`",
        "zugzwang play ",
        "zugzwang rank ",
        "zugzwang export ",
    ] {
        assert!(text.contains(words), "{text}");
    }
    assert!(
        cfg!(windows) || text.contains(&format!("play '{}'", out.display())),
        "{text}"
    );
}

#[test]
fn a_silent_bot_is_not_quoted_and_a_stopped_one_is_not_compared() {
    let [silent, stopped] = [(); 2].map(|()| tempdir().unwrap());
    let summary = run(&tiny(silent.path(), &[&lineup("self self self self")]));
    assert!(summary.talk.is_empty() && !summary.to_string().contains("four copies"));

    let summary = run_to(&tiny(stopped.path(), &[]), 6000).unwrap();
    assert!(summary.progress.trials[0].baselines.is_empty());
    assert!(summary.to_string().ends_with("--resume"));
}
