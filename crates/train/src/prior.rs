//! The prior: how the learner acts where nothing is at stake. The loss pulls the policy toward it.
//!
//! An entropy bonus would pull toward even chances. Then a player with nothing to gain would throw
//! high cards, switch and babble at random, which costs the whole table. So the prior plays low
//! cards, keeps its objective and keeps silent.

use zugzwang_env::Step;

use crate::sample::Sample;

/// The prior's logit falls by this much from each rank to the next.
const LOW_CARD: f32 = 0.3;
/// The logit for keeping an objective, over each switch.
const KEEP: f32 = 5.0;
/// The logit for silence, over each remark.
const SILENCE: f32 = 5.0;
/// Silence is the first action of the remark step.
pub(crate) const SILENCE_INDEX: usize = 0;

/// The logit of each action under the prior. `ROOM` holds the step's actions.
#[inline(always)]
pub(crate) fn prior_logits<const ROOM: usize>(sample: &Sample) -> [f32; ROOM] {
    let mut logits = [0.0; ROOM];
    match sample.step {
        Step::Card if sample.for_duck() => {}
        Step::Card => logits = std::array::from_fn(|rank| -LOW_CARD * rank as f32),
        Step::Objective => logits[usize::from(sample.objective)] = KEEP,
        Step::Remark => logits[SILENCE_INDEX] = SILENCE,
    }
    // A run of release 2 has its manners in the prior too, so it learns to undo them only for a gain.
    sample.manners.add_biases(&mut logits);
    logits
}
