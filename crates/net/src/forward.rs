//! The forward pass.

use std::cell::Cell;

use zugzwang_env::observation::Bits;

use crate::{
    floats::{Floats, LINE},
    kernel::{Isa, Rounded, Sparse, Start},
    network::Network,
};

/// The most rows in one pass: a mask over them is one word, and they stay in the cache.
pub const BLOCK: usize = 64;

/// A network, and how to run it.
#[derive(Clone, Copy)]
pub struct Forward<'a> {
    /// The network.
    pub network: &'a Network,
    /// The instructions to use.
    pub isa: Isa,
    /// What [`Network::round_first_layer`] gave, if that is to stand in for the first layer.
    pub rounded: Option<&'a Rounded>,
}

impl<'a> Forward<'a> {
    /// With the fastest instructions, and no rounding.
    #[inline]
    pub fn exact(network: &'a Network) -> Self {
        Self {
            network,
            isa: Isa::best(),
            rounded: None,
        }
    }

    /// Runs at most [`BLOCK`] rows through the network, into `activations`.
    pub fn run<'b>(self, inputs: impl Iterator<Item = &'b Bits>, activations: &mut Activations) {
        activations.set_inputs(self.network, inputs);
        self.run_layers(self.network.last().outputs, activations);
    }

    /// Calls `each` with the index and the first `wanted` outputs of every row of `inputs`.
    pub fn evaluate(self, inputs: &[Bits], wanted: usize, mut each: impl FnMut(usize, &[f32])) {
        thread_local! {
            /// Kept between calls: for a few rows, clearing new room costs more than the pass.
            static SPARE: Cell<Activations> = Cell::default();
        }
        let network = self.network;
        let mut activations = SPARE.take();
        activations.make_room(network);

        for (block, inputs) in inputs.chunks(BLOCK).enumerate() {
            activations.set_inputs(network, inputs.iter());
            self.run_layers(wanted, &mut activations);
            let outputs = &activations.values[network.layers().len() - 1];
            let rows = outputs.chunks_exact(network.last().stride);
            for (row, outputs) in rows.take(inputs.len()).enumerate() {
                each(block * BLOCK + row, &outputs[..wanted]);
            }
        }
        SPARE.set(activations);
    }

    /// Works from the inputs in `activations` to the first `wanted` outputs.
    fn run_layers(self, wanted: usize, activations: &mut Activations) {
        let Activations {
            values,
            masks,
            rows,
        } = activations;
        let layers = self.network.layers();
        let parameters = &self.network.parameters;
        let first_outputs = &mut values[0][..*rows * layers[0].stride];
        self.run_first_layer(&masks[0], first_outputs);

        for (index, layer) in layers.iter().enumerate().skip(1) {
            let below = layers[index - 1];
            let (earlier, later) = values.split_at_mut(index);
            let inputs = &mut earlier[index - 1][..*rows * below.stride];
            self.isa.mask(inputs, below.stride, true, &mut masks[index]);

            let inputs = Sparse {
                masks: &masks[index],
                words: below.words(),
                values: Some((inputs, [below.stride, 1])),
            };
            let outputs = &mut later[0][..*rows * layer.stride];
            let bias = Start::Bias(&parameters[layer.bias()]);
            let weights = &parameters[layer.weights()];
            let columns = if index + 1 < layers.len() {
                layer.stride
            } else {
                wanted.next_multiple_of(LINE)
            };
            self.isa
                .partial_product(inputs, weights, layer.stride, columns, bias, outputs);
        }
    }

    fn run_first_layer(self, masks: &[u64], outputs: &mut [f32]) {
        let layer = self.network.layers()[0];
        let parameters = &self.network.parameters;
        let bias = &parameters[layer.bias()];
        if let Some(rounded) = self.rounded {
            self.isa
                .rounded_product(masks, rounded, Some(bias), outputs);
        } else {
            let inputs = Sparse {
                masks,
                words: layer.inputs.div_ceil(64),
                values: None,
            };
            let weights = &parameters[layer.weights()];
            self.isa
                .product(inputs, weights, layer.stride, Start::Bias(bias), outputs);
        }
    }
}

/// What one forward pass computed, and the backward pass needs.
#[derive(Clone, Debug, Default)]
pub struct Activations {
    /// Each layer's outputs, in rows of its stride.
    pub values: Vec<Floats>,
    /// For each layer, which of its inputs are not zero.
    pub masks: Vec<Vec<u64>>,
    /// The rows of the pass.
    pub rows: usize,
}

impl Activations {
    /// Room for passes of `network`.
    pub fn new(network: &Network) -> Self {
        let mut activations = Self::default();
        activations.make_room(network);
        activations
    }

    /// The first layer's masks are its inputs.
    #[inline]
    fn set_inputs<'a>(&mut self, network: &Network, inputs: impl Iterator<Item = &'a Bits>) {
        let words = network.layers()[0].inputs.div_ceil(64);
        let masks = &mut self.masks[0];
        let mut end = 0;
        for bits in inputs {
            // Two words at a time: a copy of unknown length would be a call, and cost more.
            for (index, pair) in bits.words().as_chunks::<2>().0.iter().enumerate() {
                if 2 * index < words {
                    masks[end + 2 * index..][..2].copy_from_slice(pair);
                }
            }
            end += words;
        }
        self.rows = end / words;
    }

    /// Grows whatever is too small for a block of `network`.
    fn make_room(&mut self, network: &Network) {
        for (index, layer) in network.layers().iter().enumerate() {
            if index == self.values.len() {
                self.values.push(Floats::default());
                self.masks.push(Vec::new());
            }
            if self.values[index].len() < BLOCK * layer.stride {
                self.values[index] = Floats::zeros(BLOCK * layer.stride);
            }
            // One word more, for the last pair of an odd number.
            let words = BLOCK * layer.inputs.div_ceil(64) + 1;
            if self.masks[index].len() < words {
                self.masks[index].resize(words, 0);
            }
        }
    }
}
