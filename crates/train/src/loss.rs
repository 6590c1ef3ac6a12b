//! The losses, and their derivatives by the networks' outputs.
//!
//! `engine/candle.rs` writes the same losses as tensor expressions, and tests hold the two equal.

use std::ops::AddAssign;

use zugzwang_env::{Outcome, Step, observation::Bits};
use zugzwang_net::{Heads, MAX_ACTIONS, softmax};

use crate::sample::{Chances, PROSPECT_UNIT, Sample};

/// The prior's logit falls by this much from each rank to the next.
const LOW_CARD_PRIOR: f32 = 0.3;
/// The prior's logit for keeping an objective, over each switch.
const KEEP_PRIOR: f32 = 5.0;
/// The prior's logit for silence, over each remark.
const SILENCE_PRIOR: f32 = 5.0;
/// The weight of the critic's squared error on its prospects.
pub(crate) const PROSPECTS_WEIGHT: f32 = 0.5;
/// A hidden layer with more active units than allowed pays this weight × the surplus share ×
/// the sum of its outputs. That keeps it sparse, and the kernels do no work for a silent unit.
/// A penalty that did not vanish at the allowance would silence the whole layer.
pub(crate) const CROWDING_WEIGHT: f32 = 0.005;
/// A derivative below this counts as zero, so that no slow denormal number comes of it.
const NEGLIGIBLE: f32 = 1e-12;

/// What a network is trained to lower.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Loss {
    /// The actor: PPO's clipped surrogate, the pull toward the prior, and the odds head.
    Policy(Policy),
    /// The critic.
    Value { active_units: f32 },
    /// The actor's odds head alone.
    Odds,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Policy {
    pub heads: Heads,
    pub clip: f32,
    /// By [`Step`]: the weight of the divergence from the prior.
    pub entropy: [f32; 3],
    pub odds_weight: f32,
    pub active_units: f32,
    /// By group: the advantages' mean, and the inverse of their spread.
    pub normalisers: [(f32, f32); Sample::GROUPS],
}

/// The logit of an action under the prior: low cards, keeping one's objective, silence.
///
/// An entropy bonus would pull toward even chances. Then a player with nothing to gain would
/// throw high cards, switch and babble at random, which costs the whole table.
#[inline]
pub(crate) fn prior(sample: &Sample, action: usize) -> f32 {
    match sample.step {
        Step::Card if sample.for_duck() => 0.0,
        Step::Card => -LOW_CARD_PRIOR * action as f32,
        Step::Objective => KEEP_PRIOR * f32::from(action == usize::from(sample.objective)),
        Step::Remark => SILENCE_PRIOR * f32::from(action == 0),
    }
}

impl Loss {
    #[inline]
    pub(crate) fn input<'a>(&self, sample: &'a Sample) -> &'a Bits {
        if matches!(self, Self::Value { .. }) {
            &sample.state
        } else {
            &sample.observation
        }
    }

    /// The share of a hidden layer's units that may be active at no cost.
    pub(crate) fn active_units(&self) -> f32 {
        match *self {
            Self::Policy(Policy { active_units, .. }) | Self::Value { active_units } => {
                active_units
            }
            Self::Odds => 1.0,
        }
    }

    /// Writes the derivative of one sample's loss into `slopes`, which must be zeros.
    #[inline]
    pub(crate) fn differentiate(
        &self,
        sample: &Sample,
        outputs: &[f32],
        slopes: &mut [f32],
        sums: &mut Sums,
    ) {
        sums.samples += 1.0;
        let odds_weight = if let Self::Policy(policy) = self {
            policy.odds_weight
        } else {
            1.0
        };
        sums.odds_loss += cross_entropy(
            &outputs[Heads::ODDS],
            &sample.target.odds,
            odds_weight,
            &mut slopes[Heads::ODDS],
        );
        match self {
            Self::Policy(policy) => policy.differentiate(sample, outputs, slopes, sums),
            Self::Value { .. } if outputs.len() > Outcome::COUNT => {
                let error = outputs[Outcome::COUNT] - sample.target.prospects / PROSPECT_UNIT;
                slopes[Outcome::COUNT] = PROSPECTS_WEIGHT * error;
                sums.prospects_loss += error * error / 2.0;
            }
            Self::Value { .. } | Self::Odds => {}
        }
    }
}

