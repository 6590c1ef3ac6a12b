//! Who plays like a Duck-sider: one that jumps over ranks which it can hardly lack.

use zugzwang_env::{History, Rank, Ranks, Seat, View};

/// With an [`innocence`] below this, a seat is not trusted, and is accused unprompted.
pub(super) const BLATANT: f64 = 0.008;
/// Below this, a character joins in an accusation that another has made.
pub(super) const ODD: f64 = 0.04;
/// The allowance for a player who wants a winner passing over a card all the same.
const PASSES_OVER: f64 = 0.15;

/// Roughly, the chance that a player who wants a winner would have jumped the ranks that `other`
/// has. It nearly always plays its lowest card, so each card that it holds must miss them.
pub(super) fn innocence(view: &View, history: Option<&History>, other: Seat) -> f64 {
    let table = view.table();
    let unseen = table.possible_cards(other).without(view.hand());
    let jumped = unseen.among(jumped_ranks(view, history, other));
    let share_jumped = jumped.len() as f64 / unseen.len().max(1) as f64;
    let for_one_card = 1.0 - share_jumped * (1.0 - PASSES_OVER);
    for_one_card.powi(table.cards_left(other) as i32)
}

/// The ranks that `other` has played over. An Ace strands nobody, so those under one do not count.
fn jumped_ranks(view: &View, history: Option<&History>, other: Seat) -> Ranks {
    let Some(history) = history else {
        // The view does not say which ranks were under an Ace, but only an Ace plays over a King.
        let skipped = view.table().skipped(other);
        let has_spent_ace = skipped.contains(Rank::KING);
        return if has_spent_ace {
            Ranks::default()
        } else {
            skipped
        };
    };
    let mut jumped = Ranks::default();
    for turn in &history.turns {
        if turn.seat == other && !turn.by_duck && turn.card != Rank::ACE {
            jumped = jumped.union(turn.top.followers().below(turn.card));
        }
    }
    jumped
}
