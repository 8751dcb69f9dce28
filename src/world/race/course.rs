//! What a race is run on.

use super::guide::Guide;
use super::{Glass, Mover, Wind};
use crate::geometry::{Area, Ball, Polygon, Pose, Segment, Sweep, Walls};
use crate::time::Rate;
use crate::world::Ship;
use crate::world::checksum::Checksum;
use crate::world::fit::Fit;
use glam::DVec2;
use std::cell::LazyCell;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// A version of the race's physics: the `rules` of a course file. Each is kept exactly as released, for
/// the courses made under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RaceRules {
    /// Docks, at one speed.
    V1 = 1,
    /// Adds gates, blocks and moving walls, and bigger is faster.
    V2 = 2,
    /// Adds a field of any size, glass and wind.
    V3 = 3,
}

impl RaceRules {
    pub const NEWEST: Self = Self::V3;

    pub fn numbered(number: u64) -> Option<Self> {
        [Self::V1, Self::V2, Self::V3].into_iter().find(|rules| rules.number() == number)
    }

    pub fn number(self) -> u64 {
        self as u64
    }
}

#[derive(Clone, Debug)]
pub struct Dock {
    pub pose: Pose,
    /// The pilots' way here, around walls. The rules ignore it.
    pub via: Vec<DVec2>,
}

/// Something that the ship must get to.
#[derive(Clone, Debug)]
pub enum Target {
    /// Any part of the ship must touch it.
    Gate(Segment),
    /// The ship must fit it.
    Dock(Dock),
}

impl Target {
    /// The line that it covers. A dock's has no length.
    pub fn line(&self) -> Segment {
        match self {
            Self::Gate(gate) => *gate,
            Self::Dock(dock) => Segment::circle(dock.pose.position, 0.0),
        }
    }

    pub fn centre(&self) -> DVec2 {
        self.line().a.midpoint(self.line().b)
    }
}

/// What a course says about itself that the rules ignore.
#[derive(Clone, Debug, Default)]
pub struct Advice {
    /// The racing line for the pilots and the hints, and a wider one for a beginner. Either may be empty.
    pub line: Vec<Pose>,
    pub safe_line: Vec<Pose>,
    /// The times for gold, silver and bronze.
    pub medals: Option<[Duration; 3]>,
    /// It takes a search, so it is found when it is first needed.
    pub guide: OnceLock<Guide>,
}

#[derive(Clone, Debug)]
pub struct Course {
    pub rules: RaceRules,
    pub name: String,
    /// One sentence for the player.
    pub hint: String,
    /// The width and height of its field, which starts at the origin.
    pub size: DVec2,
    /// The outline of the ship, and so of every dock.
    pub shape: Polygon,
    pub start: Pose,
    /// At least one, in order. With `any_order`, at most 64.
    pub targets: Vec<Target>,
    pub any_order: bool,
    /// The thin walls, and the edges of the blocks, which have no thickness.
    pub walls: Arc<Walls>,
    /// Those and the edges of the field, which is what balls bounce off.
    pub ball_bounds: Arc<Walls>,
    pub blocks: Vec<Area>,
    pub glass: Arc<Glass>,
    pub winds: Vec<Wind>,
    pub movers: Vec<Mover>,
    pub balls: Vec<Ball>,
    pub advice: Advice,
    /// The text that it was read from, for replays to carry.
    pub source: String,
}

impl Course {
    /// The size of every course with rules 1 or 2.
    pub const ONE_SCREEN: DVec2 = DVec2::new(1280.0, 720.0);

    pub fn tick_rate(&self) -> Rate {
        Rate::from_hz(match self.rules {
            RaceRules::V1 => 60,
            RaceRules::V2 | RaceRules::V3 => 240,
        })
    }

    /// Units a second for a ship of this scale.
    pub fn speed(&self, scale: f64) -> f64 {
        match self.rules {
            RaceRules::V1 => Ship::DEFAULT_SPEED,
            RaceRules::V2 | RaceRules::V3 => Ship::DEFAULT_SPEED * scale.sqrt(),
        }
    }

    /// Whether the ship has reached every target before it has moved.
    pub fn ends_at_its_start(&self) -> bool {
        let standing = Sweep::new(&self.shape, self.start, self.start);
        self.targets.iter().all(|target| match target {
            Target::Gate(gate) => standing.contact(*gate, DVec2::ZERO).is_some(),
            Target::Dock(dock) => Fit::of(&self.shape, self.start, dock.pose).docks(),
        })
    }

    pub fn winds_at(&self, point: DVec2) -> impl Iterator<Item = &Wind> {
        self.winds.iter().filter(move |wind| wind.area.contains(point))
    }

    /// What the winds add to the velocity of a ship in this pose. Where they overlap, they add up.
    pub fn drift(&self, pose: Pose) -> DVec2 {
        let corners = LazyCell::new(|| self.shape.at(Pose { position: DVec2::ZERO, ..pose }).collect::<Vec<_>>());
        self.winds_at(pose.position).map(|wind| wind.drift_of(&corners)).sum()
    }

    /// The first call searches for it, which is too slow for the loop. There, use `advice.guide.get()`.
    pub fn guide(&self) -> &Guide {
        self.advice.guide.get_or_init(|| Guide::find(self))
    }

    /// The same for two courses that play the same, whatever their names, comments and layout.
    /// Records are named after it, so it never changes.
    pub fn fingerprint(&self) -> u64 {
        let walls = self.walls.segments();
        let counts = [self.shape.points().len(), self.targets.len(), walls.len()];
        let mut sum = counts.into_iter().fold(Checksum::START, |sum, count| sum.word(count as u64)).pose(self.start);
        sum = self.shape.points().iter().copied().fold(sum, Checksum::point);
        for target in &self.targets {
            sum = match target {
                Target::Gate(gate) => sum.point(gate.a).point(gate.b),
                Target::Dock(dock) => sum.pose(dock.pose),
            };
        }
        sum = walls.iter().fold(sum, |sum, wall| sum.point(wall.a).point(wall.b));
        sum = self.balls.iter().fold(sum, Checksum::ball);
        if self.rules == RaceRules::V1 {
            return sum.0;
        }
        let counts = [self.rules.number(), self.any_order.into(), self.blocks.len() as u64];
        sum = self.movers.iter().fold(counts.into_iter().fold(sum, Checksum::word), |sum, mover| mover.add_to(sum));
        if self.rules == RaceRules::V2 {
            return sum.0;
        }
        sum = sum.point(self.size).word(self.glass.panes.len() as u64);
        sum =
            self.glass.panes.iter().fold(sum, |sum, pane| sum.point(pane.wall.a).point(pane.wall.b).number(pane.scale));
        for Wind { area, push } in &self.winds {
            sum = area
                .corners()
                .iter()
                .copied()
                .fold(sum.word(area.corners().len() as u64), Checksum::point)
                .point(*push);
        }
        sum.0
    }
}
