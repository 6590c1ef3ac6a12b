//! The gradient of a minibatch on the CPU's own kernels, shared out between threads.
//!
//! A minibatch is cut into slices by its size alone, and their gradients are added in order.
//! So the result is the same, bit for bit, on any number of threads.

use rayon::prelude::*;
use zugzwang_files::Error;
use zugzwang_net::{BLOCK, Floats, Isa, Network, Rounded};

use super::backward::{Pass, Worker};
use crate::{loss::LossSums, sample::Sample, stop::Stop, threads::PARAMETERS_PER_TASK};

/// A slice has up to so many rows, unless that would make too many.
const SLICE_ROWS: usize = 8 * BLOCK;
/// Each slice has a whole gradient of its own, which costs memory and time to add up.
const MAX_SLICES: usize = 8;

/// The gradient of one network's loss, and the room to compute it.
pub(crate) struct Gradient {
    /// The sum over a minibatch, laid out like the network's parameters.
    pub sum: Floats,
    /// The first layer's weights, for the forward pass.
    rounded: Rounded,
    /// One for each slice.
    workers: Vec<Worker>,
}

/// The rows in each slice of a minibatch of `samples`.
fn slice_rows(samples: usize) -> usize {
    samples.div_ceil(slices(samples))
}

/// The slices that a minibatch of `samples` is cut into.
pub(super) fn slices(samples: usize) -> usize {
    samples.div_ceil(SLICE_ROWS).clamp(1, MAX_SLICES)
}

impl Gradient {
    pub(crate) fn new(network: &Network) -> Self {
        Self {
            sum: Floats::zeros(network.parameters.len()),
            rounded: Rounded::default(),
            workers: Vec::new(),
        }
    }

    /// Sets the sum to the gradient over `batch`.
    pub(super) fn compute(
        &mut self,
        pass: Pass,
        batch: &[&Sample],
        stop: &Stop,
    ) -> Result<LossSums, Error> {
        let needed = slices(batch.len());
        while self.workers.len() < needed {
            self.workers.push(Worker::new(pass.network));
        }
        let workers = &mut self.workers[..needed];
        pass.network.round_first_layer(pass.isa, &mut self.rounded);

        let slices = batch.par_chunks(slice_rows(batch.len()));
        let tasks = workers.par_iter_mut().zip(slices).with_max_len(1);
        let finished = tasks
            .try_for_each(|(worker, slice)| worker.add_slice(pass, &self.rounded, slice, stop));

        let mut sums = LossSums::default();
        for worker in workers.iter() {
            sums += worker.sums;
        }
        // After a stop too, since it leaves the workers' gradients at zero.
        add_up(pass.isa, &mut self.sum, workers);
        finished?;
        Ok(sums)
    }
}

/// Sets `total` to the sum of the workers' gradients, and each of those to zeros.
fn add_up(isa: Isa, total: &mut [f32], workers: &mut [Worker]) {
    // A task is one stretch of the total, and the same stretch of each worker's gradient.
    let stretches = total.chunks_mut(PARAMETERS_PER_TASK);
    let mut tasks: Vec<_> = stretches
        .map(|total| (total, Vec::with_capacity(MAX_SLICES)))
        .collect();
    for worker in workers {
        let stretches = worker.gradient.chunks_mut(PARAMETERS_PER_TASK);
        for ((_, parts), part) in tasks.iter_mut().zip(stretches) {
            parts.push(part);
        }
    }
    let add = |(total, parts): (&mut [f32], Vec<&mut [f32]>)| {
        isa.vectorize(
            #[inline(always)]
            || {
                total.fill(0.0);
                for part in parts {
                    for (total, part) in total.iter_mut().zip(part) {
                        *total += std::mem::take(part);
                    }
                }
            },
        );
    };
    tasks.into_par_iter().for_each(add);
}
