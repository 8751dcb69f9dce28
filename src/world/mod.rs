//! The rules. A step takes controls and a duration, and the same steps always give the same
//! world.

mod controls;
mod ship;
pub mod swarm;
pub mod track;

pub use controls::Controls;
pub use ship::Ship;
