//! Checks each piece of a course. An error is the rest of a sentence that starts with the piece's name.
//! `size` is that of the course's field.

use super::entries::{BallEntry, MedalsEntry, PaneEntry, PoseEntry, SliderEntry, SpinnerEntry, WindEntry};
use super::kinds::Property;
use super::limits::{FASTEST_BALL, FASTEST_WALL, Limits, MOST_WALL_TESTS_A_STEP, MOST_WIND_CORNERS, PUSHES, SIDES};
use crate::files::toml_file::Point;
use crate::geometry::{Area, Ball, Polygon, Pose, Segment, Sweep, Walls};
use crate::world::Ship;
use crate::world::race::{Course, Glass, Mover, Pane, Wind};
use glam::DVec2;
use std::time::Duration;

pub type Checked<T> = Result<T, String>;

/// Half a thin wall's thickness.
const WALL_RADIUS: f64 = 1.5;

pub fn require(holds: bool, cause: impl Into<String>) -> Checked<()> {
    if holds { Ok(()) } else { Err(cause.into()) }
}

fn within(size: DVec2, point: DVec2, margin: f64) -> bool {
    point.min_element() >= margin && (size - point).min_element() >= margin
}

fn near_the_field(size: DVec2, points: &[Point]) -> Checked<Vec<DVec2>> {
    let margin = size.max_element().max(Course::ONE_SCREEN.x);
    if !points.iter().all(|point| within(size, point.0, -margin)) {
        return Err(format!("has a point far outside the field, whose size is {} × {}", size.x, size.y));
    }
    Ok(points.iter().map(|point| point.0).collect())
}

pub fn size(&Point(size): &Point) -> Checked<DVec2> {
    let cause = format!("needs a width and a height from {} to {}, but is {size}", SIDES.start(), SIDES.end());
    require(SIDES.contains(&size.x) && SIDES.contains(&size.y), cause).map(|()| size)
}

fn add_pieces(pieces: impl Iterator<Item = Segment>, walls: &mut Vec<Segment>, limits: Limits) -> Checked<()> {
    // One more than the limit is enough to tell.
    walls.extend(pieces.take(limits.wall_pieces + 1 - walls.len()));
    require(walls.len() <= limits.wall_pieces, format!("brings the course over {} pieces of wall", limits.wall_pieces))
}

pub fn add_wall(size: DVec2, points: &[Point], walls: &mut Vec<Segment>, limits: Limits) -> Checked<()> {
    require(points.len() >= 2, "needs at least two points")?;
    let points = near_the_field(size, points)?;
    add_pieces(points.windows(2).map(|ends| Segment::new(ends[0], ends[1], WALL_RADIUS)), walls, limits)
}

fn outline(size: DVec2, corners: &[Point], most_corners: usize) -> Checked<Polygon> {
    require((3..=most_corners).contains(&corners.len()), format!("needs from 3 to {most_corners} corners"))?;
    let outline = Polygon::new(near_the_field(size, corners)?);
    require(outline.has_area(), "has no area: its corners lie on one line").map(|()| outline)
}

/// Checks a block, and adds its edges to `walls`.
pub fn block(size: DVec2, corners: &[Point], walls: &mut Vec<Segment>, limits: Limits) -> Checked<Area> {
    let outline = outline(size, corners, limits.block_corners)?;
    add_pieces(outline.edges(Pose::at(DVec2::ZERO)), walls, limits)?;
    Ok(Area::new(outline))
}

pub fn pane(size: DVec2, entry: &PaneEntry) -> Checked<Pane> {
    let (scale, least, most) = (entry.scale.0, Ship::MIN_SCALE, Ship::MAX_SCALE);
    let cause = format!("needs a scale that the ship can have, from {least} to {most}, but has {scale}");
    require((least..=most).contains(&scale), cause)?;
    Ok(Pane { wall: line(size, &entry.wall, Pane::RADIUS)?, scale })
}

pub fn wind(size: DVec2, entry: &WindEntry) -> Checked<Wind> {
    let push = entry.push.0;
    let cause = format!("needs a push above 0 and of at most {} units a second, but has {push}", PUSHES.end());
    require(PUSHES.contains(&push.length()), cause)?;
    Ok(Wind { area: Area::new(outline(size, &entry.area, MOST_WIND_CORNERS)?), push })
}

/// What stands still, which other pieces must keep clear of.
pub struct Solids {
    /// The size of the field.
    pub size: DVec2,
    pub walls: Walls,
    pub blocks: Vec<Area>,
    pub glass: Glass,
}

impl Solids {
    fn outside_blocks(&self, point: DVec2) -> Checked<()> {
        let block = self.blocks.iter().position(|block| block.contains(point));
        block.map_or(Ok(()), |index| Err(format!("is buried in rock (block {})", index + 1)))
    }

    /// A pose that the ship can have, clear of all these.
    pub fn clear_pose(&self, entry: &PoseEntry, shape: &Polygon) -> Checked<Pose> {
        let pose = pose(self.size, entry)?;
        self.outside_blocks(pose.position)?;
        let standing = Sweep::new(shape, pose, pose);
        let is_touched = |(_, pane): &(usize, Pane)| standing.contact(pane.wall, DVec2::ZERO).is_some();
        if let Some((index, _)) = self.glass.near(standing.bounds()).into_iter().find(is_touched) {
            return Err(format!("is inside glass: pane {}", index + 1));
        }
        match standing.wall_contact(&self.walls) {
            Some((_, edge)) if edge.radius == 0.0 => {
                Err(format!("is partly buried in rock, at the edge from {} to {}", edge.a, edge.b))
            }
            Some((_, wall)) => Err(format!("is inside a wall: the one from {} to {}", wall.a, wall.b)),
            None => Ok(pose),
        }
    }

