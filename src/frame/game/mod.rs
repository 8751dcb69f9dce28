//! The loop: one frame, the same in a window and headless.

mod events;
mod overlays;
mod stack;
#[cfg(test)]
mod tests;

use super::overlay::frame_log::{FrameLog, FrameSample};
use super::overlay::meter::Meter;
use super::overlay::panel::Side;
use super::pacing::low_latency::Presented;
use super::state::{LoopState, ThisFrame};
use super::{
    Frame, FrameInput, Keymap, LoopOptions, Needs, PixelBuffer, Report, Request, Screen, Session, Shown, TraceRow,
};
use crate::canvas::Painter;
use crate::time::{GameClock, Strategy};
use glam::DVec2;
use stack::Stack;
use std::ops::Range;
use std::time::Duration;

/// Steps that cost more than they simulate get this long each frame, so keys are still answered.
const STEP_BUDGET: Duration = Duration::from_millis(100);
/// How long the banner says so afterwards: long enough to read.
const OVERLOAD_SHOWN: Duration = Duration::from_secs(1);
/// Costs are averaged over about this many frames, so that the figures can be read.
const COST_FRAMES: u32 = 16;

pub struct Game {
    stack: Stack,
    session: Box<dyn Session>,
    state: LoopState,
    /// Where the pointer last was, while it drags the camera.
    dragged_from: Option<DVec2>,
    meter: Meter,
    log: FrameLog,
    help: bool,
    panel: bool,
    panel_side: Side,
    overloaded_until: Duration,
    /// Until then, the status line shows even over the game's look.
    status_until: Duration,
    /// Until then, going back from the first screen with a gamepad quits without asking again.
    pad_quits_until: Duration,
    /// A screen or the result of some work came after the last picture was drawn.
    picture_is_stale: bool,
    frames: u64,
    now: Duration,
}

impl Game {
    pub fn new(first: Box<dyn Screen>, session: Box<dyn Session>, options: LoopOptions, keymap: Keymap) -> Self {
        Self {
            stack: Stack::new(first),
            session,
            state: LoopState::new(options, keymap),
            dragged_from: None,
            meter: Meter::default(),
            log: FrameLog::default(),
            help: false,
            panel: false,
            panel_side: Side::Right,
            overloaded_until: Duration::ZERO,
            status_until: Duration::ZERO,
            pad_quits_until: Duration::ZERO,
            picture_is_stale: false,
            frames: 0,
            now: Duration::ZERO,
        }
    }

    /// Runs one frame, and draws it if there is anything to draw into.
    pub fn frame(&mut self, input: FrameInput, output: Option<(&mut Painter, PixelBuffer)>) -> Report {
        let stopwatch = input.stopwatch;
        let frame_time = if self.frames == 0 { Duration::ZERO } else { input.now.saturating_sub(self.now) };
        self.now = input.now;
        self.state.pacing.set_display(input.display);
        self.state.notices.advance(input.now);
        self.state.this_frame = ThisFrame::default();

        for &event in input.events {
            self.handle(event, stopwatch);
        }
        self.advance_clocks(input.slept);
        self.call(stopwatch, |screen, frame| screen.frame_start(frame));

        let before_steps = stopwatch();
        self.run_steps(stopwatch);
        let after_steps = stopwatch();
        // A run that starts under the help must not be flown blind.
        self.help &= !self.run_is_live();
        if self.frames > 0 && !input.slept {
            let sample = FrameSample { time: self.state.clock.frame_time(), steps: self.state.this_frame.steps };
            self.meter.record(sample.time, sample.steps);
            self.log.record(sample);
        }

        if let Some(ship) = self.panel.then(|| self.shown().ship).flatten() {
            self.panel_side = self.panel_side.away_from(self.state.camera.view.apply(ship.position));
        }
        if let Some((painter, target)) = output {
            painter.paint(target.pixels, target.size, |canvas| self.draw(canvas));
        }
        let costs = &mut self.state.costs;
        costs.stepping = averaged(costs.stepping, after_steps.saturating_sub(before_steps));
        costs.drawing = averaged(costs.drawing, stopwatch().saturating_sub(after_steps));

        let row = self.trace_row(frame_time);
        let request = self.call(stopwatch, |screen, frame| screen.frame_end(frame));
        self.picture_is_stale = !matches!(request, Request::Stay);
        self.grant(request, stopwatch);
        let was_busy = self.session.is_busy();
        if let Some(screen) = self.session.frame_end(&mut Frame { state: &mut self.state, stopwatch }) {
            self.pause_run();
            let is_same_scene = screen.needs().scene.is_some() && screen.needs().scene == self.needs().scene;
            self.grant(if is_same_scene { Request::Replace(screen) } else { Request::Open(screen) }, stopwatch);
        }
        self.picture_is_stale |= was_busy;
        self.frames += 1;
        Report { row, requests: self.state.this_frame.of_host }
    }

