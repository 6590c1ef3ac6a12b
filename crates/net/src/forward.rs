//! The forward pass.

use std::cell::Cell;

use zugzwang_env::observation::Bits;

use crate::{
    floats::Floats,
    kernel::{Isa, Rounded, Sparse},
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

    /// Runs at most [`BLOCK`] rows through the network, into `activations`. Each comes with the
    /// number of outputs that are wanted of it, from the first on.
    pub fn run<'b>(
        self,
        rows: impl Iterator<Item = (&'b Bits, usize)>,
        activations: &mut Activations,
    ) {
        activations.set_inputs(self.network, rows);
        self.run_layers(activations);
    }

    /// Calls `each` with the index and the outputs of every row of `inputs`: as many as are `wanted`
    /// for that index.
    pub fn evaluate(
        self,
        inputs: &[Bits],
        wanted: impl Fn(usize) -> usize,
        mut each: impl FnMut(usize, &[f32]),
    ) {
        thread_local! {
            /// Kept between calls: for a few rows, clearing new room costs more than the pass.
            static SPARE: Cell<Activations> = Cell::default();
        }
        let network = self.network;
        let mut activations = SPARE.take();
        activations.make_room(network);

        for (first, inputs) in (0..).step_by(BLOCK).zip(inputs.chunks(BLOCK)) {
            self.run(inputs.iter().zip((first..).map(&wanted)), &mut activations);
            for (row, outputs) in activations.outputs(network).enumerate() {
                each(first + row, outputs);
            }
        }
        SPARE.set(activations);
    }

    fn run_layers(self, activations: &mut Activations) {
        let Activations {
            values,
            masks,
            wanted,
        } = activations;
        let (rows, layers) = (wanted.len(), self.network.layers());
        for (index, layer) in layers.iter().enumerate() {
            let (earlier, later) = values.split_at_mut(index);
            let outputs = &mut later[0][..rows * layer.stride];
            let bias = Some(&self.network.parameters[layer.bias()]);
            if let (0, Some(rounded)) = (index, self.rounded) {
                self.isa.rounded_product(&masks[0], rounded, bias, outputs);
                continue;
            }
            // The first layer's inputs are zeros and ones, so its masks say all.
            let values = earlier.last_mut().map(|inputs| {
                let stride = layers[index - 1].stride;
                let inputs = &mut inputs[..rows * stride];
                self.isa.rectify(inputs, stride, &mut masks[index]);
                (&*inputs, stride)
            });
            let masks = &masks[index];
            let weights = &self.network.parameters[layer.weights()];
            let all = &[layer.stride; BLOCK][..rows];
            let columns = if index + 1 < layers.len() {
                all
            } else {
                &wanted[..]
            };
            let inputs = Sparse { masks, values };
            self.isa
                .product(inputs, weights, layer.stride, columns, bias, outputs);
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
    /// For each row of the pass, the outputs that were wanted.
    pub wanted: Vec<usize>,
}

impl Activations {
    /// Room for passes of `network`.
    pub fn new(network: &Network) -> Self {
        let mut activations = Self::default();
        activations.make_room(network);
        activations
    }

    /// The outputs that were wanted of `network` in each row.
    #[inline]
    pub fn outputs(&self, network: &Network) -> impl Iterator<Item = &[f32]> {
        let rows = self.values[network.layers().len() - 1].chunks_exact(network.last().stride);
        rows.zip(&self.wanted).map(|(row, &wanted)| &row[..wanted])
    }

    /// The first layer's masks are its inputs.
    #[inline]
    fn set_inputs<'a>(&mut self, network: &Network, rows: impl Iterator<Item = (&'a Bits, usize)>) {
        let words = network.layers()[0].inputs.div_ceil(64);
        let masks = &mut self.masks[0];
        self.wanted.clear();
        for (bits, wanted) in rows {
            let end = self.wanted.len() * words;
            // Two words at a time: a copy of unknown length would be a call, and cost more.
            for (index, pair) in bits.words().as_chunks::<2>().0.iter().enumerate() {
                if 2 * index < words {
                    masks[end + 2 * index..][..2].copy_from_slice(pair);
                }
            }
            self.wanted.push(wanted);
        }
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
