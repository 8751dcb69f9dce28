//! What outlives a screen.

pub mod courses;
pub mod fair_play;
pub mod learned;
pub mod records;
pub mod seeds;
