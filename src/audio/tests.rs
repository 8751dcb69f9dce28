use super::mixer::Mixer;
use super::*;
use crate::files::track::Staged;
use crate::files::track::tests::{built_in, staged, with_moves};
use std::time::Duration;

const RATE: u32 = 48_000;
/// Samples in a frame at 60 fps.
const FRAME: usize = 800;
const FULL: Listening =
    Listening { volume: 1.0, music_volume: 1.0, effects_volume: 1.0, with_music: true, offset: AudioOffset(0) };

/// What is heard over `frames` frames, each of which tells the speaker something first.
fn listen(frames: usize, volume: f64, frame: impl FnMut(usize, &mut Speaker)) -> Vec<f32> {
    listen_on(MONO, frames, Listening { volume, ..FULL }, frame)
}

struct TestDevice {
    channels: usize,
    latency: Duration,
}

const MONO: TestDevice = TestDevice { channels: 1, latency: Duration::ZERO };

fn listen_on(
    device: TestDevice,
    frames: usize,
    listening: Listening,
    mut frame: impl FnMut(usize, &mut Speaker),
) -> Vec<f32> {
    let (to_mixer, from_game) = queue();
    let mut speaker = Speaker { to_mixer: Some(to_mixer), ..Speaker::default() };
    let (mut mixer, mut heard) = (Mixer::new(from_game, RATE), vec![0.0; frames * FRAME * device.channels]);
    mixer.set_device_latency(device.latency);
    for (number, samples) in heard.chunks_mut(FRAME * device.channels).enumerate() {
        frame(number, &mut speaker);
        speaker.end_frame(listening);
        let allocations = allocation_counter::measure(|| mixer.render(samples, device.channels)).count_total;
        assert_eq!(allocations, 0, "the device's callback must not allocate");
    }
    heard
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn everything_at_once(frame: usize, speaker: &mut Speaker) {
    speaker.play_music(Music::groove(8, frame as f64 / 18.0, 60.0 / 18.0));
    for sound in [Sound::Crash, Sound::Fanfare(99), Sound::Pass { in_a_row: frame as u32, perfect: true }] {
        speaker.play(sound);
    }
}

#[test]
fn no_volume_is_silence_whatever_plays() {
    assert!(peak(&listen(60, 1.0, everything_at_once)) > 0.5);
    assert_eq!(peak(&listen(60, 0.0, everything_at_once)), 0.0);
}

/// Sound that is not distorted is the sum of its parts. What is left over is the limiter's doing.
#[test]
fn the_loudest_music_with_a_pass_on_every_bar_is_hardly_distorted() {
    let music = |frame: usize, speaker: &mut Speaker| {
        speaker.play_music(Music::groove(8, frame as f64 / 18.0, 60.0 / 18.0));
    };
    let passes = |frame: usize, speaker: &mut Speaker| {
        if frame.is_multiple_of(4 * 18) {
            speaker.play(Sound::Pass { in_a_row: frame as u32 / 72, perfect: true });
        }
    };
    let together = listen(600, 1.0, |frame, speaker| {
        music(frame, speaker);
        passes(frame, speaker);
    });
    let apart = listen(600, 1.0, music).into_iter().zip(listen(600, 1.0, passes)).map(|(music, pass)| music + pass);
    let distortion: f32 =
        together.iter().zip(apart).map(|(together, apart)| (together - apart) * (together - apart)).sum();
    let energy: f32 = together.iter().map(|sample| sample * sample).sum();
    // A hundredth of the energy is 20 dB down.
    assert!(distortion < energy / 100.0, "{}", distortion / energy);
    // The limiter's curve is nearly flat from here on, which is what clipping sounds like.
    assert!(peak(&together) < 0.85, "{}", peak(&together));
}

#[test]
fn the_sixth_pass_in_a_row_is_an_octave_above_the_first() {
    let cycles = |in_a_row| {
        let heard = listen(6, 1.0, |frame, speaker| {
            if frame == 0 {
                speaker.play(Sound::Pass { in_a_row, perfect: false });
            }
        });
        heard.windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count()
    };
    // A tenth of a second at 440 and 880 Hz.
    assert_eq!([cycles(0), cycles(5)], [44, 88]);
}

#[test]
fn the_drum_keeps_to_the_games_beat_through_drift_a_pause_and_a_seek() {
    // The game's clock is 0.5% fast, which is far worse than any real one.
    let (mut beat, mut beats_at) = (0.0_f64, Vec::new());
    let heard = listen(3600, 1.0, |frame, speaker| {
        if (1000..1097).contains(&frame) {
            return;
        }
        beat += if frame == 2010 { 10.1 } else { 0.0 };
        speaker.play_music(Music::groove(1, beat, 2.0));
        let next = beat + 1.005 / 30.0;
        if next.floor() > beat.floor() {
            beats_at.push(((frame as f64 + (next.floor() - beat) / (next - beat)) * FRAME as f64) as usize);
        }
        beat = next;
    });
    assert!(beats_at.len() > 110);
    // The drum is by far the loudest, and it starts within 5 ms either side of every beat.
    for at in beats_at {
        assert!(peak(&heard[at - 1500..at - 240]) < 0.3, "sample {at}");
        assert!(peak(&heard[at - 240..at + 480]) > 0.35, "sample {at}");
    }
    assert!(peak(&heard[1080 * FRAME..1097 * FRAME]) < 0.02);
}

#[test]
fn the_device_may_sleep_after_five_seconds_of_silence_or_of_mute() {
    for (volume, has_music, sleeps) in [(1.0, true, false), (0.0, true, true), (1.0, false, true)] {
        let (to_mixer, from_game) = queue();
        let (mut speaker, mut mixer) =
            (Speaker { to_mixer: Some(to_mixer), ..Speaker::default() }, Mixer::new(from_game, RATE));
        let first_sleepy_frame = (0..1200).position(|frame| {
            speaker.play_music(Music::groove(0, f64::from(frame) / 30.0, 2.0));
            speaker.end_frame(Listening { volume, with_music: has_music, ..FULL });
            mixer.render(&mut [0.0; FRAME], 1);
            mixer.may_sleep()
        });
        assert_eq!(first_sleepy_frame.map(|frame| (299..=300).contains(&frame)), sleeps.then_some(true));
    }
}

fn song_of(staged: &Staged) -> Arc<Song> {
    Arc::new(staged.music.write_out(|beat| staged.track.tempo.swung(beat)))
}

#[test]
fn a_passed_wall_plays_its_note_and_a_miss_leaves_a_gap() {
    let moves = r#"{ beats = 16, wall_every = 8, notes = "A4 A5" },"#;
    let song = song_of(&staged(&format!("music.sounds.tune = \"sub\"\n{}", with_moves(moves))));
    let cycles = |missed: &[usize]| {
        let listening = Listening { volume: 1.0, with_music: false, ..FULL };
        let heard = listen_on(MONO, 500, listening, |frame, speaker| {
            let gaps = Gaps::at(missed.iter().copied());
            speaker.play_music(Music { gaps, ..Music::song(&song, frame as f64 / 30.0, 2.0) });
        });
        // A tenth of a second from each wall.
        [240, 480].map(|frame| {
            let note = &heard[frame * FRAME..][..6 * FRAME];
            note.windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0 && peak(note) > 0.05).count()
        })
    };
    assert_eq!([cycles(&[]), cycles(&[0]), cycles(&[1])], [[44, 88], [0, 88], [44, 0]]);
}

