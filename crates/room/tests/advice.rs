//! Hints and reviews.

use zugzwang_agent::{CardValue, Player, Search};
use zugzwang_env::{Game, Objective, Rank, Record, Seat, Seed, SeenGame};
use zugzwang_room::{Hint, Move, Occupant, Room};

const PERSON: Seat = Seat::ALL[0];

/// The first game of `zugzwang play --seed`.
fn table(seed: u64) -> Room {
    let occupants = ["person", "bot", "bot", "bot"].map(|name| Occupant::load(name).unwrap());
    Room::new(occupants, Seed::new(seed)).unwrap()
}

fn rank(text: &str) -> Rank {
    text.parse().unwrap()
}

fn play(room: &mut Room, card: impl Into<Option<Rank>>) {
    room.take_turn(PERSON, Move::playing(card)).unwrap();
}

/// Plays the person's lowest cards up to `turn`, or to the end.
fn play_lowest_until(room: &mut Room, turn: usize) {
    while !room.scene(PERSON).over && room.scene(PERSON).turns.len() < turn {
        let lowest = room.scene(PERSON).legal.first().copied();
        play(room, lowest);
    }
}

fn value<'a>(hint: &'a Hint, card: &str) -> &'a CardValue {
    let mut cards = hint.cards.iter();
    cards.find(|value| value.card == rank(card)).unwrap()
}

#[test]
fn no_card_clearly_beats_the_advised_one_and_following_hints_is_no_mistake() {
    let mut ties = 0;
    for seed in [1, 2] {
        let mut room = table(seed);
        while !room.scene(PERSON).over {
            let hint = room.hint(PERSON, None).unwrap();
            let cards: Vec<Rank> = hint.cards.iter().map(|value| value.card).collect();
            assert_eq!(cards, room.scene(PERSON).legal);
            if let Some((own, other)) = hint.reason.split_once(", against ") {
                let [own, other] = [own.rsplit(' ').next(), other.split(' ').next()];
                assert_ne!(own, other, "{}", hint.reason);
            }
            for value in &hint.cards {
                let [least_cost, most_cost] = value.cost_ci95;
                assert!(most_cost >= -1e-9, "{hint:?}");
                assert_eq!(value.tied, least_cost <= 1e-9, "{hint:?}");
                ties += usize::from(value.tied && Some(value.card) != hint.card);
            }
            play(&mut room, hint.card);
        }
        let review = room.review(PERSON).unwrap();
        assert!(review.choices > 0);
        let outcome = room.scene(PERSON).reveal.unwrap().outcome.unwrap();
        assert_eq!(review.odds.last().unwrap().odds[outcome.index()], 1.0);
        assert_eq!(review.mistakes, []);
    }
    assert!(ties > 0);
}

#[test]
fn a_card_as_good_as_the_advised_one_is_tied_and_is_no_mistake() {
    let mut room = table(128);
    play_lowest_until(&mut room, 20);
    let hint = room.hint(PERSON, None).unwrap();
    let king = value(&hint, "K");
    let ace = value(&hint, "A");
    assert_eq!(hint.turn, 20);
    assert!(
        (king.chance.odds - ace.chance.odds).abs() < 0.02,
        "{hint:?}"
    );
    assert!(king.tied && ace.tied, "{hint:?}");

    assert_ne!(hint.card, Some(king.card));

    play(&mut room, king.card);
    play_lowest_until(&mut room, usize::MAX);
    let mistakes = &room.review(PERSON).unwrap().mistakes;
    assert!(mistakes.iter().all(|mistake| mistake.turn != 20));
}

