//! Sorts a chunk of discs by the bands that they touch: a counting sort, which keeps their order.

use super::stamps::{OFFSETS, Stamps};
use super::{BAND, CHUNK, Discs};
use crate::canvas::{Size, View};

/// Positions are counted from this many pixels left of and above the picture, so that a disc that
/// is cut by those edges has none below zero.
const MARGIN: usize = BAND;
const BAND_SPAN: u32 = (BAND * OFFSETS) as u32;
/// Discs that are placed at a time, on the stack.
const BATCH: usize = 512;

/// One disc in one band, in 31 bits: 18 for x and 10 for y, both in offsets, and 3 for the colour.
#[derive(Clone, Copy, Default)]
pub struct Mark(u32);

impl Mark {
    /// The stamp's left column.
    #[inline(always)]
    pub fn column(self) -> isize {
        (self.0 as usize >> 13) as isize / OFFSETS as isize - MARGIN as isize
    }

    /// The stamp's top row, counted from the top of the band.
    #[inline(always)]
    pub fn row(self) -> isize {
        (self.y() / OFFSETS) as isize - BAND as isize
    }

    #[inline(always)]
    pub fn offset(self) -> usize {
        self.y() % OFFSETS * OFFSETS + (self.0 as usize >> 13) % OFFSETS
    }

    #[inline(always)]
    pub fn color(self) -> usize {
        self.0 as usize & 7
    }

    #[inline(always)]
    fn y(self) -> usize {
        self.0 as usize >> 3 & 0x3ff
    }
}

/// From field units to the corner of a stamp, in offsets from the margin.
#[derive(Clone, Copy)]
pub struct Placement {
    scale: f32,
    shift: [f32; 2],
    /// The range in which a stamp touches the picture.
    low: f32,
    high: [f32; 2],
    /// From a stamp's first row to its last.
    height: u32,
    bands: usize,
}

impl Placement {
    pub fn new(stamps: &Stamps, view: View, size: Size) -> Self {
        let (offsets, margin) = (OFFSETS as f64, MARGIN as f64);
        Self {
            scale: (view.zoom * offsets) as f32,
            shift: ((view.shift + margin) * offsets - stamps.centre()).to_array().map(|shift| shift as f32),
            low: ((MARGIN + 1 - stamps.side) * OFFSETS) as f32,
            high: ((size.extent() + margin) * offsets - 1.0).to_array().map(|high| high as f32),
            height: ((stamps.side - 1) * OFFSETS) as u32,
            bands: usize::from(size.height).div_ceil(BAND),
        }
    }

    /// Places one coordinate of some discs. Zero stands for out of sight.
    #[inline(always)]
    fn place(self, axis: usize, from: &[f32], to: &[f32], alpha: f32, placed: &mut [u32]) {
        /// Adding this rounds to a whole number, and leaves that in the low bits.
        const ROUNDER: f32 = 8_388_608.0;
        for ((from, to), placed) in from.iter().zip(to).zip(placed) {
            let at = (from + (to - from) * alpha) * self.scale + self.shift[axis];
            let seen = (at >= self.low) & (at <= self.high[axis]);
            *placed = if seen { (at + ROUNDER).to_bits() - ROUNDER.to_bits() } else { 0 };
        }
    }
}

#[derive(Default)]
pub struct Bins {
    marks: Vec<Mark>,
    /// Where each band's marks end. The first band is the margin above the picture.
    ends: Vec<u32>,
    /// Each disc's y, kept between counting and sorting.
    rows: Vec<u32>,
}

impl Bins {
    /// Sorts the chunk that starts with disc `first`.
    #[inline(always)]
    pub fn sort(&mut self, discs: Discs, first: usize, placement: Placement) {
        let count = CHUNK.min(discs.to[0].len() - first);
        let bands = |y: u32| ((y / BAND_SPAN) as usize, ((y + placement.height) / BAND_SPAN) as usize);
        // A stamp is no higher than a band, so no disc needs more than two marks.
        self.marks.resize(2 * count, Mark::default());
        self.rows.resize(count, 0);
        self.ends.clear();
        self.ends.resize(placement.bands + 2, 0);
        let (marks, next) = (&mut self.marks[..], &mut self.ends[..]);

        placement.place(1, &discs.from[1][first..], &discs.to[1][first..], discs.alpha, &mut self.rows);
        for &y in &self.rows {
            let (top, bottom) = bands(y);
            next[top] += 1;
            if bottom != top {
                next[bottom] += 1;
            }
        }
        next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));

        let (mut columns, mut color) = ([0; BATCH], (first % discs.colors.len()) as u32);
        for (rows, start) in self.rows.chunks(BATCH).zip((first..).step_by(BATCH)) {
            placement.place(0, &discs.from[0][start..], &discs.to[0][start..], discs.alpha, &mut columns);
            for (&x, &y) in columns.iter().zip(rows) {
                let mut add = |band: usize, y: u32| {
                    marks[next[band] as usize] = Mark(x << 13 | y << 3 | color);
                    next[band] += 1;
                };
                let (top, bottom) = bands(y);
                add(top, y % BAND_SPAN + BAND_SPAN);
                if bottom != top {
                    add(bottom, y % BAND_SPAN);
                }
                color = if color + 1 == discs.colors.len() as u32 { 0 } else { color + 1 };
            }
        }
    }

    /// The marks in a band of the picture. Those out of sight to the side lie wholly in the margin.
    pub fn band(&self, band: usize) -> &[Mark] {
        &self.marks[self.ends[band] as usize..self.ends[band + 1] as usize]
    }
}
