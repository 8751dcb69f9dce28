//! A way round a course, for the pilots and the hints. The rules know nothing of it.

use super::{Course, Race, Target};
use crate::geometry::{Pose, Segment};

/// A leg that comes this near to a target is taken to be the one that reaches it. It is about
/// how far a large ship stretches.
const NEAR: f64 = 110.0;

#[derive(Clone, Debug)]
pub struct Route {
    /// The first is the start. Leg `n` ends at waypoint `n`.
    pub waypoints: Vec<Pose>,
    /// For each target, the leg that reaches it.
    pub legs_of_targets: Vec<usize>,
}

impl Route {
    /// Along `line`. If that is empty, it goes from target to target, by way of the docks' `via` points.
    pub fn new(course: &Course, line: &[Pose]) -> Self {
        let mut route = Self { waypoints: [&[course.start], line].concat(), legs_of_targets: Vec::new() };
        for target in &course.targets {
            if line.is_empty() {
                route.extend_to(target);
                route.legs_of_targets.push(route.waypoints.len() - 1);
            } else {
                let earliest = route.legs_of_targets.last().copied().filter(|_| !course.any_order).unwrap_or(1);
                route.legs_of_targets.push(route.leg_that_reaches(target, earliest));
            }
        }
        route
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

    /// The pose to make for, for a ship that may be anywhere between its last target and its next.
    pub fn goal(&self, race: &Race) -> Option<Pose> {
        /// A waypoint that is nearer than this has been reached.
        const REACHED: f64 = 24.0;
        let (target, last_leg) = self.next_target(race)?;
        let first_leg = race.last_target.map_or(1, |place| self.legs_of_targets[place]).min(last_leg);
        let ship = race.ship.pose.position;
        let distance = |leg: usize| self.leg(leg).nearest(ship).distance(ship);
        let nearest = (first_leg..=last_leg).rev().min_by(|&one, &other| distance(one).total_cmp(&distance(other)))?;
        let leg =
            (nearest..last_leg).find(|&leg| self.waypoints[leg].position.distance(ship) > REACHED).unwrap_or(last_leg);
        Some(match target {
            _ if leg < last_leg => self.waypoints[leg],
            Target::Gate(gate) => {
                Pose { position: gate.nearest(self.leg(leg).nearest(target.centre())), ..self.waypoints[leg] }
            }
            Target::Dock(dock) => dock.pose,
        })
    }
}
