//! Actions, and the table that drives the bindings, the hint line and the help.

use super::{Key, PadButton};

/// Something that a key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub(crate) name: &'static str,
    pub(crate) key: Key,
    pub(crate) pad: Option<PadButton>,
}

impl Action {
    /// An action with a name of its own, and the key that does it.
    pub const fn new(name: &'static str, key: Key) -> Self {
        Self { name, key, pad: None }
    }

    /// Where two actions of a screen have one button, the first among its controls gets it.
    pub(crate) const fn on_pad(self, button: PadButton) -> Self {
        Self { pad: Some(button), ..self }
    }
}

/// Actions that belong together, such as four directions: one row of the help.
#[derive(Clone, Copy, Debug)]
pub struct Control {
    pub(crate) actions: &'static [Action],
    pub(crate) help: &'static str,
    pub(crate) hint: Option<&'static str>,
}

impl Control {
    /// `help` says what the actions do.
    pub const fn new(actions: &'static [Action], help: &'static str) -> Self {
        Self { actions, help, hint: None }
    }

    /// Puts it on the hint line too, under a word or two.
    pub const fn hinted(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }

    pub(crate) const fn unhinted(self) -> Self {
        Self { hint: None, ..self }
    }
}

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
pub const HELP_CONTROL: Control = Control::new(&[HELP], "this help").hinted("help");

/// What the hint line offers where the player chooses the timing.
pub const TIMING_HINTS: &[Control] = &[VSYNC_CONTROL, STRATEGY_CONTROL, HELP_CONTROL];
/// What it offers where the screen does. Pausing is then of more use.
pub const PAUSE_HINTS: &[Control] = &[Control::new(&[PAUSE], "pause").hinted("pause"), HELP_CONTROL];
/// What it offers during a run, and on the screens around one.
pub const RUN_HINTS: &[Control] = &[Control::new(&[ESCAPE], "").hinted("pause")];
pub const BACK_HINTS: &[Control] = &[Control::new(&[ESCAPE], "").hinted("leave"), HELP_CONTROL];

/// The controls that every scene has.
pub const GLOBAL: &[Control] = &[
    VSYNC_CONTROL,
    STRATEGY_CONTROL,
    Control::new(&[CAP], "next frame cap"),
    Control::new(&[LAG], "next added lag"),
    Control::new(&[STALL], "stall for a second"),
    Control::new(&[PANEL], "timing panel"),
    Control::new(&[PAUSE, STEP], "pause; one step"),
    Control::new(&[SLOWER, FASTER, NORMAL_SPEED], "half, double, normal speed"),
    Control::new(&[ZOOM_IN, ZOOM_OUT, CAMERA_HOME], "zoom in, out; reset the camera"),
    Control::new(&[MUTE], "sound off, on"),
    HELP_CONTROL,
    Control::new(&[FULLSCREEN], "fullscreen; so is Alt+Enter"),
    Control::new(&[SCREENSHOT], "screenshot"),
    Control::new(&[ESCAPE], "pause a run; go back; quit"),
];
