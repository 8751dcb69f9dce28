//! Presenting through softbuffer, which needs no graphics driver and never waits for the display.

use crate::canvas::{Pixel, Size};
use anyhow::{Result, anyhow};
use std::num::NonZeroU32;
use std::sync::Arc;
use winit::window::Window;

pub struct Software {
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    size: Option<Size>,
    buffer: Vec<Pixel>,
}

impl Software {
    pub fn start(window: &Arc<Window>) -> Result<Self> {
        let context = softbuffer::Context::new(window.clone()).map_err(cannot_present)?;
        let surface = softbuffer::Surface::new(&context, window.clone()).map_err(cannot_present)?;
        log::info!("presenting through softbuffer");
        Ok(Self { surface, size: None, buffer: Vec::new() })
    }

    pub fn buffer(&mut self, size: Size) -> Result<&mut [Pixel]> {
        if self.size.replace(size) != Some(size) {
            let [width, height] =
                [size.width, size.height].map(|side| NonZeroU32::new(side.into()).unwrap_or(NonZeroU32::MIN));
            self.surface.resize(width, height).map_err(cannot_present)?;
            self.buffer = vec![Pixel::default(); size.pixels()];
        }
        Ok(&mut self.buffer)
    }

    pub fn present(&mut self, before_presenting: &dyn Fn()) -> Result<()> {
        let mut screen = self.surface.buffer_mut().map_err(cannot_present)?;
        for (to, from) in screen.iter_mut().zip(&self.buffer) {
            // 0RGB from RGBA, in shifts and masks that the compiler vectorises.
            let rgba = u32::from_le_bytes(*from);
            *to = (rgba & 0xff) << 16 | rgba & 0xff00 | rgba >> 16 & 0xff;
        }
        before_presenting();
        screen.present().map_err(cannot_present)
    }
}

fn cannot_present(error: softbuffer::SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw on the window: {error}")
}
