use std::{cell::Cell, ops::Range};

use zugzwang_env::observation::Bits;
use zugzwang_files::{InputError, refuse};

use crate::{
    floats::{Floats, LINE},
    kernel::{Isa, Sparse, Start},
};

/// The most rows in one pass: a mask over them is one word, and they stay in the cache.
pub const BLOCK: usize = 64;

/// Where one layer's parameters are: a row of weights for each input, then a row of biases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layer {
    /// The number of inputs.
    pub inputs: usize,
    /// The number of outputs.
    pub outputs: usize,
    /// The length of a row: the outputs, and zeros up to a whole cache line.
    pub stride: usize,
    offset: usize,
}

impl Layer {
    /// The place of the weights among the parameters.
    #[inline]
    pub fn weights(&self) -> Range<usize> {
        self.offset..self.offset + self.inputs * self.stride
    }

    /// The place of the biases among the parameters.
    #[inline]
    pub fn bias(&self) -> Range<usize> {
        self.weights().end..self.weights().end + self.stride
    }

    /// The place of the weight from `input` to `output`. The input after the last is the bias.
    #[inline]
    pub fn at(&self, input: usize, output: usize) -> usize {
        self.offset + input * self.stride + output
    }

    /// The words in the mask of one row of outputs.
    #[inline]
    pub fn words(&self) -> usize {
        self.stride.div_ceil(64)
    }
}

/// Dense layers with a ReLU between each two, over inputs of zeros and ones.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    layers: Vec<Layer>,
    /// Every layer's weights and biases.
    pub parameters: Floats,
}

impl Network {
    /// The widest layer allowed.
    pub const MAX_WIDTH: usize = 1024;
    /// The most hidden layers allowed.
    pub const MAX_HIDDEN: usize = 4;

    /// Checks that `hidden` are widths that a network may have.
    pub fn check_hidden(hidden: &[usize]) -> Result<(), InputError> {
        if !(1..=Self::MAX_HIDDEN).contains(&hidden.len()) {
            refuse!(
                "there are {} hidden layers; a network has from 1 to {}",
                hidden.len(),
                Self::MAX_HIDDEN
            );
        }
        if let Some(width) = hidden
            .iter()
            .find(|width| !(1..=Self::MAX_WIDTH).contains(width))
        {
            refuse!(
                "a layer is {width} wide; the width is from 1 to {}",
                Self::MAX_WIDTH
            );
        }
        Ok(())
    }

    /// A network of zeros with these widths, the inputs first.
    pub fn zeros(widths: &[usize]) -> Self {
        let mut offset = 0;
        let layer = |pair: &[usize]| {
            let layer = Layer {
                inputs: pair[0],
                outputs: pair[1],
                stride: pair[1].next_multiple_of(LINE),
                offset,
            };
            offset = layer.bias().end;
            layer
        };
        let layers = widths.windows(2).map(layer).collect();
        Self {
            layers,
            parameters: Floats::zeros(offset),
        }
    }

    /// The layers, from the inputs on.
    #[inline]
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The output layer.
    #[inline]
    pub fn last(&self) -> Layer {
        self.layers[self.layers.len() - 1]
    }

    /// The number of inputs, then each layer's number of outputs.
    pub fn widths(&self) -> Vec<usize> {
        std::iter::once(self.layers[0].inputs)
            .chain(self.layers.iter().map(|layer| layer.outputs))
            .collect()
    }

    /// A layer's weights, a row for each output and without padding, and its biases.
    pub fn dense(&self, layer: &Layer) -> (Vec<f32>, Vec<f32>) {
        let row =
            |output| (0..layer.inputs).map(move |input| self.parameters[layer.at(input, output)]);
        (
            (0..layer.outputs).flat_map(row).collect(),
            self.parameters[layer.bias()][..layer.outputs].to_vec(),
        )
    }

