//! Finds a song's beats, by itself or with the help of a listener's taps.

use serde::Deserialize;

use super::Features;
use super::features::{FRAMES_PER_SECOND, FRAMES_PER_SLICE, peak_near};
use super::signal::{best_by, fit_line, index_of_greatest, mean, moving_mean, quantile, value_at};
use super::tempo::{TempoCurve, Tempogram};
use super::tracker::{self, Attack, Grid, PHASES};

pub const FEWEST_TAPS: usize = 8;

/// How far the beats can be trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Clarity {
    #[default]
    Clear,
    Unsure,
    /// The song has no pulse. Its beats are one a second, only to measure it by.
    None,
}

#[derive(Clone, Debug)]
pub struct Beats {
    /// In seconds from the start of the recording. There are at least two.
    pub times: Vec<f64>,
    /// Whether all beats have exactly the same length.
    pub is_steady: bool,
    pub clarity: Clarity,
}

impl Beats {
    pub fn find(features: &Features) -> Self {
        let curve = Tempogram::of(&features.onsets).likeliest(features);
        // Chance alone makes onsets repeat a little, and more so in a short recording.
        let chance = 0.07 + 0.5 / features.seconds() as f32;
        // The partials of a held chord beat against each other evenly, but far too faintly to be heard as a pulse.
        let smooth = moving_mean(&features.onsets, 3);
        let has_attacks = quantile(&smooth, 0.99) - quantile(&smooth, 0.3) > 1.0;
        if curve.regularity < chance || !has_attacks {
            let times = (0..=features.seconds() as u32).map(f64::from).collect();
            return Self { times, is_steady: true, clarity: Clarity::None };
        }
        let attacks = tracker::attacks_in(&features.onsets);
        let pulse = Self::pulse(features, &attacks, &curve);
        let mut phases = pulse.rated_phases(features);
        phases.sort_by(|one, other| other.1.total_cmp(&one.1));
        let lead = phases.get(1).map_or(f32::MAX, |second| phases[0].1 - second.1);
        let clarity = if lead < 0.15 || curve.has_a_rival || curve.regularity < 2.0 * chance {
            Clarity::Unsure
        } else {
            Clarity::Clear
        };
        Self { clarity, ..pulse.shifted(phases.first().map_or(0.0, |best| best.0)).fitted(features, &attacks) }
    }

    /// The beats that the audio supports and that agree best with `taps`, which are seconds in the recording. If the
    /// taps agree with these beats already, they stay. `None` means that the taps are too few or too uneven.
    pub fn corrected_by(&self, taps: &[f64], features: &Features) -> Option<Self> {
        let (origin, period) = fit_line(taps.iter().zip(0..).map(|(&tap, index)| (f64::from(index), tap, 1.0)))?;
        let even_taps: Vec<_> = (0..taps.len()).map(|index| origin + index as f64 * period).collect();
        let is_even = taps.iter().zip(&even_taps).all(|(tap, even)| (tap - even).abs() < 0.4 * period);
        if taps.len() < FEWEST_TAPS || !is_even || !(0.15..=2.5).contains(&period) {
            return None;
        }
        let middle = even_taps[taps.len() / 2];
        let curve =
            Tempogram::of(&features.onsets).near(period * FRAMES_PER_SECOND, (middle * FRAMES_PER_SECOND) as usize);
        let attacks = tracker::attacks_in(&features.onsets);
        let pulse = Self::pulse(features, &attacks, &curve);
        let distance = |beats: &Self| mean(even_taps.iter().map(|&tap| beats.distance_to(tap) as f32));
        let choices = pulse.phases(features, 0.15).into_iter().map(|(phase, _)| pulse.shifted(phase));
        let tapped = best_by(choices, |beats| -distance(beats)).unwrap_or(pulse).fitted(features, &attacks);

        let octaves = libm::log2(self.length_at(middle) / period);
        let has_tempo =
            self.clarity != Clarity::None && octaves.abs() < 1.1 && (octaves - octaves.round()).abs() < 0.07;
        // A listener who taps twice as fast as the beats also taps between them.
        let present = if octaves > 0.5 { self.doubled() } else { self.clone() };
        let stays = has_tempo && distance(&present) < distance(&tapped).min(0.05) + 0.02;
        Some(Self { clarity: Clarity::Clear, ..if stays { self.clone() } else { tapped } })
    }

