//! Step 4 of the method: epochs of minibatch gradient descent over a rollout.

use zugzwang_env::Seed;
use zugzwang_files::Error;

use crate::{
    adam,
    collect::Rollout,
    context::Context,
    engine::Gradient,
    loss::{ActorLoss, Loss, LossSums},
    metrics,
    normaliser::Normalisers,
    sample::Sample,
    state::{Metrics, State, Trainable},
};

/// Samples are shuffled in runs of so many, which share a page of memory. Neighbours in a rollout
/// are nearly always from different games.
const RUN: usize = 8;

/// Trains the actor and the critic in `state` on `rollout`, wholly or not at all. Returns what it
/// measured.
pub(crate) fn update(
    context: &Context,
    state: &mut State,
    rollout: &Rollout,
    normalisers: Normalisers,
    [actor_gradient, critic_gradient]: &mut [Gradient; 2],
) -> Result<Metrics, Error> {
    let ppo = &context.config.ppo;
    let teacher = context.config.teacher.as_ref();
    let progress = state.progress(&context.config);
    let priors = [&ppo.chooser_entropy, &ppo.entropy, &ppo.speaker_entropy];
    let active_units = ppo.active_units as f32;
    let samples: Vec<&Sample> = rollout.samples().collect();
    let kept = samples.len() as f32 / rollout.size().0.max(1) as f32;
    let actor_loss = Loss::Actor(ActorLoss {
        heads: state.heads,
        clip: ppo.clip as f32,
        prior_weight: priors.map(|weight| weight.at(progress) as f32),
        conventions: ppo.conventions.at(progress) as f32,
        teacher: teacher.map_or(0.0, |teacher| teacher.weight.at(progress) as f32),
        odds_weight: ppo.odds_weight as f32,
        active_units,
        normalisers,
    });
    let critic_loss = Loss::Critic { active_units };

    let descent = Descent {
        context,
        samples: &samples,
        epochs: ppo.epochs,
        // So there are as many steps as if all had been kept.
        minibatch: (ppo.minibatch as f32 * kept).ceil().max(1.0) as usize,
        learning_rate: ppo.learning_rate.at(progress) as f32,
        seed: state.seed(&context.config).named("order"),
    };

    let with_lessons: Vec<&Sample> = rollout.samples().chain(rollout.lessons()).collect();
    let actor_descent = Descent {
        samples: &with_lessons,
        ..descent
    };

    // The two networks share nothing, so they learn side by side.
    let train = |descent: &Descent, trainable: &Trainable, loss, gradient: &mut Gradient| {
        let mut trained = trainable.clone();
        let losses = descent.run(&mut trained, loss, gradient);
        losses.map(|losses| (trained, losses))
    };
    let (actor, critic) = rayon::join(
        || train(&actor_descent, &state.actor, &actor_loss, actor_gradient),
        || train(&descent, &state.critic, &critic_loss, critic_gradient),
    );
    let mut losses = [LossSums::default(); 2];
    ((state.actor, losses[0]), (state.critic, losses[1])) = (actor?, critic?);
    Ok(metrics::of_update(rollout, descent.learning_rate, losses))
}

/// The error for an update that is not finite.
pub(crate) fn diverged() -> Error {
    let advice = "so the run stopped and kept its last good checkpoint; lower ppo.learning_rate";
    Error::Other(format!("an update was not finite, {advice}"))
}

/// Gradient descent over some samples.
pub(crate) struct Descent<'a> {
    pub context: &'a Context,
    pub samples: &'a [&'a Sample],
    pub epochs: usize,
    /// The size to aim for.
    pub minibatch: usize,
    pub learning_rate: f32,
    /// Where the order of the samples comes from.
    pub seed: Seed,
}

impl Descent<'_> {
    /// Lowers `loss` for one network, with a step of its optimiser for each minibatch.
    pub(crate) fn run(
        &self,
        trainable: &mut Trainable,
        loss: &Loss,
        gradient: &mut Gradient,
    ) -> Result<LossSums, Error> {
        let Context {
            config,
            engine,
            stop,
            ..
        } = self.context;
        let Trainable { network, adam } = trainable;
        // Equal minibatches, near the size asked for: a small last one would be a noisy step.
        let minibatches = ((self.samples.len() + self.minibatch / 2) / self.minibatch).max(1);
        let size = self.samples.len().div_ceil(minibatches).max(1);
        let steps = minibatches * self.epochs;
        let max_norm = config.ppo.max_gradient_norm as f32;

        let mut sums = LossSums::default();
        let mut order = self.samples.to_vec();
        for epoch in 0..self.epochs {
            let (runs, _rest) = order.as_chunks_mut::<RUN>();
            self.seed.child(epoch as u64).shuffle(runs);
            for batch in order.chunks(size) {
                sums += engine.differentiate(network, loss, batch, gradient, stop)?;

                // The gradient is a sum over the batch, and the step is taken against its mean.
                let count = batch.len() as f32;
                let norm = adam::norm(&gradient.sum) / count;
                if !norm.is_finite() {
                    return Err(diverged());
                }
                sums.gradient_norm += norm / steps as f32;
                let scale = (max_norm / norm).min(1.0) / count;
                adam.step(network, &gradient.sum, scale, self.learning_rate);
            }
        }
        Ok(sums)
    }
}
