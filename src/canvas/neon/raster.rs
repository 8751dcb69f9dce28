//! Draws beams and tints into one band of rows. Everything here is in pixels.

use super::Glow;
use crate::canvas::Pixel;
use crate::canvas::color::Blend;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32};
use glam::{Vec2, Vec3};
use std::ops::Range;

/// Pixels that are worked on at once.
const LANES: usize = 8;
/// A halo's brightness beside its line, as a share of the line's own.
const HALO_STRENGTH: f32 = 0.62;
/// The share of a halo that is drawn. Beyond it the light is under 3 of 255, and darker than any backdrop.
const VISIBLE_HALO: f32 = 0.75;
/// The share of a line's width that burns white.
const HOT_SHARE: f32 = 0.45;

pub enum Stroke {
    Beam(Beam),
    Tint(Tint),
}

pub struct Tint {
    pub edges: Range<usize>,
    pub rows: Range<f32>,
    pub columns: Range<f32>,
    pub color: Pixel,
    pub hatch: Option<Hatch>,
}

struct Edge {
    top: Vec2,
    bottom: f32,
    /// How far it goes to the right in each row.
    slope: f32,
}

impl Edge {
    fn between([from, to]: [Vec2; 2]) -> Self {
        let (top, bottom) = if from.y <= to.y { (from, to) } else { (to, from) };
        Self { top, bottom: bottom.y, slope: (bottom.x - top.x) / (bottom.y - top.y) }
    }
}

/// Stripes that rise to the right. One starts wherever x + y is `phase` more than a multiple of `period`.
#[derive(Clone, Copy)]
pub struct Hatch {
    pub period: f32,
    pub phase: f32,
    pub width: f32,
    pub color: Pixel,
}

impl Hatch {
    /// Replaces `pixels` with the stripes over `ground`, for each of these sums of x and y.
    #[inline(always)]
    fn lay_out(self, ground: Pixel, sums: Range<usize>, pixels: &mut Vec<Pixel>) {
        pixels.clear();
        pixels.resize(sums.len(), ground);
        let mut left = (self.phase - sums.start as f32).rem_euclid(self.period) - self.period;
        while left < sums.len() as f32 {
            let right = left + self.width;
            let first = (left as i32).max(0);
            for (pixel, x) in pixels[first as usize..].iter_mut().zip(first..=right as i32) {
                let covered = (right.min(x as f32 + 1.0) - left.max(x as f32)).max(0.0);
                *pixel = Blend::of(self.color, (covered * 256.0) as u32).over(*pixel);
            }
            left += self.period;
        }
    }
}

#[derive(Clone, Copy)]
pub struct Beam {
    /// The upper end, and the way from there to the other.
    start: Vec2,
    along: Vec2,
    half_width: f32,
    halo: f32,
    /// No light falls further than this from the line.
    pub reach: f32,
    color: Vec3,
    opacity: f32,
    /// What is added where the line burns white.
    heat: Vec3,
}

impl Beam {
    pub fn new(from: Vec2, to: Vec2, glow: Glow, zoom: f64) -> Self {
        let (start, end) = if from.y <= to.y { (from, to) } else { (to, from) };
        let (width, halo) = ((glow.width * zoom) as f32, (glow.halo * zoom) as f32);
        let [red, green, blue, alpha] = glow.color.bytes().map(f32::from);
        // A line under a pixel wide is drawn a pixel wide, and that much dimmer.
        let opacity = alpha / 255.0 * width.min(1.0).sqrt();
        let color = Vec3::new(red, green, blue);
        let half_width = width.max(1.0) / 2.0;
        Self {
            start,
            along: end - start,
            half_width,
            halo,
            reach: half_width + (VISIBLE_HALO * halo).max(0.5),
            color,
            opacity,
            heat: (255.0 - color) * opacity * glow.heat as f32,
        }
    }
}

pub struct Band<'a> {
    pub pixels: &'a mut [Pixel],
    pub width: usize,
    /// The number of its first row in the picture.
    pub top: usize,
}

