//! Plain arrays, for any processor. The compiler turns them into what vectors it can.

use super::Lanes;

#[derive(Clone, Copy)]
pub(in super::super) struct Portable([f32; 4]);

impl Lanes for Portable {
    type Pairs = [i16; 8];

    const NAME: &str = "portable";
    const WIDTH: usize = 4;
    const REGISTERS: usize = 16;

    #[inline(always)]
    unsafe fn splat(value: f32) -> Self {
        Self([value; 4])
    }

    #[inline(always)]
    unsafe fn load(from: *const f32) -> Self {
        // SAFETY: the caller promises four floats.
        Self(unsafe { from.cast::<[f32; 4]>().read() })
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut f32) {
        // SAFETY: the caller promises four floats.
        unsafe { to.cast::<[f32; 4]>().write(self.0) }
    }

    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane] + other.0[lane]))
    }

    #[inline(always)]
    unsafe fn mul_add(self, factor: Self, sum: Self) -> Self {
        // Not fused: where the processor lacks that, it is a slow library call.
        Self(std::array::from_fn(|lane| {
            self.0[lane] * factor.0[lane] + sum.0[lane]
        }))
    }

    #[inline(always)]
    unsafe fn sum(self) -> f32 {
        (self.0[0] + self.0[2]) + (self.0[1] + self.0[3])
    }

    #[inline(always)]
    unsafe fn rectified(self) -> Self {
        Self(self.0.map(|value| if value < 0.0 { 0.0 } else { value }))
    }

    #[inline(always)]
    unsafe fn non_zero(self) -> u64 {
        (0..4)
            .map(|lane| u64::from(self.0[lane] != 0.0) << lane)
            .sum()
    }

    #[inline(always)]
    unsafe fn zero_pairs() -> [i16; 8] {
        [0; 8]
    }

    #[inline(always)]
    unsafe fn add_pairs(sums: [i16; 8], from: *const u32) -> [i16; 8] {
        // SAFETY: the caller promises four pairs.
        let halves = unsafe { from.cast::<[i16; 8]>().read() };
        std::array::from_fn(|half| sums[half].wrapping_add(halves[half]))
    }

    #[inline(always)]
    unsafe fn low_halves(pairs: [i16; 8]) -> Self {
        let lanes: [i32; 4] = bytemuck::must_cast(pairs);
        Self(lanes.map(|lane| f32::from(lane as i16)))
    }

    #[inline(always)]
    unsafe fn high_halves(pairs: [i16; 8]) -> Self {
        let lanes: [i32; 4] = bytemuck::must_cast(pairs);
        Self(lanes.map(|lane| (lane >> 16) as f32))
    }
}
