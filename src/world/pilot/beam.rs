//! The best run on a journey, by a beam search that knows of no racing line.
//!
//! It flies many ships at once. Ten times a second, each tries every set of keys that two hands can
//! hold, and the most promising of all these fly on. Ships of each size are kept apart, since the
//! largest lead until the next narrow place.

use super::time_to_go::TimeToGo;
use crate::geometry::{Bounds, Pose, Segment};
use crate::world::keys_needed::{Axis, one_hand_can_hold};
use crate::world::race::{Course, Race, Target};
use crate::world::{Buttons, Ship};
use glam::DVec2;
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

const STEPS_PER_CHOICE: u64 = 24;
/// Sizes are told apart by this many to a doubling, so that each choice to shrink leads to another size.
/// Among ships of one size, one that had begun to shrink would lose to those that had not.
const SIZES_PER_DOUBLING: f64 = 10.0;
/// How many ships of one size fly on, and how many of those may have much the same turn and lean.
const SHIPS_OF_A_SIZE: usize = 90;
const SHIPS_OF_A_SHAPE: u32 = 4;
/// And how many may be in much the same place. Otherwise all would wait in the mouth of a crooked gap.
const SHIPS_IN_A_PLACE: u32 = 24;
/// How many are tried for each that flies on.
const TRIES_PER_SHIP: usize = 20;
/// Of the nine ways to steer, a ship tries the best so many, and standing still.
const WAYS_TO_STEER: usize = 4;
/// A ship that is this many seconds behind the leader is dropped. If all the rest then come to grief,
/// as a wind may see to, the search starts again with the next figure.
const HOPELESS: [f64; 3] = [1.0, 2.0, 5.0];
/// What a shape is worth, in seconds: for each unit a second of its speed, and for each unit that it is narrower.
const WORTH_OF_SPEED: f64 = 0.0008;
const WORTH_OF_NARROWNESS: f64 = 0.0004;
/// It gives up after this many choices that bring no ship nearer.
const PATIENCE: u32 = 60;

/// One ship with one set of keys, not yet flown.
#[derive(Clone, Copy)]
struct Choice {
    ship: usize,
    steer: Buttons,
    twist: Buttons,
    /// About where it leads, and how many seconds are left from there, less what that shape is worth.
    pose: Pose,
    cost: f64,
}

/// The buttons of each step of a run with no crash, which never uses `forbidden`. The search cannot fit a dock, so it
/// returns `None` for a course that has one.
pub fn best_run(course: &Arc<Course>, forbidden: Buttons) -> Option<Vec<Buttons>> {
    if course.targets.iter().any(|target| matches!(target, Target::Dock(_))) {
        return None;
    }
    let time_to_go = TimeToGo::of(course)?;
    HOPELESS.into_iter().find_map(|hopeless| search(course, forbidden, &time_to_go, hopeless))
}

fn search(course: &Arc<Course>, forbidden: Buttons, time_to_go: &TimeToGo, hopeless: f64) -> Option<Vec<Buttons>> {
    let mut twists = every_set_of(&Axis::TWISTS);
    twists.retain(|&keys| one_hand_can_hold(keys, 2) && !keys.has(forbidden));

    let (mut ships, mut history) = (vec![Race::new(course.clone())], Vec::new());
    let (mut nearest, mut fruitless) = (f64::INFINITY, 0);
    while !ships.iter().any(Race::is_finished) {
        let choices: Vec<_> = ships
            .par_iter()
            .enumerate()
            .flat_map_iter(|(ship, race)| choices_of(ship, race, &twists, time_to_go))
            .collect();
        let mut by_size: BTreeMap<i32, Vec<Choice>> = BTreeMap::new();
        for choice in choices {
            by_size
                .entry((SIZES_PER_DOUBLING * libm::log2(choice.pose.scale)).round() as i32)
                .or_default()
                .push(choice);
        }
        let mut flown: Vec<_> =
            by_size.into_par_iter().flat_map_iter(|(_, choices)| fly_the_best(choices, &ships)).collect();
        let leader = flown.iter().map(|(choice, _)| choice.cost).reduce(f64::min)?;
        flown.retain(|(choice, _)| choice.cost < leader + hopeless);

        fruitless = if leader < nearest { 0 } else { fruitless + 1 };
        nearest = nearest.min(leader);
        if fruitless > PATIENCE {
            return None;
        }
        history.push(flown.iter().map(|(choice, _)| (choice.ship, choice.steer | choice.twist)).collect::<Vec<_>>());
        ships = flown.into_iter().map(|(_, race)| race).collect();
    }

    let (mut ship, winner) =
        ships.iter().enumerate().filter(|(_, race)| race.is_finished()).min_by_key(|(_, race)| race.steps)?;
    let mut plan = Vec::new();
    for choices in history.iter().rev() {
        plan.extend([choices[ship].1; STEPS_PER_CHOICE as usize]);
        ship = choices[ship].0;
    }
    plan.reverse();
    plan.truncate(winner.steps as usize);
    Some(plan)
}

/// With each axis at rest, or worked one way or the other.
fn every_set_of(axes: &[Axis]) -> Vec<Buttons> {
    axes.iter().fold(vec![Buttons::NONE], |sets, axis| {
        sets.into_iter().flat_map(|keys| [keys, keys | axis.button(-1.0), keys | axis.button(1.0)]).collect()
    })
}

