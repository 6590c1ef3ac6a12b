//! Who plays like a Duck-sider: one that jumps over ranks which it can hardly lack.

use zugzwang_env::{Seat, View};

/// Below this chance of an innocent explanation, a character says so unprompted.
const BLATANT: f64 = 0.0005;
/// Below this one, it joins in an accusation that another has made.
const ODD: f64 = 0.02;

pub(super) fn is_blatant(view: &View, other: Seat) -> bool {
    chance_of_lacking_skipped(view, other) < BLATANT
}

pub(super) fn is_odd(view: &View, other: Seat) -> bool {
    chance_of_lacking_skipped(view, other) < ODD
}

/// The chance that a hand drawn from the unseen cards has none of the ranks that `other` has played
/// over. A player who wants a winner nearly always plays its lowest card, and so does lack them.
fn chance_of_lacking_skipped(view: &View, other: Seat) -> f64 {
    let table = view.table();
    let unseen = table.possible_cards(other).without(view.hand());
    let skipped = unseen.among(table.skipped(other)).len();
    let mut chance = 1.0;
    for drawn in 0..table.cards_left(other) {
        let left = unseen.len().saturating_sub(drawn).max(1);
        chance *= left.saturating_sub(skipped) as f64 / left as f64;
    }
    chance
}
