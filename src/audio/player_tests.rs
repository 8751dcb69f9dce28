//! A recording through the whole mixer, on a sound card whose clock is not the game's.

use super::mixer::Mixer;
use super::song::Backing;
use super::{Listening, Music, Song, Speaker, queue};
use crate::music::Recording;
use crate::music::testing::{RATE, recording_of};
use std::f64::consts::TAU;
use std::sync::Arc;

const FRAME: usize = 500;
const FRAME_SECONDS: f64 = FRAME as f64 / RATE as f64;

/// What is heard while `report` says, for each second of the sound card, which second of the recording is due and how fast
/// the game runs. With `None`, the game is paused.
fn listen(
    recording: Recording,
    seconds: f64,
    is_muffled: bool,
    report: impl Fn(f64) -> Option<(f64, f64)>,
) -> Vec<f32> {
    let backing = Backing { recording: Arc::new(recording), gain: 1.0, start: 0.0, end: 1e6 };
    let song = Arc::new(Song::of_recording(Some(backing), [].into_iter()));
    let (to_mixer, from_game) = queue();
    let (mut speaker, mut mixer) =
        (Speaker { to_mixer: Some(to_mixer), ..Speaker::default() }, Mixer::new(from_game, RATE));
    let mut heard = vec![0.0; (seconds * f64::from(RATE)) as usize];
    for (number, samples) in heard.chunks_mut(FRAME).enumerate() {
        if let Some((due, speed)) = report(number as f64 * FRAME_SECONDS) {
            speaker.play_music(Music { is_muffled, ..Music::song(&song, due, speed) });
        }
        speaker.end_frame(Listening { volume: 1.0, music_volume: 1.0, with_music: true, ..Listening::default() });
        assert_eq!(allocation_counter::measure(|| mixer.render(samples, 1)).count_total, 0);
    }
    heard
}

fn tone(hertz: f64) -> Recording {
    recording_of(12.0, |time| 0.5 * libm::sin(TAU * hertz * time))
}

/// A recording whose level says how far into each second it is.
fn ramps(seconds: f64) -> Recording {
    recording_of(seconds, |time| 0.8 * time.fract())
}

/// By how many seconds the `ramps` that are heard at `time` are ahead of the second that is `due`.
fn error_at(heard: &[f32], time: f64, due: f64) -> f64 {
    f64::from(heard[(time * f64::from(RATE)) as usize]) / 0.8 - due.fract()
}

fn largest_step(heard: &[f32]) -> f32 {
    heard.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
}

/// The pitch of the sound from its second second on.
fn pitch_of(heard: &[f32]) -> f64 {
    let settled = &heard[RATE as usize..];
    let cycles = settled.windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count();
    cycles as f64 * f64::from(RATE) / settled.len() as f64
}

#[test]
fn the_music_is_in_step_after_fifteen_minutes_on_a_sound_card_that_is_a_thousandth_off() {
    // The error settles within seconds, so the shorter run shows as much as the longer.
    for (seconds, clock) in [(900.0, 1.001), (60.0, 0.999)] {
        let heard = listen(ramps(seconds + 2.0), seconds, false, |time| Some((time * clock, 1.0)));
        let time = (seconds - 1.5) / clock;
        assert!(error_at(&heard, time, time * clock).abs() < 0.003, "{}", error_at(&heard, time, time * clock));
    }
}

#[test]
fn keeping_in_step_makes_no_click_and_no_audible_change_of_pitch() {
    let heard = listen(tone(400.0), 10.0, false, |time| Some((time * 1.001, 1.0)));
    // A sine wave is steepest where it crosses zero.
    assert!(f64::from(largest_step(&heard)) < 1.01 * 0.5 * TAU * 400.0 / f64::from(RATE));
    assert!((pitch_of(&heard) / 400.0 - 1.0).abs() < 0.002);
}

#[test]
fn the_music_is_back_in_step_after_a_pause_a_stall_and_a_seek() {
    let report = |time: f64| match time {
        ..1.0 => Some((time, 1.0)),
        ..1.7 => None,
        ..3.0 => Some((time - 0.7, 1.0)),
        ..5.0 => Some((time - 0.745, 1.0)),
        _ => Some((time - 4.9, 1.0)),
    };
    let heard = listen(ramps(8.0), 6.0, false, report);
    for time in [0.5, 1.8, 4.5, 5.1] {
        assert!(error_at(&heard, time, report(time).unwrap().0).abs() < 0.01, "at {time} s");
    }
    assert_eq!(heard[(1.3 * f64::from(RATE)) as usize], 0.0);
    assert!(largest_step(&listen(tone(400.0), 6.0, false, report)) < 0.045);
}

#[test]
fn a_slower_game_keeps_the_pitch() {
    for speed in [0.5, 0.85] {
        let heard = listen(tone(330.0), 6.0, false, |time| Some((time * speed, speed)));
        assert!((pitch_of(&heard) - 330.0).abs() < 2.0, "{}", pitch_of(&heard));
        let heard = listen(ramps(8.0), 6.0, false, |time| Some((time * speed, speed)));
        assert!(error_at(&heard, 5.2, 5.2 * speed).abs() < 0.025);
    }
}

#[test]
fn muffling_takes_the_treble_and_leaves_the_bass() {
    let [bass, treble] = [100.0, 4000.0].map(|hertz| {
        listen(tone(hertz), 1.0, true, |time| Some((time, 1.0)))[RATE as usize / 2..]
            .iter()
            .copied()
            .fold(0.0, f32::max)
    });
    assert!(bass > 0.45 && treble < 0.02, "{bass} {treble}");
}
