//! The backward pass on the CPU, from the sparse product of the agent's kernels.
//!
//! A minibatch is cut into shards by its size alone, and their gradients are added in order.
//! So the result is the same, bit for bit, on any number of threads.

use std::time::Duration;

use rayon::prelude::*;
use zugzwang_net::{
    Activations, BLOCK, Floats, Isa, Layer, Network, Sparse, Start, transpose_bits,
};

use crate::{
    loss::{CROWDING_WEIGHT, Loss, Sums},
    sample::Sample,
    update::{PARAMETERS_PER_TASK, timed},
};

const ROWS_PER_SHARD: usize = 4 * BLOCK;
/// Each shard holds a whole gradient, which costs memory and time to add up.
const MAX_SHARDS: usize = 8;

pub(super) struct Workspace {
    /// Each layer's weights with a row for each output, to carry slopes back. None for the first.
    transposed: Vec<Floats>,
    shards: Vec<Shard>,
}

struct Shard {
    /// Zeros between two minibatches.
    gradient: Floats,
    /// A copy of the block in hand: one tight loop waits for all its cache misses at once.
    block: Vec<Sample>,
    activations: Activations,
    /// For each layer, the loss's derivative by its outputs.
    slopes: Vec<Floats>,
    slope_masks: Vec<u64>,
    sums: Sums,
}

impl Workspace {
    pub(super) fn new(network: &Network) -> Self {
        let above_first = network
            .layers()
            .windows(2)
            .map(|pair| Floats::zeros(pair[1].outputs * pair[0].stride));
        Self {
            transposed: std::iter::once(Floats::default())
                .chain(above_first)
                .collect(),
            shards: Vec::new(),
        }
    }

    pub(super) fn gradient(
        &mut self,
        isa: Isa,
        network: &Network,
        loss: &Loss,
        batch: &[&Sample],
        total: &mut [f32],
        parallel: &mut Duration,
    ) -> Sums {
        let rows = batch
            .len()
            .div_ceil(MAX_SHARDS)
            .next_multiple_of(BLOCK)
            .max(ROWS_PER_SHARD);
        let used = batch.len().div_ceil(rows);
        if self.shards.len() < used {
            self.shards.resize_with(used, || Shard::new(network));
        }
        let (transposed, shards) = (&mut self.transposed, &mut self.shards[..used]);
        timed(parallel, || {
            transposed
                .par_iter_mut()
                .enumerate()
                .skip(1)
                .for_each(|(layer, transposed)| transpose(network, layer, transposed));
            shards
                .par_iter_mut()
                .zip(batch.par_chunks(rows))
                .with_max_len(1)
                .for_each(|(shard, batch)| {
                    shard.sums = Sums::default();
                    batch
                        .chunks(BLOCK)
                        .for_each(|block| shard.add_block(isa, network, transposed, loss, block));
                });
        });

        let mut tasks: Vec<_> = total
            .chunks_mut(PARAMETERS_PER_TASK)
            .map(|total| (total, Vec::with_capacity(used)))
            .collect();
        let mut sums = Sums::default();
        for shard in shards {
            sums += shard.sums;
            tasks
                .iter_mut()
                .zip(shard.gradient.chunks_mut(PARAMETERS_PER_TASK))
                .for_each(|((_, parts), part)| parts.push(part));
        }
        timed(parallel, || {
            tasks
                .into_par_iter()
                .for_each(|(total, parts)| drain_into(isa, total, parts))
        });
        sums
    }
}

