//! What a song does with its beats: its bars, its accents and its sections.

use std::ops::Range;

use super::features::{FRAMES_PER_SECOND, FRAMES_PER_SLICE, TONE_BANDS, mean_of_rows, peak_near};
use super::signal::{best_by, mean, quantile, similarity, square, value_at};
use super::{Beats, Clarity, Features};

/// Anything that is this many decibels below a song's loud passages counts as silence.
const SILENCE: f32 = 36.0;
/// A beat that is this many decibels below them, and has no accent of this strength, holds only the echo of earlier notes.
const RINGING: f32 = 9.0;
const WEAKEST_NOTE: f32 = 0.3;
/// A section that is shorter than this many seconds has no time to draw a figure and answer it.
const SHORT_SECTION: f64 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bars {
    pub beats_per_bar: usize,
    /// The index of a beat that starts a bar.
    pub downbeat: usize,
}

/// What happens on each beat.
#[derive(Clone, Debug, Default)]
pub struct Rhythm {
    /// The share of a beat that its first half takes.
    pub swing: f64,
    /// For each half beat, how strongly a note starts there. A usual beat has 1.
    pub accents: Vec<f32>,
    /// For each beat, its loudness in decibels, where the song's loud passages have 0.
    pub loudness: Vec<f32>,
    /// For each beat, how many notes start in it and how strongly. A usual beat has 1.
    pub activity: Vec<f32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    /// Indices of beats. Both ends are on bar lines.
    pub beats: Range<usize>,
    /// Sections that sound alike have the same number.
    pub theme: usize,
    /// From 0 for the quietest music to 1 for the song's loudest.
    pub energy: f64,
}

/// The values of a series of frames that fall within a span of beats.
fn during<'a>(series: &'a [f32], beats: &Beats, span: Range<usize>) -> impl Iterator<Item = f32> + 'a {
    // A beat's own attack is measured a little before it.
    let frame = |beat: usize| (((beats.time_of(beat as f64) - 0.015) * FRAMES_PER_SECOND) as usize).min(series.len());
    series[frame(span.start)..frame(span.end)].iter().copied()
}

fn relative_to_mean(values: impl Iterator<Item = f32>) -> Vec<f32> {
    let values: Vec<_> = values.collect();
    let usual = mean(values.iter().copied()) + 1e-9;
    values.iter().map(|value| value / usual).collect()
}

impl Rhythm {
    pub fn of(features: &Features, beats: &Beats) -> Self {
        let count = beats.times.len();
        let accent = |beat: f64| peak_near(&features.onsets, beats.time_of(beat));
        let strength = |share: f64| mean((0..count).map(|beat| accent(beat as f64 + share)));
        let late = best_by([0.6, 0.63, 0.667, 0.7], |&share| strength(share)).unwrap_or(0.5);
        let swing = if strength(late) > (1.5 * strength(0.5)).max(0.25 * strength(0.0)) { late } else { 0.5 };
        let usual_accent = strength(0.0) + 1e-9;
        let decibels = |beat: usize| 10.0 * libm::log10f(mean(during(&features.power, beats, beat..beat + 1)) + 1e-12);
        let decibels: Vec<_> = (0..count).map(decibels).collect();
        let loud = quantile(&decibels, 0.9);
        Self {
            swing,
            accents: (0..count)
                .flat_map(|beat| [0.0, swing].map(|share| accent(beat as f64 + share) / usual_accent))
                .collect(),
            loudness: decibels.iter().map(|level| level - loud).collect(),
            activity: relative_to_mean((0..count).map(|beat| mean(during(&features.onsets, beats, beat..beat + 1)))),
        }
    }

    /// Whether nothing can be heard on this beat or on the one before. Beats that were not measured count as heard.
    pub fn is_silent(&self, beat: usize) -> bool {
        [beat.saturating_sub(1), beat]
            .iter()
            .all(|&beat| self.loudness.get(beat).is_some_and(|&level| level < -SILENCE))
    }

    /// From the first beat that can be heard to the last. That leaves out the time in which the last chord rings on.
    pub fn audible(&self) -> Range<usize> {
        let is_heard = |beat: &usize| self.loudness[*beat] >= -SILENCE;
        let rings_on = |beat: usize| {
            self.loudness[beat] < -RINGING && self.accents[2 * beat..][..2].iter().all(|&accent| accent < WEAKEST_NOTE)
        };
        let mut heard = (0..self.loudness.len()).filter(is_heard);
        heard.clone().next().unwrap_or(0)..heard.rfind(|&beat| !rings_on(beat)).map_or(0, |last| last + 1)
    }
}

