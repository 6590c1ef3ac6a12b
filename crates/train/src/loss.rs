//! The losses, and their gradients with respect to the networks' outputs.
//!
//! For one sample, with `ratio` the action's probability now over that when it was drawn:
//!
//! ```text
//! actor  = − min(ratio × advantage, clip(ratio) × advantage)
//!          + prior weight × KL(policy ‖ prior)
//!          + conventions × their [pull](crate::conventions)
//!          + odds weight × cross-entropy of the odds
//! critic = cross-entropy of the odds + prospects weight × ½ (error of the prospects)²
//! ```
//!
//! All of the actor's but the odds counts by the sample's [weight](crate::explore).
//! For a [lesson](crate::lesson) the actor has that one's loss instead. Both networks also pay for
//! crowded hidden layers; see [`CROWDING_WEIGHT`]. The gradients are worked out by hand here.
//! `engine/candle.rs` lets candle derive them, and tests hold the two equal.

use std::ops::{AddAssign, Range};

use zugzwang_env::{Outcome, Step, observation::Bits};
use zugzwang_net::{Heads, Network, prefetch};

use crate::{
    lesson::Lesson,
    normaliser::Normalisers,
    prior::prior_logits,
    sample::{ByStep, Chances, PROSPECTS_OUTPUT, PROSPECTS_UNIT, Sample},
};

/// The weight of the critic's squared error on its prospects.
pub(crate) const PROSPECTS_WEIGHT: f32 = 0.5;
/// A hidden layer with more active units than allowed pays this weight × the surplus share ×
/// the sum of its outputs. That keeps it sparse, and the kernels do no work for a silent unit.
/// A penalty that did not vanish at the allowance would silence the whole layer.
pub(crate) const CROWDING_WEIGHT: f32 = 0.005;
/// Caps the logarithm of PPO's ratio, so that the ratio stays finite whatever the logits.
pub(crate) const MAX_LOG_RATIO: f32 = 10.0;
/// A gradient below this counts as zero, so that no slow denormal number comes of it.
const NEGLIGIBLE: f32 = 1e-12;

/// What a network is trained to lower.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Loss {
    Actor(ActorLoss),
    Critic {
        active_units: f32,
    },
    /// The actor's odds head alone. The layers below it stay as they are.
    OddsHead,
}

/// The settings of the actor's loss in one update.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ActorLoss {
    pub heads: Heads,
    /// How far from 1 the ratio may go before it is clipped.
    pub clip: f32,
    /// The weight of the KL from the prior. The config calls it entropy, whose place it takes.
    pub prior_weight: ByStep,
    /// The weight of the [`Pull`](crate::conventions::Pull).
    pub conventions: f32,
    /// The weight of a lesson.
    pub teacher: f32,
    pub odds_weight: f32,
    pub active_units: f32,
    pub normalisers: Normalisers,
}

