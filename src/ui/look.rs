//! Small shapes and ways of writing that all the game's screens share.

use crate::canvas::{Canvas, Color, Glow};
use crate::frame::hud::BAND;
use crate::geometry::{Bounds, FIELD, Polygon, Pose};
use glam::DVec2;
use std::f64::consts::FRAC_PI_2;
use std::ops::Range;
use std::time::Duration;

/// The dark colour behind menus and results.
pub const NIGHT: Color = Color::rgb(5, 7, 18);

/// The room that something takes on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub centre: DVec2,
    pub radius: f64,
}

impl Disc {
    pub fn around(shape: &Polygon, pose: Pose) -> Self {
        Self { centre: pose.position, radius: shape.reach(pose) }
    }

    /// How far it reaches into the box of this `size` around `centre`. It is negative if it stays clear.
    pub fn depth_in(self, centre: DVec2, size: DVec2) -> f64 {
        self.radius - ((self.centre - centre).abs() - size / 2.0).max(DVec2::ZERO).length()
    }
}

/// The corners of a box around `centre`, leaning to the right by `slant` of its height.
pub fn box_corners(centre: DVec2, size: DVec2, slant: f64) -> [DVec2; 4] {
    let corner = |(x, y): (f64, f64)| centre + DVec2::new(x * size.x - y * size.y * slant, y * size.y);
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(corner)
}

/// Fills a box with rounded corners, and draws a beam along its edge.
pub fn draw_rounded_box(canvas: &mut Canvas, area: Bounds, fill: Color, edge: Glow) {
    const PIECES_OF_A_CORNER: u32 = 4;
    let radius = (area.size().min_element() / 2.0).min(9.0);
    let arc = |(centre, quarter): (DVec2, u32)| {
        let quarters = move |piece| f64::from(quarter) + f64::from(piece) / f64::from(PIECES_OF_A_CORNER);
        (0..=PIECES_OF_A_CORNER).map(move |piece| centre + DVec2::from_angle(FRAC_PI_2 * quarters(piece)) * radius)
    };
    let centres = box_corners(area.centre(), area.size() - 2.0 * radius, 0.0);
    canvas.tint_and_edge(centres.into_iter().zip(2..).flat_map(arc), fill, edge);
}

/// The corners of a star whose first point is straight up. They lie in turn at the outer and the inner radius.
pub fn star_corners(centre: DVec2, points: usize, radii: [f64; 2]) -> impl Iterator<Item = DVec2> {
    let angle = move |corner: usize| std::f64::consts::PI * (corner as f64 / points as f64 - 0.5);
    (0..2 * points).map(move |corner| centre + DVec2::from_angle(angle(corner)) * radii[corner % 2])
}

/// Draws the mark of a crash or a miss, which reaches this far to each side.
pub fn draw_cross(canvas: &mut Canvas, centre: DVec2, reach: f64, glow: Glow) {
    for arm in [DVec2::splat(reach), DVec2::new(reach, -reach)] {
        canvas.beam([centre - arm, centre + arm], glow);
    }
}

/// A dark box with a glowing edge, to put text on.
pub fn draw_card(canvas: &mut Canvas, centre: DVec2, size: DVec2, color: Color) {
    canvas.tint_and_edge(box_corners(centre, size, 0.0), NIGHT.mixed(color, 0.07), Glow::neon(1.6, color));
}

/// The whole window, in the units of what is fixed to the screen. Scenery stops short of an absurdly long one's ends.
pub fn whole_window(canvas: &Canvas) -> Bounds {
    Bounds::of([canvas.top_left(), FIELD - canvas.top_left()]).shared_with(Bounds::FIELD.grown(2000.0))
}

/// Darkens the band behind the hint line.
pub fn draw_hint_band(canvas: &mut Canvas) {
    draw_band(canvas, FIELD.y - BAND..FIELD.y, 0.9);
}

/// Darkens the whole width of the window between two heights. A band at the top or the bottom of the field goes on to
/// the edge of a taller window.
pub fn draw_band(canvas: &mut Canvas, heights: Range<f64>, opacity: f64) {
    let Bounds { low, high } = whole_window(canvas);
    let top = if heights.start > 0.0 { heights.start } else { low.y };
    let bottom = if heights.end < FIELD.y { heights.end } else { high.y };
    canvas.tint(Bounds { low: low.with_y(top), high: high.with_y(bottom) }.corners(), NIGHT.faded(opacity));
}

/// Fills an upright box, from its left edge and the height of its middle.
pub fn draw_bar(canvas: &mut Canvas, left: DVec2, size: DVec2, color: Color) {
    canvas.tint(box_corners(left + DVec2::X * size.x / 2.0, size, 0.0), color);
}

/// The numbers of the marks that are in sight, among those that stand `apart` along a line from its start.
pub fn marks_in_sight([from, to]: [DVec2; 2], apart: f64, in_sight: Bounds) -> Range<u32> {
    if !in_sight.overlaps(Bounds::of([from, to])) {
        return 0..0;
    }
    let middle = (in_sight.centre() - from).dot((to - from).normalize_or_zero());
    let reach = in_sight.size().length() / 2.0;
    let (first, last) = (middle - reach, (middle + reach).min(from.distance(to)));
    (first / apart) as u32..(last / apart).round() as u32
}

/// Draws the part of a dashed line that is `in_sight`.
pub fn draw_dashes(canvas: &mut Canvas, [from, to]: [DVec2; 2], glow: Glow, in_sight: Bounds) {
    const APART: f64 = 14.0;
    for dash in marks_in_sight([from, to], APART, in_sight) {
        canvas.beam([0.3, 0.7].map(|part| from.move_towards(to, (f64::from(dash) + part) * APART)), glow);
    }
}

/// The mark of what was earned with assists: a ring around a medal or a grade.
pub fn draw_assisted_ring(canvas: &mut Canvas, centre: DVec2, radius: f64) {
    canvas.beam_arc(centre, radius, 0.0..1.0, Glow::plain(1.0 + radius / 30.0, Color::INK));
}

/// Adds a star to a time or a score that was earned with assists.
pub fn starred_if_assisted(figure: String, is_assisted: bool) -> String {
    if is_assisted { figure + "*" } else { figure }
}

/// Starts fast and slows to a stop, from 0 to 1.
pub fn ease_out(progress: f64) -> f64 {
    let left = 1.0 - progress.clamp(0.0, 1.0);
    1.0 - left * left * left
}

/// Formats a number such as "31,200".
pub fn with_commas(number: u64) -> String {
    let mut digits = number.to_string();
    for index in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(index, ',');
    }
    digits
}

/// Formats a time such as "1:05".
pub fn minutes_and_seconds(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}
