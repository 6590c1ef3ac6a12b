//! Adam, with the gradient's norm clipped.

use rayon::prelude::*;
use zugzwang_net::{Isa, Network};

use crate::update::PARAMETERS_PER_TASK;

const DECAYS: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-8;
/// A moment below this becomes zero, before it decays into slow denormal numbers.
const NEGLIGIBLE: f32 = 1e-30;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Adam {
    /// The running means of the gradient and of its square, laid out like the network.
    pub moments: [Network; 2],
    pub steps: u64,
}

impl Adam {
    pub(crate) fn new(network: &Network) -> Self {
        Self {
            moments: [(); 2].map(|()| Network::zeros(&network.widths())),
            steps: 0,
        }
    }

    /// Takes one step against `gradient × scale`.
    pub(crate) fn step(
        &mut self,
        network: &mut Network,
        gradient: &[f32],
        scale: f32,
        learning_rate: f32,
    ) {
        self.steps += 1;
        let [first, second] = DECAYS.map(|decay| 1.0 - f64::from(decay).powf(self.steps as f64));
        let (rate, epsilon) = (
            learning_rate * (second.sqrt() / first) as f32,
            EPSILON * second.sqrt() as f32,
        );
        let [means, squares] = self
            .moments
            .each_mut()
            .map(|moment| moment.parameters.par_chunks_mut(PARAMETERS_PER_TASK));
        let parameters = network.parameters.par_chunks_mut(PARAMETERS_PER_TASK);
        (
            parameters,
            gradient.par_chunks(PARAMETERS_PER_TASK),
            means,
            squares,
        )
            .into_par_iter()
            .for_each(|chunks| {
                Isa::best().vectorize(
                    #[inline(always)]
                    || {
                        step_chunk(
                            chunks.0,
                            chunks.1,
                            chunks.2,
                            chunks.3,
                            [scale, rate, epsilon],
                        )
                    },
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
    [scale, rate, epsilon]: [f32; 3],
) {
    let flush = |moment: f32| {
        if moment.abs() < NEGLIGIBLE {
            0.0
        } else {
            moment
        }
    };
    for (((parameter, slope), mean), square) in
        parameters.iter_mut().zip(gradient).zip(means).zip(squares)
    {
        let slope = slope * scale;
        *mean = flush(DECAYS[0] * *mean + (1.0 - DECAYS[0]) * slope);
        *square = flush(DECAYS[1] * *square + (1.0 - DECAYS[1]) * slope * slope);
        *parameter -= rate * *mean / (square.sqrt() + epsilon);
    }
}

/// The Euclidean norm, summed in an order that does not depend on the threads.
pub(crate) fn norm(gradient: &[f32]) -> f32 {
    let squares = |chunk: &[f32]| {
        let mut lanes = [0.0; 16];
        for line in chunk.as_chunks::<16>().0 {
            lanes
                .iter_mut()
                .zip(line)
                .for_each(|(sum, slope)| *sum += slope * slope);
        }
        lanes.iter().sum::<f32>()
    };
    gradient
        .par_chunks(PARAMETERS_PER_TASK)
        .map(squares)
        .collect::<Vec<_>>()
        .iter()
        .sum::<f32>()
        .sqrt()
}
