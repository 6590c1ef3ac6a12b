//! One vector of floats, for each set of instructions.

#[cfg(target_arch = "x86_64")]
pub(super) use x86::{Avx2, Avx512, with_avx2, with_avx512};

/// Every method needs the type's instructions; `load` and `store` also need `WIDTH` floats there.
pub(super) trait Lanes: Copy {
    const NAME: &str;
    const WIDTH: usize;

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

/// Plain arrays, which the compiler turns into NEON or SSE.
#[derive(Clone, Copy)]
pub(super) struct Portable([f32; 4]);

impl Lanes for Portable {
    const NAME: &str = "portable";
    const WIDTH: usize = 4;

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
        // Where the processor may lack it, a fused multiply-add is a slow library call.
        let fused = cfg!(target_arch = "aarch64");
        Self(std::array::from_fn(|lane| {
            let a = self.0[lane];
            let b = factor.0[lane];
            let c = sum.0[lane];
            if fused { a.mul_add(b, c) } else { a * b + c }
        }))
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
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::Lanes;

    #[target_feature(enable = "avx2,fma,bmi1,bmi2,popcnt")]
    pub(in super::super) fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[target_feature(enable = "avx512f,avx2,fma,bmi1,bmi2,popcnt")]
    pub(in super::super) fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    /// Defines each method of [`Lanes`] as one expression of intrinsics.
    macro_rules! intrinsics {
        ($(fn $name:ident($($parameters:tt)*) -> $result:ty = $body:expr;)+) => {$(
            #[inline(always)]
            unsafe fn $name($($parameters)*) -> $result {
                // SAFETY: the caller promises the instructions, and a whole vector at any pointer.
                unsafe { $body }
            }
        )+};
    }

    #[derive(Clone, Copy)]
    pub(in super::super) struct Avx2(__m256);

    impl Lanes for Avx2 {
        const NAME: &str = "avx2";
        const WIDTH: usize = 8;

        intrinsics! {
            fn splat(value: f32) -> Self = Self(_mm256_set1_ps(value));
            fn load(from: *const f32) -> Self = Self(_mm256_loadu_ps(from));
            fn store(self, to: *mut f32) -> () = _mm256_storeu_ps(to, self.0);
            fn add(self, other: Self) -> Self = Self(_mm256_add_ps(self.0, other.0));
            fn mul_add(self, factor: Self, sum: Self) -> Self = Self(_mm256_fmadd_ps(self.0, factor.0, sum.0));
            fn rectified(self) -> Self = Self(_mm256_max_ps(_mm256_setzero_ps(), self.0));
            fn non_zero(self) -> u64 = _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_NEQ_UQ>(self.0, _mm256_setzero_ps())) as u64;
        }
    }

    #[derive(Clone, Copy)]
    pub(in super::super) struct Avx512(__m512);

    impl Lanes for Avx512 {
        const NAME: &str = "avx512";
        const WIDTH: usize = 16;

        intrinsics! {
            fn splat(value: f32) -> Self = Self(_mm512_set1_ps(value));
            fn load(from: *const f32) -> Self = Self(_mm512_loadu_ps(from));
            fn store(self, to: *mut f32) -> () = _mm512_storeu_ps(to, self.0);
            fn add(self, other: Self) -> Self = Self(_mm512_add_ps(self.0, other.0));
            fn mul_add(self, factor: Self, sum: Self) -> Self = Self(_mm512_fmadd_ps(self.0, factor.0, sum.0));
            fn rectified(self) -> Self = Self(_mm512_max_ps(_mm512_setzero_ps(), self.0));
            fn non_zero(self) -> u64 = _mm512_cmp_ps_mask::<_CMP_NEQ_UQ>(self.0, _mm512_setzero_ps()).into();
        }
    }
}
