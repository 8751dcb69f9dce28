//! The perfect pilot's search for a better line: it changes the line at random, flies it, and
//! keeps the change unless it is worse.

use super::hands::Hands;
use super::race::RacePilot;
use super::{Skill, beam};
use crate::geometry::{Pose, Random};
use crate::world::keys_needed::Axis;
use crate::world::race::route::Route;
use crate::world::race::terrain::Style;
use crate::world::race::{Course, Race};
use crate::world::{Buttons, Ship};
use glam::DVec2;
use std::sync::Arc;
use std::time::Duration;

pub const TRIALS: u32 = 3000;
/// A leg that takes longer than this is stuck.
const LONGEST_LEG: Duration = Duration::from_secs(8);

/// How far a line got. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Outcome {
    targets_left: usize,
    legs_left: usize,
    steps: u64,
}

/// A line, and how it went.
struct Flown {
    route: Arc<Route>,
    outcome: Outcome,
    /// The race and the pilot as each leg was about to start. A change flies on from one of them.
    moments: Vec<(Race, RacePilot)>,
}

/// The best of several searches: beam searches where they find a run, and otherwise those along the line. Where a
/// twist gains nothing, a search that never tries it spends its trials better, and finds a quicker run.
pub fn best_run_of_any_style(course: &Arc<Course>, progress: impl FnMut(u32) + Send) -> Result<Vec<Buttons>, usize> {
    let no_leaning = Axis::LeanX.both_buttons() | Axis::LeanY.both_buttons();
    if let Some(plan) = [Buttons::NONE, no_leaning]
        .into_iter()
        .filter_map(|forbidden| beam::best_run(course, forbidden))
        .min_by_key(Vec::len)
    {
        return Ok(plan);
    }
    let plainer_runs = || [Axis::Turn.both_buttons(), no_leaning].map(|forbidden| best_run(course, forbidden, |_| {}));
    let (free_run, plainer_runs) = rayon::join(|| best_run(course, Buttons::NONE, progress), plainer_runs);
    let runs = plainer_runs.into_iter().chain([free_run.clone()]);
    runs.flatten().min_by_key(Vec::len).map_or(free_run, Ok)
}

/// The buttons of the best run found, which never uses `forbidden`; or the number of the target that
/// no run got to. `progress` hears of each trial.
pub fn best_run(
    course: &Arc<Course>,
    forbidden: Buttons,
    mut progress: impl FnMut(u32),
) -> Result<Vec<Buttons>, usize> {
    let mut hands = Hands::new(Skill::Perfect, 0);
    hands.forbidden = forbidden;
    let start =
        (Race::new(course.clone()), RacePilot::blind(Route::new(course, &course.advice.line, Style::BOLD), hands));
    let mut best =
        fly(Arc::new(Route::new(course, &course.advice.line, Style::BOLD)), std::slice::from_ref(&start), u64::MAX);
    for route in first_guesses(course) {
        let flown = fly(Arc::new(route), std::slice::from_ref(&start), best.steps_to_beat());
        if flown.outcome < best.outcome {
            best = flown;
        }
    }

    let mut random = Random::new(1);
    for trial in 0..TRIALS {
        progress(trial);
        let mut route = Route::clone(&best.route);
        // Until the line gets round, only the stretch before its crash is worth changing.
        let places = match best.outcome.targets_left {
            0 => 1..route.waypoints.len(),
            _ => best.moments.len().saturating_sub(3).max(1)..(best.moments.len() + 1).min(route.waypoints.len()),
        };
        let first = random.between(places.start as f64, places.end as f64) as usize;
        change(&mut route.waypoints[first..], course.size, &mut random);
        // A waypoint is first aimed at in the last step of the leg before its own.
        let flown =
            fly(Arc::new(route), &best.moments[..(first - 1).clamp(1, best.moments.len())], best.steps_to_beat());
        if flown.outcome <= best.outcome {
            best = flown;
        }
    }
    if best.outcome.targets_left > 0 {
        return Err(course.targets.len() - best.outcome.targets_left + 1);
    }

    let (mut race, mut pilot, mut plan) = (start.0, start.1.rerouted(best.route), Vec::new());
    for _ in 0..best.outcome.steps {
        let buttons = pilot.buttons(&race);
        race.step(buttons, &mut Vec::new());
        plan.push(buttons);
    }
    Ok(plan)
}

