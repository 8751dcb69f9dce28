//! The sound of each event, from sine waves and noise.

use crate::geometry::Random;
use crate::world::WorldEvent;
use std::f64::consts::TAU;
use std::num::NonZero;

pub const SAMPLE_RATE: NonZero<u32> = NonZero::new(48_000).unwrap();
const RATE: f64 = SAMPLE_RATE.get() as f64;
/// Semitones above the first dock's note: a pentatonic scale, which climbs with the course.
const SCALE: [f64; 8] = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0, 14.0, 16.0];

pub fn samples(event: WorldEvent) -> Vec<f32> {
    let sine = |hz: f64, time: f64| libm::sin(TAU * hz * time);
    let note = |semitones: f64| 440.0 * libm::exp2(semitones / 12.0);
    match event {
        WorldEvent::Docked { dock, .. } => {
            let hz = note(SCALE[dock % SCALE.len()]);
            shaped(0.25, 0.3, |time| 0.8 * sine(hz, time) + 0.2 * sine(2.0 * hz, time))
        }
        WorldEvent::Bounced { .. } => shaped(0.05, 0.06, |time| sine(220.0, time)),
        WorldEvent::Crashed { .. } => {
            let (mut random, mut rumble) = (Random::new(1), 0.0);
            shaped(0.45, 0.5, |time| {
                rumble += (random.between(-1.0, 1.0) - rumble) * 0.2;
                0.6 * rumble + 0.4 * sine(110.0 - 70.0 * time, time)
            })
        }
        WorldEvent::Finished { .. } => {
            let mut fanfare = vec![0.0; (0.12 * RATE) as usize];
            for (semitones, seconds) in [(0.0, 0.11), (4.0, 0.11), (7.0, 0.11), (12.0, 0.5)] {
                fanfare.extend(shaped(seconds, 0.3, |time| sine(note(semitones), time)));
            }
            fanfare
        }
    }
}

/// `wave` with a quick rise and a slow fall: a sound that starts or stops abruptly clicks.
fn shaped(seconds: f64, peak: f64, mut wave: impl FnMut(f64) -> f64) -> Vec<f32> {
    let sample =
        |time: f64| peak * (time / 0.004).min(1.0) * (1.0 - time / seconds) * (1.0 - time / seconds) * wave(time);
    (0..(seconds * RATE) as u32).map(|n| f64::from(n) / RATE).map(sample).map(|sample| sample as f32).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const AT: glam::DVec2 = glam::DVec2::ZERO;

    #[test]
    fn every_sound_is_short_audible_and_free_of_clicks() {
        for event in [
            WorldEvent::Docked { at: AT, dock: 99 },
            WorldEvent::Bounced { at: AT },
            WorldEvent::Crashed { at: AT },
            WorldEvent::Finished { at: AT },
        ] {
            let samples = samples(event);
            let peak = samples.iter().fold(0.0f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.03..=0.5).contains(&peak) && (2000..48_000).contains(&samples.len()), "{event:?}");
            assert!(samples[0] == 0.0 && samples[samples.len() - 1].abs() < 1e-4);
        }
    }

    #[test]
    fn the_sixth_dock_is_an_octave_above_the_first() {
        let cycles = |dock| {
            samples(WorldEvent::Docked { at: AT, dock })
                .windows(2)
                .filter(|pair| pair[0] <= 0.0 && pair[1] > 0.0)
                .count()
        };
        // A quarter of a second at 440 and 880 Hz.
        assert_eq!([cycles(0), cycles(5)], [110, 220]);
    }
}