#[test]
fn a_certain_win_has_odds_of_exactly_one() {
    let mut room = table(124);
    play_lowest_until(&mut room, 40);
    let hint = room.hint(PERSON, None).unwrap();
    assert_eq!(room.scene(PERSON).hand.len(), 1);
    assert_eq!(
        (hint.cards[0].chance.odds, hint.cards[0].chance.ci95),
        (1.0, [1.0, 1.0])
    );

    play(&mut room, hint.card);
    let odds = &room.review(PERSON).unwrap().odds;
    let at_last_card = odds.iter().find(|odds| odds.turn == 40).unwrap();
    assert_eq!(at_last_card.odds, [1.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_lost_cause_has_odds_of_exactly_zero_and_is_said_in_words() {
    let mut lost_causes = 0;
    for seed in 0..20 {
        let mut room = table(seed);
        while !room.scene(PERSON).over {
            let game = room.record().replay().unwrap();
            let legal = room.scene(PERSON).legal;
            if !legal.is_empty() && !game.table().can_win(PERSON) {
                let hint = room.hint(PERSON, None).unwrap();
                assert!(hint.out_of_reach && hint.reason.contains("out of reach"));
                assert!(
                    hint.cards
                        .iter()
                        .all(|value| value.chance.ci95 == [0.0, 0.0])
                );
                assert!(hint.cards.iter().all(|value| value.chance.odds == 0.0));
                let instead = &hint.alternatives[0];
                assert!(instead.chance.odds > 0.0 && hint.reason.contains(&instead.text));
                lost_causes += 1;
                break;
            }
            play(&mut room, legal.first().copied());
        }
    }
    assert!(lost_causes >= 3);
}

#[test]
fn a_hint_is_for_the_objective_that_is_asked_about() {
    let room = table(3);
    let to_win = room.hint(PERSON, None).unwrap();
    let for_duck = room.hint(PERSON, Some(Objective::Duck)).unwrap();
    assert_eq!(for_duck.objective, Objective::Duck);
    assert!(to_win.cards[0].chance.odds < 0.5 && for_duck.cards[0].chance.odds > 0.5);
    assert!(room.hint(PERSON, Some(Objective::Help(PERSON))).is_err());
}

#[test]
fn a_hint_believes_in_whole_hands_and_suspects_whoever_sides_with_the_duck() {
    let mut occupants =
        ["person", "normal", "normal", "normal"].map(|name| Occupant::load(name).unwrap());
    // It takes its side at the deal, so three of its cards have shown it.
    let mut duck_sider = Player::load("bot").unwrap();
    duck_sider.objective = Objective::Duck;
    occupants[2] = Occupant::bot(duck_sider);
    let mut suspicions = Vec::new();
    for seed in 2..14 {
        let mut room = Room::new(occupants.clone(), Seed::new(seed)).unwrap();
        play_lowest_until(&mut room, 12);
        let game = room.record().replay().unwrap();
        let beliefs = room.hint(PERSON, None).unwrap().beliefs;
        for belief in &beliefs {
            let cards: f64 = belief.cards.iter().map(|rank| rank.copies).sum();
            assert!((cards - game.hand(belief.seat).len() as f64).abs() < 1e-6);
            if game.standing(belief.seat).objective == Objective::Duck {
                assert!(
                    beliefs
                        .iter()
                        .all(|other| other.objective.duck <= belief.objective.duck)
                );
                suspicions.push(belief.objective.duck);
            }
        }
    }
    // A helper plays high now and then too, so one deal may leave a doubt.
    let mean = suspicions.iter().sum::<f64>() / suspicions.len() as f64;
    assert!(suspicions.len() == 12 && mean > 0.8, "{suspicions:?}");
}

/// The record of a plain game in which seat 0 plays its highest cards, with `more` keys in it.
fn careless_game(more: &str) -> Game {
    let mut game = zugzwang_env::Rules::default().deal(Seed::new(5));
    while let Some(seat) = game.to_move() {
        let mut cards = game.legal();
        let card = if seat == PERSON {
            cards.last()
        } else {
            cards.next()
        };
        game.apply(card.unwrap()).unwrap();
    }
    let text = Record::from(&game).to_string();
    let text = text.replacen('{', &format!("{{{more}"), 1);
    text.parse::<Record>().unwrap().replay().unwrap()
}

#[test]
fn a_plain_record_has_the_costs_of_one_with_temperaments() {
    let stakes = r#"{"loyalty": 0.3, "spite": 0.03, "honesty": 0}"#;
    let with_temperaments =
        careless_game(&format!(r#""temperaments": [{}],"#, [stakes; 4].join(",")));
    let plain = careless_game("");
    assert_ne!(plain.roles(), with_temperaments.roles());

    let judge = Player::load("bot")
        .unwrap()
        .thinker(Search::THOROUGH)
        .unwrap();
    let review_of = |game| {
        judge
            .review(&SeenGame::of(game, PERSON), Seed::new(0))
            .unwrap()
    };
    let review = review_of(&plain);
    assert!(!review.mistakes.is_empty());
    assert_eq!(review, review_of(&with_temperaments));
    for mistake in &review.mistakes {
        assert_eq!(plain.turns()[mistake.turn].card, mistake.played);
        assert!(mistake.ci95[0] > 0.0);
    }
    for at_turn in &review.odds {
        assert!((at_turn.odds.iter().sum::<f64>() - 1.0).abs() < 1e-6);
    }
}
