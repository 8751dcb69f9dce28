//! The one operation of the blend that fearless_simd lacks, though ARM and x86 both have an
//! instruction for it: a rounded product with a fraction.

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i16x16, kernel, u16x8, u16x16};

pub trait Multiply<S: Simd>: SimdInt<S, Element = i16> {
    /// `self × fraction / 32768`, rounded half up. `fraction` is not negative.
    fn times_fraction(self, simd: S, fraction: Self) -> Self;

    /// The low and the high byte of each lane, each from 0 to 255.
    fn split_bytes(self) -> (Self, Self);
}

impl<S: Simd> Multiply<S> for i16x8<S> {
    #[inline(always)]
    fn times_fraction(self, simd: S, fraction: Self) -> Self {
        // The level is known when this is compiled, so only one of these ways is left.
        #[cfg(target_arch = "aarch64")]
        if let Some(neon) = simd.level().as_neon() {
            return on_neon(neon, self.into(), fraction.into()).simd_into(simd);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(sse) = simd.level().as_sse4_2() {
            return on_sse(sse, self.into(), fraction.into()).simd_into(simd);
        }
        let (low, high) = simd.widening_mul_i16x8(self, fraction);
        simd.narrow_i32x4((low + (1 << 14)) >> 15, (high + (1 << 14)) >> 15)
    }

    #[inline(always)]
    fn split_bytes(self) -> (Self, Self) {
        (self & 0xff, (self.bitcast::<u16x8<S>>() >> 8).bitcast())
    }
}

impl<S: Simd> Multiply<S> for i16x16<S> {
    #[inline(always)]
    fn times_fraction(self, simd: S, fraction: Self) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = simd.level().as_avx2() {
            return on_avx2(avx2, self.into(), fraction.into()).simd_into(simd);
        }
        let ((first, second), (first_fraction, second_fraction)) = (self.split(), fraction.split());
        first.times_fraction(simd, first_fraction).combine(second.times_fraction(simd, second_fraction))
    }

    #[inline(always)]
    fn split_bytes(self) -> (Self, Self) {
        (self & 0xff, (self.bitcast::<u16x16<S>>() >> 8).bitcast())
    }
}

#[cfg(target_arch = "aarch64")]
use std::arch::aarch64::{int16x8_t, vqrdmulhq_s16};
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m128i, __m256i, _mm_mulhrs_epi16, _mm256_mulhrs_epi16};

#[cfg(target_arch = "aarch64")]
kernel!(
    #[inline(always)]
    fn on_neon(neon: Neon, value: int16x8_t, fraction: int16x8_t) -> int16x8_t {
        vqrdmulhq_s16(value, fraction)
    }
);
#[cfg(target_arch = "x86_64")]
kernel!(
    #[inline(always)]
    fn on_sse(sse: Sse4_2, value: __m128i, fraction: __m128i) -> __m128i {
        _mm_mulhrs_epi16(value, fraction)
    }
);
#[cfg(target_arch = "x86_64")]
kernel!(
    #[inline(always)]
    fn on_avx2(avx2: Avx2, value: __m256i, fraction: __m256i) -> __m256i {
        _mm256_mulhrs_epi16(value, fraction)
    }
);
