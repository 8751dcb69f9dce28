//! Checks each piece of a course. An error is the rest of a sentence that starts with the piece's name.
//! `size` is that of the course's field.

use super::entries::{BallEntry, MedalsEntry, PoseEntry, SliderEntry, SpinnerEntry};
use crate::files::toml_file::Point;
use crate::geometry::{Ball, Polygon, Pose, Segment, Sweep, Walls};
use crate::world::Ship;
use crate::world::race::Mover;
use glam::DVec2;
use std::time::Duration;

pub type Checked<T> = Result<T, String>;

/// Half a thin wall's thickness.
const WALL_RADIUS: f64 = 1.5;
const USUAL_BALL_RADIUS: f64 = 12.0;
// Each limit is far above any real course, and keeps a step and a picture quick.
const MOST_WALL_PIECES: usize = 2000;
const MOST_BLOCK_CORNERS: usize = 100;
const FASTEST_BALL: f64 = 10_000.0;
const FASTEST_WALL: f64 = 5000.0;
/// Tests of a ball against a wall that one step may take, which is about 20 ms. The fastest balls
/// among the most walls need a tenth of it; balls that are wedged need far more.
pub const MOST_WALL_TESTS_A_STEP: u64 = 150_000;

pub fn require(holds: bool, cause: impl Into<String>) -> Checked<()> {
    if holds { Ok(()) } else { Err(cause.into()) }
}

fn within(size: DVec2, point: DVec2, margin: f64) -> bool {
    point.min_element() >= margin && (size - point).min_element() >= margin
}

fn near_the_field(size: DVec2, points: &[Point]) -> Checked<Vec<DVec2>> {
    require(points.iter().all(|point| within(size, point.0, -size.x)), "has a point far outside the field")?;
    Ok(points.iter().map(|point| point.0).collect())
}

fn add_pieces(pieces: impl Iterator<Item = Segment>, walls: &mut Vec<Segment>) -> Checked<()> {
    walls.extend(pieces);
    require(walls.len() <= MOST_WALL_PIECES, format!("brings the course over {MOST_WALL_PIECES} pieces of wall"))
}

pub fn add_wall(size: DVec2, points: &[Point], walls: &mut Vec<Segment>) -> Checked<()> {
    require(points.len() >= 2, "needs at least two points")?;
    add_pieces(near_the_field(size, points)?.windows(2).map(|ends| Segment::new(ends[0], ends[1], WALL_RADIUS)), walls)
}

/// Its edges join `walls`.
pub fn block(size: DVec2, corners: &[Point], walls: &mut Vec<Segment>) -> Checked<Polygon> {
    require(
        (3..=MOST_BLOCK_CORNERS).contains(&corners.len()),
        format!("needs from 3 to {MOST_BLOCK_CORNERS} corners"),
    )?;
    let block = Polygon::new(near_the_field(size, corners)?);
    require(block.has_area(), "has no area: its corners lie on one line")?;
    add_pieces(block.edges(Pose::at(DVec2::ZERO)), walls)?;
    Ok(block)
}

/// What stands still, which other pieces must keep clear of.
pub struct Solids {
    /// Of the field.
    pub size: DVec2,
    pub walls: Walls,
    pub blocks: Vec<Polygon>,
}

impl Solids {
    fn outside_blocks(&self, point: DVec2) -> Checked<()> {
        let block = self.blocks.iter().position(|block| block.contains(Pose::at(DVec2::ZERO), point));
        block.map_or(Ok(()), |place| Err(format!("is inside a block: number {}", place + 1)))
    }

    /// A pose that the ship can have, clear of all these.
    pub fn clear_pose(&self, entry: &PoseEntry, shape: &Polygon) -> Checked<Pose> {
        let pose = pose(self.size, entry)?;
        self.outside_blocks(pose.position)?;
        match Sweep::new(shape, pose, pose).wall_contact(&self.walls) {
            Some((_, edge)) if edge.radius == 0.0 => {
                Err(format!("is partly inside a block, at its edge from {} to {}", edge.a, edge.b))
            }
            Some((_, wall)) => Err(format!("is inside a wall: the one from {} to {}", wall.a, wall.b)),
            None => Ok(pose),
        }
    }

    pub fn gate(&self, ends: &[Point]) -> Checked<Segment> {
        /// It is looked at in this many places for one that the ship can get to.
        const PLACES: u32 = 16;
        let gate = line(self.size, ends, 0.0)?;
        let is_open = |place: u32| {
            let point = gate.a.lerp(gate.b, f64::from(place) / f64::from(PLACES));
            require(within(self.size, point, 0.0), "is out of reach: it is outside the field")
                .and_then(|()| self.outside_blocks(point))
        };
        (0..=PLACES).map(is_open).find(Result::is_ok).unwrap_or_else(|| is_open(PLACES / 2)).map(|()| gate)
    }

    pub fn ball(&self, entry: &BallEntry) -> Checked<Ball> {
        let radius = entry.radius.map_or(USUAL_BALL_RADIUS, |radius| radius.0);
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
    require(entry.by.0.length() <= 2.0 * size.x, "slides far outside the field")?;
    let wall = line(size, &entry.wall, Mover::RADIUS)?;
    slow_enough(Mover::Slider { wall, by: entry.by.0, period: entry.period.0, phase: entry.phase.0.rem_euclid(1.0) })
}

pub fn spinner(size: DVec2, entry: &SpinnerEntry) -> Checked<Mover> {
    require((1.0..=2.0 * size.x).contains(&entry.length.0), format!("needs a length from 1 to {}", 2.0 * size.x))?;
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

/// Lets the balls fly for a moment. Gives the one that costs the most, if a step costs too much.
pub fn wedged_ball(balls: &[Ball], bounds: &Walls) -> Option<usize> {
    /// Two seconds, unless the balls have used up this many tests before: opening must stay quick.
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
