//! The picture of Endless, its hints and its result.

pub mod coach;
pub mod result;
pub mod view;
