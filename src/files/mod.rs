//! One file per format, and safe writing.

pub mod frames;
pub mod picture;
pub mod progress;
pub mod script;
pub mod ship;
mod text;
mod toml_file;
pub mod trace;
pub mod write;

pub use text::printable;
