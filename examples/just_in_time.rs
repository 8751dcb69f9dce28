//! A whole loop on winit and pixels, whose frames start just in time. A white bar follows the mouse, so you can see how
//! far the picture is behind your hand.
//!
//!     cargo run --release --example just_in_time [frames.csv]
//!
//! Space turns the pacer off and on, and Escape quits. If a file is named, it gets a capture for `deltaship compare`.

use deltaship::time::{FrameRecorder, GameClock, Interpolated, JustInTimePacer, PresentedFrame, Rate, Strategy};
use pixels::wgpu::PresentMode;
use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use std::error::Error;
use std::fs::File;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowId};

const WIDTH: u32 = 640;
const HEIGHT: u32 = 360;
/// Pixels a second.
const SPEED: f64 = 240.0;
/// Some drivers accept vsync and never wait. This limit is above most displays' rates.
const SHORTEST_FRAME: Duration = Duration::from_millis(2);

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Game {
    window: Arc<Window>,
    pixels: Pixels<'static>,
    origin: Instant,
    next_start: Duration,
    clock: GameClock,
    pacer: JustInTimePacer,
    wants_pacer: bool,
    recorder: FrameRecorder,
    runner: Interpolated<f64>,
    mouse: f64,
    title: &'static str,
}

impl Game {
    fn open(event_loop: &ActiveEventLoop) -> Result<Self> {
        let attributes = Window::default_attributes().with_inner_size(PhysicalSize::new(WIDTH, HEIGHT));
        let window = Arc::new(event_loop.create_window(attributes.with_resizable(false))?);
        let surface = SurfaceTexture::new(WIDTH, HEIGHT, window.clone());
        Ok(Self {
            // The pacer needs a swapchain that always waits for the display, which pixels' default need not.
            pixels: PixelsBuilder::new(WIDTH, HEIGHT, surface).present_mode(PresentMode::Fifo).build()?,
            window,
            origin: Instant::now(),
            next_start: Duration::ZERO,
            clock: GameClock::new(Strategy::Locked, Rate::from_hz(120)),
            pacer: JustInTimePacer::new(),
            wants_pacer: true,
            recorder: FrameRecorder::new(),
            runner: Interpolated::new(0.0),
            mouse: 0.0,
            title: "",
        })
    }

    fn frame(&mut self) -> Result<()> {
        let (origin, started) = (self.origin, self.origin.elapsed());
        // A delayed frame is shown no later for it, so the game must not move further for it.
        let reading = started.saturating_sub(self.pacer.delay());
        self.clock.start_frame(reading);
        while let Some(dt) = self.clock.next_step() {
            self.runner.step_to(self.runner.current() + SPEED * dt.as_secs_f64());
            if self.runner.current() > f64::from(WIDTH) {
                self.runner.teleport(self.runner.current() - f64::from(WIDTH));
            }
        }
        self.recorder.record(reading, self.clock.game_time());
        self.draw();

        // pixels calls the closure as soon as it has an image, which is where the wait for the display ends.
        let (asked, mut acquired) = (origin.elapsed(), None);
        let rendered = self.pixels.render_with(|encoder, target, context| {
            acquired = Some(origin.elapsed());
            context.scaling_renderer.render(encoder, target);
            Ok(())
        });
        let finished = origin.elapsed();
        if !self.wants_pacer || acquired.is_none() {
            self.pacer.interrupt();
        }
        let frame = PresentedFrame { started, asked, acquired: acquired.unwrap_or(asked), finished };
        self.next_start = self.pacer.next_start(frame).max(started + SHORTEST_FRAME);
        self.show_state();
        match rendered {
            // The window changed under the surface: skip this frame.
            Ok(()) | Err(pixels::Error::Surface(_)) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    fn draw(&mut self) {
        let bars = [(self.runner.at(self.clock.alpha()), [72, 208, 255, 255]), (self.mouse, [255; 4])];
        for row in self.pixels.frame_mut().as_chunks_mut().0.chunks_exact_mut(WIDTH as usize) {
            row.fill([8, 12, 28, 255]);
            for (x, color) in bars {
                row.iter_mut().skip(x as usize).take(4).for_each(|pixel| *pixel = color);
            }
        }
    }

    fn show_state(&mut self) {
        let title = match (self.wants_pacer, self.pacer.is_delaying()) {
            (false, _) => "just_in_time: off; Space turns it on",
            (true, false) => "just_in_time: measuring the display",
            (true, true) => "just_in_time: on; Space turns it off",
        };
        if std::mem::replace(&mut self.title, title) != title {
            self.window.set_title(title);
        }
    }

    fn handle(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::CursorMoved { position, .. } => {
                // The buffer need not have the window's size, as on a display that is scaled.
                let pixel = self.pixels.window_pos_to_pixel(position.into());
                self.mouse = pixel.unwrap_or_else(|outside| self.pixels.clamp_pixel_pos(outside)).0 as f64;
            }
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => {
                self.pixels.resize_surface(size.width, size.height)?;
                self.pacer.interrupt();
            }
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() && !event.repeat => {
                match event.logical_key {
                    Key::Named(NamedKey::Space) => self.wants_pacer = !self.wants_pacer,
                    Key::Named(NamedKey::Escape) => event_loop.exit(),
                    _ => {}
                }
            }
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

    /// winit does the waiting, and takes in the mouse and the keys meanwhile.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(Ok(game)) = &self.0 else { return event_loop.exit() };
        event_loop.set_control_flow(ControlFlow::WaitUntil(game.origin + game.next_start));
        if game.origin.elapsed() >= game.next_start {
            game.window.request_redraw();
        }
    }
}

fn main() -> Result<()> {
    let mut app = App(None);
    EventLoop::new()?.run_app(&mut app)?;
    if let Some((game, path)) = app.0.transpose()?.zip(std::env::args_os().nth(1)) {
        game.recorder.write_csv(File::create(path)?)?;
    }
    Ok(())
}
