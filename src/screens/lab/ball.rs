//! One ball under one strategy: a whole game loop in simulated time.

use super::lesson::{Lesson, Variant};
use super::schedule::Schedule;
use crate::diagnosis::DisplayTime;
use crate::time::{GameClock, Strategy};
use crate::world::lane::{TRACK, TrackBall};
use glam::DVec2;
use std::collections::VecDeque;
use std::time::Duration;

const TRAIL_LENGTH: f64 = 0.9 * TRACK;
const MOST_TRAIL_POINTS: usize = 600;
/// The animation error is a mean over this many shown frames.
const JUDGED_FRAMES: usize = 60;
const PEAKS: usize = 4;

pub struct LaneBall {
    pub variant: Variant,
    /// Distance and height in the last frame.
    pub shown: DVec2,
    /// How far ahead of the truth the last frame was.
    pub error: f64,
    /// What the last frames showed, oldest first.
    pub trail: VecDeque<DVec2>,
    pub lap_seconds: Option<f64>,
    /// The heights of the last bounces.
    pub peaks: VecDeque<f64>,
    /// The steps that each of the last frames ran.
    pub steps: VecDeque<u32>,
    animation_errors_ms: VecDeque<f64>,
    /// The distance in the last frame that reached the screen.
    last_on_screen: Option<f64>,
    /// When the last frame reached the screen, which is when the next would start with no jitter.
    display_time: Duration,
    clock: GameClock,
    ball: TrackBall,
    frame: u64,
    next_start: Duration,
    lap_started: f64,
}

impl LaneBall {
    pub fn new(strategy: Strategy, lesson: Lesson, variant: Variant) -> Self {
        let mut clock = GameClock::new(strategy, lesson.tick_rate());
        if !variant.clamped {
            clock.set_max_delta(None);
        }
        Self {
            variant,
            shown: DVec2::ZERO,
            error: 0.0,
            trail: VecDeque::new(),
            lap_seconds: None,
            peaks: VecDeque::new(),
            steps: VecDeque::new(),
            animation_errors_ms: VecDeque::new(),
            last_on_screen: None,
            display_time: Duration::ZERO,
            clock,
            ball: TrackBall::new(lesson.speed(), lesson == Lesson::Gravity),
            frame: 0,
            next_start: Duration::ZERO,
            lap_started: 0.0,
        }
    }

    /// Runs every simulated frame that starts by `time`.
    pub fn advance_to(&mut self, time: Duration, lesson: Lesson, schedule: &Schedule) {
        while self.next_start <= time {
            let now = self.next_start;
            self.clock.start_frame(now);
            let mut steps = 0;
            while let Some(dt) = self.clock.next_step() {
                self.peaks.extend(self.ball.step(dt));
                steps += 1;
            }
            self.steps.push_back(steps);
            self.steps.drain(..self.steps.len().saturating_sub(MOST_TRAIL_POINTS));
            self.show(self.ball.drawn(if self.variant.interpolated { self.clock.alpha() } else { 1.0 }));
            self.error = self.shown.x - lesson.speed() * self.display_time.as_secs_f64();
            self.next_start = self.clock.next_start(now + schedule.length(lesson, self.frame, now));
            // `governed` makes frames of its own, to which the schedule's display times do not apply.
            let shown = schedule.shown(lesson, self.frame).filter(|_| self.clock.strategy() != Strategy::Governed);
            self.judge(shown.unwrap_or(DisplayTime::After(self.next_start - now)), lesson.speed());
            self.frame += 1;
        }
    }

    /// As `compare` does: by how far the ball moved, against how long the display took.
    fn judge(&mut self, shown: DisplayTime, speed: f64) {
        if shown == DisplayTime::Never {
            return;
        }
        self.display_time = shown.gap().map_or(self.next_start, |gap| self.display_time + gap);
        if let Some((before, gap)) = self.last_on_screen.replace(self.shown.x).zip(shown.gap()) {
            self.animation_errors_ms.push_back(((self.shown.x - before) / speed - gap.as_secs_f64()).abs() * 1e3);
            self.animation_errors_ms.drain(..self.animation_errors_ms.len().saturating_sub(JUDGED_FRAMES));
        }
    }

