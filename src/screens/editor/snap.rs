//! Pulls what the pointer draws onto the grid, and into the ship's eight directions.

use crate::geometry::Segment;
use glam::DVec2;

/// A line that is within this many degrees of one of the eight directions takes it.
const PULL: f64 = 12.0;

#[derive(Clone, Copy)]
pub enum Snap {
    /// Points are only rounded to whole numbers.
    Free,
    /// Points go to a grid with this many units between its lines.
    Grid(f64),
}

/// The grid's spacing at a zoom. It doubles as the view zooms out, and so stays about ten units on the screen.
pub fn grid_step(zoom: f64) -> f64 {
    10.0 * libm::exp2(libm::log2(0.75 / zoom).round().max(-1.0))
}

/// The nearest of the eight directions, with each coordinate -1, 0 or 1.
fn direction_of(way: DVec2) -> DVec2 {
    let eighth = std::f64::consts::FRAC_PI_4;
    DVec2::from_angle((way.to_angle() / eighth).round() * eighth).round()
}

impl Snap {
    pub fn point(self, point: DVec2) -> DVec2 {
        match self {
            Self::Free => point.round(),
            Self::Grid(step) => (point / step).round() * step,
        }
    }

    /// The end of a line that starts at `from`.
    pub fn line(self, from: DVec2, to: DVec2) -> DVec2 {
        let (way, direction) = (to - from, direction_of(to - from));
        match self {
            Self::Grid(_) if way.angle_to(direction).abs() <= PULL.to_radians() => {
                from + self.point(way.project_onto(direction))
            }
            _ => self.point(to),
        }
    }

    pub fn degrees(self, way: DVec2) -> f64 {
        let step = if let Self::Free = self { 1.0 } else { 15.0 };
        ((way.to_angle().to_degrees() / step).round() * step).rem_euclid(360.0)
    }

    /// A stroke of a brush of this `width`, as a few straight legs. On the grid each runs in one of the eight directions.
    pub fn stroke(self, stroke: &[DVec2], width: f64) -> Vec<DVec2> {
        let Self::Grid(_) = self else { return bends_of(stroke, width / 12.0).into_iter().map(DVec2::round).collect() };
        let mut points: Vec<DVec2> = Vec::new();
        for bend in bends_of(stroke, width / 4.0) {
            let Some(&from) = points.last() else {
                points.push(self.point(bend));
                continue;
            };
            let along = self.point((bend - from).project_onto(direction_of(bend - from)));
            if bend.distance(from + along) <= width / 3.0 {
                points.push(from + along);
            } else {
                // No one direction gets near enough, so it takes two. The first is the gentler bend.
                let way = self.point(bend - from);
                let slanted = way.signum() * way.abs().min_element();
                let heading = points.iter().rev().nth(1).map_or(way - slanted, |&before| from - before);
                let bend_of = |leg: DVec2| heading.angle_to(leg).abs();
                points.extend([
                    from + if bend_of(slanted) < bend_of(way - slanted) { slanted } else { way - slanted },
                    from + way,
                ]);
            }
        }
        points.dedup();
        points
    }
}

/// The ends of a line, and enough of its points that it nowhere strays further than `tolerance` from them.
fn bends_of(line: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    let &[first, .., last] = line else { return line.into() };
    let stray = |index: usize| Segment::new(first, last, 0.0).nearest(line[index]).distance(line[index]);
    match (0..line.len())
        .max_by(|&one, &other| stray(one).total_cmp(&stray(other)))
        .filter(|&index| stray(index) > tolerance)
    {
        Some(furthest) => {
            [&bends_of(&line[..=furthest], tolerance), &bends_of(&line[furthest..], tolerance)[1..]].concat()
        }
        None => vec![first, last],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_takes_a_direction_that_it_is_near_and_otherwise_the_grid() {
        let end = |snap: Snap, to: [f64; 2]| snap.line(DVec2::new(3.0, 0.0), to.into()).to_array();
        let grid = Snap::Grid(20.0);
        assert_eq!(
            [[205.0, 30.0], [193.0, 210.0], [207.0, 95.0]].map(|to| end(grid, to)),
            [[203.0, 0.0], [203.0, 200.0], [200.0, 100.0]]
        );
        assert_eq!(end(Snap::Free, [205.2, 30.4]), [205.0, 30.0]);
    }

    #[test]
    fn a_wobbly_stroke_becomes_legs_in_the_eight_directions() {
        let wobbly = (0..=300).map(f64::from).map(|step| DVec2::new(10.0 * step, 4.0 * step + 30.0 * libm::sin(step)));
        let legs = Snap::Grid(20.0).stroke(&wobbly.collect::<Vec<_>>(), 400.0);
        // It ends at (3000, 1170), and the grid's nearest point to that is 1,180 down.
        assert_eq!(legs, [[0.0, 0.0], [1820.0, 0.0], [3000.0, 1180.0]].map(DVec2::from));
    }
}
