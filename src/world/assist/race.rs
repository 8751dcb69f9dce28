//! Works the twist keys in a race, wherever the player steers.
//!
//! The best run known shaves every wall with a blade of a ship, and nobody could steer that. So the ship takes only the
//! way that run lies, and is never larger than it. Its size comes from the room that there is, ahead and right here.

use crate::geometry::{Bounds, Polygon, Pose};
use crate::world::fit::twisting;
use crate::world::race::route::Route;
use crate::world::race::terrain::{Spot, Style};
use crate::world::race::{Course, Race, Target};
use crate::world::{Buttons, Ship, ShipPath};
use glam::DVec2;

const PLANS_A_SECOND: u64 = 20;
/// Further than this from the best run, the player has taken another way.
const BESIDE_THE_BEST_RUN: f64 = 280.0;
/// Within this of a dock, the ship takes its shape whatever is near.
const AT_A_DOCK: f64 = 130.0;
/// The seconds of its present motion for which it looks for room, and how far ahead it looks for glass.
const LOOKS_AHEAD: [f64; 3] = [0.15, 0.3, 0.5];
const GLASS_IN_SIGHT: f64 = 330.0;
/// A wall that is dead ahead shrinks the ship no further than this. The player is probably about to turn.
const LEAST_FOR_A_WALL_AHEAD: f64 = 1.0;
const TO_BE_SURE_OF_GLASS: f64 = 1.06;

pub struct RaceTwister {
    /// Without one of the course's own it goes by the guide, once that is found.
    route: Option<Route>,
    goal: Pose,
    /// The count of crashes and the step at which `goal` was chosen.
    planned: Option<(u32, u64)>,
}

impl RaceTwister {
    pub fn new(course: &Course) -> Self {
        Self { route: Route::for_a_beginner(course), goal: course.start, planned: None }
    }

    pub fn buttons(&mut self, race: &Race, best_run: Option<&ShipPath>) -> Buttons {
        let steps_a_second = race.course.tick_rate().hz();
        let is_fresh = |(crashes, step): (u32, u64)| {
            crashes == race.crashes && (race.steps - step) * PLANS_A_SECOND < steps_a_second as u64
        };
        if !self.planned.is_some_and(is_fresh) {
            (self.goal, self.planned) = (self.plan(race, best_run), Some((race.crashes, race.steps)));
        }
        // Just over half of what one step turns the ship by, so that no key hunts to and fro.
        twisting(race.ship.pose, self.goal, 0.53 * Ship::TURN_RATE / steps_a_second)
    }

    fn plan(&self, race: &Race, best_run: Option<&ShipPath>) -> Pose {
        let (course, ship) = (&race.course, race.ship.pose);
        let near_dock = race.open_targets().find_map(|(_, target)| match target {
            Target::Dock(dock) if dock.pose.position.distance(ship.position) < AT_A_DOCK => Some(dock.pose),
            _ => None,
        });
        if let Some(pose) = near_dock {
            return pose;
        }
        // A course's own line is made for a beginner, with its size and its shape.
        if let Some(goal) = self.route.as_ref().and_then(|route| route.goal(race)) {
            return Pose { scale: goal.scale.max(scale_for_glass(race)), ..goal };
        }

        let guided = course.advice.guide.get().and_then(|guide| guide.careful_route.goal_beside(race));
        let (mut goal, least_scale) =
            guided.unwrap_or((Pose { scale: Ship::MAX_SCALE, skew_x: 0.0, skew_y: 0.0, ..ship }, 0.0));
        if let Some(best) = best_run.and_then(|path| pose_ahead_on(path, race)) {
            let turn = long_axis(&course.shape, best) - long_axis(&course.shape, ship);
            goal.rotation = ship.rotation + half_turn_to_take(turn, ship, race.ship.thrust);
            goal.scale = goal.scale.min(best.scale);
        }
        goal.scale = goal.scale.min(scale_for_room(race)).max(least_scale).max(scale_for_glass(race));
        goal
    }
}

