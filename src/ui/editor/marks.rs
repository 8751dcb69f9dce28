//! What the editor writes on its map: the gauge of a gap, the last flight, and mistakes. It is fixed to the screen.

use crate::canvas::{Canvas, Color, Glow, TextStyle};
use crate::geometry::{Bounds, Polygon, Pose, Segment};
use crate::services::editing::FlownPath;
use crate::ui::look::{NIGHT, box_corners, draw_cross};
use crate::ui::race::camera::Sight;
use crate::world::Ship;
use crate::world::race::gap::Fitting;
use glam::DVec2;

const WORDS: TextStyle = TextStyle::new(16.0, Color::INK).centred();

/// A dark label, as near to `at` as it can be within `room`.
fn draw_label(canvas: &mut Canvas, words: &str, at: DVec2, color: Color, room: Bounds) {
    let style = WORDS.colored(color).fitted(words, room.size().x - 20.0);
    let size = DVec2::new(style.width(words) + 16.0, 26.0);
    let centre = at.min(room.high - size / 2.0).max(room.low + size / 2.0);
    canvas.tint_and_edge(box_corners(centre, size, 0.0), NIGHT.faded(0.94), Glow::plain(1.0, color.faded(0.7)));
    canvas.text(words, centre, style);
}

/// The largest ships that fit, to either side of the line across the gap.
pub fn draw_gauge(canvas: &mut Canvas, gap: Segment, ship: &Polygon, sight: Sight, room: Bounds) {
    let Fitting { upright, turned } = Fitting::in_gap(gap, ship);
    let (ends, through) = ([gap.a, gap.b].map(|end| sight.on_screen(end)), (gap.b - gap.a).normalize().perp());
    canvas.beam(ends, Glow::plain(1.5, Color::VIOLET));
    for (pose, side) in [(upright, -1.0), (turned, 1.0)]
        .into_iter()
        .filter(|(pose, _)| pose.scale >= Ship::MIN_SCALE && upright.scale < Ship::MAX_SCALE)
    {
        let pose = Pose { scale: pose.scale.min(Ship::MAX_SCALE), ..pose };
        let corners = ship.at(pose);
        let off_middle =
            Bounds::of(corners.clone().map(|corner| DVec2::new(through.perp_dot(corner - pose.position), 0.0)))
                .centre()
                .x;
        let shift = through * side * (ship.reach(pose) + 4.0 / sight.zoom) - through.perp() * off_middle;
        canvas.beam_around(corners.map(|corner| sight.on_screen(corner + shift)), Glow::plain(1.4, Color::VIOLET));
    }
    let size = |pose: Pose| match (pose.scale * 10.0).floor() / 10.0 {
        _ if pose.scale < Ship::MIN_SCALE => "none".to_owned(),
        scale => format!("×{}", scale.clamp(Ship::MIN_SCALE, Ship::MAX_SCALE)),
    };
    let fits = if upright.scale >= Ship::MAX_SCALE {
        "any ship fits".into()
    } else {
        format!("{} upright, {} turned", size(upright), size(turned))
    };
    let above = ends[0].y.min(ends[1].y)
        - 24.0
        - through.y.abs() * 2.0 * ship.radius() * turned.scale.min(Ship::MAX_SCALE) * sight.zoom;
    let words = format!("{:.0} wide: {fits}", gap.a.distance(gap.b));
    draw_label(canvas, &words, DVec2::new(ends[0].x.midpoint(ends[1].x), above), Color::VIOLET, room);
}

/// `origin` is where the flown course's own origin lies in the draft.
pub fn draw_flight(canvas: &mut Canvas, flight: &FlownPath, origin: DVec2, sight: Sight) {
    /// Of a long flight, only the end is drawn.
    const MOST_LINES: usize = 40;
    for line in flight.lines.iter().rev().take(MOST_LINES) {
        let mut points: Vec<_> = line.iter().map(|&point| sight.on_screen(point + origin)).collect();
        points.dedup_by(|next, last| next.distance(*last) < 3.0);
        canvas.beam(points, Glow::plain(1.8, Color::CYAN.faded(0.75)));
    }
    for &crash in flight.crashes.iter().rev().take(MOST_LINES) {
        draw_cross(canvas, sight.on_screen(crash + origin), 7.0, Glow::neon(3.0, Color::AMBER));
    }
}

/// A ring on the piece `at` that place of the screen. Its words are `row` lines further down than they would be.
pub fn draw_mistake(canvas: &mut Canvas, words: &str, at: DVec2, row: usize, room: Bounds) {
    let color = Color::RED.mixed(Color::INK, 0.35);
    canvas.beam_arc(at, 22.0, 0.0..1.0, Glow::neon(2.4, color));
    draw_label(canvas, words, at + DVec2::Y * (42.0 + 29.0 * row as f64), color, room);
}
