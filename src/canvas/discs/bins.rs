//! Sorts a chunk of discs by the bands that they touch: a counting sort, which keeps their order.

use super::stamps::{OFFSETS, Stamps};
use super::{CHUNK, Discs, MAX_COLORS, TALL_BAND};
use crate::canvas::{Size, View};
use fearless_simd::{Level, dispatch};

/// Positions are counted from this many pixels left of and above the picture, so that a disc that
/// is cut by those edges has none below zero.
const MARGIN: usize = TALL_BAND;
/// Discs that are placed at a time.
const BATCH: usize = 512;
/// Marks that are filed at a time. A processor may hold back reads until it knows where an earlier
/// write goes, so the places of a whole group are looked up before any of it is written.
const GROUP: usize = 8;

/// One disc in one band. From the top bit down: 16 bits for the stamp's column, 7 for its row, 6 for
/// its offset within a pixel, and 3 for the colour.
#[derive(Clone, Copy, Default)]
pub struct Mark(u32);

impl Mark {
    /// `x` is from the margin and `y` from the top of the band, both in offsets.
    #[inline(always)]
    fn new(x: u32, y: u32, color: u32) -> Self {
        let offsets = OFFSETS as u32;
        let (column, row) = (x / offsets, y / offsets + MARGIN as u32);
        let offset = y % offsets * offsets + x % offsets;
        Self(column << 16 | row << 9 | offset << 3 | color)
    }

    /// The same disc, for a band that starts this many rows lower.
    #[inline(always)]
    fn seen_from_below(self, rows: u32) -> Self {
        Self(self.0 - (rows << 9))
    }

    /// The stamp's left column.
    #[inline(always)]
    pub fn column(self) -> isize {
        (self.0 >> 16) as isize - MARGIN as isize
    }

    /// The stamp's top row, counted from the top of the band.
    #[inline(always)]
    pub fn row(self) -> isize {
        (self.0 >> 9 & 0x7f) as isize - MARGIN as isize
    }

    #[inline(always)]
    pub fn offset(self) -> usize {
        self.0 as usize >> 3 & 0x3f
    }

    #[inline(always)]
    pub fn color(self) -> usize {
        self.0 as usize & 7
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
    band_rows: usize,
    /// With those of the margin.
    bands: usize,
}

impl Placement {
    /// `band_rows` is a power of two, from the stamps' side up to the margin.
    pub fn new(stamps: &Stamps, view: View, size: Size, band_rows: usize) -> Self {
        let (offsets, margin) = (OFFSETS as f64, MARGIN as f64);
        Self {
            scale: (view.zoom * offsets) as f32,
            shift: ((view.shift + margin) * offsets - stamps.centre()).to_array().map(|shift| shift as f32),
            low: ((MARGIN + 1 - stamps.side) * OFFSETS) as f32,
            high: ((size.extent() + margin) * offsets - 1.0).to_array().map(|high| high as f32),
            height: ((stamps.side - 1) * OFFSETS) as u32,
            band_rows,
            bands: (MARGIN + usize::from(size.height)).div_ceil(band_rows),
        }
    }

    /// Places one coordinate of some discs. Zero stands for out of sight.
    #[inline(always)]
    fn place(self, axis: usize, discs: Discs, first: usize, placed: &mut [u32]) {
        /// Adding this rounds to a whole number, and leaves that in the low bits.
        const ROUNDER: f32 = 8_388_608.0;
        for ((from, to), placed) in discs.from[axis][first..].iter().zip(&discs.to[axis][first..]).zip(placed) {
            let at = (from + (to - from) * discs.alpha) * self.scale + self.shift[axis];
            let seen = (at >= self.low) & (at <= self.high[axis]);
            *placed = if seen { (at + ROUNDER).to_bits() - ROUNDER.to_bits() } else { 0 };
        }
    }

