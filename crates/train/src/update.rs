//! Passes of gradient descent over a rollout, for one network.

use std::time::{Duration, Instant};

use zugzwang_env::Seed;
use zugzwang_net::Network;

use crate::{
    TrainError,
    adam::{self, Adam},
    config::PpoSettings,
    engine::Gradient,
    loss::{Loss, Sums},
    sample::Sample,
};

/// The parameters that one thread takes at a time.
pub(crate) const PARAMETERS_PER_TASK: usize = 8192;

/// Runs `work`, and adds the time that it took to `clock`.
pub(crate) fn timed<T>(clock: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *clock += start.elapsed();
    result
}

/// A network and its optimiser.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Student {
    pub network: Network,
    pub adam: Adam,
}

/// What one update did.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Update {
    pub sums: Sums,
    /// The mean over the minibatches, before clipping.
    pub gradient_norm: f32,
    /// The time spent in work that is split between threads.
    pub parallel: Duration,
}

/// What an update is to do.
#[derive(Clone, Copy)]
pub(crate) struct Lesson<'a> {
    pub samples: &'a [&'a Sample],
    pub settings: &'a PpoSettings,
    pub learning_rate: f32,
    pub seed: Seed,
}

impl Student {
    pub(crate) fn new(network: Network) -> Self {
        Self {
            adam: Adam::new(&network),
            network,
        }
    }

    pub(crate) fn update(
        &mut self,
        gradient: &mut Gradient,
        loss: &Loss,
        lesson: Lesson<'_>,
    ) -> Result<Update, TrainError> {
        let Lesson {
            samples,
            settings,
            learning_rate,
            seed,
        } = lesson;
        let (mut order, mut update) = (samples.to_vec(), Update::default());
        // Equal minibatches, near the size asked for: a small last one would be a noisy step.
        let minibatches = ((samples.len() + settings.minibatch / 2) / settings.minibatch).max(1);
        for epoch in 0..settings.epochs {
            seed.child(epoch as u64).shuffle(&mut order);
            for batch in order.chunks(samples.len().div_ceil(minibatches).max(1)) {
                update.sums +=
                    gradient.compute(&self.network, loss, batch, &mut update.parallel)?;
                let norm =
                    timed(&mut update.parallel, || adam::norm(&gradient.sum)) / batch.len() as f32;
                if !norm.is_finite() {
                    return Err(TrainError::Diverged);
                }
                update.gradient_norm += norm / (minibatches * settings.epochs) as f32;
                let scale =
                    (settings.max_gradient_norm as f32 / norm).min(1.0) / batch.len() as f32;
                timed(&mut update.parallel, || {
                    self.adam
                        .step(&mut self.network, &gradient.sum, scale, learning_rate)
                });
            }
        }
        Ok(update)
    }
}
