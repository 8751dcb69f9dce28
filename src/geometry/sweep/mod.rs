//! Swept collision: it tests the whole path of a step, not only its end, so that nothing passes
//! through a thin wall however fast it is. Times of contact are shares of the step, from 0 to 1.

mod circle;
mod polygon;
#[cfg(test)]
mod tests;

pub use circle::{Ball, edges_of};
pub use polygon::Sweep;
