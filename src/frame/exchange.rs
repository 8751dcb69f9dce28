//! What passes between the loop and its host.

use super::{Key, PadButton, PointerAction};
use crate::canvas::{Pixel, Size};
use crate::geometry::Pose;
use crate::time::{Rate, Strategy};
use glam::DVec2;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(all(target_os = "linux", not(feature = "gamepad")), expect(dead_code, reason = "nothing reads a gamepad"))]
pub enum InputEvent {
    Down(Key),
    Up(Key),
    /// A letter, as the keyboard's layout makes it.
    Typed(char),
    PadDown(PadButton),
    PadUp(PadButton),
    /// A gamepad that was in use is gone.
    PadUnplugged,
    /// The player's layout has this symbol on this key.
    Printed(Key, char),
    FocusLost,
    /// The picture stopped for a moment, through no fault of the player's.
    Interrupted,
    /// What the pointer did, and where on the screen in field units. The loop turns a move into a drag by itself.
    Pointer(PointerAction, DVec2),
    FileDropped(PathBuf),
    CloseRequested,
}

/// An event, with the real time at which it arrived, or for which a key script has it.
#[derive(Clone, Debug, PartialEq)]
pub struct TimedEvent {
    pub time: Duration,
    pub event: InputEvent,
}

/// How pictures reach the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PresentMode {
    #[default]
    Headless,
    Software,
    /// Waits for the display, if the driver keeps its word.
    Fifo,
    Immediate,
    Mailbox,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct DisplayInfo {
    pub mode: PresentMode,
    /// The refresh rate that the system claims.
    pub reported: Option<Rate>,
    pub fullscreen: bool,
}

/// What the host gives each frame.
#[derive(Clone, Copy)]
pub struct FrameInput<'a> {
    pub now: Duration,
    /// The host slept since the previous frame, so that time is not the game's.
    pub slept: bool,
    pub events: &'a [TimedEvent],
    pub display: DisplayInfo,
    /// A clock to measure costs with.
    pub stopwatch: &'a dyn Fn() -> Duration,
}

/// Pixels to draw a frame into.
pub struct PixelBuffer<'a> {
    pub pixels: &'a mut [Pixel],
    pub size: Size,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct HostRequests {
    pub toggle_fullscreen: bool,
    pub screenshot: bool,
    pub quit: bool,
}

/// One row of the trace.
#[derive(Clone, Copy, Debug)]
pub struct TraceRow {
    pub frame: u64,
    pub real: Duration,
    pub frame_time: Duration,
    pub game: Duration,
    pub steps: u64,
    pub ship: Option<Pose>,
    pub strategy: Strategy,
    pub vsync: bool,
}

/// What the host gets back.
pub struct Report {
    pub row: TraceRow,
    pub requests: HostRequests,
}
