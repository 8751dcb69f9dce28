//! The game's look: glowing lines and tinted polygons over a gradient.
//!
//! A general rasteriser fakes glow with layers of strokes, each outlined and filled anew. Here a
//! pixel's brightness follows straight from its distance to the line. A line only ever lightens a
//! pixel, so its pieces join with no seam. The picture is drawn in bands of rows, on all cores.

mod raster;
#[cfg(test)]
mod tests;

use super::{Canvas, Color, Pixel, Size};
use fearless_simd::{Level, dispatch};
use glam::{DVec2, Vec2};
use raster::{Band, Beam, Hatch, Stroke, Tint};
use rayon::prelude::*;
use vello_cpu::kurbo::Rect;

/// Rows in a band. At 4K that is half a megabyte, about the size of a core's own cache.
const BAND: usize = 32;

/// How a line looks. Widths are in field units.
#[derive(Clone, Copy, Debug)]
pub struct Glow {
    pub width: f64,
    pub color: Color,
    /// How far light spreads beyond the line.
    pub halo: f64,
    /// How white the middle of the line burns, from 0 to 1.
    pub heat: f64,
}

impl Glow {
    pub const fn plain(width: f64, color: Color) -> Self {
        Self { width, color, halo: 0.0, heat: 0.0 }
    }

    pub const fn neon(width: f64, color: Color) -> Self {
        Self { width, color, halo: 7.0 + 2.0 * width, heat: 0.65 }
    }

    pub const fn with_halo(self, halo: f64) -> Self {
        Self { halo, ..self }
    }
}

/// What is waiting to be drawn, in order and in pixels.
pub(super) struct NeonQueue {
    strokes: Vec<Stroke>,
    /// The edges of all tints.
    edges: Vec<[Vec2; 2]>,
    /// The colours of the top and bottom rows, if the picture starts with a gradient.
    backdrop: Option<[Color; 2]>,
    level: Level,
}

impl Default for NeonQueue {
    fn default() -> Self {
        Self { strokes: Vec::new(), edges: Vec::new(), backdrop: None, level: Level::new() }
    }
}

impl NeonQueue {
    pub fn is_empty(&self) -> bool {
        self.strokes.is_empty() && self.backdrop.is_none()
    }

    /// Draws and empties the queue. With `clear`, the pixels hold nothing yet.
    pub fn draw(&mut self, pixels: &mut [Pixel], size: Size, clear: bool) {
        let backdrop = self.backdrop.take().or(clear.then_some([Color::FIELD; 2]));
        let width = usize::from(size.width);
        pixels.par_chunks_mut(BAND * width).enumerate().for_each(|(index, pixels)| {
            let top = index * BAND;
            if let Some([upper, lower]) = backdrop {
                for (row, y) in pixels.chunks_exact_mut(width).zip(top..) {
                    row.fill(upper.mixed(lower, y as f64 / f64::from(size.height)).bytes());
                }
            }
            let mut band = Band { pixels, width, top };
            dispatch!(self.level, simd => band.draw(simd, &self.strokes, &self.edges));
        });
        self.strokes.clear();
        self.edges.clear();
    }
}

