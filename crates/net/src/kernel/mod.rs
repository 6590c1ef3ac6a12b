//! The vector kernels, and all of the crate's `unsafe`.
//!
//! Observations are mostly zeros, and so are a ReLU layer's outputs and their gradients.
//! So each kernel is given its inputs as bit masks, and does no arithmetic for a zero.

mod lanes;
mod rounded;
mod routines;
#[cfg(test)]
mod tests;
mod tiles;

use std::sync::LazyLock;

pub use rounded::Rounded;
use tiles::{bands, in_tiles};

use crate::floats::LINE;

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Isa(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
}

/// The left side of a product. Only the entries whose mask bit is set count.
#[derive(Clone, Copy)]
pub struct Sparse<'a> {
    /// For each row, just enough words for a bit for each column.
    pub masks: &'a [u64],
    /// The entries, and the length of their rows. Without them every entry is 1.
    pub values: Option<(&'a [f32], usize)>,
}

/// One layer's part of the backward pass, for at most 64 samples.
pub struct Backward<'a> {
    /// For each sample, how many outputs may have a gradient. That of the others must be zero.
    pub columns: &'a [usize],
    /// A row for each input.
    pub weights: &'a [f32],
    /// The length of a row of weights or of outputs: a multiple of 16.
    pub width: usize,
    /// The inputs of each sample.
    pub inputs: &'a [f32],
    /// The length of such a row.
    pub input_width: usize,
    /// For each sample, just enough words for a bit for each input. Only those with a one count.
    pub masks: &'a [u64],
    /// The gradient by each sample's outputs.
    pub output_gradients: &'a [f32],
    /// For each sample, what is added to the gradient by each input that counts.
    pub penalties: &'a [f32],
    /// Gets the gradient by each sample's inputs. It is zero for those that do not count.
    pub input_gradients: &'a mut [f32],
    /// The gradient by the weights is added here.
    pub weight_gradients: &'a mut [f32],
}

