//! The poses to fly through on a course, for the pilots and the hints. The rules know nothing of it.

use super::leg::Leg;
use super::terrain::{Spot, Style};
use super::{Course, Pane, Race, RaceRules, Target};
use crate::geometry::{Bounds, Pose, Segment};
use crate::world::Ship;
use glam::DVec2;

/// A leg that comes this near to a target is taken to be the one that reaches it. It is about
/// how far a large ship stretches.
const NEAR: f64 = 110.0;
/// Along a guide, the size is chosen anew after at most this many units.
const BETWEEN_WAYPOINTS: f64 = 170.0;
/// Nobody grows to an exact size, so a pane is met this many times as large as it asks.
const TO_BE_SURE_OF_GLASS: f64 = 1.12;

#[derive(Clone, Debug)]
pub struct Route {
    /// The first is the start. Leg `n` ends at waypoint `n`.
    pub waypoints: Vec<Pose>,
    /// For each target, the leg that reaches it.
    pub legs_of_targets: Vec<usize>,
    /// For each waypoint, the scale that the glass ahead calls for. It is empty along a course's own line.
    pub least_scales: Vec<f64>,
}

impl Route {
    /// Along `line`. If that is empty, it goes by way of the docks' `via` points, or else along the guide.
    pub fn new(course: &Course, line: &[Pose], style: Style) -> Self {
        Self::as_advised(course, line).unwrap_or_else(|| Self::along(&course.guide().legs, course, style))
    }

    /// The same, unless that takes the guide.
    pub fn as_advised(course: &Course, line: &[Pose]) -> Option<Self> {
        let has_via = |target: &Target| matches!(target, Target::Dock(dock) if !dock.via.is_empty());
        if line.is_empty() && course.rules != RaceRules::V1 && !course.targets.iter().any(has_via) {
            return None;
        }
        let waypoints = [&[course.start], line].concat();
        let mut route = Self { waypoints, legs_of_targets: Vec::new(), least_scales: Vec::new() };
        for target in &course.targets {
            if line.is_empty() {
                route.extend_to(target);
                route.legs_of_targets.push(route.waypoints.len() - 1);
            } else {
                let earliest = route.legs_of_targets.last().copied().filter(|_| !course.any_order).unwrap_or(1);
                route.legs_of_targets.push(route.leg_that_reaches(target, earliest));
            }
        }
        Some(route)
    }

    /// Along the course's safe line, or else its line, unless that takes the guide.
    pub fn for_a_beginner(course: &Course) -> Option<Self> {
        let advice = &course.advice;
        Self::as_advised(course, if advice.safe_line.is_empty() { &advice.line } else { &advice.safe_line })
    }

    /// Along a guide's `legs`, as large as the room and the wind allow.
    pub(super) fn along(legs: &[Leg], course: &Course, style: Style) -> Self {
        let mut route = Self { waypoints: vec![course.start], legs_of_targets: Vec::new(), least_scales: vec![0.0] };
        for (leg, target) in legs.iter().zip(&course.targets) {
            for Segment { a, b, .. } in leg.stretches() {
                let parts = if leg.is_found { (a.distance(b) / BETWEEN_WAYPOINTS).ceil().max(1.0) } else { 1.0 };
                for part in 1..=parts as u32 {
                    route.fly_to(a.lerp(b, f64::from(part) / parts), course, style);
                }
            }
            if let (Target::Dock(dock), Some(last)) = (target, route.waypoints.last_mut()) {
                *last = dock.pose;
            }
            route.legs_of_targets.push(route.waypoints.len() - 1);
        }
        route.shrink_in_time(course);
        route.grow_in_time(course);
        route
    }

    fn fly_to(&mut self, position: DVec2, course: &Course, style: Style) {
        let last = self.waypoints[self.waypoints.len() - 1];
        let direction = (position - last.position).normalize_or_zero();
        let spots =
            [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| Spot::at(last.position.lerp(position, share), course, style));
        let scale = spots.iter().map(|spot| spot.pace(direction, course, style).0).fold(Ship::MAX_SCALE, f64::min);
        let way = Segment::new(last.position, position, 0.0);
        let is_crossed = |(_, pane): &(usize, Pane)| way.gap_to(pane.wall).length() < BETWEEN_WAYPOINTS / 4.0;
        let crossed =
            course.glass.near(Bounds::of([way.a, way.b]).grown(BETWEEN_WAYPOINTS)).into_iter().filter(is_crossed);
        let glass = spots.iter().map(|spot| spot.glass).chain(crossed.map(|(_, pane)| pane.scale)).fold(0.0, f64::max);
        let mut pose = Pose { position, scale, skew_x: 0.0, skew_y: 0.0, ..last };

        // The ship is longer than it is wide. It lies across a tailwind, and along any other.
        let is_a_stretch = last.position.distance(position) > BETWEEN_WAYPOINTS / 4.0;
        if let Some(wind) = spots[4].push.try_normalize().filter(|_| is_a_stretch) {
            let rotation = wind.to_angle().to_degrees() + if spots[4].is_tailwind(direction) { 0.0 } else { 90.0 };
            pose.turn((rotation - last.rotation + 90.0).rem_euclid(180.0) - 90.0);
        }
        self.waypoints.push(pose);
        self.least_scales.push(glass * TO_BE_SURE_OF_GLASS);
    }