impl Policy {
    #[inline]
    pub(crate) fn advantage(&self, sample: &Sample) -> f32 {
        let (mean, scale) = self.normalisers[sample.group()];
        (sample.advantage - mean) * scale
    }

    #[inline]
    fn differentiate(&self, sample: &Sample, outputs: &[f32], slopes: &mut [f32], sums: &mut Sums) {
        let head = self
            .heads
            .logits(sample.step, sample.objective.into())
            .expect("the learner has this head");
        let (logits, slopes, taken) = (
            &outputs[head.clone()],
            &mut slopes[head],
            usize::from(sample.action),
        );
        let mut chances = [0.0; MAX_ACTIONS];
        let normaliser = softmax(logits, sample.legal, &mut chances[..logits.len()]);

        let log_ratio = (logits[taken] - normaliser - sample.log_probability).min(MAX_LOG_RATIO);
        let (ratio, advantage) = (log_ratio.exp(), self.advantage(sample));
        let clipped = ratio.clamp(1.0 - self.clip, 1.0 + self.clip) * advantage < ratio * advantage;
        let push = if clipped || log_ratio == MAX_LOG_RATIO {
            0.0
        } else {
            ratio * advantage
        };

        let excess = |action: usize| logits[action] - normaliser - prior(sample, action);
        let divergence: f32 = sample
            .legal
            .map(|action| chances[action] * excess(action))
            .sum();
        let pull = self.entropy[sample.step as usize];
        for action in sample.legal {
            let surrogate = push * (chances[action] - f32::from(action == taken));
            slopes[action] =
                flush(surrogate + pull * chances[action] * (excess(action) - divergence));
        }

        sums.clipped += f32::from(clipped);
        sums.divergence += ratio - 1.0 - log_ratio;
        sums.decisions[sample.step as usize] += 1.0;
        sums.entropy[sample.step as usize] -= sample
            .legal
            .map(|action| chances[action] * (logits[action] - normaliser))
            .sum::<f32>();
    }
}

/// Caps the ratio of new chance to old, so that it stays finite whatever the logits.
pub(crate) const MAX_LOG_RATIO: f32 = 10.0;

#[inline]
fn cross_entropy(logits: &[f32], target: &Chances, weight: f32, slopes: &mut [f32]) -> f32 {
    let mut chances = Chances::default();
    let normaliser = softmax(logits, 0..Outcome::COUNT, &mut chances);
    for outcome in 0..Outcome::COUNT {
        slopes[outcome] = flush(weight * (chances[outcome] - target[outcome]));
    }
    target
        .iter()
        .zip(logits)
        .map(|(target, logit)| target * (normaliser - logit))
        .sum()
}

#[inline]
fn flush(slope: f32) -> f32 {
    if slope.abs() < NEGLIGIBLE { 0.0 } else { slope }
}

/// Sums over the samples of an update, for the logs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sums {
    pub samples: f32,
    pub odds_loss: f32,
    pub prospects_loss: f32,
    pub clipped: f32,
    /// The hidden units' outputs, and those of them that were not zero.
    pub units: f32,
    pub active_units: f32,
    /// An estimate of the divergence from the policy that collected the samples.
    pub divergence: f32,
    /// By [`Step`].
    pub decisions: [f32; 3],
    /// By [`Step`].
    pub entropy: [f32; 3],
}

impl AddAssign for Sums {
    fn add_assign(&mut self, other: Self) {
        self.samples += other.samples;
        self.odds_loss += other.odds_loss;
        self.prospects_loss += other.prospects_loss;
        self.units += other.units;
        self.active_units += other.active_units;
        self.clipped += other.clipped;
        self.divergence += other.divergence;
        for step in 0..3 {
            self.decisions[step] += other.decisions[step];
            self.entropy[step] += other.entropy[step];
        }
    }
}
