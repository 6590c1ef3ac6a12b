use std::path::Path;

use tempfile::tempdir;
use zugzwang_agent::Player;
use zugzwang_arena::{Match, PlayerReport};
use zugzwang_env::HandSize;
use zugzwang_train::Trial;

use crate::runs::{checkpoints, lineup, metric, run, tiny, training};

const AGAINST_LOWEST: &str = r#"lineup=[{players = ["self", "lowest", "lowest", "lowest"]}]"#;

#[test]
fn a_short_run_beats_lowest_beyond_the_interval() {
    let out = tempdir().unwrap();
    run(&training(
        out.path(),
        &[
            "samples=1.5e6",
            "evaluation.times=0",
            "ppo.odds_fit=0",
            AGAINST_LOWEST,
        ],
    ));
    let mut contest =
        Match::between([out.path().to_str().unwrap(), "lowest", "lowest", "lowest"]).unwrap();
    contest.games = 200_000;
    let report = contest.report().unwrap();
    // `lowest` wins 4.61% in that place.
    assert!(report.players[0].ci95[0] > 0.049, "{report}");
}

/// A few seconds of training from random networks.
fn learn_quickly(out: &Path, settings: &[&str]) {
    let quick = [
        "samples=200000",
        "network={actor = [32], critic = [32]}",
        "ppo={rollout = 4000, minibatch = 500, learning_rate = [5e-3, 0], odds_fit = 0}",
        "evaluation.times=0",
    ];
    run(&training(out, &[&quick, settings].concat()));
}

#[test]
fn helping_is_learned_from_scratch() {
    // With hands of 7 the Duck hardly ever wins, so each of four equals wins a quarter of the games.
    let helped_after = |players: &str| -> PlayerReport {
        let out = tempdir().unwrap();
        learn_quickly(out.path(), &["game.hand_size=7", &lineup(players)]);
        let bot = out.path().to_str().unwrap();
        let helper = format!("{bot}@help:0");
        let mut contest = Match::between([bot, &helper, &helper, &helper]).unwrap();
        contest.rules.hand_size = HandSize::new(7).unwrap();
        contest.games = 8000;
        contest.report().unwrap().players.remove(0)
    };
    let taught = helped_after("self self@help:0 self@help:0 self@help:0");
    // This one has the heads for helping too, and is never dealt that part.
    let control = helped_after("self self self self@duck");
    assert!(taught.ci95[0] > 0.32, "{taught:?}");
    assert!(control.ci95[1] < 0.28, "{control:?}");
}

#[test]
fn switching_is_learned_from_scratch_where_it_pays() {
    let ends_on_duck = |spite: f64| {
        let out = tempdir().unwrap();
        let settings = [
            "samples=100000",
            "evaluation={times = 1, games = 4000}",
            &format!("population=[{{share = 1, spite = {spite}}}]"),
            &lineup("self@temperament lowest lowest lowest"),
        ];
        learn_quickly(out.path(), &settings);
        metric(out.path(), "metagame/ends_on_duck")[0]
    };
    // Playing to win is worth about 0.046, and siding with the Duck nearly all of the spite.
    // A new network switches now and then whatever its spite, so it would fail both.
    let where_it_pays = ends_on_duck(0.5);
    let where_it_does_not = ends_on_duck(0.005);
    assert!(where_it_pays > 0.95, "{where_it_pays}");
    assert!(where_it_does_not < 0.1, "{where_it_does_not}");
}

#[test]
fn a_run_through_candle_follows_the_tuned_one() {
    let [tuned, candle, other_seed] =
        ["device=cpu", "device=candle_cpu", "seed=1"].map(|setting| {
            let out = tempdir().unwrap();
            run(&tiny(out.path(), &[setting]));
            [
                metric(out.path(), "critic/odds_loss"),
                metric(out.path(), "actor/card_entropy"),
            ]
        });
    let gap = |other: &[Vec<f64>; 2], rollouts| {
        let pairs = tuned
            .iter()
            .zip(other)
            .flat_map(|(ours, theirs)| ours.iter().zip(theirs).take(rollouts));
        pairs
            .map(|(ours, theirs)| (ours - theirs).abs())
            .fold(0.0, f64::max)
    };
    assert!(gap(&candle, 1) < 1e-5, "{tuned:?} {candle:?}");
    // Adam blows rounding up wherever a gradient is near zero, so later rollouts drift, as two seeds do far more.
    assert!(
        10.0 * gap(&candle, 5) < gap(&other_seed, 5),
        "{tuned:?} {candle:?} {other_seed:?}"
    );
}

#[test]
fn one_seed_gives_the_same_bytes_on_any_number_of_threads() {
    let weights = |threads, seed| {
        let out = tempdir().unwrap();
        let mut training = tiny(out.path(), &[seed]);
        training.threads = Some(threads);
        run(&training);
        checkpoints(out.path())
    };
    let one = weights(1, "seed=1");
    assert!(one == weights(2, "seed=1") && one == weights(5, "seed=1"));
    assert!(one[0][one[0].len() - 1000..] != weights(1, "seed=2")[0][one[0].len() - 1000..]);
}

#[test]
fn the_best_checkpoint_is_the_best_in_the_trials_and_not_the_last() {
    let out = tempdir().unwrap();
    // A sudden huge learning rate wrecks the bot.
    let settings = [
        "samples=400000",
        "ppo.learning_rate=[1e-3, 1e-3, 1e-3, 1, 1]",
        "ppo.rollout=8000",
        "evaluation={times = 2, games = 20000}",
        AGAINST_LOWEST,
    ];
    let summary = run(&training(out.path(), &settings));
    let scores = metric(out.path(), "trial/score");
    let best = scores.iter().copied().fold(0.0, f64::max);
    assert!(
        summary.best_samples < Some(summary.progress.samples) && scores[scores.len() - 1] < best,
        "{scores:?}"
    );
    assert_eq!(Player::load(out.path()).unwrap().describe()["score"], best);
}

#[test]
fn a_run_starts_from_a_checkpoint_and_reports_its_gain_over_a_rival() {
    let out = tempdir().unwrap();
    let rivals = r#"lineup=[{players = ["self", "rival", "rival", "rival"]}]"#;
    let frozen = [
        "start_from=bot",
        "samples=20000",
        "ppo.learning_rate=0",
        "evaluation={times = 1, games = 1000}",
        rivals,
    ];
    let gain = |name, rival| {
        run(&training(
            &out.path().join(name),
            &[&frozen[..], &[rival]].concat(),
        ))
        .progress
        .trials[1]
            .clone()
    };
    // Exactly so wide is the interval of 250 deals in which no game differed.
    let never_differed = |gain: Trial| gain.value == 0.0 && (gain.ci95[1] - 0.015133).abs() < 1e-6;
    assert!(never_differed(gain("same", "rival=bot")));
    assert!(!never_differed(gain("other", "rival=lowest")));
}
