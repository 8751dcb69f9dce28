//! Winds, as arrows that blow through their areas, and what they add to the ship's speed.

use super::camera::Sight;
use super::scenery::{cells_in, random_of};
use crate::canvas::{Canvas, Color, Glow, Lettering};
use crate::geometry::{Bounds, Pose};
use crate::world::race::{Race, Wind};
use glam::DVec2;

const AIR: Color = Color::rgb(150, 222, 255);
/// However many are in sight, no more than this are drawn.
const MOST_WINDS: usize = 24;
/// Each layer of arrows: the side of the cells that hold one each, and their speed as a multiple of the push.
const LAYERS: [(f64, f64); 2] = [(190.0, 1.5), (270.0, 2.4)];

pub fn draw(canvas: &mut Canvas, race: &Race, seconds: f64, sight: Sight) {
    for wind in race.course.winds.iter().filter(|wind| wind.area.bounds.overlaps(sight.bounds())).take(MOST_WINDS) {
        canvas.tint(sight.bounds().clip(wind.area.corners()), AIR.faded(0.11));
        for (side, speed) in LAYERS {
            draw_arrows(canvas, wind, side, wind.push * speed * seconds, sight);
        }
    }
}

/// Winds that touch and blow alike share their arrows, so no seam shows between them.
fn draw_arrows(canvas: &mut Canvas, wind: &Wind, side: f64, blown: DVec2, sight: Sight) {
    let Bounds { low, high } = wind.area.bounds.shared_with(sight.bounds().grown(150.0));
    let (way, size) = (wind.push.normalize(), sight.zoom.recip());
    for cell in cells_in(Bounds { low: low - blown, high: high - blown }, side) {
        let mut random = random_of(cell, side as u64);
        let tip = (cell + random.point(DVec2::ZERO, DVec2::ONE)) * side + blown;
        if wind.area.contains(tip) {
            let glow = Glow::plain(1.4 * size, AIR.faded(random.between(0.3, 0.62)));
            let (length, back) =
                ((0.45 * wind.push.length()).clamp(30.0, 130.0) * random.between(0.7, 1.2), tip - way * 9.0 * size);
            canvas.beam([tip - way * length, tip], glow);
            canvas.beam([back + way.perp() * 5.0 * size, tip, back - way.perp() * 5.0 * size], glow);
        }
    }
}

/// Beside the ship: the units a second that the wind adds along its way, or takes from it.
pub fn draw_gain(canvas: &mut Canvas, race: &Race, ship: Pose, sight: Sight) {
    let gain = race.drift().dot(race.ship.thrust.normalize_or_zero()).round();
    if gain.abs() < 10.0 {
        return;
    }
    let (text, color) = if gain > 0.0 { (format!("+{gain}"), AIR) } else { (format!("−{}", -gain), Color::AMBER) };
    let top = race.course.shape.at(ship).map(|corner| corner.y).fold(f64::MAX, f64::min);
    let at = DVec2::new(ship.position.x, top - 24.0 / sight.zoom);
    canvas.lettering(&text, at, Lettering::new(17.0 / sight.zoom, color).centred());
}
