//! Tests of the built program. Those under `window` need Xvfb and more, and `tests/run` runs them.

mod compare;
mod errors;
mod flight;
mod race;
mod replays;
mod support;
mod timing;
#[cfg(target_os = "linux")]
mod window;
