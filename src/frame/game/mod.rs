//! The loop: one frame, the same in a window and headless.

mod keys;
mod overlays;
#[cfg(test)]
mod tests;

use super::camera::Camera;
use super::input::HeldKeys;
use super::notices::Notices;
use super::pacing::Pacing;
use super::{
    Action, Control, Costs, Frame, FrameInput, Keymap, LoopOptions, Outlook, Report, Requests, Scene, Target, Timing,
    TraceRow,
};
use crate::canvas::Painter;
use crate::time::{FrameLog, FrameSample, GameClock, Meter};
use std::time::Duration;

/// Steps that cost more than they simulate get this long each frame, so keys are still answered.
const STEP_BUDGET: Duration = Duration::from_millis(100);
/// How long the banner says so afterwards.
const OVERLOAD_SHOWN: Duration = Duration::from_secs(1);

/// The scenes of a game.
pub struct Stage {
    pub scenes: Vec<Box<dyn Scene>>,
    /// Its actions lead to the scenes, in the same order.
    pub menu: Option<Control>,
    pub current: usize,
}

impl Stage {
    pub fn single(scene: impl Scene + 'static) -> Self {
        Self { scenes: vec![Box::new(scene)], menu: None, current: 0 }
    }
}

pub struct Game {
    stage: Stage,
    /// Game time when the scene was entered.
    entered: Duration,
    /// What the player chose; a scene may pin something else.
    timing: Timing,
    clock: GameClock,
    pacing: Pacing,
    keymap: Keymap,
    keyboard: HeldKeys,
    asked: Asked,
    camera: Camera,
    meter: Meter,
    log: FrameLog,
    costs: Costs,
    notices: Notices,
    help: bool,
    panel: bool,
    muted: bool,
    failure: Option<anyhow::Error>,
    overloaded_until: Duration,
    frames: u64,
    now: Duration,
}

/// What this frame's keys asked for.
#[derive(Default)]
struct Asked {
    of_scene: Vec<Action>,
    of_host: Requests,
    single_steps: u32,
}

impl Game {
    pub fn new(stage: Stage, options: LoopOptions, keymap: Keymap) -> Self {
        let mut clock = GameClock::new(options.timing.strategy, options.timing.tick_rate);
        clock.set_scale(options.time_scale);
        Self {
            stage,
            entered: Duration::ZERO,
            timing: options.timing,
            clock,
            pacing: Pacing::new(&options),
            keymap,
            keyboard: HeldKeys::default(),
            asked: Asked::default(),
            camera: Camera::HOME,
            meter: Meter::default(),
            log: FrameLog::default(),
            costs: Costs::default(),
            notices: Notices::default(),
            help: false,
            panel: false,
            muted: options.muted,
            failure: None,
            overloaded_until: Duration::ZERO,
            frames: 0,
            now: Duration::ZERO,
        }
    }

    /// Runs one frame, and draws it if there is anything to draw into.
    pub fn frame(&mut self, input: FrameInput, screen: Option<(&mut Painter, Target)>) -> Report {
        self.now = input.now;
        self.pacing.display = input.display;
        self.notices.advance(input.now);

        self.asked = Asked::default();
        for &event in input.events {
            self.handle(event);
        }
        self.advance_clocks(input.slept);

        let paused = self.clock.is_paused();
        self.call_scene(0, Scene::frame_start);
        self.note_resume(paused);
        let started = (input.stopwatch)();
        let steps = self.run_steps(input.stopwatch);
        let stepped = (input.stopwatch)();
        // A run that starts under the help must not be flown blind.
        self.help &= !self.run_is_live();
        if self.frames > 0 && !input.slept {
            self.meter.record(self.clock.frame_time(), steps);
            self.log.record(FrameSample { time: self.clock.frame_time(), steps });
        }
        if let Some((painter, target)) = screen {
            painter.paint(target.pixels, target.size, |canvas| self.draw(canvas));
        }
        // Smoothed, so that the figures can be read.
        self.costs.stepping = (self.costs.stepping * 15 + stepped.saturating_sub(started)) / 16;
        self.costs.drawing = (self.costs.drawing * 15 + (input.stopwatch)().saturating_sub(stepped)) / 16;
        self.call_scene(steps, Scene::frame_end);
        self.report(steps)
    }

