//! Blocks, as rock: hatched, lit along the inside of their edges, and with crystals deep within.

use super::scenery::{cells_in, random_of};
use crate::canvas::{Canvas, Color, Glow};
use crate::geometry::{Area, Bounds, Polygon, Segment, Walls, carve};
use crate::ui::race::style::Scenery;
use crate::world::race::Course;
use glam::DVec2;
use std::collections::HashSet;

/// The bands of light inside an edge: how deep each starts and ends on the screen, and its opacity.
const RIM_BANDS: [([f64; 2], f64); 2] = [([0.0, 9.0], 0.34), ([9.0, 22.0], 0.14)];
/// The side of the cells that hold one cluster of crystals each.
const CRYSTAL_CELL: f64 = 470.0;
/// No crystal reaches further than this from its root.
const CRYSTAL_LENGTH: f64 = 104.0;

/// The edges that have rock on both sides, such as the two of the seam that leads to a hole in a block.
pub struct Seams(HashSet<[[u64; 2]; 2]>);

impl Seams {
    pub fn among(edges: impl Iterator<Item = Segment>) -> Self {
        let all: HashSet<_> = edges.filter(|edge| edge.radius == 0.0).map(|edge| Self::key(edge.a, edge.b)).collect();
        Self(all.iter().copied().filter(|&[a, b]| all.contains(&[b, a])).collect())
    }

    pub fn has(&self, from: DVec2, to: DVec2) -> bool {
        !self.0.is_empty() && self.0.contains(&Self::key(from, to))
    }

    fn key(from: DVec2, to: DVec2) -> [[u64; 2]; 2] {
        [from, to].map(|end| end.to_array().map(f64::to_bits))
    }
}

/// `size` is the course's units to one of the screen. A crowded picture has no `seams`, and gets only the stripes.
pub fn draw(
    canvas: &mut Canvas,
    course: &Course,
    scenery: Scenery,
    seams: Option<&Seams>,
    in_sight: Bounds,
    size: f64,
) {
    for block in course.blocks.iter().filter(|block| block.bounds.overlaps(in_sight)) {
        let seen = in_sight.clip(block.corners());
        canvas.hatch(seen.iter().copied(), scenery.rock, scenery.stripe, if size > 1.0 { 34.0 } else { 16.0 });
        if let Some(seams) = seams {
            draw_rim(canvas, block, scenery.rim, seams, in_sight, size);
            draw_crystals(canvas, &Area::new(Polygon::new(seen)), scenery, &course.walls, size);
        }
    }
}

fn draw_rim(canvas: &mut Canvas, block: &Area, rim: Color, seams: &Seams, in_sight: Bounds, size: f64) {
    let corners = block.corners();
    let corner = |index: usize| corners[index % corners.len()];
    let area = carve::area(corners);
    let is_seam = |edge: usize| seams.has(corner(edge), corner(edge + 1));
    let inward = |edge: usize| match is_seam(edge) {
        true => DVec2::ZERO,
        false => (corner(edge + 1) - corner(edge)).normalize_or_zero().perp() * area.signum(),
    };
    // Where the bands of two edges meet, for a depth of 1. At a sharp tip it stops short.
    let mitre = |index: usize| {
        let (before, after) = (inward(index + corners.len() - 1), inward(index));
        (before + after) / (1.0 + before.dot(after)).max(0.3)
    };
    // A deep band would come out on the far side of a thin block.
    let deepest = area.abs() / carve::edges(corners).map(|edge| edge.a.distance(edge.b)).sum::<f64>();
    let is_in_sight = |edge: usize| Bounds::of([corner(edge), corner(edge + 1)]).overlaps(in_sight);
    for edge in (0..corners.len()).filter(|&edge| is_in_sight(edge) && !is_seam(edge)) {
        let (from, to) = (corner(edge), corner(edge + 1));
        let (from_inward, to_inward) = (mitre(edge), mitre(edge + 1));
        for (depths, opacity) in RIM_BANDS {
            let [start, end] = depths.map(|depth| (depth * size).min(deepest));
            let band =
                [from + from_inward * start, to + to_inward * start, to + to_inward * end, from + from_inward * end];
            canvas.tint(band, rim.faded(opacity));
        }
    }
}

/// Crystals give the eye something to judge speed by where the picture is mostly rock.
fn draw_crystals(canvas: &mut Canvas, rock: &Area, scenery: Scenery, walls: &Walls, size: f64) {
    if rock.corners().is_empty() {
        return;
    }
    for cell in cells_in(rock.bounds, CRYSTAL_CELL) {
        let mut random = random_of(cell, CRYSTAL_CELL as u64);
        let root = (cell + random.point(DVec2::splat(0.15), DVec2::splat(0.85))) * CRYSTAL_CELL;
        let mut is_deep = rock.contains(root);
        if is_deep {
            let around = Bounds::of([root]).grown(1.4 * CRYSTAL_LENGTH);
            walls.visit_near(around, |_, wall| is_deep &= wall.nearest(root).distance(root) > 1.4 * CRYSTAL_LENGTH);
        }
        if is_deep {
            let (angle, length) = (random.between(-2.3, -0.8), CRYSTAL_LENGTH * random.between(0.55, 1.0));
            for (turn, share) in [(-0.5, 0.7), (0.55, 0.55), (0.0, 1.0)] {
                let along = DVec2::from_angle(angle + turn) * length * share;
                let (shoulder, across) = (root + along * 0.8, along.perp() * 0.13);
                let corners =
                    [root - across * 0.7, root + across * 0.7, shoulder + across, root + along, shoulder - across];
                canvas.tint(corners, scenery.rock.mixed(scenery.rim, 0.1));
                canvas.tint([root, root + along, corners[4], corners[0]], scenery.rock.mixed(scenery.rim, 0.26));
                canvas.beam_around(corners, Glow::plain(1.1 * size, scenery.rock.mixed(scenery.rim, 0.42)));
            }
        }
    }
}
