//! The kernels, written once for any vector type. Their safe callers check the shapes.

use std::ops::Range;

use super::{
    Backward, Sparse,
    lanes::Lanes,
    tiles::{Ones, Tiled, in_one_register, words_of},
};

/// See [`Isa::product`](super::Isa::product).
pub(super) struct Product<'a> {
    pub left: Sparse<'a>,
    pub right: &'a [f32],
    pub width: usize,
    /// A mask of the rows to work on.
    pub rows: u64,
    pub bias: Option<&'a [f32]>,
    pub output: &'a mut [f32],
}

impl Tiled for Product<'_> {
    #[inline(always)]
    unsafe fn tile<V: Lanes, const N: usize>(&mut self, first: usize) {
        let (left, right, width) = (self.left, self.right, self.width);
        let depth = right.len() / width;
        for row in Ones(self.rows) {
            let mask = &left.masks[row * depth.div_ceil(64)..];
            // SAFETY: the tile lies within a row of the output, the bias and `right`. A set bit is
            // below `depth`, so it names a row of `right` and an entry of `left` that the caller checked.
            unsafe {
                let output = self.output.as_mut_ptr().add(row * width);
                let start = self.bias.map_or(output.cast_const(), <[f32]>::as_ptr);
                let mut sums: [V; N] = load(start.add(first));
                for (base, ones) in words_of(mask, depth) {
                    let right = right.as_ptr().add(base * width + first);
                    if let Some((values, stride)) = left.values {
                        let values = values.as_ptr().add(row * stride + base);
                        for column in ones {
                            let factor = V::splat(*values.add(column));
                            let terms: [V; N] = load(in_one_register(right.add(column * width)));
                            for index in 0..N {
                                sums[index] = terms[index].mul_add(factor, sums[index]);
                            }
                        }
                    } else {
                        for column in ones {
                            let terms: [V; N] = load(in_one_register(right.add(column * width)));
                            for index in 0..N {
                                sums[index] = terms[index].add(sums[index]);
                            }
                        }
                    }
                }
                store(sums, output.add(first));
            }
        }
    }
}

/// The backward pass for up to 64 inputs of a layer. It takes one input at a time, so that the
/// gradient of its weights stays in registers, and the weights in the nearest cache.
pub(super) struct Inputs<'a, 'b> {
    pub layer: &'a mut Backward<'b>,
    pub range: Range<usize>,
    /// For each of them, a mask of the samples in which it counts.
    pub samples: &'a [u64; 64],
    /// A mask of the samples to work on.
    pub rows: u64,
}

impl Tiled for Inputs<'_, '_> {
    #[inline(always)]
    unsafe fn tile<V: Lanes, const N: usize>(&mut self, first: usize) {
        let Backward {
            weights,
            width,
            inputs,
            input_width,
            output_gradients,
            penalties,
            ..
        } = *self.layer;
        let weight_gradients = self.layer.weight_gradients.as_mut_ptr();
        let input_gradients = self.layer.input_gradients.as_mut_ptr();
        for (input, samples) in self.range.clone().zip(self.samples) {
            let samples = samples & self.rows;
            if samples == 0 {
                continue;
            }
            // SAFETY: the tile lies within a row of the weights and of both their gradients and the
            // outputs'. The input has a row of weights, and the caller checked each sample's rows.
            unsafe {
                let weights = weights.as_ptr().add(input * width + first);
                let weight_gradients = weight_gradients.add(input * width + first);
                let mut by_weights: [V; N] = load(weight_gradients);
                for sample in Ones(samples) {
                    let place = sample * input_width + input;
                    let value = V::splat(*inputs.get_unchecked(place));
                    let by_outputs = output_gradients.as_ptr().add(sample * width + first);
                    let (by_outputs, weights) =
                        (in_one_register(by_outputs), in_one_register(weights));
                    // Two sums, so that each waits half as long for itself.
                    let mut by_input = [V::splat(0.0); 2];
                    for (index, by_weight) in by_weights.iter_mut().enumerate() {
                        let by_output = V::load(by_outputs.add(index * V::WIDTH));
                        let weight = V::load(weights.add(index * V::WIDTH));
                        *by_weight = by_output.mul_add(value, *by_weight);
                        by_input[index % 2] = by_output.mul_add(weight, by_input[index % 2]);
                    }
                    let so_far = match first {
                        0 => *penalties.get_unchecked(sample),
                        _ => *input_gradients.add(place),
                    };
                    *input_gradients.add(place) = so_far + by_input[0].add(by_input[1]).sum();
                }
                store(by_weights, weight_gradients);
            }
        }
    }
}

/// Writes `vectors` to `to`.
#[inline(always)]
unsafe fn store<V: Lanes, const N: usize>(vectors: [V; N], to: *mut f32) {
    for (index, vector) in vectors.into_iter().enumerate() {
        // SAFETY: the caller promises the instructions, and room for so many floats.
        unsafe { vector.store(to.add(index * V::WIDTH)) }
    }
}

/// The `N` vectors at `from`.
#[inline(always)]
unsafe fn load<V: Lanes, const N: usize>(from: *const f32) -> [V; N] {
    // SAFETY: the caller promises the instructions, and so many floats.
    unsafe {
        // No closure here: one would be compiled without the instructions.
        let mut vectors = [V::splat(0.0); N];
        for (index, vector) in vectors.iter_mut().enumerate() {
            *vector = V::load(from.add(index * V::WIDTH));
        }
        vectors
    }
}

#[inline(always)]
pub(super) unsafe fn rectify<V: Lanes>(values: &mut [f32], width: usize, masks: &mut [u64]) {
    for (row, masks) in values
        .chunks_exact_mut(width)
        .zip(masks.chunks_exact_mut(width.div_ceil(64)))
    {
        let (whole, rest) = row.as_chunks_mut::<64>();
        // SAFETY: the caller promises the instructions.
        unsafe {
            for (values, mask) in whole.iter_mut().zip(masks.iter_mut()) {
                *mask = mask_word::<V>(values);
            }
            if let Some(mask) = masks.get_mut(whole.len()) {
                *mask = mask_word::<V>(rest);
            }
        }
    }
}

/// Rectifies at most 64 values, and gives their mask.
#[inline(always)]
unsafe fn mask_word<V: Lanes>(values: &mut [f32]) -> u64 {
    let mut bits = 0;
    for (index, vector) in values.chunks_exact_mut(V::WIDTH).enumerate() {
        // SAFETY: the caller promises the instructions, and the chunk is one vector.
        unsafe {
            let lanes = V::load(vector.as_ptr()).rectified();
            lanes.store(vector.as_mut_ptr());
            bits |= lanes.non_zero() << (index * V::WIDTH);
        }
    }
    bits
}
