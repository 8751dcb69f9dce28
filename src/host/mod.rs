//! Drives the loop: in a window, or headless on a virtual clock.

mod arrival;
pub mod calendar;
#[cfg(windows)]
pub mod console;
mod display;
mod driver;
mod first_size;
#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod gamepad;
mod headless;
mod key_codes;
mod keyboard;
mod layout;
mod monitor;
mod open_window;
mod panics;
mod pointer;
mod presenter;
#[cfg(target_os = "linux")]
mod watchdog;
mod window;

pub use driver::{Driver, Outputs};
pub use headless::run_headless;
pub use open_window::WindowOptions;
pub use window::run_window;
