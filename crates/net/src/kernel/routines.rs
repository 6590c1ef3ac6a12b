//! The kernels, written once for any vector type. Their safe callers check the shapes.

use std::hint::black_box;

use super::{Sparse, Start, lanes::Lanes};

/// Works through the output's columns in tiles of as many vectors as stay in registers.
#[inline(always)]
pub(super) unsafe fn product<V: Lanes>(
    left: Sparse,
    right: &[f32],
    width: usize,
    columns: usize,
    start: Start,
    output: &mut [f32],
) {
    let mut first = 0;
    while first < columns {
        // SAFETY: the caller checked the shapes, and each tile ends within `columns`.
        first += unsafe {
            match (columns - first) / V::WIDTH {
                16.. if V::REGISTERS >= 32 => {
                    tile::<V, 16>(left, right, width, start, output, first)
                }
                8.. => tile::<V, 8>(left, right, width, start, output, first),
                7 => tile::<V, 7>(left, right, width, start, output, first),
                6 => tile::<V, 6>(left, right, width, start, output, first),
                5 => tile::<V, 5>(left, right, width, start, output, first),
                4 => tile::<V, 4>(left, right, width, start, output, first),
                3 => tile::<V, 3>(left, right, width, start, output, first),
                2 => tile::<V, 2>(left, right, width, start, output, first),
                _ => tile::<V, 1>(left, right, width, start, output, first),
            }
        };
    }
}

/// Computes `N` vectors of each output row, from column `first`. Returns the columns done.
#[inline(always)]
unsafe fn tile<V: Lanes, const N: usize>(
    left: Sparse,
    right: &[f32],
    width: usize,
    start: Start,
    output: &mut [f32],
    first: usize,
) -> usize {
    let depth = right.len() / width;
    let words = depth.div_ceil(64);
    let last_word = u64::MAX >> (64 * words - depth);
    for (row, (output, masks)) in output
        .chunks_exact_mut(width)
        .zip(left.masks.chunks_exact(left.words))
        .enumerate()
    {
        // SAFETY: the tile lies within a row of the output, the bias and `right`. A set bit is
        // below `depth`, so it names a row of `right` and an entry of `left` that the caller checked.
        unsafe {
            let output = output.as_mut_ptr().add(first);
            let mut sums = [V::splat(0.0); N];
            let initial = match start {
                Start::Zero => None,
                Start::Bias(bias) => Some(bias.as_ptr().add(first)),
                Start::Output if words == 1 && masks[0] == 0 => continue,
                Start::Output => Some(output.cast_const()),
            };
            if let Some(initial) = initial {
                for (index, sum) in sums.iter_mut().enumerate() {
                    *sum = V::load(initial.add(index * V::WIDTH));
                }
            }
            for (word, &mask) in masks[..words].iter().enumerate() {
                let mut mask = if word + 1 == words {
                    mask & last_word
                } else {
                    mask
                };
                let right = right.as_ptr().add(64 * word * width + first);
                if let Some((values, [row_step, column_step])) = left.values {
                    let values = values
                        .as_ptr()
                        .add(row * row_step + 64 * word * column_step);
                    while mask != 0 {
                        let column = mask.trailing_zeros() as usize;
                        mask &= mask - 1;
                        let factor = V::splat(*values.add(column * column_step));
                        for (index, sum) in sums.iter_mut().enumerate() {
                            *sum = V::load(right.add(column * width + index * V::WIDTH))
                                .mul_add(factor, *sum);
                        }
                    }
                } else {
                    while mask != 0 {
                        let column = mask.trailing_zeros() as usize;
                        mask &= mask - 1;
                        for (index, sum) in sums.iter_mut().enumerate() {
                            *sum = V::load(right.add(column * width + index * V::WIDTH)).add(*sum);
                        }
                    }
                }
            }
            for (index, sum) in sums.into_iter().enumerate() {
                sum.store(output.add(index * V::WIDTH));
            }
        }
    }
    N * V::WIDTH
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