impl Canvas<'_> {
    /// Starts the picture with a gradient from the top to the bottom. Such a picture fills a window of any shape.
    pub(crate) fn backdrop(&mut self, top: Color, bottom: Color) {
        self.painter.neon.backdrop = Some([top, bottom]);
        self.has_bars = false;
    }

    /// A line through these points. It lightens what is under it, and never darkens it.
    pub(crate) fn beam(&mut self, points: impl IntoIterator<Item = DVec2>, glow: Glow) {
        let mut points = points.into_iter();
        let Some(mut from) = points.next() else { return };
        for to in points {
            self.beam_piece(from, to, glow);
            from = to;
        }
    }

    /// The edge of the polygon with these corners.
    pub(crate) fn beam_around(&mut self, corners: impl IntoIterator<Item = DVec2>, glow: Glow) {
        let mut corners = corners.into_iter().peekable();
        let first = corners.peek().copied();
        self.beam(corners.chain(first), glow);
    }

    /// A disc as wide as the glow's line.
    pub(crate) fn beam_dot(&mut self, centre: DVec2, glow: Glow) {
        self.beam_piece(centre, centre, glow);
    }

    /// Part of a circle, clockwise from straight up. `turns` are shares of the whole way round.
    pub(crate) fn beam_arc(&mut self, centre: DVec2, radius: f64, turns: std::ops::Range<f64>, glow: Glow) {
        /// A circle that needs more pieces than this is far larger than any window.
        const MOST_PIECES: f64 = 2000.0;
        // This many pieces stray from the circle by under a quarter of a unit.
        let pieces = ((turns.end - turns.start).abs() * 5.0 * radius.sqrt()).ceil().clamp(1.0, MOST_PIECES);
        let point = |piece: u32| {
            let turn = turns.start + (turns.end - turns.start) * f64::from(piece) / pieces;
            centre + DVec2::from_angle(std::f64::consts::TAU * (turn - 0.25)) * radius
        };
        self.beam((0..=pieces as u32).map(point), glow);
    }

    /// Fills a polygon. Its edge is not smoothed, so a beam should run along any edge that slants.
    pub(crate) fn tint(&mut self, corners: impl IntoIterator<Item = DVec2>, color: Color) {
        #[cfg(test)]
        let corners = self.note_cover(corners, color);
        self.tint_with_holes([corners], color);
    }

    /// Fills a polygon, and draws a beam along its edge.
    pub(crate) fn tint_and_edge(&mut self, corners: impl IntoIterator<Item = DVec2>, fill: Color, edge: Glow) {
        let corners = Vec::from_iter(corners);
        self.tint(corners.iter().copied(), fill);
        self.beam_around(corners, edge);
    }

    /// Fills what lies within an odd number of these outlines.
    pub(crate) fn tint_with_holes(
        &mut self,
        outlines: impl IntoIterator<Item: IntoIterator<Item = DVec2>>,
        color: Color,
    ) {
        self.add_tint(outlines, color, None);
    }

    /// Fills a polygon with an opaque `color`, and rules slanted `stripes` over it, this many units `apart`.
    /// They move with the camera.
    pub(crate) fn hatch(&mut self, corners: impl IntoIterator<Item = DVec2>, color: Color, stripes: Color, apart: f64) {
        /// In pixels. Any closer and they would shimmer.
        const CLOSEST: f64 = 5.0;
        let period = apart * self.view.zoom;
        let phase = self.view.shift.element_sum().rem_euclid(period);
        let hatch =
            Hatch { period: period as f32, phase: phase as f32, width: (period / 9.0) as f32, color: stripes.bytes() };
        self.add_tint([corners], color, (period >= CLOSEST).then_some(hatch));
    }

    fn add_tint(
        &mut self,
        outlines: impl IntoIterator<Item: IntoIterator<Item = DVec2>>,
        color: Color,
        hatch: Option<Hatch>,
    ) {
        let (mut edges, mut low, mut high) = (Vec::new(), DVec2::INFINITY, DVec2::NEG_INFINITY);
        for outline in outlines {
            let corners: Vec<_> = outline.into_iter().map(|corner| self.view.apply(corner)).collect();
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                (low, high) = (low.min(from), high.max(from));
                edges.push([from.as_vec2(), to.as_vec2()]);
            }
        }
        if self.begin_neon(Rect::new(low.x, low.y, high.x, high.y)) {
            let queue = &mut self.painter.neon;
            let first = queue.edges.len();
            queue.edges.extend(edges);
            let tint = Tint {
                edges: first..queue.edges.len(),
                rows: low.y as f32..high.y as f32,
                columns: low.x as f32..high.x as f32,
                color: color.bytes(),
                hatch,
            };
            queue.strokes.push(Stroke::Tint(tint));
        }
    }

    fn beam_piece(&mut self, from: DVec2, to: DVec2, glow: Glow) {
        let (from, to) = (self.view.apply(from), self.view.apply(to));
        let beam = Beam::new(from.as_vec2(), to.as_vec2(), glow, self.view.zoom);
        let bounds = Rect::from_points((from.x, from.y), (to.x, to.y)).inflate(beam.reach.into(), beam.reach.into());
        if self.begin_neon(bounds) {
            self.painter.neon.strokes.push(Stroke::Beam(beam));
        }
    }
}
