//! Clips, as GIF.
//!
//! A GIF has 256 colours a picture, and is small only where pixels repeat. So colours that are near
//! enough to each other become one. How near is enough rises whenever the file is getting too large.

mod palette;

use crate::canvas::{Image, Pixel, Size};
use anyhow::Result;
use palette::{Palette, difference};
use std::time::Duration;

/// A GIF counts in hundredths of a second, so 25 pictures a second play at true speed.
pub const FRAME_TIME: Duration = Duration::from_millis(40);
const FRAME_HUNDREDTHS: u16 = 4;
pub const USUAL_SIZE: Size = Size { width: 640, height: 360 };
/// At the usual size, fifteen seconds stay under 8 MB, which chats and forums take. A larger picture
/// gets more, in proportion to its pixels.
const USUAL_BYTES_PER_FRAME: usize = 18_500;
/// A clip is made in memory, so its size is limited.
const MOST_BYTES: usize = 240_000_000;
/// The first picture is a whole one, and gets this many frames' bytes in advance.
const ADVANCE_FRAMES: usize = 8;
/// Beyond this many frames' bytes over its budget, pictures are left out.
const MOST_FRAMES_OVERDRAWN: usize = 37;
/// The range of how far a colour channel may be off: from an invisible error to one that leaves the picture legible.
const TOLERANCES: std::ops::RangeInclusive<f64> = 3.0..=80.0;
const UNCHANGED: u8 = 255;

pub struct Gif {
    pub bytes: Vec<u8>,
    /// A warning for the user, if pictures were left out.
    pub warning: Option<String>,
}

pub struct Clip {
    encoder: gif::Encoder<Vec<u8>>,
    /// The last picture. It waits here, because its delay grows if the next is left out.
    waiting: Option<gif::Frame<'static>>,
    /// What a viewer has on the screen. At first it is transparent, which matches nothing.
    on_screen: Vec<Pixel>,
    palette: Palette,
    bytes_per_frame: usize,
    frames: usize,
    left_out: usize,
    tolerance: f64,
}

impl Clip {
    /// Starts a clip that will have this many `frames`.
    pub fn new(size: Size, frames: usize) -> Result<Self> {
        let times_the_usual = (size.pixels() as f64 / USUAL_SIZE.pixels() as f64).max(1.0);
        let bytes_per_frame = (USUAL_BYTES_PER_FRAME as f64 * times_the_usual) as usize;
        let mut encoder = gif::Encoder::new(Vec::new(), size.width, size.height, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            encoder,
            waiting: None,
            on_screen: vec![[0; 4]; size.pixels()],
            palette: Palette::default(),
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
        self.waiting.replace(frame).map_or(Ok(()), |frame| Ok(self.encoder.write_lzw_pre_encoded_frame(&frame)?))
    }

    pub fn finish(mut self) -> Result<Gif> {
        if let Some(frame) = &self.waiting {
            self.encoder.write_lzw_pre_encoded_frame(frame)?;
        }
        let (left_out, frames) = (self.left_out, self.frames);
        let warning =
            format!("the clip is too busy for its size, so {left_out} of its {frames} pictures were left out");
        Ok(Gif { bytes: self.encoder.into_inner()?, warning: (left_out > 0).then_some(warning) })
    }

    fn encode(&mut self, image: &Image) -> gif::Frame<'static> {
        self.palette.adapt_to(&image.pixels, self.tolerance);
        let mut whole: Vec<u8> = image.pixels.iter().map(|&pixel| self.palette.index_of(pixel)).collect();
        self.harden_edges(&mut whole);
        let changes = self.changes_to_show(&whole);
        // Where nearly everything moves, the edges of what has changed cost more than they save.
        let [whole, changes] = [whole, changes].map(|indices| self.compress(indices, image.size));
        if whole.buffer.len() < changes.buffer.len() { whole } else { changes }
    }

    /// Most of a picture's bytes go into the lone pixels that smooth its edges. A faint one takes the
    /// colour of its nearer neighbour. That never spreads further, so it draws no streak.
    fn harden_edges(&self, indices: &mut [u8]) {
        let distance = |one: u8, other: u8| {
            f64::from(difference(self.palette.colors[usize::from(one)], self.palette.colors[usize::from(other)]))
        };
        let mut index = 1;
        while let Some(&[left, own, right]) = indices.get(index - 1..index + 2) {
            let (to_left, to_right) = (distance(own, left), distance(own, right));
            let stands_out_by = (to_left + to_right - distance(left, right)) / 2.0;
            if own != left
                && own != right
                && to_left.min(to_right) <= 2.0 * self.tolerance
                && stands_out_by <= self.tolerance
            {
                indices[index] = if to_left <= to_right { left } else { right };
                index += 1;
            }
            index += 1;
        }
    }

    /// The `indices` of a picture, with [`UNCHANGED`] where the screen has that colour already.
    fn changes_to_show(&mut self, indices: &[u8]) -> Vec<u8> {
        let mut last_index = UNCHANGED;
        let change = |(&index, shown): (&u8, &mut Pixel)| {
            let color = self.palette.colors[usize::from(index)];
            let is_shown_already = std::mem::replace(shown, color) == color;
            // Either index gives the same picture then, and a long run of one is what compresses.
            last_index = if is_shown_already && index != last_index { UNCHANGED } else { index };
            last_index
        };
        indices.iter().zip(&mut self.on_screen).map(change).collect()
    }

    fn compress(&self, mut indices: Vec<u8>, size: Size) -> gif::Frame<'static> {
        // The fewer indices there are, the shorter the codes start, so the unchanged one follows the colours.
        let unchanged = self.palette.colors.len() as u8;
        indices.iter_mut().for_each(|index| *index = unchanged.min(*index));
        let colors: Vec<u8> =
            self.palette.colors.iter().flat_map(|color| &color[..3]).chain(&[0; 3]).copied().collect();
        let mut frame = gif::Frame::from_palette_pixels(size.width, size.height, indices, colors, Some(unchanged));
        frame.make_lzw_pre_encoded();
        gif::Frame { delay: FRAME_HUNDREDTHS, dispose: gif::DisposalMethod::Keep, ..frame }
    }
}
