//! The liar's story about its hand.
//!
//! A made-up Ace or King is soon found out, as nearly all of those reach the pile. A low card often
//! stays in the hand to the end, and nobody else's cards can show that it is there. So the liar
//! denies one low rank. That makes its hand look worth backing, and explains why a Duck-sider plays
//! high.

use zugzwang_env::{Hand, Objective, Rank, Ranks, Remark, Seed, View};

/// The ranks from the 2 to the 5 are worth hiding, and stay off the pile often enough to make up.
const LOW_RANKS: usize = 4;
/// With odds of winning below these, it would rather keep its secret than play the card.
const WORTH_BEING_CAUGHT: f32 = 0.02;
/// The copies of a rank.
const COPIES: usize = 4;

/// A false claim to have none of a low rank; `None` if it has no low card whose count is untold.
pub(super) fn denial(view: &View, seed: Seed) -> Option<Remark> {
    let mut low = untold_low_ranks(view).filter(|&rank| view.hand().count(rank) > 0);
    let lowest = low.next()?;
    // The lowest flatters it most, and the next is sometimes taken so that it has no fixed tell.
    let second = low.next().filter(|_| seed.named("denial").unit() < 0.3);
    Some(Remark::Count(second.unwrap_or(lowest), 0))
}

/// The cards that it has denied, and still holds.
pub(super) fn hidden_cards(view: &View) -> Hand {
    let told = view.table().told(view.seat());
    view.hand().among(told.ranks()).without(told.cards())
}

/// Its whole hand, with a better card in place of the one that it has denied; `None` if there is no
/// such card of which it has seen no copy, as the pile would too likely come to show them all.
pub(super) fn flattering_hand(view: &View) -> Option<Hand> {
    let hidden = hidden_cards(view);
    let denied = hidden.ranks().next().filter(|_| hidden.len() == 1)?;
    let unseen = view
        .table()
        .possible_cards(view.seat())
        .without(view.hand());
    let made_up =
        untold_low_ranks(view).find(|&rank| rank > denied && unseen.count(rank) == COPIES)?;
    Hand::from_cards(view.hand().without(hidden).cards().chain([made_up])).ok()
}

fn untold_low_ranks(view: &View) -> impl Iterator<Item = Rank> {
    let untold = Ranks::ALL.without(view.table().told(view.seat()).ranks());
    untold.filter(|rank| rank.index() < LOW_RANKS)
}

/// The card to play in place of `card`, if that one would give its lie away. `own_odds` gives
/// those of its winning, if it knows them.
pub(super) fn cover_up(view: &View, card: Rank, own_odds: impl Fn() -> Option<f32>) -> Rank {
    let told = view.table().told(view.seat());
    let gives_it_away = told.ranks().contains(card) && told.cards().count(card) == 0;
    // To win it must play every card, and a real chance is worth being caught for.
    let has_chance = || {
        view.standing().objective == Objective::Win
            && view.table().can_win(view.seat())
            && own_odds().is_none_or(|odds| odds >= WORTH_BEING_CAUGHT)
    };
    if !gives_it_away || has_chance() {
        return card;
    }
    let mut others = view.playable().without(Ranks::only(card));
    others.next().unwrap_or(card)
}
