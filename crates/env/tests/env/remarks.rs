//! The remarks of vocabulary 2: their tokens, sentences, truth and indices.

use zugzwang_env::{Action, Hand, Objective, Position, Record, Remark, Seat, Seed, Vocabulary};

use crate::records::small_record;

pub fn hand(cards: &str) -> Hand {
    Hand::from_cards(cards.split_whitespace().map(|card| card.parse().unwrap())).unwrap()
}

fn remark(token: &str) -> Remark {
    token.parse().unwrap()
}

#[test]
fn each_token_has_its_sentence() {
    let name = |seat: Seat| ["South", "West", "North", "East"][seat.index()].to_owned();
    for (token, sentence) in [
        ("count:K:2", "I have two Kings."),
        ("count:A:0", "I have no Aces."),
        ("count:7:1", "I have one 7."),
        ("count:10:4", "I have four 10s."),
        ("hand:3,7,7,K,A", "My hand is 3 7 7 K A."),
        ("keep_below:9", "Keep it under 9 for me."),
        ("back:2", "Let's get North out."),
        ("accuse:1", "West is with the Duck."),
    ] {
        assert_eq!(remark(token).to_string(), token);
        assert_eq!(remark(token).sentence(name), sentence);
    }
}

#[test]
fn every_remark_survives_its_token() {
    for speaker in Seat::ALL {
        assert_eq!(Vocabulary::V2.remarks(speaker).count(), 106);
        for said in Vocabulary::V2.remarks(speaker) {
            assert_eq!(remark(&said.to_string()), said);
        }
    }
    let deck = Hand::default().rest_of_deck();
    let drawn = (0..3000).map(|seed| deck.sample(1 + seed % 12, Seed::new(seed as u64)));
    let extremes = [
        "2 2 2 2 3 3 3 3 4 4 4 4",
        "Q Q Q Q K K K K A A A A",
        "2",
        "A",
    ]
    .map(hand);
    for cards in drawn.chain(extremes) {
        let Remark::Hand(named) = remark(&Remark::telling(cards).unwrap().to_string()) else {
            panic!("{cards} came back as no hand");
        };
        assert_eq!(named.hand(), cards);
    }
}

#[test]
fn tokens_parse_as_people_write_them() {
    for (typed, token) in [
        ("HAND:a,k,7,3,7", "hand:3,7,7,K,A"),
        (" hand: 3 7 7 K A ", "hand:3,7,7,K,A"),
        ("hand:3♠, Th, 10", "hand:3,10,10"),
        ("Count: k : 2", "count:K:2"),
        ("keep-below:t", "keep_below:10"),
        ("Accuse: 1", "accuse:1"),
    ] {
        assert_eq!(remark(typed).to_string(), token);
    }
}

#[test]
fn a_bad_token_is_refused_with_its_cause() {
    for (token, cause) in [
        ("count:K", "as in `count:K:2`"),
        ("count:K:5", "from 0 to 4"),
        ("count:K:-1", "from 0 to 4"),
        ("count:Z:1", "is not a card"),
        ("hand:", "from 1 to 12 cards, not 0"),
        ("hand:2,3,4,5,6,7,8,9,10,J,Q,K,A", "not 13"),
        ("hand:K,K,K,K,K", "five cards of rank K"),
        ("hand:3,x", "is not a card"),
        ("keep_below:1", "is not a card"),
        ("back:4", "seat"),
        ("accuse:duck", "seat"),
        ("keep_under:9", "keep_below:RANK"),
    ] {
        let message = token.parse::<Remark>().unwrap_err().to_string();
        assert!(message.contains(cause), "{token}: {message}");
    }
}