fn choices_of(ship: usize, race: &Race, twists: &[Buttons], time_to_go: &TimeToGo) -> Vec<Choice> {
    let (course, drift, here) = (&race.course, race.drift(), race.ship.pose.position);
    let after = |buttons: Buttons| {
        let mut ship = Ship::new(race.ship.pose);
        ship.step_in_wind(buttons, race.speed(), drift, course.size, course.tick_rate().time_of(STEPS_PER_CHOICE));
        ship
    };
    let next = (0..course.targets.len()).find(|&target| !race.has_reached(target)).unwrap_or(0);
    let steered = |steer: Buttons| {
        let ship = after(steer);
        let way = Segment::new(here, ship.pose.position, 0.0);
        let passes_gate = way.gap_to(course.targets[next].line()) == DVec2::ZERO;
        let seconds = time_to_go.seconds(next + usize::from(passes_gate), ship.pose.position);
        (steer, ship, if is_blocked(way, race) { f64::INFINITY } else { seconds })
    };
    let mut ways: Vec<_> = every_set_of(&[Axis::X, Axis::Y]).into_iter().map(steered).collect();
    ways[1..].sort_by(|one, other| one.2.total_cmp(&other.2));
    ways.truncate(1 + WAYS_TO_STEER);
    ways.retain(|(.., seconds)| seconds.is_finite());
    let Some(&(_, best, _)) = ways.get(1).or(ways.first()) else { return Vec::new() };

    let heading = best.thrust.normalize_or(DVec2::X);
    let mut choices = Vec::new();
    for &twist in twists {
        let shape = Pose { position: best.pose.position, ..after(twist).pose };
        let drift = course.drift(shape);
        let speed = course.speed(shape.scale) + heading.dot(drift) - 0.5 * heading.perp_dot(drift).abs();
        let worth = WORTH_OF_SPEED * speed - WORTH_OF_NARROWNESS * course.shape.width_across(heading, shape);
        for &(steer, flown, seconds) in ways.iter().filter(|(steer, ..)| race.steps > 0 || (*steer | twist).moves()) {
            choices.push(Choice {
                ship,
                steer,
                twist,
                pose: Pose { position: flown.pose.position, ..shape },
                cost: seconds - worth,
            });
        }
    }
    choices
}

/// Whether no twist could get the ship along `way`. A way that cuts a corner looks the best of all,
/// and trying it in every shape would use up all the tries.
fn is_blocked(way: Segment, race: &Race) -> bool {
    /// However a ship of scale 1 leans, it fills a circle of about this radius around its centre.
    const CORE: f64 = 4.0;
    let (radius, mut is_blocked) = (CORE * race.ship.pose.scale, false);
    let near = Bounds::of([way.a, way.b]).grown(radius);
    race.course.walls.visit_near(near, |_, wall| is_blocked |= way.gap_to(wall).length() < radius);
    is_blocked
}

/// Flies the most promising `choices` that differ from each other, and gives those that do not crash.
fn fly_the_best(mut choices: Vec<Choice>, ships: &[Race]) -> Vec<(Choice, Race)> {
    /// If a ship has crashed this often with the same arrows, no other twist will save it.
    const MOST_CRASHES: u32 = 3;
    choices.sort_by(|one, other| one.cost.total_cmp(&other.cost));
    let (mut flown, mut tries, mut events) = (Vec::new(), 0, Vec::new());
    let (mut seen, mut of_shape, mut crashes) = (HashSet::new(), HashMap::new(), HashMap::new());
    let mut in_place = HashMap::new();
    for choice in choices {
        let Pose { position, rotation, skew_x, skew_y, .. } = choice.pose;
        let rounded = |value: f64, unit: f64| (value / unit).round() as i32;
        let shape = [rounded(rotation, 36.0), rounded(skew_x, 18.0), rounded(skew_y, 27.0)];
        let state = [
            rounded(position.x, 24.0),
            rounded(position.y, 24.0),
            rounded(rotation, 18.0),
            rounded(skew_x, 9.0),
            rounded(skew_y, 13.5),
        ];
        let (of_shape, crashes) =
            (of_shape.entry(shape).or_insert(0), crashes.entry((choice.ship, choice.steer.bits())).or_insert(0));
        let in_place = in_place.entry([state[0], state[1]]).or_insert(0);
        if *of_shape == SHIPS_OF_A_SHAPE
            || *in_place == SHIPS_IN_A_PLACE
            || *crashes == MOST_CRASHES
            || seen.contains(&state)
        {
            continue;
        }
        let mut race = ships[choice.ship].clone();
        let survives = (0..STEPS_PER_CHOICE).all(|_| {
            race.step(choice.steer | choice.twist, &mut events);
            race.crashes == 0
        });
        if survives {
            *of_shape += 1;
            *in_place += 1;
            seen.insert(state);
            flown.push((choice, race));
        } else {
            *crashes += 1;
        }
        tries += 1;
        if flown.len() == SHIPS_OF_A_SIZE || tries == SHIPS_OF_A_SIZE * TRIES_PER_SHIP {
            break;
        }
    }
    flown
}
