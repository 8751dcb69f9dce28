//! The display lock against modelled displays. Times are in milliseconds.

use crate::time::{DeltaSmoother, GameClock, Rate, Strategy};
use proptest::prelude::{RngExt, prop_assert, proptest};
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::time::Duration;

const RATES: [f64; 7] = [50.0, 59.94, 60.0, 75.0, 143.86, 144.0, 240.0];

fn random(seed: u8) -> impl FnMut() -> f64 {
    let mut generator = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    move || generator.random()
}

#[derive(Clone, Copy, Debug)]
enum Jitter {
    Uniform(f64),
    Correlated,
}

const JITTERS: [Jitter; 2] = [Jitter::Uniform(3.0), Jitter::Correlated];

#[derive(Clone, Copy)]
struct Frame {
    start: f64,
    shown: f64,
    /// It missed a refresh, or is one of the two frames after one that did.
    excused: bool,
}

/// Frames with vsync. Each starts at the refresh that showed the last, plus jitter.
fn vsynced(hz: f64, jitter: Jitter, miss_chance: f64, span: std::ops::Range<f64>, seed: u8) -> Vec<Frame> {
    let (period, mut random) = (1e3 / hz, random(seed));
    let (mut frames, mut refresh, mut late, mut since_miss) = (Vec::new(), span.start, 0.0, 3);
    while refresh < span.end {
        late = match jitter {
            Jitter::Uniform(most) => (2.0 * random() - 1.0) * most.min(0.4 * period),
            Jitter::Correlated => (0.7 * late - 0.15 * libm::log(1.0 - random())).min(0.4 * period),
        };
        let (start, missed) = (refresh + late, random() < miss_chance);
        since_miss = if missed { 0 } else { since_miss + 1 };
        refresh += if missed { 2.0 * period } else { period };
        frames.push(Frame { start, shown: refresh, excused: since_miss <= 2 });
    }
    frames
}

/// Frames that take these times, each shown when it ends.
fn free_running(lengths: impl Iterator<Item = f64>) -> Vec<Frame> {
    let frame = |now: &mut f64, length| {
        let start = std::mem::replace(now, *now + length);
        Some(Frame { start, shown: *now, excused: false })
    };
    lengths.scan(0.0, frame).collect()
}

struct Outcome {
    /// Animation errors, smallest first.
    errors: Vec<f64>,
    /// The furthest that the picture was from real time.
    drift: f64,
    rate: Option<Rate>,
}

impl Outcome {
    fn of(strategy: Strategy, frames: &[Frame], from: f64) -> Self {
        let mut clock = GameClock::new(strategy, Rate::from_hz(60));
        let (mut errors, mut drift, mut last) = (Vec::new(), 0.0, (0.0, 0.0));
        for frame in frames {
            clock.start_frame(Duration::from_secs_f64(1.0 + frame.start / 1e3));
            while clock.next_step().is_some() {}
            let game = clock.game_time().as_secs_f64() * 1e3;
            if frame.start >= from && !frame.excused {
                errors.push(((game - last.0) - (frame.shown - last.1)).abs());
            }
            drift = (game - (frame.start - frames[0].start)).abs().max(drift);
            last = (game, frame.shown);
        }
        errors.sort_by(f64::total_cmp);
        Self { errors, drift, rate: clock.display_rate() }
    }

    fn p99(&self) -> f64 {
        self.errors[(self.errors.len() * 99).div_ceil(100) - 1]
    }

    fn mean(&self) -> f64 {
        self.errors.iter().sum::<f64>() / self.errors.len() as f64
    }
}

fn displays() -> impl Iterator<Item = (f64, Jitter)> {
    RATES.into_iter().flat_map(|hz| JITTERS.map(|jitter| (hz, jitter)))
}

fn drift_limit(hz: f64) -> f64 {
    2e3 / hz + 1e3 / 60.0
}

#[test]
fn an_hour_has_no_false_hitch_and_no_drift() {
    for (hz, jitter) in displays() {
        let outcome = Outcome::of(Strategy::Locked, &vsynced(hz, jitter, 0.0, 0.0..3.6e6, 0), 8e3);
        let (p99, worst) = (outcome.p99(), outcome.errors[outcome.errors.len() - 1]);
        println!("{hz} Hz, {jitter:?}: p99 {p99:.4} ms, worst {worst:.4} ms");
        assert!(p99 <= 0.05, "{hz} {jitter:?}");
        assert!(worst < 0.4e3 / hz, "{hz} {jitter:?}");
        assert!(outcome.drift <= drift_limit(hz), "{hz} {jitter:?}");
        assert!((outcome.rate.unwrap().hz() - hz).abs() < 0.01);
    }
}

#[test]
fn an_hour_of_missed_refreshes_never_loses_the_lock() {
    for (hz, jitter) in displays() {
        let outcome = Outcome::of(Strategy::Locked, &vsynced(hz, jitter, 0.01, 0.0..3.6e6, 1), 8e3);
        assert!(outcome.p99() <= 0.1, "{hz} {jitter:?}: {} {}", outcome.p99(), outcome.drift);
        assert!(outcome.drift <= drift_limit(hz), "{hz} {jitter:?}: {} {}", outcome.p99(), outcome.drift);
    }
}

