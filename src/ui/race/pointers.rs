//! Arrowheads at the edge of the screen, for whatever is out of sight.

use super::camera::Sight;
use crate::canvas::{Canvas, Color, Glow, Lettering};
use crate::geometry::{Bounds, FIELD};
use crate::ui::look::NIGHT;
use glam::DVec2;

/// The edge along which pointers stand, which is clear of the two lines of text.
const EDGE: Bounds = Bounds { low: DVec2::new(14.0, 76.0), high: DVec2::new(FIELD.x - 14.0, FIELD.y - 72.0) };
const IN_SIGHT: Bounds = Bounds { low: DVec2::new(0.0, 58.0), high: DVec2::new(FIELD.x, FIELD.y - 30.0) };
const CLEAR_OF_THE_SHIP: f64 = 100.0;

pub enum Pointer<'a> {
    /// Two chevrons, as on a gate.
    Gate,
    /// A solid arrowhead with a name.
    Ship(Color, &'a str),
}

/// Draws a pointer on the line from `ship` to `target`, if that is out of sight. `strength` is from 0 to 1.
pub fn draw(canvas: &mut Canvas, pointer: Pointer, ship: DVec2, target: DVec2, strength: f64, sight: Sight) {
    let (from, to) = (sight.on_screen(ship).clamp(EDGE.low, EDGE.high), sight.on_screen(target));
    let Some(way) = (to - from).try_normalize().filter(|_| !IN_SIGHT.contains(to)) else { return };
    let to_edges =
        DVec2::select(way.cmpgt(DVec2::ZERO), EDGE.high - from, from - EDGE.low) / way.abs().max(DVec2::splat(1e-9));
    let tip = from + way * to_edges.min_element();
    let corners = |back: f64, size: f64| {
        [way.perp() - way, DVec2::ZERO, -way.perp() - way].map(|corner| tip - way * back + corner * size)
    };
    match pointer {
        Pointer::Gate => {
            for back in [0.0, 12.0] {
                canvas.beam(corners(back, 13.0), Glow::neon(3.0, Color::GREEN.faded(strength)));
            }
        }
        Pointer::Ship(color, name) => {
            // The arrowhead and the name keep to the very edge, and the name gives way to the player's ship.
            let style = Lettering::new(10.0, color).centred();
            let half_name = DVec2::new(style.width(name) / 2.0, 0.0);
            let is_at_a_side = to_edges.x < to_edges.y;
            let beside = if is_at_a_side { DVec2::Y * 28.0 } else { half_name + DVec2::X * 22.0 };
            let beside = beside * (EDGE.centre() - tip).signum();
            let name_at = (tip - way * 6.0 + beside).clamp(EDGE.low + half_name, EDGE.high - half_name);
            if name_at.distance(from) > CLEAR_OF_THE_SHIP {
                canvas.lettering(name, name_at, style);
            }
            let edge = Glow::plain(1.5, color).with_halo(5.0);
            canvas.tint_and_edge(corners(0.0, 11.0), NIGHT.mixed(color, 0.8 * strength), edge);
        }
    }
}
