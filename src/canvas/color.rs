//! Colours and the palette.

use crate::canvas::Pixel;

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

/// A colour with a weight in 256ths. Red and blue are blended in one multiplication, and green in another.
#[derive(Clone, Copy)]
pub(super) struct Blend {
    red_blue: u32,
    green: u32,
    weight_of_old: u32,
}

impl Blend {
    #[inline(always)]
    pub fn of(color: Pixel, weight: u32) -> Self {
        let new = u32::from_le_bytes(color);
        let (red_blue, green) = ((new & 0x00ff_00ff) * weight + 0x0080_0080, (new & 0xff00) * weight + 0x8000);
        Self { red_blue, green, weight_of_old: 256 - weight }
    }

    #[inline(always)]
    pub fn over(self, old: Pixel) -> Pixel {
        let old = u32::from_le_bytes(old);
        let red_blue = ((old & 0x00ff_00ff) * self.weight_of_old + self.red_blue) >> 8 & 0x00ff_00ff;
        let green = ((old & 0xff00) * self.weight_of_old + self.green) >> 8 & 0xff00;
        (red_blue | green | 0xff00_0000).to_le_bytes()
    }
}