#[test]
fn it_locks_within_eight_seconds_with_or_without_missed_refreshes() {
    let mut failures = Vec::new();
    for (miss_chance, limit) in [(0.0, 0.05), (0.01, 0.1)] {
        let mut worst = 0.0;
        for ((hz, jitter), seed) in displays().flat_map(|display| (0..100).map(move |seed| (display, seed))) {
            let outcome = Outcome::of(Strategy::Locked, &vsynced(hz, jitter, miss_chance, 0.0..20e3, seed), 8e3);
            worst = outcome.p99().max(worst);
            if outcome.p99() > limit || outcome.drift > drift_limit(hz) {
                failures.push((miss_chance, hz, jitter, seed, outcome.p99(), outcome.drift));
            }
        }
        println!("misses {miss_chance}: worst p99 {worst:.4} ms");
    }
    assert!(failures.is_empty(), "{} failed: {:?}", failures.len(), &failures[..failures.len().min(20)]);
}

#[test]
fn it_settles_after_a_cold_start_and_after_a_change_of_rate() {
    let mut worst = 0.0;
    for (seed, (from, to)) in
        (0..200).zip([(60.0, 144.0), (144.0, 60.0), (120.0, 60.0), (60.0, 120.0)].into_iter().cycle())
    {
        let mut frames = vsynced(from, Jitter::Uniform(1.0), 0.0, 0.0..6e3, seed);
        let cold = Outcome::of(Strategy::Locked, &frames, 2e3);
        frames.extend(vsynced(to, Jitter::Uniform(1.0), 0.0, frames[frames.len() - 1].shown..12e3, seed + 1));
        let moved = Outcome::of(Strategy::Locked, &frames, 9e3);
        worst = cold.p99().max(moved.p99()).max(worst);
        assert!(worst < 0.2, "seed {seed}, {from} to {to} Hz: {} {}", cold.p99(), moved.p99());
        assert!((moved.rate.unwrap().hz() - to).abs() < 0.1);
    }
    println!("worst p99 {worst:.4} ms");
}

#[test]
fn with_no_grid_it_is_as_good_as_delta() {
    let mut failures = Vec::new();
    for (noise, seed) in [0.0, 0.02, 0.1, 0.3, 1.0, 3.0].into_iter().zip(0..) {
        let mut random = random(seed);
        let mut check = |name: &str, fps: &mut dyn FnMut(f64, f64) -> f64| {
            let frames =
                free_running((0..6000).map(|n| 1e3 / fps(n.into(), random()) + noise * (2.0 * random() - 1.0)));
            let [locked, delta] =
                [Strategy::Locked, Strategy::Delta].map(|strategy| Outcome::of(strategy, &frames, 8e3));
            println!(
                "{name} ± {noise}: mean {:.4} ms, delta's {:.4} ms, {:?}",
                locked.mean(),
                delta.mean(),
                locked.rate
            );
            if locked.mean() > 1.05 * delta.mean() + 0.06 || locked.drift > drift_limit(57.0) {
                failures.push((name.to_owned(), noise, locked.mean(), delta.mean(), locked.drift));
            }
        };
        check("141 fps", &mut |_, _| 141.0);
        for frames_per_radian in [5.0, 20.0, 50.0, 200.0] {
            check(&format!("a wave of {frames_per_radian}"), &mut |n, _| 60.0 + 3.0 * libm::sin(n / frames_per_radian));
        }
        for stride in [0.1, 0.5, 2.0] {
            let mut fps = 60.0;
            check(&format!("a walk of {stride}"), &mut |_, chance| {
                fps = (fps + stride * (2.0 * chance - 1.0)).clamp(57.0, 63.0);
                fps
            });
        }
    }
    assert!(failures.is_empty(), "{failures:?}");
}

#[test]
fn irregular_frames_build_up_no_difference() {
    for (longest, seed) in [12.0, 25.0, 40.0, 100.0, 240.0].into_iter().zip(0..) {
        let mut random = random(seed);
        let frames = free_running((0..50_000).map(|_| 2.0 + random() * (longest - 2.0)));
        let drift = Outcome::of(Strategy::Locked, &frames, 0.0).drift;
        println!("up to {longest} ms: drift {drift:.2} ms");
        // Two mean frames and a tick.
        assert!(drift <= longest + 2.0 + 1e3 / 60.0, "{longest}: {drift}");
    }
}

#[test]
fn a_stall_costs_the_phase_and_not_the_period() {
    // Nine periods, and nine and a third, every 180 frames.
    for stall in [9.0, 9.33] {
        let mut frames = vsynced(50.0, Jitter::Uniform(1.0), 0.0, 0.0..60e3, 0);
        for (number, frame) in frames.iter_mut().enumerate() {
            frame.start += (number / 180) as f64 * stall * 20.0;
            frame.shown += ((number + 1) / 180) as f64 * stall * 20.0;
            frame.excused = matches!(number % 180, 179 | 0);
        }
        let outcome = Outcome::of(Strategy::Locked, &frames, 8e3);
        assert!(outcome.p99() < 0.05, "{}", outcome.p99());
        assert!((outcome.rate.unwrap().hz() - 50.0).abs() < 0.01, "{}", outcome.p99());
    }
}

