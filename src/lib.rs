//! A small game, and an exact game loop to lift into your own.
//!
//! - [`time`] is the loop's arithmetic: strategies, the display lock, timelines and pacing. With
//!   `default-features = false` it is the whole crate, and has no dependencies.
//! - With the default feature `app`, `run` shows a `Scene` of your own in deltaship's window, with
//!   its keys for vsync, pause, slow motion and the timing panel.
//!
//! The `examples` folder has one idea to a file.

#![warn(missing_docs)]

pub mod time;

#[cfg(feature = "app")]
mod audio;
#[cfg(feature = "app")]
mod canvas;
#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "app")]
mod diagnosis;
#[cfg(feature = "app")]
mod files;
#[cfg(feature = "app")]
mod frame;
#[cfg(feature = "app")]
mod geometry;
#[cfg(feature = "app")]
mod host;
#[cfg(feature = "app")]
mod music;
#[cfg(feature = "app")]
mod screens;
#[cfg(feature = "app")]
mod services;
#[cfg(feature = "app")]
mod ui;
#[cfg(feature = "app")]
mod world;

#[cfg(feature = "app")]
pub use {
    canvas::{Canvas, Color, TextStyle},
    cli::{RunOptions, run, run_with},
    frame::{Action, Control, Emitter, Frame, Input, Key, Scene, Subscription},
    geometry::{FIELD, Pose},
    glam::DVec2,
};

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod internal;

/// Property tests run the same cases every time.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(60), failure_persistence: None, ..Config::default() }
}