/// Sets `total` to the sum of `parts`, and each part to zeros.
fn drain_into(isa: Isa, total: &mut [f32], parts: Vec<&mut [f32]>) {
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

fn transpose(network: &Network, index: usize, transposed: &mut [f32]) {
    const TILE: usize = 16;
    let (below, layer) = (network.layers()[index - 1], network.layers()[index]);
    // Sixteen inputs at a time fill one cache line of each row written.
    for (tile, rows) in network.parameters[layer.weights()]
        .chunks(TILE * layer.stride)
        .enumerate()
    {
        for (output, row) in transposed.chunks_exact_mut(below.stride).enumerate() {
            for (slot, weights) in row[tile * TILE..]
                .iter_mut()
                .zip(rows.chunks_exact(layer.stride))
            {
                *slot = weights[output];
            }
        }
    }
}

impl Shard {
    fn new(network: &Network) -> Self {
        let layers = network.layers();
        Self {
            gradient: Floats::zeros(network.parameters.len()),
            block: Vec::with_capacity(BLOCK),
            activations: Activations::new(network, BLOCK),
            slopes: layers
                .iter()
                .map(|layer| Floats::zeros(BLOCK * layer.stride))
                .collect(),
            slope_masks: vec![0; BLOCK * layers.iter().map(Layer::words).max().unwrap_or(0)],
            sums: Sums::default(),
        }
    }

    /// Adds the gradient of at most a block of samples.
    fn add_block(
        &mut self,
        isa: Isa,
        network: &Network,
        transposed: &[Floats],
        loss: &Loss,
        block: &[&Sample],
    ) {
        self.block.clear();
        self.block.extend(block.iter().copied());
        network.forward(
            isa,
            self.block.iter().map(|sample| loss.input(sample)),
            &mut self.activations,
        );
        let (layers, last) = (network.layers(), network.last());
        let top = layers.len() - 1;
        self.slopes[top].fill(0.0);
        let rows = self.activations.values[top]
            .chunks_exact(last.stride)
            .zip(self.slopes[top].chunks_exact_mut(last.stride));
        for (sample, (outputs, slopes)) in self.block.iter().zip(rows) {
            loss.differentiate(sample, &outputs[..last.outputs], slopes, &mut self.sums);
        }
        for index in (0..=top).rev() {
            self.add_layer(isa, layers, index);
            if index == 0 || matches!(loss, Loss::Odds) {
                break;
            }
            self.carry_back(isa, layers, index, &transposed[index], loss.active_units());
        }
    }

    /// Adds a layer's gradient: for each input, the slopes of the samples in which it is not zero.
    fn add_layer(&mut self, isa: Isa, layers: &[Layer], index: usize) {
        let (
            layer,
            Activations {
                values,
                masks,
                rows,
            },
        ) = (layers[index], &self.activations);
        let slopes = &self.slopes[index][..rows * layer.stride];
        let words = layer.inputs.div_ceil(64);
        for (word, gradient) in self.gradient[layer.weights()]
            .chunks_mut(64 * layer.stride)
            .enumerate()
        {
            let mut square = [0; 64];
            square[..*rows]
                .iter_mut()
                .zip(masks[index].chunks_exact(words))
                .for_each(|(row, mask)| *row = mask[word]);
            isa.vectorize(
                #[inline(always)]
                || transpose_bits(&mut square),
            );
            let values = index
                .checked_sub(1)
                .map(|below| (&values[below][64 * word..], [1, layers[below].stride]));
            isa.product(
                Sparse {
                    masks: &square,
                    words: 1,
                    values,
                },
                slopes,
                layer.stride,
                Start::Output,
                gradient,
            );
        }
        let every_row = Sparse {
            masks: &[u64::MAX],
            words: 1,
            values: None,
        };
        isa.product(
            every_row,
            slopes,
            layer.stride,
            Start::Output,
            &mut self.gradient[layer.bias()],
        );
    }

    /// Turns the slopes of a layer's outputs into those of the layer below.
    fn carry_back(
        &mut self,
        isa: Isa,
        layers: &[Layer],
        index: usize,
        transposed: &[f32],
        allowed: f32,
    ) {
        let (below, layer, rows) = (layers[index - 1], layers[index], self.activations.rows);
        let (lower, upper) = self.slopes.split_at_mut(index);
        let (lower, upper) = (
            &mut lower[index - 1][..rows * below.stride],
            &mut upper[0][..rows * layer.stride],
        );
        isa.mask(upper, layer.stride, false, &mut self.slope_masks);
        let left = Sparse {
            masks: &self.slope_masks,
            words: layer.words(),
            values: Some((upper, [layer.stride, 1])),
        };
        isa.product(left, transposed, below.stride, Start::Zero, lower);
        let outputs = self.activations.values[index - 1].chunks_exact(below.stride);
        let masks = self.activations.masks[index].chunks_exact(below.words());
        isa.vectorize(
            #[inline(always)]
            || {
                for ((slopes, outputs), mask) in
                    lower.chunks_exact_mut(below.stride).zip(outputs).zip(masks)
                {
                    let active = mask.iter().map(|word| word.count_ones()).sum::<u32>() as f32;
                    let penalty =
                        CROWDING_WEIGHT * (active / below.outputs as f32 - allowed).max(0.0);
                    for (slope, &output) in slopes.iter_mut().zip(outputs) {
                        *slope = if output > 0.0 { *slope + penalty } else { 0.0 };
                    }
                    self.sums.active_units += active;
                }
            },
        );
        self.sums.units += (rows * below.outputs) as f32;
    }
}