    fn advance_clocks(&mut self, slept: bool) {
        let timing = self.outlook().pinned.unwrap_or(self.timing);
        self.clock.set_strategy(timing.strategy, timing.tick_rate);
        self.clock.set_max_delta(timing.max_delta);
        // After the change of strategy, which would drop them.
        (0..self.asked.single_steps).for_each(|_| self.clock.single_step());
        if slept {
            self.clock.start_frame_after_sleep(self.now);
        } else {
            self.clock.start_frame(self.now);
            self.move_camera(self.clock.frame_time().min(GameClock::DEFAULT_MAX_DELTA));
        }
    }

    fn run_steps(&mut self, stopwatch: &dyn Fn() -> Duration) -> u64 {
        let (started, mut steps, mut simulated) = (stopwatch(), 0, Duration::ZERO);
        while let Some(dt) = self.clock.next_step() {
            self.stage.scenes[self.stage.current].step(&self.keyboard.take(&self.keymap), dt);
            steps += 1;
            simulated += dt;

            let spent = stopwatch().saturating_sub(started);
            if spent > STEP_BUDGET && spent.mul_f64(self.clock.scale()) > simulated {
                self.clock.drop_backlog();
                self.overloaded_until = self.now + spent + OVERLOAD_SHOWN;
            }
        }
        steps
    }

    fn call_scene(&mut self, steps: u64, hook: fn(&mut (dyn Scene + 'static), &mut Frame)) {
        let mut frame = Frame {
            pressed: &self.asked.of_scene,
            clock: &mut self.clock,
            notices: &mut self.notices,
            single_steps: self.asked.single_steps,
            steps,
            costs: self.costs,
            muted: self.muted,
            keymap: &self.keymap,
            failure: &mut self.failure,
        };
        hook(self.stage.scenes[self.stage.current].as_mut(), &mut frame);
    }

    fn report(&mut self, steps: u64) -> Report {
        let outlook = self.outlook();
        let row = TraceRow {
            frame: self.frames,
            real: self.now,
            frame_time: self.clock.frame_time(),
            game: outlook.own_time.map_or(self.clock.game_time(), |own| own.shown),
            steps: outlook.own_time.map_or(steps, |own| own.steps),
            ship: outlook.ship,
            strategy: self.clock.strategy(),
            vsync: self.pacing.vsync,
        };
        self.frames += 1;
        Report { row, requests: self.asked.of_host }
    }

    /// When the next frame should start, given when this one was presented.
    pub fn next_start(&mut self, finished: Duration) -> Duration {
        self.clock.next_start(self.pacing.next_start(self.now, finished))
    }

    /// Whether another frame would show nothing new unless an event came first.
    pub fn is_idle(&self) -> bool {
        self.clock.is_paused() && self.notices.is_empty() && !self.camera.is_moving() && self.zoom_held() == 0.0
    }

    /// The error that a scene could not go on after, if there was one.
    pub fn check(&mut self) -> anyhow::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Lets the scene finish what it is writing.
    pub fn close(&mut self) -> anyhow::Result<()> {
        self.stage.scenes[self.stage.current].leave()
    }

    pub fn vsync(&self) -> bool {
        self.pacing.vsync
    }

    pub fn notify(&mut self, text: String) {
        self.notices.post(text);
    }

    pub fn warn(&mut self, text: String) {
        self.notices.warn(text);
    }

    fn scene(&self) -> &dyn Scene {
        self.stage.scenes[self.stage.current].as_ref()
    }

    fn outlook(&self) -> Outlook {
        self.scene().outlook(self.clock.alpha())
    }
}
