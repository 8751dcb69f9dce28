//! The loop: one frame, the same in a window and headless.

use super::overlay::{FrameSample, LoopStatus};
use super::state::{LoopState, Showing, ThisFrame};
use super::{
    App, Drawing, Frame, FrameInput, Info, Keymap, LoopOptions, Notices, PixelBuffer, PresentMode, Report, TraceRow,
};
use crate::canvas::{Canvas, Painter};
use crate::time::{GameClock, Strategy};
use std::ops::Range;
use std::time::Duration;

pub struct Game {
    pub(super) app: Box<dyn App>,
    pub(super) state: LoopState,
    frames: u64,
    /// The share of the window's width and height that the last picture was drawn with.
    last_scale: f64,
}

impl Game {
    pub fn new(app: impl App + 'static, options: LoopOptions, keymap: Keymap) -> Self {
        Self { app: Box::new(app), state: LoopState::new(options, keymap), frames: 0, last_scale: 1.0 }
    }

    /// Runs one frame, and draws it if there is anything to draw into.
    pub fn frame(&mut self, input: FrameInput, output: Option<(&mut Painter, PixelBuffer)>) -> Report {
        let (stopwatch, scale) = (input.stopwatch, self.render_scale());
        let frame_time = if self.frames == 0 { Duration::ZERO } else { input.now.saturating_sub(self.state.now) };
        self.state.now = input.now;
        self.state.this_frame = ThisFrame::default();
        self.state.pacing.set_display(input.display);
        self.state.overlay.notices.advance(input.now);

        for event in input.events {
            self.handle(event, stopwatch);
        }
        self.repeat_held_key(stopwatch);
        self.advance_clocks(input.slept);

        self.state.showing = Showing::default();
        let mut frame = Frame { state: &mut self.state, stopwatch };
        self.app.update(&mut frame);
        // A menu takes no steps. They must not pile up for the screen after it.
        while frame.next_step().is_some() {}
        self.update_overlay(input.slept);

        let before_drawing = stopwatch();
        let has_drawn =
            output.map(|(painter, buffer)| painter.paint(buffer.pixels, buffer.size, |canvas| self.draw(canvas)));
        let drawing = stopwatch().saturating_sub(before_drawing);
        self.state.costs.add_frame(self.state.this_frame.stepping, drawing);
        if has_drawn.is_some() {
            self.choose_scale(scale, drawing);
        }
        self.app.after_draw(&mut Frame { state: &mut self.state, stopwatch });

        let row = self.trace_row(frame_time);
        self.frames += 1;
        Report { row, requests: self.state.this_frame.host_requests }
    }

    /// Draws the last frame's picture. It changes nothing, so it may be called again.
    pub fn draw(&self, canvas: &mut Canvas) {
        let (state, info) = (&self.state, self.info());
        let top_line = state.overlay.top_line(&info, state.now);
        state.overlay.camera.look_through(canvas);
        self.app.draw(canvas, Drawing { alpha: state.clock.alpha(), keymap: &state.keymap, top_line });
        canvas.fix_to_screen();
        let LoopState { now, time_scale, ref clock, ref pacing, ref keymap, .. } = *state;
        let status = LoopStatus { now, clock, time_scale, pacing, render_scale: state.scale_chooser.scale(), keymap };
        state.overlay.draw(canvas, &info, &status);
    }

    pub(super) fn info(&self) -> Info {
        self.app.info(self.state.clock.is_paused())
    }

    fn advance_clocks(&mut self, slept: bool) {
        let info = self.info();
        if !info.loop_keys.has_timing() {
            self.state.end_timing_experiments();
        }
        let timing = info.timing.unwrap_or(self.state.timing);
        self.state.this_frame.uses_key_timestamps = info.uses_key_timestamps;
        let clock = &mut self.state.clock;
        // A change of strategy forgets any single steps that wait, so it comes first.
        clock.set_strategy(timing.strategy, timing.tick_rate);
        clock.set_max_delta(timing.max_delta);
        clock.set_scale(self.state.time_scale * info.slowed_to.unwrap_or(1.0));
        for _ in 0..self.state.this_frame.single_steps {
            clock.single_step();
        }
        let reading = self.state.now.saturating_sub(self.state.pacing.low_latency.delay());
        if slept {
            self.state.pacing.low_latency.interrupt();
            clock.start_frame_after_sleep(reading);
        } else {
            clock.start_frame(reading);
            let real_delta = clock.frame_time().min(GameClock::DEFAULT_MAX_DELTA);
            self.move_camera(real_delta);
        }
    }

