//! Two ways to lay beats over the onsets: one steady grid, and a chain that follows a changing tempo. Both find a
//! pulse, which may still be the off-beat. Times are in seconds.

use super::features::FRAMES_PER_SECOND;
use super::signal::{around, best_by, fit_line, index_of_greatest, mean, moving_mean};
use super::tempo::TempoCurve;

/// A beat is divided into this many phases.
pub const PHASES: usize = 48;

/// The start of a note.
#[derive(Clone, Copy)]
pub struct Attack {
    pub time: f64,
    pub strength: f32,
}

/// The peaks of the onsets. A parabola through each places it between two frames.
pub fn attacks_in(onsets: &[f32]) -> Vec<Attack> {
    let attack = |frame: usize| {
        let (before, strength, after) = (onsets[frame - 1], onsets[frame], onsets[frame + 1]);
        let is_peak = strength > before && around(onsets, frame, 3).iter().all(|&other| other <= strength);
        let shift = 0.5 * (before - after) / (before - 2.0 * strength + after);
        is_peak.then(|| Attack { time: (frame as f64 + f64::from(shift)) / FRAMES_PER_SECOND, strength })
    };
    (1..onsets.len().saturating_sub(1)).filter_map(attack).collect()
}

/// The strongest attack within `reach` seconds of `time`.
fn attack_near(attacks: &[Attack], time: f64, reach: f64) -> Option<Attack> {
    let later = &attacks[attacks.partition_point(|attack| attack.time < time - reach)..];
    best_by(later.iter().copied().take_while(|attack| attack.time <= time + reach), |attack| attack.strength)
}

/// A steady tempo: the time of one beat, and the length of each.
#[derive(Clone, Copy)]
pub struct Grid {
    pub origin: f64,
    pub period: f64,
}

impl Grid {
    /// The grid near this `period` on which most of the attacks fall.
    pub fn search(attacks: &[Attack], period: f64, seconds: f64) -> Self {
        let best_phase = |period: f64| {
            let mut folded = [0.0; PHASES];
            for attack in attacks {
                folded[((attack.time / period).fract() * PHASES as f64) as usize] += attack.strength;
            }
            let smooth: [f32; PHASES] = std::array::from_fn(|phase| {
                folded[phase] + 0.6 * (folded[(phase + 1) % PHASES] + folded[(phase + PHASES - 1) % PHASES])
            });
            let phase = index_of_greatest(&smooth);
            (Self { origin: (phase as f64 + 0.5) / PHASES as f64 * period, period }, smooth[phase])
        };
        // Each step moves the last beat of the song by 6 ms.
        let step = 0.006 / seconds;
        let steps = (0.008 / step) as i32 + 1;
        let grids = (-steps..=steps).map(|count| best_phase(period * (1.0 + step * f64::from(count))));
        best_by(grids, |&(_, score)| score).map_or(Self { origin: 0.0, period }, |(grid, _)| grid)
    }

    /// Fits the grid to the attacks that lie close to it. A whole number of beats a minute is taken if it does as well.
    pub fn refined(mut self, attacks: &[Attack], seconds: f64) -> Self {
        let count = (seconds / self.period) as u32;
        for reach in [0.025, 0.012] {
            let point = |beat: u32| {
                let attack = attack_near(attacks, self.origin + f64::from(beat) * self.period, reach)?;
                Some((f64::from(beat), attack.time, f64::from(attack.strength)))
            };
            let fitted =
                fit_line((0..=count).filter_map(point)).filter(|(_, period)| (period / self.period - 1.0).abs() < 0.01);
            self = fitted.map_or(self, |(origin, period)| Self { origin, period });
        }
        let period = 60.0 / (60.0 / self.period).round();
        let error_at_the_ends = (self.period - period) * f64::from(count) / 2.0;
        if error_at_the_ends.abs() < 0.003 { Self { origin: self.origin + error_at_the_ends, period } } else { self }
    }

    pub fn times(self, seconds: f64) -> Vec<f64> {
        // A song's first beat may be measured a moment before the file starts.
        let first = (self.origin + 0.02).rem_euclid(self.period) - 0.02;
        (0..).map(|beat| first + f64::from(beat) * self.period).take_while(|&time| time < seconds).collect()
    }
}

/// The chain of beats with the strongest onsets whose intervals stay near the `curve` and change only slowly. It is found
/// by dynamic programming, over each frame and each interval by which a beat may arrive there.
pub fn follow(onsets: &[f32], curve: &TempoCurve) -> Vec<f64> {
    /// An interval may differ from the curve by this many frames.
    const LEEWAY: usize = 8;
    const INTERVALS: usize = 2 * LEEWAY + 1;
    const COST_OF_CHANGE: f32 = 3.0;
    let (smooth, background) = (moving_mean(onsets, 1), moving_mean(onsets, 600));
    let floor = 0.3 * mean(onsets.iter().copied()) + 1e-9;
    let shortest: Vec<usize> =
        (0..onsets.len()).map(|frame| curve.period_at(frame).round() as usize - LEEWAY).collect();
    let (mut totals, mut came_by) = (vec![[0.0; INTERVALS]; onsets.len()], vec![[0_u8; INTERVALS]; onsets.len()]);
    for frame in 0..onsets.len() {
        // The reward is for each frame of an interval, since shorter intervals would otherwise collect more.
        let reward = smooth[frame] / (background[frame] + floor) / (shortest[frame] + LEEWAY) as f32;
        for choice in 0..INTERVALS {
            let interval = shortest[frame] + choice;
            totals[frame][choice] = reward * interval as f32;
            let Some(previous) = frame.checked_sub(interval) else { continue };
            let arrivals: [f32; INTERVALS] = std::array::from_fn(|earlier| {
                let change = (shortest[previous] + earlier).abs_diff(interval) as f32;
                totals[previous][earlier] - COST_OF_CHANGE * (change - 0.8).clamp(0.0, 8.0)
            });
            let best = index_of_greatest(&arrivals);
            came_by[frame][choice] = best as u8;
            totals[frame][choice] += arrivals[best];
        }
    }
    let last_beat = onsets.len().saturating_sub(shortest.last().map_or(0, |shortest| shortest + LEEWAY))..onsets.len();
    let ends = last_beat.map(|frame| (frame, index_of_greatest(&totals[frame])));
    let step_back = |&(frame, choice): &(usize, usize)| {
        Some((frame.checked_sub(shortest[frame] + choice)?, usize::from(came_by[frame][choice])))
    };
    let chain = std::iter::successors(best_by(ends, |&(frame, choice)| totals[frame][choice]), step_back);
    let mut times: Vec<_> = chain.map(|(frame, _)| frame as f64 / FRAMES_PER_SECOND).collect();
    times.reverse();
    times
}

/// Moves each beat toward its attack, as far as the beats on either side agree.
pub fn settled(times: &[f64], attacks: &[Attack]) -> Vec<f64> {
    let found: Vec<_> = times.iter().map(|&time| attack_near(attacks, time, 0.02)).collect();
    let settle = |index: usize| {
        let errors = (index.saturating_sub(2)..(index + 3).min(times.len()))
            .filter_map(|near| found[near].map(|attack| (attack.time - times[near], f64::from(attack.strength))));
        let (sum, total) =
            errors.fold((0.0, 1e-9), |(sum, total), (error, weight)| (sum + error * weight, total + weight));
        times[index] + sum / total
    };
    (0..times.len()).map(settle).collect()
}
