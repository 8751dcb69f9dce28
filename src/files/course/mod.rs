//! Course files.

use super::text::read_text;
use super::toml_file::{Number, Point, Source};
use crate::canvas::font_has;
use crate::geometry::{Ball, FIELD, Polygon, Pose, Segment, Sweep, Walls};
use crate::world::{Course, Dock, Rules, Ship};
use anyhow::Result;
use glam::DVec2;
use serde::Deserialize;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use toml::Spanned;

/// Half a wall's thickness.
const WALL_RADIUS: f64 = 1.5;
// Each limit is far above any real course, and keeps a step and a picture quick.
const MOST_WALL_PIECES: usize = 2000;
const MOST_DOCKS: usize = 5000;
const MOST_BALLS: usize = 200;
const FASTEST_BALL: f64 = 10_000.0;
/// Tests of a ball against a wall that one step may take, which is about 20 ms. The fastest balls
/// among the most walls need a tenth of it; balls that are wedged need far more.
const MOST_WALL_TESTS_A_STEP: u64 = 150_000;
const USUAL_BALL_RADIUS: f64 = 12.0;

/// A course that is part of the program, with the autopilot's run on it.
pub struct BuiltIn {
    pub name: &'static str,
    pub course: &'static str,
    pub replay: &'static str,
}

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(BuiltIn {
            name: $name,
            course: include_str!(concat!("../../assets/courses/", $name, ".toml")),
            replay: include_str!(concat!("../../assets/courses/", $name, ".replay")),
        }),*]
    };
}

pub const BUILT_IN: [BuiltIn; 6] = built_in!("steering", "rotation", "scale", "skew", "balls", "finale");

/// The place in [`BUILT_IN`] of the course that `choice` names, in any letter case.
pub fn built_in_place(choice: &Path) -> Option<usize> {
    BUILT_IN.iter().position(|built_in| choice.as_os_str().eq_ignore_ascii_case(built_in.name))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CourseFile {
    name: Option<String>,
    #[serde(default)]
    hint: String,
    start: Spanned<PoseEntry>,
    docks: Spanned<Vec<Spanned<PoseEntry>>>,
    #[serde(default)]
    walls: Vec<Spanned<Vec<Point>>>,
    #[serde(default)]
    balls: Vec<Spanned<BallEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [640, 360] }")]
struct PoseEntry {
    at: Point,
    #[serde(default)]
    rotation: Number,
    scale: Option<Number>,
    #[serde(default)]
    skew_x: Number,
    #[serde(default)]
    skew_y: Number,
    #[serde(default)]
    via: Vec<Point>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [640, 360], velocity = [90, 40] }")]
struct BallEntry {
    at: Point,
    velocity: Point,
    radius: Option<Number>,
}

pub fn read(path: &Path, shape: Polygon) -> Result<Course> {
    parse(path, &read_text(path, 1)?, shape)
}

pub fn parse(path: &Path, text: &str, shape: Polygon) -> Result<Course> {
    let source = Source { path, text };
    let file: CourseFile = source.parse()?;
    let error = |span: Range<usize>, what: String| move |cause: String| source.error(span, format!("{what} {cause}"));

    let mut walls = Vec::new();
    for (wall, number) in file.walls.iter().zip(1..) {
        add_wall(wall.as_ref(), &mut walls).map_err(error(wall.span(), format!("wall {number}")))?;
    }
    let walls = Arc::new(Walls::new(walls));
    let start = pose(file.start.as_ref(), &shape, &walls).map_err(error(file.start.span(), "the start".into()))?;
    let mut docks = Vec::new();
    for (dock, number) in file.docks.as_ref().iter().zip(1..) {
        require(number <= MOST_DOCKS, format!("is too many: the most is {MOST_DOCKS}"))
            .map_err(error(dock.span(), format!("dock {number}")))?;
        let pose = pose(dock.as_ref(), &shape, &walls).map_err(error(dock.span(), format!("dock {number}")))?;
        docks.push(Dock { pose, via: dock.as_ref().via.iter().map(|point| point.0).collect() });
    }
    if docks.is_empty() {
        return Err(source.error(file.docks.span(), "a course needs at least one dock"));
    }
    let mut balls = Vec::new();
    for (entry, number) in file.balls.iter().zip(1..) {
        let ball = if number > MOST_BALLS {
            Err(format!("is too many: the most is {MOST_BALLS}"))
        } else {
            ball(entry.as_ref(), walls.segments())
        };
        balls.push(ball.map_err(error(entry.span(), format!("ball {number}")))?);
    }
    let ball_bounds = Arc::new(walls.with_field_edges());
    if let Some(index) = wedged_ball(&balls, &ball_bounds) {
        let cause = format!(
            "is wedged between walls, or among too many: the balls need over {MOST_WALL_TESTS_A_STEP} collision tests in one step"
        );
        return Err(error(file.balls[index].span(), format!("ball {}", index + 1))(cause));
    }
    let file_name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let name = file.name.into_iter().chain([file_name]).find(|name| font_has(name)).unwrap_or("Your course".into());
    let hint = Some(file.hint).filter(|hint| font_has(hint)).unwrap_or_default();
    Ok(Course { rules: Rules::V1, name, hint, shape, start, docks, walls, ball_bounds, balls, source: text.into() })
}

/// Lets the balls fly for a moment. Gives the one that costs the most, if a step costs too much.
fn wedged_ball(balls: &[Ball], bounds: &Walls) -> Option<usize> {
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

fn require(holds: bool, cause: impl Into<String>) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause.into()) }
}

