//! Stamps marks into a band: the portable way, and the choice of a faster one.

use super::MAX_COLORS;
use super::bins::Mark;
use super::stamps::Stamps;
use crate::canvas::Pixel;
use std::ops::Range;

pub struct Band<'a> {
    pub pixels: &'a mut [Pixel],
    pub width: usize,
    pub rows: usize,
    pub stamps: &'a Stamps,
    pub colors: &'a [Pixel; MAX_COLORS],
}

/// The instructions to blend with. The default is the best that this processor has.
#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(super::avx2::Available),
}

impl Default for Kernel {
    fn default() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(available) = super::avx2::Available::detect() {
            return Self::Avx2(available);
        }
        Self::Portable
    }
}

impl Kernel {
    pub fn draw(self, band: &mut Band, marks: &[Mark]) {
        match self {
            Self::Portable => marks.iter().for_each(|&mark| band.stamp(mark)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(available) => available.draw(band, marks),
        }
    }
}

/// The part of a stamp `side` long, starting at `start`, that lies from 0 to `limit`.
#[inline(always)]
pub fn clip(start: isize, side: usize, limit: usize) -> Range<usize> {
    (-start).max(0) as usize..(limit as isize - start).clamp(0, side as isize) as usize
}

impl Band<'_> {
    /// Stamps one disc, cut by any edge. Every kernel does exactly this arithmetic.
    pub fn stamp(&mut self, mark: Mark) {
        let (stamp, color) = (self.stamps.get(mark.offset()), self.colors[mark.color()]);
        let columns = clip(mark.column(), self.stamps.side.next_multiple_of(4), self.width);
        if columns.is_empty() {
            return;
        }
        for row in clip(mark.row(), self.stamps.side, self.rows) {
            let start = (mark.row() + row as isize) * self.width as isize + mark.column() + columns.start as isize;
            let weights = &stamp[row * self.stamps.stride..][columns.clone()];
            let (fours, rest) = self.pixels[start as usize..][..weights.len()].as_chunks_mut::<4>();
            let (weight_fours, weight_rest) = weights.as_chunks::<4>();
            for (pixels, weights) in fours.iter_mut().zip(weight_fours) {
                blend(pixels, weights, color);
            }
            for (pixel, weight) in rest.iter_mut().zip(weight_rest) {
                blend(std::array::from_mut(pixel), &[*weight], color);
            }
        }
    }
}

/// `old + (color - old) × weight`, rounded. It keeps to 16 bits and a fixed width, so that the
/// compiler can use whatever vectors every processor of the target has.
#[inline(always)]
fn blend<const N: usize>(pixels: &mut [Pixel; N], weights: &[i16; N], color: Pixel) {
    let (weights, colors) = (weights.map(|weight| [weight; 4]), [color; N]);
    for ((old, &new), &weight) in
        pixels.as_flattened_mut().iter_mut().zip(colors.as_flattened()).zip(weights.as_flattened())
    {
        let halves = ((i32::from((i16::from(new) - i16::from(*old)) * 4) * i32::from(weight)) >> 16) as i16;
        *old = (i16::from(*old) + ((halves + 1) >> 1)) as u8;
    }
}