impl Flown {
    fn steps_to_beat(&self) -> u64 {
        if self.outcome.targets_left == 0 { self.outcome.steps } else { u64::MAX }
    }
}

/// Both of the course's lines, at many sizes.
fn first_guesses(course: &Course) -> impl Iterator<Item = Route> {
    let resized = |line: &Vec<Pose>, doublings: f64| {
        let mut route = Route::new(course, line, Style::BOLD);
        for waypoint in &mut route.waypoints[1..] {
            waypoint.scale = (waypoint.scale * libm::exp2(doublings)).clamp(Ship::MIN_SCALE, Ship::MAX_SCALE);
        }
        route
    };
    let lines = [&course.advice.line, &course.advice.safe_line];
    lines.into_iter().flat_map(move |line| (-20..=20).map(move |tenths| resized(line, f64::from(tenths) / 10.0)))
}

/// Moves, resizes or twists the first few of `waypoints`, by much or by little.
fn change(waypoints: &mut [Pose], field_size: DVec2, random: &mut Random) {
    let (kind, count, strength) =
        (random.pick(&[0, 0, 0, 1, 1, 2, 3, 4]), random.pick(&[1, 1, 2, 2, 3, 5]), random.pick(&[0.1, 0.3, 1.0]));
    let [first, second] = [0; 2].map(|_| random.gaussian() * strength);
    let leaned = |skew: f64, by: f64| (skew + by).clamp(-Ship::MAX_SKEW, Ship::MAX_SKEW);
    for waypoint in waypoints.iter_mut().take(count) {
        match kind {
            0 => {
                waypoint.position =
                    (waypoint.position + DVec2::new(first, second) * 50.0).clamp(DVec2::ZERO, field_size)
            }
            1 => waypoint.scale = (waypoint.scale * libm::exp2(0.4 * first)).clamp(Ship::MIN_SCALE, Ship::MAX_SCALE),
            2 => waypoint.turn(30.0 * first),
            3 => waypoint.skew_y = leaned(waypoint.skew_y, 15.0 * first),
            _ => {
                // Leaning swings the ship's long axis round, and this turn about takes that back.
                let before = waypoint.skew_x;
                waypoint.skew_x = leaned(before, 15.0 * first);
                waypoint.turn(0.7 * (before - waypoint.skew_x));
            }
        }
    }
}

/// Flies on from the last of `moments`, until the finish, a crash, or more than `most_steps`.
fn fly(route: Arc<Route>, moments: &[(Race, RacePilot)], most_steps: u64) -> Flown {
    let mut moments = moments.to_vec();
    let (mut race, pilot) = moments[moments.len() - 1].clone();
    let (mut pilot, mut events) = (pilot.rerouted(route.clone()), Vec::new());
    let steps_for_a_leg = race.course.tick_rate().count_in(LONGEST_LEG);
    let mut give_up_at = race.steps + steps_for_a_leg;
    while !race.is_finished() && race.crashes == 0 && race.steps <= most_steps.min(give_up_at) {
        race.step(pilot.buttons(&race), &mut events);
        events.clear();
        if pilot.leg() > moments.len() && race.crashes == 0 {
            moments.push((race.clone(), pilot.clone()));
            give_up_at = race.steps + steps_for_a_leg;
        }
    }
    let targets_left = race.course.targets.len() - race.splits.len();
    let outcome = match targets_left {
        0 => Outcome { targets_left, legs_left: 0, steps: race.steps },
        _ => Outcome { targets_left, legs_left: route.waypoints.len() - pilot.leg(), steps: 0 },
    };
    Flown { route, outcome, moments }
}
