//! The loop: one frame, the same in a window and headless.

use super::actions::{self, GLOBAL};
use super::hud::{self, HelpColumn};
use super::input::Keyboard;
use super::notices::Notices;
use super::pacing::Pacing;
use super::{Action, Event, Frame, FrameInput, Keymap, Report, Requests, Row, Scene, Target};
use crate::canvas::{Canvas, Painter};
use crate::time::{GameClock, Meter, Rate, Strategy};
use std::time::Duration;

/// How the loop starts out.
#[derive(Clone, Copy, Debug)]
pub struct LoopOptions {
    pub strategy: Strategy,
    pub tick_rate: Rate,
    pub max_delta: Option<Duration>,
    pub vsync: bool,
    pub cap: Option<Rate>,
}

impl Default for LoopOptions {
    fn default() -> Self {
        let max_delta = Some(GameClock::DEFAULT_MAX_DELTA);
        Self { strategy: Strategy::Fixed, tick_rate: Rate::from_hz(60), max_delta, vsync: true, cap: None }
    }
}

pub struct Game {
    scene: Box<dyn Scene>,
    clock: GameClock,
    keymap: Keymap,
    keyboard: Keyboard,
    pressed: Vec<Action>,
    pacing: Pacing,
    meter: Meter,
    notices: Notices,
    help: bool,
    frames: u64,
    now: Duration,
}

impl Game {
    pub fn new(scene: Box<dyn Scene>, options: LoopOptions, keymap: Keymap) -> Self {
        let mut clock = GameClock::new(options.strategy, options.tick_rate);
        clock.set_max_delta(options.max_delta);
        Self {
            scene,
            clock,
            keymap,
            keyboard: Keyboard::default(),
            pressed: Vec::new(),
            pacing: Pacing::new(options.vsync, options.cap),
            meter: Meter::default(),
            notices: Notices::default(),
            help: false,
            frames: 0,
            now: Duration::ZERO,
        }
    }

    /// Runs one frame, and draws it if there is anything to draw into.
    pub fn frame(&mut self, input: FrameInput, screen: Option<(&mut Painter, Target)>) -> Report {
        let mut requests = Requests::default();
        self.now = input.now;
        self.pacing.display = input.display;
        self.notices.advance(input.now);
        self.pressed.clear();
        for &event in input.events {
            self.handle(event, &mut requests);
        }
        match input.slept {
            true => self.clock.start_frame_after_sleep(input.now),
            false => self.clock.start_frame(input.now),
        }
        self.scene.frame_start(&mut Frame { pressed: &self.pressed });
        let mut steps = 0;
        while let Some(dt) = self.clock.next_step() {
            self.scene.step(&self.keyboard.take(&self.keymap), dt);
            steps += 1;
        }
        if self.frames > 0 && !input.slept {
            self.meter.record(self.clock.frame_time(), steps);
        }
        if let Some((painter, target)) = screen {
            painter.paint(target.pixels, target.size, |canvas| self.draw(canvas));
        }
        self.scene.frame_end(&mut Frame { pressed: &self.pressed });
        let row = Row {
            frame: self.frames,
            real: input.now,
            frame_time: self.clock.frame_time(),
            game: self.clock.shown_time(),
            steps,
            ship: self.scene.ship(self.clock.alpha()),
            strategy: self.clock.strategy(),
            vsync: self.pacing.vsync,
        };
        self.frames += 1;
        Report { row, requests }
    }

    /// When the next frame should start, given when this one was presented.
    pub fn next_start(&mut self, finished: Duration) -> Duration {
        self.pacing.next_start(self.now, finished)
    }

    pub fn vsync(&self) -> bool {
        self.pacing.vsync
    }

    pub fn notify(&mut self, text: String) {
        self.notices.post(text);
    }

    pub fn warn(&mut self, text: String) {
        log::warn!("{text}");
        self.notices.post(text);
    }

    fn handle(&mut self, event: Event, requests: &mut Requests) {
        match event {
            Event::Down(key) if self.keyboard.press(key) => {
                if let Some(action) = self.keymap.action(key, self.scene.controls()) {
                    return self.pressed.push(action);
                }
                match self.keymap.action(key, GLOBAL) {
                    Some(actions::VSYNC) => self.pacing.vsync ^= true,
                    Some(actions::HELP) => self.help ^= true,
                    Some(actions::FULLSCREEN) => requests.toggle_fullscreen ^= true,
                    Some(actions::SCREENSHOT) => requests.screenshot = true,
                    Some(actions::QUIT) => requests.quit |= !std::mem::take(&mut self.help),
                    _ => {}
                }
            }
            Event::Down(_) => {}
            Event::Up(key) => self.keyboard.release(key),
            Event::FocusLost => self.keyboard = Keyboard::default(),
        }
    }

    /// Draws the last frame's picture. It changes nothing, so it may be called again.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.scene.draw(canvas, self.clock.alpha());
        let status = format!(
            "{:.0} fps  {:.0} ups  {:.2} ms  {}  {}",
            self.meter.frames_per_second(),
            self.meter.steps_per_second(),
            self.meter.frame_time().as_secs_f64() * 1e3,
            self.clock.strategy().name(),
            self.pacing.describe_vsync(),
        );
        hud::draw_status(canvas, &status, "");
        hud::draw_hints(canvas, self.scene.controls().iter().chain(GLOBAL), &self.keymap);
        if self.help {
            let column = |title, controls| HelpColumn::new(title, controls, &self.keymap);
            hud::draw_help(canvas, [column("Here", self.scene.controls()), column("Everywhere", GLOBAL)]);
        }
        self.notices.draw(canvas);
    }
}
