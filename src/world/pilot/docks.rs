//! Flies a course of docks. Unlike the general pilot, it can wait at a dock until the balls have passed.

use crate::world::fit::{steering, twisting};
use crate::world::race::{Race, Target};
use crate::world::{Buttons, Course};
use std::collections::HashSet;
use std::sync::Arc;

/// It waits this many steps longer at a dock each time that a ball is in the way.
const WAIT_STRIDE: usize = 4;
/// Four seconds, in which any ball has moved on.
const LONGEST_WAIT: usize = 240;
/// Twenty seconds, which is five times across the field.
const LONGEST_LEG: usize = 1200;
/// Legs that may fail in a row, with no new dock reached, before the search gives up.
const PATIENCE: u32 = 1000;
/// Just over half of what one step moves and turns, so that it never hunts to and fro.
const STEER_SLACK: f64 = 3.1;
const TWIST_SLACK: f64 = 1.6;

/// The controls of each step of a run with no crash, or the number of the dock that defeated it.
pub fn fly(course: Arc<Course>) -> Result<Vec<Buttons>, usize> {
    // A search in depth: each entry is the race at a dock, and the next wait to try there.
    let mut stack = vec![(Race::new(course), 0)];
    let (mut plan, mut furthest, mut tried) = (Vec::new(), 0, HashSet::new());
    let mut fruitless_legs = 0;
    while let Some((race, wait)) = stack.last_mut()
        && fruitless_legs < PATIENCE
    {
        fruitless_legs = if race.splits.len() > furthest { 0 } else { fruitless_legs + 1 };
        furthest = furthest.max(race.splits.len());
        if race.is_finished() {
            return Ok(plan);
        }
        if *wait > if race.balls.is_empty() { 0 } else { LONGEST_WAIT } {
            stack.pop();
            continue;
        }
        let mut attempt = race.clone();
        plan.truncate(attempt.steps as usize);
        let arrived = leg(&mut attempt, *wait, &mut plan);
        let hit_while_waiting = attempt.steps <= race.steps + *wait as u64;
        *wait += WAIT_STRIDE;
        // Balls depend on time alone, so one arrival at a dock is as good as another at that time.
        if arrived && tried.insert((attempt.splits.len(), attempt.steps / WAIT_STRIDE as u64)) {
            stack.push((attempt, 0));
        } else if hit_while_waiting {
            stack.pop();
        }
    }
    Err(furthest + 1)
}

/// Waits, follows the dock's `via` points as it is, then twists on the way in.
fn leg(race: &mut Race, wait: usize, plan: &mut Vec<Buttons>) -> bool {
    let (reached, course) = (race.splits.len(), race.course.clone());
    let Target::Dock(dock) = &course.targets[reached] else { return false };
    let shape = race.checkpoint;
    let mut via = dock.via.iter().peekable();
    for step in 0..wait + LONGEST_LEG {
        let pose = race.ship.pose;
        let towards = |point, shape| steering(pose.position, point, STEER_SLACK) | twisting(pose, shape, TWIST_SLACK);
        while via.next_if(|&&point| towards(point, shape) == Buttons::NONE).is_some() {}
        let buttons = match via.peek() {
            _ if step < wait && race.steps == 0 => Buttons::START,
            _ if step < wait => Buttons::NONE,
            Some(&&point) => towards(point, shape),
            None if race.steps == 0 && towards(dock.pose.position, dock.pose) == Buttons::NONE => Buttons::RIGHT,
            None => towards(dock.pose.position, dock.pose),
        };
        race.step(buttons, &mut Vec::new());
        plan.push(buttons);
        if race.crashes > 0 || race.splits.len() > reached {
            return race.crashes == 0;
        }
    }
    false
}
