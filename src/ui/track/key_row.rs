//! A row of key caps. A twist key has a picture of what it does beside its name.

use crate::canvas::{Canvas, Color, Glow, TextStyle};
use crate::frame::Keymap;
use crate::ui::look::{NIGHT, box_corners};
use crate::ui::{flight_keys, hints};
use crate::world::Buttons;
use crate::world::keys_needed::Axis;
use glam::DVec2;

const SIDE: f64 = 42.0;
const PICTURE_WIDTH: f64 = 38.0;
const GAP: f64 = 7.0;
const NAME: TextStyle = TextStyle::new(27.0, Color::AMBER).centred();

#[derive(Clone, Copy)]
pub struct KeyRow {
    /// Hollow caps, for keys to press.
    pub to_press: Buttons,
    /// Filled ones, for keys that are down and should be.
    pub held: Buttons,
    /// Struck-out ones.
    pub to_release: Buttons,
}

impl KeyRow {
    pub const EMPTY: Self = Self { to_press: Buttons::NONE, held: Buttons::NONE, to_release: Buttons::NONE };

    pub fn without(self, keys: Buttons) -> Self {
        Self {
            to_press: self.to_press.without(keys),
            held: self.held.without(keys),
            to_release: self.to_release.without(keys),
        }
    }

    pub fn is_empty(self) -> bool {
        self.to_press | self.held | self.to_release == Buttons::NONE
    }

    /// As on the keyboard, the left hand's come first.
    fn keys(self) -> Vec<Buttons> {
        let mut keys: Vec<_> = (self.to_press | self.held | self.to_release).each().collect();
        keys.sort_by_key(|&key| twist_of(key).is_none());
        keys
    }

    /// With names of one letter.
    pub fn usual_size(self) -> DVec2 {
        DVec2::new(self.keys().into_iter().map(|key| width_of(key, "A") + GAP).sum::<f64>() - GAP, SIDE)
    }

    pub fn draw(self, canvas: &mut Canvas, centre: DVec2, opacity: f64, keymap: &Keymap) {
        let named = |key| (key, keymap.label(flight_keys::action_of(key).as_slice()));
        let keys: Vec<_> = self.keys().into_iter().map(named).collect();
        let whole_width = keys.iter().map(|(key, name)| width_of(*key, name) + GAP).sum::<f64>() - GAP;
        let mut left = centre - DVec2::X * whole_width / 2.0;
        for (key, name) in keys {
            let width = width_of(key, &name);
            self.draw_cap(canvas, key, &name, left + DVec2::X * width / 2.0, opacity);
            left.x += width + GAP;
        }
    }

    fn draw_cap(self, canvas: &mut Canvas, key: Buttons, name: &str, centre: DVec2, opacity: f64) {
        let size = DVec2::new(width_of(key, name), SIDE);
        let (corners, color) =
            (box_corners(centre, size, 0.0), if self.to_release.has(key) { Color::DIM } else { Color::AMBER });
        let name_size = size - DVec2::X * twist_of(key).map_or(0.0, |_| PICTURE_WIDTH);
        let name_centre = centre - (size - name_size) / 2.0;
        canvas.tint(corners, NIGHT.faded(0.9 * opacity.sqrt()));
        if self.held.has(key) {
            canvas.tint(box_corners(name_centre, name_size, 0.0), color.faded(opacity));
        }
        canvas.beam_around(corners, Glow::plain(2.0, color.faded(opacity)));
        if let Some((axis, sign)) = twist_of(key) {
            hints::draw_picture(canvas, axis, sign, centre + DVec2::X * (name_size.x / 2.0 - 1.0), opacity);
        }
        if self.to_release.has(key) {
            canvas.beam([corners[3], corners[1]], Glow::plain(2.5, Color::INK.faded(opacity)));
        }
        canvas.text(name, name_centre, NAME.colored(if self.held.has(key) { NIGHT } else { color }.faded(opacity)));
    }
}

fn width_of(key: Buttons, name: &str) -> f64 {
    (NAME.width(name) + 16.0).max(SIDE) + twist_of(key).map_or(0.0, |_| PICTURE_WIDTH)
}

fn twist_of(key: Buttons) -> Option<(Axis, f64)> {
    Axis::TWISTS.into_iter().flat_map(|axis| [(axis, -1.0), (axis, 1.0)]).find(|&(axis, sign)| axis.button(sign) == key)
}
