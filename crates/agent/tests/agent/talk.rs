//! Vocabulary 2: what is believed of told cards, and what `talker` and `thinker` say and do.

use zugzwang_agent::{Belief, Listener, Player, SeatBelief, SeatedGame, Speaker, conventions};
use zugzwang_env::{Action, Game, Hand, Rank, Remark, Rules, Seat, Seed, Step, Vocabulary};

use crate::games::{
    assert_advice_is_each_turn, assert_sound, from_file, known, known_at, played_with_history,
    rules, steps, thinker,
};

const KING: usize = 11;

fn talking(hand_size: usize) -> Rules {
    let mut rules = rules(hand_size, true);
    rules.vocabulary = Vocabulary::V2;
    rules
}

/// A position with five cards dealt, after these `turns` on an opening 2.
fn position(hand: &str, turns: &str) -> String {
    format!(
        r#"{{"vocabulary": 2, "hand_size": 5, "hand": {hand}, "pile": [{{"card": 2, "by": "duck"}}, {turns}]}}"#
    )
}

/// What the seat to move believes of seat 0.
fn of_first_seat(hand: &str, turns: &str) -> SeatBelief {
    let (view, history) = known_at(&position(hand, turns));
    Belief::new(&view, Some(&history)).unwrap().of_seats()[0]
}

