use zugzwang_env::{Action, Deal, HandSize, Outcome, Rank, Ranks, Rules, Seat, Seed};

use crate::games::{all_rules, history, plain, some_action};

const ACE: usize = 12;

/// The rules again, written from their text with no cleverness.
struct Plain {
    hands: Vec<Vec<usize>>,
    duck: Vec<usize>,
    top: usize,
    seat: usize,
    turns: usize,
    winner: Option<usize>,
}

impl Plain {
    fn new(deal: &Deal) -> Self {
        let hands = Seat::ALL
            .iter()
            .map(|&seat| deal.hand(seat).cards().map(Rank::index).collect())
            .collect();
        let mut duck: Vec<_> = deal.duck().iter().map(|card| card.index()).collect();
        let mut game = Self {
            hands,
            top: duck.remove(0),
            duck,
            seat: 0,
            turns: 0,
            winner: None,
        };
        game.let_the_duck_play();
        game
    }

    fn legal(&self) -> Vec<usize> {
        let held = |card: &usize| self.hands[self.seat].contains(card);
        (0..13)
            .filter(held)
            .filter(|&card| card == ACE || self.top == ACE || card > self.top)
            .collect()
    }

    fn play(&mut self, card: usize) {
        let hand = &mut self.hands[self.seat];
        hand.remove(hand.iter().position(|&held| held == card).unwrap());
        self.winner = hand.is_empty().then_some(self.seat);
        self.top = card;
        self.seat = (self.seat + 1) % 4;
        self.turns += 1;
        self.let_the_duck_play();
    }

    fn let_the_duck_play(&mut self) {
        while self.winner.is_none() && self.legal().is_empty() {
            self.top = self.duck.remove(0);
            self.seat = (self.seat + 1) % 4;
            self.turns += 1;
            self.winner = self.duck.is_empty().then_some(4);
        }
    }
}

#[test]
fn random_games_match_a_plain_second_implementation() {
    // An Ace on a King, an Ace on an Ace, a card after an Ace, a forced Ace, the Duck's Ace, its opening Ace.
    let (mut aces, mut outcomes) = ([0; 6], [0; Outcome::COUNT]);
    for number in 0..6000 {
        let seed = Seed::new(number);
        let hand_size = HandSize::new(1 + number as usize % 12).unwrap();
        let mut game = Rules {
            hand_size,
            ..Rules::default()
        }
        .deal(seed);
        let mut plain = Plain::new(game.deal());
        while plain.winner.is_none() {
            let status = game.status();
            let legal = plain.legal();
            assert_eq!(status.to_move.map(Seat::index), Some(plain.seat));
            assert_eq!(
                status
                    .legal
                    .iter()
                    .map(|card| card.index())
                    .collect::<Vec<_>>(),
                legal
            );
            assert_eq!(
                (status.turns, status.duck_left),
                (plain.turns, plain.duck.len())
            );
            let Action::Play(card) = some_action(&game, seed) else {
                panic!("the plain game asks only for cards")
            };
            let ace = card == Rank::ACE;
            let on_ace = plain.top == ACE;
            let by_duck = game.turns().last().is_some_and(|turn| turn.by_duck);
            let seen = [
                ace && plain.top == 11,
                ace && on_ace,
                on_ace,
                legal == [ACE],
                on_ace && by_duck,
                on_ace && plain.turns == 0,
            ];
            aces.iter_mut()
                .zip(seen)
                .for_each(|(count, seen)| *count += usize::from(seen));
            game.apply(Action::Play(card)).unwrap();
            plain.play(card.index());
        }
        assert_eq!(
            (game.outcome().map(Outcome::index), game.turns().len()),
            (plain.winner, plain.turns)
        );
        outcomes[plain.winner.unwrap()] += 1;
    }
    assert!(
        aces.iter().chain(&outcomes).all(|&count| count > 50),
        "{aces:?} {outcomes:?}"
    );
}

#[test]
fn whoever_is_asked_has_an_action_and_all_are_paid_only_at_the_end() {
    for rules in all_rules() {
        for game in (0..40).flat_map(|seed| history(&rules, seed)) {
            assert_eq!(game.legal().len() > 0, game.outcome().is_none());
            assert_eq!(game.payoffs().is_some(), game.outcome().is_some());
        }
    }
}

#[test]
fn an_illegal_action_is_refused_and_changes_nothing() {
    for rules in all_rules() {
        for game in history(&rules, 1) {
            let seat = game.to_move().unwrap_or(Seat::ALL[0]);
            let view = game.view(seat);
            // A seat with no card has no hand to tell.
            let indices = 0..Action::COUNT - usize::from(view.hand().is_empty());
            for index in indices {
                let action = view.action(index).unwrap();
                assert_eq!(view.index_of(action), Some(index));
                let mut copy = game.clone();
                let legal = view.legal().mask().contains(index);
                assert_eq!(game.legal().any(|open| open == action), legal);
                assert_eq!(copy.apply(action).is_ok(), legal);
                assert_eq!(copy == game, !legal);
            }
        }
    }
}

#[test]
fn a_copy_goes_on_identically_and_independently() {
    for rules in all_rules() {
        let history = history(&rules, 2);
        let mut copy = history[history.len() / 2].clone();
        while copy.step().is_some() {
            copy.apply(some_action(&copy, Seed::new(2))).unwrap();
        }
        assert_eq!(Some(&copy), history.last());
        assert!(history[history.len() / 2].outcome().is_none());
    }
}

#[test]
fn a_seat_that_is_ruled_out_never_wins() {
    let mut ruled_out = 0;
    for history in (0..3000).map(|seed| history(&plain(), seed)) {
        let outcome = history.last().unwrap().outcome();
        for (game, seat) in history
            .iter()
            .flat_map(|game| Seat::ALL.map(|seat| (game, seat)))
        {
            ruled_out += usize::from(game.outcome().is_none() && !game.table().can_win(seat));
            assert!(game.table().can_win(seat) || outcome != Some(Outcome::Seat(seat)));
        }
    }
    assert!(ruled_out > 1000);
}

#[test]
fn every_card_is_as_likely_to_open() {
    let mut counts = [0.0f64; Rank::COUNT];
    for seed in 0..130_000 {
        let game = Rules::default().deal(Seed::new(seed));
        counts[game.deal().duck()[0].index()] += 1.0;
    }
    // The 99.9th percentile of chi-squared with 12 degrees of freedom.
    assert!(
        counts
            .iter()
            .map(|count| (count - 1e4).powi(2) / 1e4)
            .sum::<f64>()
            < 32.9
    );
}

#[test]
fn cards_parse_as_people_write_them() {
    for (text, index) in [
        ("2", 0),
        ("10", 8),
        ("t", 8),
        ("Ts", 8),
        ("10♥", 8),
        ("K♠", 11),
        ("ks", 11),
        (" a ", 12),
    ] {
        assert_eq!(text.parse::<Rank>().map(Rank::index), Ok(index), "{text}");
    }
    assert!({ Ranks::ALL }.all(|rank| rank.to_string().parse() == Ok(rank)));
    for text in ["", "1", "11", "s", "KK", "joker"] {
        assert!(
            text.parse::<Rank>()
                .unwrap_err()
                .to_string()
                .contains("is not a card"),
            "{text}"
        );
    }
}
