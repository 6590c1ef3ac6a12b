//! Rows of weights in 16 bits, for products whose left side is zeros and ones.
//!
//! Such a product only adds rows up, and waits on the cache to deliver them. Whole numbers of half
//! the size arrive twice as fast, and their sum is the same in any order and on any processor.

use super::{
    Isa,
    lanes::Lanes,
    tiles::{Tiled, in_one_register, words_of},
};
use crate::floats::{Floats, LINE, ROUNDER};

/// The most that a column's weights of one sign add up to, in steps. What is left of an `i16`'s
/// range holds the half step that rounding may add to each of [`Rounded::MAX_ROWS`].
const REACH: f32 = 32_000.0;
/// Added to every column's size, so that one of zeros has a step to divide by.
const LEAST_SIZE: f32 = 1e-30;

/// A matrix whose entries are rounded to whole steps, with a step for each column.
///
/// The steps are so large that no choice of rows can add up to more than 16 bits hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rounded {
    /// Rows of [`half_width`] words, seen as `u32`. A word holds its own column in its low half,
    /// and the column that is `half_width` further on in its high half.
    pairs: Floats,
    steps: Floats,
    rows: usize,
}

/// The words in a row of `width` columns: whole cache lines.
pub(super) fn half_width(width: usize) -> usize {
    (width / 2).next_multiple_of(LINE)
}

impl Rounded {
    /// The most rows that can be rounded together.
    pub const MAX_ROWS: usize = 1024;

    /// Becomes `matrix`, whose rows have `width` entries, a multiple of 16. It keeps its room.
    pub fn set(&mut self, isa: Isa, matrix: &[f32], width: usize) {
        assert!(width.is_multiple_of(LINE) && matrix.len().is_multiple_of(width));
        self.rows = matrix.len() / width;
        assert!(self.rows <= Self::MAX_ROWS);
        if self.steps.len() != width {
            self.steps = Floats::zeros(width);
        }
        if self.pairs.len() < self.rows * half_width(width) {
            self.pairs = Floats::zeros(self.rows * half_width(width));
        }
        let pairs = bytemuck::must_cast_slice_mut(&mut self.pairs);
        isa.vectorize(
            #[inline(always)]
            || {
                for (line, steps) in self.steps.as_chunks_mut().0.iter_mut().enumerate() {
                    *steps = steps_for(matrix.as_chunks().0, width / LINE, line);
                }
                round(matrix, &self.steps, pairs);
            },
        );
    }

    /// Each column's step. No entry is off by more than half of it.
    pub fn steps(&self) -> &[f32] {
        &self.steps
    }

    pub(super) fn rows(&self) -> usize {
        self.rows
    }
}

type Line = [f32; LINE];

#[inline(always)]
fn round(matrix: &[f32], steps: &[f32], pairs: &mut [u32]) {
    let width = steps.len();
    let half_width = half_width(width);
    let per_step: Vec<f32> = steps.iter().map(|step| step.recip()).collect();
    let (per_low_step, per_high_step) = per_step.split_at(half_width);
    let count = |entry: f32, per_step: f32| (entry * per_step + ROUNDER).to_bits();

    let rows = matrix.chunks_exact(width);
    for (row, words) in rows.zip(pairs.chunks_exact_mut(half_width)) {
        let (low, high) = row.split_at(half_width);
        for (word, (&entry, &per_step)) in words.iter_mut().zip(low.iter().zip(per_low_step)) {
            *word = count(entry, per_step) & 0xffff;
        }
        for (word, (&entry, &per_step)) in words.iter_mut().zip(high.iter().zip(per_high_step)) {
            *word |= count(entry, per_step) << 16;
        }
    }
}

/// The steps of one `line` of the columns. An entry that is not finite spoils its column's step,
/// and so every sum of that column, which lets it be noticed.
#[inline(always)]
fn steps_for(matrix: &[Line], lines: usize, line: usize) -> Line {
    let mut sums = [0.0; LINE];
    let mut sizes = [0.0; LINE];
    for row in matrix.chunks_exact(lines) {
        for lane in 0..LINE {
            sums[lane] += row[line][lane];
            sizes[lane] += row[line][lane].abs();
        }
    }
    std::array::from_fn(|lane| {
        let of_the_larger_sign = (sizes[lane] + sums[lane].abs()) / 2.0;
        (of_the_larger_sign + LEAST_SIZE) / REACH
    })
}

/// See [`Isa::rounded_product`]. Its tiles are of words, so each yields twice as many columns.
pub(super) struct Product<'a> {
    pub masks: &'a [u64],
    pub right: &'a Rounded,
    pub bias: Option<&'a [f32]>,
    pub output: &'a mut [f32],
}

impl Tiled for Product<'_> {
    #[inline(always)]
    unsafe fn tile<V: Lanes, const N: usize>(&mut self, first: usize) {
        let Self { right, bias, .. } = *self;
        let steps = right.steps();
        let half_width = half_width(steps.len());
        let pairs: &[u32] = bytemuck::must_cast_slice(&right.pairs);
        let outputs = self.output.chunks_exact_mut(steps.len());
        let masks = self.masks.chunks_exact(right.rows.div_ceil(64));
        for (output, mask) in outputs.zip(masks) {
            // SAFETY: a set bit is below `right.rows`, so it names a row of `pairs`, and the tile
            // lies within it. A column that has a step is in the output and the bias too.
            unsafe {
                let mut sums = [V::zero_pairs(); N];
                for (base, ones) in words_of(mask, right.rows) {
                    let pairs = pairs.as_ptr().add(base * half_width + first);
                    for row in ones {
                        let row = in_one_register(pairs.add(row * half_width));
                        for (index, sum) in sums.iter_mut().enumerate() {
                            *sum = V::add_pairs(*sum, row.add(index * V::WIDTH));
                        }
                    }
                }

                let output = output.as_mut_ptr();
                let start = bias.map_or(output.cast_const(), <[f32]>::as_ptr);
                for (index, sum) in sums.into_iter().enumerate() {
                    let low = first + index * V::WIDTH;
                    let high = low + half_width;
                    store(V::low_halves(sum), steps, start, output, low);
                    if high < steps.len() {
                        store(V::high_halves(sum), steps, start, output, high);
                    }
                }
            }
        }
    }
}

/// Writes `start` + `counts` × their steps to a row of the output, from `column`.
#[inline(always)]
unsafe fn store<V: Lanes>(
    counts: V,
    steps: &[f32],
    start: *const f32,
    output: *mut f32,
    column: usize,
) {
    // SAFETY: the caller promises the instructions, and a whole vector from `column`.
    unsafe {
        let initial = V::load(start.add(column));
        let steps = V::load(steps.as_ptr().add(column));
        counts.mul_add(steps, initial).store(output.add(column));
    }
}
