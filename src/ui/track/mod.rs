//! The picture of a track, its cues and its result.

mod cues;
mod key_row;
mod layout;
pub mod result;
mod ribbon;
pub mod show;
pub mod timeline;
pub mod view;
