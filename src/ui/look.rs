//! Small shapes and ways of writing that all the game's screens share.

use crate::canvas::{Canvas, Color, Glow};
use crate::frame::hud::BAND;
use crate::geometry::FIELD;
use glam::DVec2;
use std::time::Duration;

/// Behind menus and results.
pub const NIGHT: Color = Color::rgb(5, 7, 18);

/// The corners of a box around `centre`, leaning to the right by `slant` of its height.
pub fn box_corners(centre: DVec2, size: DVec2, slant: f64) -> [DVec2; 4] {
    let corner = |(x, y): (f64, f64)| centre + DVec2::new(x * size.x - y * size.y * slant, y * size.y);
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(corner)
}

/// A dark box with a glowing edge, to put text on.
pub fn draw_card(canvas: &mut Canvas, centre: DVec2, size: DVec2, color: Color) {
    let corners = box_corners(centre, size, 0.0);
    canvas.tint(corners, NIGHT.mixed(color, 0.07).faded(0.97));
    canvas.beam_around(corners, Glow::neon(1.6, color));
}

/// Darkens the band behind the hint line.
pub fn draw_hint_band(canvas: &mut Canvas) {
    let centre = DVec2::new(FIELD.x / 2.0, FIELD.y - BAND / 2.0);
    canvas.tint(box_corners(centre, DVec2::new(FIELD.x, BAND), 0.0), NIGHT.faded(0.9));
}

/// A line of short dashes.
pub fn draw_dashes(canvas: &mut Canvas, from: DVec2, to: DVec2, glow: Glow) {
    let dashes = (from.distance(to) / 14.0).ceil();
    for dash in 0..dashes as u32 {
        let point = |part: f64| from.lerp(to, (f64::from(dash) + part) / dashes);
        canvas.beam([point(0.3), point(0.7)], glow);
    }
}

/// Starts fast and slows to a stop, from 0 to 1.
pub fn ease_out(progress: f64) -> f64 {
    let left = 1.0 - progress.clamp(0.0, 1.0);
    1.0 - left * left * left
}

/// Such as "31,200".
pub fn with_commas(number: u64) -> String {
    let mut digits = number.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

/// Such as "1:05".
pub fn minutes_and_seconds(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}
