//! What a scene is, and what it may ask of the loop.

use super::{Action, Control, Input};
use crate::canvas::Canvas;
use crate::geometry::Pose;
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

    /// Draws the world `alpha` of the way from before the last step (0) to after it (1).
    fn draw(&self, canvas: &mut Canvas, alpha: f64);

    /// Runs once a frame, after drawing.
    fn frame_end(&mut self, _frame: &mut Frame) {}

    /// The pose for the trace.
    #[doc(hidden)]
    fn ship(&self, _alpha: f64) -> Option<Pose> {
        None
    }
}

/// The frame in progress.
pub struct Frame<'a> {
    pub(super) pressed: &'a [Action],
}

impl Frame<'_> {
    /// Whether the action's key went down since the previous frame.
    pub fn pressed(&self, action: Action) -> bool {
        self.pressed.contains(&action)
    }
}
