use std::collections::HashMap;

use zugzwang_agent::{Belief, Player, SeatBelief};
use zugzwang_env::{Game, Hand, Rank, Ranks, Seed, Step, View};

use crate::games::{assert_sound, deal, known, known_at, rules, steps};

const ACE: usize = 12;

/// What seat 2 believes of seat 1, which has just taken `turn` on `top`.
fn after(top: &str, turn: &str, aces_held: usize) -> SeatBelief {
    let mut hand = vec![
        "2", "3", "4", "5", "6", "7", "8", "9", "10", r#""J""#, r#""Q""#,
    ];
    hand[..aces_held].fill(r#""A""#);
    let pile = format!(r#"[{{"card": 2, "by": "duck"}}, {{"card": {top}, "by": 0}}, {turn}]"#);
    let (view, history) = known_at(&format!(
        r#"{{"hand": [{}], "pile": {pile}}}"#,
        hand.join(",")
    ));
    Belief::new(&view, Some(&history)).unwrap().of_seats()[1]
}

#[test]
fn being_stuck_rules_ranks_out_and_playing_over_them_only_makes_them_unlikely() {
    let stuck = after(r#""J""#, r#"{"card": 5, "by": "duck"}"#, 0);
    assert_eq!(stuck.cards[10..], [0.0; 3]);
    assert!((stuck.cards.iter().sum::<f64>() - 11.0).abs() < 1e-9);

    let fives = |card| after("4", &format!(r#"{{"card": {card}, "by": 1}}"#), 0).cards[3];
    let unremarked = after("5", r#"{"card": 6, "by": 1}"#, 0).cards[2];
    assert!(
        0.0 < fives("6") && fives("6") < unremarked / 3.0,
        "{} {unremarked}",
        fives("6")
    );
}

#[test]
fn a_king_on_a_low_card_looks_like_the_duck_and_a_king_on_a_queen_does_not() {
    let king = r#"{"card": "K", "by": 1}"#;
    assert!(after("3", king, 0).objective.duck > 0.9);
    assert!(after(r#""Q""#, king, 0).objective.duck < 0.2);
    assert!(after("3", r#"{"card": 4, "by": 1}"#, 0).objective.duck < 0.01);
}

#[test]
fn a_claim_counts_by_trust_and_one_that_the_cards_disprove_lowers_it() {
    let saying = |remark: &str, aces_held| {
        after(
            "3",
            &format!(r#"{{"card": 4, "by": 1, "say": "{remark}"}}"#),
            aces_held,
        )
    };
    let silent = after("3", r#"{"card": 4, "by": 1}"#, 0);
    assert!(saying("has_ace", 0).cards[ACE] > silent.cards[ACE] + 0.2);
    assert!((0.05..silent.cards[ACE] / 2.0).contains(&saying("no_ace", 0).cards[ACE]));
    assert!(saying("objective:help:2", 0).objective.help > 0.7);
    assert_eq!(saying("play_low", 0), silent);

    // The observer holds all four Aces.
    let caught = saying("has_ace", 4);
    assert_eq!(caught.cards[ACE], 0.0);
    assert!(caught.trust < 0.2 && saying("no_ace", 4).trust > 0.8);
}

#[test]
fn any_legal_history_with_any_claims_leaves_the_real_deal_possible() {
    for number in 0..36 {
        let seed = Seed::new(number);
        let mut game = deal(&rules(1 + number as usize % 12, true), seed);
        while let Some((view, history)) = known(&game) {
            // Everyone says anything. The cards are random in half of the games, and else low, so
            // that those last.
            let draw = view.luck(seed);
            let plays_low = view.step() == Some(Step::Card)
                && number % 24 < 12
                && draw.named("low").unit() < 0.8;
            let action = view.legal().nth(if plays_low {
                0
            } else {
                draw.below(view.legal().len())
            });
            if draw.named("look").unit() < 0.1 {
                for history in [Some(&history), None] {
                    assert_sound(&Belief::new(&view, history).unwrap(), &game, draw);
                }
            }
            game.apply(action.unwrap()).unwrap();
        }
    }
}

#[test]
fn a_position_that_no_deal_fits_is_refused() {
    // Seat 0 is stuck on a 2, so it would need eleven 2s.
    let (view, history) = known_at(
        r#"{"hand": [3, 4, 5, 6, 7, 8, 9, 10, "J", "Q", "K"],
            "pile": [{"card": 2, "by": "duck"}, {"card": 5, "by": "duck"}]}"#,
    );
    let error = Belief::new(&view, Some(&history)).unwrap_err();
    assert!(error.to_string().contains("no deal fits"));
}

/// Every way to put the unseen cards into the three hands, one card at a time.
fn all_hands(view: &View) -> Vec<[Hand; 3]> {
    let unseen = |rank| 4 - view.table().played().count(rank) - view.hand().count(rank);
    let mut room = view
        .seat()
        .others()
        .map(|seat| view.table().cards_left(seat))
        .to_vec();
    room.push(view.table().duck_left());
    let mut deals: Vec<[Vec<Rank>; 4]> = vec![Default::default()];
    for card in Ranks::ALL.flat_map(|rank| std::iter::repeat_n(rank, unseen(rank))) {
        let mut longer = Vec::new();
        for deal in &deals {
            for place in (0..4).filter(|&place| deal[place].len() < room[place]) {
                let mut deal = deal.clone();
                deal[place].push(card);
                longer.push(deal);
            }
        }
        longer.sort();
        longer.dedup();
        deals = longer;
    }
    let hands = |deal: &[Vec<Rank>; 4]| {
        [0, 1, 2].map(|other| Hand::from_cards(deal[other].clone()).unwrap())
    };
    deals.iter().map(hands).collect()
}

#[test]
fn on_small_endings_drawn_worlds_match_a_full_enumeration() {
    const DRAWS: u64 = 4000;
    let honest = Player::load("loyal").unwrap();
    let unseen = |view: View| 52 - view.table().played().len() - view.hand().len();
    let is_small = |game: &Game| game.view_to_move().is_some_and(|view| unseen(view) <= 9);
    let games = (0..60).filter_map(|seed| {
        steps(&honest, &rules(11, true), Seed::new(seed))
            .into_iter()
            .find(is_small)
    });
    let endings: Vec<Game> = games.take(5).collect();
    assert_eq!(endings.len(), 5);

    for game in endings {
        let (view, history) = known(&game).unwrap();
        let belief = Belief::new(&view, Some(&history)).unwrap();
        let mut drawn: HashMap<[Hand; 3], f64> = HashMap::new();
        for number in 0..DRAWS {
            *drawn
                .entry(belief.draw(Seed::new(number)).hands)
                .or_default() += 1.0;
        }

        let mut total = 0.0;
        let mut next_hand = [0.0; Rank::COUNT];
        for hands in all_hands(&view) {
            let chance = belief.chance_of(hands);
            let expected = chance * DRAWS as f64;
            let seen = drawn.remove(&hands).unwrap_or_default();
            assert!(
                (seen - expected).abs() <= 4.5 * expected.sqrt() + f64::from(chance > 0.0) * 2.0,
                "{seen} for {expected}"
            );
            total += chance;
            for card in hands[0].cards() {
                next_hand[card.index()] += chance;
            }
        }
        assert!(drawn.is_empty() && (total - 1.0).abs() < 1e-9);
        let summary = belief.of_seats()[view.seat().after(1).index()].cards;
        assert!(
            summary
                .iter()
                .zip(next_hand)
                .all(|(summary, listed)| (summary - listed).abs() < 1e-9)
        );
    }
}

#[test]
fn before_anyone_has_played_the_belief_is_the_shuffle() {
    let (view, history) =
        known_at(r#"{"hand": ["A"], "pile": [{"card": "A", "by": "duck"}], "hand_size": 1}"#);
    let belief = Belief::new(&view, Some(&history)).unwrap();
    let hands = |cards: [Rank; 3]| cards.map(|card| Hand::from_cards([card]).unwrap());
    // Of the 50 unseen cards, two are Aces and four are Kings.
    let worked = 2.0 / 50.0 * 4.0 / 49.0 * 3.0 / 48.0;
    for order in [
        [Rank::ACE, Rank::KING, Rank::KING],
        [Rank::KING, Rank::KING, Rank::ACE],
    ] {
        assert!((belief.chance_of(hands(order)) - worked).abs() < 1e-12);
    }
    assert_eq!(belief.chance_of(hands([Rank::ACE; 3])), 0.0);
}