impl Bars {
    /// A bar starts where the harmony changes, the bass plays, and the music gets louder or softer for good.
    pub fn find(features: &Features, beats: &Beats, rhythm: &Rhythm) -> Self {
        let (count, harmony) = (beats.times.len(), features.harmony_changes(2.0 * beats.usual_length()));
        let each_beat = |value: &dyn Fn(f64) -> f32| relative_to_mean(beats.times.iter().map(|&time| value(time)));
        let changes = each_beat(&|time| value_at(&harmony, time * FRAMES_PER_SECOND / FRAMES_PER_SLICE as f64) + 0.02);
        let bass = each_beat(&|time| peak_near(&features.bass_onsets, time));
        let level = |span: Range<usize>| mean(rhythm.loudness[span].iter().map(|level| level.max(-SILENCE)));
        let step =
            |beat: usize| (level(beat..(beat + 4).min(count)) - level(beat.saturating_sub(4)..beat.max(1))).abs();
        let is_entry = |beat: usize| {
            beat == rhythm.audible().start
                || (step(beat) > 5.0 && step(beat) >= step(beat.max(1) - 1).max(step((beat + 1).min(count - 1))))
        };
        let weights: Vec<_> =
            (0..count).map(|beat| changes[beat] + 0.3 * bass[beat] + if is_entry(beat) { 1.5 } else { 0.0 }).collect();
        let usual = mean(weights.iter().copied());
        let contrast = |bars: &Self| {
            let lead = mean(weights.iter().copied().skip(bars.downbeat).step_by(bars.beats_per_bar)) - usual;
            let lead = lead + if bars.downbeat == rhythm.audible().start % bars.beats_per_bar { 0.12 } else { 0.0 };
            // Most music is in four, so another metre has to stand out clearly.
            if bars.beats_per_bar == 4 { lead } else { 0.7 * lead - 0.05 }
        };
        let metres = if beats.clarity == Clarity::None { &[4][..] } else { &[4, 3, 5] };
        let choices = metres
            .iter()
            .flat_map(|&beats_per_bar| (0..beats_per_bar).map(move |downbeat| Self { beats_per_bar, downbeat }));
        best_by(choices, contrast).unwrap_or(Self { beats_per_bar: 4, downbeat: 0 })
    }
}

/// How one bar sounds: the level in each band, its loudness and its activity, scaled so that each difference counts alike.
type Sound = [f32; TONE_BANDS + 2];

fn distance_squared(one: &Sound, other: &Sound) -> f32 {
    one.iter().zip(other).map(|(one, other)| square(one - other)).sum()
}

