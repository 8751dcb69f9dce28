//! Free flight's plain look: the stars, the ship and its flame.

use crate::canvas::{Canvas, Color, Image, Painter, Size};
use crate::frame::hud::BAND;
use crate::geometry::{FIELD, Polygon, Pose, Random};
use crate::time::{LocalTimeline, Playback};
use crate::world::{Flight, Ship};
use glam::DVec2;
use std::f64::consts::TAU;
use std::time::Duration;

const STARS: usize = 150;
/// One cycle of the flame, under game time.
const FLICKER: LocalTimeline = LocalTimeline::new(Duration::from_millis(400), Playback::Looped);

/// The place, size and colour of each star.
pub fn stars() -> impl Iterator<Item = (DVec2, f64, Color)> {
    let mut random = Random::new(7);
    let tints = [Color::INK, Color::INK, Color::CYAN, Color::INK, Color::VIOLET, Color::AMBER];
    tints.into_iter().cycle().take(STARS).map(move |tint| {
        // Stars keep clear of the two lines of text, where one would look like punctuation.
        let at = random.point(DVec2::Y * BAND, FIELD - DVec2::Y * BAND);
        // The product makes most of them far away.
        let nearness = random.between(0.0, 1.0) * random.between(0.0, 1.0);
        (at, 1.2 + 1.4 * nearness, tint.faded(0.25 + 0.45 * nearness))
    })
}

/// Draws the flight `alpha` of the way through its last step. `time` is game time, for the flame.
pub fn draw(canvas: &mut Canvas, flight: &Flight, alpha: f64, time: Duration) {
    for (at, size, color) in stars() {
        canvas.rect(at, DVec2::splat(size), color);
    }
    draw_ship(canvas, &flight.shape, &flight.ship, alpha, time);
}

fn draw_ship(canvas: &mut Canvas, shape: &Polygon, ship: &Ship, alpha: f64, time: Duration) {
    let pose = ship.drawn(alpha);
    draw_flame(canvas, shape, pose, ship.thrust, time);
    canvas.polygon(shape.at(pose), Color::CYAN);
    canvas.outline(shape.at(pose), 1.5, Color::INK);
}

/// The ship as a square picture, for the window's icon.
pub fn icon(shape: &Polygon) -> Image {
    const SIDE: u16 = 64;
    // The field is wider than it is high, so this draws all of it and keeps the middle.
    let wide = Size { width: 2 * SIDE, height: SIDE };
    let ship = Ship::new(Pose { scale: 0.47 * FIELD.y / shape.radius(), ..Pose::at(FIELD / 2.0) });
    let image = Painter::default().image(wide, |canvas| draw_ship(canvas, shape, &ship, 1.0, Duration::ZERO));
    let middle = image.pixels.chunks(wide.width.into()).flat_map(|row| &row[usize::from(SIDE / 2)..][..SIDE.into()]);
    Image { size: Size { width: SIDE, height: SIDE }, pixels: middle.copied().collect() }
}

fn draw_flame(canvas: &mut Canvas, shape: &Polygon, pose: Pose, thrust: DVec2, time: Duration) {
    let Some(back) = (-thrust).try_normalize() else { return };
    let hull = shape.at(pose).map(|corner| (corner - pose.position).dot(back)).fold(0.0, f64::max);
    let phase = TAU * FLICKER.progress(time);
    let flicker = 1.0 + 0.1 * libm::sin(2.0 * phase) + 0.06 * libm::sin(5.0 * phase);
    let length = (14.0 + 30.0 * thrust.length()) * pose.scale * flicker;

    for (share, color) in [(1.25, Color::RED.faded(0.35)), (1.0, Color::AMBER), (0.5, Color::rgb(255, 244, 214))] {
        let side = back.perp() * 6.5 * pose.scale * share;
        let (belly, tip) = (back * hull * 0.9, back * (hull + length * share));
        canvas.polygon([DVec2::ZERO, belly + side, tip, belly - side].map(|point| pose.position + point), color);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tiny_skia as skia;

    #[test]
    fn the_ship_is_drawn_as_tiny_skia_draws_the_svg_transform() {
        let shape = crate::files::ship::built_in().unwrap();
        let pose = Pose { position: DVec2::new(500.3, 300.6), rotation: 37.0, scale: 3.0, skew_x: 30.0, skew_y: -20.0 };
        let ours =
            Painter::default().image(Size::DEFAULT, |canvas| canvas.polygon(shape.at(pose), Color::rgb(255, 0, 0)));

        let mut path = skia::PathBuilder::new();
        for (index, point) in shape.at(Pose::at(DVec2::ZERO)).enumerate() {
            let add = if index == 0 { skia::PathBuilder::move_to } else { skia::PathBuilder::line_to };
            add(&mut path, point.x as f32, point.y as f32);
        }
        let transform = skia::Transform::from_translate(500.3, 300.6)
            .pre_rotate(37.0)
            .pre_concat(skia::Transform::from_skew(0.577_350_3, 0.0))
            .pre_concat(skia::Transform::from_skew(0.0, -0.363_970_2))
            .pre_scale(3.0, 3.0);
        let mut theirs = skia::Mask::new(1280, 720).unwrap();
        theirs.fill_path(&path.finish().unwrap(), skia::FillRule::Winding, true, transform);

        let field = f64::from(Color::FIELD.bytes()[0]);
        let (mut area, mut difference) = (0.0, 0.0);
        for (ours, &theirs) in ours.pixels.iter().zip(theirs.data()) {
            let (ours, theirs) = ((f64::from(ours[0]) - field) / (255.0 - field), f64::from(theirs) / 255.0);
            // tiny-skia samples four rows to a pixel.
            assert!((ours - theirs).abs() < 0.3);
            area += theirs;
            difference += (ours - theirs).abs();
        }
        assert!(area > 5000.0, "{difference} of {area}");
        assert!(difference < 0.005 * area, "{difference} of {area}");
    }
}
