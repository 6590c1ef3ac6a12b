//! AVX2 and AVX-512, which a processor is asked for at run time.

use std::arch::x86_64::*;

use super::Lanes;

#[target_feature(enable = "avx2,fma,bmi1,bmi2,popcnt")]
pub(in super::super) fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx2,fma,bmi1,bmi2,popcnt")]
pub(in super::super) fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[derive(Clone, Copy)]
pub(in super::super) struct Avx2(__m256);

impl Lanes for Avx2 {
    type Pairs = __m256i;

    const NAME: &str = "avx2";
    const WIDTH: usize = 8;
    const REGISTERS: usize = 16;

    intrinsics! {
        fn splat(value: f32) -> Self = Self(_mm256_set1_ps(value));
        fn load(from: *const f32) -> Self = Self(_mm256_loadu_ps(from));
        fn store(self, to: *mut f32) -> () = _mm256_storeu_ps(to, self.0);
        fn add(self, other: Self) -> Self = Self(_mm256_add_ps(self.0, other.0));
        fn mul_add(self, factor: Self, sum: Self) -> Self = Self(_mm256_fmadd_ps(self.0, factor.0, sum.0));
        fn sum(self) -> f32 = {
            let four = _mm_add_ps(_mm256_castps256_ps128(self.0), _mm256_extractf128_ps::<1>(self.0));
            let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
        };
        fn rectified(self) -> Self = Self(_mm256_max_ps(_mm256_setzero_ps(), self.0));
        fn non_zero(self) -> u64 = _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_NEQ_UQ>(self.0, _mm256_setzero_ps())) as u64;

        fn zero_pairs() -> __m256i = _mm256_setzero_si256();
        fn add_pairs(sums: __m256i, from: *const u32) -> __m256i = _mm256_add_epi16(sums, _mm256_loadu_si256(from.cast()));
        fn low_halves(pairs: __m256i) -> Self = Self::high_halves(_mm256_slli_epi32::<16>(pairs));
        fn high_halves(pairs: __m256i) -> Self = Self(_mm256_cvtepi32_ps(_mm256_srai_epi32::<16>(pairs)));
    }
}

#[derive(Clone, Copy)]
pub(in super::super) struct Avx512(__m512);

impl Lanes for Avx512 {
    type Pairs = __m512i;

    const NAME: &str = "avx512";
    const WIDTH: usize = 16;
    const REGISTERS: usize = 32;

    intrinsics! {
        fn splat(value: f32) -> Self = Self(_mm512_set1_ps(value));
        fn load(from: *const f32) -> Self = Self(_mm512_loadu_ps(from));
        fn store(self, to: *mut f32) -> () = _mm512_storeu_ps(to, self.0);
        fn add(self, other: Self) -> Self = Self(_mm512_add_ps(self.0, other.0));
        fn mul_add(self, factor: Self, sum: Self) -> Self = Self(_mm512_fmadd_ps(self.0, factor.0, sum.0));
        fn sum(self) -> f32 = _mm512_reduce_add_ps(self.0);
        fn rectified(self) -> Self = Self(_mm512_max_ps(_mm512_setzero_ps(), self.0));
        fn non_zero(self) -> u64 = _mm512_cmp_ps_mask::<_CMP_NEQ_UQ>(self.0, _mm512_setzero_ps()).into();

        fn zero_pairs() -> __m512i = _mm512_setzero_si512();
        fn add_pairs(sums: __m512i, from: *const u32) -> __m512i = _mm512_add_epi16(sums, _mm512_loadu_si512(from.cast()));
        fn low_halves(pairs: __m512i) -> Self = Self::high_halves(_mm512_slli_epi32::<16>(pairs));
        fn high_halves(pairs: __m512i) -> Self = Self(_mm512_cvtepi32_ps(_mm512_srai_epi32::<16>(pairs)));
    }
}
