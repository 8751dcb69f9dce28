//! Listens to a recording: decodes it, and finds its beats, bars and sections. It knows nothing of the game.

mod beats;
mod decode;
mod features;
mod form;
mod outline;
mod progress;
mod signal;
mod tempo;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod tracker;

pub use beats::{Beats, Clarity, FEWEST_TAPS};
pub use decode::{ENDINGS, Recording, SongFile, Tags, is_song};
pub use features::Features;
pub use form::{Bars, Rhythm, Section};
pub use outline::Outline;
pub use progress::Progress;
