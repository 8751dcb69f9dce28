//! What the loop runs: the game's screens, or a library user's scene.

use super::{Action, Control, Frame, KeyOrButton, Keymap, Timing};
use crate::canvas::Canvas;
use crate::frame::commands::LoopKeys;
use glam::DVec2;
use std::ops::Range;
use std::path::Path;

/// Each frame, the loop calls `handle` for each event, and then `update`, `draw` and `after_draw`.
pub trait App {
    fn info(&self, paused: bool) -> Info;

    /// Returns false to leave the event to the loop, which has keys and a camera of its own.
    fn handle(&mut self, event: Event, frame: &mut Frame) -> bool;

    /// Takes the frame's steps from [`Frame::next_step`].
    fn update(&mut self, frame: &mut Frame);

    /// Drawing must change nothing, since the loop may skip it or repeat it.
    fn draw(&self, canvas: &mut Canvas, drawing: Drawing);

    fn after_draw(&mut self, _frame: &mut Frame) {}

    /// The program ends. Whatever is being written must be finished now.
    fn close(&mut self, _frame: &mut Frame) {}
}

/// What the loop needs to know to hand out keys and steps, and to draw its overlay.
#[derive(Default)]
pub struct Info {
    /// The keys of what is on the screen. They win over all others.
    pub controls: Vec<Control>,
    /// The keys that the app has on all its screens. They win over the loop's own.
    pub controls_everywhere: Vec<Control>,
    /// What the hint line offers after `controls`.
    pub more_hints: Vec<Control>,
    /// Rows of the help for what is no action: the keys, and what they do.
    pub more_help: &'static [(&'static str, &'static str)],
    /// What the help begins with, on the screen of a game.
    pub how_to_play: Option<HowToPlay>,
    pub loop_keys: LoopKeys,
    /// The right end of the status line. With none, that line shows only when the player asks for it.
    pub status: Option<String>,
    /// While the status line is hidden, its corner shows the frame rate and whether vsync is on.
    pub shows_frame_rate: bool,
    /// The timing that it must run under, whatever the player chose.
    pub timing: Option<Timing>,
    /// A factor by which the app slows the game, on top of the time scale that the player has chosen.
    pub slowed_to: Option<f64>,
    /// Each key counts from the step in whose time it arrived. Otherwise it counts from its frame's first step.
    pub uses_key_timestamps: bool,
    /// Otherwise a click on a hint presses its key.
    pub ignores_clicks_on_hints: bool,
    /// Every press comes as [`Event::AnyKey`], and does nothing else.
    pub wants_any_key: bool,
    /// A text field is open, so the keys that type characters trigger no actions.
    pub takes_text: bool,
    /// The app's own picture shows that the game is paused, so the loop leaves out its banner.
    pub shows_pause: bool,
    /// The heights of a row of buttons or words near the bottom, which notices leave in sight.
    pub keep_clear: Range<f64>,
}

#[derive(Clone, Copy)]
pub struct HowToPlay {
    /// Draws a picture of the game around a point. It may be 300 units wide and 110 high.
    pub draw: fn(&mut Canvas, DVec2),
    pub lines: [&'static str; 3],
}

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// The key of an action went down: one of the app's, or one of the loop's own.
    Pressed(Action),
    /// A letter, as the keyboard's layout makes it. It comes just before its key's `Pressed`.
    Typed(char),
    /// Any key or button went down. This is sent only while `Info::wants_any_key` is set.
    AnyKey(KeyOrButton),
    Pointer(Pointer),
    /// The player cannot see or steer just now: the focus, the picture or the gamepad is gone.
    Interrupted,
    FileDropped(&'a Path),
    /// The player has asked to close the window. If the app does not take this event, the loop ends.
    CloseRequested,
}

#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub action: PointerAction,
    /// The pointer's position in field units, ignoring the camera.
    pub on_screen: DVec2,
    /// The point of the world that the camera shows under the pointer.
    pub on_field: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointerAction {
    Moved,
    Clicked,
    /// The pointer moved while its left button was down.
    Dragged,
    Released,
    RightClicked,
    RightReleased,
    /// The wheel turned by this many clicks, away from the user if the number is positive.
    Wheel(f64),
}

/// What an app needs to know to draw itself.
#[derive(Clone, Copy)]
pub struct Drawing<'a> {
    /// How far to draw from before the last step (0) to after it (1).
    pub alpha: f64,
    pub keymap: &'a Keymap,
    /// The height for a top line of its own, which moves down while the status line shows.
    pub top_line: f64,
}
