//! What the binary, the benchmarks and the tests need. It may change in any release.

pub use crate::cli::main;

use crate::canvas::{Color, Discs, Painter, Pixel, Size};
use crate::frame::{DisplayInfo, FrameInput, Game, InputEvent, Key, Keymap, LoopOptions, Scene, Stage, Target, Timing};
use crate::geometry::Random;
use crate::scenes::{fly::Fly, swarm::SwarmScene, tape::Tape};
use crate::time::Strategy;
use crate::world::{Flight, Ship};
use std::time::Duration;

/// Seeded numbers from 0 up to 1.
pub fn random(seed: u64) -> impl FnMut() -> f64 {
    let mut random = Random::new(seed);
    move || random.between(0.0, 1.0)
}

/// A buffer to draw into.
pub struct Framebuffer {
    painter: Painter,
    pixels: Vec<Pixel>,
    size: Size,
}

impl Framebuffer {
    /// Its memory is resident from the start.
    pub fn new(width: u16, height: u16) -> Self {
        let size = Size { width, height };
        Self { painter: Painter::default(), pixels: vec![[1; 4]; size.pixels()], size }
    }

    /// Clears the picture and draws discs, in field units.
    pub fn discs(&mut self, x: &[f32], y: &[f32], radius: f64, colors: &[Color]) {
        let discs = Discs { from: [x, y], to: [x, y], alpha: 0.5, radius, colors };
        self.painter.paint(&mut self.pixels, self.size, |canvas| canvas.discs(discs));
    }
}

/// One of the game's scenes in the real loop, with no host.
pub struct Rig(Game);

impl Rig {
    /// Free flight, with the default options.
    pub fn flight() -> anyhow::Result<Self> {
        let flight = Flight::new(crate::files::ship::built_in()?, Ship::DEFAULT_SPEED);
        Ok(Self::new(Fly::new(flight, Tape::default(), &Keymap::default()), Timing::DEFAULT))
    }

    /// The swarm, with one step a frame however long the frame is.
    pub fn swarm(balls: usize) -> Self {
        let timing = Timing { strategy: Strategy::Delta, max_delta: None, ..Timing::DEFAULT };
        Self::new(SwarmScene::new(balls, Tape::default(), &Keymap::default()), timing)
    }

    fn new(scene: impl Scene + 'static, timing: Timing) -> Self {
        Self(Game::new(Stage::single(scene), LoopOptions { timing, ..LoopOptions::default() }, Keymap::default()))
    }

    /// Steps and draws the frame that starts at `now`, after these keys go down (true) or up.
    pub fn frame(&mut self, now: Duration, keys: &[(Key, bool)], screen: &mut Framebuffer) {
        let events: Vec<_> =
            keys.iter().map(|&(key, down)| if down { InputEvent::Down(key) } else { InputEvent::Up(key) }).collect();
        let input =
            FrameInput { now, slept: false, events: &events, display: DisplayInfo::default(), stopwatch: &|| now };
        self.0.frame(input, Some((&mut screen.painter, Target { pixels: &mut screen.pixels, size: screen.size })));
    }
}
