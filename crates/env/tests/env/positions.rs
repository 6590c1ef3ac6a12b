use zugzwang_env::{Objective, Position, SeenGame, Step};

use crate::games::{all_rules, history};

#[test]
fn a_position_gives_the_view_that_the_referee_gave() {
    for rules in all_rules()
        .into_iter()
        .filter(|rules| rules.switching == rules.talk)
    {
        for game in (0..30).flat_map(|seed| history(&rules, seed).pop()) {
            let moments = game.moments();
            for (turn, position) in Position::all_in(&game).iter().enumerate() {
                let view = position
                    .to_string()
                    .parse::<Position>()
                    .unwrap()
                    .view()
                    .unwrap();
                let same = |moment: &&zugzwang_env::Moment| {
                    moment.turn == turn && moment.view.step() == view.step()
                };
                match moments.iter().find(same) {
                    Some(moment) => {
                        assert_eq!(
                            (view.observation(), view.legal().mask()),
                            (moment.view.observation(), moment.view.legal().mask())
                        )
                    }
                    None => {
                        assert!(view.step() != Some(Step::Card) && turn + 1 == game.turns().len())
                    }
                }
            }
        }
    }
}

#[test]
fn an_impossible_position_is_refused_with_its_reason() {
    for (hand, pile, more, cause) in [
        ("3", "", "", "has 2 of its 2 cards left, not 1"),
        (
            "3, 4",
            r#", {"card": 4, "by": 0}"#,
            "",
            "pile[1]: seat 0 cannot play 4 on 5",
        ),
        (
            "3, 4",
            r#", {"card": 6, "by": 2}"#,
            "",
            "it is seat 0's turn",
        ),
        (
            "3, 9",
            "",
            r#", "objective": "help:0""#,
            "cannot help itself",
        ),
        ("3, 9", "", r#", "switched_at": 7"#, "never held 7 cards"),
        (
            "3, 9",
            "",
            r#", "objectve": "duck""#,
            "did you mean `objective`?",
        ),
        ("5, 5, 5, 5", "", "", "five cards of rank 5"),
    ] {
        let text = format!(
            r#"{{"hand": [{hand}], "pile": [{{"card": 5, "by": "duck"}}{pile}], "hand_size": 2 {more}}}"#
        );
        let message = text
            .parse::<Position>()
            .and_then(|position| position.view())
            .unwrap_err()
            .to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_key_of_ones_own_that_release_1_took_is_still_taken() {
    let text = r#"{"hand": [3], "pile": [{"card": 2, "by": "duck"}], "hand_size": 1, "task": 7}"#;
    assert!(text.parse::<Position>().is_ok());
    assert!(
        text.replace("task", "swiching")
            .parse::<Position>()
            .is_err()
    );
}

#[test]
fn keys_of_ones_own_are_taken_at_any_depth_and_misspellings_are_not() {
    let view = |in_pile: &str, in_temperament: &str| {
        let text = format!(
            r#"{{"hand": [3], "hand_size": 1, "pile": [{{{in_pile} "card": 2, "by": "duck"}}],
                "temperament": {{{in_temperament} "spite": 0.5}}}}"#
        );
        text.parse::<Position>()?.view()
    };
    let own = r#""time": 1.5, "day": null, "cards_left": 3, "notes": {"card": ["x"]},"#;
    assert_eq!(view(own, own).unwrap(), view("", "").unwrap());
    for (in_pile, in_temperament, place, cause) in [
        (r#""sya": "no_ace","#, "", "pile[0]", "did you mean `say`?"),
        (r#""says": "no_ace","#, "", "pile[0]", "did you mean `say`?"),
        (r#""crad": 2,"#, "", "pile[0]", "did you mean `card`?"),
        (r#""objective": "duck","#, "", "pile[0]", "beside `pile`"),
        (
            "",
            r#""loyal": 1,"#,
            "temperament",
            "did you mean `loyalty`?",
        ),
    ] {
        let message = view(in_pile, in_temperament).unwrap_err().to_string();
        assert!(
            message.starts_with(place) && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_seen_game_holds_an_objective_from_the_turn_that_gives_it() {
    // Seat 0 plays, is stuck, and plays again.
    let objectives = |entry: usize, objective: &str| {
        let mut game = serde_json::json!({"seat": 0, "dealt": [3, 4, 9], "objective": "help:2", "pile": [
            {"card": 2, "by": "duck", "time": "12:00"},
            {"card": 3, "by": 0}, {"card": 5, "by": 1}, {"card": 6, "by": 2}, {"card": "Q", "by": 3},
            {"card": 2, "by": "duck"}, {"card": 5, "by": 1}, {"card": 6, "by": 2}, {"card": 7, "by": 3},
            {"card": 9, "by": 0},
        ]});
        game["pile"][entry]["objective"] = objective.into();
        let seen = game.to_string().parse::<SeenGame>();
        let seen = seen.map_err(|error| error.to_string())?;
        let held = seen
            .turns()
            .iter()
            .map(|turn| turn.view.standing().objective);
        Ok::<Vec<Objective>, String>(held.collect())
    };
    let [help, duck] = ["help:2", "duck"].map(|token| token.parse().unwrap());
    assert_eq!(objectives(1, "duck"), Ok(vec![duck, duck, duck]));
    assert_eq!(objectives(5, "duck"), Ok(vec![help, duck, duck]));
    assert_eq!(objectives(9, "duck"), Ok(vec![help, help, duck]));
    for (entry, objective, cause) in [
        (0, "duck", "pile[0]: this is not a turn of seat 0"),
        (2, "duck", "pile[2]: this is not a turn of seat 0"),
        (9, "help:0", "cannot help itself"),
    ] {
        let message = objectives(entry, objective).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
