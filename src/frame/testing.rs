//! The loop on a virtual clock, for tests of it and of the screens.

use super::{
    App, DisplayInfo, FrameInput, Game, InputEvent, Key, Keymap, LoopOptions, PointerAction, Report, TimedEvent,
    TraceRow,
};
use crate::canvas::{Painter, Size, View};
use crate::geometry::Bounds;
use glam::DVec2;
use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

/// A small picture is quick to draw.
const SMALL: Size = Size { width: 160, height: 90 };

pub struct TestLoop {
    pub game: Game,
    pub now: Rc<Cell<Duration>>,
    /// What a frame takes besides its steps.
    pub frame_time: Duration,
    /// What passes with each look at the stopwatch, which makes any work slow.
    pub work_time: Duration,
    pub quit: bool,
    /// The host slept before the next frame.
    pub slept: bool,
}

impl TestLoop {
    pub fn new(app: impl App + 'static, options: LoopOptions) -> Self {
        Self::with_keys(app, options, Keymap::default())
    }

    pub fn with_keys(app: impl App + 'static, options: LoopOptions, keymap: Keymap) -> Self {
        let game = Game::new(app, options, keymap);
        Self {
            game,
            now: Rc::default(),
            frame_time: Duration::from_millis(20),
            work_time: Duration::ZERO,
            quit: false,
            slept: false,
        }
    }

    pub fn frame(&mut self, events: &[InputEvent]) -> TraceRow {
        let time = self.now.get();
        self.frame_after(&events.iter().map(|event| TimedEvent { time, event: event.clone() }).collect::<Vec<_>>())
    }

    pub fn frame_after(&mut self, events: &[TimedEvent]) -> TraceRow {
        let slept = std::mem::take(&mut self.slept);
        let stopwatch = &|| self.now.replace(self.now.get() + self.work_time);
        let input = FrameInput { now: self.now.get(), slept, events, display: DisplayInfo::default(), stopwatch };
        let Report { row, requests } = self.game.frame(input, None);
        self.quit |= requests.quit;
        self.now.set(self.now.get() + self.frame_time);
        row
    }

    pub fn frames(&mut self, count: u32) -> TraceRow {
        (0..count).map(|_| self.frame(&[])).last().unwrap()
    }

    pub fn hold(&mut self, key: Key) -> TraceRow {
        self.frame(&[InputEvent::Down(key)])
    }

    pub fn tap(&mut self, key: Key) -> TraceRow {
        self.frame(&[InputEvent::Down(key), InputEvent::Up(key)])
    }

    /// One frame for each.
    pub fn taps(&mut self, keys: &[Key]) {
        for &key in keys {
            self.tap(key);
        }
    }

    pub fn click(&mut self, at: DVec2) -> TraceRow {
        self.frame(&[InputEvent::Pointer(PointerAction::Clicked, at), InputEvent::Pointer(PointerAction::Released, at)])
    }

    /// Clicks on the text `label`. If the picture has it more than once, the one that was drawn last is clicked.
    #[track_caller]
    pub fn click_on(&mut self, label: &str) -> TraceRow {
        self.click(self.position_of(label))
    }

    #[track_caller]
    pub fn position_of(&self, label: &str) -> DVec2 {
        let found = self.texts(SMALL).into_iter().rfind(|(text, _)| text.trim().eq_ignore_ascii_case(label));
        let Some((_, area)) = found else { panic!("no {label:?} in: {}", self.text()) };
        View::fit(SMALL).undo(area.centre())
    }

    /// Each piece of text that is in sight in a window of this size, with its area in pixels.
    pub fn texts(&self, size: Size) -> Vec<(String, Bounds)> {
        let mut painter = Painter::default();
        painter.image(size, |canvas| self.game.draw(canvas));
        painter.written
    }

    /// All the text that is in sight, joined by spaces.
    pub fn text(&self) -> String {
        self.texts(SMALL).into_iter().map(|(text, _)| text).collect::<Vec<_>>().join(" ")
    }
}
