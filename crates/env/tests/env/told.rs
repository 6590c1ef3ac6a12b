//! Told cards: how they are carried forward, and when they are disproved.

use std::sync::LazyLock;

use zugzwang_env::{Action, Game, Hand, Objective, Rank, Ranks, Remark, Seat, Seed, Step, Turn};

use crate::{
    games::{deal, history, some_action, talk_alone},
    hearing::view_after,
    remarks::hand,
};

const SEAT_0: Seat = Seat::ALL[0];

#[test]
fn told_cards_are_carried_forward_until_they_are_disproved() {
    // Each seat was dealt four cards, and the opening card is a 2.
    for (turns, standing, is_exposed) in [
        ("3 hand:7,7,K", "hand:7,7,K", false),
        ("3 hand:7,7,K; 4; 5; 6; 7", "hand:7,K", false),
        (
            "3 count:7:2; 4; 5; 6; 7 count:K:0",
            "count:7:1 count:K:0",
            false,
        ),
        ("3 count:7:2; 4; 5; 6; 8 hand:7,7", "hand:7,7", false),
        // It plays a card that it did not name.
        ("3 hand:7,7,K; 4; 5; 6; 8", "", true),
        ("3 count:8:0; 4; 5; 6; 8", "", true),
        // It is stuck, and said that it had a card to play.
        ("3 hand:7,7,K; 4; 5; 6; duck:3", "", true),
        // The others play the cards that it named.
        ("3 hand:K,K,K; K; A; K; duck:3", "", true),
        // It has too few cards for all that it counts.
        ("3 count:K:4", "", true),
        ("3 count:K:3; 4; 5; 6; 7", "", true),
        // A new story stands, and so does the mark.
        ("3 count:7:2; 4; 5; 6; 8 count:7:1", "count:7:1", true),
        ("3 hand:7,7,K; 4; 5; 6; 8 hand:9,9", "hand:9,9", true),
    ] {
        let table = *view_after(turns, "J J Q Q").table();
        let remarks: Vec<String> = table.remarks(SEAT_0).map(|said| said.to_string()).collect();
        assert_eq!(remarks.join(" "), standing, "{turns}");
        assert_eq!(table.told(SEAT_0).is_exposed(), is_exposed, "{turns}");
    }
}

#[test]
fn a_listener_holds_told_cards_against_its_own() {
    let doubter = view_after("3 hand:7,K,K", "4 K K K");
    assert!(doubter.told(SEAT_0).is_exposed() && doubter.told(SEAT_0).cards().is_empty());
    assert!(!doubter.table().told(SEAT_0).is_exposed());
    let believer = view_after("3 hand:7,K,K", "4 5 K K");
    assert_eq!(believer.told(SEAT_0).cards(), hand("7 K K"));
}

#[test]
fn a_truthful_seat_is_never_exposed_and_is_believed_exactly() {
    let mut whole_hands = 0;
    for number in 0..600 {
        let seed = Seed::new(number);
        let honest = Seat::ALL[number as usize % 4];
        let mut game = deal(&talk_alone([3, 7, 11][number as usize % 3]), seed);
        while let Some(view) = game.view_to_move() {
            let action = match some_action(&game, seed) {
                Action::Say(Some(lie)) if view.seat() == honest && view.is_lie(lie) => {
                    Action::Say(None)
                }
                other => other,
            };
            game.apply(action).unwrap();
            for listener in Seat::ALL {
                let told = game.view(listener).told(honest);
                assert!(!told.is_exposed());
                assert_eq!(told.cards(), game.hand(honest).among(told.ranks()));
                whole_hands += usize::from(told.is_whole());
            }
        }
        for claim in game.history(honest).claims() {
            assert!(claim.disproved_on.is_none() || game.turns()[claim.turn].lie);
        }
    }
    assert!(whole_hands > 1000, "{whole_hands}");
}

/// For each size up to four, every hand of that size.
static HANDS: LazyLock<[Vec<Vec<Rank>>; 5]> = LazyLock::new(|| std::array::from_fn(all_hands));

/// Every hand of `size` cards, as sorted lists.
fn all_hands(size: usize) -> Vec<Vec<Rank>> {
    let mut hands = vec![Vec::new()];
    for _ in 0..size {
        let mut longer = Vec::new();
        for hand in hands {
            for card in Ranks::ALL.filter(|card| hand.last().is_none_or(|last| card >= last)) {
                longer.push([hand.as_slice(), &[card]].concat());
            }
        }
        hands = longer;
    }
    hands
}

/// An onlooker who tries every hand. It shares no code with the table.
struct Onlooker<'a> {
    game: &'a Game,
    /// The turns that it has seen.
    turns: &'a [Turn],
    /// The cards that it holds itself.
    own: Hand,
}