// These are inlined so that they are compiled for the instructions that `simd` stands for.
impl Band<'_> {
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, strokes: &[Stroke], edges: &[[Vec2; 2]]) {
        let (mut crossings, mut in_band, mut stripes) = (Vec::new(), Vec::new(), Vec::new());
        let rows = self.top..self.top + self.pixels.len() / self.width;
        let within =
            |span: Range<f32>| (span.start as usize).max(rows.start)..((span.end + 1.0) as usize).min(rows.end);
        for stroke in strokes {
            match stroke {
                Stroke::Beam(beam) => {
                    let rows = within(beam.start.y - beam.reach..beam.start.y + beam.along.y + beam.reach);
                    if !rows.is_empty() {
                        self.draw_beam(simd, beam, rows);
                    }
                }
                Stroke::Tint(tint) => {
                    let rows = within(tint.rows.clone());
                    if rows.is_empty() {
                        continue;
                    }
                    // Most edges of a large polygon lie in other bands.
                    in_band.clear();
                    let all = edges[tint.edges.clone()].iter().map(|&ends| Edge::between(ends));
                    in_band.extend(all.filter(|edge| edge.top.y < rows.end as f32 && edge.bottom > rows.start as f32));
                    // Each row of a hatch is the one above it, a pixel further left. So it is worked out once, and copied.
                    let left = (tint.columns.start as usize).min(self.width);
                    let right = ((tint.columns.end + 1.0) as usize).clamp(left, self.width);
                    let sums = left + rows.start..right + rows.end;
                    if let Some(hatch) = tint.hatch {
                        hatch.lay_out(tint.color, sums.clone(), &mut stripes);
                    }
                    for y in rows {
                        find_crossings(y, &in_band, left..right, &mut crossings);
                        let row = &mut self.pixels[(y - self.top) * self.width..][..self.width];
                        for &[from, to] in crossings.as_chunks().0 {
                            match tint.hatch {
                                Some(_) => {
                                    row[from..to].copy_from_slice(&stripes[from + y - sums.start..][..to - from])
                                }
                                None => tint_span(&mut row[from..to], tint.color),
                            }
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn draw_beam<S: Simd>(&mut self, simd: S, beam: &Beam, rows: Range<usize>) {
        let Beam { start, along, reach, .. } = *beam;
        let (leftmost, rightmost) = (start.x + along.x.min(0.0) - reach, start.x + along.x.max(0.0) + reach);
        // A row crosses the lit strip around the line over this much to either side.
        let rise = along.y.max(1e-3);
        let (slope, half_span) = (along.x / rise, (reach * along.length().max(1e-3) / rise).max(reach));
        let shader = Shader::new(simd, beam);
        for y in rows {
            let down = y as f32 + 0.5 - start.y;
            let middle = start.x + slope * down;
            let mut x = (middle - half_span).max(leftmost) as usize;
            let end = (((middle + half_span).min(rightmost) + 1.0) as usize).min(self.width);
            let row = &mut self.pixels[(y - self.top) * self.width..][..self.width];
            while x < end {
                let right = x as f32 + 0.5 - start.x;
                if let Some(pixels) = row[x..].first_chunk_mut() {
                    shader.light(pixels, right, down);
                } else {
                    let (rest, mut padded) = (&mut row[x..], [[0; 4]; LANES]);
                    padded[..rest.len()].copy_from_slice(rest);
                    shader.light(&mut padded, right, down);
                    rest.copy_from_slice(&padded[..rest.len()]);
                }
                x += LANES;
            }
        }
    }
}

/// Replaces `crossings` with the columns at which row `y` enters and leaves a polygon, in order.
#[inline(always)]
fn find_crossings(y: usize, edges: &[Edge], columns: Range<usize>, crossings: &mut Vec<usize>) {
    let middle = y as f32 + 0.5;
    crossings.clear();
    for edge in edges.iter().filter(|edge| edge.top.y <= middle && middle < edge.bottom) {
        let x = edge.top.x + edge.slope * (middle - edge.top.y);
        crossings.push(((x + 0.5) as i32).clamp(columns.start as i32, columns.end as i32) as usize);
    }
    match &mut crossings[..] {
        [one, other] => (*one, *other) = ((*one).min(*other), (*one).max(*other)),
        several => several.sort_unstable(),
    }
}

#[inline(always)]
fn tint_span(pixels: &mut [Pixel], color: Pixel) {
    if color[3] == u8::MAX {
        pixels.fill(color);
    } else {
        let blend = Blend::of(color, u32::from(color[3]) + u32::from(color[3] >> 7));
        pixels.iter_mut().for_each(|pixel| *pixel = blend.over(*pixel));
    }
}

/// A beam, with what every pixel needs worked out beforehand.
struct Shader<S: Simd> {
    simd: S,
    beam: Beam,
    /// Its dot product with a point is the point's share of the way along the line.
    projection: Vec2,
    halo_falloff: f32,
}

impl<S: Simd> Shader<S> {
    #[inline(always)]
    fn new(simd: S, beam: &Beam) -> Self {
        let projection = beam.along / beam.along.length_squared().max(1e-6);
        Self { simd, beam: *beam, projection, halo_falloff: beam.halo.max(1e-3).recip() }
    }

    /// Lights eight pixels of a row, the first of which is at (`right`, `down`) from the start.
    #[inline(always)]
    fn light(&self, pixels: &mut [Pixel; LANES], right: f32, down: f32) {
        let Beam { along, half_width, halo, color, opacity, heat, .. } = self.beam;
        let right = f32x8::from_slice(self.simd, &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]) + right;
        let share = unit(right * self.projection.x + down * self.projection.y);
        let (off_x, off_y) = (share * along.x - right, share * along.y - down);
        let inwards = -(off_x * off_x + off_y * off_y).sqrt();

        let line = unit(inwards + (half_width + 0.5));
        let old = u8x32::from_slice(self.simd, pixels.as_flattened());
        let channels = if halo > 0.0 {
            // Taken from the light alone, so that where two pieces overlap it is not doubled.
            let halo = unit((inwards + (half_width + halo)) * self.halo_falloff);
            let brightness = line.max(halo * halo * halo * HALO_STRENGTH) * opacity;
            let hot = unit(inwards + (half_width * HOT_SHARE + 0.5));
            [
                brightness * color.x + hot * heat.x,
                brightness * color.y + hot * heat.y,
                brightness * color.z + hot * heat.z,
            ]
        } else {
            // A thin, dim line is mostly edge, and would be lost unless it were blended with what is there.
            let (old, coverage): (i32x8<S>, _) = (old.bitcast(), line * opacity);
            [blend(old, color.x, coverage), blend(old >> 8, color.y, coverage), blend(old >> 16, color.z, coverage)]
        };
        let [red, green, blue] = channels;
        let lit = red.to_int::<i32x8<S>>() | green.to_int::<i32x8<S>>() << 8 | blue.to_int::<i32x8<S>>() << 16;
        old.max(lit.bitcast::<u8x32<S>>()).store_slice(pixels.as_flattened_mut());
    }
}

/// The channel in the low byte of `old`, moved toward `new`.
#[inline(always)]
fn blend<S: Simd>(old: i32x8<S>, new: f32, coverage: f32x8<S>) -> f32x8<S> {
    let old: f32x8<S> = (old & 0xff).to_float();
    old - (old - new) * coverage
}

/// Held between 0 and 1.
#[inline(always)]
fn unit<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    value.max(0.0).min(1.0)
}
