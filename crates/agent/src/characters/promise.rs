//! How good a hand looks, by a rule of thumb that a person would share.

use zugzwang_env::{Hand, Rank, Ranks};

/// What one card of each rank adds to the log-odds of winning, the 2 first. They are rounded from a
/// logistic regression on games of four `lowest`. A 2 goes only on an Ace, so it is the worst.
const WORTH: [f64; Rank::COUNT] = [
    -0.75, -0.45, -0.3, -0.2, -0.1, 0.0, 0.05, 0.1, 0.15, 0.25, 0.35, 0.55, 0.35,
];

/// How much better than average a hand of `size` is, in log-odds, if of these `ranks` it has `cards`.
pub(super) fn of_part(cards: Hand, ranks: Ranks, size: usize) -> f64 {
    let expected = size as f64 / Rank::COUNT as f64;
    let surplus = |rank: Rank| cards.count(rank) as f64 - expected;
    ranks.map(|rank| WORTH[rank.index()] * surplus(rank)).sum()
}

/// The same for a whole hand.
pub(super) fn of_hand(hand: Hand) -> f64 {
    of_part(hand, Ranks::ALL, hand.len())
}
