//! The liar's story about its hand.
//!
//! A made-up Ace or King is soon found out, as nearly all of those reach the pile. A low card often
//! stays in the hand to the end, and nobody else's cards can show that it is there. So the liar
//! hides one low card. That makes its hand look worth backing, and explains why a Duck-sider plays
//! high.

use zugzwang_env::{Hand, Objective, Rank, Ranks, Remark, View};

/// The ranks from the 2 to the 6 are worth hiding.
const LOW_RANKS: usize = 5;
/// Roughly, the chance of getting to play a lone 2, and what each rank above it adds.
const CHANCE_TO_SHED: f64 = 0.5;
const CHANCE_PER_RANK: f64 = 0.06;
/// What each lower card in the hand multiplies that by, as it takes up the same openings.
const CROWDING: f64 = 0.8;
/// A card that it makes up is at most so many ranks above the one that it hides.
const MOST_FLATTERY: usize = 3;
/// The unseen copies that a made-up card needs, so that the pile is unlikely to show them all.
const SAFE_COPIES: usize = 3;

/// A card that the liar could deny having.
#[derive(Clone, Copy)]
pub(super) struct Secret {
    rank: Rank,
    /// The chance that it will play that card, and so give itself away.
    pub risk: f64,
}

impl Secret {
    /// The safest card to deny, if there is a low one whose count is still untold.
    pub(super) fn safest(view: &View) -> Option<Self> {
        let hand = view.hand();
        let untold = hand.ranks().without(view.table().told(view.seat()).ranks());
        let secret = |rank: Rank| {
            let lower = hand.among(Ranks::ALL.below(rank)).len();
            let once = CHANCE_TO_SHED + CHANCE_PER_RANK * rank.index() as f64;
            let risk = once.powi(hand.count(rank) as i32) * CROWDING.powi(lower as i32);
            Self { rank, risk }
        };
        let low = untold.filter(|rank| rank.index() < LOW_RANKS);
        low.map(secret).min_by(|a, b| a.risk.total_cmp(&b.risk))
    }

    /// The count of its rank, one short.
    pub(super) fn denial(self, view: &View) -> Remark {
        Remark::Count(self.rank, view.hand().count(self.rank) as u8 - 1)
    }
}

/// The rank of which it has told too few, if it has.
pub(super) fn hidden_rank(view: &View) -> Option<Rank> {
    let told = view.table().told(view.seat());
    let untold = view.hand().among(told.ranks()).without(told.cards());
    untold.ranks().next()
}

/// Its whole hand, with a better card in place of the one that it hides; `None` if that would be
/// too easily found out.
pub(super) fn flattering_hand(view: &View) -> Option<Hand> {
    let hidden = hidden_rank(view).or(Secret::safest(view).map(|secret| secret.rank))?;
    let table = view.table();
    let unseen = table.possible_cards(view.seat()).without(view.hand());
    let better = hidden.followers().without(table.told(view.seat()).ranks());
    let mut safe = better.filter(|&rank| {
        let is_near = rank.index() <= hidden.index() + MOST_FLATTERY;
        is_near && unseen.count(rank) >= SAFE_COPIES
    });
    let made_up = safe.next()?;
    let kept = view.hand().without(Hand::from_cards([hidden]).ok()?);
    Hand::from_cards(kept.cards().chain([made_up])).ok()
}

/// The card to play in place of `card`, if that one would give its lie away.
pub(crate) fn cover_up(view: &View, card: Rank) -> Rank {
    let told = view.table().told(view.seat());
    let gives_it_away = told.ranks().contains(card) && told.cards().count(card) == 0;
    // To win it must play every card, and that is worth being caught.
    let must_shed =
        view.standing().objective == Objective::Win && view.table().can_win(view.seat());
    if !gives_it_away || must_shed {
        return card;
    }
    let mut others = view.playable().without(Ranks::only(card));
    others.next().unwrap_or(card)
}
