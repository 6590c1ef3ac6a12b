//! What a seat's claims say, if it is one that tells the truth.

use zugzwang_env::{Objective, Rank, Ranks, Remark};

use super::counting::{Holding, Unseen};

/// The chance that a truthful player makes a given false claim all the same.
pub(super) const SLIP: f64 = 0.02;

/// A claim, and when it was made.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub remark: Remark,
    /// The speaker's own turn, from 0.
    pub turn: usize,
    /// By rank, the cards that the speaker has played since.
    pub played_since: [usize; Rank::COUNT],
}

impl Claim {
    /// How often a player who says just anything says this. It is about the chance that the claim is
    /// true of a stranger, so that one that nobody can check neither earns trust nor loses it.
    pub(super) fn chance_if_idle(&self) -> f64 {
        match self.remark {
            Remark::Objective(Objective::Win) => 0.8,
            Remark::Objective(_) => 0.05,
            Remark::NoneAbove(_) => 0.3,
            _ => 0.5,
        }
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
