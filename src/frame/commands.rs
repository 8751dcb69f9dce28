//! The loop's own keys, and which of them a screen has.

use super::{Action, Control, Key, PadButton};

pub const VSYNC: Action = Action::new("vsync", Key::V);
pub const STRATEGY: Action = Action::new("strategy", Key::T);
pub const CAP: Action = Action::new("frame-cap", Key::F);
pub const LAG: Action = Action::new("lag", Key::L);
pub const STALL: Action = Action::new("stall", Key::K);
pub const PAUSE: Action = Action::new("pause", Key::P).on_pad(PadButton::Start);
pub const STEP: Action = Action::new("single-step", Key::Period);
pub const SLOWER: Action = Action::new("slower", Key::Minus);
pub const FASTER: Action = Action::new("faster", Key::Equal);
pub const NORMAL_SPEED: Action = Action::new("normal-speed", Key::Digit0);
pub const ZOOM_IN: Action = Action::new("zoom-in", Key::PageUp);
pub const ZOOM_OUT: Action = Action::new("zoom-out", Key::PageDown);
pub const CAMERA_HOME: Action = Action::new("reset-camera", Key::Home);
pub const PANEL: Action = Action::new("timing-panel", Key::G);
pub const MUTE: Action = Action::new("mute", Key::M);
pub const HELP: Action = Action::new("help", Key::F1).on_pad(PadButton::Select);
pub const FULLSCREEN: Action = Action::new("fullscreen", Key::F11);
pub const SCREENSHOT: Action = Action::new("screenshot", Key::F12);
pub const ESCAPE: Action = Action::new("quit", Key::Escape).on_pad(PadButton::East);

pub const VSYNC_CONTROL: Control = Control::new(&[VSYNC], "vsync on, off").hinted("vsync");
const STRATEGY_CONTROL: Control = Control::new(&[STRATEGY], "next timing strategy").hinted("timing");
pub const ZOOM_CONTROL: Control = Control::new(&[ZOOM_IN, ZOOM_OUT, CAMERA_HOME], "zoom in, out; reset the view");
pub const HELP_CONTROL: Control = Control::new(&[HELP], "this help").hinted("help");

/// What the hint line offers where the player chooses the timing.
pub const TIMING_HINTS: &[Control] = &[VSYNC_CONTROL, STRATEGY_CONTROL, HELP_CONTROL];

/// These keys disturb the timing or the view on purpose, so only the screens that demonstrate the loop have them.
pub const TIMING_CONTROLS: &[Control] = &[
    STRATEGY_CONTROL,
    Control::new(&[CAP], "next frame cap"),
    Control::new(&[LAG], "next added lag"),
    Control::new(&[STALL], "stall for a second"),
    Control::new(&[PAUSE, STEP], "pause; one step"),
    Control::new(&[SLOWER, FASTER, NORMAL_SPEED], "half, double, normal speed"),
    ZOOM_CONTROL,
];

const BASIC_CONTROLS: &[Control] = &[
    Control::new(&[PANEL], "show the frame rate"),
    Control::new(&[MUTE], "sound off, on"),
    HELP_CONTROL,
    Control::new(&[FULLSCREEN], "fullscreen; so is Alt+Enter"),
    Control::new(&[SCREENSHOT], "screenshot"),
    Control::new(&[ESCAPE], "pause or resume a run; go back"),
];

/// The loop's keys that work on a screen. Each value has all the keys of those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LoopKeys {
    Basic,
    #[default]
    WithVsync,
    WithTiming,
    /// The wheel zooms the camera too, and a drag pans it.
    WithPointerCamera,
}

impl LoopKeys {
    pub fn has_timing(self) -> bool {
        self >= Self::WithTiming
    }

    /// `Game::obey` says what each of these controls does.
    pub fn controls(self) -> Vec<Control> {
        let vsync = (self >= Self::WithVsync).then_some(&VSYNC_CONTROL);
        let timing = TIMING_CONTROLS.iter().filter(|_| self.has_timing());
        vsync.into_iter().chain(timing).chain(BASIC_CONTROLS).copied().collect()
    }
}
