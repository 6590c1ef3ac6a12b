//! What the [teacher](crate::teacher) says of one position, and the loss that teaches it.
//!
//! For each pair of cards of which one is better, the loss is
//!
//! ```text
//! the chance that the worse gives up × − log sigmoid(the better's logit − the worse's)
//! ```
//!
//! So of two cards, a network that cannot tell some positions apart comes to prefer the one that is
//! better on average. The policy's expected regret would be the plainer loss, but it has no gradient
//! where the policy is sure of the wrong card, and it taught nothing.

use zugzwang_agent::Solution;
use zugzwang_env::{Mask, Rank};

/// A smaller regret is the solver's rounding.
const LEAST_REGRET: f32 = 1e-6;

/// By rank, the winner's chance that each legal card gives up beside the best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lesson(pub [f32; Rank::COUNT]);

impl Lesson {
    /// `None` if all cards are as good.
    pub(crate) fn of(solution: &Solution) -> Option<Self> {
        let mut regrets = [0.0; Rank::COUNT];
        for card in solution.cards {
            regrets[card.index()] = solution.regret(card) as f32;
        }
        let cards_differ = regrets.iter().any(|&regret| regret > LEAST_REGRET);
        cards_differ.then_some(Self(regrets))
    }

    /// What the card at `worse` gives up beside that at `better`; 0 if it is no worse.
    #[inline]
    pub(crate) fn gap(&self, better: usize, worse: usize) -> f32 {
        (self.0[worse] - self.0[better]).max(0.0)
    }

    /// Adds the gradient of the loss by the `logits` of the `legal` cards, times `weight`, to `gradient`.
    pub(crate) fn differentiate(
        &self,
        legal: Mask,
        logits: &[f32],
        weight: f32,
        gradient: &mut [f32],
    ) {
        for better in legal {
            for worse in legal.filter(|&worse| self.gap(better, worse) > 0.0) {
                let doubt = 1.0 / (1.0 + (logits[better] - logits[worse]).exp());
                let pull = weight * self.gap(better, worse) * doubt;
                gradient[better] -= pull;
                gradient[worse] += pull;
            }
        }
    }

    /// The regret of the legal card with the highest logit.
    pub(crate) fn regret(&self, legal: Mask, logits: &[f32]) -> f32 {
        let chosen = legal.max_by(|&a, &b| logits[a].total_cmp(&logits[b]));
        chosen.map_or(0.0, |card| self.0[card])
    }
}
