use super::testing::*;
use super::*;
use crate::geometry::Random;
use std::f64::consts::TAU;

fn features_of(recording: &Recording) -> Features {
    Features::of(recording, &Progress::default()).unwrap()
}

/// The share of the `truth` that has a found beat within this many seconds.
fn share_found(truth: &[f64], found: &Beats, within: f64) -> f64 {
    let is_found = |time: &&f64| found.times.iter().any(|beat| (beat - **time).abs() < within);
    truth.iter().filter(is_found).count() as f64 / truth.len() as f64
}

#[test]
fn a_steady_song_gets_one_exact_tempo() {
    for tempo in [84.0, 123.4, 171.0] {
        let truth = evenly(tempo, 0.37, 64);
        let beats = Beats::find(&features_of(&song(&truth, 1, |_| true)));
        let octaves = libm::log2(60.0 / beats.usual_length() / tempo);
        assert!(beats.is_steady && (octaves - octaves.round()).abs() < 1e-4, "{tempo}: {octaves}");
        assert!(share_found(&truth, &beats, 0.004) >= if octaves < -0.5 { 0.49 } else { 0.98 }, "{tempo}");
    }
}

#[test]
fn a_song_that_drifts_or_changes_its_tempo_gets_a_tempo_map() {
    let drifting = |beat: usize| 0.5 * (1.0 + 0.03 * libm::sin(beat as f64 * TAU / 100.0));
    let changing = |beat: usize| if beat < 64 { 0.5 } else { 0.43 };
    for length in [&drifting as &dyn Fn(usize) -> f64, &changing] {
        let truth: Vec<f64> = (0..128).map(|count| 0.2 + (0..count).map(length).sum::<f64>()).collect();
        let beats = Beats::find(&features_of(&song(&truth, 2, |_| true)));
        assert!(!beats.is_steady && share_found(&truth, &beats, 0.025) >= 0.9);
    }
}

#[test]
fn silence_noise_and_a_held_chord_have_no_clear_beat() {
    let mut random = Random::new(3);
    let chord = |time: f64| [220.0, 277.0, 330.0].map(|hertz| 0.2 * libm::sin(TAU * hertz * time)).iter().sum();
    for recording in
        [recording_of(20.0, |_| 0.0), recording_of(20.0, |_| random.between(-0.5, 0.5)), recording_of(20.0, chord)]
    {
        assert_eq!(Beats::find(&features_of(&recording)).clarity, Clarity::None);
    }
}

#[test]
fn eight_rough_taps_choose_the_exact_beats_and_leave_right_ones_alone() {
    let (truth, mut random) = (evenly(120.0, 0.25, 64), Random::new(4));
    let features = features_of(&song(&truth, 0, |_| true));
    let taps: Vec<_> = truth[20..28].iter().map(|time| time + 0.03 * random.gaussian()).collect();
    let right = Beats { times: truth.clone(), is_steady: true, clarity: Clarity::Unsure };
    assert_eq!(right.corrected_by(&taps, &features).unwrap().times, truth);
    for wrong in [right.shifted(0.5), Beats { times: evenly(160.0, 0.25, 85), ..right.clone() }] {
        assert!(share_found(&truth, &wrong.corrected_by(&taps, &features).unwrap(), 0.004) > 0.95);
    }
    assert!(right.corrected_by(&[1.0, 1.2, 3.0, 3.1, 3.2, 6.0, 6.5, 9.0], &features).is_none());
}

#[test]
fn another_copy_of_a_song_is_lined_up_and_another_song_is_noticed() {
    let original = song_with_choruses(120.0);
    let (outline, copy) = (Outline::of(&original), delayed(&original, 0.333));
    assert!((outline.shift_in(&copy).unwrap() - 0.333).abs() < 0.005);
    assert!((Outline::of(&copy).shift_in(&original).unwrap() + 0.333).abs() < 0.005);
    assert!(outline.resembles(&Outline::of(&delayed(&original, 0.3))));
    for other in [song_with_choruses(124.0), song(&evenly(120.0, 0.25, 128), 5, |bar| bar % 12 > 3)] {
        assert_eq!(outline.shift_in(&other), None);
    }
}

fn decoded(path: &std::path::Path) -> anyhow::Result<Recording> {
    SongFile::open(path)?.decode(&Progress::default())
}

#[test]
fn a_click_keeps_its_time_at_any_rate_and_with_any_channels() {
    let folder = tempfile::tempdir().unwrap();
    // The ending is wrong, which must not matter.
    let path = folder.path().join("click.mp3");
    for (rate, channels) in [(8000, 1), (22_050, 2), (44_100, 6), (192_000, 2)] {
        let is_click = |index: u32| (2 * rate..2 * rate + rate / 1000).contains(&(index / u32::from(channels)));
        let samples: Vec<_> =
            (0..4 * rate * u32::from(channels)).map(|index| 12_000 * i16::from(is_click(index))).collect();
        write_wav(&path, &samples, channels, rate, "Click");
        assert_eq!(SongFile::open(&path).unwrap().tags, Tags { title: "Click".into(), artist: "The Testers".into() });
        let recording = decoded(&path).unwrap();
        let click =
            recording.samples.iter().position(|[left, _]| *left > 6000).unwrap() as f64 / f64::from(recording.rate);
        assert!((click - 2.0).abs() < 0.001, "{rate} Hz: {click}");
    }
}

#[test]
fn a_file_that_is_cut_short_plays_as_far_as_it_goes_and_one_that_is_too_long_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("song.wav");
    write_wav(&path, &vec![1000; 10 * 32_000], 1, 32_000, "Short");
    std::fs::write(&path, &std::fs::read(&path).unwrap()[..2 * 6 * 32_000]).unwrap();
    assert!((decoded(&path).unwrap().seconds() - 6.0).abs() < 0.1);

    write_wav(&path, &vec![0; 901 * 8000], 1, 8000, "Long");
    assert!(SongFile::open(&path).err().unwrap().to_string().contains("15 minutes"));
}

#[test]
fn a_file_that_cannot_be_played_is_named_for_what_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let kinds: [(&[u8], _); 4] = [
        (b"MThd\0\0\0\x06\0\x01\0\x01\0\x60", "MIDI"),
        (b"\0\0\0\x18ftypM4P \0\0\0\0M4P mp42", "copy-protected"),
        (b"RIFF\0\0\0\0AVI LIST", "a video"),
        (b"Dear diary", "not a song"),
    ];
    for (start, words) in kinds {
        let path = folder.path().join("song.mp3");
        std::fs::write(&path, [start, &[0; 600]].concat()).unwrap();
        let message = decoded(&path).unwrap_err().to_string();
        assert!(message.contains(words) && message.contains("plays MP3, M4A, FLAC, Ogg Vorbis and WAV"), "{message}");
    }
}

#[test]
fn songs_are_made_equally_loud() {
    let [loud, quiet] = [0.8, 0.05].map(|amplitude| {
        amplitude as f32 * recording_of(3.0, |time| amplitude * libm::sin(TAU * 440.0 * time)).levelling_gain()
    });
    assert!((loud / quiet - 1.0).abs() < 0.01);
}
