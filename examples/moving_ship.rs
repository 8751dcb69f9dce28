//! The whole idea in one file: a polygon that moves at velocity × delta seconds, so its speed is
//! the same at any frame rate. It uses nothing from the deltaship library.
//!
//!     cargo run --release --example moving_ship
//!
//! Arrows steer, A and D rotate, S and W scale, Q and E or Z and C skew, V toggles vsync and
//! Escape quits. The title shows the frame rate and the position.

use glam::{DMat2, DVec2};
use pixels::wgpu::PresentMode;
use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use std::collections::HashSet;
use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Window, WindowId};

/// Pixels a second.
const SPEED: f64 = 60.0;
/// After a breakpoint or a suspend, the ship must not leap.
const MAX_DELTA: Duration = Duration::from_millis(250);
/// Some drivers accept vsync and never wait. This limit is above most displays' rates.
const SHORTEST_VSYNC_FRAME: Duration = Duration::from_millis(4);
const SHAPE: [[f64; 2]; 4] = [[0.0, -26.0], [17.0, 22.0], [0.0, 12.0], [-17.0, 22.0]];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Ship {
    position: DVec2,
    rotation: f64,
    scale: f64,
    skew: DVec2,
}

impl Ship {
    fn update(&mut self, held: &HashSet<KeyCode>, bounds: DVec2, dt: f64) {
        use KeyCode::*;
        let axis = |less, more| f64::from(held.contains(&more)) - f64::from(held.contains(&less));
        // Normalised, or diagonals would be √2 times as fast.
        let velocity = DVec2::new(axis(ArrowLeft, ArrowRight), axis(ArrowUp, ArrowDown)).normalize_or_zero() * SPEED;

        self.position += velocity * dt;
        self.rotation += axis(KeyA, KeyD) * 180.0 * dt;
        self.scale += axis(KeyS, KeyW) * dt;
        self.skew += DVec2::new(axis(KeyQ, KeyE), axis(KeyZ, KeyC)) * dt;

        self.position = self.position.clamp(DVec2::ZERO, bounds);
        self.scale = self.scale.clamp(0.25, 4.0);
        self.skew = self.skew.clamp(DVec2::splat(-1.7), DVec2::splat(1.7));
    }

    /// Scale, then skew, then rotate, then move.
    fn corners(&self) -> [DVec2; 4] {
        let skew_x = DMat2::from_cols(DVec2::X, DVec2::new(self.skew.x, 1.0));
        let skew_y = DMat2::from_cols(DVec2::new(1.0, self.skew.y), DVec2::Y);
        let matrix = DMat2::from_angle(self.rotation.to_radians()) * skew_x * skew_y * self.scale;
        SHAPE.map(|point| self.position + matrix * DVec2::from(point))
    }
}

/// Fills each row between pairs of the places where the polygon's edges cross it.
fn draw(frame: &mut [[u8; 4]], width: usize, corners: &[DVec2]) {
    frame.fill([8, 12, 28, 255]);
    for (y, row) in frame.chunks_exact_mut(width).enumerate() {
        let y = y as f64 + 0.5;
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let mut crossings: Vec<usize> = edges
            .filter(|(a, b)| (a.y < y) != (b.y < y))
            .map(|(a, b)| ((a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)).round() as usize).min(width))
            .collect();
        crossings.sort_unstable();
        for span in crossings.chunks_exact(2) {
            row[span[0]..span[1]].fill([72, 208, 255, 255]);
        }
    }
}

struct Game {
    window: Arc<Window>,
    pixels: Pixels<'static>,
    size: PhysicalSize<u32>,
    ship: Ship,
    held: HashSet<KeyCode>,
    last_frame: Instant,
    counted_since: Instant,
    counted: u32,
}