    fn advance_clocks(&mut self, slept: bool) {
        let timing = self.needs().timing.unwrap_or(self.state.timing);
        let clock = &mut self.state.clock;
        clock.set_strategy(timing.strategy, timing.tick_rate);
        clock.set_max_delta(timing.max_delta);
        // After the change of strategy, which would drop them.
        for _ in 0..self.state.this_frame.single_steps {
            clock.single_step();
        }
        let reading = self.now.saturating_sub(self.state.pacing.low_latency.delay());
        if slept {
            self.state.pacing.interrupt();
            clock.start_frame_after_sleep(reading);
        } else {
            clock.start_frame(reading);
            let real = clock.frame_time().min(GameClock::DEFAULT_MAX_DELTA);
            self.move_camera(real);
        }
    }

    fn run_steps(&mut self, stopwatch: &dyn Fn() -> Duration) {
        let LoopState { clock, keys, keymap, this_frame, .. } = &mut self.state;
        let started = stopwatch();
        let mut simulated = Duration::ZERO;
        while let Some(dt) = clock.next_step() {
            self.stack.top.screen.step(&keys.take(keymap), dt);
            this_frame.steps += 1;
            simulated += dt;

            let spent = stopwatch().saturating_sub(started);
            if spent > STEP_BUDGET && spent.mul_f64(clock.scale()) > simulated {
                let dropped_before = clock.ledger().dropped;
                clock.drop_backlog();
                this_frame.overloaded = clock.ledger().dropped > dropped_before;
                self.overloaded_until = self.now + spent + OVERLOAD_SHOWN;
            }
        }
    }

    fn trace_row(&self, frame_time: Duration) -> TraceRow {
        let (shown, clock) = (self.shown(), &self.state.clock);
        TraceRow {
            frame: self.frames,
            real: self.now,
            frame_time,
            game: shown.own_time.map_or(clock.game_time(), |own| own.moment),
            steps: shown.own_time.map_or(self.state.this_frame.steps, |own| own.steps_in_frame),
            ship: shown.ship,
            strategy: clock.strategy(),
            vsync: self.state.pacing.vsync,
        }
    }

    /// When the next frame should start, given when this one was presented, and the time that it
    /// spent waiting for an image from the graphics driver.
    pub fn next_start(&mut self, finished: Duration, wait: Option<Range<Duration>>) -> Duration {
        let LoopState { pacing, clock, .. } = &mut self.state;
        let usual = clock.next_start(pacing.next_start(self.now, finished));
        // The other strategies are there to show what plain frame starts do to them.
        let wait = wait.filter(|_| clock.strategy() == Strategy::Locked);
        let started = self.now;
        pacing.just_in_time(
            wait.map(|wait| Presented { started, asked: wait.start, acquired: wait.end, finished }),
            usual,
        )
    }

    /// The host has shown a picture between two frames, which took an image from the queue.
    pub fn note_extra_picture(&mut self) {
        self.state.pacing.interrupt();
    }

    /// Whether another frame would show nothing new unless an event came first.
    pub fn is_idle(&self) -> bool {
        let camera_moves = self.state.camera.is_moving() || self.zoom_direction() != 0.0;
        let has_work = self.needs().busy || self.session.is_busy();
        // A key that no step has seen yet may set a still screen moving.
        let is_at_rest = self.needs().still && !self.panel && !self.state.keys.has_taps();
        let is_still = self.state.clock.is_paused() || is_at_rest;
        let overlays_change = !self.state.notices.is_empty() || self.now < self.status_until;
        is_still && !overlays_change && !camera_moves && !has_work && !self.picture_is_stale
    }

    /// Whether the player is flying or watching, rather than in a menu, a pause or the help.
    pub fn is_in_play(&self) -> bool {
        !self.state.clock.is_paused() && !self.needs().still && !self.help
    }

    /// The error that a screen could not go on after, if there was one.
    pub fn check(&mut self) -> anyhow::Result<()> {
        self.state.failure.take().map_or(Ok(()), Err)
    }

    /// Lets the screens and the session finish what they are writing.
    pub fn close(&mut self) -> anyhow::Result<()> {
        for layer in self.stack.layers_from_top() {
            self.state.require(layer.screen.close());
        }
        self.session.close();
        self.check()
    }

    pub fn open_file(&mut self, path: std::path::PathBuf) {
        self.session.open_file(path);
    }

    pub fn vsync(&self) -> bool {
        self.state.pacing.vsync
    }

    pub fn notify(&mut self, text: String) {
        self.state.notices.post(text);
    }

    pub fn warn(&mut self, text: String) {
        self.state.notices.warn(text);
    }

    fn needs(&self) -> Needs {
        self.stack.top.screen.needs()
    }

    fn shown(&self) -> Shown {
        self.stack.top.screen.shown(self.state.clock.alpha())
    }
}

fn averaged(average: Duration, newest: Duration) -> Duration {
    (average * (COST_FRAMES - 1) + newest) / COST_FRAMES
}
