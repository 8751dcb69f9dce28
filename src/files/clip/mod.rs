//! Clips, as GIF.
//!
//! A GIF has 256 colours a picture, and is small only where pixels repeat. So a pixel that is near
//! enough to what is on the screen already is left as it is, and one that is near enough to its
//! neighbour takes that colour. How near is enough rises whenever the file is getting too large.

use crate::canvas::{Image, Pixel, Size};
use anyhow::Result;
use color_quant::NeuQuant;
use std::time::Duration;

/// A GIF counts in hundredths of a second, so 25 pictures a second play at true speed.
pub const FRAME_TIME: Duration = Duration::from_millis(40);
const FRAME_HUNDREDTHS: u16 = 4;
pub const USUAL_SIZE: Size = Size { width: 640, height: 360 };
/// At the usual size, fifteen seconds come to 6 MB, which chats and forums take. A larger picture
/// gets more, in proportion to its pixels.
const USUAL_BYTES_PER_FRAME: usize = 16_000;
/// A clip is made in memory.
const MOST_BYTES: usize = 240_000_000;
/// The first picture is a whole one, and gets this many frames' bytes in advance.
const ADVANCE_FRAMES: usize = 8;
/// Beyond this many frames' bytes over its budget, pictures are left out.
const MOST_FRAMES_OVERDRAWN: usize = 37;
/// By how much a channel may differ: at least what cannot be seen, and at most what can still be made out.
const TOLERANCES: std::ops::RangeInclusive<f64> = 4.0..=40.0;
const UNCHANGED: u8 = 255;
/// Colours are looked up by this many bits of each channel.
const BITS: usize = 6;

pub struct Gif {
    pub bytes: Vec<u8>,
    /// For the user, if pictures were left out.
    pub warning: Option<String>,
}

pub struct Clip {
    encoder: gif::Encoder<Vec<u8>>,
    /// The last picture. It waits here, because its delay grows if the next is left out.
    waiting: Option<gif::Frame<'static>>,
    /// What a viewer has on the screen. At first it is transparent, which matches nothing.
    on_screen: Vec<Pixel>,
    bytes_per_frame: usize,
    frames: usize,
    left_out: usize,
    tolerance: f64,
}

impl Clip {
    /// For a clip of this many `frames`.
    pub fn new(size: Size, frames: usize) -> Result<Self> {
        let times_the_usual = (size.pixels() as f64 / USUAL_SIZE.pixels() as f64).max(1.0);
        let bytes_per_frame = (USUAL_BYTES_PER_FRAME as f64 * times_the_usual) as usize;
        let mut encoder = gif::Encoder::new(Vec::new(), size.width, size.height, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            encoder,
            waiting: None,
            on_screen: vec![[0; 4]; size.pixels()],
            bytes_per_frame: bytes_per_frame.min(MOST_BYTES / frames.max(1)),
            frames: 0,
            left_out: 0,
            tolerance: *TOLERANCES.start(),
        })
    }

    pub fn add(&mut self, image: &Image) -> Result<()> {
        self.frames += 1;
        let overdrawn =
            self.encoder.get_ref().len().saturating_sub((self.frames + ADVANCE_FRAMES) * self.bytes_per_frame);
        if let Some(waiting) =
            self.waiting.as_mut().filter(|_| overdrawn > MOST_FRAMES_OVERDRAWN * self.bytes_per_frame)
        {
            self.left_out += 1;
            waiting.delay = waiting.delay.saturating_add(FRAME_HUNDREDTHS);
            return Ok(());
        }
        self.tolerance =
            (self.tolerance * if overdrawn > 0 { 1.1 } else { 0.95 }).clamp(*TOLERANCES.start(), *TOLERANCES.end());
        let frame = self.encode(image);
        self.waiting.replace(frame).map_or(Ok(()), |frame| Ok(self.encoder.write_frame(&frame)?))
    }

    pub fn finish(mut self) -> Result<Gif> {
        if let Some(frame) = &self.waiting {
            self.encoder.write_frame(frame)?;
        }
        let (left_out, frames) = (self.left_out, self.frames);
        let warning =
            format!("the clip is too busy for its size, so {left_out} of its {frames} pictures were left out");
        Ok(Gif { bytes: self.encoder.into_inner()?, warning: (left_out > 0).then_some(warning) })
    }

    fn encode(&mut self, image: &Image) -> gif::Frame<'static> {
        let (colors, nearest) = choose_colors(&image.pixels);
        let tolerance = self.tolerance as u8;
        let mut last_index = UNCHANGED;
        let index_of = |(wanted, shown): (&Pixel, &mut Pixel)| {
            let is_near =
                |color: &Pixel| color.iter().zip(wanted).all(|(have, want)| have.abs_diff(*want) <= tolerance);
            if !colors.get(usize::from(last_index)).is_some_and(is_near) {
                last_index = if is_near(shown) { UNCHANGED } else { nearest[bucket_of(*wanted)] };
            }
            *shown = colors.get(usize::from(last_index)).copied().unwrap_or(*shown);
            last_index
        };
        let indices: Vec<u8> = image.pixels.iter().zip(&mut self.on_screen).map(index_of).collect();
        let palette: Vec<u8> = colors.iter().flat_map(|color| &color[..3]).chain(&[0; 3]).copied().collect();
        let frame =
            gif::Frame::from_palette_pixels(image.size.width, image.size.height, indices, palette, Some(UNCHANGED));
        gif::Frame { delay: FRAME_HUNDREDTHS, dispose: gif::DisposalMethod::Keep, ..frame }
    }
}

fn bucket_of(pixel: Pixel) -> usize {
    pixel[..3].iter().fold(0, |bucket, channel| bucket << BITS | usize::from(channel >> (8 - BITS)))
}

/// 255 opaque colours for a picture, and for each bucket of its pixels the nearest of them.
fn choose_colors(pixels: &[Pixel]) -> (Vec<Pixel>, Vec<u8>) {
    /// The quantiser needs about this many samples to settle.
    const SAMPLES: usize = 6000;
    // Each distinct colour counts once. By area, the dark background would take them all from the ship.
    let (mut seen, mut distinct) = (vec![false; 1 << (3 * BITS)], Vec::new());
    for &pixel in pixels {
        if !std::mem::replace(&mut seen[bucket_of(pixel)], true) {
            distinct.push(pixel);
        }
    }
    let samples: Vec<Pixel> = distinct.iter().copied().cycle().take(distinct.len().max(SAMPLES)).collect();
    let quantiser = NeuQuant::new(1, UNCHANGED.into(), samples.as_flattened());
    let mut nearest = vec![0; seen.len()];
    for pixel in distinct {
        nearest[bucket_of(pixel)] = quantiser.index_of(&pixel) as u8;
    }
    let opaque = |&[red, green, blue]: &[u8; 3]| [red, green, blue, 255];
    (quantiser.color_map_rgb().as_chunks().0.iter().map(opaque).collect(), nearest)
}
