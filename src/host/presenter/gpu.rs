//! Presenting through pixels and one graphics driver.

use super::choice::{self, Offer};
use crate::canvas::{Pixel, Size};
use crate::frame::PresentMode;
use crate::host::panics::caught;
use anyhow::{Context, Result};
use pixels::{Pixels, PixelsBuilder, ScalingMode, SurfaceTexture, wgpu};
use std::sync::{Arc, OnceLock};
use std::time::Instant;
use winit::window::Window;

/// A driver that has given no image this many times in a row, for no stated reason, never will.
const MOST_REFUSALS: u32 = 10;

pub struct Gpu {
    pixels: Pixels<'static>,
    pub offer: Offer,
    surface_size: Size,
    buffer_size: Size,
    /// Why the device is of no more use. wgpu may say so from any thread.
    loss: Arc<OnceLock<String>>,
    refusals: u32,
}

/// What `backend` has for this window. It makes neither a device nor a swapchain.
pub fn look_at(backend: wgpu::Backend, window: &Arc<Window>) -> Result<Offer> {
    let instance = wgpu::Instance::new(&wgpu::InstanceDescriptor { backends: backend.into(), ..Default::default() });
    let surface = instance.create_surface(window.clone())?;
    let mut adapters = instance.enumerate_adapters(backend.into());
    adapters.retain(|adapter| adapter.is_surface_supported(&surface));
    let limits = adapters.iter().map(|adapter| adapter.limits().max_texture_dimension_2d);
    let devices: Vec<_> = adapters.iter().map(|adapter| adapter.get_info().device_type).collect();
    Ok(Offer {
        backend,
        is_hardware: devices.iter().any(|&device| device != wgpu::DeviceType::Cpu),
        power_preference: choice::power_preference(&devices, cfg!(target_os = "macos")),
        size_limit: limits.min().context("it has no device for this window")?.try_into().unwrap_or(u16::MAX),
    })
}

impl Gpu {
    /// It shows one black picture, since some drivers fail only then.
    pub fn start(offer: Offer, window: &Arc<Window>, window_size: Size) -> Result<Self> {
        // Vulkan on Windows and X11 wants even the first surface to have the window's size.
        let size = within(window_size, offer.size_limit);
        let (width, height) = (size.width.into(), size.height.into());
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(offer.power_preference);
        let pixels = PixelsBuilder::new(width, height, SurfaceTexture::new(width, height, window.clone()))
            .wgpu_backend(offer.backend.into())
            .request_adapter_options(wgpu::RequestAdapterOptions { power_preference, ..Default::default() })
            .present_mode(wgpu::PresentMode::Fifo)
            .blend_state(wgpu::BlendState::REPLACE)
            .build()?;
        // By default wgpu panics when a surface changes under it.
        pixels.device().on_uncaptured_error(Arc::new(|error| log::debug!("graphics driver: {error}")));
        let loss = Arc::new(OnceLock::new());
        let reported_loss = loss.clone();
        pixels.device().set_device_lost_callback(move |_, message| drop(reported_loss.set(message)));

        let mut gpu = Self { pixels, offer, surface_size: size, buffer_size: size, loss, refusals: 0 };
        gpu.present(&|| {});
        if let Some(cause) = gpu.loss() {
            anyhow::bail!("{cause}");
        }
        let adapter = gpu.pixels.adapter().get_info();
        log::info!("presenting through pixels on {:?}: {}", adapter.backend, adapter.name);
        if !offer.is_hardware {
            log::info!("this graphics driver runs on the processor; --presenter software is cheaper");
        }
        Ok(gpu)
    }

    pub fn loss(&self) -> Option<&str> {
        self.loss.get().map(String::as_str)
    }

    pub fn mode(&self) -> PresentMode {
        match self.pixels.present_mode() {
            wgpu::PresentMode::Immediate => PresentMode::Immediate,
            wgpu::PresentMode::Mailbox => PresentMode::Mailbox,
            _ => PresentMode::Fifo,
        }
    }

    /// Picks the mode itself: pixels' own switch may tear with vsync on, and does not tell which
    /// mode it got. Asking for a mode that the surface lacks would panic.
    pub fn set_vsync(&mut self, on: bool) {
        let offered = &self.pixels.context().surface_capabilities.present_modes;
        let free = [wgpu::PresentMode::Immediate, wgpu::PresentMode::Mailbox];
        let mode = free.into_iter().find(|mode| !on && offered.contains(mode)).unwrap_or(wgpu::PresentMode::Fifo);
        if mode != self.pixels.present_mode() {
            log::info!("present mode {mode:?}");
            self.call(|pixels| {
                pixels.set_present_mode(mode);
                Ok(())
            });
        }
    }

    /// The buffer for `scale` times a window of this size, or of as much of it as the driver allows, and its size.
    pub fn buffer(&mut self, window_size: Size, scale: f64) -> (&mut [Pixel], Size) {
        let surface = within(window_size, self.offer.size_limit);
        let [width, height] = [surface.width, surface.height].map(|side| (f64::from(side) * scale).ceil() as u16);
        let buffer = Size { width, height };
        // A new surface means a new swapchain, so a change of scale leaves it alone.
        let needs_new_surface = surface != self.surface_size;
        let resize = |pixels: &mut Pixels| {
            pixels.set_scaling_mode(if buffer == surface { ScalingMode::PixelPerfect } else { ScalingMode::Fill });
            if needs_new_surface {
                pixels.resize_surface(surface.width.into(), surface.height.into())?;
            }
            Ok(pixels.resize_buffer(width.into(), height.into())?)
        };
        if (needs_new_surface || buffer != self.buffer_size) && self.call(resize).is_some() {
            log::info!("drawing {width}x{height} for a window of {}x{}", surface.width, surface.height);
            (self.surface_size, self.buffer_size) = (surface, buffer);
        }
        (self.pixels.frame_mut().as_chunks_mut().0, self.buffer_size)
    }

    /// Gives the moment at which the driver handed over an image, unless the frame was skipped.
    pub fn present(&mut self, before_presenting: &dyn Fn()) -> Option<Instant> {
        let mut acquired = None;
        // pixels calls the closure as soon as it has an image, which is when a wait for the display ends.
        let rendered = self.call(|pixels| {
            Ok(pixels.render_with(|encoder, image, context| {
                acquired = Some(Instant::now());
                context.scaling_renderer.render(encoder, image);
                before_presenting();
                Ok(())
            }))
        })?;
        use wgpu::SurfaceError::{Outdated, Timeout};
        match rendered {
            Ok(()) => self.refusals = 0,
            // A resize that mends this is on its way, or the window is out of sight.
            Err(pixels::Error::Surface(error @ (Outdated | Timeout))) => log::debug!("frame skipped: {error}"),
            Err(error) if self.refusals < MOST_REFUSALS => {
                log::debug!("frame skipped: {error}");
                self.refusals += 1;
            }
            Err(error) => drop(self.loss.set(error.to_string())),
        }
        acquired
    }

    /// Calls into the driver, unless it is lost. An error or a panic loses it.
    fn call<T>(&mut self, work: impl FnOnce(&mut Pixels) -> Result<T>) -> Option<T> {
        if self.loss().is_some() {
            return None;
        }
        caught(|| work(&mut self.pixels)).map_err(|error| self.loss.set(format!("{error:#}"))).ok()
    }
}

fn within(size: Size, limit: u16) -> Size {
    Size { width: size.width.min(limit), height: size.height.min(limit) }
}
