use zugzwang_env::{Layout, Position, Step};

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
                            (Layout::V2.observe(&view), Layout::V2.mask(&view)),
                            (
                                Layout::V2.observe(&moment.view),
                                Layout::V2.mask(&moment.view)
                            )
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
