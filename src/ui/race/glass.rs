//! Panes of glass. One that would stop the ship is hatched, and has the size that it takes drawn beside it.

use super::camera::Sight;
use crate::canvas::{Canvas, Color, Glow, TextStyle};
use crate::geometry::{Pose, Segment};
use crate::ui::look::draw_dashes;
use crate::world::race::{Pane, Race};
use glam::DVec2;

const HALF_WIDTH: f64 = 10.0;
/// However many are in sight, only the nearest so many get an outline.
const MOST_OUTLINES: usize = 4;

pub fn draw(canvas: &mut Canvas, race: &Race, ship: Pose, sight: Sight) {
    let mut panes = race.course.glass.near(sight.bounds().grown(HALF_WIDTH));
    panes.retain(|&(index, _)| !race.broken_panes.has(index));
    let distance = |pane: &Pane| pane.wall.nearest(ship.position).distance(ship.position);
    panes.sort_by(|(_, one), (_, other)| distance(one).total_cmp(&distance(other)));
    for (_, pane) in &panes {
        // Halos are most of a pane's cost, and a field may have dozens in sight. So only those near the ship are wide.
        let glow = (1.3 - distance(pane) / 700.0).clamp(0.35, 1.0);
        draw_pane(canvas, pane.wall, ship.scale >= pane.scale, glow, sight);
    }
    for (number, (_, pane)) in panes.iter().filter(|(_, pane)| ship.scale < pane.scale).take(MOST_OUTLINES).enumerate()
    {
        draw_size(canvas, race, *pane, ship, sight, number == 0);
    }
}

fn draw_pane(canvas: &mut Canvas, Segment { a, b, .. }: Segment, would_break: bool, glow: f64, sight: Sight) {
    let (along, size) = ((b - a).normalize(), sight.zoom.recip());
    let across = along.perp() * HALF_WIDTH;
    let corners = [a + across, b + across, b - across, a - across];
    if would_break {
        let edge = Glow::plain(1.8 * size, Color::CYAN.mixed(Color::INK, 0.6)).with_halo(12.0 * glow * size);
        canvas.tint_and_edge(corners, Color::CYAN.faded(0.34), edge);
    } else {
        canvas.hatch(sight.bounds().grown(HALF_WIDTH).clip(&corners), Color::rgb(112, 100, 122), Color::INK, 22.0);
        canvas.beam_around(
            corners,
            Glow::neon(2.2 * size, Color::INK.mixed(Color::RED, 0.45)).with_halo(9.0 * glow * size),
        );
    }
}

/// The ship as it is, but large enough, just behind the pane.
fn draw_size(canvas: &mut Canvas, race: &Race, pane: Pane, ship: Pose, sight: Sight, has_words: bool) {
    let (Segment { a, b, .. }, shape) = (pane.wall, &race.course.shape);
    let margin = (a.distance(b) / 2.0).min(260.0);
    let middle = Segment::new(a.move_towards(b, margin), b.move_towards(a, margin), 0.0).nearest(ship.position);
    let normal = (b - a).normalize().perp();
    let behind = normal * normal.dot(middle - ship.position).signum();
    let mut pose = Pose { position: DVec2::ZERO, scale: pane.scale, ..ship };
    let back = shape.at(pose).map(|corner| -corner.dot(behind)).fold(0.0, f64::max);
    pose.position = middle + behind * (back + 2.0 * HALF_WIDTH);
    for edge in shape.edges(pose) {
        draw_dashes(canvas, [edge.a, edge.b], Glow::plain(2.0 / sight.zoom, Color::INK.faded(0.9)), sight.bounds());
    }
    // The words go on whichever side of the outline is clear of the pane and in sight.
    let words = [DVec2::new(0.0, 12.0), DVec2::new(0.0, -12.0), DVec2::new(48.0, 0.0), DVec2::new(-48.0, 0.0)];
    let words = words.map(|gap| pose.position + gap.normalize() * shape.reach(pose) + gap / sight.zoom);
    let room = sight.bounds().grown(-80.0 / sight.zoom);
    let has_room = |at: &DVec2| room.contains(*at) && behind.dot(*at - middle) > 50.0 / sight.zoom;
    if let Some(at) = words.into_iter().find(has_room).filter(|_| has_words) {
        canvas.text("this big", at, TextStyle::new(18.0 / sight.zoom, Color::INK).centred());
    }
}
