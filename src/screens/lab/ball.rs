//! One ball under one strategy: a whole game loop in simulated time.

use super::lesson::{Lesson, Loop};
use super::schedule::Schedule;
use crate::diagnosis::DisplayTime;
use crate::time::GameClock;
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
    pub runs: Loop,
    /// Distance and height in the last frame.
    pub shown: DVec2,
    /// How far a perfect ball had come in the last frame.
    pub truth: f64,
    /// For each recent frame: how far a perfect ball had come, and this ball's move as a share of that ball's.
    pub moves: VecDeque<(f64, f64)>,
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
    pub fn new(runs: Loop, lesson: Lesson) -> Self {
        let mut clock = GameClock::new(runs.strategy, lesson.tick_rate());
        if !runs.clamped {
            clock.set_max_delta(None);
        }
        Self {
            runs,
            shown: DVec2::ZERO,
            truth: 0.0,
            moves: VecDeque::new(),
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
                if lesson == Lesson::Stall {
                    self.ball.stop_if_in_the_wall();
                }
                steps += 1;
            }
            self.steps.push_back(steps);
            self.steps.drain(..self.steps.len().saturating_sub(MOST_TRAIL_POINTS));
            let shown = self.ball.drawn(if self.runs.interpolated { self.clock.alpha() } else { 1.0 });
            self.note_move(shown.x, lesson.speed() * self.display_time.as_secs_f64());
            self.show(shown);
            let length = schedule.length(lesson, self.frame, now);
            self.next_start = now + length;
            self.judge(schedule.shown(lesson, self.frame).unwrap_or(DisplayTime::After(length)), lesson.speed());
            self.frame += 1;
        }
    }

    fn note_move(&mut self, distance: f64, truth: f64) {
        if truth > self.truth {
            self.moves.push_back((truth, (distance - self.shown.x) / (truth - self.truth)));
        }
        self.truth = truth;
        let faded = self.moves.partition_point(|&(earlier, _)| earlier < truth - TRAIL_LENGTH);
        self.moves.drain(..faded.max(self.moves.len().saturating_sub(MOST_TRAIL_POINTS)));
    }

    /// Measures the animation error as `compare` does: how far the ball moved, against how long the display took.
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
    use crate::world::lane::WALL;

    /// The lesson's lanes, from the mistake to the cure.
    fn run<const LANES: usize>(lesson: Lesson, fps: u32, seconds: f64) -> [LaneBall; LANES] {
        assert_eq!(lesson.loops().len(), LANES);
        std::array::from_fn(|lane| {
            let mut ball = LaneBall::new(lesson.loops()[lane], lesson);
            ball.advance_to(Duration::from_secs_f64(seconds), lesson, &Schedule::Rate(Rate::from_hz(fps)));
            ball
        })
    }

    #[test]
    fn a_lap_takes_eight_seconds_unless_the_clock_is_ignored() {
        for (fps, laps) in [(30, [16.0, 8.0]), (60, [8.0, 8.0]), (120, [4.0, 8.0])] {
            for (ball, lap) in run::<2>(Lesson::FrameRate, fps, 17.0).into_iter().zip(laps) {
                assert!((ball.lap_seconds.unwrap() - lap).abs() < 1e-6, "{} at {fps} fps", ball.runs.name);
            }
        }
    }

    #[test]
    fn a_ball_that_is_on_time_is_at_its_mark_between_two_frames_too() {
        let [_, ball] = run(Lesson::FrameRate, 10, 1.09);
        assert!((ball.truth - 50.0).abs() < 1e-6);
        assert!((ball.shown.x - 50.0).abs() < 1e-6);
    }

    #[test]
    fn the_lane_with_the_most_error_has_the_most_uneven_gaps() {
        let lanes = run::<3>(Lesson::Jitter, 30, 5.0);
        let [delta, average, locked] = lanes.each_ref().map(LaneBall::mean_animation_error_ms);
        // Two readings that are each up to 20 ms late differ by a third of that on average.
        assert!((5.0..8.5).contains(&delta));
        assert!(average < delta);
        assert!(locked < average.min(0.3));
        let unevenness = lanes.map(|ball| ball.moves.iter().map(|(_, share)| (share - 1.0).abs()).sum::<f64>());
        assert!(unevenness.is_sorted_by(|one, next| one > next), "{unevenness:?}");
    }

    #[test]
    fn without_interpolation_sixty_ticks_beat_against_144_frames() {
        // Of 12 frames, 7 stand still for 6.94 ms and 5 leap by 9.72 ms too much.
        let [plain, interpolated] = run(Lesson::Beat, 144, 2.0);
        assert!(interpolated.mean_animation_error_ms() < 1e-3);
        assert!((plain.mean_animation_error_ms() - 8.10).abs() < 0.01);
        assert_eq!(plain.moves.iter().take(12).filter(|(_, share)| *share == 0.0).count(), 7);
        assert!(interpolated.moves.iter().all(|(_, share)| (share - 1.0).abs() < 1e-3));
    }

    #[test]
    fn only_the_unclamped_ball_gets_through_the_wall() {
        for fps in [5, 12, 50, 240] {
            let [unclamped, clamped] = run(Lesson::Stall, fps, 4.01);
            assert!(unclamped.shown.x > 300.0, "{fps} fps");
            assert!(clamped.shown.x == WALL.start, "{fps} fps");
        }
    }

    #[test]
    fn only_variable_steps_bounce_to_different_heights() {
        let [variable, fixed] = run(Lesson::Gravity, 20, 6.0)
            .map(|ball| ball.peaks.iter().fold(0.0, |spread: f64, peak| spread.max((peak - ball.peaks[0]).abs())));
        assert!(variable > 5.0);
        assert!(fixed < 1e-4);
    }
}
