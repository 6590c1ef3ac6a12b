//! What a seat's claims say, if it is one that tells the truth.

use zugzwang_env::{Hand, Objective, Rank, Ranks, Remark};

use super::counting::{COPIES, Holding, Unseen};

/// The chance that a truthful player makes a given false claim all the same.
pub(super) const SLIP: f64 = 0.02;
/// The chance that anyone makes a claim that the pile already rules out.
const ABSURD: f64 = 1e-12;

/// A claim, and when it was made.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub remark: Remark,
    /// The speaker's own turn, from 0.
    pub turn: usize,
    /// By rank, the cards that the speaker has played since.
    pub played_since: [usize; Rank::COUNT],
    /// The cards that were not yet on the pile.
    pub unplayed: Hand,
    /// How many of them the speaker held.
    pub cards_held: usize,
}

impl Claim {
    /// How often a player who says just anything says this. It is about the chance that the claim is
    /// true of a stranger, so that one that nobody can check neither earns trust nor loses it.
    pub(super) fn chance_if_idle(&self) -> f64 {
        match self.remark {
            Remark::Objective(Objective::Win) => 0.8,
            Remark::Objective(_) => 0.05,
            Remark::NoneAbove(_) => 0.3,
            Remark::Count(..) | Remark::Hand(_) => self.chance_of_counts().max(ABSURD),
            _ => 0.5,
        }
    }

    /// Whether it adds nothing to an `earlier` claim, if both are true. Saying a thing again
    /// proves nothing more.
    pub(super) fn repeats(&self, earlier: &Self) -> bool {
        match (earlier.remark, self.remark) {
            (Remark::Hand(_), later) => later.is_about_cards(),
            (Remark::Count(first, _), Remark::Count(second, _)) => first == second,
            (first, second) => first == second,
        }
    }

    /// Whether it gives exact counts. Those can be so unlikely that a slip must be weighed by that.
    pub(super) fn is_exact(&self) -> bool {
        matches!(self.remark, Remark::Count(..) | Remark::Hand(_))
    }

    /// The chance that a hand drawn from the unplayed cards has the exact counts claimed.
    fn chance_of_counts(&self) -> f64 {
        let mut ways = 1.0;
        let mut other_cards = self.unplayed.len();
        let mut other_places = self.cards_held;
        for rank in Ranks::ALL {
            let claimed = self.remark.copies_claimed(rank);
            if claimed == (0..=COPIES) {
                continue;
            }
            let Some(places_left) = other_places.checked_sub(*claimed.start()) else {
                return 0.0;
            };
            ways *= binomial(self.unplayed.count(rank), *claimed.start());
            other_cards -= self.unplayed.count(rank);
            other_places = places_left;
        }
        ways * binomial(other_cards, other_places) / binomial(self.unplayed.len(), self.cards_held)
    }

    /// `holding` without the hands of which the claim was false; `None` if the cards that have
    /// been seen leave no other.
    pub(super) fn narrow(&self, mut holding: Holding, unseen: &Unseen) -> Option<Holding> {
        for rank in Ranks::ALL {
            let claimed = self.remark.copies_claimed(rank);
            let weights = &mut holding[rank.index()][..=unseen.copies[rank.index()]];
            for (held_now, weight) in weights.iter_mut().enumerate() {
                if !claimed.contains(&(held_now + self.played_since[rank.index()])) {
                    *weight = 0.0;
                }
            }
            if weights.iter().all(|&weight| weight == 0.0) {
                return None;
            }
        }
        Some(holding)
    }
}

/// The number of ways to take `taken` things out of `all`.
fn binomial(all: usize, taken: usize) -> f64 {
    let factor = |index: usize| all.saturating_sub(index) as f64 / (index + 1) as f64;
    (0..taken).map(factor).product()
}
