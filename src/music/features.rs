//! What is measured in a recording: where notes start, how loud it is, and its pitches and its tone.

use std::sync::Arc;

use anyhow::Result;
use realfft::num_complex::Complex32;
use realfft::{RealFftPlanner, RealToComplex};

use super::signal::{around, mean, moving_mean, similarity, square};
use super::{Progress, Recording};

pub(super) const FRAMES_PER_SECOND: f64 = 200.0;
/// Pitches and tone change slowly, so they are measured once in this many frames.
pub(super) const FRAMES_PER_SLICE: usize = 8;
/// The semitones that are measured, upward from 55 Hz.
const SEMITONES: usize = 60;
pub(super) const TONE_BANDS: usize = 8;
const BANDS: usize = 40;
const BASS_BANDS: usize = 3;

pub struct Features {
    /// For each frame, by how much the sound rises there, in all bands and in the bass alone.
    pub(super) onsets: Vec<f32>,
    pub(super) bass_onsets: Vec<f32>,
    /// For each frame, the mean square of its samples.
    pub(super) power: Vec<f32>,
    /// For each millisecond, the logarithm of the treble's power, which shows most exactly where a note starts.
    pub(super) treble: Vec<f32>,
    /// For each slice, how far each semitone stands out from its neighbours.
    pub(super) pitches: Vec<[f32; SEMITONES]>,
    /// For each slice, the logarithm of the level in each of a few wide bands.
    pub(super) tone: Vec<[f32; TONE_BANDS]>,
}

/// Takes spectra of a recording, in mono and at half its rate, and sums them into bands.
struct Spectrum<'a> {
    recording: &'a Recording,
    transform: Arc<dyn RealToComplex<f32>>,
    window: Vec<f32>,
    input: Vec<f32>,
    output: Vec<Complex32>,
    scratch: Vec<Complex32>,
}

impl<'a> Spectrum<'a> {
    fn new(recording: &'a Recording, size: usize) -> Self {
        let transform = RealFftPlanner::new().plan_fft_forward(size);
        let hann = |index: usize| square(libm::sinf(std::f32::consts::PI * (index as f32 + 0.5) / size as f32));
        Self {
            recording,
            window: (0..size).map(|index| hann(index) / (size as f32 * 32_768.0)).collect(),
            input: transform.make_input_vec(),
            output: transform.make_output_vec(),
            scratch: transform.make_scratch_vec(),
            transform,
        }
    }

    fn bin_of(&self, hertz: f32) -> usize {
        ((hertz * 2.0 * self.input.len() as f32 / self.recording.rate as f32).round() as usize).min(self.output.len())
    }

    /// The level between each two neighbouring `edges`, around the moment `seconds`.
    fn levels<const N: usize>(&mut self, seconds: f64, edges: &[usize]) -> [f32; N] {
        let first = (seconds * f64::from(self.recording.rate)) as isize - self.input.len() as isize;
        let before_start = (-first).max(0) as usize / 2;
        let pairs = self.recording.samples.get(first.max(0) as usize..).unwrap_or_default().as_chunks::<2>().0;
        self.input.fill(0.0);
        for ((input, weight), pair) in
            self.input[before_start..].iter_mut().zip(&self.window[before_start..]).zip(pairs)
        {
            *input = weight * pair.as_flattened().iter().map(|&side| i32::from(side)).sum::<i32>() as f32;
        }
        // The buffers were made by the transform, so their lengths cannot be wrong.
        self.transform.process_with_scratch(&mut self.input, &mut self.output, &mut self.scratch).ok();
        std::array::from_fn(|band| {
            self.output[edges[band]..edges[band + 1]].iter().map(Complex32::norm_sqr).sum::<f32>().sqrt()
        })
    }
}

