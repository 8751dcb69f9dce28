//! The loop, with the keys and overlays that everything in it shares. Start at `game.rs`.

mod app;
pub mod commands;
mod emitter;
mod events;
mod exchange;
mod game;
mod input;
mod obey;
mod options;
mod overlay;
mod pacing;
mod scene;
mod state;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

pub use app::{App, Drawing, Event, HowToPlay, Info, Pointer, PointerAction};
pub use emitter::{Emitter, Subscription};
pub use exchange::{
    DisplayInfo, FrameInput, HostRequests, InputEvent, PixelBuffer, PresentMode, Report, TimedEvent, TraceRow,
};
pub use game::Game;
pub use input::{Action, Binding, Control, Input, Key, KeyOrButton, Keymap, PadButton, command_for, controls_of};
pub use options::{LoopOptions, PresenterChoice, Timing};
pub use overlay::{Camera, Notices, hud, milliseconds, p99};
pub use pacing::render_scale::RenderScale;
pub use scene::{Scene, UserScene};
pub use state::{Costs, Frame, OwnTime};
