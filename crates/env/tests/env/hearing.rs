//! What a listener is shown of the talk: at each width, and when it is muted or scrambled.

use serde_json::json;
use zugzwang_env::{Position, Remark, Seat, Seed, View, Widths, observation};

use crate::{
    games::{history, talk_alone},
    remarks::hand,
};

/// The view of the seat to move, where each was dealt four cards and a 2 opened. `turns` are written
/// as `3 hand:7,7,K; 4; duck:9`. The seat holds the first so many of `cards`.
pub fn view_after(turns: &str, cards: &str) -> View {
    let mut pile = vec![json!({"card": 2, "by": "duck"})];
    let mut cards_left = [4; Seat::COUNT];
    for (number, turn) in turns.split("; ").enumerate() {
        let mut words = turn.split(' ');
        let card = words.next().unwrap();
        let seat = number % Seat::COUNT;
        let say = words.next();
        pile.push(match card.strip_prefix("duck:") {
            Some(card) => json!({"card": card, "by": "duck", "say": say}),
            None => {
                cards_left[seat] -= 1;
                json!({"card": card, "by": seat, "say": say})
            }
        });
    }
    let to_move = (pile.len() - 1) % Seat::COUNT;
    let held: Vec<_> = hand(cards).cards().take(cards_left[to_move]).collect();
    let position = json!({"hand": held, "pile": pile, "hand_size": 4, "vocabulary": 2});
    position
        .to_string()
        .parse::<Position>()
        .unwrap()
        .view()
        .unwrap()
}

/// The places that are 1 in a field.
fn ones(view: &View, name: &str) -> Vec<usize> {
    let field = observation::FIELDS
        .iter()
        .find(|field| field.name == name)
        .unwrap();
    let bits = view.observation();
    (0..field.width)
        .filter(|place| bits.get(field.offset + place))
        .collect()
}

#[test]
fn a_narrow_network_hears_what_an_exact_remark_implies() {
    // What seat 0 says on its two turns, and the older words that sound the same.
    for (newer, older) in [
        (["", "hand:5,A"], ["has_ace", "none_above:5"]),
        (["hand:5,7,9", ""], ["no_ace", "none_above:9"]),
        (["", "hand:5,K"], ["no_ace", ""]),
        (["", "hand:A,A"], ["has_ace", "none_above:2"]),
        (["count:A:1", ""], ["has_ace", ""]),
        (["count:K:0", "count:Q:0"], ["none_above:J", ""]),
        (["count:Q:0", ""], ["", ""]),
        (["count:A:0", "has_ace"], ["no_ace", ""]),
        // It plays a 7, which disproves this.
        (["hand:5,6,A", ""], ["", ""]),
        (["play_high", "keep_below:9"], ["play_low", ""]),
        (["keep_below:9", "play_high"], ["play_high", ""]),
        (["back:0", ""], ["help_me", ""]),
        (["back:0", "keep_below:9"], ["play_low", ""]),
        (["play_high", "back:0"], ["play_high", ""]),
        (["back:2", "accuse:3"], ["", ""]),
    ] {
        let heard = |[first, second]: [&str; 2]| {
            let first = format!("3 {first}");
            let second = format!("7 {second}");
            let turns = format!("{}; 4; 5; 6; {}", first.trim(), second.trim());
            view_after(&turns, "J J Q").observation_for(Widths::NARROW)
        };
        assert_eq!(heard(newer), heard(older), "{newer:?}");
    }
}

#[test]
fn the_narrow_observation_is_the_front_of_the_whole() {
    for game in (0..20).flat_map(|seed| history(&talk_alone(11), seed)) {
        for view in Seat::ALL.map(|seat| game.view(seat)) {
            let newer = view.observation();
            let older = view.observation_for(Widths::NARROW);
            assert!((0..Widths::NARROW.inputs).all(|index| newer.get(index) == older.get(index)));
        }
    }
}

#[test]
fn a_run_follows_the_told_hands_as_far_as_they_go() {
    // Seat 3 is to play on a 5, and seats 0, 1 and 2 follow it.
    let view = view_after("3 hand:7,8,A; 4 hand:2,9,9; 5 hand:3,10,10", "4 6 J A");
    // 6, 7, 9, 10, its own Jack, seat 0's Ace, 2, 3, its own 4, and seat 0 goes out with the 8.
    let after_6 = [1, 4, 6, 9, 10];
    // Jack, seat 0's Ace, 2, 3, 4, 7, 9, 10, its own Ace, and the same 8.
    let after_jack = [1, 6, 9, 10];
    // Ace, 7, 9, 10, and on as after the 6.
    let after_ace = after_6;
    let by_rank = [
        slot(4, &after_6),
        slot(9, &after_jack),
        slot(12, &after_ace),
    ];
    assert_eq!(ones(&view, "runs"), by_rank.concat());
    let by_order = [slot(0, &after_6), slot(1, &after_jack)];
    assert_eq!(ones(&view, "lowest_runs"), by_order.concat());

    // Without seat 1's hand, all that is known is that the Jack draws seat 0's Ace.
    let view = view_after("3 hand:7,8,A; 4; 5 hand:3,10,10", "4 6 J A");
    assert_eq!(ones(&view, "runs"), slot(9, &[1, 9]));

    // Without that Ace, seat 0 is stuck on the Jack.
    let view = view_after("3 hand:7,8,9; 4; 5", "4 6 J A");
    assert_eq!(ones(&view, "runs"), slot(9, &[1, 6]));
}

/// Where the `places` of the run with this index are in its field.
fn slot(index: usize, places: &[usize]) -> Vec<usize> {
    places.iter().map(|place| 11 * index + place).collect()
}

#[test]
fn a_muted_listener_keeps_only_its_own_words() {
    let mut compared = 0;
    for game in (0..20).flat_map(|seed| history(&talk_alone(11), seed).pop()) {
        for position in Position::all_in(&game) {
            let view = position.view().unwrap();
            let mut written = json!(position);
            for (entry, discard) in written["pile"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .enumerate()
            {
                if (entry + 3) % Seat::COUNT != view.seat().index() {
                    discard["say"].take();
                }
            }
            let in_silence = written
                .to_string()
                .parse::<Position>()
                .unwrap()
                .view()
                .unwrap();
            assert_eq!(view.muted(), in_silence);
            compared += usize::from(view != in_silence);
        }
    }
    assert!(compared > 300, "{compared}");
}

#[test]
fn a_scrambled_listener_hears_the_topics_and_nothing_of_what_was_said() {
    let one = view_after("3 hand:7,8,A; 4 count:9:2; 5 keep_below:8", "4 6 J A");
    let other = view_after("3 hand:2,Q,K; 4 count:9:0; 5 keep_below:Q", "4 6 J A");
    let mut hands_heard = Vec::new();
    for seed in (0..20).map(Seed::new) {
        let scrambled = one.scrambled(seed);
        assert_eq!(scrambled, other.scrambled(seed));
        assert_eq!(scrambled.muted(), one.muted());
        let heard = Seat::ALL.map(|seat| scrambled.table().remarks(seat).collect::<Vec<_>>());
        let [
            Remark::Hand(named),
            Remark::Count(rank, _),
            Remark::KeepBelow(_),
        ] = heard.concat()[..]
        else {
            panic!("{heard:?}");
        };
        assert_eq!((named.hand().len(), rank.to_string().as_str()), (3, "9"));
        hands_heard.push(named);
    }
    hands_heard.dedup();
    assert!(hands_heard.len() > 10);
}