impl Features {
    pub fn of(recording: &Recording, progress: &Progress) -> Result<Self> {
        let frames = (recording.seconds() * FRAMES_PER_SECOND) as usize;
        let time = |frame: usize| frame as f64 / FRAMES_PER_SECOND;
        let (mut quick, mut fine) = (Spectrum::new(recording, 512), Spectrum::new(recording, 4096));
        // The bands widen by equal ratios up to 10 kHz, but none is narrower than one bin.
        let top = quick.bin_of(10_000.0) as f32;
        let bands: Vec<_> = (0..=BANDS)
            .map(|band| (libm::powf(top, (band + 6) as f32 / (BANDS + 6) as f32) as usize).max(band + 1))
            .collect();
        let semitones: Vec<_> =
            (0..=SEMITONES).map(|step| fine.bin_of(55.0 * libm::exp2f((step as f32 - 0.5) / 12.0))).collect();
        let usual_level =
            mean((0..frames).step_by(23).flat_map(|frame| quick.levels::<BANDS>(time(frame), &bands))).max(1e-5);

        let (onsets, bass_onsets, pitches, tone) = Default::default();
        let mut features =
            Self { onsets, bass_onsets, power: Self::power_of(recording), treble: treble_of(recording), pitches, tone };
        let mut earlier = [[0.0; BANDS]; 2];
        for frame in 0..frames {
            let levels =
                quick.levels::<BANDS>(time(frame), &bands).map(|level| libm::logf(1.0 + 2.0 * level / usual_level));
            let before = std::mem::replace(&mut earlier[frame % 2], levels);
            let rise = |count: usize| (0..count).map(|band| (levels[band] - before[band]).max(0.0)).sum::<f32>();
            features.onsets.push(rise(BANDS));
            features.bass_onsets.push(rise(BASS_BANDS));
            if frame % FRAMES_PER_SLICE == 0 {
                let roots = fine.levels::<SEMITONES>(time(frame), &semitones).map(f32::sqrt);
                features.pitches.push(std::array::from_fn(|step| {
                    (roots[step] - mean(around(&roots, step, 2).iter().copied())).max(0.0)
                }));
                let width = BANDS / TONE_BANDS;
                features.tone.push(std::array::from_fn(|band| mean(levels[band * width..][..width].iter().copied())));
                progress.reach(Progress::DECODING + (0.95 - Progress::DECODING) * frame as f64 / frames as f64)?;
            }
        }
        for onsets in [&mut features.onsets, &mut features.bass_onsets] {
            let background = moving_mean(onsets, 20);
            onsets.iter_mut().zip(background).for_each(|(onset, usual)| *onset = (*onset - usual).max(0.0));
        }
        Ok(features)
    }

    pub(super) fn power_of(recording: &Recording) -> Vec<f32> {
        let sample_of = |frame: usize| frame * recording.rate as usize / FRAMES_PER_SECOND as usize;
        let power = |samples: &[[i16; 2]]| {
            let squares = samples.as_flattened().iter().map(|&side| i64::from(side).pow(2));
            squares.sum::<i64>() as f32 / (2.0 * samples.len() as f32 * 32_768.0 * 32_768.0)
        };
        (0..).map_while(|frame| recording.samples.get(sample_of(frame)..sample_of(frame + 1))).map(power).collect()
    }

    pub fn seconds(&self) -> f64 {
        self.onsets.len() as f64 / FRAMES_PER_SECOND
    }

    /// The note that is heard most, in semitones above A.
    pub fn commonest_note(&self) -> usize {
        let usual = mean_of_rows(&self.pitches);
        super::signal::best_by(0..12, |&note| usual.iter().skip(note).step_by(12).sum()).unwrap_or(0)
    }

    /// The index of the slice at `seconds`, which may be one past the last.
    pub(super) fn slice_at(&self, seconds: f64) -> usize {
        ((seconds * FRAMES_PER_SECOND / FRAMES_PER_SLICE as f64).round() as usize).min(self.pitches.len())
    }

    /// How alike the notes are that start now and that start `seconds` later, over the whole song.
    pub(super) fn repetition(&self, seconds: f64) -> f32 {
        let rise = |slice: usize| -> [f32; SEMITONES] {
            std::array::from_fn(|step| (self.pitches[slice + 2][step] - self.pitches[slice][step]).max(0.0))
        };
        let lag = self.slice_at(seconds);
        mean(
            (0..self.pitches.len().saturating_sub(lag + 2))
                .step_by(2)
                .map(|slice| similarity(&rise(slice), &rise(slice + lag))),
        )
    }

    /// For each slice, how much the pitches of the `seconds` after it differ from those of the `seconds` before it.
    pub(super) fn harmony_changes(&self, seconds: f64) -> Vec<f32> {
        let width = self.slice_at(seconds).max(2);
        let change = |slice: usize| {
            let (before, after) = (slice.saturating_sub(width)..slice, slice..(slice + width).min(self.pitches.len()));
            1.0 - similarity(&mean_of_rows(&self.pitches[before]), &mean_of_rows(&self.pitches[after]))
        };
        (0..self.pitches.len()).map(change).collect()
    }
}

fn treble_of(recording: &Recording) -> Vec<f32> {
    let sample_of = |millisecond: usize| millisecond * recording.rate as usize / 1000;
    let level = |samples: &[[i16; 2]]| {
        let mono = |[left, right]: [i16; 2]| i64::from(left) + i64::from(right);
        libm::logf(100.0 + samples.windows(2).map(|pair| (mono(pair[1]) - mono(pair[0])).pow(2)).sum::<i64>() as f32)
    };
    (0..)
        .map_while(|millisecond| recording.samples.get(sample_of(millisecond)..=sample_of(millisecond + 1)))
        .map(level)
        .collect()
}

/// The greatest of a series' values within 15 ms of `seconds`.
pub(super) fn peak_near(series: &[f32], seconds: f64) -> f32 {
    let near = around(series, (seconds * FRAMES_PER_SECOND).round() as usize, 3);
    if seconds < -0.015 { 0.0 } else { near.iter().copied().fold(0.0, f32::max) }
}

pub(super) fn mean_of_rows<const N: usize>(rows: &[[f32; N]]) -> [f32; N] {
    let mut sums = [0.0; N];
    rows.iter().for_each(|row| sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value));
    sums.map(|sum| sum / rows.len().max(1) as f32)
}
