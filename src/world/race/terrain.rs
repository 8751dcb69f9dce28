//! A course as a lattice of points, for the searches that find a way through it. Whatever moves is left out.

use super::{Course, Wind};
use crate::geometry::{Bounds, Segment};
use crate::world::Ship;
use glam::DVec2;
use rustc_hash::FxHashMap;

/// The ship's eight directions, in order around the clock.
pub const DIRECTIONS: [[i32; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
/// More room than this is no better.
const PLENTY_OF_ROOM: f64 = 220.0;
/// How far an upright ship of scale 1 reaches from its centre.
const SHIP_REACH: f64 = 27.0;
/// The smallest ship needs this much room.
const LEAST_ROOM: f64 = Ship::MIN_SCALE * SHIP_REACH + 1.0;

/// How somebody flies. Widths are those of a ship of scale 1.
#[derive(Clone, Copy)]
pub struct Style {
    /// The units that they keep from the walls, where there is room for that.
    pub margin: f64,
    /// The share of the room that their ship fills where there is not.
    pub share_of_a_gap: f64,
    /// From the ship's centre to its side, in a gap.
    pub half_width: f64,
    /// Across a wind that is against them, and one that is with them.
    pub furled: f64,
    pub spread: f64,
    /// How far they would go out of their way for a pane that is weaker by a scale of 1.
    pub seconds_for_glass: f64,
}

impl Style {
    /// With no leaning, and room for a novice's mistakes.
    pub const CAREFUL: Self = Self {
        margin: 70.0,
        share_of_a_gap: 0.35,
        half_width: SHIP_REACH,
        furled: 32.0,
        spread: 48.0,
        seconds_for_glass: 0.3,
    };
    pub const BOLD: Self = Self { margin: 38.0, share_of_a_gap: 0.52, ..Self::CAREFUL };
    /// About the best that any twists can do.
    pub const PERFECT: Self = Self {
        margin: 2.0,
        share_of_a_gap: 0.9,
        half_width: 14.0,
        furled: 15.0,
        spread: 110.0,
        seconds_for_glass: 0.0,
    };
}

/// What a ship finds at one point.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// To the nearest wall, or pane that there is no room to break.
    pub room: f64,
    /// The scale that it takes to break the glass here, or 0.
    pub glass: f64,
    pub push: DVec2,
}

impl Spot {
    pub fn at(point: DVec2, course: &Course, style: Style) -> Self {
        let around = Bounds::of([point]).grown(PLENTY_OF_ROOM);
        let distance = |wall: Segment| wall.nearest(point).distance(point) - wall.radius;
        let mut room = PLENTY_OF_ROOM;
        course.walls.visit_near(around, |_, wall| room = room.min(distance(wall)));

        let (room_to_walls, mut glass) = (room, 0.0_f64);
        for (_, pane) in course.glass.near(around) {
            if pane.scale * style.half_width + style.margin > room_to_walls {
                room = room.min(distance(pane.wall));
            } else if distance(pane.wall) < pane.scale * SHIP_REACH + style.margin {
                glass = glass.max(pane.scale);
            }
        }
        Self { room, glass, push: course.winds_at(point).map(|wind| wind.push).sum() }
    }

    /// The scale that is quickest here in `direction`, and the speed that it makes.
    pub fn pace(self, direction: DVec2, course: &Course, style: Style) -> (f64, f64) {
        /// A drift to the side of over this share of the ship's own speed is too much to hold a course in.
        const MOST_DRIFT: f64 = 0.4;
        // In a narrow place the margin shrinks with the ship.
        let room_for_ship = (self.room - style.margin).max(style.share_of_a_gap * self.room);
        let largest = (room_for_ship / style.half_width).clamp(Ship::MIN_SCALE, Ship::MAX_SCALE);
        if self.push == DVec2::ZERO {
            return (largest, course.speed(largest));
        }
        let sail = if self.is_tailwind(direction) { style.spread } else { style.furled };
        let pace = |scale: f64| {
            let drift = self.push * (sail * scale).min(2.0 * self.room) / Wind::SAIL;
            let (own_speed, sideways) = (course.speed(scale), direction.perp_dot(drift).abs());
            let speed =
                if sideways > MOST_DRIFT * own_speed { 0.0 } else { own_speed - 0.7 * sideways + direction.dot(drift) };
            (scale, speed.max(40.0))
        };
        let paces = [1.0, 0.75, 0.55, 0.4, 0.25].map(|share| pace((share * largest).max(Ship::MIN_SCALE)));
        paces.into_iter().fold(paces[0], |best, other| if other.1 >= best.1 { other } else { best })
    }

    pub fn is_tailwind(self, direction: DVec2) -> bool {
        self.push.normalize_or_zero().dot(direction) > 0.5
    }
}

/// The numbers of a point of the lattice, along x and y.
pub type Knot = [i32; 2];

pub struct Terrain<'a> {
    course: &'a Course,
    style: Style,
    /// Where the knot `[0, 0]` lies, and how far knots are apart.
    origin: DVec2,
    pub spacing: f64,
    spots: FxHashMap<Knot, Spot>,
}

impl<'a> Terrain<'a> {
    pub fn new(course: &'a Course, style: Style, origin: DVec2, spacing: f64) -> Self {
        Self { course, style, origin, spacing, spots: FxHashMap::default() }
    }

    pub fn point_of(&self, knot: Knot) -> DVec2 {
        self.origin + DVec2::from(knot.map(f64::from)) * self.spacing
    }

    pub fn is_at_edge(&self, knot: Knot) -> bool {
        const EDGE: f64 = 70.0;
        !Bounds::of([DVec2::ZERO, self.course.size]).grown(-EDGE).contains(self.point_of(knot))
    }

    pub fn spot(&mut self, knot: Knot) -> Spot {
        let point = self.point_of(knot);
        *self.spots.entry(knot).or_insert_with(|| Spot::at(point, self.course, self.style))
    }

    /// Whether a ship on this knot is as good as on `line`, with nothing in between.
    pub fn is_on(&mut self, knot: Knot, line: Segment) -> bool {
        let point = self.point_of(knot);
        let distance = line.nearest(point).distance(point);
        distance <= 0.75 * self.spacing && self.spot(knot).room > distance + LEAST_ROOM
    }

    /// The seconds that it takes from one knot to its neighbour, if the smallest ship gets there.
    pub fn seconds_between(&mut self, from: Knot, to: Knot) -> Option<f64> {
        let (start, end) = (self.point_of(from), self.point_of(to));
        let (length, spots) = (start.distance(end), [self.spot(from), self.spot(to)]);
        let is_in_field = [start, end].iter().all(|&point| point == point.clamp(DVec2::ZERO, self.course.size));
        // No wall can lie between two clear circles that overlap.
        let is_clear = spots[0].room + spots[1].room > length + LEAST_ROOM && spots[1].room > LEAST_ROOM;
        let for_glass = (spots[1].glass - spots[0].glass).max(0.0) * self.style.seconds_for_glass;
        (is_in_field && is_clear)
            .then(|| length / spots[1].pace((end - start) / length, self.course, self.style).1 + for_glass)
    }
}

pub fn neighbour(knot: Knot, direction: usize) -> Knot {
    [knot[0] + DIRECTIONS[direction][0], knot[1] + DIRECTIONS[direction][1]]
}

/// The searches add costs up as whole numbers.
pub fn microseconds(seconds: f64) -> u64 {
    (seconds * 1e6) as u64
}
