//! Many discs of one size, fast. A general rasteriser works out each outline anew; here a disc's
//! coverage is worked out once for each eighth of a pixel, and stamped.
//!
//! Chunks of discs are sorted into bands of rows, and each band is then cleared and stamped while
//! it is in the cache. Both stages run on rayon. Within a band, discs keep their order, so the
//! picture is the same on any number of threads.

mod bins;
mod blend;
mod multiply;
mod stamps;
#[cfg(test)]
mod tests;

use super::{Canvas, Color, Painter, Pixel, Size, View};
use bins::{Bins, Placement};
use blend::Band;
use fearless_simd::{Level, dispatch};
use glam::DVec2;
use rayon::prelude::*;
use stamps::Stamps;

/// Rows in a band. At 1080p a tall one is half a megabyte, which just fills a core's own cache.
const TALL_BAND: usize = 64;
/// For the smallest discs. Few of those reach into a second band, and they come in such numbers that
/// the cache needs room for them too.
const SHORT_BAND: usize = 32;
/// Discs that are sorted at a time.
const CHUNK: usize = 1 << 14;
/// Beyond this radius in pixels, a stamp could span three bands.
const MAX_RADIUS: f64 = 30.0;
const MAX_COLORS: usize = 8;

/// Opaque discs, each `alpha` of the way between two places. Disc `n` has colour `n` modulo their
/// number, of which there are one to eight.
#[derive(Clone, Copy)]
pub struct Discs<'a> {
    /// All x, then all y.
    pub from: [&'a [f32]; 2],
    pub to: [&'a [f32]; 2],
    pub alpha: f32,
    pub radius: f64,
    pub colors: &'a [Color],
}

/// The buffers that last from frame to frame.
pub(super) struct Stamper {
    stamps: Stamps,
    chunks: Vec<Bins>,
    /// The vector instructions to use.
    level: Level,
}

impl Default for Stamper {
    fn default() -> Self {
        Self { stamps: Stamps::default(), chunks: Vec::new(), level: Level::new() }
    }
}

impl Stamper {
    fn draw(&mut self, discs: Discs, view: View, pixels: &mut [Pixel], size: Size, background: Option<Pixel>) {
        self.stamps.prepare(discs.radius * view.zoom);
        let band_rows = if self.stamps.is_tiny() { SHORT_BAND } else { TALL_BAND };
        let placement = Placement::new(&self.stamps, view, size, band_rows);
        self.chunks.resize_with(discs.to[0].len().div_ceil(CHUNK), Bins::default);
        self.chunks
            .par_iter_mut()
            .enumerate()
            .for_each(|(chunk, bins)| bins.sort(self.level, discs, chunk * CHUNK, placement));

        let colors: [Pixel; MAX_COLORS] = std::array::from_fn(|n| discs.colors[n % discs.colors.len()].bytes());
        let width = usize::from(size.width);
        pixels.par_chunks_mut(band_rows * width).enumerate().for_each(|(index, pixels)| {
            if let Some(background) = background {
                pixels.fill(background);
            }
            let mut band =
                Band { rows: pixels.len() / width, pixels, width: size.width, stamps: &self.stamps, colors: &colors };
            for bins in &self.chunks {
                dispatch!(self.level, simd => band.stamp_all(simd, bins.band(index)));
            }
        });
    }
}

impl Painter {
    /// Draws discs with vectors as narrow as ARM's, so that a benchmark on x86 can measure those.
    pub fn hold_discs_to_128_bits(&mut self) {
        #[cfg(target_arch = "x86_64")]
        if let Some(sse) = self.stamper.level.as_sse4_2() {
            self.stamper.level = Level::Sse4_2(sse);
        }
    }
}

impl Canvas<'_> {
    pub(crate) fn discs(&mut self, discs: Discs) {
        if discs.radius * self.view.zoom > MAX_RADIUS {
            // Few discs this large fit on the screen, and the rest are culled.
            for (n, &color) in (0..discs.to[0].len()).zip(discs.colors.iter().cycle()) {
                let place = |[x, y]: [&[f32]; 2]| DVec2::new(x[n].into(), y[n].into());
                self.circle(place(discs.from).lerp(place(discs.to), discs.alpha.into()), discs.radius, color);
            }
            return;
        }
        let background = self.begin_direct_drawing();
        self.painter.stamper.draw(discs, self.view, self.pixels, self.size, background);
    }
}
