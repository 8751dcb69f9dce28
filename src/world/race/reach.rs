//! Which places the smallest ship can get to from the start. Glass and whatever moves are taken to let it through.
//!
//! The field is cut into squares that have no wall in them: large ones in the open, and ever smaller ones near a
//! wall. A flood then spreads from square to square.

use super::Course;
use crate::geometry::{Bounds, Segment, Walls};
use glam::DVec2;
use pathfinding::prelude::dijkstra_reach;
use std::collections::HashMap;

/// The side of the smallest square. With it, a gap of about 8 units lets the flood through, as it does the smallest ship.
const SMALLEST: f64 = 4.0;
/// After this many squares the flood gives up.
const PATIENCE: usize = 400_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Square {
    /// How often the smallest side is doubled to give its own.
    level: u32,
    column: u32,
    row: u32,
}

impl Square {
    fn around(point: DVec2, level: u32) -> Self {
        let place = point / (SMALLEST * f64::from(1 << level));
        Self { level, column: place.x as u32, row: place.y as u32 }
    }

    fn side(self) -> f64 {
        SMALLEST * f64::from(1 << self.level)
    }

    fn low(self) -> DVec2 {
        DVec2::new(self.column.into(), self.row.into()) * self.side()
    }

    /// Visits each of `lines` that comes within `margin` of the circle around it.
    fn visit_touching(self, lines: &Walls, margin: f64, mut visit: impl FnMut(usize)) {
        let (centre, radius) = (self.low() + self.side() / 2.0, self.side() * 0.5_f64.sqrt() + margin);
        lines.visit_near(Bounds::of([centre]).grown(radius), |place, line| {
            if line.nearest(centre).distance(centre) <= radius + line.radius {
                visit(place);
            }
        });
    }
}

struct Squares<'a> {
    course: &'a Course,
    highest_level: u32,
    is_clear: HashMap<Square, bool>,
}

impl Squares<'_> {
    /// The largest one around `point` that is clear, up to a little larger than `neighbour`.
    fn clear_at(&mut self, point: DVec2, neighbour: Square) -> Option<Square> {
        if point != point.clamp(DVec2::ZERO, self.course.size) {
            return None;
        }
        let levels = (0..=self.highest_level.min(neighbour.level + 2)).rev();
        levels.map(|level| Square::around(point, level)).find(|&square| {
            *self.is_clear.entry(square).or_insert_with(|| {
                let mut is_clear = true;
                square.visit_touching(&self.course.walls, 0.0, |_| is_clear = false);
                is_clear
            })
        })
    }

    fn beside(&mut self, square: Square) -> Vec<Square> {
        let (low, side, mut found) = (square.low(), square.side(), Vec::new());
        for (along, across) in [(DVec2::X, DVec2::Y), (DVec2::Y, DVec2::X)] {
            for outside in [-1.0, side + 1.0] {
                let mut gone = 0.0;
                while gone < side.min((self.course.size - low).dot(along)) {
                    let neighbour = self.clear_at(low + along * (gone + 0.5) + across * outside, square);
                    gone = neighbour.map_or(gone + SMALLEST, |next| (next.low() - low).dot(along) + next.side());
                    found.extend(neighbour);
                }
            }
        }
        found
    }
}

/// The places in `lines` of those that no ship can touch. If the course is too intricate to tell, there are none.
pub fn out_of_reach(course: &Course, lines: Vec<Segment>) -> Vec<usize> {
    /// The smallest ship's nose reaches this far beyond its centre.
    const NOSE: f64 = 6.5;
    let (mut is_reached, mut left, lines) = (vec![false; lines.len()], lines.len(), Walls::new(lines));
    let smallest_across = (course.size.max_element() / SMALLEST).max(1.0) as u32;
    let mut squares = Squares { course, highest_level: smallest_across.ilog2(), is_clear: HashMap::new() };
    // Small squares cost more, so the flood runs down the middle of a passage first, and seldom needs the rest.
    let with_cost = |square: Square| (square, 1_u64 << (2 * (20 - square.level)));
    let onward = |&square: &Square| squares.beside(square).into_iter().map(with_cost).collect::<Vec<_>>();
    for (count, flooded) in dijkstra_reach(&Square::around(course.start.position, 0), onward).enumerate() {
        flooded.node.visit_touching(&lines, NOSE, |place| {
            left -= usize::from(!std::mem::replace(&mut is_reached[place], true));
        });
        if left == 0 || count == PATIENCE {
            return Vec::new();
        }
    }
    (0..is_reached.len()).filter(|&place| !is_reached[place]).collect()
}