#[test]
fn music_starts_early_by_the_devices_latency_and_the_offset() {
    let clicks = Arc::new(Song::clicks(1));
    for (latency_ms, offset_ms) in [(0, 0), (30, 0), (30, 250), (0, -100), (150, 400)] {
        let device = TestDevice { latency: Duration::from_millis(latency_ms), ..MONO };
        let listening = Listening { offset: AudioOffset(offset_ms), ..FULL };
        // The game reaches the click after one second.
        let heard = listen_on(device, 90, listening, |frame, speaker| {
            speaker.play_music(Music::song(&clicks, (frame as f64 - 60.0) / 30.0, 2.0));
        });
        let started_ms = heard.iter().position(|sample| sample.abs() > 0.01).unwrap() as i32 / 48;
        assert!((started_ms - (1000 - latency_ms as i32 - offset_ms)).abs() <= 1, "{started_ms}");
    }
}

/// Left and right in turn.
fn part_of_song(staged: &Staged, seconds: std::ops::Range<f64>, overdrive: bool) -> Vec<f32> {
    let (song, tempo) = (song_of(staged), staged.track.tempo.beats_per_second());
    let listening = Listening { volume: 1.0, with_music: true, ..FULL };
    let frames = (60.0 * (seconds.end - seconds.start)) as usize;
    listen_on(TestDevice { channels: 2, ..MONO }, frames, listening, |frame, speaker| {
        let beat = (seconds.start + frame as f64 / 60.0) * tempo;
        speaker.play_music(Music { overdrive, ..Music::song(&song, beat, tempo) });
    })
}

