//! What the help says about each game before it lists the keys: a picture and three lines.

use crate::canvas::Glow;
use crate::frame::HowToPlay;
use crate::geometry::{Bounds, CENTRE, Segment};
use crate::ui::Palette;
use crate::ui::look::{box_corners, draw_dashes};
use crate::ui::race::camera::Sight;
use crate::ui::race::style::Scenery;
use crate::ui::race::targets;
use crate::{Canvas, Color, Pose, TextStyle};

use glam::DVec2;

pub const SONG: HowToPlay = HowToPlay {
    draw: draw_song,
    lines: [
        "Each bar in the lane is a key. Press it as its head reaches the line.",
        "Hold it until its tail, and the ship follows the ribbon through the walls.",
        "A miss costs a life. Reach the end of the song for a grade.",
    ],
};

pub const ENDLESS: HowToPlay = HowToPlay {
    draw: draw_endless,
    lines: [
        "A wall with one hole is coming. Fly into the outline before it arrives.",
        "Turn, size and lean the ship until it fits the outline.",
        "If you are there early, speed the wall up for more points.",
    ],
};

pub const RACE: HowToPlay = HowToPlay {
    draw: draw_race,
    lines: [
        "Fly through each green gate, and beat the ghost to the chequered finish.",
        "A bigger ship is faster. Shrink or turn it to get through a narrow gap.",
        "Whatever is hatched or red sends you back to the last gate.",
    ],
};

fn draw_ship(canvas: &mut Canvas, position: DVec2, rotation: f64, scale: f64, color: Color) {
    if let Ok(shape) = crate::files::ship::built_in() {
        canvas.beam_around(shape.at(Pose { rotation, scale, ..Pose::at(position) }), Glow::neon(1.6, color));
    }
}

fn draw_song(canvas: &mut Canvas, centre: DVec2) {
    let at = |x: f64, y: f64| centre + DVec2::new(x, y);
    canvas.beam([at(-100.0, -20.0), at(20.0, -20.0), at(55.0, -55.0)], Glow::neon(3.0, Color::GREEN));
    draw_ship(canvas, at(-100.0, -20.0), 0.0, 0.8, Color::CYAN);
    for (keys, left, right) in [("→", -100.0, 16.0), ("→ ↑", 20.0, 110.0)] {
        let bar = Bounds::of([at(left, 16.0), at(right, 48.0)]);
        canvas.tint(bar.corners(), Color::AMBER.faded(0.3));
        canvas.tint(Bounds { high: bar.high.with_x(bar.low.x + 12.0), ..bar }.corners(), Color::AMBER);
        canvas.text(keys, at(left + 24.0, 32.0), TextStyle::new(22.0, Color::INK));
    }
    canvas.beam([at(-94.0, 8.0), at(-94.0, 56.0)], Glow::plain(3.0, Color::INK));
}

fn draw_endless(canvas: &mut Canvas, centre: DVec2) {
    let (ship, hole) = (centre + DVec2::new(-110.0, 15.0), centre + DVec2::X * 65.0);
    canvas.beam_around(box_corners(hole, DVec2::new(160.0, 104.0), 0.0), Glow::plain(2.0, Palette::MAGENTA.accent));
    draw_dashes(canvas, [ship + DVec2::X * 30.0, hole - DVec2::X * 36.0], Glow::plain(1.6, Color::INK), Bounds::FIELD);
    draw_ship(canvas, ship, 0.0, 0.8, Color::CYAN);
    draw_ship(canvas, hole, 45.0, 1.3, Color::AMBER);
}

fn draw_race(canvas: &mut Canvas, centre: DVec2) {
    let across = |x: f64| Segment::new(centre + DVec2::new(x, -38.0), centre + DVec2::new(x, 38.0), 0.0);
    for side in [-1.0, 1.0] {
        let rock = box_corners(centre + DVec2::Y * side * 48.0, DVec2::new(300.0, 18.0), 0.0);
        canvas.hatch(rock, Scenery::SANDSTONE.rock, Scenery::SANDSTONE.stripe, 12.0);
    }
    let sight = Sight { centre: CENTRE, zoom: 1.0 };
    targets::draw_gate(canvas, across(0.0), DVec2::X, Glow::neon(2.5, Color::GREEN), sight);
    targets::draw_finish(canvas, across(115.0), 1.0, sight);
    draw_ship(canvas, centre - DVec2::X * 100.0, 90.0, 0.9, Color::CYAN);
}
