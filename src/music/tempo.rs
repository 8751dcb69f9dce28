//! Estimates the tempo, and how it changes, from how the onsets repeat.

use realfft::RealFftPlanner;

use super::features::{FRAMES_PER_SECOND, Features};
use super::signal::{around, best_by, index_of_greatest, mean, moving_mean, square, value_at};

/// The tempo is judged in windows of 12 s, one every 2 s. Both are in frames.
const WINDOW: usize = 2400;
const STRIDE: usize = 400;
const FASTEST: f64 = 215.0;
/// Each candidate tempo is 0.4% slower than the one before, which takes them down to 56 beats a minute.
const CANDIDATES: usize = 336;
/// The candidates for a song's usual tempo, from 204 to 58. The others leave it room to drift.
const USUAL_CANDIDATES: std::ops::Range<usize> = 13..328;
const RATIO: f64 = 0.004;

/// The length of a candidate's beat, in frames.
fn period_of(candidate: usize) -> f64 {
    60.0 * FRAMES_PER_SECOND / FASTEST * libm::exp(RATIO * candidate as f64)
}

/// For each window, how well each candidate tempo fits.
pub struct Tempogram(Vec<Vec<f32>>);

/// The tempo through a song.
pub struct TempoCurve {
    /// The length of a beat in each window, in frames.
    periods: Vec<f32>,
    /// The length of a beat in most of the song, in frames.
    pub usual_period: f64,
    /// How closely the onsets repeat at this tempo, from 0 for noise to 1 for a metronome.
    pub regularity: f32,
    /// Another tempo, which is not just half or twice this one, is nearly as likely.
    pub has_a_rival: bool,
}

impl TempoCurve {
    pub fn period_at(&self, frame: usize) -> f64 {
        let window = frame.saturating_sub(WINDOW / 2) as f64 / STRIDE as f64;
        f64::from(value_at(&self.periods, window.min(self.periods.len() as f64 - 1.001)))
    }
}

impl Tempogram {
    pub fn of(onsets: &[f32]) -> Self {
        let smooth = moving_mean(&moving_mean(onsets, 1), 1);
        let mut planner = RealFftPlanner::<f32>::new();
        let (forward, inverse) = (planner.plan_fft_forward(2 * WINDOW), planner.plan_fft_inverse(2 * WINDOW));
        let fits_in_window = |start: usize| {
            let window = &smooth[start..(start + WINDOW).min(smooth.len())];
            let (level, mut signal, mut spectrum) =
                (mean(window.iter().copied()), forward.make_input_vec(), forward.make_output_vec());
            signal.iter_mut().zip(window).for_each(|(signal, onset)| *signal = onset - level);
            // The autocorrelation is the inverse transform of the power spectrum.
            forward.process(&mut signal, &mut spectrum).ok();
            spectrum.iter_mut().for_each(|bin| *bin = bin.norm_sqr().into());
            inverse.process(&mut spectrum, &mut signal).ok();
            // The onsets repeat after any whole number of beats, and most surely after one and two bars.
            let fit = |candidate: usize| {
                let after = |beats: f64| value_at(&signal, beats * period_of(candidate)) / (signal[0] + 1e-3);
                (after(1.0) + after(2.0) + 0.5 * (after(3.0) + after(6.0)) + 1.5 * (after(4.0) + after(8.0))) / 4.5
            };
            (0..CANDIDATES).map(fit).collect()
        };
        Self((0..smooth.len().saturating_sub(WINDOW / 2).max(1)).step_by(STRIDE).map(fits_in_window).collect())
    }

    fn mean_fit(&self, candidate: usize) -> f32 {
        mean(self.0.iter().map(|window| window[candidate]))
    }