impl Game {
    fn open(event_loop: &ActiveEventLoop) -> Result<Self> {
        let size = PhysicalSize::new(800, 600);
        let attributes = Window::default_attributes().with_title("moving_ship").with_inner_size(size);
        let window = Arc::new(event_loop.create_window(attributes)?);
        let surface = SurfaceTexture::new(size.width, size.height, window.clone());
        let pixels = PixelsBuilder::new(size.width, size.height, surface).present_mode(PresentMode::Fifo).build()?;
        let ship = Ship { position: DVec2::new(400.0, 300.0), rotation: 0.0, scale: 1.0, skew: DVec2::ZERO };
        let now = Instant::now();
        Ok(Self { window, pixels, size, ship, held: HashSet::new(), last_frame: now, counted_since: now, counted: 0 })
    }

    fn vsync(&self) -> bool {
        self.pixels.present_mode() == PresentMode::Fifo
    }

    /// Only a mode that the surface offers may be set: any other panics.
    fn toggle_vsync(&mut self) {
        let wanted: &[_] =
            if self.vsync() { &[PresentMode::Immediate, PresentMode::Mailbox] } else { &[PresentMode::Fifo] };
        match wanted.iter().find(|mode| self.pixels.context().surface_capabilities.present_modes.contains(mode)) {
            Some(&mode) => self.pixels.set_present_mode(mode),
            None => log::warn!("this driver cannot turn vsync off"),
        }
    }

    fn frame(&mut self) -> Result<()> {
        let now = Instant::now();
        let delta = (now - self.last_frame).min(MAX_DELTA);
        self.last_frame = now;

        self.ship.update(&self.held, DVec2::new(self.size.width.into(), self.size.height.into()), delta.as_secs_f64());
        draw(self.pixels.frame_mut().as_chunks_mut().0, self.size.width as usize, &self.ship.corners());

        self.counted += 1;
        let counted_for = (now - self.counted_since).as_secs_f64();
        if counted_for >= 0.5 {
            let (fps, at) = (f64::from(self.counted) / counted_for, self.ship.position);
            let vsync = if self.vsync() { "on" } else { "off" };
            self.window.set_title(&format!("moving_ship: {fps:.0} fps, vsync {vsync}, at {:.0} {:.0}", at.x, at.y));
            (self.counted, self.counted_since) = (0, now);
        }
        match self.pixels.render() {
            // The window changed under the surface: skip this frame.
            Ok(()) | Err(pixels::Error::Surface(_)) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    fn handle(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::Focused(false) => self.held.clear(),
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => {
                self.pixels.resize_surface(size.width, size.height)?;
                self.pixels.resize_buffer(size.width, size.height)?;
                self.size = size;
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => match event.physical_key {
                PhysicalKey::Code(key) if !event.state.is_pressed() => drop(self.held.remove(&key)),
                // Repeats, and keys that were down when focus came back, are not new presses.
                PhysicalKey::Code(key) if self.held.insert(key) && !is_synthetic => match key {
                    KeyCode::KeyV => self.toggle_vsync(),
                    KeyCode::Escape => event_loop.exit(),
                    _ => {}
                },
                _ => {}
            },
            // winit sends this after all other pending events.
            WindowEvent::RedrawRequested => self.frame()?,
            _ => {}
        }
        Ok(())
    }
}

/// No game until winit allows a window; then the game, or what ended it.
struct App(Option<Result<Game>>);

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0.get_or_insert_with(|| Game::open(event_loop));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(Ok(game)) = &mut self.0
            && let Err(error) = game.handle(event_loop, event)
        {
            self.0 = Some(Err(error));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(Ok(game)) = &self.0 else { return event_loop.exit() };
        let due = game.last_frame + if game.vsync() { SHORTEST_VSYNC_FRAME } else { Duration::ZERO };
        event_loop.set_control_flow(ControlFlow::WaitUntil(due));
        if Instant::now() >= due {
            game.window.request_redraw();
        }
    }
}

fn main() -> Result<()> {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("moving_ship=warn")).init();
    let mut app = App(None);
    EventLoop::new()?.run_app(&mut app)?;
    app.0.transpose().map(drop)
}
