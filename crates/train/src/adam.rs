//! The Adam optimiser, and the norm that gradients are clipped by.

use rayon::prelude::*;
use zugzwang_net::{Isa, Network};

use crate::threads::PARAMETERS_PER_TASK;

/// Adam's β₁.
const MEAN_DECAY: f32 = 0.9;
/// Adam's β₂.
const SQUARE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// A moment below this becomes zero, before it decays into slow denormal numbers.
const NEGLIGIBLE: f32 = 1e-30;
/// The sums that are kept side by side in [`norm`], which lets the compiler use vectors.
const LANES: usize = 16;

/// Adam's state for one network. Its moments are laid out like that network's parameters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Adam {
    /// The running mean of the gradient.
    pub mean: Network,
    /// The running mean of its square.
    pub square: Network,
    pub steps: u64,
}

/// What is the same for every parameter in one step.
#[derive(Clone, Copy)]
struct Factors {
    gradient_scale: f32,
    learning_rate: f32,
    epsilon: f32,
}

impl Adam {
    pub(crate) fn new(network: &Network) -> Self {
        Self {
            mean: Network::zeros(&network.widths()),
            square: Network::zeros(&network.widths()),
            steps: 0,
        }
    }

    /// Takes one step against `gradient` × `gradient_scale`.
    pub(crate) fn step(
        &mut self,
        network: &mut Network,
        gradient: &[f32],
        gradient_scale: f32,
        learning_rate: f32,
    ) {
        self.steps += 1;
        // The corrections for moments that start at zero, folded into the rate and the epsilon.
        let correction = |decay: f32| 1.0 - f64::from(decay).powf(self.steps as f64);
        let mean_correction = correction(MEAN_DECAY);
        let root_correction = correction(SQUARE_DECAY).sqrt();
        let factors = Factors {
            gradient_scale,
            learning_rate: learning_rate * (root_correction / mean_correction) as f32,
            epsilon: EPSILON * root_correction as f32,
        };

        let tasks = (
            network.parameters.par_chunks_mut(PARAMETERS_PER_TASK),
            gradient.par_chunks(PARAMETERS_PER_TASK),
            self.mean.parameters.par_chunks_mut(PARAMETERS_PER_TASK),
            self.square.parameters.par_chunks_mut(PARAMETERS_PER_TASK),
        );
        tasks
            .into_par_iter()
            .for_each(|(parameters, gradient, means, squares)| {
                Isa::best().vectorize(
                    #[inline(always)]
                    || step_chunk(parameters, gradient, means, squares, factors),
                );
            });
    }
}

#[inline(always)]
fn step_chunk(
    parameters: &mut [f32],
    gradient: &[f32],
    means: &mut [f32],
    squares: &mut [f32],
    factors: Factors,
) {
    let moments = means.iter_mut().zip(squares);
    for ((parameter, gradient), (mean, square)) in parameters.iter_mut().zip(gradient).zip(moments)
    {
        let gradient = gradient * factors.gradient_scale;
        *mean = flush(MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * gradient);
        *square = flush(SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * gradient * gradient);
        *parameter -= factors.learning_rate * *mean / (square.sqrt() + factors.epsilon);
    }
}

#[inline(always)]
fn flush(moment: f32) -> f32 {
    if moment.abs() < NEGLIGIBLE {
        0.0
    } else {
        moment
    }
}

/// The Euclidean norm, summed in an order that does not depend on the threads.
pub(crate) fn norm(gradient: &[f32]) -> f32 {
    let by_task: Vec<f32> = gradient
        .par_chunks(PARAMETERS_PER_TASK)
        .map(|part| {
            Isa::best().vectorize(
                #[inline(always)]
                || sum_of_squares(part),
            )
        })
        .collect();
    by_task.iter().sum::<f32>().sqrt()
}

#[inline(always)]
fn sum_of_squares(values: &[f32]) -> f32 {
    // Parameters fill whole cache lines, so nothing is left over.
    let (lines, _rest) = values.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for line in lines {
        for (sum, value) in sums.iter_mut().zip(line) {
            *sum += value * value;
        }
    }
    sums.iter().sum()
}
