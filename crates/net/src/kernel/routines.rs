//! The kernels, written once for any vector type. Their safe callers check the shapes.

use std::hint::black_box;

use super::{
    Backward, Sparse, Start,
    lanes::Lanes,
    tiles::{Tiled, in_one_register, words_of},
};

/// See [`Isa::product`](super::Isa::product).
pub(super) struct Product<'a> {
    pub left: Sparse<'a>,
    pub right: &'a [f32],
    pub width: usize,
    pub start: Start<'a>,
    pub output: &'a mut [f32],
}

impl Tiled for Product<'_> {
    #[inline(always)]
    unsafe fn tile<V: Lanes, const N: usize>(&mut self, first: usize) {
        let Self {
            left,
            right,
            width,
            start,
            ..
        } = *self;
        let depth = right.len() / width;
        let outputs = self.output.chunks_exact_mut(width);
        let masks = left.masks.chunks_exact(left.words);
        for (row, (output, mask)) in outputs.zip(masks).enumerate() {
            // SAFETY: the tile lies within a row of the output, the bias and `right`. A set bit is
            // below `depth`, so it names a row of `right` and an entry of `left` that the caller checked.
            unsafe {
                let output = output.as_mut_ptr().add(first);
                let mut sums = match start {
                    Start::Zero => [V::splat(0.0); N],
                    Start::Bias(bias) => load(bias.as_ptr().add(first)),
                    Start::Output if depth <= 64 && mask[0] == 0 => continue,
                    Start::Output => load(output),
                };
                for (base, ones) in words_of(mask, depth) {
                    let right = right.as_ptr().add(base * width + first);
                    if let Some((values, [row_step, column_step])) = left.values {
                        let values = values.as_ptr().add(row * row_step + base * column_step);
                        for column in ones {
                            let factor = V::splat(*values.add(column * column_step));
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
                for (index, sum) in sums.into_iter().enumerate() {
                    sum.store(output.add(index * V::WIDTH));
                }
            }
        }
    }
}

impl Tiled for Backward<'_> {
    #[inline(always)]
    unsafe fn tile<V: Lanes, const N: usize>(&mut self, first: usize) {
        let Self {
            weights,
            width,
            input_width,
            ..
        } = *self;
        let depth = weights.len() / width;
        let weight_gradients = self.weight_gradients.as_mut_ptr();
        let inputs = self.inputs.chunks_exact(input_width);
        let masks = self.masks.chunks_exact(depth.div_ceil(64));
        let by_outputs = self.output_gradients.chunks_exact(width);
        let by_inputs = self.input_gradients.chunks_exact_mut(input_width);
        let samples = inputs.zip(masks).zip(by_outputs.zip(by_inputs));
        for (((inputs, mask), (by_outputs, by_inputs)), &penalty) in samples.zip(self.penalties) {
            // SAFETY: the tile lies within a row of the weights and of both their gradients and the
            // outputs'. A set bit is below `depth`, so it names such a row, and an input.
            unsafe {
                let by_outputs: [V; N] = load(by_outputs.as_ptr().add(first));
                for (base, ones) in words_of(mask, depth) {
                    for one in ones {
                        let input = base + one;
                        let offset = input * width + first;

                        let row: [V; N] = load(in_one_register(weights.as_ptr().add(offset)));
                        let mut by_input = V::splat(0.0);
                        for index in 0..N {
                            by_input = row[index].mul_add(by_outputs[index], by_input);
                        }
                        let so_far = by_inputs.get_unchecked_mut(input);
                        *so_far = by_input.sum() + if first == 0 { penalty } else { *so_far };

                        let value = V::splat(*inputs.get_unchecked(input));
                        let row = in_one_register(weight_gradients.add(offset)).cast_mut();
                        for (index, by_output) in by_outputs.into_iter().enumerate() {
                            let place = row.add(index * V::WIDTH);
                            by_output.mul_add(value, V::load(place)).store(place);
                        }
                    }
                }
            }
        }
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
pub(super) unsafe fn mask<V: Lanes>(
    values: &mut [f32],
    width: usize,
    rectify: bool,
    masks: &mut [u64],
) {
    for (row, masks) in values
        .chunks_exact_mut(width)
        .zip(masks.chunks_exact_mut(width.div_ceil(64)))
    {
        let (whole, rest) = row.as_chunks_mut::<64>();
        // SAFETY: the caller promises the instructions.
        unsafe {
            for (values, mask) in whole.iter_mut().zip(masks.iter_mut()) {
                *mask = mask_word::<V>(values, rectify);
            }
            if let Some(mask) = masks.get_mut(whole.len()) {
                *mask = mask_word::<V>(rest, rectify);
            }
        }
    }
}

/// The mask of at most 64 values.
#[inline(always)]
unsafe fn mask_word<V: Lanes>(values: &mut [f32], rectify: bool) -> u64 {
    let mut bits = 0;
    for (index, vector) in values.chunks_exact_mut(V::WIDTH).enumerate() {
        // SAFETY: the caller promises the instructions, and the chunk is one vector.
        unsafe {
            let mut lanes = V::load(vector.as_ptr());
            if rectify {
                lanes = lanes.rectified();
                lanes.store(vector.as_mut_ptr());
            }
            bits |= lanes.non_zero() << (index * V::WIDTH);
        }
    }
    bits
}

#[inline(always)]
pub(super) unsafe fn spin<V: Lanes>(rounds: usize) -> usize {
    /// Enough to hide the latency on every processor, and few enough for 16 registers.
    const CHAINS: usize = 12;
    // SAFETY: the caller promises the instructions.
    unsafe {
        let mut sums = black_box([V::splat(1.0); CHAINS]);
        let factor = V::splat(black_box(0.5));
        let addend = V::splat(black_box(1.0));
        for _ in 0..rounds {
            for sum in &mut sums {
                *sum = sum.mul_add(factor, addend);
            }
        }
        black_box(sums);
    }
    rounds * CHAINS * V::WIDTH
}
