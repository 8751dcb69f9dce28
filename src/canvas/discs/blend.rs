//! Stamps marks into a band. It is one kernel for every processor, on fearless_simd's vectors.

use super::MAX_COLORS;
use super::bins::Mark;
use super::multiply::Multiply;
use super::stamps::{Stamps, Weight, first_row};
use crate::canvas::Pixel;
use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i16x16};
use std::ops::Range;

pub struct Band<'a> {
    pub pixels: &'a mut [Pixel],
    pub width: u16,
    pub rows: usize,
    pub stamps: &'a Stamps,
    pub colors: &'a [Pixel; MAX_COLORS],
}

impl Band<'_> {
    #[inline(always)]
    pub fn stamp_all<S: Simd>(&mut self, simd: S, marks: &[Mark]) {
        let Stamps { side, stride, .. } = *self.stamps;
        // With a stamp's size known to the compiler, its loops disappear.
        match (stride, side) {
            _ if self.rows < side || usize::from(self.width) < stride => {
                marks.iter().for_each(|&mark| self.stamp_pixel_by_pixel(mark));
            }
            (4, 2) => self.stamp_tiny(simd, marks, 2),
            (4, 3) => self.stamp_tiny(simd, marks, 3),
            (4, _) => self.stamp_tiny(simd, marks, side),
            (8, _) => self.stamp_wide(simd, marks, 8),
            (16, _) => self.stamp_wide(simd, marks, 16),
            _ => self.stamp_wide(simd, marks, stride),
        }
    }

    /// For stamps whose rows are one narrow vector each.
    #[inline(always)]
    fn stamp_tiny<S: Simd>(&mut self, simd: S, marks: &[Mark], side: usize) {
        const STRIDE: usize = 4;
        let (width, paints) = (usize::from(self.width), Paint::<i16x8<S>>::of_each(simd, self.colors));
        let Self { pixels, rows, stamps, colors, .. } = self;
        let (pixels, weights, last_row) = (&mut **pixels, &stamps.weights[..], (*rows - side) as isize);
        for &mark in marks {
            // A column left of the picture becomes a huge number, so one test covers both sides.
            let column = mark.column() as usize;
            if column > width - STRIDE {
                Band { pixels, width: width as u16, rows: *rows, stamps, colors }.stamp_pixel_by_pixel(mark);
                continue;
            }
            // A stamp that the band cuts is moved inside, and read from as far off, among the zeros
            // around it. That is quicker than a branch which cannot be foreseen.
            let row = mark.row().max(0).min(last_row);
            let weights_row = first_row(mark.offset(), side).wrapping_add_signed(row - mark.row());
            let stamp = &weights[weights_row * STRIDE..(weights_row + side) * STRIDE];
            let start = row as usize * width + column;
            let covered = &mut pixels[start..start + (side - 1) * width + STRIDE];
            paints[mark.color()].blend_rows(simd, covered, width, stamp, STRIDE);
        }
    }

    /// For stamps whose rows are any number of wide vectors.
    #[inline(always)]
    fn stamp_wide<S: Simd>(&mut self, simd: S, marks: &[Mark], stride: usize) {
        let (width, paints) = (usize::from(self.width), Paint::<i16x16<S>>::of_each(simd, self.colors));
        let Stamps { side, ref weights, .. } = *self.stamps;
        for &mark in marks {
            let (column, seen) = (mark.column() as usize, clip(mark.row(), side, self.rows));
            if column > width - stride {
                self.stamp_pixel_by_pixel(mark);
            } else if !seen.is_empty() {
                let first = first_row(mark.offset(), side);
                let stamp = &weights[(first + seen.start) * stride..(first + seen.end) * stride];
                let covered = &mut self.pixels[mark.row().max(0) as usize * width + column..];
                paints[mark.color()].blend_rows(simd, covered, width, stamp, stride);
            }
        }
    }

    /// For a disc that the picture's sides cut. The vectors do exactly this arithmetic.
    #[inline(never)]
    pub fn stamp_pixel_by_pixel(&mut self, mark: Mark) {
        let Stamps { side, stride, .. } = *self.stamps;
        let (stamp, color) =
            (&self.stamps.weights[first_row(mark.offset(), side) * stride..], self.colors[mark.color()]);
        let columns = clip(mark.column(), side, self.width.into());
        if columns.is_empty() {
            return;
        }
        for row in clip(mark.row(), side, self.rows) {
            let start = (mark.row() + row as isize) * self.width as isize + mark.column() + columns.start as isize;
            let weights = &stamp[row * stride..][columns.clone()];
            for (pixel, &[weight, _]) in self.pixels[start as usize..].iter_mut().zip(weights) {
                *pixel = std::array::from_fn(|channel| {
                    let (old, new) = (i32::from(pixel[channel]), i32::from(color[channel]));
                    (old + (((new - old) * i32::from(weight) + (1 << 14)) >> 15)) as u8
                });
            }
        }
    }
}

/// The part of a stamp `side` long, starting at `start`, that lies from 0 to `limit`.
#[inline(always)]
fn clip(start: isize, side: usize, limit: usize) -> Range<usize> {
    (-start).max(0) as usize..(limit as isize - start).clamp(0, side as isize) as usize
}

/// One colour, in every pixel of a vector.
///
/// A pixel is two lanes of 16 bits, and each lane holds two channels. Blending the lanes' low bytes
/// and then their high bytes leaves every byte in its place, so nothing needs shuffling.
#[derive(Clone, Copy)]
struct Paint<V> {
    low: V,
    high: V,
}

impl<V> Paint<V> {
    #[inline(always)]
    fn of_each<S: Simd>(simd: S, colors: &[Pixel; MAX_COLORS]) -> [Self; MAX_COLORS]
    where
        V: Multiply<S>,
    {
        let mut paints = [Self { low: V::splat(simd, 0), high: V::splat(simd, 0) }; MAX_COLORS];
        for (paint, &color) in paints.iter_mut().zip(colors) {
            let lanes: [i16; 2] = bytemuck::cast(color);
            (paint.low, paint.high) = V::from_fn(simd, |lane| lanes[lane % 2]).split_bytes();
        }
        paints
    }

    /// `old + (colour - old) × weight`, for each row of `weights`.
    #[inline(always)]
    fn blend_rows<S: Simd>(self, simd: S, pixels: &mut [Pixel], width: usize, weights: &[Weight], stride: usize)
    where
        V: Multiply<S>,
    {
        let pixels_in_vector = V::LEN / 2;
        for (row, weights) in weights.chunks_exact(stride).enumerate() {
            let pixels = pixels[row * width..row * width + stride].chunks_exact_mut(pixels_in_vector);
            for (pixels, weights) in pixels.zip(weights.chunks_exact(pixels_in_vector)) {
                let bytes = pixels.as_flattened_mut();
                let old = V::from_bytes(V::Bytes::from_slice(simd, bytes));
                let weights = V::from_slice(simd, weights.as_flattened());
                let (low, high) = old.split_bytes();
                let low_change = (self.low - low).times_fraction(simd, weights);
                let high_change = (self.high - high).times_fraction(simd, weights);
                // Each byte stays from 0 to 255, so neither change spills into the other.
                (old + low_change + (high_change << 8)).to_bytes().store_slice(bytes);
            }
        }
    }
}