    /// Lists the marks of a chunk in the discs' order, each with its band. Gives how many there are.
    #[inline(always)]
    fn list_marks(self, discs: Discs, first: usize, marks: &mut [Mark], bands: &mut [u16]) -> usize {
        // The colours in turn, for long enough that a batch can start at any of them.
        let colors: [u32; BATCH + MAX_COLORS] = std::array::from_fn(|disc| (disc % discs.colors.len()) as u32);
        let band_bits = (self.band_rows * OFFSETS).ilog2();
        let (end, mut count) = (discs.to[0].len().min(first + CHUNK), 0);
        let (mut columns, mut rows) = ([0; BATCH], [0; BATCH]);
        // For the band of each stamp's top row, and for the band below that.
        let (mut mark_pairs, mut band_pairs) = ([[Mark::default(); 2]; BATCH], [[0; 2]; BATCH]);
        for start in (first..end).step_by(BATCH) {
            // The arithmetic has loops of its own, which run on vectors.
            self.place(0, discs, start, &mut columns);
            self.place(1, discs, start, &mut rows);
            let colors = &colors[start % discs.colors.len()..][..BATCH];
            for disc in 0..BATCH {
                let y = rows[disc];
                let mark = Mark::new(columns[disc], y & ((1 << band_bits) - 1), colors[disc]);
                mark_pairs[disc] = [mark, mark.seen_from_below(self.band_rows as u32)];
                band_pairs[disc] = [(y >> band_bits) as u16, ((y + self.height) >> band_bits) as u16];
            }
            // The second of a pair is always written, and overwritten unless it is needed. A branch
            // would be guessed wrong for nearly every disc that does reach the next band.
            for (mark_pair, band_pair) in mark_pairs.iter().zip(&band_pairs).take(end - start) {
                marks[count..count + 2].copy_from_slice(mark_pair);
                bands[count..count + 2].copy_from_slice(band_pair);
                count += 1 + usize::from(band_pair[0] != band_pair[1]);
            }
        }
        count
    }
}

#[derive(Default)]
pub struct Bins {
    marks: Vec<Mark>,
    /// Where each band's marks end.
    ends: Vec<u32>,
    /// The first bands are those of the margin above the picture.
    margin_bands: usize,
}

impl Bins {
    /// Sorts the chunk that starts with disc `first`.
    // Its lists take 200 kB of stack, which must stay out of rayon's recursion.
    #[inline(never)]
    pub fn sort(&mut self, level: Level, discs: Discs, first: usize, placement: Placement) {
        // A stamp is no higher than a band, so no disc needs more than two marks.
        let (mut marks, mut bands) = ([Mark::default(); 2 * CHUNK], [0; 2 * CHUNK]);
        let count = dispatch!(level, _ => placement.list_marks(discs, first, &mut marks, &mut bands));
        // The last group is filled up with marks in the margin, which are never drawn.
        let padded_count = count.next_multiple_of(GROUP);
        bands[count..padded_count].fill(0);
        let (marks, bands) = (&marks[..padded_count], &bands[..padded_count]);

        self.margin_bands = MARGIN / placement.band_rows;
        self.ends.clear();
        // One more, for stamps that reach below the picture.
        self.ends.resize(placement.bands + 1, 0);
        let next = &mut self.ends[..];
        for &band in bands {
            next[usize::from(band)] += 1;
        }
        next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));

        self.marks.resize(2 * CHUNK.min(discs.to[0].len()).next_multiple_of(GROUP), Mark::default());
        let sorted = &mut self.marks[..];
        for (&marks, bands) in marks.as_chunks::<GROUP>().0.iter().zip(bands.as_chunks::<GROUP>().0) {
            let mut places = [0; GROUP];
            for (place, &band) in places.iter_mut().zip(bands) {
                *place = next[usize::from(band)];
                next[usize::from(band)] += 1;
            }
            for (mark, place) in marks.into_iter().zip(places) {
                sorted[place as usize] = mark;
            }
        }
    }

    /// The marks in a band of the picture. Those out of sight to the side lie wholly in the margin.
    pub fn band(&self, band: usize) -> &[Mark] {
        let band = self.margin_bands + band;
        &self.marks[self.ends[band - 1] as usize..self.ends[band] as usize]
    }
}
