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
    stop::{Halt, Stop},
    threads::timed,
};

/// Samples are shuffled in runs of so many, which share a page of memory. Neighbours in a rollout
/// are nearly always from different games.
const RUN: usize = 8;

/// The room that an update needs, which is used again in each.
pub(crate) struct Buffers {
    actor_gradient: Gradient,
    critic_gradient: Gradient,
    /// The networks and their optimisers before the update, to go back to if it is stopped.
    actor_before: Trainable,
    critic_before: Trainable,
}

impl Buffers {
    pub(crate) fn new(context: &Context, state: &State) -> Self {
        Self {
            actor_gradient: Gradient::new(&context.engine, &state.actor.network),
            critic_gradient: Gradient::new(&context.engine, &state.critic.network),
            actor_before: state.actor.clone(),
            critic_before: state.critic.clone(),
        }
    }
}

/// What an update measured of both networks.
pub(crate) struct UpdateStats {
    pub actor: DescentStats,
    pub critic: DescentStats,
}

/// Trains the actor and the critic in `state` on `rollout`, wholly or not at all.
pub(crate) fn update(
    context: &Context,
    plan: &Plan,
    rollout: &Rollout,
    normalisers: Normalisers,
    state: &mut State,
    buffers: &mut Buffers,
    stop: Stop,
) -> Result<UpdateStats, Halt> {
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
        stop,
    };

    buffers.actor_before.copy_from(&state.actor);
    buffers.critic_before.copy_from(&state.critic);
    // The two networks share nothing, so they learn side by side.
    let (actor, critic) = rayon::join(
        || descent.run(&mut state.actor, &actor_loss, &mut buffers.actor_gradient),
        || {
            descent.run(
                &mut state.critic,
                &critic_loss,
                &mut buffers.critic_gradient,
            )
        },
    );
    if actor.is_err() || critic.is_err() {
        state.actor.copy_from(&buffers.actor_before);
        state.critic.copy_from(&buffers.critic_before);
    }
    Ok(UpdateStats {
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
    pub stop: Stop<'a>,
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
    ) -> Result<DescentStats, Halt> {
        let Trainable { network, adam } = trainable;
        // Equal minibatches, near the size asked for: a small last one would be a noisy step.
        let minibatches = ((self.samples.len() + self.minibatch / 2) / self.minibatch).max(1);
        let size = self.samples.len().div_ceil(minibatches).max(1);
        let steps = minibatches * self.epochs;

        let mut stats = DescentStats::default();
        let mut order = self.samples.to_vec();
        for epoch in 0..self.epochs {
            let (runs, _rest) = order.as_chunks_mut::<RUN>();
            self.seed.child(epoch as u64).shuffle(runs);
            for batch in order.chunks(size) {
                let parallel_time = &mut stats.parallel_time;
                stats.sums += gradient.compute(network, loss, batch, parallel_time, self.stop)?;

                // The gradient is a sum over the batch, and the step is taken against its mean.
                let count = batch.len() as f32;
                let norm = timed(parallel_time, || adam::norm(&gradient.sum)) / count;
                if !norm.is_finite() {
                    return Err(TrainError::Diverged.into());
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
