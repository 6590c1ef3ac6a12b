//! Histories, and games that start from a position and a guess.

use zugzwang_env::{Game, Hand, Position, Role, Rules, Seat, Seed, Vocabulary, World};

use crate::games::{all_rules, history, plain, some_action, talk_alone};

/// What is really hidden from `seat`.
fn truth(game: &Game, seat: Seat) -> World {
    let mut world = World::new(
        seat.others().map(|other| game.hand(other)),
        game.duck().to_vec(),
    );
    world.roles = seat.others().map(|other| {
        let mut role: Role = game.roles()[other.index()];
        role.objective = game.standing(other).objective;
        role
    });
    world
}

fn play_out(mut game: Game, seed: u64) -> Game {
    while game.step().is_some() {
        game.apply(some_action(&game, Seed::new(seed))).unwrap();
    }
    game
}

#[test]
fn the_true_world_goes_on_as_the_real_game_does() {
    for (rules, seed) in all_rules().iter().zip(0..) {
        for real in history(rules, seed) {
            let Some(view) = real.view_to_move() else {
                continue;
            };
            let seat = view.seat();
            let world = truth(&real, seat);
            let resumed = Game::from_world(&view, &world);
            assert_eq!(resumed.view(seat), view);

            let ending = play_out(real, seed);
            let resumed = play_out(resumed, seed);
            assert_eq!(resumed.table(), ending.table());
            assert_eq!(resumed.standing(seat), ending.standing(seat));
        }
    }
}

#[test]
fn a_position_and_a_world_start_a_game_even_for_a_stuck_seat() {
    let steps = history(&plain(), 3);
    let whole = steps.last().unwrap();
    assert!(whole.turns().iter().any(|turn| turn.by_duck));
    for (number, position) in Position::all_in(whole).iter().enumerate() {
        let view = position.view().unwrap();
        let later = &whole.turns()[number..];
        let hands = view.seat().others().map(|seat| {
            let played = later
                .iter()
                .filter(|turn| turn.seat == seat && !turn.by_duck);
            Hand::from_cards(played.map(|turn| turn.card).chain(whole.hand(seat).cards())).unwrap()
        });
        let duck = whole.deal().duck();
        let world = World::new(
            hands,
            duck[duck.len() - view.table().duck_left()..].to_vec(),
        );
        let game = Game::from_world(&view, &world);
        assert_eq!(&play_out(game, 3).turns()[number..], later);
    }
}

#[test]
fn a_muted_or_scrambled_history_keeps_the_cards_and_the_listeners_own_words() {
    let mut rules = talk_alone(11);
    check_muted_and_scrambled(&rules);
    rules.vocabulary = Vocabulary::V1;
    check_muted_and_scrambled(&rules);
}

fn check_muted_and_scrambled(rules: &Rules) {
    let listener = Seat::ALL[1];
    let heard = history(rules, 0).last().unwrap().history(listener);
    let muted = heard.clone().muted(listener);
    let scrambled = heard.clone().scrambled(listener, Seed::new(0));
    assert_ne!(scrambled, heard);
    assert_eq!(scrambled.clone().muted(listener), muted);
    for (index, turn) in heard.turns.iter().enumerate() {
        assert_eq!(
            muted.turns[index].remark,
            turn.remark.filter(|_| turn.seat == listener)
        );
        assert_eq!(
            scrambled.turns[index].remark.is_some(),
            turn.remark.is_some()
        );
    }
}
