//! The loop that runs one frame of any scene, with the keys and overlays that all scenes share.

pub mod actions;
mod camera;
mod emitter;
mod exchange;
mod frame_log;
mod game;
pub mod hud;
mod input;
mod job;
mod key;
mod key_labels;
mod keymap;
mod low_latency;
mod meter;
mod notices;
mod options;
mod pacing;
mod panel;
mod refresh;
mod scene;
mod screen;
mod state;
mod switch;
#[cfg(test)]
pub mod testing;

pub use actions::{Action, Control};
pub use emitter::{Emitter, Subscription};
pub use exchange::{Cue, DisplayInfo, FrameInput, HostRequests, InputEvent, PresentMode, Report, Target, TraceRow};
pub use frame_log::p99;
pub use game::Game;
pub use input::Input;
pub use job::{Job, Jobs};
pub use key::Key;
pub use keymap::Keymap;
pub use options::{LoopOptions, Timing};
pub use panel::milliseconds;
pub use scene::{Scene, UserScene};
pub use screen::{Drawing, Needs, OwnTime, Pointer, Request, Screen, Session, Shown, SingleScreen};
pub use state::{Costs, Frame};
pub use switch::PadButton;