    /// Sets a layer from what [`dense`](Self::dense) gives.
    pub fn set_dense(&mut self, layer: &Layer, weights: &[f32], bias: &[f32]) {
        for (index, &weight) in weights.iter().enumerate() {
            self.parameters[layer.at(index % layer.inputs, index / layer.inputs)] = weight;
        }
        self.parameters[layer.bias()][..layer.outputs].copy_from_slice(bias);
    }

    /// Runs at most [`BLOCK`] rows through the network, into `activations`.
    pub fn forward<'a>(
        &self,
        isa: Isa,
        inputs: impl Iterator<Item = &'a Bits>,
        activations: &mut Activations,
    ) {
        self.forward_to(self.last().outputs, isa, inputs, activations);
    }

    /// Like [`forward`](Self::forward), for only the first `wanted` outputs.
    fn forward_to<'a>(
        &self,
        wanted: usize,
        isa: Isa,
        inputs: impl Iterator<Item = &'a Bits>,
        activations: &mut Activations,
    ) {
        let Activations {
            values,
            masks,
            rows,
        } = activations;
        let input_words = self.layers[0].inputs.div_ceil(64);
        masks[0].clear();
        for bits in inputs {
            masks[0].extend_from_slice(&bits.words()[..input_words]);
        }
        *rows = masks[0].len() / input_words;

        for (index, layer) in self.layers.iter().enumerate() {
            let (earlier, later) = values.split_at_mut(index);
            let left = match index
                .checked_sub(1)
                .map(|below| (&earlier[below], self.layers[below]))
            {
                Some((values, below)) => Sparse {
                    masks: &masks[index],
                    words: below.words(),
                    values: Some((values, [below.stride, 1])),
                },
                None => Sparse {
                    masks: &masks[0],
                    words: input_words,
                    values: None,
                },
            };
            let outputs = &mut later[0][..*rows * layer.stride];
            let bias = Start::Bias(&self.parameters[layer.bias()]);
            let weights = &self.parameters[layer.weights()];
            if index + 1 < self.layers.len() {
                isa.product(left, weights, layer.stride, bias, outputs);
                isa.mask(outputs, layer.stride, true, &mut masks[index + 1]);
            } else {
                let columns = wanted.next_multiple_of(LINE);
                isa.partial_product(left, weights, layer.stride, columns, bias, outputs);
            }
        }
    }

    /// Calls `each` with the index and the first `wanted` outputs of every row of `inputs`.
    pub fn evaluate(
        &self,
        isa: Isa,
        inputs: &[Bits],
        wanted: usize,
        mut each: impl FnMut(usize, &[f32]),
    ) {
        thread_local! {
            /// Kept between calls: for a few rows, clearing new room costs more than the pass.
            static SPARE: Cell<Activations> = Cell::default();
        }
        let mut activations = SPARE.take();
        activations.make_room(self);

        let stride = self.last().stride;
        for (block, inputs) in inputs.chunks(BLOCK).enumerate() {
            self.forward_to(wanted, isa, inputs.iter(), &mut activations);
            let outputs = activations.values[self.layers.len() - 1].chunks_exact(stride);
            for (row, outputs) in outputs.take(inputs.len()).enumerate() {
                each(block * BLOCK + row, &outputs[..wanted]);
            }
        }
        SPARE.set(activations);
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

    /// Grows whatever is too small for a block of `network`.
    fn make_room(&mut self, network: &Network) {
        for (index, layer) in network.layers.iter().enumerate() {
            if index == self.values.len() {
                self.values.push(Floats::default());
                self.masks.push(Vec::new());
            }
            if self.values[index].len() < BLOCK * layer.stride {
                self.values[index] = Floats::zeros(BLOCK * layer.stride);
            }
            // The first layer's masks are the inputs, which each pass appends.
            let words = BLOCK * layer.inputs.div_ceil(64);
            if index > 0 && self.masks[index].len() < words {
                self.masks[index].resize(words, 0);
            }
        }
    }
}
