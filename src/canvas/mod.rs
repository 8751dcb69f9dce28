//! Anti-aliased shapes and text, drawn into RGBA bytes.

mod color;
mod discs;
mod lettering;
mod neon;
mod painter;
mod shapes;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod text;
mod view;

pub use color::Color;
pub use discs::Discs;
pub use lettering::Lettering;
pub use neon::Glow;
pub use painter::{Canvas, Image, Painter};
pub use text::{TextStyle, font_has};
pub use view::{Size, View};

/// Red, green, blue and alpha.
pub type Pixel = [u8; 4];
