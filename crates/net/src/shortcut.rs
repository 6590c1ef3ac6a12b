//! A faster way to a network's action.
//!
//! Most of a pass goes to the first layer, and in 16 bits that takes less than half as long. The
//! logits are then a little off, which matters only where two cards are nearly level, or a draw
//! falls near the edge between two actions. Those close calls are left to the exact pass.

use crate::{
    kernel::{Isa, Rounded},
    network::Network,
};

/// About the most ones that an observation has.
const ONES: f32 = 100.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shortcut {
    pub rounded: Rounded,
    /// The [`spread`] of each output. Two cards' margin is the mean of theirs. In 1.7 million
    /// choices of the built-in network, rounding never put a wrong card ahead by 0.3 of it.
    pub spreads: Vec<f32>,
    /// A draw's margin, in log-odds: half of the greatest spread. In 600,000 choices of the built-in
    /// network, rounding never moved an edge by 0.9 of it.
    pub margin: f32,
}

impl Shortcut {
    pub(crate) fn new(network: &Network) -> Self {
        let mut rounded = Rounded::default();
        network.round_first_layer(Isa::best(), &mut rounded);
        let spreads = spread(network, &rounded);
        let margin = spreads.iter().copied().fold(0.0, f32::max) / 2.0;
        Self {
            rounded,
            spreads,
            margin,
        }
    }
}

/// For each output, the standard deviation that rounding would give it if every hidden unit were
/// active and their errors independent. Few are active, so the true one is several times less.
fn spread(network: &Network, rounded: &Rounded) -> Vec<f32> {
    // An error that is spread evenly over one step has this variance.
    let of_one_weight = |step: &f32| step * step / 12.0;
    let steps = rounded.steps().iter();
    let mut variances: Vec<f32> = steps.map(|step| ONES * of_one_weight(step)).collect();
    for layer in &network.layers()[1..] {
        let mut above = vec![0.0; layer.stride];
        let rows = network.parameters[layer.weights()].chunks_exact(layer.stride);
        for (weights, variance) in rows.zip(variances) {
            for (above, weight) in above.iter_mut().zip(weights) {
                *above += weight * weight * variance;
            }
        }
        variances = above;
    }
    variances.into_iter().map(f32::sqrt).collect()
}
