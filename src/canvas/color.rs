//! Colours and the palette.

/// An sRGB colour with opacity. The constants are the game's palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color([u8; 4]);

impl Color {
    /// The near-black blue behind everything.
    pub const FIELD: Self = Self::rgb(8, 12, 28);
    /// Text and outlines.
    pub const INK: Self = Self::rgb(232, 239, 252);
    /// Text that matters less.
    pub const DIM: Self = Self::rgb(138, 154, 188);
    /// Guides and frames.
    pub const FAINT: Self = Self::rgb(46, 58, 94);
    /// The ship.
    pub const CYAN: Self = Self::rgb(72, 208, 255);
    /// Flames and keys.
    pub const AMBER: Self = Self::rgb(255, 186, 66);
    /// What is right.
    pub const GREEN: Self = Self::rgb(104, 230, 150);
    /// What is wrong or dangerous.
    pub const RED: Self = Self::rgb(255, 100, 124);
    /// Ghosts.
    pub const VIOLET: Self = Self::rgb(180, 148, 255);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    /// The same colour, with its opacity multiplied by `opacity`, from 0 to 1.
    pub fn faded(self, opacity: f64) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f64::from(alpha) * opacity.clamp(0.0, 1.0)).round() as u8])
    }

    /// The colour `share` of the way to `other`.
    pub(crate) fn mixed(self, other: Self, share: f64) -> Self {
        let mix = |from: u8, to: u8| {
            (f64::from(from) + (f64::from(to) - f64::from(from)) * share.clamp(0.0, 1.0)).round() as u8
        };
        Self(std::array::from_fn(|channel| mix(self.0[channel], other.0[channel])))
    }

    pub(crate) const fn bytes(self) -> [u8; 4] {
        self.0
    }
}