impl Loss {
    /// What the network reads of `sample`.
    #[inline]
    pub(crate) fn input<'a>(&self, sample: &'a Sample) -> &'a Bits {
        match self {
            Self::Actor(_) | Self::OddsHead => &sample.observation,
            Self::Critic { .. } => &sample.state,
        }
    }

    /// How many of the outputs of `network` it reads for `sample`, from the first on.
    #[inline]
    pub(crate) fn outputs(&self, sample: &Sample, network: &Network) -> usize {
        match self {
            Self::Actor(actor) => actor.head(sample).end,
            Self::Critic { .. } => network.last().outputs,
            Self::OddsHead => Heads::ODDS.end,
        }
    }

    /// Asks for what it and `network` read of `sample` to be brought into the cache.
    #[inline]
    pub(crate) fn prefetch(&self, sample: &Sample, network: &Network) {
        let words = network.layers()[0].inputs.div_ceil(u64::BITS as usize);
        prefetch(&self.input(sample).words()[..words]);
        prefetch(&sample.target);
        if let Self::Actor(_) = self {
            prefetch(&sample.manners);
            prefetch(&sample.pull);
            prefetch(&sample.lesson);
        }
    }

    /// The indices of the layers of `network` that get a gradient.
    pub(crate) fn trained_layers(&self, network: &Network) -> Range<usize> {
        let layers = network.layers().len();
        match self {
            Self::Actor(_) | Self::Critic { .. } => 0..layers,
            Self::OddsHead => layers - 1..layers,
        }
    }

    /// The share of a hidden layer's units that may be active at no cost.
    pub(crate) fn active_units(&self) -> f32 {
        match self {
            Self::Actor(actor) => actor.active_units,
            Self::Critic { active_units } => *active_units,
            Self::OddsHead => 1.0,
        }
    }

    /// Writes the gradient of one sample's loss by `outputs` into `gradient`, which must be zeros.
    #[inline]
    pub(crate) fn differentiate(
        &self,
        sample: &Sample,
        outputs: &[f32],
        gradient: &mut [f32],
        sums: &mut LossSums,
    ) {
        if let (Self::Actor(actor), Some(lesson)) = (self, &sample.lesson) {
            return actor.differentiate_lesson(sample, lesson, outputs, gradient, sums);
        }
        sums.samples += 1.0;
        let odds_weight = match self {
            Self::Actor(actor) => actor.odds_weight,
            Self::Critic { .. } | Self::OddsHead => 1.0,
        };
        sums.odds_loss += cross_entropy(
            outputs,
            &sample.target.odds,
            odds_weight,
            &mut gradient[Heads::ODDS],
        );
        match self {
            Self::Actor(actor) if sample.step == Step::Remark => {
                actor.differentiate_policy::<{ Heads::MANY }>(sample, outputs, gradient, sums);
            }
            Self::Actor(actor) => {
                actor.differentiate_policy::<{ Heads::FEW }>(sample, outputs, gradient, sums);
            }
            // Without switching or talk there are no prospects, and no output for them.
            Self::Critic { .. } if outputs.len() > PROSPECTS_OUTPUT => {
                let error = outputs[PROSPECTS_OUTPUT] - sample.target.prospects / PROSPECTS_UNIT;
                gradient[PROSPECTS_OUTPUT] = PROSPECTS_WEIGHT * error;
                sums.prospects_loss += error * error / 2.0;
            }
            Self::Critic { .. } | Self::OddsHead => {}
        }
    }
}

impl ActorLoss {
    /// The outputs that made the decision of `sample`. Only those have a gradient.
    #[inline]
    pub(crate) fn head(&self, sample: &Sample) -> Range<usize> {
        let head = self.heads.logits(sample.step, sample.objective.into());
        head.expect("the learner has this head")
    }

    fn differentiate_lesson(
        &self,
        sample: &Sample,
        lesson: &Lesson,
        outputs: &[f32],
        gradient: &mut [f32],
        sums: &mut LossSums,
    ) {
        let (head, legal) = (self.head(sample), sample.manners.allowed);
        let (logits, gradient) = (&outputs[head.clone()], &mut gradient[head]);
        lesson.differentiate(legal, logits, self.teacher, gradient);
        for card in legal {
            gradient[card] = flush(gradient[card]);
        }
        sums.lessons += 1.0;
        sums.regret += lesson.regret(legal, logits);
    }