    fn show(&mut self, shown: DVec2) {
        let line = (shown.x / TRACK).floor() * TRACK;
        if line > self.shown.x {
            // The line was crossed somewhere between the two frames.
            let since = (shown.x - line) / (shown.x - self.shown.x) * self.clock.frame_time().as_secs_f64();
            let crossed = self.clock.real_time().as_secs_f64() - since;
            self.lap_seconds = Some(crossed - std::mem::replace(&mut self.lap_started, crossed));
        }
        self.shown = shown;
        self.trail.push_back(shown);
        let faded = self.trail.partition_point(|point| point.x < shown.x - TRAIL_LENGTH);
        self.trail.drain(..faded.max(self.trail.len().saturating_sub(MOST_TRAIL_POINTS)));
        self.peaks.drain(..self.peaks.len().saturating_sub(PEAKS));
    }

    /// How long the lap in progress has taken.
    pub fn lap_so_far(&self) -> f64 {
        self.clock.real_time().as_secs_f64() - self.lap_started
    }

    pub fn mean_animation_error_ms(&self) -> f64 {
        self.animation_errors_ms.iter().sum::<f64>() / self.animation_errors_ms.len().max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::Rate;

    fn run(strategy: Strategy, lesson: Lesson, variant: usize, fps: u32, seconds: f64) -> LaneBall {
        let mut run = LaneBall::new(strategy, lesson, lesson.variants()[variant]);
        run.advance_to(Duration::from_secs_f64(seconds), lesson, &Schedule::Rate(Rate::from_hz(fps)));
        run
    }

    #[test]
    fn a_lap_takes_eight_seconds_unless_the_clock_is_ignored() {
        let lap = |strategy, fps, seconds| run(strategy, Lesson::FrameRate, 0, fps, seconds).lap_seconds.unwrap();
        for &strategy in &Strategy::ALL[1..] {
            for (fps, seconds) in [12, 60, 144].into_iter().flat_map(|fps| [(fps, 9.0), (fps, 17.0)]) {
                assert!((lap(strategy, fps, seconds) - 8.0).abs() < 0.02, "{strategy:?} at {fps} fps");
            }
        }
        assert!((lap(Strategy::PerFrame, 30, 17.0) - 16.0).abs() < 1e-6);
        assert!((lap(Strategy::PerFrame, 120, 17.0) - 4.0).abs() < 1e-6);
    }

    #[test]
    fn jitter_is_judged_at_the_screen_where_the_raw_delta_loses() {
        let error = |strategy| run(strategy, Lesson::Jitter, 0, 30, 5.0).mean_animation_error_ms();
        // Two readings that are each up to 20 ms late differ by a third of that on average.
        assert!((5.0..8.5).contains(&error(Strategy::Delta)) && error(Strategy::Locked) < 0.3);
    }

    #[test]
    fn without_interpolation_sixty_ticks_beat_against_144_frames() {
        // Of 12 frames, 7 stand still for 6.94 ms and 5 leap by 9.72 ms too much.
        let error = |variant| run(Strategy::Fixed, Lesson::Beat, variant, 144, 2.0).mean_animation_error_ms();
        assert!(error(0) < 1e-3 && (error(1) - 8.10).abs() < 0.01);
    }

    #[test]
    fn the_clamp_loses_what_a_stall_takes_beyond_it() {
        let error = |variant| run(Strategy::Delta, Lesson::Stall, variant, 50, 4.0).error;
        // A frame of 1.02 s counts as 0.25 s, at 80 units a second.
        assert!((error(0) + 0.77 * 80.0).abs() < 1e-6 && error(1).abs() < 1e-6);
    }

    #[test]
    fn only_variable_steps_bounce_to_different_heights() {
        let spread = |strategy| {
            let peaks = run(strategy, Lesson::Gravity, 0, 20, 6.0).peaks;
            peaks.iter().fold(0.0, |spread: f64, peak| spread.max((peak - peaks[0]).abs()))
        };
        assert!(spread(Strategy::Delta) > 5.0 && spread(Strategy::Average) > 2.0);
        assert!(spread(Strategy::Fixed) < 1e-4 && spread(Strategy::Governed) < 1e-4);
    }
}
