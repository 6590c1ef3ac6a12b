use std::ops::Range;

use serde::{Deserialize, Serialize};
use zugzwang_env::{Outcome, Rank, Step, observation};

/// Which heads a bot's network has. Its outputs are theirs, side by side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heads {
    /// Whether each objective has a card head of its own.
    pub cards_by_objective: bool,
    /// Whether there is a head that chooses objectives.
    pub objective: bool,
    /// Whether there is a head that chooses remarks.
    pub remark: bool,
}

impl Heads {
    /// The outputs that give the odds: the mover, the seats after it, the Duck.
    pub const ODDS: Range<usize> = 0..Outcome::COUNT;

    /// The outputs that score the actions of `step`, for a player whose objective has
    /// this relative index. `None` if the network has no such head.
    #[inline]
    pub fn logits(self, step: Step, objective: usize) -> Option<Range<usize>> {
        let cards = Self::ODDS.end;
        let objectives = cards
            + Rank::COUNT
                * if self.cards_by_objective {
                    Outcome::COUNT
                } else {
                    1
                };
        let remarks = objectives + if self.objective { Outcome::COUNT } else { 0 };
        let first = match step {
            Step::Card => Some(
                cards
                    + if self.cards_by_objective {
                        Rank::COUNT * objective
                    } else {
                        0
                    },
            ),
            Step::Objective => self.objective.then_some(objectives),
            Step::Remark => self.remark.then_some(remarks),
        };
        first.map(|first| first..first + step.actions().len())
    }

    /// The number of outputs.
    pub fn width(self) -> usize {
        let last = [Step::Remark, Step::Objective, Step::Card]
            .iter()
            .find_map(|&step| self.logits(step, Outcome::COUNT - 1));
        last.map_or(0, |range| range.end)
    }

    /// Whether the network reads the metagame's observation, and not only the plain game's.
    pub fn metagame(self) -> bool {
        self.objective || self.remark
    }

    /// The number of inputs.
    pub fn inputs(self) -> usize {
        if self.metagame() {
            observation::WIDTH
        } else {
            observation::PLAIN_WIDTH
        }
    }
}

/// Writes the softmax of the logits whose bit in `legal` is set, and zero for the others.
/// Returns the logarithm of the normaliser: a log-probability is its logit minus that.
#[inline]
pub fn softmax(logits: &[f32], legal: u64, probabilities: &mut [f32]) -> f32 {
    let indices = || {
        std::iter::successors(Some(legal), |&rest| Some(rest & rest.wrapping_sub(1)))
            .take_while(|&rest| rest != 0)
            .map(|rest| rest.trailing_zeros() as usize)
    };
    let highest = indices()
        .map(|index| logits[index])
        .fold(f32::MIN, f32::max);
    probabilities.fill(0.0);
    let mut sum = 0.0;
    for index in indices() {
        probabilities[index] = (logits[index] - highest).exp();
        sum += probabilities[index];
    }
    let scale = if legal == 0 { 0.0 } else { 1.0 / sum };
    probabilities
        .iter_mut()
        .for_each(|probability| *probability *= scale);
    highest + sum.ln()
}
