//! The picture of a race, its hints and its result.

pub mod coach;
pub mod ghost;
pub mod map;
pub mod result;
pub mod view;
