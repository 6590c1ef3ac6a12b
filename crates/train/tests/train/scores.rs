//! The trials, and the score that picks the best checkpoint.

use std::{path::Path, sync::Arc};

use tempfile::tempdir;
use zugzwang_agent::Player;
use zugzwang_train::Progress;

use crate::runs::{edit_notes, lineup, metric, resumed, run, run_to, tiny};

/// What the score of a run with only this trial divides it by.
fn baseline(trial: &str, players: &str, game: &str) -> f64 {
    let out = tempdir().unwrap();
    let settings = [
        "samples=1000",
        "evaluation.games=1000",
        game,
        &lineup(players),
    ];
    run(&tiny(out.path(), &settings));
    metric(out.path(), trial)[0] / metric(out.path(), "trial/score")[0]
}

#[test]
fn the_score_has_the_baselines_of_the_runs_own_game() {
    let win = |game| baseline("trial/win", "self lowest lowest lowest", game);
    let duck = |game| baseline("trial/duck", "self@duck lowest lowest lowest", game);
    for standard in ["game.hand_size=11", "game.payoff=flat"] {
        assert!((win(standard) - 0.0461).abs() < 1e-12);
        assert!((duck(standard) - 0.8156).abs() < 1e-12);
    }
    // Two million games of `eval lowest lowest lowest lowest --hand-size 8` give the Duck 2.59% ± 0.02.
    assert!((win("game.hand_size=8") - 0.2435).abs() < 0.001);
    assert!((duck("game.hand_size=8") - 0.0259).abs() < 0.001);
}

fn best_score(out: &Path) -> f64 {
    let description = Player::load(out).unwrap().describe();
    description["score"].as_f64().unwrap()
}

#[test]
fn the_score_is_finite_where_lowest_never_loses_to_the_duck() {
    let out = tempdir().unwrap();
    run(&tiny(out.path(), &["samples=1000", "game.hand_size=2"]));
    assert!(best_score(out.path()) > 0.0);
}

#[test]
fn a_best_score_with_the_wrong_baselines_does_not_keep_its_bot_best() {
    let whole = tempdir().unwrap();
    let old = tempdir().unwrap();
    run(&tiny(whole.path(), &["game.hand_size=8"]));
    run_to(&tiny(old.path(), &["game.hand_size=8"]), 5000).unwrap();
    edit_notes(old.path(), |notes| {
        assert!(notes.remove("best_has_own_baselines").is_some());
        notes["best"][1] = 1000.0.into();
    });
    run(&resumed(old.path(), &[]));
    assert_eq!(best_score(old.path()), best_score(whole.path()));
}

#[test]
fn a_short_run_plays_every_game_that_it_is_asked_to() {
    let out = tempdir().unwrap();
    let summary = run(&tiny(
        out.path(),
        &["samples=1000", "evaluation={times = 1, games = 5000}"],
    ));
    assert_eq!(summary.progress.trials.len(), 5);
    assert!(
        summary
            .progress
            .trials
            .iter()
            .all(|trial| trial.games == 5000)
    );
}

/// For each evaluation of a run after its first: its score less the best so far, and whether it
/// became the best.
fn verdicts(settings: &[&str]) -> Vec<(f64, bool)> {
    let out = tempdir().unwrap();
    let mut best_scores = Vec::new();
    let note_the_best = |progress: &Progress| {
        if progress.evaluated {
            let best = Player::load(out.path()).unwrap().describe();
            best_scores.push((
                best["score"].as_f64().unwrap(),
                best["samples"] == progress.samples,
            ));
        }
    };
    let training = tiny(out.path(), settings);
    training.run(&Arc::default(), note_the_best).unwrap();
    let scores = metric(out.path(), "trial/score");
    let verdict = |index: usize| {
        (
            scores[index] - best_scores[index - 1].0,
            best_scores[index].1,
        )
    };
    (1..scores.len()).map(verdict).collect()
}

#[test]
fn a_later_bot_that_is_behind_by_luck_becomes_the_best() {
    // It hardly learns, so every gap is luck. One in forty is beyond its interval all the same.
    let verdicts = verdicts(&[
        "start_from=bot",
        "ppo.learning_rate=1e-4",
        "evaluation={times = 10, games = 2000}",
    ]);
    let (behind, ahead): (Vec<_>, Vec<_>) = verdicts.iter().partition(|(gap, _)| *gap < 0.0);
    let replaced = |verdicts: &[&(f64, bool)]| verdicts.iter().filter(|verdict| verdict.1).count();
    assert_eq!(replaced(&ahead), ahead.len());
    assert!(
        behind.len() >= 2 && replaced(&behind) >= behind.len() - 1,
        "{verdicts:?}"
    );
}

#[test]
fn a_bot_that_is_clearly_worse_leaves_the_earlier_one_best() {
    for payoff in ["game.payoff=commitment", "game.payoff=formula: -cards_left"] {
        // Its last steps are so large that they wreck it.
        let wrecking = "ppo.learning_rate=[0, 0, 0, 1]";
        let evaluation = "evaluation={times = 2, games = 2000}";
        let alone = lineup("self lowest lowest lowest");
        let verdicts = verdicts(&["start_from=bot", wrecking, evaluation, payoff, &alone]);
        assert!(
            matches!(verdicts[..], [(gap, false)] if gap < 0.0),
            "{verdicts:?}"
        );
    }
}
