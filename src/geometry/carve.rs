//! Cutting a passage out of a polygon.

use super::{Random, Segment};
use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use std::f64::consts::{FRAC_PI_4, FRAC_PI_8};

type Outline = Vec<[f64; 2]>;

/// What is left of a polygon is dropped if it is smaller than this, in square units. It would be a trap that nobody sees.
const LEAST_AREA: f64 = 400.0;
/// The ragged edge of a passage has one notch in about this many units.
const NOTCH_LENGTH: f64 = 380.0;

/// The room along a stroke, as outlines that overlap and all run the same way round.
pub struct Passage(Vec<Outline>);

impl Passage {
    /// It is nowhere narrower than `width`: its notches all go outward.
    pub fn along(stroke: &[DVec2], width: f64) -> Self {
        let mut random = Random::new(stroke.first().map_or(0, |first| first.x.to_bits() ^ first.y.to_bits()));
        let bend = |&centre: &DVec2| {
            let radius = width / 2.0 / libm::cos(FRAC_PI_8);
            (0..8)
                .map(|corner| centre + DVec2::from_angle(FRAC_PI_8 + FRAC_PI_4 * f64::from(corner)) * radius)
                .collect()
        };
        let mut parts: Vec<Vec<DVec2>> = stroke.iter().map(bend).collect();
        for ends in stroke.windows(2).filter(|ends| ends[0] != ends[1]) {
            let mut sides = ragged_side(ends[0], ends[1], width, &mut random);
            sides.extend(ragged_side(ends[1], ends[0], width, &mut random));
            parts.push(sides);
        }
        Self(parts.iter().map(|part| part.iter().map(DVec2::to_array).collect()).collect())
    }

    /// The polygons that are left of the one with these `corners`, or `None` if the passage misses it.
    /// Their corners are whole numbers.
    pub fn cut_from(&self, corners: &[DVec2]) -> Option<Vec<Vec<DVec2>>> {
        let polygon: Outline = corners.iter().map(DVec2::to_array).collect();
        if polygon.overlay(&self.0, OverlayRule::Intersect, FillRule::NonZero).is_empty() {
            return None;
        }
        let rounded = |outline: Outline| {
            let mut corners: Vec<_> = outline.into_iter().map(|corner| DVec2::from(corner).round()).collect();
            corners.dedup();
            corners
        };
        let without_holes = |shape: Vec<Outline>| {
            let mut outlines = shape.into_iter().map(rounded).filter(|outline| area(outline).abs() >= LEAST_AREA);
            Some(join_holes(outlines.next()?, outlines.collect()))
        };
        let shapes = polygon.overlay(&self.0, OverlayRule::Difference, FillRule::NonZero);
        Some(shapes.into_iter().filter_map(without_holes).collect())
    }
}

fn ragged_side(from: DVec2, to: DVec2, width: f64, random: &mut Random) -> Vec<DVec2> {
    let (outward, notches) = (-(to - from).normalize().perp(), (from.distance(to) / NOTCH_LENGTH).round());
    let place = |notch: f64, depth: f64| from.lerp(to, notch / notches.max(1.0)) + outward * (width / 2.0 + depth);
    let mut side = vec![place(0.0, 0.0)];
    for notch in (0..notches as u32).map(f64::from) {
        side.push(place(notch + random.between(0.3, 0.7), (0.16 * width).min(80.0) * random.between(0.4, 1.0)));
        side.push(place(notch + 1.0, 0.0));
    }
    side.push(place(notches.max(1.0), 0.0));
    side
}

/// Its sign says which way round the corners run.
pub fn area(corners: &[DVec2]) -> f64 {
    edges(corners).map(|edge| edge.a.perp_dot(edge.b)).sum::<f64>() / 2.0
}

pub fn edges(corners: &[DVec2]) -> impl Iterator<Item = Segment> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| Segment::new(a, b, 0.0))
}

/// A block has one outline. So that runs in to each hole along a seam with no width, round it, and back.
fn join_holes(mut outline: Vec<DVec2>, mut holes: Vec<Vec<DVec2>>) -> Vec<DVec2> {
    for hole in &mut holes {
        let leftmost = (0..hole.len()).min_by(|&one, &other| hole[one].x.total_cmp(&hole[other].x)).unwrap_or(0);
        hole.rotate_left(leftmost);
    }
    // Each seam runs to the left. In this order, whatever it could meet is part of the outline already.
    holes.sort_by(|one, other| one[0].x.total_cmp(&other[0].x));
    for hole in holes {
        let start = hole[0];
        let crossing = |(place, Segment { a, b, .. }): (usize, Segment)| {
            let x = a.x + (b.x - a.x) * (start.y - a.y) / (b.y - a.y);
            ((a.y <= start.y) != (b.y <= start.y) && x <= start.x).then_some((place, x))
        };
        let nearest = edges(&outline).enumerate().filter_map(crossing).max_by(|one, other| one.1.total_cmp(&other.1));
        let Some((place, x)) = nearest else { continue };
        let end = DVec2::new(x.round(), start.y);
        outline.splice(place + 1..place + 1, [end].into_iter().chain(hole).chain([start, end]));
    }
    outline.dedup();
    outline
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Area, Bounds, Polygon};

    fn rock() -> Vec<DVec2> {
        Bounds::of([DVec2::ZERO, DVec2::splat(3000.0)]).corners().into()
    }

    fn is_rock(blocks: &[Vec<DVec2>], point: DVec2) -> bool {
        blocks.iter().any(|block| Area::new(Polygon::new(block.clone())).contains(point))
    }

    #[test]
    fn a_dab_takes_out_an_octagon() {
        let left = Passage::along(&[DVec2::splat(1500.0)], 200.0).cut_from(&rock()).unwrap();
        // A square of 200, less four corners that are 59 along each side.
        assert_eq!(3000.0 * 3000.0 - area(&left[0]).abs(), 200.0 * 200.0 - 2.0 * 59.0 * 59.0);
        assert!(Passage::along(&[DVec2::splat(3200.0)], 200.0).cut_from(&rock()).is_none());
    }

    #[test]
    fn strokes_leave_their_width_clear_and_all_else_rock() {
        for seed in 0..40 {
            let (mut random, mut blocks, mut legs) = (Random::new(seed), vec![rock()], Vec::new());
            let mut point = || random.point(DVec2::splat(200.0), DVec2::splat(2800.0));
            for _ in 0..3 {
                let stroke = [point(), point(), point()];
                let passage = Passage::along(&stroke, 200.0);
                blocks = blocks.into_iter().flat_map(|block| passage.cut_from(&block).unwrap_or(vec![block])).collect();
                legs.extend(edges(&stroke).take(2));
            }
            for point in (0..300).map(|_| point()) {
                let distance = legs.iter().map(|leg| leg.nearest(point).distance(point)).fold(f64::MAX, f64::min);
                // A notch is at most 32 deep, and rounding moves an edge by under 2.
                if !(98.0..=134.0).contains(&distance) {
                    assert_eq!(is_rock(&blocks, point), distance > 100.0, "seed {seed}: {point}");
                }
            }
        }
    }
}