#[test]
fn one_missed_refresh_is_one_hitch() {
    let frames = free_running((0..1000).map(|number| if number == 500 { 40.0 } else { 20.0 }));
    let errors = Outcome::of(Strategy::Locked, &frames, 1e3).errors;
    assert_eq!(errors.iter().filter(|&&error| error > 0.1).count(), 1);
}

#[test]
fn frames_that_start_in_bursts_or_drift_are_as_smooth_as_their_plain_mean() {
    let mut random = random(0);
    let mut bursts = free_running((0..2000).map(|_| 41.7));
    for (number, frame) in bursts.iter_mut().enumerate() {
        frame.start += [0.0, 24.0, 12.0][number % 3] + random();
    }
    let mut drifting = free_running((0..2000).map(|number| 10.0 + f64::from(number) / 2000.0));
    for frame in &mut drifting {
        frame.start += 2.0 * random();
    }
    for frames in [bursts, drifting] {
        let [locked, average] =
            [Strategy::Locked, Strategy::Average].map(|strategy| Outcome::of(strategy, &frames, 1e3));
        assert!(locked.mean() < 1.15 * average.mean(), "{}", locked.mean());
        assert!(locked.errors[locked.errors.len() - 1] < 4.0, "{}", locked.mean());
    }
}

#[test]
fn at_the_tick_rate_it_draws_the_newest_state_and_runs_the_same_steps() {
    let rate = Rate::from_hz(60);
    let [mut locked, mut fixed] = [Strategy::Locked, Strategy::Fixed].map(|strategy| GameClock::new(strategy, rate));
    for frame in 0..600 {
        let steps = [&mut locked, &mut fixed].map(|clock| {
            clock.start_frame(rate.time_of(frame));
            std::iter::from_fn(|| clock.next_step()).collect::<Vec<_>>()
        });
        assert_eq!(steps[0], steps[1]);
        assert!(locked.alpha() > 0.999_999);
        assert!(locked.game_time().abs_diff(rate.time_of(frame)).as_nanos() <= 1);
    }
}

/// What a smoother answers to these deltas.
fn smoothed(deltas: &[f64]) -> Vec<f64> {
    let mut smoother = DeltaSmoother::new();
    deltas.iter().map(|delta| smoother.smooth(Duration::from_secs_f64(delta / 1e3)).as_secs_f64() * 1e3).collect()
}

#[test]
fn a_drop_to_half_rate_and_back_costs_two_hitches_each_way() {
    let lengths = [(1200, 1e3 / 60.0), (300, 1e3 / 30.0), (300, 1e3 / 60.0)];
    let frames = free_running(lengths.into_iter().flat_map(|(count, length)| std::iter::repeat_n(length, count)));
    // No clock can know of the first frame at a new rate, and the second looks like one missed refresh.
    let errors = Outcome::of(Strategy::Locked, &frames, 1e3).errors;
    assert_eq!(errors.iter().filter(|&&error| error > 1.1).count(), 4);
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    /// Each stretch has a rate, a number of frames, and the share of a frame by which it starts out of phase.
    #[test]
    fn from_the_fourth_frame_at_a_new_rate_each_step_is_within_15_percent(
        stretches in proptest::collection::vec((0.0..=1.0f64, 8..400usize, proptest::option::of(0.0..1.0f64)), 2..5),
        jitter in proptest::option::of(0.0..0.2f64),
        seed: u8,
    ) {
        let (mut deltas, mut periods, mut random, mut late) = (Vec::new(), Vec::new(), random(seed), 0.0);
        for &(decades, frames, phase) in &stretches {
            let period = 1e3 / (24.0 * libm::pow(10.0, decades));
            let odd_frame = phase.map(|share| period * (0.5 + share));
            for (number, length) in odd_frame.into_iter().chain(std::iter::repeat_n(period, frames)).enumerate() {
                let was_late = std::mem::replace(&mut late, jitter.unwrap_or(0.0) * (2.0 * random() - 1.0));
                deltas.push(length + late - was_late);
                periods.push((number >= 3 + usize::from(phase.is_some())).then_some(period));
            }
        }
        let steps = smoothed(&deltas);
        let (longest, mut ahead) = (deltas.iter().copied().fold(0.0, f64::max), 0.0);
        for (step, delta) in steps.iter().zip(&deltas) {
            ahead += step - delta;
prop_assert!(ahead.abs() <= 2.0 * longest, "{ahead} ms from real time");
        }
        for (frame, (step, period)) in steps.iter().zip(periods).enumerate() {
            let is_near = period.is_none_or(|period| (step / period - 1.0).abs() <= 0.15);
prop_assert!(is_near, "frame {frame} steps by {step:.2} ms, with a period of {period:.2?}");
        }
    }
}
