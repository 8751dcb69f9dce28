//! The public way to put a scene of your own into the loop.

use super::commands::TIMING_HINTS;
use super::{App, Control, Drawing, Event, Frame, Info, Input};
use crate::canvas::Canvas;
use crate::frame::commands::LoopKeys;
use std::time::Duration;

/// One screen of a game. Each frame the loop calls [`frame_start`](Self::frame_start), then
/// [`step`](Self::step) any number of times, then [`draw`](Self::draw) and
/// [`frame_end`](Self::frame_end).
pub trait Scene {
    /// The scene's keys, for the hint line and the help. They win over the loop's own.
    fn controls(&self) -> &[Control] {
        &[]
    }

    /// Runs once a frame, before the steps. Single key presses belong here.
    fn frame_start(&mut self, _frame: &mut Frame) {}

    /// Advances the world by `dt`.
    fn step(&mut self, input: &Input, dt: Duration);

    /// Draws the world `alpha` of the way from before the last step (0) to after it (1). It is
    /// skipped while the window is hidden, and repeated for a repaint or a screenshot.
    fn draw(&self, canvas: &mut Canvas, alpha: f64);

    /// Runs once a frame, after drawing.
    fn frame_end(&mut self, _frame: &mut Frame) {}

    /// Text for the right end of the status line.
    fn status(&self) -> String {
        String::new()
    }
}

/// A library user's scene, as the loop's app.
pub struct UserScene<S>(pub S);

impl<S: Scene> App for UserScene<S> {
    fn info(&self, _paused: bool) -> Info {
        let (controls, status) = (self.0.controls().into(), Some(self.0.status()));
        let loop_keys = LoopKeys::WithPointerCamera;
        Info { controls, status, loop_keys, more_hints: TIMING_HINTS.into(), ..Info::default() }
    }

    /// A scene asks [`Frame::pressed`] instead.
    fn handle(&mut self, _: Event, _: &mut Frame) -> bool {
        false
    }

    fn update(&mut self, frame: &mut Frame) {
        self.0.frame_start(frame);
        while let Some(step) = frame.next_step() {
            self.0.step(&step.input, step.dt);
        }
    }

    fn draw(&self, canvas: &mut Canvas, drawing: Drawing) {
        self.0.draw(canvas, drawing.alpha);
    }

    fn after_draw(&mut self, frame: &mut Frame) {
        self.0.frame_end(frame);
    }
}
