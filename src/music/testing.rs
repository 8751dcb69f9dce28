//! Small synthetic songs, whose beats and form are known by construction.

use super::Recording;
use crate::geometry::Random;
use std::f64::consts::TAU;
use std::path::Path;

pub const RATE: u32 = 32_000;

pub fn evenly(beats_per_minute: f64, first: f64, count: usize) -> Vec<f64> {
    (0..count).map(|beat| first + beat as f64 * 60.0 / beats_per_minute).collect()
}

pub fn recording_of(seconds: f64, mut wave: impl FnMut(f64) -> f64) -> Recording {
    let sample = |index: u32| [(wave(f64::from(index) / f64::from(RATE)) * 32_767.0) as i16; 2];
    Recording { samples: (0..(seconds * f64::from(RATE)) as u32).map(sample).collect(), rate: RATE }
}

/// A song in four with these beats, and a new chord in each bar. A quiet bar has one soft note on each beat. A loud one has
/// a drum on each beat too, and a hi-hat between them. The seed chooses the chords and how hard each note is struck.
pub fn song(beats: &[f64], seed: u64, is_loud: impl Fn(usize) -> bool) -> Recording {
    let (mut random, length) = (Random::new(seed), beats[beats.len() - 1] - beats[beats.len() - 2]);
    let roots = [0.0, 5.0, 9.0, 7.0].map(|semitones| 220.0 * libm::exp2((semitones + seed as f64) / 12.0));
    let strengths: Vec<_> = beats.iter().map(|_| random.between(0.7, 1.0)).collect();
    recording_of(beats[beats.len() - 1] + length, |time| {
        let Some(beat) = beats.partition_point(|&start| start <= time).checked_sub(1) else { return 0.0 };
        let (age, root, noise) = (time - beats[beat], roots[beat / 4 % 4], random.between(-1.0, 1.0));
        let chord = [1.0, 1.25, 1.5].map(|ratio| libm::sin(TAU * root * ratio * age)).iter().sum::<f64>() / 3.0;
        let note = (chord * libm::exp(-age / 0.15) + 0.4 * noise * libm::exp(-age / 0.01)) * strengths[beat];
        if !is_loud(beat / 4) {
            return 0.08 * note;
        }
        let since_off_beat = age - beats.get(beat + 1).map_or(length, |next| next - beats[beat]) / 2.0;
        let hat = if since_off_beat >= 0.0 { noise * libm::exp(-since_off_beat / 0.015) } else { 0.0 };
        0.3 * note + 0.4 * libm::sin(TAU * 60.0 * age) * libm::exp(-age / 0.08) + 0.05 * hat
    })
}

/// A song whose four sections, of eight bars each, are quiet, loud, quiet and loud. Its first beat is at 0.25 s.
pub fn song_with_choruses(beats_per_minute: f64) -> Recording {
    song(&evenly(beats_per_minute, 0.25, 128), 0, |bar| bar / 8 % 2 == 1)
}

/// Writes 16-bit samples, of which `channels` in a row belong together. The title goes into a tag.
pub fn write_wav(path: &Path, samples: &[i16], channels: u16, rate: u32, title: &str) {
    let chunk = |name: &str, content: &[u8]| {
        [name.as_bytes(), &(content.len() as u32).to_le_bytes(), content, &vec![0; content.len() % 2]].concat()
    };
    let halves = |number: u32| [number as u16, (number >> 16) as u16];
    let format = [[1, channels], halves(rate), halves(rate * 2 * u32::from(channels)), [2 * channels, 16]];
    let tags =
        [b"INFO".to_vec(), chunk("INAM", format!("{title}\0").as_bytes()), chunk("IART", b"The Testers\0")].concat();
    let format = chunk("fmt ", bytemuck::cast_slice(format.as_flattened()));
    let chunks = [b"WAVE".to_vec(), format, chunk("LIST", &tags), chunk("data", bytemuck::cast_slice(samples))];
    std::fs::write(path, chunk("RIFF", &chunks.concat())).unwrap();
}

pub fn save(path: &Path, recording: &Recording, title: &str) {
    write_wav(path, recording.samples.as_flattened(), 2, recording.rate, title);
}

/// The same music, at half the amplitude and after this many seconds of silence.
pub fn delayed(recording: &Recording, seconds: f64) -> Recording {
    let silence = std::iter::repeat_n([0; 2], (seconds * f64::from(recording.rate)) as usize);
    let quieter = recording.samples.iter().map(|sides| sides.map(|side| side / 2));
    Recording { samples: silence.chain(quieter).collect(), rate: recording.rate }
}
