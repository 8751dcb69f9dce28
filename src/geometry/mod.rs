//! Poses, polygons and collision, in field units: origin top left, y down.

mod area;
mod bounds;
pub mod carve;
mod polygon;
mod pose;
mod random;
mod segment;
mod sweep;
mod walls;

pub use area::Area;
pub use bounds::Bounds;
pub use polygon::{Polygon, width_across};
pub use pose::Pose;
pub use random::Random;
pub use segment::Segment;
pub use sweep::{Ball, Sweep, edges_of};
pub use walls::{Probe, Walls};

use glam::DVec2;

/// The size of what the window shows, in units. It is scaled to fit the window.
pub const FIELD: DVec2 = DVec2::new(1280.0, 720.0);

/// The middle of the field.
pub const CENTRE: DVec2 = DVec2::new(FIELD.x / 2.0, FIELD.y / 2.0);
