//! The backward pass on the CPU, built from the sparse product of the network's kernels.
//!
//! A minibatch is cut into slices by its size alone, and their gradients are added in order.
//! So the result is the same, bit for bit, on any number of threads.

use std::time::Duration;

use rayon::prelude::*;
use zugzwang_net::{
    Activations, BLOCK, Floats, Isa, Layer, Network, Sparse, Start, transpose_bits,
};

use crate::{
    loss::{CROWDING_WEIGHT, Loss, LossSums},
    sample::Sample,
    stop::{Halt, Stop},
    threads::{PARAMETERS_PER_TASK, timed},
};

const MIN_SLICE_ROWS: usize = 4 * BLOCK;
/// Each slice has a whole gradient of its own, which costs memory and time to add up.
const MAX_SLICES: usize = 8;
/// The bits in one word of a mask.
const WORD: usize = u64::BITS as usize;

/// What is differentiated, and with which instructions.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub isa: Isa,
    pub network: &'a Network,
    pub loss: &'a Loss,
}

/// The buffers of one network's backward pass.
pub(super) struct Workspace {
    /// Each layer's weights with a row for each output, to carry the gradient back through it.
    /// The first layer's is empty, as nothing is below it.
    transposed: Vec<Floats>,
    workers: Vec<Worker>,
}

/// The buffers for one slice of a minibatch, which it takes a block of rows at a time.
struct Worker {
    /// By the parameters. It is zeros between two minibatches.
    gradient: Floats,
    /// A copy of the block in hand: one tight loop waits for all its cache misses at once.
    block: Vec<Sample>,
    activations: Activations,
    /// For each layer, the gradient by its outputs, with a row for each sample of the block.
    output_gradients: Vec<Floats>,
    /// Which of one layer's output gradients are not zero.
    output_gradient_masks: Vec<u64>,
    sums: LossSums,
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
    pub(super) fn new(network: &Network) -> Self {
        let layers = network.layers();
        let mut transposed = vec![Floats::default()];
        for (below, layer) in layers.iter().zip(&layers[1..]) {
            transposed.push(Floats::zeros(layer.outputs * below.stride));
        }
        Self {
            transposed,
            workers: Vec::new(),
        }
    }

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
        let transposed = &mut self.transposed;

