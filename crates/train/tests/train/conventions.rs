//! The conventions are taught, and then no rule keeps a network to them.

use std::path::Path;

use tempfile::tempdir;
use zugzwang_agent::{Entrant, Player, SeatedGame};
use zugzwang_arena::Match;
use zugzwang_env::{Action, Assignment, Moment, Seed, Temperament, conventions};

use crate::runs::{run, tiny, training};

/// Each remark of four copies of the run in `out`, whose lies cost `honesty`.
fn remarks(out: &Path, honesty: f64) -> Vec<Moment> {
    let temperament = Temperament::new(0.3, 0.03, honesty).unwrap();
    let assignment = Assignment::free(temperament.into());
    let bot = Entrant::of(Player::load(out).unwrap(), Some(assignment));
    let mut contest = Match::new([&bot; 4].map(Entrant::clone));
    (contest.games, contest.seed, contest.fixed_seats) = (2000, Seed::new(5), true);
    let mut moments = Vec::new();
    let keep = |games: Vec<SeatedGame>| {
        moments.extend(games.iter().flat_map(|played| played.game.moments()));
        Ok(())
    };
    contest.play(<[SeatedGame]>::to_vec, keep).unwrap();
    moments.retain(|moment| matches!(moment.action, Some(Action::Say(Some(_)))));
    moments
}

/// How many remarks there are, and the shares of them that are apt, and that are lies.
fn apt_and_false(out: &Path, honesty: f64) -> (f64, [f64; 2]) {
    let (remarks, mut counts) = (remarks(out, honesty), [0.0; 2]);
    for Moment { view, action, .. } in &remarks {
        let Some(Action::Say(Some(remark))) = *action else {
            unreachable!()
        };
        counts[0] += f64::from(conventions::apt_remarks(view).contains(&remark));
        counts[1] += f64::from(view.is_lie(remark));
    }
    let all = remarks.len() as f64;
    (all, counts.map(|count| count / all.max(1.0)))
}

#[test]
fn the_pull_teaches_apt_talk_and_at_zero_nothing_does() {
    let learned = |conventions: &str| {
        let out = tempdir().unwrap();
        let settings = [
            "samples=1.2e6",
            "ppo.rollout=8000",
            "ppo.minibatch=500",
            "ppo.odds_fit=0",
            "evaluation.times=0",
            "population=[{share = 1, loyalty = 0.3, spite = 0.03, honesty = [1e-5, 0.02]}]",
            &format!("lineup=[{{players = {:?}}}]", ["self@temperament"; 4]),
            conventions,
        ];
        run(&training(out.path(), &settings));
        [0.0, 0.0005, 0.01].map(|honesty| apt_and_false(out.path(), honesty))
    };
    let [(_, [_, free]), (_, [_, cheap]), (said, [apt, dear])] = learned("ppo.conventions=1");
    assert!(said > 4000.0 && apt > 0.85, "{apt} of {said}");
    assert!(
        free > cheap && cheap > dear && dear < 0.02,
        "{free} {cheap} {dear}"
    );

    let [.., (untaught, [apt, _])] = learned("ppo.conventions=0");
    assert!(apt * untaught < 0.2 * said, "{apt} of {untaught}");
}

#[test]
fn no_rule_stops_an_untaught_network_from_lying_at_any_cost() {
    for start in [
        "seed=0",
        concat!(
            "start_from=",
            env!("CARGO_MANIFEST_DIR"),
            "/../../tests/fixtures/2/run"
        ),
    ] {
        let out = tempdir().unwrap();
        run(&tiny(
            out.path(),
            &["samples=1000", "ppo.learning_rate=0", start],
        ));
        let (_, [_, lies]) = apt_and_false(out.path(), 1000.0);
        assert!(lies > 0.1, "{start}: {lies}");
        assert_eq!(Player::load(out.path()).unwrap().export_warnings(), [""; 0]);
    }
}
