//! Stopping from another thread, in the middle of a stage.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use tempfile::tempdir;
use zugzwang_train::{Summary, Training};

use crate::runs::{checkpoints, lineup, metric, resumed, run, tiny, warns};

fn run_for(training: &Training, time: Duration) -> Summary {
    let stop = Arc::new(AtomicBool::new(false));
    thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(time);
            stop.store(true, Ordering::Relaxed);
        });
        training.run(&stop, |_| {}).unwrap()
    })
}

#[test]
fn a_run_that_is_stopped_inside_its_stages_ends_as_an_unbroken_one() {
    // Each of these makes one stage take most of the time.
    for slow_stage in ["ppo.epochs=40", "evaluation.games=4000", "ppo.odds_fit=40"] {
        let whole = tempdir().unwrap();
        let broken = tempdir().unwrap();
        let settings = ["samples=3000", slow_stage];
        run(&tiny(whole.path(), &settings));

        // Ever longer sittings, so that in the end each stage fits in one.
        let mut time = Duration::from_millis(1);
        let mut summary = run_for(&tiny(broken.path(), &settings), time);
        assert!(!summary.finished);
        while !summary.finished {
            time = time.mul_f64(1.5);
            summary = run_for(&resumed(broken.path(), &[]), time);
        }
        assert!(checkpoints(whole.path()) == checkpoints(broken.path()));
        for tag in ["samples", "actor/odds_loss", "trial/score"] {
            assert_eq!(metric(whole.path(), tag), metric(broken.path(), tag));
        }
    }
}

#[test]
fn a_stop_in_trials_that_would_take_hours_keeps_the_update_before_them() {
    let out = tempdir().unwrap();
    let endless = ["samples=100", "evaluation={times = 1, games = 1e9}"];
    let mut time = Duration::from_millis(100);
    let mut summary = run_for(&tiny(out.path(), &endless), time);
    while summary.progress.samples == 0 {
        time *= 2;
        summary = run_for(&resumed(out.path(), &[]), time);
    }
    assert!(!summary.finished && summary.progress.trials.is_empty());

    let again = run_for(&resumed(out.path(), &[]), Duration::ZERO);
    assert_eq!(again.progress.samples, summary.progress.samples);
    assert!(!again.finished);
}

#[test]
fn a_rollout_beside_a_searching_agent_is_called_slow_and_can_be_stopped() {
    let out = tempdir().unwrap();
    let thinkers = lineup("self thinker thinker thinker");
    let settings = ["samples=1e6", "ppo.rollout=1e6", &thinkers];
    let summary = run_for(&tiny(out.path(), &settings), Duration::from_millis(300));
    assert!(warns(&summary, "`thinker` searches"));
    assert_eq!(summary.progress.samples, 0);
}
