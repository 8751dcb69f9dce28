//! The way from each target to the next, around whatever stands still. The dots on the floor show
//! it, and the pilots fly it. The rules know nothing of it.

use super::leg::Leg;
use super::route::Route;
use super::terrain::{Knot, Style, Terrain, microseconds, neighbour};
use super::{Course, Race};
use crate::geometry::Segment;
use pathfinding::prelude::astar;

/// How it flies, and on a lattice of what spacing. Each is tried only where those before it find no way.
const SEARCHES: [(Style, f64); 3] = [(Style::CAREFUL, 32.0), (Style::BOLD, 14.0), (Style::PERFECT, 7.0)];
/// In seconds, for each 45°. It keeps the way to long straight stretches, as a player flies.
const COST_OF_A_BEND: f64 = 0.07;
/// The edge of the field is harmless, but the lines of text lie over it. Time there counts this many times.
const DISLIKE_OF_THE_EDGE: f64 = 2.0;
/// The search expects this many units a second for the rest of the way.
const EXPECTED_SPEED: f64 = 660.0;
/// How many points it looks at for one leg on one lattice, and for a whole course, before it gives up. The second
/// is four times what the hardest built-in course needs, and takes about a second.
const PATIENCE_FOR_A_LEG: u32 = 250_000;
const PATIENCE_FOR_A_COURSE: u32 = 500_000;

#[derive(Clone, Debug)]
pub struct Guide {
    /// One for each target, in the order of the course's list.
    pub legs: Vec<Leg>,
    /// The same way with a novice's sizes.
    pub careful_route: Route,
}

impl Guide {
    pub(super) fn find(course: &Course) -> Self {
        let (mut legs, mut from, mut patience) = (Vec::new(), course.start.position, PATIENCE_FOR_A_COURSE);
        for target in &course.targets {
            let search =
                |(style, spacing)| find_leg(Terrain::new(course, style, from, spacing), target.line(), &mut patience);
            let straight = || Leg {
                points: vec![from, target.centre()],
                heading: (target.centre() - from).normalize_or_zero(),
                is_found: false,
            };
            let leg = SEARCHES.into_iter().find_map(search).unwrap_or_else(straight);
            from = leg.points[leg.points.len() - 1];
            legs.push(leg);
        }

        Self { careful_route: Route::along(&legs, course, Style::CAREFUL), legs }
    }
}

impl Race {
    /// The leg of the guide that the ship is on and those after it. In any order there is no telling.
    pub fn legs_ahead(&self) -> &[Leg] {
        match self.course.advice.guide.get() {
            Some(guide) if !self.course.any_order => &guide.legs[self.splits.len()..],
            _ => &[],
        }
    }
}

fn find_leg(terrain: Terrain, goal: Segment, patience: &mut u32) -> Option<Leg> {
    /// A knot, and the direction in which it was reached.
    type State = (Knot, Option<usize>);
    let (terrain, patience_at_start) = (std::cell::RefCell::new(terrain), *patience);
    let onward = |&(knot, heading): &State| {
        *patience = patience.saturating_sub(1);
        let goes_on = *patience > patience_at_start.saturating_sub(PATIENCE_FOR_A_LEG);
        let step = |direction: usize| {
            let bends = heading.map_or(0, |heading| heading.abs_diff(direction).min(8 - heading.abs_diff(direction)));
            let next = Some(neighbour(knot, direction)).filter(|_| goes_on && bends <= 2)?;
            let mut terrain = terrain.borrow_mut();
            let dislike = if terrain.is_at_edge(next) { DISLIKE_OF_THE_EDGE } else { 1.0 };
            let seconds = terrain.seconds_between(knot, next)? * dislike + COST_OF_A_BEND * bends as f64;
            Some(((next, Some(direction)), microseconds(seconds)))
        };
        (0..8).filter_map(step).collect::<Vec<_>>()
    };
    let expected = |&(knot, _): &State| {
        let point = terrain.borrow().point_of(knot);
        let way = (goal.nearest(point) - point).abs();
        // At 45° as far as that helps, and then straight.
        microseconds((way.max_element() + (std::f64::consts::SQRT_2 - 1.0) * way.min_element()) / EXPECTED_SPEED)
    };
    let (states, _) = astar(&([0, 0], None), onward, expected, |&(knot, _)| terrain.borrow_mut().is_on(knot, goal))?;

    let last_of_each_stretch = states.chunk_by(|one, other| one.1 == other.1).filter_map(<[State]>::last);
    let mut points: Vec<_> = last_of_each_stretch.map(|&(knot, _)| terrain.borrow().point_of(knot)).collect();
    let end = points[points.len() - 1];
    let heading = (end - points[points.len().saturating_sub(2)]).normalize_or_zero();
    points.push(goal.nearest(end));
    Some(Leg { points, heading, is_found: true })
}
