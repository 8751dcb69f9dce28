//! A small game, and an exact game loop to lift into your own.

pub mod time;

#[cfg(feature = "app")]
mod canvas;
#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "app")]
mod files;
#[cfg(feature = "app")]
mod frame;
#[cfg(feature = "app")]
mod geometry;
#[cfg(feature = "app")]
mod host;
#[cfg(feature = "app")]
mod scenes;
#[cfg(feature = "app")]
mod world;

#[cfg(feature = "app")]
pub use {
    frame::{Emitter, Subscription},
    geometry::{FIELD, Pose},
    glam::DVec2,
};

/// What the binary and the benchmarks need. It may change in any release.
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod internal {
    pub use crate::canvas::{Color, Discs, Painter, Pixel, Size};
    pub use crate::cli::main;
    pub use crate::files::ship::built_in as built_in_ship;
    pub use crate::frame::{Display, Event, FrameInput, Game, Key, Keymap, LoopOptions, Stage, Target, Timing};
    pub use crate::geometry::Random;
    pub use crate::scenes::{fly::Fly, swarm::SwarmScene, tape::Tape};
    pub use crate::world::Flight;
}

/// Property tests run the same cases every time.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(60), failure_persistence: None, ..Config::default() }
}
