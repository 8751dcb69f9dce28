//! The loop that runs one frame of any scene, with the keys and overlays that all scenes share.

pub mod actions;
mod camera;
mod emitter;
mod exchange;
mod game;
pub mod hud;
mod input;
mod key;
mod notices;
mod options;
mod pacing;
mod panel;
mod scene;

pub use actions::{Action, Control, Keymap};
pub use emitter::{Emitter, Subscription};
pub use exchange::{Cue, DisplayInfo, FrameInput, InputEvent, PresentMode, Report, Requests, Target, TraceRow};
pub use game::{Game, Stage};
pub use input::Input;
pub use key::Key;
pub use options::{LoopOptions, Timing};
pub use scene::{Costs, Frame, Outlook, OwnTime, Scene};