impl Onlooker<'_> {
    /// Whether `seat` could hold some hand now, such that its remarks on these turns were all true.
    fn can_believe(&self, seat: Seat, claim_turns: &[usize]) -> bool {
        let dealt = self.game.deal().hand_size().get();
        let hands = &HANDS[dealt - self.played_by(seat, 0).len()];
        hands.iter().any(|now| {
            let was_true = |&turn: &usize| {
                let then = Hand::from_cards(self.held_from(seat, now, turn + 1)).unwrap();
                self.turns[turn].remark.unwrap().truth(then, Objective::Win) == Some(true)
            };
            self.is_in_the_deck(now)
                && self.explains_being_stuck(seat, now)
                && claim_turns.iter().all(was_true)
        })
    }

    fn played_by(&self, seat: Seat, first_turn: usize) -> Vec<Rank> {
        let later = self.turns[first_turn..].iter();
        later
            .filter(|turn| turn.seat == seat && !turn.by_duck)
            .map(|turn| turn.card)
            .collect()
    }

    /// The hand at the start of `turn`, of a seat that has the cards `now`.
    fn held_from(&self, seat: Seat, now: &[Rank], turn: usize) -> Vec<Rank> {
        [now, &self.played_by(seat, turn)].concat()
    }

    fn is_in_the_deck(&self, now: &[Rank]) -> bool {
        let pile = self
            .turns
            .iter()
            .map(|turn| turn.card)
            .chain([self.game.deal().duck()[0]]);
        Hand::from_cards(pile.chain(self.own.cards()).chain(now.iter().copied())).is_ok()
    }

    fn explains_being_stuck(&self, seat: Seat, now: &[Rank]) -> bool {
        let mut top = self.game.deal().duck()[0];
        for (number, turn) in self.turns.iter().enumerate() {
            let was_stuck = turn.seat == seat && turn.by_duck;
            if was_stuck
                && self
                    .held_from(seat, now, number)
                    .iter()
                    .any(|&card| card > top)
            {
                return false;
            }
            top = turn.card;
        }
        true
    }
}

/// Finished games with hands that are small enough to list.
fn small_games() -> impl Iterator<Item = Vec<Game>> {
    (0..300).map(|seed| history(&talk_alone(3 + seed as usize % 2), seed))
}

#[test]
fn a_claim_is_disproved_on_the_first_turn_that_no_hand_fits_it() {
    let mut at_once = 0;
    let mut later = 0;
    let mut never = 0;
    for game in small_games().filter_map(|mut steps| steps.pop()) {
        let turns = game.turns();
        let claims = game.history(SEAT_0).claims();
        let about_cards = turns
            .iter()
            .filter(|turn| turn.remark.is_some_and(Remark::is_about_cards));
        assert_eq!(claims.len(), about_cards.count());
        for claim in claims {
            let fits_after = |&last: &usize| {
                let onlooker = Onlooker {
                    game: &game,
                    turns: &turns[..=last],
                    own: Hand::default(),
                };
                onlooker.can_believe(claim.seat, &[claim.turn])
            };
            let first_misfit = (claim.turn..turns.len()).find(|last| !fits_after(last));
            assert_eq!(claim.disproved_on, first_misfit, "{claim:?}");
            match first_misfit {
                Some(turn) if turn == claim.turn => at_once += 1,
                Some(_) => later += 1,
                None => never += 1,
            }
        }
    }
    assert!(
        at_once > 30 && later > 30 && never > 30,
        "{at_once} {later} {never}"
    );
}

#[test]
fn a_seat_is_exposed_exactly_when_no_hand_fits_all_that_it_has_told() {
    let mut in_public = 0;
    let mut in_private = 0;
    for game in small_games()
        .flatten()
        .filter(|game| game.step() != Some(Step::Remark))
    {
        for speaker in Seat::ALL {
            let tells_cards = |&number: &usize| {
                let turn = game.turns()[number];
                turn.seat == speaker
                    && matches!(turn.remark, Some(Remark::Hand(_) | Remark::Count(..)))
            };
            let claim_turns: Vec<usize> = (0..game.turns().len()).filter(tells_cards).collect();
            let is_disproved = |own| {
                let onlooker = Onlooker {
                    game: &game,
                    turns: game.turns(),
                    own,
                };
                !onlooker.can_believe(speaker, &claim_turns)
            };
            let to_all = game.table().told(speaker).is_exposed();
            assert_eq!(to_all, is_disproved(Hand::default()));
            in_public += usize::from(to_all);
            for listener in speaker.others() {
                let to_listener = game.view(listener).told(speaker).is_exposed();
                assert_eq!(to_listener, to_all || is_disproved(game.hand(listener)));
                in_private += usize::from(to_listener && !to_all);
            }
        }
    }
    assert!(
        in_public > 100 && in_private > 5,
        "{in_public} {in_private}"
    );
}