/// A turn and the same with half a circle more line the ship up alike. It takes the shorter, but if they are about
/// equal, the one that points the nose the way that the ship is going.
fn half_turn_to_take(turn: f64, ship: Pose, thrust: DVec2) -> f64 {
    const ABOUT_EQUAL: f64 = 70.0;
    let shorter = (turn + 90.0).rem_euclid(180.0) - 90.0;
    let nose = DVec2::from_angle((ship.rotation + shorter).to_radians()).rotate(DVec2::NEG_Y);
    let is_tail_first = nose.dot(thrust) < 0.0;
    if shorter.abs() > ABOUT_EQUAL && is_tail_first { shorter - 180.0 * shorter.signum() } else { shorter }
}

/// Where the best run was a moment after it passed the ship's place.
fn pose_ahead_on(path: &ShipPath, race: &Race) -> Option<Pose> {
    const EVERY: usize = 8;
    const AHEAD: usize = 8;
    const MOST_LOOKED_AT: usize = 2000;
    let poses = path
        .leg(if race.course.any_order { usize::MAX } else { race.splits.len() })
        .step_by(EVERY)
        .take(MOST_LOOKED_AT);
    let distances = poses.clone().map(|pose| pose.position.distance(race.ship.pose.position)).enumerate();
    let (nearest, _) = distances
        .filter(|&(_, distance)| distance < BESIDE_THE_BEST_RUN)
        .min_by(|one, other| one.1.total_cmp(&other.1))?;
    poses.skip(nearest).take(AHEAD).last()
}

/// The direction in which it is longest, in degrees.
fn long_axis(shape: &Polygon, pose: Pose) -> f64 {
    let spans = shape.at(pose).flat_map(|from| shape.at(pose).map(move |to| to - from));
    // Doubling each angle makes a span and its reverse agree, and the longest count the most.
    let doubled: DVec2 = spans.map(|span| span.rotate(span)).sum();
    doubled.to_angle().to_degrees() / 2.0
}

/// The largest that is safe here, and that can still shrink in time for where the ship is heading.
fn scale_for_room(race: &Race) -> f64 {
    let (course, ship, thrust) = (&race.course, race.ship.pose.position, race.ship.thrust);
    let safe_at = |point: DVec2| {
        Spot::at(point, course, Style::CAREFUL).pace(thrust.normalize_or_zero(), course, Style::CAREFUL).0
    };
    let velocity = thrust * race.speed() + race.drift();
    // It takes a second to halve.
    let ahead = |seconds: f64| (safe_at(ship + velocity * seconds) * libm::exp2(seconds)).max(LEAST_FOR_A_WALL_AHEAD);
    LOOKS_AHEAD.into_iter().map(ahead).fold(safe_at(ship), f64::min)
}

/// For a pane that the ship is flying straight at, or waiting in front of, if there is room to be that large.
fn scale_for_glass(race: &Race) -> f64 {
    let (course, ship, thrust) = (&race.course, race.ship.pose.position, race.ship.thrust);
    let near = course.glass.near(Bounds::of([ship]).grown(GLASS_IN_SIGHT)).into_iter();
    let wanted = near.filter(|&(place, _)| !race.broken_panes.has(place)).filter_map(|(_, pane)| {
        let (way, scale) = (pane.wall.nearest(ship) - ship, (pane.scale * TO_BE_SURE_OF_GLASS).min(Ship::MAX_SCALE));
        let is_ahead = thrust == DVec2::ZERO || way.normalize_or_zero().dot(thrust.normalize_or_zero()) > 0.6;
        (is_ahead && way.length() < GLASS_IN_SIGHT).then_some(scale)
    });
    let has_room = |&scale: &f64| {
        let (reach, mut has_room) = (scale * course.shape.radius() + 15.0, true);
        course.walls.visit_near(Bounds::of([ship]).grown(reach), |_, wall| {
            has_room &= wall.nearest(ship).distance(ship) > reach
        });
        has_room
    };
    wanted.filter(has_room).fold(0.0, f64::max)
}
