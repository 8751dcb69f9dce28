//! The loop that runs one frame of any scene, with the keys and overlays that all scenes share.

pub mod actions;
mod exchange;
mod game;
pub mod hud;
mod input;
mod key;
mod notices;
mod pacing;
mod scene;

pub use actions::{Action, Control, Keymap};
pub use exchange::{Cue, Display, Event, FrameInput, PresentMode, Report, Requests, Row, Target};
pub use game::{Game, LoopOptions};
pub use input::Input;
pub use key::Key;
pub use scene::{Frame, Scene};
