use super::mixer::Mixer;
use super::*;

const RATE: u32 = 48_000;
/// Samples in a frame at 60 fps.
const FRAME: usize = 800;

/// What is heard over `frames` frames, each of which tells the speaker something first.
fn listen(frames: usize, volume: f64, mut frame: impl FnMut(usize, &mut Speaker)) -> Vec<f32> {
    let (to_mixer, from_game) = queue();
    let mut speaker = Speaker { to_mixer: Some(to_mixer), ..Speaker::default() };
    let (mut mixer, mut heard) = (Mixer::new(from_game, RATE), vec![0.0; frames * FRAME]);
    for (number, samples) in heard.chunks_mut(FRAME).enumerate() {
        frame(number, &mut speaker);
        speaker.end_frame(volume, true);
        let allocations = allocation_counter::measure(|| mixer.render(samples, 1)).count_total;
        assert_eq!(allocations, 0, "the device's callback must not allocate");
    }
    heard
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn everything_at_once(frame: usize, speaker: &mut Speaker) {
    speaker.play_music(Music { beat: frame as f64 / 18.0, beats_per_second: 60.0 / 18.0, layers: 8 });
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
        speaker.play_music(Music { beat: frame as f64 / 18.0, beats_per_second: 60.0 / 18.0, layers: 8 });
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
        speaker.play_music(Music { beat, beats_per_second: 2.0, layers: 1 });
        let next = beat + 1.005 / 30.0;
        if next.floor() > beat.floor() {
            beats_at.push(((frame as f64 + (next.floor() - beat) / (next - beat)) * FRAME as f64) as usize);
        }
        beat = next;
    });
    assert!(beats_at.len() > 110);
    // The drum is by far the loudest, and it starts within 5 ms either side of every beat.
    for at in beats_at {
        assert!(peak(&heard[at - 1500..at - 240]) < 0.3 && peak(&heard[at - 240..at + 480]) > 0.35, "sample {at}");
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
            speaker.play_music(Music { beat: f64::from(frame) / 30.0, beats_per_second: 2.0, layers: 0 });
            speaker.end_frame(volume, has_music);
            mixer.render(&mut [0.0; FRAME], 1);
            mixer.may_sleep()
        });
        assert_eq!(first_sleepy_frame.map(|frame| (299..=300).contains(&frame)), sleeps.then_some(true));
    }
}
