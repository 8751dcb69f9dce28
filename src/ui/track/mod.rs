//! The picture of a track, its cues and its result.

mod cues;
pub mod lane;
mod mood;
pub mod result;
mod ribbon;
pub mod show;
pub mod timeline;
pub mod view;
pub mod words;
