//! The loop that runs one frame of any scene, with the keys and overlays that all scenes share.

mod emitter;
mod exchange;
mod game;
mod input;
mod job;
mod options;
mod overlay;
mod pacing;
mod scene;
mod screen;
mod state;
#[cfg(test)]
pub mod testing;

pub use emitter::{Emitter, Subscription};
pub use exchange::{
    Cue, DisplayInfo, FrameInput, HostRequests, InputEvent, PixelBuffer, PresentMode, Report, TraceRow,
};
pub use game::Game;
pub use input::{Action, Control, Input, Key, Keymap, PadButton, actions};
pub use job::{Job, Jobs};
pub use options::{LoopOptions, Timing};
pub use overlay::frame_log::p99;
pub use overlay::hud;
pub use overlay::panel::milliseconds;
pub use scene::{Scene, UserScene};
pub use screen::{Drawing, Needs, OwnTime, Pointer, Request, Screen, Session, Shown, SingleScreen};
pub use state::{Costs, Frame};
