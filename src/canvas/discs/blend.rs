//! Stamps marks into a band. It is one kernel for every processor, on fearless_simd's vectors.

use super::MAX_COLORS;
use super::bins::Mark;
use super::multiply::Multiply;
use super::stamps::{Stamps, Weight};
use crate::canvas::Pixel;
use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i16x16};
use std::ops::Range;

pub struct Band<'a> {
    pub pixels: &'a mut [Pixel],
    pub width: usize,
    pub rows: usize,
    pub stamps: &'a Stamps,
    pub colors: &'a [Pixel; MAX_COLORS],
}

impl Band<'_> {
    #[inline(always)]
    pub fn stamp_all<S: Simd>(&mut self, simd: S, marks: &[Mark]) {
        // With a small stamp's size known to the compiler, its loops disappear.
        match (self.stamps.stride, self.stamps.side) {
            (4, 2) => self.stamp_with::<S, i16x8<S>>(simd, marks, 4, 2),
            (4, 3) => self.stamp_with::<S, i16x8<S>>(simd, marks, 4, 3),
            (4, side) => self.stamp_with::<S, i16x8<S>>(simd, marks, 4, side),
            (8, side) => self.stamp_with::<S, i16x16<S>>(simd, marks, 8, side),
            (16, side) => self.stamp_with::<S, i16x16<S>>(simd, marks, 16, side),
            (stride, side) => self.stamp_with::<S, i16x16<S>>(simd, marks, stride, side),
        }
    }

    /// `stride` and `side` are the stamps'. A row of a stamp is a whole number of vectors `V`.
    #[inline(always)]
    fn stamp_with<S: Simd, V: Multiply<S>>(&mut self, simd: S, marks: &[Mark], stride: usize, side: usize) {
        let (stamps, width, rows) = (self.stamps, self.width, self.rows);
        let mut paints = [Paint::<V>::of(simd, self.colors[0]); MAX_COLORS];
        for (paint, &color) in paints.iter_mut().zip(self.colors) {
            *paint = Paint::of(simd, color);
        }
        let Some(last_column) = width.checked_sub(stride) else {
            return marks.iter().for_each(|&mark| self.stamp_pixel_by_pixel(mark));
        };
        for &mark in marks {
            let Some(column) = usize::try_from(mark.column()).ok().filter(|&column| column <= last_column) else {
                self.stamp_pixel_by_pixel(mark);
                continue;
            };
            let (paint, stamp) = (paints[mark.color()], &stamps.weights[mark.offset() * side * stride..]);
            let top = mark.row();
            if top >= 0 && top as usize + side <= rows {
                let pixels = &mut self.pixels[top as usize * width + column..];
                paint.blend_rows(simd, pixels, width, &stamp[..side * stride], stride);
            } else {
                let seen = clip(top, side, rows);
                let Some(weights) = stamp.get(seen.start * stride..seen.end * stride) else { continue };
                let Some(pixels) = self.pixels.get_mut(top.max(0) as usize * width + column..) else { continue };
                paint.blend_rows(simd, pixels, width, weights, stride);
            }
        }
    }

    /// For a disc that the picture's sides cut. The vectors do exactly this arithmetic.
    #[inline(never)]
    pub fn stamp_pixel_by_pixel(&mut self, mark: Mark) {
        let Stamps { side, stride, .. } = *self.stamps;
        let (stamp, color) = (&self.stamps.weights[mark.offset() * side * stride..], self.colors[mark.color()]);
        let columns = clip(mark.column(), side, self.width);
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
    fn of<S: Simd>(simd: S, color: Pixel) -> Self
    where
        V: Multiply<S>,
    {
        let lanes: [i16; 2] = bytemuck::cast(color);
        let (low, high) = V::from_fn(simd, |lane| lanes[lane % 2]).split_bytes();
        Self { low, high }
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