impl Section {
    /// Divides a `span` of whole bars into at most `most` sections.
    pub fn find(
        features: &Features,
        beats: &Beats,
        rhythm: &Rhythm,
        span: Range<usize>,
        bar: usize,
        most: usize,
    ) -> Vec<Self> {
        let slices = |first: usize| {
            let [start, end] = [first, first + bar].map(|beat| features.slice_at(beats.time_of(beat as f64)));
            start..end
        };
        let in_bar =
            |values: &[f32], first: usize| mean(values.iter().skip(first).take(bar).map(|value| value.max(-SILENCE)));
        let sound = |first: usize| {
            let (mut sound, tone) = ([0.0; TONE_BANDS + 2], mean_of_rows(&features.tone[slices(first)]));
            sound[..TONE_BANDS].copy_from_slice(&tone.map(|level| level / 0.3));
            sound[TONE_BANDS..]
                .copy_from_slice(&[in_bar(&rhythm.loudness, first) / 4.0, in_bar(&rhythm.activity, first) / 0.35]);
            sound
        };
        let mut sounds: Vec<Sound> = span.clone().step_by(bar).map(sound).collect();
        damp_restless_bands(&mut sounds);
        let pitches: Vec<_> =
            span.clone().step_by(bar).map(|first| mean_of_rows(&features.pitches[slices(first)])).collect();
        let bars_in = |seconds: f64| (seconds / (bar as f64 * beats.usual_length())) as usize;
        let (short, longest) = (bars_in(SHORT_SECTION), bars_in(36.0).max(16));
        // A fast song has more bars, whose differences add up to more, so its sections cost more too.
        let price = 5.0 * (bars_in(32.0) as f32 / 16.0).max(1.0);
        let tries = (0..12)
            .map(|doublings| divide(&sounds, short, longest << (doublings / 4), price * (1 << doublings) as f32));
        let parts = tries.into_iter().find(|parts| parts.len() <= most);
        let parts = parts.unwrap_or_else(|| std::iter::once(0..sounds.len()).collect());

        let typical: Vec<Sound> = parts.iter().map(|bars| mean_of_rows(&sounds[bars.clone()])).collect();
        let force = |sound: &Sound| 4.0 * sound[TONE_BANDS] + 0.6 * sound[..TONE_BANDS].iter().sum::<f32>();
        let forces: Vec<_> = typical.iter().map(force).collect();
        let strongest = quantile(&forces, 1.0);
        // The scale stretches to the song's own range, within reason, since most recordings are compressed.
        let range = (strongest - quantile(&forces, 0.1)).clamp(7.0, 20.0);
        let mut sections: Vec<Self> = Vec::new();
        for (index, bars) in parts.iter().enumerate() {
            let unlikeness = |&earlier: &usize| {
                let same_notes = mean(
                    parts[earlier]
                        .clone()
                        .zip(bars.clone())
                        .map(|(one, other)| similarity(&pitches[one], &pitches[other])),
                );
                distance_squared(&typical[earlier], &typical[index]) + 5.0 * (1.0 - same_notes)
            };
            let twin = best_by(0..index, |earlier| -unlikeness(earlier)).filter(|earlier| unlikeness(earlier) < 2.2);
            let themes = sections.iter().map(|section| section.theme + 1).max().unwrap_or(0);
            sections.push(Self {
                beats: span.start + bars.start * bar..span.start + bars.end * bar,
                theme: twin.map_or(themes, |twin| sections[twin].theme),
                energy: f64::from(1.0 - (strongest - forces[index]) / range).clamp(0.0, 1.0),
            });
        }
        sections
    }
}

/// A band whose level changes from bar to bar all through a song follows the chords, and says little about the sections.
fn damp_restless_bands(sounds: &mut [Sound]) {
    for band in 0..TONE_BANDS {
        let change = |apart: usize| {
            let changes =
                Vec::from_iter(sounds.windows(apart + 1).map(|bars| (bars[apart][band] - bars[0][band]).abs()));
            quantile(&changes, 0.5)
        };
        let restlessness = (2.0 * change(1).max(change(2))).max(1.0);
        sounds.iter_mut().for_each(|sound| sound[band] /= restlessness);
    }
}

/// The division of the bars in which those of each part sound most alike, by dynamic programming. Each part costs `price`,
/// and more if its length is not one that songs usually have. An inner part of at most `short` bars costs more too, and no
/// part has more than `longest` bars.
fn divide(sounds: &[Sound], short: usize, longest: usize, price: f32) -> Vec<Range<usize>> {
    let mut best = vec![(0.0, 0)];
    for end in 1..=sounds.len() {
        let cost = |&start: &usize| {
            let (bars, is_outer) = (&sounds[start..end], start == 0 || end == sounds.len());
            let typical = mean_of_rows(bars);
            let shortness = if bars.len() <= short && !is_outer { 1.0 } else { 0.0 };
            let oddness = match bars.len() {
                length if length % 8 == 0 => 0.0,
                length if length % 4 == 0 => 0.3,
                1..4 if !is_outer => 4.0,
                1 => 4.0,
                _ if is_outer => 0.5,
                length => 1.0 + (length % 2) as f32,
            };
            best[start].0
                + bars.iter().map(|bar| distance_squared(bar, &typical)).sum::<f32>()
                + price * (1.0 + oddness + shortness)
        };
        let start = best_by(end.saturating_sub(longest)..end, |start| -cost(start)).unwrap_or(0);
        best.push((cost(&start), start));
    }
    let ends = std::iter::successors(Some(sounds.len()), |&end| Some(best[end].1).filter(|&start| start > 0));
    let mut parts: Vec<_> = ends.map(|end| best[end].1..end).collect();
    parts.reverse();
    parts
}
