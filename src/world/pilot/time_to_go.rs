//! About how long the rest of a course takes from any place, which is what the beam search ranks by.

use crate::geometry::Segment;
use crate::world::race::terrain::{Knot, Style, Terrain, microseconds, neighbour};
use crate::world::race::{Course, Target};
use glam::DVec2;
use pathfinding::prelude::dijkstra_reach;
use std::collections::HashMap;

const SPACING: f64 = 24.0;
/// A course with more open ground than this is left to the other search.
const MOST_KNOTS: usize = 4_000_000;
const SPEED_TO_A_KNOT: f64 = 700.0;

#[derive(Clone, Copy)]
struct Entry {
    seconds: f64,
    room: f64,
}

/// For each target, the ground from which it is the next.
pub struct TimeToGo(Vec<HashMap<Knot, Entry>>);

impl TimeToGo {
    /// The targets are taken as they are listed. `None` if it finds no way.
    pub fn of(course: &Course) -> Option<Self> {
        let mut terrain = Terrain::new(course, Style::PERFECT, DVec2::ZERO, SPACING);
        let start = Segment::circle(course.start.position, 0.0);
        let lines: Vec<_> = [start].into_iter().chain(course.targets.iter().map(Target::line)).collect();
        let (mut maps, mut knots_left) = (Vec::new(), MOST_KNOTS);
        for leg in lines.windows(2).rev() {
            let onward =
                |knot: Knot| maps.last().map_or(Some(0.0), |next: &HashMap<_, Entry>| Some(next.get(&knot)?.seconds));
            let mut goals = knots_around(leg[1]);
            goals.retain(|&knot| terrain.is_on(knot, leg[1]));
            let goals: Vec<_> =
                goals.into_iter().filter_map(|knot| Some((Some(knot), microseconds(onward(knot)?)))).collect();
            let map = spread_back(&mut terrain, &goals, leg[0], knots_left)?;
            knots_left -= map.len();
            maps.push(map);
        }
        maps.reverse();
        Some(Self(maps))
    }

    /// For a ship whose next target has this place in the list. It is infinite far off the way.
    pub fn seconds(&self, target: usize, point: DVec2) -> f64 {
        let Some(map) = self.0.get(target) else { return 0.0 };
        let corner = (point / SPACING).floor();
        let by_way_of = |offset: [f64; 2]| {
            let knot = corner + DVec2::from(offset);
            let distance = point.distance(knot * SPACING);
            // A knot beyond a wall says nothing of this side.
            let entry = map.get(&[knot.x as i32, knot.y as i32]).filter(|entry| entry.room > distance)?;
            Some(entry.seconds + distance / SPEED_TO_A_KNOT)
        };
        [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].into_iter().filter_map(by_way_of).fold(f64::INFINITY, f64::min)
    }
}

fn knots_around(line: Segment) -> Vec<Knot> {
    let parts = (2.0 * line.a.distance(line.b) / SPACING).ceil().max(1.0);
    let nearest = (0..=parts as u32).map(|part| (line.a.lerp(line.b, f64::from(part) / parts) / SPACING).round());
    nearest.map(|knot| [knot.x as i32, knot.y as i32]).collect()
}

/// Goes backward from the `goals`, each with the time that is left there, until well past `start`.
fn spread_back(
    terrain: &mut Terrain,
    goals: &[(Option<Knot>, u64)],
    start: Segment,
    most_knots: usize,
) -> Option<HashMap<Knot, Entry>> {
    let terrain = std::cell::RefCell::new(terrain);
    // `None` stands for all the goals at once.
    let backward = |knot: &Option<Knot>| {
        let Some(knot) = *knot else { return goals.to_vec() };
        let from = |from: Knot| Some((Some(from), microseconds(terrain.borrow_mut().seconds_between(from, knot)?)));
        (0..8).map(|direction| neighbour(knot, direction)).filter_map(from).collect()
    };
    let at_goal = goals.iter().map(|&(_, cost)| cost).min()? as f64 / 1e6;
    let (mut map, mut far_enough) = (HashMap::new(), None);
    for (knot, cost) in
        dijkstra_reach(&None, backward).filter_map(|item| Some((item.node?, item.total_cost))).take(most_knots)
    {
        let (seconds, mut terrain) = (cost as f64 / 1e6, terrain.borrow_mut());
        if far_enough.is_some_and(|limit| seconds > limit) {
            break;
        }
        if far_enough.is_none() && terrain.is_on(knot, start) {
            far_enough = Some(seconds + 0.3 * (seconds - at_goal) + 3.0);
        }
        map.insert(knot, Entry { seconds, room: terrain.spot(knot).room });
    }
    far_enough.map(|_| map)
}
