//! What lies over every screen.

pub mod camera;
pub mod frame_log;
pub mod hud;
pub mod meter;
pub mod notices;
pub mod panel;
