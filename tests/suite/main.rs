//! Tests of the built program. Those under `window` need Xvfb and more, and `tests/run` runs them.

mod assists;
mod clips;
mod compare;
mod diagnosis;
mod endless;
mod errors;
mod examples;
mod flashes;
mod flight;
mod losing_nothing;
mod race;
mod replays;
mod settings;
mod songs;
mod support;
mod timing;
mod tracks;
mod verdicts;
mod whole;
#[cfg(target_os = "linux")]
mod window;
