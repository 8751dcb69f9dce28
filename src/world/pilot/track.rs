//! A pilot for tracks. It never looks at its ship: each press and release is simply off by its timing error. The
//! first-time pilot must also read each change of keys from the lane, where the others know the song by heart.

use super::Skill;
use crate::geometry::Random;
use crate::world::Buttons;
use crate::world::endless::TICK_RATE;
use crate::world::track::{Dance, SECONDS_IN_VIEW, Scorecard, Track};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// The seconds that the first-time pilot needs to take in one change of keys.
const TIME_TO_READ: f64 = 0.4;

pub struct TrackPilot {
    /// The buttons of each step.
    plan: Vec<Buttons>,
}

impl TrackPilot {
    /// `seed` is for its mistakes.
    pub fn new(track: &Track, skill: Skill, seed: u64) -> Self {
        let (mut random, error) = (Random::new(seed), skill.ability().timing_error.as_secs_f64());
        let presses = presses_of(track);
        let delays = if skill == Skill::FirstTime { delays_of_reading(track, &presses) } else { BTreeMap::new() };
        let mut tick_of = |beat: f64| {
            // The first key is beat 0, whenever it comes.
            let ticks_off = if beat == 0.0 { 0.0 } else { random.gaussian() * error * TICK_RATE.hz() };
            let due = track.tempo.tick_of(beat);
            due + delays.get(&due).unwrap_or(&0) + ticks_off.round() as i64
        };
        let mut plan = vec![Buttons::NONE; track.tempo.tick_of(track.beats()) as usize + 1];
        for (key, beats) in presses {
            let (down, up) = (tick_of(beats.start).max(0) as usize, tick_of(beats.end).max(0) as usize);
            for buttons in plan.iter_mut().take(up).skip(down) {
                *buttons = *buttons | key;
            }
        }
        // So that its arrow keys alone start the song, even where that begins with a rest or a twist.
        if !plan[0].has(Buttons::ARROWS) {
            plan[0] = plan[0] | Buttons::START;
        }
        Self { plan }
    }

    /// How this many runs come out, with seeds from 0.
    pub fn cards_of_runs(track: &Arc<Track>, skill: Skill, runs: u64) -> Vec<Scorecard> {
        let dance = |seed| {
            let (pilot, mut dance) = (Self::new(track, skill, seed), Dance::new(track.clone(), None));
            while dance.step(pilot.buttons(dance.tick), &mut Vec::new()) {}
            dance.card
        };
        (0..runs).into_par_iter().map(dance).collect()
    }

    /// The buttons for the step that starts on `tick`.
    pub fn buttons(&self, tick: i64) -> Buttons {
        self.plan.get(tick as usize).copied().unwrap_or_default()
    }
}

/// For each tick at which keys change, by how many ticks a pilot is late that has to read them. It reads one change at a
/// time and in order, and cannot start on one before that comes into view.
fn delays_of_reading(track: &Track, presses: &[(Buttons, Range<f64>)]) -> BTreeMap<i64, i64> {
    let ticks = |seconds: f64| (seconds * TICK_RATE.hz()).round() as i64;
    let changes = presses.iter().flat_map(|(_, beats)| [beats.start, beats.end]);
    let mut delays: BTreeMap<_, _> = changes.map(|beat| (track.tempo.tick_of(beat), 0)).collect();
    let mut ready = 0;
    // The song waits for its first key, so there is all the time for that one.
    for (&due, delay) in delays.range_mut(1..) {
        ready = ready.max(due - ticks(SECONDS_IN_VIEW)) + ticks(TIME_TO_READ);
        *delay = (ready - due).max(0);
    }
    delays
}

/// Each key with the beats for which it is down. One that the next move needs too stays down.
fn presses_of(track: &Track) -> Vec<(Buttons, Range<f64>)> {
    let mut presses: Vec<(Buttons, Range<f64>)> = Vec::new();
    for current in &track.moves {
        for key in current.keys.each() {
            match presses.iter_mut().rfind(|(pressed, _)| *pressed == key) {
                Some((_, beats)) if beats.end == current.beats.start => beats.end = current.release,
                _ => presses.push((key, current.beats.start..current.release)),
            }
        }
    }
    presses
}
