//! The gradient of a minibatch on the CPU's own kernels, shared out between threads.
//!
//! A minibatch is cut into slices by its size alone, and their gradients are added in order.
//! So the result is the same, bit for bit, on any number of threads.

use std::time::Duration;

use rayon::prelude::*;
use zugzwang_net::{BLOCK, Isa, Rounded};

use super::backward::{Pass, Worker};
use crate::{
    loss::LossSums,
    sample::Sample,
    stop::{Halt, Stop},
    threads::{PARAMETERS_PER_TASK, timed},
};

const MIN_SLICE_ROWS: usize = 8 * BLOCK;
/// Each slice has a whole gradient of its own, which costs memory and time to add up.
const MAX_SLICES: usize = 8;

/// The buffers of one network's backward pass.
#[derive(Default)]
pub(super) struct Workspace {
    /// The first layer's weights, for the forward pass.
    rounded: Rounded,
    /// One for each slice.
    workers: Vec<Worker>,
}

/// The rows in each slice of a minibatch of `samples`.
fn slice_rows(samples: usize) -> usize {
    let even_share = samples.div_ceil(MAX_SLICES);
    even_share.next_multiple_of(BLOCK).max(MIN_SLICE_ROWS)
}

/// The slices that a minibatch of `samples` is cut into.
pub(super) fn slices(samples: usize) -> usize {
    samples.div_ceil(slice_rows(samples))
}

impl Workspace {
    /// Writes the gradient of the loss, summed over `batch`, into `total`.
    pub(super) fn gradient(
        &mut self,
        pass: Pass,
        batch: &[&Sample],
        total: &mut [f32],
        parallel_time: &mut Duration,
        stop: Stop,
    ) -> Result<LossSums, Halt> {
        let needed = slices(batch.len());
        while self.workers.len() < needed {
            self.workers.push(Worker::new(pass.network));
        }
        let workers = &mut self.workers[..needed];
        pass.network.round_first_layer(pass.isa, &mut self.rounded);

        let finished: Result<(), Halt> = timed(parallel_time, || {
            let slices = batch.par_chunks(slice_rows(batch.len()));
            let tasks = workers.par_iter_mut().zip(slices).with_max_len(1);
            tasks.try_for_each(|(worker, slice)| worker.add_slice(pass, &self.rounded, slice, stop))
        });

        let mut sums = LossSums::default();
        for worker in workers.iter() {
            sums += worker.sums;
        }
        // After a stop too, since it leaves the workers' gradients at zero.
        let additions = additions(total, workers);
        timed(parallel_time, || {
            let tasks = additions.into_par_iter();
            tasks.for_each(|addition| addition.carry_out(pass.isa));
        });
        finished?;
        Ok(sums)
    }
}

/// One stretch of the total gradient, and the same stretch of each worker's.
struct Addition<'a> {
    total: &'a mut [f32],
    parts: Vec<&'a mut [f32]>,
}

/// Cuts the adding up of the workers' gradients into tasks for the threads.
fn additions<'a>(total: &'a mut [f32], workers: &'a mut [Worker]) -> Vec<Addition<'a>> {
    let mut additions = Vec::new();
    for total in total.chunks_mut(PARAMETERS_PER_TASK) {
        let parts = Vec::with_capacity(workers.len());
        additions.push(Addition { total, parts });
    }
    for worker in workers {
        let parts = worker.gradient.chunks_mut(PARAMETERS_PER_TASK);
        for (addition, part) in additions.iter_mut().zip(parts) {
            addition.parts.push(part);
        }
    }
    additions
}

impl Addition<'_> {
    /// Sets the total to the sum of the parts, and each part to zeros.
    fn carry_out(self, isa: Isa) {
        let Self { total, parts } = self;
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
    }
}