/// Evaluates `$body` compiled for `$isa`, with `$lanes` naming its vector type.
macro_rules! dispatch {
    ($isa:expr, $lanes:ident => $body:expr) => {
        match $isa.0 {
            Kind::Portable => {
                type $lanes = lanes::Portable;
                $body
            }
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Kind::Neon => {
                type $lanes = lanes::Neon;
                $body
            }
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Kind::Simd128 => {
                type $lanes = lanes::Simd128;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => {
                type $lanes = lanes::Avx2;
                lanes::with_avx2(
                    #[inline(always)]
                    || $body,
                )
            }
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => {
                type $lanes = lanes::Avx512;
                lanes::with_avx512(
                    #[inline(always)]
                    || $body,
                )
            }
        }
    };
}

impl Isa {
    /// Every set that this processor has, the fastest last.
    pub fn available() -> Vec<Self> {
        #[allow(unused_mut)]
        let mut available = vec![Self(Kind::Portable)];
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("avx2") && has!("fma") && has!("bmi1") && has!("bmi2") && has!("popcnt") {
                available.push(Self(Kind::Avx2));
                if has!("avx512f") && has!("avx512bw") && has!("avx512vl") {
                    available.push(Self(Kind::Avx512));
                }
            }
        }
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        available.push(Self(Kind::Neon));
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        available.push(Self(Kind::Simd128));
        available
    }

    /// The fastest set that this processor has.
    #[inline]
    pub fn best() -> Self {
        static BEST: LazyLock<Isa> =
            LazyLock::new(|| Isa::available().pop().unwrap_or(Isa(Kind::Portable)));
        *BEST
    }

    /// `portable`, `avx2`, `avx512`, `neon` or `simd128`.
    #[allow(unused_unsafe, reason = "only x86 needs it")]
    pub fn name(self) -> &'static str {
        // SAFETY: an `Isa` exists only for instructions that the processor has.
        unsafe { dispatch!(self, V => <V as lanes::Lanes>::NAME) }
    }

    /// Runs `work` with these instructions enabled, so that its plain loops use them.
    /// That holds for what is inlined: mark the closure `#[inline(always)]`.
    #[inline]
    #[allow(unused_unsafe, reason = "only x86 needs it")]
    pub fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: an `Isa` exists only for instructions that the processor has.
        unsafe { dispatch!(self, _V => work()) }
    }

    /// `output = bias + left × right`, where `right` and `output` have rows of `width`, a multiple
    /// of 16. Without a `bias` it adds to the output. For each of at most 64 rows, `columns` says
    /// how much of its front is wanted, and the rest may be left as it was.
    pub fn product(
        self,
        left: Sparse<'_>,
        right: &[f32],
        width: usize,
        columns: &[usize],
        bias: Option<&[f32]>,
        output: &mut [f32],
    ) {
        let (rows, depth) = (columns.len(), right.len() / width);
        assert!(depth > 0 && rows * width <= output.len());
        assert!(rows * depth.div_ceil(64) <= left.masks.len());
        if let Some((values, stride)) = left.values {
            assert!(depth <= stride && rows * stride <= values.len());
        }
        assert!(bias.is_none_or(|bias| bias.len() == width));
        for (band, rows) in bands(columns, width) {
            let product = routines::Product {
                left,
                right,
                width,
                rows,
                bias,
                output,
            };
            // SAFETY: the processor has these instructions, and the shapes were checked above.
            unsafe { dispatch!(self, V => in_tiles::<V>(product, band)) }
        }
    }

    /// `output = bias + left × right`, where `left` is zeros and ones. Without a `bias` it adds to
    /// the output. `masks` has for each row of `left` just enough words for a bit for each of `right`.
    pub fn rounded_product(
        self,
        masks: &[u64],
        right: &Rounded,
        bias: Option<&[f32]>,
        output: &mut [f32],
    ) {
        let width = right.steps().len();
        assert!(right.rows() > 0 && output.len().is_multiple_of(width));
        assert!(output.len() / width * right.rows().div_ceil(64) <= masks.len());
        assert!(bias.is_none_or(|bias| bias.len() == width));
        let product = rounded::Product {
            masks,
            right,
            bias,
            output,
        };
        // SAFETY: the processor has these instructions, and the shapes were checked above.
        unsafe { dispatch!(self, V => in_tiles::<V>(product, 0..rounded::half_width(width))) }
    }

    /// Carries gradients back through a layer.
    pub fn backward(self, mut layer: Backward<'_>) {
        let Backward {
            columns,
            width,
            input_width,
            ..
        } = layer;
        let (rows, depth) = (columns.len(), layer.weights.len() / width);
        assert!(depth <= input_width && layer.weight_gradients.len() == layer.weights.len());
        assert!(rows * input_width <= layer.inputs.len().min(layer.input_gradients.len()));
        assert!(rows * width <= layer.output_gradients.len() && rows <= layer.penalties.len());
        layer.input_gradients.fill(0.0);

        let words = depth.div_ceil(64);
        for word in 0..words {
            let samples = self.transposed(&layer.masks[..rows * words], words, word);
            for (band, rows) in bands(columns, width) {
                let inputs = routines::Inputs {
                    layer: &mut layer,
                    range: 64 * word..depth,
                    samples: &samples,
                    rows,
                };
                // SAFETY: the processor has these instructions, and the shapes were checked above.
                unsafe { dispatch!(self, V => in_tiles::<V>(inputs, band)) }
            }
        }
    }

    /// For each column in one `word` of at most 64 `masks` of so many `words`: the rows that have it.
    pub fn transposed(self, masks: &[u64], words: usize, word: usize) -> [u64; 64] {
        let mut square = [0; 64];
        for (row, mask) in square.iter_mut().zip(masks.chunks_exact(words)) {
            *row = mask[word];
        }
        self.vectorize(
            #[inline(always)]
            || transpose_bits(&mut square),
        );
        square
    }

    /// The ReLU: negative entries become zero. Writes a mask of the others for each row of `width`,
    /// a multiple of 16.
    pub(crate) fn rectify(self, values: &mut [f32], width: usize, masks: &mut [u64]) {
        assert!(width.is_multiple_of(LINE));
        // SAFETY: the processor has these instructions, and rows are whole vectors.
        unsafe { dispatch!(self, V => routines::rectify::<V>(values, width, masks)) }
    }
}

/// Asks for `value` to be brought into the cache, and does not wait. Only x86 has a stable way to.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let first: *const i8 = std::ptr::from_ref(value).cast();
        let last = size_of_val(value).saturating_sub(1);
        for offset in (0..last).step_by(size_of::<[f32; LINE]>()).chain([last]) {
            // SAFETY: every x86-64 processor has the instruction, and it reads nothing.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(first.wrapping_add(offset)) }
        }
    }
    let _ = value;
}

/// Transposes a square of bits: bit `c` of word `r` becomes bit `r` of word `c`.
#[inline(always)]
fn transpose_bits(square: &mut [u64; 64]) {
    #[inline(always)]
    fn swap_corners<const SIZE: usize>(square: &mut [u64; 64]) {
        let low_halves = u64::MAX / ((1 << SIZE) + 1);
        for block in square.chunks_exact_mut(2 * SIZE) {
            let (upper, lower) = block.split_at_mut(SIZE);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differ = (*upper >> SIZE ^ *lower) & low_halves;
                *upper ^= differ << SIZE;
                *lower ^= differ;
            }
        }
    }
    swap_corners::<32>(square);
    swap_corners::<16>(square);
    swap_corners::<8>(square);
    swap_corners::<4>(square);
    swap_corners::<2>(square);
    swap_corners::<1>(square);
}