    /// The surrogate and the two pulls.
    /// `ROOM` holds the step's actions.
    #[inline]
    fn differentiate_policy<const ROOM: usize>(
        &self,
        sample: &Sample,
        outputs: &[f32],
        gradient: &mut [f32],
        sums: &mut LossSums,
    ) {
        let head = self.head(sample);
        let taken = usize::from(sample.action);

        // The policy as it is now.
        let policy = sample.manners.policy::<ROOM>(&outputs[head.clone()]);
        let logs = policy.logs();

        // PPO's surrogate, and its derivative by the log-probability of the action taken.
        let log_ratio = (logs[taken] - sample.log_probability).min(MAX_LOG_RATIO);
        let ratio = log_ratio.exp();
        let advantage = self.normalisers.advantage(sample);
        let clipped_ratio = ratio.clamp(1.0 - self.clip, 1.0 + self.clip);
        let is_clipped = clipped_ratio * advantage < ratio * advantage;
        let surrogate_derivative = if is_clipped || log_ratio == MAX_LOG_RATIO {
            0.0
        } else {
            ratio * advantage
        };

        // The prior is not normalised, so this KL is off by a constant. Its gradient is not.
        let mut log_over_prior = prior_logits::<ROOM>(sample);
        for action in 0..ROOM {
            log_over_prior[action] = logs[action] - log_over_prior[action];
        }
        let kl_from_prior = policy.mean(log_over_prior);
        let entropy = -policy.mean(logs);

        // Both, carried through the softmax to the logits.
        let prior_weight = self.prior_weight[sample.step as usize];
        let mut by_logits = policy.chances;
        for action in 0..ROOM {
            let of_prior = prior_weight * (log_over_prior[action] - kl_from_prior);
            by_logits[action] *= surrogate_derivative + of_prior;
        }
        by_logits[taken] -= surrogate_derivative;

        // The conventions.
        let choice = (sample.step, sample.manners.allowed);
        let pull = &sample.pull;
        pull.differentiate(choice, &policy.chances, self.conventions, &mut by_logits);
        for (gradient, by_logit) in gradient[head].iter_mut().zip(&by_logits) {
            *gradient = flush(sample.weight * by_logit);
        }

        sums.entropy[sample.step as usize] += sample.weight * entropy;
        sums.decisions[sample.step as usize] += sample.weight;
        sums.clipped += f32::from(is_clipped);
        sums.kl_from_old_policy += ratio - 1.0 - log_ratio;
    }
}

/// The cross-entropy of the odds in `outputs` against `target`. Writes `weight` × its gradient.
#[inline]
fn cross_entropy(outputs: &[f32], target: &Chances, weight: f32, gradient: &mut [f32]) -> f32 {
    let odds = Heads::odds(outputs);
    let logs = odds.logs();
    let mut loss = 0.0;
    for outcome in 0..Outcome::COUNT {
        gradient[outcome] = flush(weight * (odds.chances[outcome] - target[outcome]));
        loss -= target[outcome] * logs[outcome];
    }
    loss
}

#[inline]
fn flush(gradient: f32) -> f32 {
    if gradient.abs() < NEGLIGIBLE {
        0.0
    } else {
        gradient
    }
}

/// Sums over the samples of an update, for the metrics.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LossSums {
    pub samples: f32,
    pub odds_loss: f32,
    pub prospects_loss: f32,
    /// The samples whose ratio was clipped.
    pub clipped: f32,
    /// The outputs of hidden units.
    pub units: f32,
    /// Those of them that were not zero.
    pub active_units: f32,
    /// An estimate of the KL between the policy that collected the samples and the policy now.
    pub kl_from_old_policy: f32,
    /// The mean over the minibatches, before clipping. A minibatch's own sums leave it out.
    pub gradient_norm: f32,
    /// The lessons, which are not among the samples, and the regret of the actor's card in each.
    pub lessons: f32,
    pub regret: f32,
    pub decisions: ByStep,
    pub entropy: ByStep,
}

impl AddAssign for LossSums {
    fn add_assign(&mut self, other: Self) {
        self.samples += other.samples;
        self.odds_loss += other.odds_loss;
        self.prospects_loss += other.prospects_loss;
        self.units += other.units;
        self.active_units += other.active_units;
        self.clipped += other.clipped;
        self.lessons += other.lessons;
        self.regret += other.regret;
        self.kl_from_old_policy += other.kl_from_old_policy;
        for step in 0..self.decisions.len() {
            self.decisions[step] += other.decisions[step];
            self.entropy[step] += other.entropy[step];
        }
    }
}
