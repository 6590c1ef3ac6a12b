use std::path::Path;

use tempfile::tempdir;
use zugzwang_agent::Player;
use zugzwang_arena::{Match, PlayerReport};

use crate::runs::{checkpoints, lineup, metric, resumed, run, run_to, tiny, training};

#[test]
fn commitment_as_a_formula_trains_the_very_same_weights() {
    let weights = |payoff: &str| {
        let out = tempdir().unwrap();
        run(&tiny(out.path(), &[&format!("game.payoff={payoff}")]));
        Player::load(out.path()).unwrap().fingerprint()
    };
    let named = weights("commitment");
    assert_eq!(
        weights("formula: came_true * stake * share - honesty * lies"),
        named
    );
    assert_ne!(weights("formula: came_true * stake * share"), named);
}

/// A second or two of training from random networks, against three `lowest`.
fn learn(out: &Path, formula: &str, more: &[&str]) {
    let settings = [
        "samples=200000",
        "network={actor = [32], critic = [32]}",
        "ppo={rollout = 4000, minibatch = 500, learning_rate = [5e-3, 0], odds_fit = 0}",
        "evaluation={times = 2, games = 4000}",
        &format!("game.payoff=formula: {formula}"),
        &lineup("self lowest lowest lowest"),
    ];
    run(&training(out, &[&settings, more].concat()));
}

fn against_lowest(agent: &str, formula: &str) -> PlayerReport {
    let mut contest = Match::between([agent, "lowest", "lowest", "lowest"]).unwrap();
    contest.rules.payoff = format!("formula: {formula}").parse().unwrap();
    contest.games = 20_000;
    contest.report().unwrap().players.remove(0)
}

#[test]
fn a_payoff_for_another_outcome_than_the_objective_is_learned_and_picks_the_best() {
    let out = tempdir().unwrap();
    learn(out.path(), "duck_won", &[]);
    // `lowest` gets the Duck 81.6% of games.
    let learned = against_lowest(out.path().to_str().unwrap(), "duck_won");
    assert!(learned.payoff_ci95[0] > 0.98, "{learned:?}");
    assert_eq!(
        metric(out.path(), "trial/score"),
        metric(out.path(), "trial/payoff")
    );
}

#[test]
fn a_payoff_that_no_outcome_tells_is_learned_at_any_size() {
    // Its sign decides whether the network is to shed cards or to keep them.
    let cards_left = |formula: &str| {
        let out = tempdir().unwrap();
        learn(out.path(), formula, &[]);
        against_lowest(out.path().to_str().unwrap(), "cards_left").payoff
    };
    let of_lowest = against_lowest("lowest", "cards_left").payoff;
    for keeping in ["1e6 * cards_left + 1e8", "cards_left / 1e6"] {
        let kept = cards_left(keeping);
        assert!(
            kept > of_lowest + 1.0,
            "{keeping}: {kept} beside {of_lowest}"
        );
    }
    let shed = cards_left("-cards_left");
    assert!(shed < of_lowest + 0.02, "{shed} beside {of_lowest}");
}

#[test]
fn switching_follows_the_formula_and_not_the_stakes() {
    let ends_on_duck = |formula: &str| {
        let out = tempdir().unwrap();
        let settings = [
            "samples=100000",
            "population=[{share = 1, spite = 0.005}]",
            &lineup("self@temperament lowest lowest lowest"),
        ];
        learn(out.path(), formula, &settings);
        metric(out.path(), "metagame/ends_on_duck")[1]
    };
    let where_it_pays = ends_on_duck("won + came_true * duck_won / 2");
    let where_it_costs = ends_on_duck("won - switched / 10");
    assert!(where_it_pays > 0.9, "{where_it_pays}");
    assert!(where_it_costs < 0.05, "{where_it_costs}");
}

#[test]
fn a_run_on_a_formula_resumes_to_the_same_bytes() {
    let plain = lineup("self past lowest lowest");
    for more in [vec![], vec!["game.talk=false", plain.as_str()]] {
        let settings = [
            vec!["game.payoff=formula: won - cards_left / 10 - lies"],
            more,
        ]
        .concat();
        let unbroken = tempdir().unwrap();
        run(&tiny(unbroken.path(), &settings));
        let broken = tempdir().unwrap();
        run_to(&tiny(broken.path(), &settings), 5000).unwrap();
        run(&resumed(broken.path(), &[]));
        assert!(checkpoints(broken.path()) == checkpoints(unbroken.path()));
    }
}

#[test]
fn a_formula_that_gives_nan_stops_the_run_with_the_game() {
    let out = tempdir().unwrap();
    let training = tiny(
        out.path(),
        &["game.payoff=formula: helped_winner / helpers"],
    );
    let message = run_to(&training, u64::MAX).unwrap_err().to_string();
    assert!(
        message.contains("NaN, where helped_winner = 0, helpers = 0"),
        "{message}"
    );
    assert!(message.contains(r#"The game: {"hands""#), "{message}");
}
