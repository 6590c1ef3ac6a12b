//! The backward pass on one thread, built from the network's kernels.

use zugzwang_files::Error;
use zugzwang_net::{
    Activations, BLOCK, Backward, Floats, Forward, Isa, Layer, Network, Rounded, Sparse,
};

use crate::{
    loss::{CROWDING_WEIGHT, Loss, LossSums},
    sample::Sample,
    stop::Stop,
};

/// The bits in one word of a mask.
const WORD: usize = u64::BITS as usize;
/// The blocks whose gradients by the first layer are rounded and added together. Each time, every
/// row of that layer's gradient is read and written, so one block would be too few.
const BLOCKS_PER_SPAN: usize = 4;

/// What is differentiated, and with which instructions.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub isa: Isa,
    pub network: &'a Network,
    pub loss: &'a Loss,
}

/// The buffers for one slice of a minibatch, which it takes a block of rows at a time.
pub(super) struct Worker {
    /// By the parameters. It is zeros between two minibatches.
    pub gradient: Floats,
    /// Over the latest slice.
    pub sums: LossSums,
    activations: Activations,
    /// For each layer, the gradient by its outputs, with a row for each sample of the block.
    /// The first layer's has the rows of the whole span.
    output_gradients: Vec<Floats>,
    /// Those of the first layer, in 16 bits.
    rounded_gradients: Rounded,
    /// For each input and then the bias, a word for each block of the span: the samples where it is one.
    samples_by_input: Vec<u64>,
}

impl Worker {
    pub(super) fn new(network: &Network) -> Self {
        let layers = network.layers();
        let rows_of = |layer: &Layer| Floats::zeros(BLOCK * layer.stride);
        let mut output_gradients = vec![Floats::zeros(BLOCKS_PER_SPAN * BLOCK * layers[0].stride)];
        output_gradients.extend(layers[1..].iter().map(rows_of));
        Self {
            gradient: Floats::zeros(network.parameters.len()),
            sums: LossSums::default(),
            activations: Activations::new(network),
            output_gradients,
            rounded_gradients: Rounded::default(),
            samples_by_input: vec![0; (layers[0].inputs + 1) * BLOCKS_PER_SPAN],
        }
    }

    /// Adds the gradient of `slice`. `rounded` stands in for the weights of the first layer.
    pub(super) fn add_slice(
        &mut self,
        pass: Pass,
        rounded: &Rounded,
        slice: &[&Sample],
        stop: &Stop,
    ) -> Result<(), Error> {
        let Pass { isa, network, loss } = pass;
        let forward = Forward {
            network,
            isa,
            rounded: Some(rounded),
        };
        let trained = loss.trained_layers(network);
        let mut upcoming = slice.chunks(BLOCK).skip(1);
        self.sums = LossSums::default();

        for span in slice.chunks(BLOCKS_PER_SPAN * BLOCK) {
            for (place, block) in span.chunks(BLOCK).enumerate() {
                stop.check()?;
                let row = |sample| (loss.input(sample), loss.outputs(sample, network));
                forward.run(block.iter().copied().map(row), &mut self.activations);
                self.differentiate_loss(pass, block, upcoming.next().unwrap_or_default());

                for index in trained.clone().rev() {
                    if index == 0 {
                        self.note_inputs(pass, place, span.len().div_ceil(BLOCK));
                    } else {
                        self.carry_back(pass, index, place);
                    }
                }
            }
            if trained.contains(&0) {
                self.add_first_layer_gradient(pass, span.len());
            }
        }
        Ok(())
    }

    /// Sets the gradient by the outputs of the last layer.
    fn differentiate_loss(&mut self, pass: Pass, block: &[&Sample], next_block: &[&Sample]) {
        let last = pass.network.last();
        let index = pass.network.layers().len() - 1;
        self.output_gradients[index].fill(0.0);
        let outputs = self.activations.outputs(pass.network);
        let gradients = self.output_gradients[index].chunks_exact_mut(last.stride);
        let mut upcoming = next_block.iter();
        for (sample, (outputs, gradient)) in block.iter().zip(outputs.zip(gradients)) {
            // Shuffled samples are far from the cache, and here there is work to do meanwhile.
            if let Some(later) = upcoming.next() {
                pass.loss.prefetch(later, pass.network);
            }
            let sums = &mut self.sums;
            pass.loss.differentiate(sample, outputs, gradient, sums);
        }
    }

