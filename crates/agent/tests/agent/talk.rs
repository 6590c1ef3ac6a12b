//! What is believed of told cards, and what `bot` and `thinker` say and do.

use zugzwang_agent::{Belief, Listener, Player, SeatBelief, Speaker};
use zugzwang_env::{Action, Game, Hand, Rank, Remark, Seat, Seed, Step, Vocabulary, conventions};

use crate::games::{
    analyse_at, ask, assert_advice_is_each_turn, assert_sound, deal, known, known_at, rules, steps,
    thinker,
};

const KING: usize = 11;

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
        let (view, history) = known_at(&format!(
            r#"{{"hand": [2, 2, 3, 5, 7, 7, 8, 10, 10, "Q", "A"], "pile": [{{"card": 2, "by": "duck"}},
                {{"card": 3, "by": 0, "say": "hand:4,4,5,6,8,9,J,K,K,K"}}, {{"card": 4, "by": 1 {second_says}}}]}}"#
        ));
        let belief = Belief::new(&view, Some(&history)).unwrap();
        belief.of_seats()[0].objective.help
    };
    let [in_pact, alone] = [r#", "say": "hand:2,3,5,6,6,9,J,J,Q,A""#, ""].map(helping);
    assert!(in_pact > 0.6 && alone < 0.3, "{in_pact} {alone}");
}

#[test]
fn any_claims_of_vocabulary_2_leave_the_real_deal_possible() {
    for number in 0..24 {
        let seed = Seed::new(number);
        let mut game = deal(&rules(1 + number as usize % 12, true), seed);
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
    let mut player = Player::load("bot").unwrap();
    player.speaker = speaker;
    player
}

fn finished(player: &Player, seed: u64) -> Game {
    steps(player, &rules(11, true), Seed::new(seed))
        .pop()
        .unwrap()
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
fn the_bot_says_what_it_means() {
    let bot = Player::load("bot").unwrap();
    let mut remarks = 0;
    let mut sincere = 0;
    for seed in 0..300 {
        for moment in finished(&bot, seed).moments() {
            let minds_lying = moment.view.standing().temperament.honesty() > 0.0;
            if let Some(Action::Say(Some(remark))) = moment.action.filter(|_| minds_lying) {
                remarks += 1;
                sincere += usize::from(conventions::apt_remarks(&moment.view).contains(&remark));
            }
        }
    }
    assert!(
        remarks > 1000 && sincere * 10 > remarks * 9,
        "{sincere} of {remarks}"
    );
}

#[test]
fn talker_is_another_name_for_bot() {
    let [bot, talker] = ["bot", "Talker"].map(|name| Player::load(name).unwrap());
    assert!(talker.has_built_in_network());
    assert_eq!(finished(&talker, 0), finished(&bot, 0));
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
        let analysis = analyse_at(&player, &view, &history);
        assert_eq!(analysis.card, Some(Rank::ACE));
        analysis.values[0].cost
    };
    assert!(cost_of_nine(Listener::Attentive) > cost_of_nine(Listener::Deaf) + 0.15);
}

#[test]
fn advice_is_the_turn_that_thinker_takes_with_its_remark() {
    let thinker = thinker(8);
    let seed = Seed::new(3);
    let game = steps(&thinker, &rules(10, true), seed).pop().unwrap();
    assert!(game.turns().iter().any(|turn| turn.remark.is_some()));
    assert_advice_is_each_turn(&thinker, &game, seed);
}

#[test]
fn thinker_sometimes_overrules_its_networks_remark_but_only_for_a_sincere_one() {
    let bot = Player::load("bot").unwrap();
    let thinker = thinker(64);
    let mut overruled = 0;
    for seed in (0..12).map(Seed::new) {
        let games = steps(&bot, &rules(9, true), seed);
        for game in games
            .into_iter()
            .filter(|game| game.step() == Some(Step::Remark))
        {
            let view = game.view_to_move().unwrap();
            let thought = ask(&thinker, &game, seed);
            if thought != ask(&bot, &game, seed) {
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