        let finished: Result<(), Halt> = timed(parallel_time, || {
            let above_first = transposed.par_iter_mut().enumerate().skip(1);
            above_first.for_each(|(index, weights)| transpose(pass.network, index, weights));

            let slices = batch.par_chunks(slice_rows(batch.len()));
            let tasks = workers.par_iter_mut().zip(slices).with_max_len(1);
            tasks.try_for_each(|(worker, slice)| {
                worker.sums = LossSums::default();
                for block in slice.chunks(BLOCK) {
                    stop.check()?;
                    worker.add_block(pass, transposed, block);
                }
                Ok(())
            })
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

/// Writes the weights of the layer with this index, with a row for each output.
fn transpose(network: &Network, index: usize, transposed: &mut [f32]) {
    // So many inputs at a time fill one cache line of each row written.
    const TILE: usize = 16;
    let below = network.layers()[index - 1];
    let layer = network.layers()[index];
    let weights = &network.parameters[layer.weights()];
    for (tile_index, tile) in weights.chunks(TILE * layer.stride).enumerate() {
        for (output, row) in transposed.chunks_exact_mut(below.stride).enumerate() {
            let slots = row[tile_index * TILE..].iter_mut();
            for (slot, input_row) in slots.zip(tile.chunks_exact(layer.stride)) {
                *slot = input_row[output];
            }
        }
    }
}

impl Worker {
    fn new(network: &Network) -> Self {
        let layers = network.layers();
        let rows_of = |layer: &Layer| Floats::zeros(BLOCK * layer.stride);
        let most_words = layers.iter().map(Layer::words).max().unwrap_or(0);
        Self {
            gradient: Floats::zeros(network.parameters.len()),
            block: Vec::with_capacity(BLOCK),
            activations: Activations::new(network),
            output_gradients: layers.iter().map(rows_of).collect(),
            output_gradient_masks: vec![0; BLOCK * most_words],
            sums: LossSums::default(),
        }
    }

    /// Adds the gradient of at most a block of samples: forward, the loss, and back layer by layer.
    fn add_block(&mut self, pass: Pass, transposed: &[Floats], block: &[&Sample]) {
        let Pass { isa, network, loss } = pass;
        self.block.clear();
        self.block.extend(block.iter().copied());
        let inputs = self.block.iter().map(|sample| loss.input(sample));
        network.forward(isa, inputs, &mut self.activations);

        self.differentiate_loss(pass);

        let trained = loss.trained_layers(network);
        for index in trained.clone().rev() {
            self.add_layer_gradient(pass, index);
            if index > trained.start {
                self.carry_back(pass, index, &transposed[index]);
            }
        }
    }

    /// Sets the gradient by the outputs of the last layer.
    fn differentiate_loss(&mut self, pass: Pass) {
        let last = pass.network.last();
        let index = pass.network.layers().len() - 1;
        self.output_gradients[index].fill(0.0);
        let outputs = self.activations.values[index].chunks_exact(last.stride);
        let gradients = self.output_gradients[index].chunks_exact_mut(last.stride);
        for (sample, (outputs, gradient)) in self.block.iter().zip(outputs.zip(gradients)) {
            let outputs = &outputs[..last.outputs];
            let sums = &mut self.sums;
            pass.loss.differentiate(sample, outputs, gradient, sums);
        }
    }

    /// Adds the gradient of a layer's parameters: its inputs, transposed, × its output gradients.
    fn add_layer_gradient(&mut self, pass: Pass, index: usize) {
        let isa = pass.isa;
        let layers = pass.network.layers();
        let layer = layers[index];
        let activations = &self.activations;
        let rows = activations.rows;
        let output_gradients = &self.output_gradients[index][..rows * layer.stride];
        let add_product = |inputs: Sparse, sum: &mut [f32]| {
            isa.product(inputs, output_gradients, layer.stride, Start::Output, sum);
        };

        // One word's worth of inputs at a time, so that their masks are a square of bits.
        let words_per_row = layer.inputs.div_ceil(WORD);
        let stretches = self.gradient[layer.weights()].chunks_mut(WORD * layer.stride);
        for (word, gradient) in stretches.enumerate() {
            let mut square = [0; WORD];
            let masks = activations.masks[index].chunks_exact(words_per_row);
            for (row, mask) in square[..rows].iter_mut().zip(masks) {
                *row = mask[word];
            }
            // Each word then says in which samples one input is not zero.
            isa.vectorize(
                #[inline(always)]
                || transpose_bits(&mut square),
            );
            // The first layer's inputs are zeros and ones, so their masks say it all.
            let values = index.checked_sub(1).map(|below| {
                let by_column = [1, layers[below].stride];
                (&activations.values[below][WORD * word..], by_column)
            });
            let inputs = Sparse {
                masks: &square,
                words: 1,
                values,
            };
            add_product(inputs, gradient);
        }

        // A bias is the weight of an input that is one in every sample.
        let always_one = Sparse {
            masks: &[u64::MAX],
            words: 1,
            values: None,
        };
        add_product(always_one, &mut self.gradient[layer.bias()]);
    }

    /// Turns the output gradients of a layer into those of the layer below.
    fn carry_back(&mut self, pass: Pass, index: usize, transposed: &[f32]) {
        let isa = pass.isa;
        let below = pass.network.layers()[index - 1];
        let layer = pass.network.layers()[index];
        let rows = self.activations.rows;
        let (lower, upper) = self.output_gradients.split_at_mut(index);
        let lower = &mut lower[index - 1][..rows * below.stride];
        let upper = &mut upper[0][..rows * layer.stride];

        // Through the weights.
        isa.mask(upper, layer.stride, false, &mut self.output_gradient_masks);
        let by_row = [layer.stride, 1];
        let upper = Sparse {
            masks: &self.output_gradient_masks,
            words: layer.words(),
            values: Some((upper, by_row)),
        };
        isa.product(upper, transposed, below.stride, Start::Zero, lower);

        // Through the ReLU, where each active unit also pays for a crowded layer.
        let allowed = pass.loss.active_units();
        let gradients = lower.chunks_exact_mut(below.stride);
        let outputs = self.activations.values[index - 1].chunks_exact(below.stride);
        let masks = self.activations.masks[index].chunks_exact(below.words());
        isa.vectorize(
            #[inline(always)]
            || {
                for ((gradients, outputs), mask) in gradients.zip(outputs).zip(masks) {
                    let active = mask.iter().map(|word| word.count_ones()).sum::<u32>() as f32;
                    let surplus = (active / below.outputs as f32 - allowed).max(0.0);
                    let penalty = CROWDING_WEIGHT * surplus;
                    for (gradient, &output) in gradients.iter_mut().zip(outputs) {
                        *gradient = if output > 0.0 {
                            *gradient + penalty
                        } else {
                            0.0
                        };
                    }
                    self.sums.active_units += active;
                }
            },
        );
        self.sums.units += (rows * below.outputs) as f32;
    }
}
