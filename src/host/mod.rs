//! Drives the loop: in a window, or headless on a virtual clock.

mod display;
mod driver;
mod headless;
mod keyboard;
mod pointer;
mod presenter;
mod screen;
mod window;

pub use driver::{Driver, Outputs};
pub use headless::run_headless;
pub use presenter::PresenterChoice;
pub use screen::WindowOptions;
pub use window::run_window;
