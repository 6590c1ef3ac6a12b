//! WebAssembly's vectors. A module cannot ask for them at run time, so it is built with `+simd128` or without.

#![allow(
    unused_unsafe,
    reason = "most of these intrinsics are safe, unlike other processors'"
)]

use std::arch::wasm32::*;

use super::Lanes;

#[derive(Clone, Copy)]
pub(in super::super) struct Simd128(v128);

impl Lanes for Simd128 {
    type Pairs = v128;

    const NAME: &str = "simd128";
    const WIDTH: usize = 4;
    // The machine that runs the module may have no more.
    const REGISTERS: usize = 16;

    intrinsics! {
        fn splat(value: f32) -> Self = Self(f32x4_splat(value));
        fn load(from: *const f32) -> Self = Self(v128_load(from.cast()));
        fn store(self, to: *mut f32) -> () = v128_store(to.cast(), self.0);
        fn add(self, other: Self) -> Self = Self(f32x4_add(self.0, other.0));
        // Only relaxed SIMD fuses these, and its results differ between machines.
        fn mul_add(self, factor: Self, sum: Self) -> Self = Self(f32x4_add(f32x4_mul(self.0, factor.0), sum.0));
        fn sum(self) -> f32 = {
            let two = f32x4_add(self.0, i32x4_shuffle::<2, 3, 2, 3>(self.0, self.0));
            f32x4_extract_lane::<0>(two) + f32x4_extract_lane::<1>(two)
        };
        fn rectified(self) -> Self = Self(f32x4_pmax(self.0, f32x4_splat(0.0)));
        fn non_zero(self) -> u64 = i32x4_bitmask(f32x4_ne(self.0, f32x4_splat(0.0))).into();

        fn zero_pairs() -> v128 = i16x8_splat(0);
        fn add_pairs(sums: v128, from: *const u32) -> v128 = i16x8_add(sums, v128_load(from.cast()));
        fn low_halves(pairs: v128) -> Self = Self::high_halves(i32x4_shl(pairs, 16));
        fn high_halves(pairs: v128) -> Self = Self(f32x4_convert_i32x4(i32x4_shr(pairs, 16)));
    }
}