    pub fn gate(&self, ends: &[Point]) -> Checked<Segment> {
        /// The gate is tested at this many points for one that the ship can reach.
        const SAMPLES: u32 = 16;
        let gate = line(self.size, ends, 0.0)?;
        let is_open = |index: u32| {
            let point = gate.a.lerp(gate.b, f64::from(index) / f64::from(SAMPLES));
            require(within(self.size, point, 0.0), "is out of reach: it is outside the field")
                .and_then(|()| self.outside_blocks(point))
        };
        (0..=SAMPLES).map(is_open).find(Result::is_ok).unwrap_or_else(|| is_open(SAMPLES / 2)).map(|()| gate)
    }

    pub fn ball(&self, entry: &BallEntry) -> Checked<Ball> {
        let radius = entry.radius.map_or(Property::Radius.usual(), |radius| radius.0);
        let ball = Ball { position: entry.at.0, velocity: entry.velocity.0, radius };
        require(radius >= 1.0, "needs a radius of at least 1")?;
        require(ball.velocity.length() <= FASTEST_BALL, format!("is faster than {FASTEST_BALL} units a second"))?;
        require(within(self.size, ball.position, radius), "is not wholly inside the field")?;
        self.outside_blocks(ball.position)?;
        let clear = |wall: &Segment| wall.nearest(ball.position).distance(ball.position) >= radius + wall.radius;
        require(self.walls.segments().iter().all(clear), "is inside a wall").map(|()| ball)
    }
}

/// A pose that the ship can have.
pub fn pose(size: DVec2, entry: &PoseEntry) -> Checked<Pose> {
    let scale = entry.scale.map_or(1.0, |scale| scale.0);
    let mut pose = Pose { scale, skew_x: entry.skew_x.0, skew_y: entry.skew_y.0, ..Pose::at(entry.at.0) };
    pose.turn(entry.rotation.0);
    Ship::can_reach(pose, size).map(|()| pose)
}

fn line(size: DVec2, ends: &[Point], radius: f64) -> Checked<Segment> {
    let [a, b] = near_the_field(size, ends)?[..] else {
        return Err(format!("needs two points, [[x, y], [x, y]], but has {}", ends.len()));
    };
    require(a.distance(b) >= 1.0, "has no length: its ends must be at least 1 unit apart")?;
    Ok(Segment::new(a, b, radius))
}

pub fn slider(size: DVec2, entry: &SliderEntry) -> Checked<Mover> {
    require((0.1..=3600.0).contains(&entry.period.0), "needs a period from 0.1 to 3600 seconds")?;
    require(entry.by.0.length() <= 2.0 * size.max_element(), "slides far outside the field")?;
    let wall = line(size, &entry.wall, Mover::RADIUS)?;
    slow_enough(Mover::Slider { wall, by: entry.by.0, period: entry.period.0, phase: entry.phase.0.rem_euclid(1.0) })
}

pub fn spinner(size: DVec2, entry: &SpinnerEntry) -> Checked<Mover> {
    require(
        (1.0..=2.0 * size.max_element()).contains(&entry.length.0),
        format!("needs a length from 1 to {}", 2.0 * size.max_element()),
    )?;
    near_the_field(size, &[entry.at])?;
    let angle = entry.angle.0.rem_euclid(360.0);
    slow_enough(Mover::Spinner { centre: entry.at.0, length: entry.length.0, angle, speed: entry.speed.0 })
}

fn slow_enough(mover: Mover) -> Checked<Mover> {
    require(mover.top_speed() <= FASTEST_WALL, format!("moves faster than {FASTEST_WALL} units a second"))
        .map(|()| mover)
}

pub fn medals(entry: &MedalsEntry) -> Checked<[Duration; 3]> {
    let seconds = [entry.gold.0, entry.silver.0, entry.bronze.0];
    require(
        seconds.iter().all(|seconds| (0.01..=86_400.0).contains(seconds)),
        "need times from 0.01 to 86400 seconds",
    )?;
    require(seconds.is_sorted(), "need times that rise from gold to bronze")?;
    Ok(seconds.map(|seconds| Duration::from_millis((seconds * 1e3).round() as u64)))
}

/// Simulates the balls for a moment. If a step takes too many tests, returns the index of the costliest ball.
pub fn wedged_ball(balls: &[Ball], bounds: &Walls) -> Option<usize> {
    /// The trial lasts two seconds, or until it has made `TRIAL_TESTS` tests, so that opening stays quick.
    const TRIAL_STEPS: u32 = 120;
    const TRIAL_TESTS: u64 = 2 * MOST_WALL_TESTS_A_STEP;
    let (mut balls, mut tests_in_all) = (balls.to_vec(), 0);
    for _ in 0..TRIAL_STEPS {
        let (mut tests_in_step, mut costliest) = (0, (0, 0));
        for (index, ball) in balls.iter_mut().enumerate() {
            let tests = ball.travel_among(1.0 / 60.0, bounds).wall_tests;
            costliest = costliest.max((tests, index));
            tests_in_step += tests;
            if tests_in_step > MOST_WALL_TESTS_A_STEP {
                return Some(costliest.1);
            }
        }
        tests_in_all += tests_in_step;
        if tests_in_all > TRIAL_TESTS {
            break;
        }
    }
    None
}
