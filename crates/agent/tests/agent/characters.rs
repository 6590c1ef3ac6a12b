use serde_json::json;
use zugzwang_agent::{Chooser, Decision, Listener, Player, Speaker};
use zugzwang_env::{Action, Objective, Position, Rank, Remark, Seat, Seed, Step, View, Vocabulary};

use crate::games::{ask, deal, from_file, rules, steps};

const NAMES: [&str; 6] = ["easy", "normal", "hard", "loyal", "spiteful", "liar"];
const FIRST: Seat = Seat::ALL[0];

/// Seat 1's first turn, with a poor hand, after seat 0 has said this.
fn first_turn(say: Option<&str>, objective: &str) -> Position {
    let position = json!({
        "vocabulary": 2, "objective": objective,
        "hand": [2, 2, 3, 3, 4, 6, 7, 9, 10, "J", "A"],
        "pile": [{"card": 4, "by": "duck"}, {"card": 5, "by": 0, "say": say}],
    });
    position.to_string().parse().unwrap()
}

#[test]
fn the_accused_confess_or_deny_as_suits_them() {
    for (name, held, claimed) in [
        ("loyal", "win", Objective::Win),
        ("spiteful", "duck", Objective::Duck),
        ("liar", "duck", Objective::Win),
        ("hard", "duck", Objective::Win),
    ] {
        let position = first_turn(Some("accuse:1"), held);
        let advice = Player::load(name)
            .unwrap()
            .advise(&position, Seed::new(0))
            .unwrap();
        assert_eq!(advice.say, Some(Remark::Objective(claimed)), "{name}");
    }
}

#[test]
fn each_part_of_a_character_can_still_be_replaced() {
    let asked = first_turn(Some("help_me"), "win");
    let turn = |position: &Position, change: fn(&mut Player)| {
        let mut loyal = Player::load("loyal").unwrap();
        change(&mut loyal);
        let advice = loyal.advise(position, Seed::new(0)).unwrap();
        (advice.objective, advice.say)
    };
    let help = Objective::Help(FIRST);
    let stand = |objective| (objective, Some(Remark::Objective(objective)));
    assert_eq!(turn(&asked, |_| {}), stand(help));
    assert_eq!(
        turn(&asked, |loyal| loyal.speaker = Speaker::Silent),
        (help, None)
    );
    assert_eq!(
        turn(&asked, |loyal| loyal.chooser = Chooser::Fixed),
        stand(Objective::Win)
    );
    assert_eq!(
        turn(&asked, |loyal| loyal.listener = Listener::Deaf),
        turn(&first_turn(None, "win"), |_| {})
    );
}

#[test]
fn a_helper_spends_an_ace_to_keep_below_a_limit_and_a_rival_does_not() {
    let card = |objective| {
        let player = from_file("cards = 'lowest'\nsociable = true").unwrap();
        let position = first_turn(Some("keep_below:6"), objective);
        player.advise(&position, Seed::new(0)).unwrap().card
    };
    assert_eq!(card("help:0"), Some(Rank::ACE));
    assert_eq!(card("win"), "6".parse().ok());
}

#[test]
fn loyal_leaves_and_accuses_a_seat_that_is_caught_lying() {
    let turn = |claim: &str| {
        let position = json!({
            "vocabulary": 2, "objective": "help:0",
            "hand": [2, 3, 4, 6, 7, 9, 10, "J", "Q", "K"],
            "pile": [{"card": 2, "by": "duck"}, {"card": 3, "by": 0, "say": claim},
                {"card": 4, "by": 1}, {"card": 5, "by": 2}, {"card": 6, "by": 3}, {"card": "A", "by": 0}],
        });
        let position = position.to_string().parse().unwrap();
        Player::load("loyal")
            .unwrap()
            .advise(&position, Seed::new(0))
            .unwrap()
    };
    for lie in ["no_ace", "count:A:0"] {
        let advice = turn(lie);
        assert_ne!(advice.objective, Objective::Help(FIRST), "{lie}");
        assert_eq!(advice.say, Some(Remark::Accuse(FIRST)), "{lie}");
    }
    assert_ne!(turn("has_ace").say, Some(Remark::Accuse(FIRST)));
}

#[test]
fn without_a_history_a_character_answers_once() {
    let player = from_file("cards = 'lowest'\nspeaker = 'honest'").unwrap();
    let mut game = deal(&rules(11, true), Seed::new(3));
    let mut denials = 0;
    while let Some(view) = game.view_to_move() {
        let mut action = Decision::new(view, None, view.luck(Seed::new(0)))
            .put_to(&*player.agent())
            .unwrap();
        if let Action::Say(remark) = &mut action {
            if view.seat() == Seat::ALL[1] {
                denials += usize::from(*remark == Some(Remark::Objective(Objective::Win)));
            } else {
                *remark = (view.turn() == 0).then_some(Remark::Accuse(Seat::ALL[1]));
            }
        }
        game.apply(action).unwrap();
    }
    assert_eq!(denials, 1);
}

#[test]
fn whatever_the_others_do_every_turn_is_legal_and_the_honest_never_lie() {
    let listeners = [Listener::Attentive, Listener::Deaf, Listener::Scrambled];
    for name in NAMES {
        let mut player = Player::load(name).unwrap();
        for number in 0..240 {
            player.listener = listeners[number / 12 % listeners.len()];
            let seed = Seed::new(number as u64);
            let mut rules = rules(1 + number % 12, true);
            rules.vocabulary = [Vocabulary::V2, Vocabulary::V1][number / 120];
            let mut game = deal(&rules, seed);
            while let Some(view) = game.view_to_move() {
                let luck = view.luck(seed);
                let action = if view.seat() == FIRST {
                    ask(&player, &game, seed)
                } else {
                    at_random(&view, luck)
                };
                game.apply(action).unwrap();
            }
            if player.speaker == Speaker::Honest {
                assert_eq!(game.standing(FIRST).lies, 0, "{name} in game {number}");
            }
        }
    }
}

/// Any legal action. Half of the remarks take a side or show the hand, which characters react to.
fn at_random(view: &View, seed: Seed) -> Action {
    if view.step() != Some(Step::Remark) {
        return view.legal().nth(seed.below(view.legal().len())).unwrap();
    }
    let mut remarks: Vec<Remark> = view.rules().vocabulary.remarks(view.seat()).collect();
    if seed.named("kind").unit() < 0.5 {
        remarks
            .retain(|remark| !remark.is_about_cards() && !matches!(remark, Remark::KeepBelow(_)));
        remarks.extend(Remark::telling(view.hand()).filter(|&hand| view.may_say(hand)));
    }
    Action::Say(Some(remarks[seed.below(remarks.len())]))
}

#[test]
fn a_liar_lies_about_its_hand_and_answers_in_either_vocabulary() {
    let liar = Player::load("liar").unwrap();
    for vocabulary in [Vocabulary::V1, Vocabulary::V2] {
        let mut rules = rules(11, true);
        rules.vocabulary = vocabulary;
        let games = (0..40).flat_map(|seed| steps(&liar, &rules, Seed::new(seed)).pop());
        let turns: Vec<_> = games.flat_map(|game| game.turns().to_vec()).collect();
        let said = |is_kind: fn(Remark) -> bool, lie| {
            let fitting = turns.iter().filter(|turn| turn.lie == lie);
            fitting
                .filter(|turn| turn.remark.is_some_and(is_kind))
                .count()
        };
        assert!(said(Remark::is_about_cards, true) > 20, "{vocabulary}");
        assert!(
            said(|remark| matches!(remark, Remark::Objective(_)), false) > 20,
            "{vocabulary}"
        );
    }
}
