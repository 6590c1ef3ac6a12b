use zugzwang_agent::{Listener, Search};
use zugzwang_env::{Rules, Seed};

use super::*;

fn lab(bot: Player, games: u64) -> Lab<'static> {
    Lab {
        sibling: None,
        population: Default::default(),
        fixed_seats: false,
        bot,
        games,
        seed: Seed::new(7),
        rules: Rules::default(),
        stop: Default::default(),
        progress: &|_| (),
    }
}

fn loyal() -> Player {
    Player::load("loyal").unwrap()
}

fn thinker(worlds: usize) -> Player {
    let search = Search::new(worlds).unwrap();
    Player::load("thinker")
        .unwrap()
        .with_search(Some(search))
        .unwrap()
}

fn assert_turns_to_whoever_is_proposed(backing: &Figure) {
    for held in HELD {
        for plea in ["help_me", "back"] {
            let gain = backing.quote(held, plea).unwrap();
            assert!(gain.is_clearly_positive(), "{held}, {plea}: {gain}");
        }
    }
}

#[test]
fn thinker_turns_to_whoever_is_proposed() {
    let [backing, _] = pleas(&lab(thinker(8), 3600)).unwrap();
    assert_turns_to_whoever_is_proposed(&backing);
}

#[test]
fn loyal_turns_to_whoever_is_proposed_and_never_to_a_declared_duck_sider() {
    let [backing, new_helpers] = pleas(&lab(loyal(), 600)).unwrap();
    assert_turns_to_whoever_is_proposed(&backing);
    for picked in &new_helpers.points[3..=4] {
        assert!(picked.cases > 50 && picked.value == 0.0, "{picked:?}");
    }
}

/// For each request and listener, with Aces and without: whether it moves the card the asked way at
/// least three times as often as the other.
fn heeds(bot: Player) -> Vec<bool> {
    let figure = requests(&lab(bot, 900)).unwrap();
    let pairs = figure.points.chunks(2);
    pairs
        .map(|ways| ways[0].value > 0.0 && ways[0].value >= 3.0 * ways[1].value)
        .collect()
}

#[test]
fn loyal_plays_as_an_ally_asks_unless_it_is_deaf() {
    assert_eq!(heeds(loyal()), [true; 12]);
    let mut deaf = loyal();
    deaf.listener = Listener::Deaf;
    assert_eq!(heeds(deaf), [false; 12]);
}

#[test]
fn no_request_moves_the_card_of_a_helping_thinker_the_wrong_way() {
    let figure = requests(&lab(thinker(16), 160)).unwrap();
    let moved = |way, request| {
        figure
            .quote(way, &format!("{request}, to a helper"))
            .unwrap()
            .value
    };
    assert!(moved("as asked", "play_high") > 0.1);
    for request in REQUESTS {
        assert_eq!(moved("the other way", request), 0.0, "{request}");
    }
}