    /// The likeliest tempo. Of two that fit alike, people tap the one that is nearer to 130 beats a minute.
    ///
    /// A run of even notes fits 4/3 of its tempo as well as the tempo itself. Only at the true one do the same pitches come
    /// round after a whole number of bars.
    pub fn likeliest(&self, features: &Features) -> TempoCurve {
        let score = |candidate: usize| {
            let octaves = libm::log2(60.0 * FRAMES_PER_SECOND / period_of(candidate) / 130.0);
            self.mean_fit(candidate) * libm::exp(-0.5 * square(octaves / 1.2)) as f32
        };
        let scores: Vec<_> = (0..CANDIDATES).map(score).collect();
        let highest = scores[index_of_greatest(&scores)];
        let is_contender = |&candidate: &usize| {
            scores[candidate] >= 0.5 * highest
                && around(&scores, candidate, 8).iter().all(|&other| other <= scores[candidate])
        };
        let score_with_bars = |&candidate: &usize| {
            let beat = period_of(candidate) / FRAMES_PER_SECOND;
            // Tempos that are an octave apart are compared over the same spans of time.
            let repetition = |beats: f64| {
                let span = beats * beat * libm::exp2(libm::log2(1.68 / (beats * beat)).ceil());
                mean([span, 2.0 * span].map(|seconds| features.repetition(seconds)))
            };
            // No usual metre has bars of five or seven beats, so what repeats after those repeats at any distance.
            let after_odd_bars =
                |bars: f64| features.repetition(5.0 * bars * beat).min(features.repetition(7.0 * bars * beat));
            let by_chance = after_odd_bars(1.0).max(after_odd_bars(2.0));
            let in_bars = (repetition(4.0) - by_chance).max(0.9 * (repetition(3.0) - by_chance)).max(0.0);
            square(scores[candidate]) * (0.12 + in_bars)
        };
        let contenders = Vec::from_iter(USUAL_CANDIDATES.filter(is_contender).map(|it| (it, score_with_bars(&it))));
        let &(best, top) = best_by(&contenders, |(_, score)| *score).unwrap_or(&(CANDIDATES / 2, 0.0));
        let is_rival = |&(other, score): &(usize, f32)| {
            let octaves = libm::log2(period_of(other) / period_of(best));
            score >= 0.75 * top && (octaves - octaves.round()).abs() > 0.15
        };
        TempoCurve { has_a_rival: contenders.iter().any(is_rival), ..self.curve_around(best, None) }
    }

    /// The tempo that fits best among those at which a beat at `frame` takes about `period` frames.
    pub fn near(&self, mut period: f64, frame: usize) -> TempoCurve {
        while period > 1.04 * period_of(CANDIDATES - 1) {
            period /= 2.0;
        }
        while period < 0.96 * period_of(0) {
            period *= 2.0;
        }
        let window = (frame.saturating_sub(WINDOW / 2) / STRIDE).min(self.0.len() - 1);
        let near = (0..CANDIDATES).filter(|&candidate| (period_of(candidate) / period - 1.0).abs() < 0.05);
        let best = best_by(near, |&candidate| self.mean_fit(candidate) + self.0[window][candidate]).unwrap_or(0);
        self.curve_around(best, Some(window))
    }

    /// The path through the windows that fits best, by the Viterbi algorithm. A drift costs little, and a jump costs as
    /// much as a few seconds of music can gain. In the window `pinned`, the tempo has to be near the `usual` one.
    fn curve_around(&self, usual: usize, pinned: Option<usize>) -> TempoCurve {
        const DRIFT: f32 = 0.02;
        const JUMP: f32 = 1.5;
        let scale = mean(self.0.iter().map(|window| window[index_of_greatest(window)])).max(1e-3);
        let greatest = |fits: &[f32]| fits[index_of_greatest(fits)];
        let still_fits: Vec<_> =
            self.0.iter().map(|fits| greatest(around(fits, usual, 12)) > 0.72 * greatest(fits)).collect();
        let weight = |window: usize, candidate: usize| match candidate.abs_diff(usual) {
            5.. if pinned == Some(window) => 0.0,
            _ if pinned == Some(window) => 10.0,
            91.. => 0.0,
            // Where the usual tempo still fits, another is more likely a cross-rhythm than a change.
            26.. if still_fits[window] => 0.3,
            distance => 1.0 - 0.15 * (distance as f32 / 25.0).min(1.0),
        };
        let (mut totals, mut came_from) = (vec![0.0; CANDIDATES], Vec::new());
        for (window, fits) in self.0.iter().enumerate() {
            let leader = index_of_greatest(&totals);
            let arrival = |from: usize, to: usize| totals[from] - (DRIFT * from.abs_diff(to) as f32).min(JUMP);
            let source = |to: usize| {
                let near = to.saturating_sub(12)..(to + 13).min(CANDIDATES);
                best_by(near.chain([leader]), |&from| arrival(from, to)).unwrap_or(to)
            };
            let sources: Vec<_> = (0..CANDIDATES).map(source).collect();
            totals =
                (0..CANDIDATES).map(|to| arrival(sources[to], to) + weight(window, to) * fits[to] / scale).collect();
            came_from.push(sources);
        }
        let (mut candidate, mut path) = (index_of_greatest(&totals), Vec::new());
        for sources in came_from.iter().rev() {
            path.push(candidate);
            candidate = sources[candidate];
        }
        path.reverse();
        TempoCurve {
            regularity: mean(path.iter().zip(&self.0).map(|(&candidate, fits)| fits[candidate])),
            periods: path.iter().chain(path.last()).map(|&candidate| period_of(candidate) as f32).collect(),
            usual_period: period_of(usual),
            has_a_rival: false,
        }
    }
}