#[test]
fn a_told_hand_is_believed_until_the_listeners_own_cards_disprove_it() {
    let told = r#"{"card": 3, "by": 0, "say": "hand:8,K,K,K"}"#;
    let believed = of_first_seat("[4, 5, 6, 7, 9]", told);
    assert!(believed.trust > 0.8 && believed.cards[KING] > 2.4);
    let disproved = of_first_seat(r#"[4, 5, 6, "K", "K"]"#, told);
    assert!(disproved.trust < 0.1 && disproved.cards[KING] < 0.5);
}

#[test]
fn trust_rises_with_a_card_that_was_told_and_falls_with_one_that_was_not() {
    let after_playing = |card: &str, say: &str| {
        let turns = format!(
            r#"{{"card": 3, "by": 0, "say": "hand:8,K,K,K"}}, {{"card": 4, "by": 1}},
               {{"card": 5, "by": 2}}, {{"card": 7, "by": 3}}, {{"card": {card}, "by": 0 {say}}}"#
        );
        of_first_seat("[2, 2, 3, 10]", &turns).trust
    };
    let borne_out = after_playing("8", "");
    assert!(borne_out > 0.95);
    assert!(after_playing("9", "") < 0.1);
    // Saying it again is no further proof.
    assert_eq!(after_playing("8", r#", "say": "hand:K,K,K""#), borne_out);
}

#[test]
fn a_count_is_carried_forward_as_its_cards_are_played() {
    let turns = r#"{"card": 3, "by": 0, "say": "count:K:2"}, {"card": 10, "by": 1},
        {"card": "J", "by": 2}, {"card": "Q", "by": 3}, {"card": "K", "by": 0}"#;
    let kings = of_first_seat("[2, 2, 3, 10]", turns).cards[KING];
    assert!((0.9..1.1).contains(&kings), "{kings}");
}

#[test]
fn a_table_that_opens_every_hand_at_once_is_taken_for_a_pact() {
    let helping = |second_says: &str| {
        let turns = format!(
            r#"{{"card": 3, "by": 0, "say": "hand:8,K,K,K"}}, {{"card": 4, "by": 1 {second_says}}}"#
        );
        of_first_seat("[2, 2, 3, 10, 10]", &turns).objective.help
    };
    assert!(helping(r#", "say": "hand:5,6,9,J""#) > 0.6);
    assert!(helping("") < 0.3);
}

#[test]
fn any_claims_of_vocabulary_2_leave_the_real_deal_possible() {
    for number in 0..24 {
        let seed = Seed::new(number);
        let mut game = talking(1 + number as usize % 12).deal(seed);
        while let Some((view, history)) = known(&game) {
            let draw = view.luck(seed);
            if draw.named("look").unit() < 0.1 {
                for history in [Some(&history), None] {
                    assert_sound(&Belief::new(&view, history).unwrap(), &game, draw);
                }
            }
            let any_hand = Hand::default()
                .rest_of_deck()
                .sample(view.hand().len(), draw);
            let all: Vec<Remark> = Vocabulary::V2.remarks(view.seat()).collect();
            let action = match (view.step(), draw.named("kind").below(3)) {
                (Some(Step::Remark), 0) => Action::Say(Remark::telling(view.hand())),
                (Some(Step::Remark), 1) => Action::Say(Remark::telling(any_hand)),
                (Some(Step::Remark), _) => Action::Say(Some(all[draw.below(all.len())])),
                _ => view.legal().next().unwrap(),
            };
            game.apply(action).unwrap();
        }
    }
}

fn with_speaker(speaker: Speaker) -> Player {
    let mut player = Player::load("talker").unwrap();
    player.speaker = speaker;
    player
}

fn finished(player: &Player, seed: u64) -> Game {
    steps(player, &talking(11), Seed::new(seed)).pop().unwrap()
}

#[test]
fn an_open_speaker_tells_its_hand_on_its_first_turn_and_no_more() {
    for seed in 0..20 {
        let game = finished(&with_speaker(Speaker::Open), seed);
        let (first_round, later) = game.turns().split_at(Seat::COUNT);
        for turn in first_round {
            assert!(matches!(turn.remark, Some(Remark::Hand(_))) && !turn.lie);
        }
        assert!(later.iter().all(|turn| turn.remark.is_none()));
    }
}

#[test]
fn a_candid_speaker_never_lies_and_comes_to_say_each_kind_of_thing() {
    let mut said = String::new();
    for seed in 0..300 {
        for turn in finished(&with_speaker(Speaker::Candid), seed).turns() {
            assert!(!turn.lie);
            said.extend(turn.remark.map(|remark| remark.to_string()));
        }
    }
    let kinds =
        "objective:help objective:duck hand: help_me back: keep_below: play_low play_high accuse:";
    for kind in kinds.split(' ') {
        assert!(said.contains(kind), "{kind}");
    }
}

#[test]
fn only_an_allys_request_is_heard() {
    let requested = |objective: &str, request: &str| {
        let (view, _) = known_at(&format!(
            r#"{{"vocabulary": 2, "hand_size": 5, "objective": "{objective}", "hand": [2, 5, 7, "J", "A"],
                "pile": [{{"card": 2, "by": "duck"}}, {{"card": 3, "by": 0, "say": "{request}"}}]}}"#
        ));
        conventions::requested_cards(&view).to_string()
    };
    assert_eq!(requested("help:0", "play_low"), "5 A");
    assert_eq!(requested("help:0", "play_high"), "7 J");
    assert_eq!(requested("help:0", "keep_below:J"), "5 7 A");
    for objective in ["win", "help:2", "duck"] {
        assert_eq!(requested(objective, "play_low"), "");
    }
}

#[test]
fn talker_says_what_it_means() {
    let talker = Player::load("talker").unwrap();
    let mut remarks = 0;
    let mut sincere = 0;
    for seed in 0..300 {
        for moment in finished(&talker, seed).moments() {
            let minds_lying = moment.view.standing().temperament.honesty() > 0.0;
            if let Some(Action::Say(Some(remark))) = moment.action.filter(|_| minds_lying) {
                remarks += 1;
                sincere +=
                    usize::from(conventions::sincere_remarks(&moment.view).contains(&remark));
            }
        }
    }
    assert!(
        remarks > 1000 && sincere * 10 > remarks * 9,
        "{sincere} of {remarks}"
    );
}

#[test]
fn a_player_that_uses_talker_plays_as_bot_in_vocabulary_1_and_as_talker_in_2() {
    let both = from_file("cards = 'bot'\nuses_talker = true").unwrap();
    let unpacked = Player::from_bytes(&both.to_bytes()).unwrap();
    let bot = Player::load("bot").unwrap();
    let talker = Player::load("talker").unwrap();
    for seed in (0..10).map(Seed::new) {
        let last = |player, rules| steps(player, &rules, seed).pop();
        for player in [&both, &unpacked] {
            assert_eq!(last(player, rules(11, true)), last(&bot, rules(11, true)));
            assert_eq!(last(player, talking(11)), last(&talker, talking(11)));
        }
        assert_ne!(last(&bot, talking(11)), last(&talker, talking(11)));
    }
    let refusal = from_file("cards = 'lowest'\nuses_talker = true").unwrap_err();
    assert!(refusal.contains("line 2") && refusal.contains("needs a network"));
}

#[test]
fn thinker_knows_what_a_card_does_to_a_friend_whose_hand_it_has_heard() {
    // Seat 0 says that its last card is a 7, so it is stuck on the 9 and goes out on the Ace.
    let (view, history) = known_at(
        r#"{"vocabulary": 2, "hand_size": 2, "objective": "help:0", "hand": [9, "A"],
            "pile": [{"card": 2, "by": "duck"}, {"card": 4, "by": 0, "say": "hand:7"},
                     {"card": 5, "by": 1}, {"card": 6, "by": 2}]}"#,
    );
    let cost_of_nine = |listener| {
        let mut player = thinker(256);
        player.listener = listener;
        let analysis = player.analyse(&view, Some(&history), Seed::new(0)).unwrap();
        assert_eq!(analysis.card, Some(Rank::ACE));
        analysis.values[0].cost
    };
    assert!(cost_of_nine(Listener::Attentive) > cost_of_nine(Listener::Deaf) + 0.15);
}

#[test]
fn advice_is_the_turn_that_thinker_takes_with_its_remark() {
    let thinker = thinker(8);
    let seed = Seed::new(3);
    let game = played_with_history(&thinker, &talking(10), seed);
    assert!(game.turns().iter().any(|turn| turn.remark.is_some()));
    assert_advice_is_each_turn(&thinker, &game, seed);
}

#[test]
fn thinker_sometimes_overrules_its_networks_remark_but_only_for_a_sincere_one() {
    let talker = Player::load("talker").unwrap();
    let thinker = thinker(64);
    let mut overruled = 0;
    for seed in (0..12).map(Seed::new) {
        let games = steps(&talker, &talking(9), seed);
        for game in games
            .into_iter()
            .filter(|game| game.step() == Some(Step::Remark))
        {
            let view = game.view_to_move().unwrap();
            let seated = SeatedGame::new(game, Seat::ALL, seed);
            let thought = seated.ask(&thinker).unwrap();
            if thought != seated.ask(&talker).unwrap() {
                overruled += 1;
                let Action::Say(remark) = thought else {
                    panic!("{thought} is no remark")
                };
                let sincere = conventions::sincere_remarks(&view);
                assert!(remark.is_none_or(|remark| sincere.contains(&remark)));
            }
        }
    }
    assert!(overruled > 0);
}
