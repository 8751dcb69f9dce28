//! Blending with AVX2: a row of up to eight pixels at once.

use super::bins::Mark;
use super::blend::{Band, clip};
use crate::canvas::Pixel;
use bytemuck::cast;
use std::arch::x86_64::*;

/// Proof that this processor has AVX2.
#[derive(Clone, Copy, Debug)]
pub struct Available(());

impl Available {
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    #[expect(unsafe_code, reason = "several times the portable path's speed: see docs/performance.md")]
    pub fn draw(self, band: &mut Band, marks: &[Mark]) {
        // SAFETY: these need only AVX2, and `self` exists only where that was detected.
        unsafe {
            // With the width known to the compiler, the loop over a row's vectors disappears.
            match band.stamps.stride {
                4 => draw::<4>(band, marks),
                8 => draw::<8>(band, marks),
                16 => draw::<16>(band, marks),
                _ => draw::<0>(band, marks),
            }
        }
    }
}

/// `STRIDE` is the stamps' stride, or 0 for any multiple of 8.
#[target_feature(enable = "avx2")]
fn draw<const STRIDE: usize>(band: &mut Band, marks: &[Mark]) {
    let (stamps, width, rows) = (band.stamps, band.width, band.rows);
    let stride = if STRIDE == 0 { stamps.stride } else { STRIDE };
    let colors = band.colors.map(|color| _mm256_set1_epi64x(cast(color.map(i16::from))));
    for &mark in marks {
        let column = mark.column();
        if column < 0 || column as usize + stride > width {
            band.stamp(mark);
            continue;
        }
        let (seen, color) = (clip(mark.row(), stamps.side, rows), colors[mark.color()]);
        let mut start = mark.row().max(0) as usize * width + column as usize;
        let Some(weights) = stamps.get(mark.offset()).get(seen.start * stride..seen.end * stride) else { continue };
        for weights in weights.chunks_exact(stride) {
            let row = &mut band.pixels[start..start + stride];
            if STRIDE == 4 {
                blend_four(&mut row.as_chunks_mut().0[0], weights.as_chunks().0[0], color);
            } else {
                for (pixels, &weights) in row.as_chunks_mut().0.iter_mut().zip(weights.as_chunks().0) {
                    blend_eight(pixels, weights, color);
                }
            }
            start += width;
        }
    }
}

/// A shuffle that gives the four channels of each of these pixels the pixel's own weight.
const fn spread(pixels: [u8; 4]) -> [u8; 32] {
    let (mut bytes, mut byte) = ([0; 32], 0);
    while byte < 32 {
        bytes[byte] = 2 * pixels[byte / 8] + byte as u8 % 2;
        byte += 1;
    }
    bytes
}

#[inline]
#[target_feature(enable = "avx2")]
fn mix(old: __m256i, color: __m256i, weights: __m256i, shuffle: [u8; 32]) -> __m256i {
    _mm256_add_epi16(
        old,
        _mm256_mulhrs_epi16(_mm256_sub_epi16(color, old), _mm256_shuffle_epi8(weights, cast(shuffle))),
    )
}

#[inline]
#[target_feature(enable = "avx2")]
fn blend_four(pixels: &mut [Pixel; 4], weights: [i16; 4], color: __m256i) {
    let old = _mm256_cvtepu8_epi16(cast(*pixels));
    let new = mix(old, color, _mm256_set1_epi64x(cast(weights)), const { spread([0, 1, 2, 3]) });
    *pixels = cast(_mm_packus_epi16(_mm256_castsi256_si128(new), _mm256_extracti128_si256::<1>(new)));
}

#[inline]
#[target_feature(enable = "avx2")]
fn blend_eight(pixels: &mut [Pixel; 8], weights: [i16; 8], color: __m256i) {
    let (old, zero, weights) = (cast(*pixels), _mm256_setzero_si256(), _mm256_broadcastsi128_si256(cast(weights)));
    // Unpacking works within each half of the vector, hence this order.
    let low = mix(_mm256_unpacklo_epi8(old, zero), color, weights, const { spread([0, 1, 4, 5]) });
    let high = mix(_mm256_unpackhi_epi8(old, zero), color, weights, const { spread([2, 3, 6, 7]) });
    *pixels = cast(_mm256_packus_epi16(low, high));
}
