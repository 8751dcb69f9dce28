//! The public way to put a scene of your own into the loop.

use super::{Control, Drawing, Frame, Input, Keymap, Needs, Request, Screen};
use crate::canvas::Canvas;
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

/// A library user's scene, as a screen of the loop.
pub struct UserScene<S>(pub S);

impl<S: Scene> Screen for UserScene<S> {
    fn controls(&self, _paused: bool) -> &[Control] {
        self.0.controls()
    }

    /// A scene may read a modifier through an action that it does not list, so the loop cannot tell.
    fn needs(&self) -> Needs {
        Needs { takes_chords: true, ..Needs::default() }
    }

    fn frame_start(&mut self, frame: &mut Frame) {
        self.0.frame_start(frame);
    }

    fn step(&mut self, input: &Input, dt: Duration) {
        self.0.step(input, dt);
    }

    fn draw(&self, canvas: &mut Canvas, drawing: Drawing) {
        self.0.draw(canvas, drawing.alpha);
    }

    fn frame_end(&mut self, frame: &mut Frame) -> Request {
        self.0.frame_end(frame);
        Request::Stay
    }

    fn status(&self, _: &Keymap) -> String {
        self.0.status()
    }
}
