use zugzwang_env::Step;

use crate::{config::Config, sample::Sample, stop::Stop, trainer::Trainer, update::diverged};

/// A trainer that has played one rollout of `bot` with these `players`, and learned nothing.
fn after_a_rollout(players: &str, payoff: &str) -> Trainer {
    let settings = [
        "start_from=bot".into(),
        "ppo.learning_rate=0".into(),
        "ppo.rollout=200000".into(),
        "game.talk=true".into(),
        format!("game.payoff={payoff}"),
        format!("lineup=[{{players = [{players}]}}]"),
    ];
    let config = Config::load(Some("bench".as_ref()), &settings).unwrap();
    let mut trainer = Trainer::start(config, Stop::default()).unwrap();
    trainer.iterate(|_, _, _| Ok(())).unwrap();
    trainer
}

#[test]
fn the_weights_of_the_kept_cards_add_up_to_all_that_were_played() {
    let trainer = after_a_rollout(r#""self", "self@help:0", "self", "self""#, "commitment");
    let rollout = &trainer.rollout;
    let moments = rollout.games().flat_map(|played| played.game.moments());
    let turns: Vec<usize> = moments
        .filter(|moment| moment.view.legal().is_choice())
        .map(|moment| moment.turn)
        .collect();
    assert_eq!(turns.len(), rollout.size().0);
    assert!(rollout.samples().count() < turns.len() / 2);

    // Early cards are kept far more often than late ones, so each part is a check of its own.
    for part in [0..8, 8..20, 20..52] {
        let played = turns.iter().filter(|turn| part.contains(*turn)).count() as f32;
        let is_in = |sample: &&Sample| part.contains(&sample.turn.into());
        let weights = || rollout.samples().filter(is_in).map(|sample| sample.weight);
        let deviation = weights().map(|it| it * (it - 1.0)).sum::<f32>().sqrt();
        assert!((weights().sum::<f32>() - played).abs() < 4.0 * deviation);
        assert!(4.0 * deviation < played / 10.0);
    }
}

#[test]
fn nothing_is_passed_over_where_more_than_a_seats_odds_may_hang_on_it() {
    for (players, payoff) in [
        (
            r#""self@temperament", "lowest", "lowest", "lowest""#,
            "commitment",
        ),
        (r#""self@duck", "lowest", "lowest", "lowest""#, "commitment"),
        (
            r#""self", "lowest", "lowest", "lowest""#,
            "formula: won - cards_left",
        ),
    ] {
        let trainer = after_a_rollout(players, payoff);
        let rollout = &trainer.rollout;
        assert_eq!(rollout.samples().count(), rollout.size().0);
        assert!(rollout.samples().all(|sample| sample.weight == 1.0));
        assert!(rollout.samples().any(|sample| sample.step == Step::Card));
    }
}

#[test]
fn an_actor_whose_logits_overflow_stops_the_run_at_any_step() {
    let config = Config::load(Some("default".as_ref()), &["ppo.rollout=4000".into()]).unwrap();
    for step in [Step::Objective, Step::Card, Step::Remark] {
        let mut trainer = Trainer::start(config.clone(), Stop::default()).unwrap();
        let head = trainer.state.heads.logits(step, 0).unwrap();
        let network = &mut trainer.state.actor.network;
        let bias = network.last().bias();
        network.parameters[bias][head].fill(f32::INFINITY);
        let error = trainer.iterate(|_, _, _| Ok(())).unwrap_err();
        assert_eq!(error.to_string(), diverged().to_string());
    }
}
