//! The game's own screens: what the loop asks of them, and what they may ask of it.

use super::actions::TIMING_HINTS;
use super::{Action, Control, Frame, Input, Keymap, Timing};
use crate::canvas::Canvas;
use crate::geometry::Pose;
use anyhow::Result;
use glam::DVec2;
use std::time::Duration;

/// One layer of the stack. Only the top one runs. Each frame it gets its presses and clicks in
/// order, then `frame_start`, any number of steps, `draw` and `frame_end`.
pub trait Screen {
    /// Its keys, for the bindings, the hint line and the help. They win over the loop's own.
    fn controls(&self, paused: bool) -> &[Control];

    fn needs(&self) -> Needs {
        Needs::default()
    }

    /// The key of one of its actions went down.
    fn press(&mut self, _action: Action, _frame: &mut Frame) -> Request {
        Request::Stay
    }

    /// The pointer moved or clicked. `None` leaves it to the camera.
    fn point(&mut self, _pointer: Pointer, _frame: &mut Frame) -> Option<Request> {
        None
    }

    fn frame_start(&mut self, _frame: &mut Frame) {}

    fn step(&mut self, _input: &Input, _dt: Duration) {}

    fn draw(&self, canvas: &mut Canvas, drawing: Drawing);

    fn frame_end(&mut self, _frame: &mut Frame) -> Request {
        Request::Stay
    }

    /// Text for the right end of the status line.
    fn status(&self, _keymap: &Keymap) -> String {
        String::new()
    }

    fn shown(&self, _alpha: f64) -> Shown {
        Shown::default()
    }

    /// It is leaving the stack, and finishes what it is writing.
    fn close(&mut self) -> Result<()> {
        Ok(())
    }
}

/// What a screen wants the loop to do.
#[must_use]
pub enum Request {
    Stay,
    /// Shows another screen, from which Escape comes back to this one.
    Open(Box<dyn Screen>),
    /// Shows another screen instead of this one.
    Replace(Box<dyn Screen>),
    /// Does what the scene's number key does.
    EnterScene(Action),
    /// Closes this screen. On the first one, that quits.
    Back,
    /// The same, and presses this action on the screen below.
    BackAndPress(Action),
    Resume,
    /// Resumes with the camera reset, for a new attempt.
    Restart,
}

/// How the loop must treat a screen just now.
#[derive(Clone, Copy, Debug)]
pub struct Needs {
    /// The number key that leads to it. A screen with none belongs to the scene below it.
    pub scene: Option<Action>,
    /// The timing that it must run under, whatever the player chose.
    pub timing: Option<Timing>,
    /// A run is under way that a slip of the finger must not spoil. These actions, the number keys
    /// and the mouse's camera wait for a pause; Escape, the help and a loss of focus bring one.
    pub protected_run: Option<&'static [Action]>,
    /// The loop's controls that the hint line offers after the screen's own.
    pub shared_hints: &'static [Control],
    /// Whether the hint line offers the number keys. With the game's look it never does.
    pub hints_scene_keys: bool,
    /// It draws its own top line and pause menu, so the status line and the banner give way.
    pub game_look: bool,
    /// Nothing on it moves until an event comes, so it needs no frames.
    pub still: bool,
    /// It has work that needs frames, even while the game is paused.
    pub busy: bool,
    /// It gets keys even while Ctrl, Alt or Super is down.
    pub takes_chords: bool,
}

impl Default for Needs {
    fn default() -> Self {
        Self {
            scene: None,
            timing: None,
            protected_run: None,
            shared_hints: TIMING_HINTS,
            hints_scene_keys: true,
            game_look: false,
            still: false,
            busy: false,
            takes_chords: false,
        }
    }
}

/// What the picture shows, for the trace and the camera.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shown {
    pub ship: Option<Pose>,
    /// For a screen that steps by a clock of its own.
    pub own_time: Option<OwnTime>,
}

#[derive(Clone, Copy, Debug)]
pub struct OwnTime {
    pub moment: Duration,
    pub steps_in_frame: u64,
}

/// What a screen needs to know to draw itself.
#[derive(Clone, Copy)]
pub struct Drawing<'a> {
    /// How far to draw from before the last step (0) to after it (1).
    pub alpha: f64,
    pub keymap: &'a Keymap,
    /// The height of a screen's own top line, which moves down while the status line shows.
    pub top_line: f64,
    pub shows_pause_menu: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    /// In field units, for what is fixed to the screen.
    pub on_screen: DVec2,
    /// The place in the world that the camera shows there.
    pub on_field: DVec2,
    pub clicked: bool,
}

/// What outlives the screens: the number keys that build them, and work in the background.
pub trait Session {
    fn scene_keys(&self) -> &[Control] {
        &[]
    }

    /// Builds the scene that one of the number keys leads to.
    fn build(&self, _scene: Action) -> Option<Box<dyn Screen>> {
        None
    }

    /// A file was dropped on the window.
    fn open_file(&self, _path: std::path::PathBuf) {}

    /// It may give a screen to show, as for a dropped file that has been read.
    fn frame_end(&self, _frame: &mut Frame) -> Option<Box<dyn Screen>> {
        None
    }

    fn is_busy(&self) -> bool {
        false
    }

    /// The game is over. Waits for whatever must not be lost.
    fn close(&self) {}
}

/// The session of a program with one screen.
pub struct SingleScreen;

impl Session for SingleScreen {}