#[test]
fn counts_and_hands_can_be_lies_and_the_rest_cannot() {
    for (token, truth) in [
        ("count:7:2", Some(true)),
        ("count:7:1", Some(false)),
        ("count:7:3", Some(false)),
        ("count:K:0", Some(true)),
        ("count:A:0", Some(false)),
        ("hand:A,7,3,7", Some(true)),
        ("hand:3,3,7,A", Some(false)),
        ("keep_below:2", None),
        ("back:1", None),
        ("accuse:1", None),
    ] {
        let said = remark(token);
        assert_eq!(
            said.truth(hand("3 7 7 A"), Objective::Win),
            truth,
            "{token}"
        );
        assert_eq!(said.is_about_cards(), truth.is_some(), "{token}");
    }
}

/// What seat 0 is paid when it plays the 3 of its 3 and 7, says `token`, and goes on to win.
fn payoff_after_saying(token: &str, vocabulary: u32) -> Result<f64, String> {
    let moves = format!(r#"{{"card": 3, "say": "{token}"}}, 4, 5, 6, 7"#);
    let more = format!(
        r#""vocabulary": {vocabulary}, "temperaments": [{{"honesty": 0.25}}, {{}}, {{}}, {{}}]"#
    );
    let game = small_record(&moves, &more)
        .parse::<Record>()
        .and_then(|record| record.replay());
    Ok(game.map_err(|error| error.to_string())?.payoffs().unwrap()[0])
}

#[test]
fn a_claim_is_judged_after_the_card_and_a_lie_costs_once() {
    for (token, payoff) in [
        ("hand:7", 1.0),
        ("hand:3", 0.75),
        ("count:3:0", 1.0),
        ("count:3:1", 0.75),
        ("keep_below:8", 1.0),
        ("back:0", 1.0),
        ("accuse:3", 1.0),
    ] {
        assert_eq!(payoff_after_saying(token, 2), Ok(payoff), "{token}");
    }
}

#[test]
fn a_remark_that_cannot_be_made_is_refused_in_a_record_and_in_a_position() {
    for (token, vocabulary, cause) in [
        ("hand:3,7", 2, "names 2 cards, and seat 0 holds 1"),
        ("accuse:0", 2, "cannot accuse itself"),
        ("hand:7", 1, "is not in vocabulary 1"),
        ("count:7:1", 1, "is not in vocabulary 1"),
        ("keep_below:9", 1, "is not in vocabulary 1"),
        ("back:1", 1, "is not in vocabulary 1"),
        ("accuse:1", 1, "is not in vocabulary 1"),
        ("has_ace", 3, "is not a vocabulary"),
    ] {
        let message = payoff_after_saying(token, vocabulary).unwrap_err();
        assert!(message.contains(cause), "{token}: {message}");

        let text = format!(
            r#"{{"hand": [4, 8], "hand_size": 2, "vocabulary": {vocabulary},
                "pile": [{{"card": 2, "by": "duck"}}, {{"card": 3, "by": 0, "say": "{token}"}}]}}"#
        );
        let view = text
            .parse::<Position>()
            .and_then(|position| position.view());
        let message = view.unwrap_err().to_string();
        assert!(message.contains(cause), "{token}: {message}");
    }
}

#[test]
fn the_indices_are_those_of_the_manual() {
    let more = r#""vocabulary": 2, "talk": [true, true, true, true]"#;
    let mut game = small_record("3", more)
        .parse::<Record>()
        .unwrap()
        .replay()
        .unwrap();
    game.apply(Action::Play("4".parse().unwrap())).unwrap();
    let view = game.view(Seat::ALL[1]);
    for (index, token) in [
        (39, "help_me"),
        (40, "back:1"),
        (43, "back:0"),
        (44, "accuse:2"),
        (46, "accuse:0"),
        (47, "keep_below:2"),
        (59, "keep_below:A"),
        (60, "count:2:0"),
        (117, "count:K:2"),
        (124, "count:A:4"),
        (125, "hand:8"),
    ] {
        assert_eq!(view.action(index).unwrap().to_string(), token);
    }
    assert_eq!(view.action(126), None);
    assert_eq!(view.index_of(Action::Say(Some(remark("hand:9")))), None);
    assert!(view.legal().mask().eq(18..126));
    assert_eq!(view.legal().len(), 108);
    assert!(view.legal().contains(Action::Say(Some(remark("hand:9")))));
}
