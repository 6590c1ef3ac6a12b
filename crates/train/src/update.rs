//! Step 3 of the method: epochs of minibatch gradient descent over a rollout.

use std::time::Duration;

use zugzwang_env::Seed;

use crate::{
    TrainError, adam,
    collect::Rollout,
    context::Context,
    engine::Gradient,
    loss::{ActorLoss, Loss, LossSums},
    normaliser::Normalisers,
    plan::Plan,
    sample::Sample,
    state::{State, Trainable},
    threads::timed,
};

/// The room to compute both networks' gradients, which is used again in each update.
pub(crate) struct Gradients {
    actor: Gradient,
    critic: Gradient,
}

impl Gradients {
    pub(crate) fn new(context: &Context, state: &State) -> Self {
        Self {
            actor: Gradient::new(&context.engine, &state.actor.network),
            critic: Gradient::new(&context.engine, &state.critic.network),
        }
    }
}

/// What an update measured of both networks.
pub(crate) struct Update {
    pub actor: DescentStats,
    pub critic: DescentStats,
}

/// Trains the actor and the critic in `state` on `rollout`.
pub(crate) fn update(
    context: &Context,
    plan: &Plan,
    rollout: &Rollout,
    normalisers: Normalisers,
    state: &mut State,
    gradients: &mut Gradients,
) -> Result<Update, TrainError> {
    let ppo = &context.config.ppo;
    let active_units = ppo.active_units as f32;
    let actor_loss = Loss::Actor(ActorLoss {
        heads: state.heads,
        clip: ppo.clip as f32,
        prior_weight: plan.prior_weight,
        odds_weight: ppo.odds_weight as f32,
        active_units,
        normalisers,
    });
    let critic_loss = Loss::Critic { active_units };

    let samples: Vec<&Sample> = rollout.samples().collect();
    let descent = Descent {
        samples: &samples,
        epochs: ppo.epochs,
        minibatch: ppo.minibatch,
        learning_rate: plan.learning_rate,
        max_gradient_norm: ppo.max_gradient_norm as f32,
        seed: plan.seed.named("order"),
    };
    // The two networks share nothing, so they learn side by side.
    let (actor, critic) = rayon::join(
        || descent.run(&mut state.actor, &actor_loss, &mut gradients.actor),
        || descent.run(&mut state.critic, &critic_loss, &mut gradients.critic),
    );
    Ok(Update {
        actor: actor?,
        critic: critic?,
    })
}

/// Gradient descent over some samples.
pub(crate) struct Descent<'a> {
    pub samples: &'a [&'a Sample],
    pub epochs: usize,
    /// The size to aim for.
    pub minibatch: usize,
    pub learning_rate: f32,
    pub max_gradient_norm: f32,
    /// Where the order of the samples comes from.
    pub seed: Seed,
}

/// What one network's descent measured.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DescentStats {
    pub sums: LossSums,
    /// The mean over the minibatches, before clipping.
    pub gradient_norm: f32,
    /// The time spent in work that is split between threads.
    pub parallel_time: Duration,
}

impl Descent<'_> {
    /// Lowers `loss` for one network, with a step of its optimiser for each minibatch.
    pub(crate) fn run(
        &self,
        trainable: &mut Trainable,
        loss: &Loss,
        gradient: &mut Gradient,
    ) -> Result<DescentStats, TrainError> {
        let Trainable { network, adam } = trainable;
        // Equal minibatches, near the size asked for: a small last one would be a noisy step.
        let minibatches = ((self.samples.len() + self.minibatch / 2) / self.minibatch).max(1);
        let size = self.samples.len().div_ceil(minibatches).max(1);
        let steps = minibatches * self.epochs;

        let mut stats = DescentStats::default();
        let mut order = self.samples.to_vec();
        for epoch in 0..self.epochs {
            self.seed.child(epoch as u64).shuffle(&mut order);
            for batch in order.chunks(size) {
                let parallel_time = &mut stats.parallel_time;
                stats.sums += gradient.compute(network, loss, batch, parallel_time)?;

                // The gradient is a sum over the batch, and the step is taken against its mean.
                let count = batch.len() as f32;
                let norm = timed(parallel_time, || adam::norm(&gradient.sum)) / count;
                if !norm.is_finite() {
                    return Err(TrainError::Diverged);
                }
                stats.gradient_norm += norm / steps as f32;
                let scale = (self.max_gradient_norm / norm).min(1.0) / count;
                timed(parallel_time, || {
                    adam.step(network, &gradient.sum, scale, self.learning_rate);
                });
            }
        }
        Ok(stats)
    }
}
