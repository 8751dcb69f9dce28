//! A pilot for tracks. It knows the dance by heart and never looks at its ship: each press and
//! release is simply off by its timing error.

use super::Skill;
use crate::geometry::Random;
use crate::world::Buttons;
use crate::world::endless::TICK_RATE;
use crate::world::track::{Dance, Scorecard, Track};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::Arc;

pub struct TrackPilot {
    /// The buttons of each step.
    plan: Vec<Buttons>,
}

impl TrackPilot {
    /// `seed` is for its mistakes.
    pub fn new(track: &Track, skill: Skill, seed: u64) -> Self {
        let (mut random, error) = (Random::new(seed), skill.ability().timing_error.as_secs_f64());
        let mut tick_of = |beat: f64| {
            // The first key is beat 0, whenever it comes.
            let ticks_off = if beat == 0.0 { 0.0 } else { random.gaussian() * error * TICK_RATE.hz() };
            track.tempo.tick_of(beat) + ticks_off.round() as i64
        };
        let mut plan = vec![Buttons::NONE; track.tempo.tick_of(track.beats()) as usize + 1];
        for (key, beats) in presses_of(track) {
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
