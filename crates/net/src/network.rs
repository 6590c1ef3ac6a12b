use std::ops::Range;

use zugzwang_files::{InputError, refuse};

use crate::{
    floats::{Floats, LINE},
    kernel::{Isa, Rounded},
};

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

    /// Sets `rounded` to the weights of the first layer.
    pub fn round_first_layer(&self, isa: Isa, rounded: &mut Rounded) {
        let first = self.layers[0];
        rounded.set(isa, &self.parameters[first.weights()], first.stride);
    }
}
