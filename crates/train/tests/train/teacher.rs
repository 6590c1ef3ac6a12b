//! Learning from the solver.

use tempfile::tempdir;

use crate::runs::{checkpoints, metric, refusal, resumed, run, run_to, tiny, training};

/// The setting for one line-up of `players`, for whom `speaker` talks.
fn table(players: &str, speaker: &str) -> String {
    let players: Vec<&str> = players.split(' ').collect();
    format!("lineup=[{{players = {players:?}, talk = true, speaker = {speaker:?}}}]")
}

const ALLIES: &str = "self self@help:0 self@help:0 self@help:0";

#[test]
fn a_run_with_a_teacher_resumes_exactly_on_any_number_of_threads() {
    for device in ["device=cpu", "device=candle_cpu"] {
        let [whole, broken] = [(); 2].map(|()| tempdir().unwrap());
        let settings = [device, "teacher={}", &table(ALLIES, "open")];
        let on = |threads, mut training: zugzwang_train::Training| {
            training.threads = Some(threads);
            training
        };
        run(&on(1, tiny(whole.path(), &settings)));
        let first = run_to(&on(2, tiny(broken.path(), &settings)), 4000);
        assert!(!first.unwrap().finished);
        assert!(refusal(&resumed(broken.path(), &["teacher.nodes=9"])).contains("teacher.nodes"));
        run(&on(5, resumed(broken.path(), &[])));

        assert!(checkpoints(whole.path()) == checkpoints(broken.path()));
        let lessons = metric(whole.path(), "teacher/lessons");
        assert!(lessons.len() >= 10 && lessons.iter().all(|&lessons| lessons > 0.0));
        assert_eq!(lessons, metric(broken.path(), "teacher/lessons"));
    }
}

#[test]
fn only_allies_who_have_truly_told_their_hands_are_taught() {
    for other in [
        table(ALLIES, "silent"),
        table("self self self self", "open"),
        table("self self@help:0 self@help:0 self@duck", "open"),
        table("self self@help:0 self@help:0 lowest", "open"),
    ] {
        let out = tempdir().unwrap();
        run(&tiny(out.path(), &["samples=3000", "teacher={}", &other]));
        assert_eq!(metric(out.path(), "teacher/lessons"), [0.0; 0], "{other}");
    }
}

#[test]
fn lessons_lower_the_regret_in_fresh_endings() {
    // Each rollout's lessons are new to the actor when their regret is taken.
    let late_regret = |weight: &str| {
        let out = tempdir().unwrap();
        let settings = [
            "samples=600000",
            "network={actor = [64], critic = [32]}",
            "ppo={rollout = 8000, minibatch = 1000, learning_rate = [5e-3, 0], odds_fit = 0}",
            "evaluation.times=0",
            &table(ALLIES, "open"),
            weight,
        ];
        run(&training(out.path(), &settings));
        let regrets = metric(out.path(), "teacher/regret");
        regrets.iter().rev().take(30).sum::<f64>() / 30.0
    };
    let taught = late_regret("teacher.weight=15");
    let barely = late_regret("teacher.weight=1e-9");
    assert!(taught < 0.8 * barely, "{taught} {barely}");
}