    /// A ship must be as small as a leg needs by that leg's start, and it takes a second to halve.
    fn shrink_in_time(&mut self, course: &Course) {
        let mut scale_at_end = Ship::MAX_SCALE;
        for leg in (1..self.waypoints.len()).rev() {
            let (way, limit) = (self.leg(leg), self.waypoints[leg].scale);
            let scale = limit.min(scale_at_end);
            let speed = course.speed(2.0 * scale) + course.drift(self.waypoints[leg]).length();
            scale_at_end = limit.min(scale * libm::exp2(0.8 * way.a.distance(way.b) / speed));
            self.waypoints[leg].scale = scale;
        }
    }

    /// On the way to a pane, a ship must not be so small that it could not grow in time, where there is room.
    fn grow_in_time(&mut self, course: &Course) {
        for leg in (2..self.waypoints.len()).rev() {
            let (way, needed) = (self.leg(leg), self.least_scales[leg]);
            let before = needed * libm::exp2(-0.5 * way.a.distance(way.b) / course.speed(needed.max(1.0)));
            self.least_scales[leg - 1] = self.least_scales[leg - 1].max(before.min(self.waypoints[leg - 1].scale));
        }
    }

    fn extend_to(&mut self, target: &Target) {
        let last = self.waypoints[self.waypoints.len() - 1];
        match target {
            Target::Gate(_) => self.waypoints.push(Pose { position: target.centre(), ..last }),
            Target::Dock(dock) => {
                self.waypoints.extend(dock.via.iter().map(|&position| Pose { position, ..last }));
                self.waypoints.push(dock.pose);
            }
        }
    }

    fn leg(&self, leg: usize) -> Segment {
        Segment::new(self.waypoints[leg - 1].position, self.waypoints[leg].position, 0.0)
    }

    /// The nearest of the first few legs that pass the target. A later lap's would be as near.
    fn leg_that_reaches(&self, target: &Target, earliest: usize) -> usize {
        let distance = |&leg: &usize| self.leg(leg).gap_to(target.line()).length();
        // Two legs touch a gate that their waypoint lies on. The one that ends there reaches it.
        let end_distance = |&leg: &usize| target.line().nearest(self.leg(leg).b).distance(self.leg(leg).b);
        let by_distance = |one: &usize, other: &usize| {
            distance(one).total_cmp(&distance(other)).then(end_distance(one).total_cmp(&end_distance(other)))
        };
        let legs = earliest..self.waypoints.len();
        let passing = legs.clone().skip_while(|leg| distance(leg) > NEAR).take_while(|leg| distance(leg) <= NEAR);
        passing.min_by(by_distance).or_else(|| legs.min_by(by_distance)).unwrap_or(earliest)
    }

    /// The open target that the route comes to first, and the leg on which it does.
    pub fn next_target<'a>(&self, race: &'a Race) -> Option<(&'a Target, usize)> {
        race.open_targets().map(|(place, target)| (target, self.legs_of_targets[place])).min_by_key(|&(_, leg)| leg)
    }

    /// The leg to fly, for a ship that may be anywhere between its last target and its next, and the one that reaches that.
    fn leg_to_fly(&self, race: &Race) -> Option<(usize, usize)> {
        // A waypoint that is nearer than this has been reached. The guide leaves room to cut its corners.
        let reached = if self.least_scales.is_empty() { 24.0 } else { 48.0 };
        let last_leg = self.next_target(race)?.1;
        let first_leg = race.last_target.map_or(1, |place| self.legs_of_targets[place]).min(last_leg);
        let ship = race.ship.pose.position;
        let distance = |leg: usize| self.leg(leg).nearest(ship).distance(ship);
        let nearest = (first_leg..=last_leg).rev().min_by(|&one, &other| distance(one).total_cmp(&distance(other)))?;
        let leg = (nearest..last_leg).find(|&leg| self.waypoints[leg].position.distance(ship) > reached);
        Some((leg.unwrap_or(last_leg), last_leg))
    }

    /// The pose to make for.
    pub fn goal(&self, race: &Race) -> Option<Pose> {
        let ((leg, last_leg), target) = (self.leg_to_fly(race)?, self.next_target(race)?.0);
        Some(match target {
            _ if leg < last_leg => self.waypoints[leg],
            Target::Gate(gate) => {
                Pose { position: gate.nearest(self.leg(leg).nearest(target.centre())), ..self.waypoints[leg] }
            }
            Target::Dock(dock) => dock.pose,
        })
    }

    /// The next waypoint, and the scale that the glass ahead calls for, unless the ship has taken another way.
    pub fn goal_beside(&self, race: &Race) -> Option<(Pose, f64)> {
        const BESIDE: f64 = 200.0;
        let ((leg, _), ship) = (self.leg_to_fly(race)?, race.ship.pose.position);
        let least_scale = self.least_scales.get(leg).copied().unwrap_or(0.0);
        (self.leg(leg).nearest(ship).distance(ship) < BESIDE).then_some((self.waypoints[leg], least_scale))
    }
}