#[test]
fn the_end_of_each_song_is_in_stereo_and_short_of_clipping_and_overdrive_adds_to_it() {
    for staged in built_in() {
        let end = staged.track.length().as_secs_f64();
        let [plain, overdriven] =
            [false, true].map(|overdrive| part_of_song(&staged, end - 10.0..end - 7.0, overdrive));
        let energy: f32 = plain.iter().map(|sample| sample * sample).sum();
        let of_sides: f32 = plain.chunks(2).map(|both| (both[0] - both[1]) * (both[0] - both[1])).sum();
        let added: f32 = plain.iter().zip(&overdriven).map(|(plain, more)| (more - plain) * (more - plain)).sum();
        let figures = (of_sides / energy, added / energy, peak(&overdriven));
        assert!(figures.0 > 0.02, "{}: {figures:?}", staged.track.name);
        assert!(figures.1 > 0.01, "{}: {figures:?}", staged.track.name);
        assert!(figures.2 < 0.85, "{}: {figures:?}", staged.track.name);
    }
}

#[test]
fn music_and_effects_have_a_volume_each() {
    let music = |frame: usize, speaker: &mut Speaker| speaker.play_music(Music::groove(8, frame as f64 / 30.0, 2.0));
    let effects = |_: usize, speaker: &mut Speaker| speaker.play(Sound::Crash);
    for (music_volume, effects_volume) in [(0.0, 1.0), (1.0, 0.0)] {
        let listening = Listening { music_volume, effects_volume, ..FULL };
        let heard = [listen_on(MONO, 30, listening, music), listen_on(MONO, 30, listening, effects)];
        assert_eq!(heard.map(|samples| peak(&samples) > 0.0), [music_volume > 0.0, effects_volume > 0.0]);
    }
}

#[test]
fn the_device_stays_awake_while_a_song_waits_for_its_first_key() {
    for (waits, may_sleep) in [(true, false), (false, true)] {
        let (mut to_mixer, from_game) = queue();
        let music = waits.then(|| Music::song(&Arc::new(Song::clicks(4)), -100.0, 2.0));
        to_mixer.push(Message::Frame { listening: FULL, music }).ok();
        let mut mixer = Mixer::new(from_game, 1000);
        mixer.render(&mut [0.0; 6000], 1);
        assert_eq!(mixer.may_sleep(), may_sleep);
    }
}

#[test]
fn a_song_that_is_joined_late_gets_the_notes_that_are_still_held() {
    let held = |beat, hold| song::ScoredNote {
        beat,
        note: voice::Note { hold, ..voice::Note::PLAIN },
        role: song::Role::Band,
    };
    let song = Arc::new(Song::of_notes(vec![held(0.0, 4.0), held(0.0, 0.25)]));
    let (mut sequencer, mut holds) = (sequencer::Sequencer::default(), Vec::new());
    sequencer.follow(Some(Music::song(&song, 0.5, 2.0)));
    (0..10).for_each(|_| sequencer.advance(0.001, 0.0, true, &mut |note| holds.push(note.hold)));
    // Three and a half beats are left, at two beats a second.
    assert_eq!(holds, [1.75]);
}
