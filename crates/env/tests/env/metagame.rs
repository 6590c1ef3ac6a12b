use zugzwang_env::{Action, Hand, Objective, Population, Record, Remark, Seed, Step, Temperament};

use crate::records::small_record;

fn payoffs(moves: &str, more: &str) -> [f64; 4] {
    let stakes = r#"{"loyalty": 0.3, "spite": 0.02, "honesty": 0.01}"#;
    let more = format!(r#""temperaments": [{stakes}, {stakes}, {stakes}, {stakes}] {more}"#);
    small_record(moves, &more)
        .parse::<Record>()
        .unwrap()
        .replay()
        .unwrap()
        .payoffs()
        .unwrap()
}

#[test]
fn payoffs_match_worked_examples() {
    let early = r#"3, {"card": 4, "objective": "help:0"}, {"card": 5, "objective": "duck"}, 6, 7"#;
    assert_eq!(payoffs(early, ""), [1.0, 0.3, 0.0, 0.0]);
    // Seat 0 leaves `win` and comes back with one card of two.
    let back = r#"{"card": 3, "objective": "duck"}, 4, 5, 6, {"card": 7, "objective": "win"}"#;
    assert_eq!(payoffs(back, ""), [0.5, 0.0, 0.0, 0.0]);
    assert_eq!(payoffs(back, r#", "payoff": "flat""#), [1.0, 0.0, 0.0, 0.0]);
    let talk = r#"{"card": 3, "say": "has_ace"}, {"card": 4, "say": "objective:duck"}, {"card": 5, "say": "no_ace"},
        {"card": 6, "say": "help_me"}, {"card": 7, "objective": "win"}"#;
    assert_eq!(payoffs(talk, ""), [0.99, -0.01, 0.0, 0.0]);
}

#[test]
fn claims_are_judged_by_the_hand_and_the_objective() {
    let hand = Hand::from_cards(["4", "9", "A"].map(|card| card.parse().unwrap())).unwrap();
    for (remark, truth) in [
        ("has_ace", Some(true)),
        ("no_ace", Some(false)),
        ("none_above:9", Some(true)),
        ("none_above:8", Some(false)),
        ("objective:duck", Some(true)),
        ("objective:help:2", Some(false)),
        ("play_low", None),
    ] {
        assert_eq!(
            remark
                .parse::<Remark>()
                .unwrap()
                .truth(hand, Objective::Duck),
            truth,
            "{remark}"
        );
    }
}

#[test]
fn an_objective_without_a_stake_is_masked() {
    let more = r#""temperaments": [{"loyalty": 0.3}, {}, {"spite": 0.1}, {}], "talk": [false, false, false, false]"#;
    let open = |moves| {
        let game = small_record(moves, more)
            .parse::<Record>()
            .unwrap()
            .replay()
            .unwrap();
        (
            game.step().unwrap(),
            game.legal()
                .map(|action: Action| action.to_string())
                .collect::<Vec<_>>()
                .join(" "),
        )
    };
    assert_eq!(
        open(""),
        (Step::Objective, "win help:1 help:2 help:3".into())
    );
    assert_eq!(open("3"), (Step::Card, "4 8".into()));
    assert_eq!(open("3, 4"), (Step::Objective, "win duck".into()));
}

#[test]
fn the_default_population_has_its_shares() {
    let population = Population::default();
    let share = |kind: fn(&Temperament) -> bool| {
        (0..100_000)
            .map(|seed| population.draw(Seed::new(seed)))
            .filter(kind)
            .count() as f64
            / 1e5
    };
    assert!((share(|member| member.loyalty() == 0.0) - 0.55).abs() < 0.005);
    assert!((share(|member| member.spite() > 0.0) - 0.10).abs() < 0.005);
}

#[test]
fn a_bad_temperament_is_refused_with_its_cause() {
    for (text, cause) in [
        ("spite=-1", "spite is -1"),
        ("spite=nan", "NaN"),
        ("loyality=1", "`loyalty`"),
        ("1", "NAME="),
    ] {
        assert!(
            text.parse::<Temperament>()
                .unwrap_err()
                .to_string()
                .contains(cause),
            "{text}"
        );
    }
}
