//! The colours of a clip's pictures.
//!
//! A general quantiser shares its error among all colours, which makes the tunnel's large flat facets
//! flicker. Those cost next to no bytes, so here they get their own colours, and only the rest are merged.

use crate::canvas::Pixel;
use std::cmp::Reverse;

/// A GIF's last index is kept for pixels that do not change.
const MOST_COLORS: usize = 255;
/// Pixels are sorted into buckets by this many bits of each channel.
const BITS: usize = 6;
/// A bucket with one in this many of the picture's pixels is a large area.
const LARGE: usize = 500;
/// A large area may be off by this share of the tolerance.
const SHARE_FOR_LARGE: f64 = 0.125;

#[derive(Default)]
pub struct Palette {
    pub colors: Vec<Pixel>,
    /// The index into `colors` for each bucket of the last picture.
    indices: Vec<u8>,
}

impl Palette {
    /// Every pixel gets a colour within `tolerance`, or within as little more as the number of colours allows.
    pub fn adapt_to(&mut self, pixels: &[Pixel], mut tolerance: f64) {
        let wanted = by_area(pixels);
        self.colors = loop {
            match spread_out(&wanted, pixels.len() / LARGE, tolerance) {
                Some(colors) => break colors,
                None => tolerance *= 1.25,
            }
        };
        self.indices.resize(1 << (3 * BITS), 0);
        for (pixel, _) in wanted {
            let nearest = (0..self.colors.len()).min_by_key(|&index| difference(self.colors[index], pixel));
            self.indices[bucket_of(pixel)] = nearest.unwrap_or(0) as u8;
        }
    }

    /// The index of the colour for a pixel of the last picture.
    pub fn index_of(&self, pixel: Pixel) -> u8 {
        self.indices[bucket_of(pixel)]
    }
}

fn bucket_of(pixel: Pixel) -> usize {
    pixel[..3].iter().fold(0, |bucket, channel| bucket << BITS | usize::from(channel >> (8 - BITS)))
}

/// The difference between two colours in the channel that differs most.
pub fn difference(one: Pixel, other: Pixel) -> u8 {
    one[0].abs_diff(other[0]).max(one[1].abs_diff(other[1])).max(one[2].abs_diff(other[2]))
}

/// Returns a typical pixel and the pixel count of each bucket that is in use, the fullest bucket first.
fn by_area(pixels: &[Pixel]) -> Vec<(Pixel, usize)> {
    // The pixel is that of a majority vote, so that a flat facet wins over the edges in its bucket.
    let mut buckets = vec![([0; 4], 0_u32, 0_u32); 1 << (3 * BITS)];
    for &pixel in pixels {
        let (leader, lead, area) = &mut buckets[bucket_of(pixel)];
        if *lead == 0 {
            *leader = pixel;
        }
        *lead = if *leader == pixel { *lead + 1 } else { *lead - 1 };
        *area += 1;
    }
    let mut wanted: Vec<_> =
        buckets.into_iter().filter(|&(.., area)| area > 0).map(|(pixel, _, area)| (pixel, area as usize)).collect();
    wanted.sort_by_key(|&(_, area)| Reverse(area));
    wanted
}

/// Keeps each `wanted` colour that is not near an earlier one. Returns `None` if too many are left.
fn spread_out(wanted: &[(Pixel, usize)], large_area: usize, tolerance: f64) -> Option<Vec<Pixel>> {
    let mut kept: Vec<Pixel> = Vec::new();
    for &(candidate, area) in wanted {
        let is_large = area > large_area && kept.len() < MOST_COLORS / 2;
        let near = (tolerance * if is_large { SHARE_FOR_LARGE } else { 1.0 }) as u8;
        if kept.iter().all(|&color| difference(color, candidate) > near) {
            kept.push(candidate);
        }
        if kept.len() > MOST_COLORS {
            return None;
        }
    }
    Some(kept)
}

#[test]
fn large_areas_keep_their_exact_colours_among_thousands_of_others() {
    let (facet, other_facet) = ([96, 12, 84, 255], [40, 8, 70, 255]);
    let rainbow =
        (0..4096_u32).map(|number| [number % 16, number / 16 % 16, number / 256, 15].map(|level| 17 * level as u8));
    let picture: Vec<Pixel> = [facet; 50].into_iter().chain(rainbow).chain([other_facet; 50]).collect();
    let mut palette = Palette::default();
    let [first, second] = [picture.clone(), picture.iter().rev().copied().collect()].map(|pixels| {
        palette.adapt_to(&pixels, 3.0);
        [facet, other_facet].map(|pixel| palette.colors[usize::from(palette.index_of(pixel))])
    });
    assert_eq!([first, second], [[facet, other_facet]; 2]);
}
