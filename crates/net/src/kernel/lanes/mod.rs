//! One vector of floats, for each set of instructions.

/// Defines each method of [`Lanes`] as one expression of intrinsics.
#[allow(
    unused_macros,
    reason = "some processors have only the portable vectors"
)]
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) -> $result:ty = $body:expr;)+) => {$(
        #[inline(always)]
        unsafe fn $name($($parameters)*) -> $result {
            // SAFETY: the caller promises the instructions, and a whole vector at any pointer.
            unsafe { $body }
        }
    )+};
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub(super) use neon::Neon;
pub(super) use portable::Portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub(super) use wasm::Simd128;
#[cfg(target_arch = "x86_64")]
pub(super) use x86::{Avx2, Avx512, with_avx2, with_avx512};

/// Every method needs the type's instructions. One that takes a pointer needs a whole vector there.
pub(super) trait Lanes: Copy {
    /// A vector with two 16-bit integers in the place of each float.
    type Pairs: Copy;

    const NAME: &str;
    /// The floats in one vector.
    const WIDTH: usize;
    /// The vectors that the processor can hold at once.
    const REGISTERS: usize;

    unsafe fn splat(value: f32) -> Self;
    unsafe fn load(from: *const f32) -> Self;
    unsafe fn store(self, to: *mut f32);
    unsafe fn add(self, other: Self) -> Self;
    /// `self * factor + sum`.
    unsafe fn mul_add(self, factor: Self, sum: Self) -> Self;
    /// All the lanes, added up.
    unsafe fn sum(self) -> f32;
    /// Negative lanes become zero. NaN stays, so that it is noticed.
    unsafe fn rectified(self) -> Self;
    /// A bit for each lane that is not zero.
    unsafe fn non_zero(self) -> u64;

    unsafe fn zero_pairs() -> Self::Pairs;
    /// `sums` plus the pairs at `from`, half by half. A half that overflows wraps round.
    unsafe fn add_pairs(sums: Self::Pairs, from: *const u32) -> Self::Pairs;
    /// The signed number in the low half of each lane.
    unsafe fn low_halves(pairs: Self::Pairs) -> Self;
    /// The same in the high half.
    unsafe fn high_halves(pairs: Self::Pairs) -> Self;
}
