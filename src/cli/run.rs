//! The library's way into the window.

use super::outputs::FileOutputs;
use super::play::window_options;
use crate::canvas::Size;
use crate::frame::{Game, Keymap, LoopOptions, Scene, UserScene};
use crate::host::{self, Driver};
use crate::services::jobs::Threads;
use crate::services::settings::Values;
use crate::time::{Rate, Strategy};

/// How [`run_with`] opens its window and runs its loop.
///
/// ```
/// use deltaship::RunOptions;
/// use deltaship::time::Rate;
///
/// let options = RunOptions::new().title("Pong").size(800, 450).tick_rate(Rate::from_hz(120));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct RunOptions {
    title: Option<String>,
    size: Option<Size>,
    of_loop: LoopOptions,
}

impl RunOptions {
    /// What [`run`] uses.
    pub fn new() -> Self {
        Self::default()
    }

    /// The window's title.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// The window's size in physical pixels, kept from 1 to 8192 a side. The field stays 1280 × 720 units.
    pub fn size(self, width: u32, height: u32) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(1, 8192) as u16);
        Self { size: Some(Size { width, height }), ..self }
    }

    /// Steps a second. The default is 60.
    pub fn tick_rate(mut self, tick_rate: Rate) -> Self {
        self.of_loop.timing.tick_rate = tick_rate;
        self
    }

    /// The strategy to start with. The default is [`Strategy::Locked`].
    pub fn strategy(mut self, strategy: Strategy) -> Self {
        self.of_loop.timing.strategy = strategy;
        self
    }
}

/// Shows `scene` in a window until the player quits.
///
/// The scene gets the status line, the help and the loop's keys: vsync, strategy, pause, slow
/// motion, the camera and the timing panel. Call it once, from the main thread. It reads neither
/// the command line nor deltaship's settings, and reports through the `log` crate.
///
/// ```no_run
/// use deltaship::{Canvas, Color, DVec2, Input, Scene};
/// use std::time::Duration;
///
/// #[derive(Default)]
/// struct Dot {
///     x: f64,
///     previous: f64,
/// }
///
/// impl Scene for Dot {
///     fn step(&mut self, _: &Input, dt: Duration) {
///         self.previous = self.x;
///         self.x += 100.0 * dt.as_secs_f64();
///     }
///
///     fn draw(&self, canvas: &mut Canvas, alpha: f64) {
///         let x = self.previous + (self.x - self.previous) * alpha;
///         canvas.circle(DVec2::new(x, 360.0), 20.0, Color::CYAN);
///     }
/// }
///
/// deltaship::run(Dot::default())?;
/// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
/// ```
///
/// # Errors
/// If there is no display, or the window cannot be drawn on.
pub fn run(scene: impl Scene + 'static) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    run_with(scene, RunOptions::new())
}

/// [`run`], with a title, a size or a tick rate of your own.
///
/// ```no_run
/// use deltaship::{Canvas, Frame, Input, RunOptions, Scene};
/// use std::time::Duration;
///
/// struct OneSecond;
///
/// impl Scene for OneSecond {
///     fn step(&mut self, _: &Input, _: Duration) {}
///
///     fn draw(&self, _: &mut Canvas, _: f64) {}
///
///     fn frame_end(&mut self, frame: &mut Frame) {
///         if frame.clock().real_time() >= Duration::from_secs(1) {
///             frame.quit();
///         }
///     }
/// }
///
/// deltaship::run_with(OneSecond, RunOptions::new().title("One second"))?;
/// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
/// ```
///
/// # Errors
/// If there is no display, or the window cannot be drawn on.
pub fn run_with(
    scene: impl Scene + 'static,
    options: RunOptions,
) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    // A scene may read a modifier through an action that it does not list, so the loop cannot tell what is a chord.
    let of_loop = LoopOptions { app_gets_chords: true, ..options.of_loop };
    let game = Game::new(UserScene(scene), of_loop, Keymap::default());
    let driver = Driver::new(game, Vec::new(), None, Box::new(FileOutputs::open(None, None, Threads::InBackground)?));
    let mut window = window_options(&Values { size: options.size, ..Values::default() })?;
    window.title = options.title;
    Ok(host::run_window(driver, window)?)
}
