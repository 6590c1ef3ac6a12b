//! Help with a game that is played with real cards.

use serde_json::json;
use zugzwang_env::{Objective, Rank, Seat, Seed};
use zugzwang_room::{
    Move, Occupant, Room, Scene,
    real_game::{PileCard, RealGame},
};

/// What the seat of `scene` would have tapped in, had the room been a real table.
fn tapped(scene: &Scene, dealt: &[Rank]) -> RealGame {
    let mut pile = vec![PileCard {
        card: scene.opening,
        by_duck: true,
        say: None,
        objective: None,
    }];
    for turn in &scene.turns {
        pile.push(PileCard {
            card: turn.card,
            by_duck: turn.by_duck,
            say: turn.remark,
            objective: None,
        });
    }
    RealGame {
        seat: scene.seat.unwrap(),
        dealt: dealt.into(),
        pile,
        objective: None,
        names: None,
    }
}

fn room(seed: u64) -> Room {
    let occupants = ["normal", "person", "liar", "loyal"].map(|name| Occupant::load(name).unwrap());
    Room::new(occupants, Seed::new(seed)).unwrap()
}

const SEAT: Seat = Seat::ALL[1];

fn play_lowest(room: &mut Room) {
    let lowest = room.scene(SEAT).legal.first().copied();
    room.take_turn(SEAT, Move::playing(lowest)).unwrap();
}

#[test]
fn every_card_of_a_game_can_be_tapped_in_and_the_end_is_that_of_the_game() {
    for seed in 0..10 {
        let mut room = room(seed);
        let dealt = room.scene(SEAT).hand;
        while !room.scene(SEAT).over {
            play_lowest(&mut room);
        }
        let scene = room.scene(SEAT);
        let mut game = tapped(&scene, &dealt);
        let end = game.state().unwrap();
        assert_eq!(
            (end.outcome, end.to_move),
            (scene.reveal.unwrap().outcome, None)
        );
        assert_eq!(
            (end.hand, end.cards_left, end.duck_left),
            (scene.hand, scene.cards_left, scene.duck_left)
        );
        // At a real table no accuser is a bot.
        let mut turns = scene.turns;
        turns.iter_mut().for_each(|turn| turn.grounds = None);
        assert_eq!((end.turns, end.claims), (turns, scene.claims));
        assert!(end.playable.is_empty() && end.duck_cards.is_empty());

        while let Some(undone) = game.pile.pop() {
            let state = game.state().unwrap();
            let offered = if undone.by_duck {
                state.duck_cards
            } else {
                state.playable
            };
            assert!(offered.contains(&undone.card));
        }
    }
}

#[test]
fn a_hint_and_a_review_are_those_that_the_table_gives() {
    let mut room = room(1);
    let dealt = room.scene(SEAT).hand;
    play_lowest(&mut room);
    while room.scene(SEAT).legal.len() < 2 {
        play_lowest(&mut room);
    }
    let hint = tapped(&room.scene(SEAT), &dealt).hint().unwrap();
    assert_eq!(hint.cards, room.hint(SEAT, None).unwrap().cards);

    while !room.scene(SEAT).over {
        play_lowest(&mut room);
    }
    let game = tapped(&room.scene(SEAT), &dealt);
    assert_eq!(&game.review().unwrap(), room.review(SEAT).unwrap());
    assert!(game.hint().unwrap_err().to_string().contains("over"));
}

#[test]
fn only_what_could_fall_is_offered_and_anything_else_is_refused_by_name() {
    let pile = json!([{"card": "J", "by_duck": true}]);
    let written = json!({"seat": 1, "dealt": ["Q", "Q", "Q", "Q", "3"], "pile": pile});
    let game: RealGame = serde_json::from_value(written).unwrap();
    let state = game.state().unwrap();
    assert_eq!(state.playable, [Rank::KING, Rank::ACE]);
    assert_eq!(state.duck_cards.len(), 12);

    for (card, cause) in [("Q", "Q"), ("5", "cannot play 5 on J")] {
        let mut wrong = game.clone();
        wrong.pile.push(PileCard {
            card: card.parse().unwrap(),
            by_duck: false,
            say: None,
            objective: None,
        });
        assert!(wrong.state().unwrap_err().to_string().contains(cause));
    }
    let mut stuck = game;
    stuck.pile.push(PileCard {
        card: Rank::KING,
        by_duck: false,
        say: None,
        objective: None,
    });
    stuck.objective = Some(Objective::Duck);
    assert_eq!(stuck.state().unwrap().playable, []);
    let hint = stuck.hint().unwrap();
    assert_eq!((hint.card, hint.objective), (None, Objective::Duck));
}

/// A game in which the person follows the hints for `win` three times, and then those for the Duck.
fn with_a_switch(seed: u64) -> RealGame {
    let mut room = room(seed);
    let dealt = room.scene(SEAT).hand;
    let mut turns = 0;
    while !room.scene(SEAT).over {
        let objective = if turns < 3 {
            Objective::Win
        } else {
            Objective::Duck
        };
        let card = room.hint(SEAT, Some(objective)).unwrap().card;
        room.take_turn(SEAT, Move::playing(card)).unwrap();
        turns += 1;
    }
    let mut game = tapped(&room.scene(SEAT), &dealt);
    game.objective = Some(Objective::Duck);
    game
}

#[test]
fn hints_that_were_followed_are_no_mistakes_after_a_switch() {
    // Judged for the Duck throughout, its first cards are mistakes.
    let mut games = (1..10).map(with_a_switch);
    let is_misjudged = |game: &RealGame| !game.review().unwrap().mistakes.is_empty();
    let mut game = games.find(is_misjudged).unwrap();

    let own_cards = game.pile.iter_mut().skip(1 + SEAT.index());
    for card in own_cards.step_by(Seat::COUNT).take(3) {
        card.objective = Some(Objective::Win);
    }
    assert_eq!(game.review().unwrap().mistakes, []);
}
