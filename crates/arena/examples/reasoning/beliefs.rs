//! How much does the belief know of the hidden cards?

use std::collections::HashMap;

use zugzwang_agent::Belief;
use zugzwang_arena::{Played, Tally};
use zugzwang_env::{Hand, Rank, Ranks, View};

use crate::trial::{Decision, Outcome, Trial, card_steps, each};

const FACTORIALS: [f64; 5] = [1.0, 1.0, 2.0, 6.0, 24.0];

pub fn measure(trial: Trial) -> Outcome<()> {
    for name in [
        "bot",
        "lowest",
        "bot@temperament",
        "loyal",
        "liar",
        "random",
    ] {
        let mut own = Tally::default();
        let mut gain = Tally::default();
        for losses in each(&trial.play([name; 4])?, card_losses)? {
            own.add_group(losses.iter().map(|loss| loss.belief));
            gain.add_group(losses.iter().map(|loss| loss.baseline - loss.belief));
        }
        println!(
            "four {name}: log loss of the three hands {:.2}, below the baseline by {:.2}",
            own.mean(),
            gain.mean()
        );
    }
    Ok(())
}

/// The surprise at the real hands, in nats.
struct Loss {
    belief: f64,
    /// For one who knows only what being stuck rules out.
    baseline: f64,
}

fn card_losses(played: &Played) -> Outcome<Vec<Loss>> {
    let mut losses = Vec::new();
    for Decision { view, history, .. } in card_steps(played) {
        let later = &played.game.turns()[view.turn()..];
        let hands = view.seat().others().map(|seat| {
            let to_come = later
                .iter()
                .filter(|turn| turn.seat == seat && !turn.by_duck);
            let cards = to_come
                .map(|turn| turn.card)
                .chain(played.game.hand(seat).cards());
            Hand::from_cards(cards).expect("they were one hand")
        });
        let belief = Belief::new(&view, Some(&history))?.chance_of(hands);
        losses.push(Loss {
            belief: -belief.ln(),
            baseline: -baseline_chance(&view, hands).ln(),
        });
    }
    Ok(losses)
}

/// The chance of `hands` if every arrangement of the unseen cards that being stuck allows is as likely.
fn baseline_chance(view: &View, hands: [Hand; 3]) -> f64 {
    let unseen = |rank: Rank| 4 - view.table().played().count(rank) - view.hand().count(rank);
    let arrangements = |rank: Rank, counts: [usize; 3]| {
        let for_duck = unseen(rank) - counts.iter().sum::<usize>();
        counts
            .iter()
            .fold(1.0 / FACTORIALS[for_duck], |ways, &count| {
                ways / FACTORIALS[count]
            })
    };
    let real: f64 = Ranks::ALL
        .map(|rank| arrangements(rank, hands.map(|hand| hand.count(rank))))
        .product();

    // The arrangements of the ranks so far, by the room that they leave in each hand.
    let mut by_room = HashMap::from([(hands.map(Hand::len), 1.0)]);
    let mut dealt = 0;
    let to_hands: usize = hands.map(Hand::len).iter().sum();
    for rank in Ranks::ALL {
        let most = view.seat().others().map(|seat| {
            if view.table().lacks(seat).contains(rank) {
                0
            } else {
                unseen(rank)
            }
        });
        dealt += unseen(rank);
        let mut next = HashMap::new();
        for (room, ways) in by_room {
            for first in 0..=most[0].min(room[0]) {
                for second in 0..=most[1].min(room[1]).min(unseen(rank) - first) {
                    for third in 0..=most[2].min(room[2]).min(unseen(rank) - first - second) {
                        let left = [room[0] - first, room[1] - second, room[2] - third];
                        let to_duck = dealt + left.iter().sum::<usize>() - to_hands;
                        if to_duck <= view.table().duck_left() {
                            *next.entry(left).or_insert(0.0) +=
                                ways * arrangements(rank, [first, second, third]);
                        }
                    }
                }
            }
        }
        by_room = next;
    }
    real / by_room[&[0; 3]]
}