    fn update_overlay(&mut self, slept: bool) {
        let LoopState { overlay, clock, this_frame, showing, .. } = &mut self.state;
        // The first frame and one after a sleep have no length to speak of.
        if self.frames > 0 && !slept {
            overlay.record(FrameSample { time: clock.frame_time(), steps: this_frame.steps });
        }
        if let Some(ship) = showing.ship {
            overlay.keep_panel_away_from(ship.position);
        }
    }

    /// The share of the window's width and height that the next picture should be drawn with.
    pub fn render_scale(&self) -> f64 {
        if self.can_scale_up() && !self.is_still() { self.state.scale_chooser.scale() } else { 1.0 }
    }

    /// Whether a small picture can be scaled up to the window, which takes a graphics driver.
    fn can_scale_up(&self) -> bool {
        !matches!(self.state.pacing.display().mode, PresentMode::Software | PresentMode::Headless)
    }

    fn choose_scale(&mut self, drawn_at: f64, cost: Duration) {
        self.last_scale = drawn_at;
        // A still picture is drawn in full however long that takes, so its cost says nothing.
        if self.can_scale_up() && !self.is_still() && drawn_at == self.state.scale_chooser.scale() {
            self.state.scale_chooser.add_frame(cost, self.state.pacing.render_budget());
        }
    }

    pub fn note_resize(&mut self) {
        self.state.scale_chooser.forget_failures();
    }

    fn is_still(&self) -> bool {
        self.state.clock.is_paused() || self.state.showing.is_still
    }

    fn trace_row(&self, frame_time: Duration) -> TraceRow {
        let LoopState { now, clock, showing, this_frame, pacing, .. } = &self.state;
        TraceRow {
            frame: self.frames,
            real: *now,
            frame_time,
            game: showing.own_time.map_or(clock.game_time(), |own| own.moment),
            steps: showing.own_time.map_or(this_frame.steps, |own| own.steps_in_frame),
            ship: showing.ship,
            strategy: clock.strategy(),
            vsync: pacing.vsync,
        }
    }

    /// When the next frame should start, given when this one was presented, and the time that it
    /// spent waiting for an image from the graphics driver.
    pub fn next_start(&mut self, finished: Duration, wait: Option<Range<Duration>>) -> Duration {
        let LoopState { pacing, clock, now: started, .. } = &mut self.state;
        // The other strategies are there to show what plain frame starts do to them.
        let may_delay = clock.strategy() == Strategy::Locked;
        clock.next_start(pacing.next_start(*started..finished, wait, may_delay))
    }

    /// The host has shown a picture between two frames, which took an image from the queue.
    pub fn note_extra_picture(&mut self) {
        self.state.pacing.low_latency.interrupt();
    }

    /// Whether another frame would show nothing new unless an event came first.
    pub fn is_idle(&self) -> bool {
        let LoopState { showing, overlay, keys, repeat, clock, now, .. } = &self.state;
        // A key that no step has seen yet may set a still screen moving.
        let is_at_rest = showing.is_still && !overlay.shows_panel && !keys.has_taps();
        let overlay_changes = overlay.is_changing(*now) || self.zoom_direction() != 0.0;
        let wants_frames = showing.is_busy || repeat.is_some() || self.last_scale < 1.0;
        (clock.is_paused() || is_at_rest) && !overlay_changes && !wants_frames
    }

    /// Whether the player is flying or watching, rather than in a menu, a pause or the help.
    pub fn is_in_play(&self) -> bool {
        !self.is_still() && !self.state.overlay.shows_help
    }

    /// The error that the app could not go on after, if there was one.
    pub fn check(&mut self) -> anyhow::Result<()> {
        self.state.failure.take().map_or(Ok(()), Err)
    }

    /// Lets the app finish what it is writing.
    pub fn close(&mut self) -> anyhow::Result<()> {
        self.app.close(&mut Frame { state: &mut self.state, stopwatch: &|| Duration::ZERO });
        self.check()
    }

    pub fn is_typing(&self) -> bool {
        self.info().takes_text
    }

    pub fn vsync(&self) -> bool {
        self.state.pacing.vsync
    }

    pub fn notices(&mut self) -> &mut Notices {
        &mut self.state.overlay.notices
    }
}
