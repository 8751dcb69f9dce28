//! The commands that take a song.

use crate::support::*;

/// A mono WAV file with a click on each of 32 beats at 120 a minute. The clicks differ in strength, so that no two
/// stretches of the song are alike.
pub fn click_track(first_beat: f64) -> Vec<u8> {
    const RATE: u32 = 44_100;
    let sample = |index: u32| {
        let time = f64::from(index) / f64::from(RATE) - first_beat;
        let (beat, age) = ((time / 0.5).floor(), time.rem_euclid(0.5));
        let strength = if time < 0.0 { 0.0 } else { 0.6 + 0.3 * libm::sin(beat * beat) };
        ((strength * libm::sin(5000.0 * age) * libm::exp(-age / 0.02) * 32_767.0) as i16).to_le_bytes()
    };
    let samples: Vec<u8> = (0..((first_beat + 16.0) * f64::from(RATE)) as u32).flat_map(sample).collect();
    let chunk = |name: &[u8], content: &[u8]| [name, &(content.len() as u32).to_le_bytes(), content].concat();
    let format = [[1, 0, 1, 0], RATE.to_le_bytes(), (2 * RATE).to_le_bytes(), [2, 0, 16, 0]].concat();
    chunk(b"RIFF", &[b"WAVE".to_vec(), chunk(b"fmt ", &format), chunk(b"data", &samples)].concat())
}

#[test]
fn beats_prints_the_second_of_each_beat_whatever_the_file_is_called() {
    let sandbox = Sandbox::new();
    sandbox.write("clicks.mp3", click_track(0.25));
    let beats: Vec<f64> = sandbox.ok("beats clicks.mp3").lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(beats.len(), 32);
    (0..32).zip(beats).for_each(|(beat, found)| assert_near(found, 0.25 + 0.5 * f64::from(beat), 0.004));
}

#[test]
fn a_run_on_a_charted_song_verifies_without_the_audio() {
    let sandbox = Sandbox::new();
    sandbox.write("clicks.wav", click_track(0.0)).ok("chart clicks.wav --out clicks.toml");
    std::fs::remove_file(sandbox.path("clicks.wav")).unwrap();
    for difficulty in ["easy", "normal", "hard"] {
        sandbox
            .ok(&format!("autopilot rush --track clicks.toml --difficulty {difficulty} --skill perfect --record run"));
        assert!(sandbox.ok("replay run --verify").ends_with("crashed 0\ncleared S\n"), "{difficulty}");
    }
}

#[test]
fn a_file_that_cannot_be_played_gets_one_message_and_no_track() {
    let sandbox = Sandbox::new();
    sandbox.write("tune.mid", b"MThd\0\0\0\x06\0\x01\0\x01\0\x60MTrk\0\0\0\x04\0\xff\x2f\0");
    sandbox.fails("chart tune.mid --out tune.toml", 1, &["tune.mid", "MIDI", "MP3"]);
    assert!(!sandbox.path("tune.toml").exists());
}