    /// One steady grid if that fits nearly every passage as well as a chain that is free to drift, and else that chain.
    fn pulse(features: &Features, attacks: &[Attack], curve: &TempoCurve) -> Self {
        let seconds = features.seconds();
        let grid = Grid::search(attacks, curve.usual_period / FRAMES_PER_SECOND, seconds).refined(attacks, seconds);
        let (steady, chain) = (grid.times(seconds), tracker::follow(&features.onsets, curve));
        // The chain may be on the off-beat of the grid, which is no disagreement about the tempo.
        let passages = chain.chunks_exact(8).map(|beats| {
            let strength = mean(beats.iter().map(|&time| peak_near(&features.onsets, time)));
            let inside = steady.iter().filter(|&&time| (beats[0] - 0.05..beats[7] + 0.05).contains(&time));
            let on_grid = mean(inside.map(|&time| peak_near(&features.onsets, time)));
            let off_the_subdivisions = |time: &f64| {
                let distance = |parts: f64| {
                    let position = parts * (time - grid.origin) / grid.period;
                    (position - position.round()).abs() * grid.period / parts
                };
                distance(3.0).min(distance(4.0)) as f32
            };
            (strength, on_grid > 0.7 * strength || mean(beats.iter().map(off_the_subdivisions)) < 0.01)
        });
        let (agreeing, all) = passages.fold((0.0, 0.0), |(agreeing, all), (strength, agrees)| {
            (agreeing + if agrees { strength } else { 0.0 }, all + strength)
        });
        let is_steady = agreeing >= 0.72 * all;
        Self { times: if is_steady { steady } else { chain }, is_steady, clarity: Clarity::Clear }
    }

    /// The shares of a beat at which notes often start, each with its strength. The strongest has 1.
    fn phases(&self, features: &Features, weakest: f32) -> Vec<(f64, f32)> {
        let (onsets, share) = (moving_mean(&features.onsets, 1), |phase: usize| phase as f64 / PHASES as f64);
        let strengths: Vec<_> = (0..PHASES)
            .map(|phase| self.mean_at(share(phase), |time| value_at(&onsets, time * FRAMES_PER_SECOND)))
            .collect();
        let strongest = strengths.iter().copied().fold(1e-9, f32::max);
        let is_peak = |&phase: &usize| {
            let mut near = (PHASES - 3..=PHASES + 3).map(|step| strengths[(phase + step) % PHASES]);
            strengths[phase] > weakest * strongest && near.all(|other| other <= strengths[phase])
        };
        (0..PHASES).filter(is_peak).map(|phase| (share(phase), strengths[phase] / strongest)).collect()
    }

    /// How likely each phase is to be the beat. On the beat, notes are stronger, the harmony changes, the bass plays, and
    /// in swung music a long note follows a short one.
    fn rated_phases(&self, features: &Features) -> Vec<(f64, f32)> {
        let (phases, harmony) = (self.phases(features, 0.45), features.harmony_changes(self.usual_length()));
        let rate = |index: usize| {
            let (phase, strength) = phases[index];
            let gap = |from: usize, to: usize| {
                1.0 - (phases[from % phases.len()].0 - phases[to % phases.len()].0).rem_euclid(1.0)
            };
            let change =
                self.mean_at(phase, |time| value_at(&harmony, time * FRAMES_PER_SECOND / FRAMES_PER_SLICE as f64));
            let bass = self.mean_at(phase, |time| peak_near(&features.bass_onsets, time));
            let long_after_short = (gap(index, index + 1) / gap(index + phases.len() - 1, index)) as f32;
            let terms = [(1.0, strength), (2.0, change + 0.01), (0.25, bass + 0.01), (1.0, long_after_short)];
            (phase, terms.iter().map(|&(weight, value)| weight * libm::logf(value)).sum())
        };
        (0..phases.len()).map(rate).collect()
    }