    /// Adds the gradient of a later layer's parameters, and sets the output gradients of the layer
    /// below, for the block at this `place` in its span. The ReLU lets only the active units' through.
    fn carry_back(&mut self, pass: Pass, index: usize, place: usize) {
        let below = pass.network.layers()[index - 1];
        let layer = pass.network.layers()[index];
        let wanted = &self.activations.wanted;
        let rows = wanted.len();
        let first_row = if index == 1 { place * BLOCK } else { 0 };
        let (lower, upper) = self.output_gradients.split_at_mut(index);
        let input_gradients =
            &mut lower[index - 1][first_row * below.stride..][..rows * below.stride];
        let output_gradients = &upper[0][..rows * layer.stride];
        let inputs = &self.activations.values[index - 1];
        let masks = &self.activations.masks[index];

        // Each active unit pays for a crowded layer.
        let allowed = pass.loss.active_units();
        let mut penalties = [0.0; BLOCK];
        pass.isa.vectorize(
            #[inline(always)]
            || {
                for (penalty, mask) in penalties[..rows]
                    .iter_mut()
                    .zip(masks.chunks_exact(below.words()))
                {
                    let active = mask.iter().map(|word| word.count_ones()).sum::<u32>() as f32;
                    let surplus = (active / below.outputs as f32 - allowed).max(0.0);
                    *penalty = CROWDING_WEIGHT * surplus;
                    self.sums.active_units += active;
                }
            },
        );
        self.sums.units += (rows * below.outputs) as f32;

        let all = &[layer.stride; BLOCK][..rows];
        pass.isa.backward(Backward {
            columns: if layer == pass.network.last() {
                wanted
            } else {
                all
            },
            weights: &pass.network.parameters[layer.weights()],
            width: layer.stride,
            inputs,
            input_width: below.stride,
            masks,
            output_gradients,
            penalties: &penalties,
            input_gradients,
            weight_gradients: &mut self.gradient[layer.weights()],
        });

        // A bias is the weight of an input that is one in every sample.
        let always_one = Sparse {
            masks: &[u64::MAX],
            values: None,
        };
        let bias_gradient = &mut self.gradient[layer.bias()];
        pass.isa.product(
            always_one,
            output_gradients,
            layer.stride,
            &all[..1],
            None,
            bias_gradient,
        );
    }

    /// Notes which samples have each input, for the block at this `place` among the span's `blocks`.
    fn note_inputs(&mut self, pass: Pass, place: usize, blocks: usize) {
        let inputs = pass.network.layers()[0].inputs;
        let words = inputs.div_ceil(WORD);
        let masks = &self.activations.masks[0][..self.activations.wanted.len() * words];
        for word in 0..words {
            let square = pass.isa.transposed(masks, words, word);
            for (input, samples) in (WORD * word..inputs).zip(square) {
                self.samples_by_input[input * blocks + place] = samples;
            }
        }
        // The bias is one in every sample.
        self.samples_by_input[inputs * blocks + place] = u64::MAX;
    }

    /// Adds the first layer's gradient for a span of so many `rows`. Its inputs are zeros and ones,
    /// so a weight's gradient is the sum of the output gradients of the samples that have its input.
    fn add_first_layer_gradient(&mut self, pass: Pass, rows: usize) {
        let layer = pass.network.layers()[0];
        let output_gradients = &self.output_gradients[0][..rows * layer.stride];
        self.rounded_gradients
            .set(pass.isa, output_gradients, layer.stride);
        let gradient = &mut self.gradient[layer.weights().start..layer.bias().end];
        let inputs = &self.samples_by_input;
        pass.isa
            .rounded_product(inputs, &self.rounded_gradients, None, gradient);
    }
}
