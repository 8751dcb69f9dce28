//! What the binary, the benchmarks and the tests need. It may change in any release.

pub use crate::cli::main;

use crate::canvas::{Color, Discs, Painter, Pixel, Size};
use crate::files::records::NoRecords;
use crate::frame::{
    DisplayInfo, FrameInput, Game, InputEvent, Key, Keymap, LoopOptions, PixelBuffer, PointerAction, TimedEvent, Timing,
};
use crate::geometry::Random;
use crate::screens::{Destination, Router, Start};
use crate::services::Services;
use crate::services::editing::DraftSource;
use crate::services::jobs::Threads;
use crate::time::Strategy;
use crate::world::Buttons;
use crate::world::race::Race;
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;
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

    /// Red, green, blue and alpha, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// The same, drawing discs with vectors no wider than ARM's.
    pub fn held_to_128_bits(mut self) -> Self {
        self.painter.hold_discs_to_128_bits();
        self
    }

    /// Clears the picture and draws discs, in field units.
    pub fn discs(&mut self, x: &[f32], y: &[f32], radius: f64, colors: &[Color]) {
        let discs = Discs { from: [x, y], to: [x, y], alpha: 0.5, radius, colors };
        self.painter.paint(&mut self.pixels, self.size, |canvas| canvas.discs(discs));
    }
}

/// One of the game's screens in the real loop, with no host.
pub struct Rig(Game);

impl Rig {
    /// Free flight, with the default options.
    pub fn flight() -> Result<Self> {
        Ok(Self::new(Destination::Flight, Timing::DEFAULT, services()?))
    }

    pub fn home() -> Result<Self> {
        Ok(Self::new(Destination::Home, Timing::DEFAULT, services()?))
    }

    pub fn endless() -> Result<Self> {
        Ok(Self::new(Destination::Endless, Timing::DEFAULT, services()?))
    }

    pub fn track(name: &str) -> Result<Self> {
        let mut services = services()?;
        services.library.tracks.choose(Path::new(name))?;
        Ok(Self::new(Destination::Track, Timing::DEFAULT, services))
    }

    pub fn race(course: &str) -> Result<Self> {
        let mut services = services()?;
        services.library.courses.choose(Path::new(course))?;
        Ok(Self::new(Destination::Race, Timing::DEFAULT, services))
    }

    /// The editor, with its jobs on threads of their own, as in a window.
    pub fn editor(file: &Path) -> Result<Self> {
        let services = Services::new(Arc::new(NoRecords), Threads::InBackground)?;
        Ok(Self::new(Destination::Editor(DraftSource::File(file.into())), Timing::DEFAULT, services))
    }

    /// The swarm, with one step a frame however long the frame is.
    pub fn swarm(balls: usize) -> Result<Self> {
        let mut services = services()?;
        services.last_used.balls = balls;
        let timing = Timing { strategy: Strategy::Delta, max_delta: None, ..Timing::DEFAULT };
        Ok(Self::new(Destination::Swarm, timing, services))
    }

    fn new(first: Destination, timing: Timing, services: Services) -> Self {
        let options = LoopOptions { timing, ..LoopOptions::default() };
        Self(Game::new(Router::new(Start::at(first), services), options, Keymap::default()))
    }

    /// Steps the frame that starts at `now`, after these keys go down (true) or up. It is drawn
    /// if there is a buffer.
    pub fn frame(&mut self, now: Duration, keys: &[(Key, bool)], buffer: Option<&mut Framebuffer>) {
        let event = |&(key, down): &(Key, bool)| if down { InputEvent::Down(key) } else { InputEvent::Up(key) };
        self.frame_after(now, keys.iter().map(event), buffer);
    }

    /// The same after the pointer has moved to `at`, and its button has gone down (true) or up there.
    pub fn point(&mut self, now: Duration, at: [f64; 2], button: Option<bool>, buffer: &mut Framebuffer) {
        let change = button.map(|down| if down { PointerAction::Clicked } else { PointerAction::Released });
        let events =
            [PointerAction::Moved].into_iter().chain(change).map(|action| InputEvent::Pointer(action, at.into()));
        self.frame_after(now, events, Some(buffer));
    }

    /// Whether no job is under way, and nothing moves.
    pub fn is_idle(&self) -> bool {
        self.0.is_idle()
    }

    fn frame_after(
        &mut self,
        now: Duration,
        events: impl Iterator<Item = InputEvent>,
        buffer: Option<&mut Framebuffer>,
    ) {
        let events: Vec<_> = events.map(|event| TimedEvent { time: now, event }).collect();
        let input =
            FrameInput { now, slept: false, events: &events, display: DisplayInfo::default(), stopwatch: &|| now };
        let output =
            buffer.map(|buffer| (&mut buffer.painter, PixelBuffer { pixels: &mut buffer.pixels, size: buffer.size }));
        self.0.frame(input, output);
    }
}

fn services() -> Result<Services> {
    Services::new(Arc::new(NoRecords), Threads::None)
}

/// The events of a key script: when, which key, and whether it goes down.
pub fn read_key_script(path: &Path) -> Result<Vec<(Duration, Key, bool)>> {
    let event = |cue: TimedEvent| match cue.event {
        InputEvent::Down(key) => Some((cue.time, key, true)),
        InputEvent::Up(key) => Some((cue.time, key, false)),
        _ => None,
    };
    Ok(crate::files::script::read(path)?.into_iter().filter_map(event).collect())
}

/// Each call races this many steps on the course in `text`, from its start, turning on the spot.
pub fn racing(text: &str, steps: u32) -> Result<impl FnMut() + use<>> {
    let course = Arc::new(crate::files::course::parse(Path::new("course"), text, crate::files::ship::built_in()?)?);
    Ok(move || {
        let mut race = Race::new(course.clone());
        for _ in 0..steps {
            race.step(Buttons::CLOCKWISE, &mut Vec::new());
        }
        std::hint::black_box(race);
    })
}