    fn mean_at(&self, phase: f64, value: impl Fn(f64) -> f32) -> f32 {
        mean(self.times.windows(2).map(|beat| value(beat[0] + phase * (beat[1] - beat[0]))))
    }

    fn fitted(self, features: &Features, attacks: &[Attack]) -> Self {
        let (grid, seconds) = (Grid { origin: self.times[0], period: self.usual_length() }, features.seconds());
        let times = if self.is_steady {
            grid.refined(attacks, seconds).times(seconds)
        } else {
            tracker::settled(&self.times, attacks)
        };
        let correction = start_of_attacks(&times, &features.treble);
        Self { times: times.iter().map(|time| time + correction).collect(), ..self }
    }

    /// The time of a beat with any number, which may lie between two or beyond the ends.
    pub fn time_of(&self, beat: f64) -> f64 {
        let index = (beat as usize).min(self.times.len() - 2);
        self.times[index] + (beat - index as f64) * (self.times[index + 1] - self.times[index])
    }

    pub fn beat_at(&self, time: f64) -> f64 {
        let index = self.times.partition_point(|&beat| beat <= time).clamp(1, self.times.len() - 1) - 1;
        index as f64 + (time - self.times[index]) / (self.times[index + 1] - self.times[index])
    }

    fn distance_to(&self, time: f64) -> f64 {
        (self.time_of(self.beat_at(time).round()) - time).abs()
    }

    fn length_at(&self, time: f64) -> f64 {
        (self.time_of(self.beat_at(time) + 2.0) - self.time_of(self.beat_at(time) - 2.0)) / 4.0
    }

    /// The mean length of a beat, in seconds.
    pub fn usual_length(&self) -> f64 {
        (self.times[self.times.len() - 1] - self.times[0]) / (self.times.len() - 1) as f64
    }

    fn resampled(&self, count: usize, beat: impl Fn(f64) -> f64) -> Self {
        Self { times: (0..count.max(2)).map(|index| self.time_of(beat(index as f64))).collect(), ..*self }
    }

    /// The beats that lie this share of a beat later.
    pub fn shifted(&self, share: f64) -> Self {
        self.resampled(self.times.len(), |beat| beat + share)
    }

    /// With `count` more beats before the first, and as many after the last.
    pub fn extended(&self, count: usize) -> Self {
        self.resampled(self.times.len() + 2 * count, |beat| beat - count as f64)
    }

    pub fn doubled(&self) -> Self {
        self.resampled(2 * self.times.len() - 1, |beat| beat / 2.0)
    }

    /// Every other beat, starting with the first.
    pub fn halved(&self) -> Self {
        self.resampled(self.times.len().div_ceil(2), |beat| 2.0 * beat)
    }
}

/// By how many seconds the notes on these beats start later than the beats say, which is usually less than none. An onset
/// peaks some milliseconds after its note starts, and more so in a dense mix. The treble, averaged over all the beats, shows
/// the start itself.
fn start_of_attacks(times: &[f64], treble: &[f32]) -> f64 {
    const EARLIEST: i32 = -22;
    let level = |milliseconds: i32| {
        let inside = times.iter().filter(|&&time| time > 0.03);
        mean(inside.filter_map(|time| treble.get((time * 1e3 + f64::from(milliseconds)).round() as usize).copied()))
    };
    let levels: Vec<_> = (EARLIEST..12).map(level).collect();
    let (before, peak) = (mean(levels[..6].iter().copied()), quantile(&levels, 1.0));
    let last_quiet =
        levels[..index_of_greatest(&levels)].iter().rposition(|&level| level < before + 0.2 * (peak - before));
    last_quiet.filter(|_| peak - before > 0.15).map_or(0.0, |index| (f64::from(EARLIEST) + index as f64 + 1.0) / 1e3)
}
