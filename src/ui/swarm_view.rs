//! The picture of the swarm, live or replayed.

use super::look::with_commas;
use crate::canvas::{Canvas, Color, Discs};
use crate::frame::hud;
use crate::geometry::FIELD;
use crate::world::swarm::{Collision, KINDS, Swarm, WALL};
use glam::DVec2;

const COLORS: [Color; KINDS] =
    [Color::CYAN, Color::AMBER, Color::RED, Color::GREEN, Color::VIOLET, Color::rgb(70, 110, 255)];

pub fn draw(canvas: &mut Canvas, swarm: &Swarm, alpha: f64) {
    canvas.discs(Discs {
        from: [&swarm.x.previous, &swarm.y.previous],
        to: [&swarm.x.position, &swarm.y.position],
        alpha: alpha as f32,
        radius: swarm.radius.into(),
        colors: &COLORS,
    });
    if swarm.wall {
        canvas.rect(WALL.a - DVec2::X * WALL.radius, DVec2::new(2.0 * WALL.radius, FIELD.y), Color::INK);
    }
    canvas.fix_to_screen();
    hud::draw_bands(canvas);
    if swarm.wall {
        let color = if swarm.leaked == 0 { Color::GREEN } else { Color::RED };
        let counter = format!("{}: {} got through", describe(swarm.collision), balls(swarm.leaked));
        hud::draw_label(canvas, &counter, 100.0, color, 1.0);
    }
}

pub fn describe(collision: Collision) -> &'static str {
    match collision {
        Collision::Naive => "Naive overlap test",
        Collision::Swept => "Swept collision",
    }
}

/// Formats a count such as "2,000 balls".
pub fn balls(count: usize) -> String {
    format!("{} ball{}", with_commas(count as u64), if count == 1 { "" } else { "s" })
}
