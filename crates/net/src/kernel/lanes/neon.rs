//! NEON, which every 64-bit Arm processor with an operating system has.

use std::arch::aarch64::*;

use super::Lanes;

/// The bit that stands for each lane in a mask.
const LANE_BITS: [u32; 4] = [1, 2, 4, 8];

#[derive(Clone, Copy)]
pub(in super::super) struct Neon(float32x4_t);

impl Lanes for Neon {
    type Pairs = int16x8_t;

    const NAME: &str = "neon";
    const WIDTH: usize = 4;
    const REGISTERS: usize = 32;

    intrinsics! {
        fn splat(value: f32) -> Self = Self(vdupq_n_f32(value));
        fn load(from: *const f32) -> Self = Self(vld1q_f32(from));
        fn store(self, to: *mut f32) -> () = vst1q_f32(to, self.0);
        fn add(self, other: Self) -> Self = Self(vaddq_f32(self.0, other.0));
        fn mul_add(self, factor: Self, sum: Self) -> Self = Self(vfmaq_f32(sum.0, self.0, factor.0));
        fn sum(self) -> f32 = vaddvq_f32(self.0);
        fn rectified(self) -> Self = Self(vmaxq_f32(self.0, vdupq_n_f32(0.0)));
        // No instruction gathers a bit from each lane. So a zero clears its lane's bit, and the rest are added.
        fn non_zero(self) -> u64 = vaddvq_u32(vbicq_u32(vld1q_u32(LANE_BITS.as_ptr()), vceqzq_f32(self.0))).into();

        fn zero_pairs() -> int16x8_t = vdupq_n_s16(0);
        fn add_pairs(sums: int16x8_t, from: *const u32) -> int16x8_t = vaddq_s16(sums, vreinterpretq_s16_u32(vld1q_u32(from)));
        fn low_halves(pairs: int16x8_t) -> Self = Self(vcvtq_f32_s32(vshrq_n_s32::<16>(vshlq_n_s32::<16>(vreinterpretq_s32_s16(pairs)))));
        fn high_halves(pairs: int16x8_t) -> Self = Self(vcvtq_f32_s32(vshrq_n_s32::<16>(vreinterpretq_s32_s16(pairs))));
    }
}
