//! Gets a buffer of pixels onto the window: through pixels and a graphics driver, or softbuffer.

use crate::canvas::{Pixel, Size};
use crate::frame::{PresentMode, Target};
use anyhow::{Context, Result, anyhow};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Instant;
use winit::window::Window;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PresenterChoice {
    /// pixels whenever it starts.
    #[default]
    Auto,
    Pixels,
    Software,
}

enum Backend {
    Pixels(Box<Pixels<'static>>),
    Software { surface: softbuffer::Surface<Arc<Window>, Arc<Window>>, buffer: Vec<Pixel> },
}

pub(super) struct Presenter {
    backend: Backend,
    size: Size,
}

impl Presenter {
    pub fn new(window: &Arc<Window>, choice: PresenterChoice) -> Result<Self> {
        let backend = match choice {
            PresenterChoice::Software => start_software(window)?,
            PresenterChoice::Pixels => {
                start_pixels(window).context("no graphics driver works; try --presenter software")?
            }
            PresenterChoice::Auto => start_pixels(window).or_else(|error| {
                log::info!("{error}");
                log::warn!("no graphics driver works, so the game draws in software, without true vsync");
                start_software(window)
            })?,
        };
        Ok(Self { backend, size: Size { width: 0, height: 0 } })
    }

    pub fn mode(&self) -> PresentMode {
        match &self.backend {
            Backend::Software { .. } => PresentMode::Software,
            Backend::Pixels(pixels) => match pixels.present_mode() {
                wgpu::PresentMode::Immediate => PresentMode::Immediate,
                wgpu::PresentMode::Mailbox => PresentMode::Mailbox,
                _ => PresentMode::Fifo,
            },
        }
    }

    /// Picks the mode itself: pixels' own switch may tear with vsync on, and does not tell which
    /// mode it got. Asking for a mode that the surface lacks would panic.
    pub fn set_vsync(&mut self, on: bool) {
        let Backend::Pixels(pixels) = &mut self.backend else { return };
        let offered = &pixels.context().surface_capabilities.present_modes;
        let free = [wgpu::PresentMode::Immediate, wgpu::PresentMode::Mailbox];
        let mode = free.into_iter().find(|mode| !on && offered.contains(mode)).unwrap_or(wgpu::PresentMode::Fifo);
        if mode != pixels.present_mode() {
            log::info!("present mode {mode:?}");
            pixels.set_present_mode(mode);
        }
    }

    /// The buffer for a window of this size, which is not zero, or as much as the driver allows.
    pub fn target(&mut self, window: Size) -> Result<Target<'_>> {
        let limit = match &self.backend {
            Backend::Pixels(pixels) => pixels.device().limits().max_texture_dimension_2d.try_into().unwrap_or(u16::MAX),
            Backend::Software { .. } => u16::MAX,
        };
        let size = Size { width: window.width.min(limit), height: window.height.min(limit) };
        let resized = std::mem::replace(&mut self.size, size) != size;
        let (width, height) = (u32::from(size.width), u32::from(size.height));
        let pixels = match &mut self.backend {
            Backend::Pixels(pixels) => {
                if resized {
                    pixels.resize_surface(width, height)?;
                    pixels.resize_buffer(width, height)?;
                }
                pixels.frame_mut().as_chunks_mut().0
            }
            Backend::Software { surface, buffer } => {
                if resized && let (Some(width), Some(height)) = (NonZeroU32::new(width), NonZeroU32::new(height)) {
                    surface.resize(width, height).map_err(cannot_present)?;
                    *buffer = vec![Pixel::default(); size.pixels()];
                }
                buffer
            }
        };
        Ok(Target { pixels, size })
    }

    pub fn present(&mut self) -> Result<Option<Instant>> {
        use wgpu::SurfaceError::{Lost, Other, Outdated, Timeout};
        match &mut self.backend {
            Backend::Pixels(pixels) => match render(pixels) {
                // The resize that mends this is on its way.
                Err(pixels::Error::Surface(error @ (Outdated | Lost | Timeout | Other))) => {
                    log::debug!("frame skipped: {error}");
                    Ok(None)
                }
                result => result.map_err(cannot_present),
            },
            Backend::Software { surface, buffer } => {
                let mut screen = surface.buffer_mut().map_err(cannot_present)?;
                for (to, from) in screen.iter_mut().zip(buffer.iter()) {
                    // 0RGB from RGBA, in shifts and masks that the compiler vectorises.
                    let rgba = u32::from_le_bytes(*from);
                    *to = (rgba & 0xff) << 16 | rgba & 0xff00 | rgba >> 16 & 0xff;
                }
                screen.present().map(|()| None).map_err(cannot_present)
            }
        }
    }
}

/// pixels calls the closure as soon as it has an image, which is when a wait for the display ends.
fn render(pixels: &Pixels) -> Result<Option<Instant>, pixels::Error> {
    let mut acquired = None;
    pixels.render_with(|encoder, image, context| {
        acquired = Some(Instant::now());
        context.scaling_renderer.render(encoder, image);
        Ok(())
    })?;
    Ok(acquired)
}

fn cannot_present(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("cannot draw on the window: {error}")
}

fn start_pixels(window: &Arc<Window>) -> Result<Backend> {
    // The real size comes with the first frame, once the driver's limit is known.
    let pixels = PixelsBuilder::new(1, 1, SurfaceTexture::new(1, 1, window.clone()))
        .present_mode(wgpu::PresentMode::Fifo)
        .blend_state(wgpu::BlendState::REPLACE)
        .build()?;
    // By default wgpu panics when a surface changes under it.
    pixels.device().on_uncaptured_error(Arc::new(|error| log::debug!("graphics driver: {error}")));
    let adapter = pixels.adapter().get_info();
    log::info!("presenting through pixels on {:?}: {}", adapter.backend, adapter.name);
    if adapter.device_type == wgpu::DeviceType::Cpu {
        log::info!("this graphics driver runs on the processor; --presenter software is cheaper");
    }
    Ok(Backend::Pixels(Box::new(pixels)))
}

fn start_software(window: &Arc<Window>) -> Result<Backend> {
    let context = softbuffer::Context::new(window.clone()).map_err(cannot_present)?;
    let surface = softbuffer::Surface::new(&context, window.clone()).map_err(cannot_present)?;
    log::info!("presenting through softbuffer");
    Ok(Backend::Software { surface, buffer: Vec::new() })
}
