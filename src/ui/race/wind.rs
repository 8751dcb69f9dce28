//! Winds, as arrows that blow through their areas, and what they add to the ship's speed.

use super::camera::Sight;
use super::scenery::{cells_in, random_of};
use crate::canvas::{Canvas, Color, Glow, Lettering};
use crate::geometry::{Bounds, Pose};
use crate::ui::Palette;
use crate::world::race::{Race, Wind};
use glam::DVec2;

const AIR: Color = Color::rgb(150, 222, 255);
/// However many are in sight, no more than this are drawn.
const MOST_WINDS: usize = 24;
/// Each layer of streaks: the side of the cells that hold one each, their speed as a multiple of the push, and
/// whether they are arrows.
const LAYERS: [(f64, f64, bool); 3] = [(160.0, 1.5, false), (310.0, 3.4, false), (250.0, 2.4, true)];

pub fn draw(canvas: &mut Canvas, race: &Race, palette: Palette, seconds: f64, sight: Sight) {
    for wind in race.course.winds.iter().filter(|wind| wind.area.bounds.overlaps(sight.bounds())).take(MOST_WINDS) {
        canvas.tint(sight.bounds().clip(wind.area.corners()), palette.shade(0.62).mixed(AIR, 0.6).faded(0.13));
        for (side, speed, has_heads) in LAYERS {
            draw_streaks(canvas, wind, side, wind.push * speed * seconds, has_heads, sight);
        }
    }
}

/// Winds that touch and blow alike share their streaks, so no seam shows between them.
fn draw_streaks(canvas: &mut Canvas, wind: &Wind, side: f64, blown: DVec2, has_heads: bool, sight: Sight) {
    let Bounds { low, high } = wind.area.bounds.shared_with(sight.bounds().grown(150.0));
    let (way, size) = (wind.push.normalize(), sight.zoom.recip());
    for cell in cells_in(Bounds { low: low - blown, high: high - blown }, side) {
        let mut random = random_of(cell, side as u64);
        let tip = (cell + random.point(DVec2::ZERO, DVec2::ONE)) * side + blown;
        if wind.area.contains(tip) {
            let glow = Glow::plain(1.4 * size, AIR.faded(if has_heads { 0.75 } else { random.between(0.2, 0.5) }));
            let length = (0.7 * wind.push.length()).clamp(50.0, 190.0) * random.between(0.6, 1.5);
            canvas.beam([tip - way * length, tip], glow);
            if has_heads {
                let back = tip - way * 10.0 * size;
                canvas.beam([back + way.perp() * 6.0 * size, tip, back - way.perp() * 6.0 * size], glow);
            }
        }
    }
}

/// Shows beside the ship how many units a second the wind adds to its speed, or takes from it. Returns the area of that
/// number, if there is one.
pub fn draw_gain(canvas: &mut Canvas, race: &Race, ship: Pose, sight: Sight) -> Option<Bounds> {
    let gain = race.drift().dot(race.ship.thrust.normalize_or_zero()).round();
    if gain.abs() < 10.0 {
        return None;
    }
    let (text, color) = if gain > 0.0 { (format!("+{gain}"), AIR) } else { (format!("−{}", -gain), Color::AMBER) };
    let top = race.course.shape.at(ship).map(|corner| corner.y).fold(f64::MAX, f64::min);
    // Above the ship, or beside it where the top line is in the way.
    let (above, highest) = (top - 24.0 / sight.zoom, sight.bounds().low.y + 104.0 / sight.zoom);
    let aside = (2.0 * (highest - above)).clamp(0.0, race.course.shape.reach(ship) + 44.0 / sight.zoom);
    let at = DVec2::new(ship.position.x + aside * (sight.centre.x - ship.position.x).signum(), above.max(highest));
    let style = Lettering::new(17.0 / sight.zoom, color).centred();
    canvas.lettering(&text, at, style);
    Some(Bounds::around(at, DVec2::new(style.width(&text), style.height) * 1.2))
}
