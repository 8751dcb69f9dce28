//! The colours of a stage, a track or a chapter.

use super::look::NIGHT;
use crate::canvas::{Canvas, Color};
use crate::files::track::Look;

/// No palette has the green, amber or cyan that the targets and the ship are drawn in.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub accent: Color,
    /// The accent in shadow. A bright colour that is only dimmed turns muddy.
    deep: Color,
}

impl Palette {
    pub const BLUE: Self = Self { accent: Color::rgb(96, 128, 255), deep: Color::rgb(22, 34, 112) };
    pub const MAGENTA: Self = Self { accent: Color::rgb(232, 92, 255), deep: Color::rgb(70, 16, 110) };
    pub const TEAL: Self = Self { accent: Color::rgb(40, 220, 204), deep: Color::rgb(6, 68, 84) };
    pub const ROSE: Self = Self { accent: Color::rgb(255, 84, 160), deep: Color::rgb(96, 12, 76) };
    pub const VIOLET: Self = Self { accent: Color::rgb(164, 116, 255), deep: Color::rgb(46, 22, 124) };
    pub const EMBER: Self = Self { accent: Color::rgb(255, 116, 72), deep: Color::rgb(98, 18, 48) };
    pub const DUSK: Self = Self { accent: Color::rgb(255, 168, 150), deep: Color::rgb(58, 30, 92) };
    pub const STEEL: Self = Self { accent: Color::rgb(150, 190, 245), deep: Color::rgb(20, 52, 100) };

    pub fn of_track(look: Look) -> Self {
        Self { accent: look.color, deep: look.shadow }
    }

    pub fn mixed(self, other: Self, share: f64) -> Self {
        Self { accent: self.accent.mixed(other.accent, share), deep: self.deep.mixed(other.deep, share) }
    }

    /// A colour that goes from the night at 0, through the deep colour, to the accent at 1.
    pub fn shade(self, strength: f64) -> Color {
        const DEEP: f64 = 0.3;
        without_pure_red(NIGHT.mixed(self.deep, strength / DEEP).mixed(self.accent, (strength - DEEP) / (1.0 - DEEP)))
    }

    pub fn draw_backdrop(self, canvas: &mut Canvas) {
        canvas.backdrop(self.shade(0.11), self.shade(0.015));
    }
}

/// Shades fill large areas that come and go with the beat, and flashes of saturated red can cause seizures. WCAG calls
/// a colour that if four fifths of its light are red, so this adds as much blue as keeps it below.
fn without_pure_red(color: Color) -> Color {
    let [red, green, blue, _] = color.bytes();
    // Light is about the square of a byte.
    let square = |value: f64| value * value;
    let least_blue = (square(0.6 * f64::from(red)) - square(green.into())).max(0.0).sqrt();
    Color::rgb(red, green, blue.max(least_blue as u8))
}
