//! The picture of a race, its hints and its result.

pub mod camera;
pub mod coach;
mod glass;
mod hazards;
pub mod map;
mod pointers;
pub mod result;
pub mod rock;
mod scenery;
pub mod style;
pub mod targets;
#[cfg(test)]
mod tests;
mod top_line;
pub mod view;
mod wind;
