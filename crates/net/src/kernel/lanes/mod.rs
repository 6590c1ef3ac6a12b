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

/// Every method needs the type's instructions; `load` and `store` also need `WIDTH` floats there.
pub(super) trait Lanes: Copy {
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
    /// Negative lanes become zero. NaN stays, so that it is noticed.
    unsafe fn rectified(self) -> Self;
    /// A bit for each lane that is not zero.
    unsafe fn non_zero(self) -> u64;
}