fn within(point: DVec2, margin: f64) -> bool {
    point.min_element() >= margin && (FIELD - point).min_element() >= margin
}

fn add_wall(points: &[Point], walls: &mut Vec<Segment>) -> Result<(), String> {
    require(points.len() >= 2, "needs at least two points")?;
    require(points.iter().all(|point| within(point.0, -FIELD.x)), "has a point far outside the field")?;
    walls.extend(points.windows(2).map(|ends| Segment::new(ends[0].0, ends[1].0, WALL_RADIUS)));
    require(walls.len() <= MOST_WALL_PIECES, format!("brings the course over {MOST_WALL_PIECES} pieces of wall"))
}

fn pose(entry: &PoseEntry, shape: &Polygon, walls: &Walls) -> Result<Pose, String> {
    let scale = entry.scale.map_or(1.0, |scale| scale.0);
    let mut pose = Pose { scale, skew_x: entry.skew_x.0, skew_y: entry.skew_y.0, ..Pose::at(entry.at.0) };
    pose.turn(entry.rotation.0);
    require(
        within(pose.position, 0.0),
        format!("is out of reach: it is outside the field of {} × {}", FIELD.x, FIELD.y),
    )?;
    for (name, value, low, high) in [
        ("scale", pose.scale, Ship::MIN_SCALE, Ship::MAX_SCALE),
        ("skew_x", pose.skew_x, -Ship::MAX_SKEW, Ship::MAX_SKEW),
        ("skew_y", pose.skew_y, -Ship::MAX_SKEW, Ship::MAX_SKEW),
    ] {
        require(
            (low..=high).contains(&value),
            format!("is out of reach: its {name} is {value:?}, and the ship's goes from {low} to {high}"),
        )?;
    }
    match Sweep::new(shape, pose, pose).wall_contact(walls) {
        Some((_, wall)) => Err(format!("is inside a wall: the one from {} to {}", wall.a, wall.b)),
        None => Ok(pose),
    }
}

fn ball(entry: &BallEntry, walls: &[Segment]) -> Result<Ball, String> {
    let ball = Ball {
        position: entry.at.0,
        velocity: entry.velocity.0,
        radius: entry.radius.map_or(USUAL_BALL_RADIUS, |radius| radius.0),
    };
    require(ball.radius >= 1.0, "needs a radius of at least 1")?;
    require(ball.velocity.length() <= FASTEST_BALL, format!("is faster than {FASTEST_BALL} units a second"))?;
    require(within(ball.position, ball.radius), "is not wholly inside the field")?;
    let clear = |wall: &Segment| wall.nearest(ball.position).distance(ball.position) >= ball.radius + wall.radius;
    require(walls.iter().all(clear), "is inside a wall").map(|()| ball)
}

/// Where the replay that sets a course's medal times is kept.
pub fn par_path(course: &Path) -> std::path::PathBuf {
    course.with_extension("replay")
}
