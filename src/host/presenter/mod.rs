//! Gets a buffer of pixels onto the window: through pixels and a graphics driver, or softbuffer.

mod choice;
mod crash_marks;
mod gpu;
mod software;

use super::panics::caught;
use crate::canvas::Size;
use crate::frame::{PixelBuffer, PresentMode, PresenterChoice};
use anyhow::{Result, bail};
use choice::Offer;
use crash_marks::{Crash, CrashMarks};
use gpu::Gpu;
use pixels::wgpu::Backend;
use software::Software;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::window::Window;

/// A backend that is lost again this soon after a rebuild is given up.
const PROBATION: Duration = Duration::from_secs(60);

enum Output {
    Gpu(Box<Gpu>),
    Software(Box<Software>),
}

/// The backends that are still worth trying.
struct Candidates {
    backends: Vec<Backend>,
    marks: CrashMarks,
}

impl Candidates {
    /// Leaves out those that killed an earlier start.
    fn find(marks: CrashMarks, warnings: &mut Vec<String>) -> Self {
        let mut backends = choice::backends();
        backends.retain(|&backend| {
            let name = choice::name(backend);
            let Some(Crash { file, is_news }) = marks.crash_of(name) else { return true };
            let warning = format!(
                "the game crashed while the {name} driver started, so it avoids {name}; to try it again, delete {}",
                file.display()
            );
            // The screen says it once. From then on it would only be in the player's way.
            if is_news {
                warnings.push(warning)
            } else {
                log::warn!("{warning}")
            }
            false
        });
        Self { backends, marks }
    }

    fn start_best(&self, window: &Arc<Window>, size: Size) -> Option<Output> {
        let look_at = |backend| self.guarded(backend, || gpu::look_at(backend, window));
        let start = |offer: Offer| self.guarded(offer.backend, || Gpu::start(offer, window, size));
        choice::start_best(&self.backends, look_at, start).map(|gpu| Output::Gpu(Box::new(gpu)))
    }

    fn guarded<T>(&self, backend: Backend, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.marks.while_starting(choice::name(backend), || caught(work))
    }
}

pub(super) struct Presenter {
    window: Arc<Window>,
    output: Output,
    candidates: Candidates,
    rebuilt: Option<Instant>,
    /// For the player, until the host takes them.
    pub warnings: Vec<String>,
}

impl Presenter {
    /// `crash_folder` is where to remember a driver that kills the process.
    pub fn new(
        window: Arc<Window>,
        size: Size,
        choice: PresenterChoice,
        crash_folder: Option<PathBuf>,
    ) -> Result<Self> {
        let mut warnings = Vec::new();
        let candidates = match choice {
            PresenterChoice::Software => Candidates { backends: Vec::new(), marks: CrashMarks::default() },
            _ => Candidates::find(CrashMarks::new(crash_folder), &mut warnings),
        };
        let output = match (candidates.start_best(&window, size), choice) {
            (Some(output), _) => output,
            (None, PresenterChoice::Pixels) => {
                warnings.iter().for_each(|warning| log::warn!("{warning}"));
                bail!("no graphics driver works; try --presenter software")
            }
            (None, PresenterChoice::Auto) => {
                log::warn!("no graphics driver works, so the game draws in software, without true vsync");
                start_software(&window)?
            }
            (None, PresenterChoice::Software) => start_software(&window)?,
        };
        Ok(Self { window, output, candidates, rebuilt: None, warnings })
    }

    /// The driver was reset or its GPU was unplugged. Nothing shows until [`Self::rebuilt`].
    pub fn is_lost(&self) -> bool {
        matches!(&self.output, Output::Gpu(gpu) if gpu.loss().is_some())
    }

    /// Starts again after a loss: on the same backend if that works, or else on the next.
    pub fn rebuilt(mut self, size: Size) -> Result<Self> {
        let Output::Gpu(lost) = self.output else { return Ok(self) };
        let backend = lost.offer.backend;
        log::info!("{}: {}", choice::name(backend), lost.loss().unwrap_or_default());
        // A window takes only one swapchain, so the old one goes first.
        let release = || {
            drop(lost);
            Ok(())
        };
        caught(release).unwrap_or_else(|error| log::info!("{}: {error:#}", choice::name(backend)));
        if self.rebuilt.is_some_and(|rebuilt| rebuilt.elapsed() < PROBATION) {
            self.candidates.backends.retain(|&other| other != backend);
        }

        let output = self.candidates.start_best(&self.window, size).map_or_else(|| start_software(&self.window), Ok)?;
        let outcome = match &output {
            Output::Gpu(gpu) if gpu.offer.backend == backend => "the game started it again".into(),
            Output::Gpu(gpu) => format!("the game now draws through {}", choice::name(gpu.offer.backend)),
            Output::Software(_) => "the game now draws in software".into(),
        };
        self.warnings.push(format!("the {} graphics device was lost; {outcome}", choice::name(backend)));
        Ok(Self { output, rebuilt: Some(Instant::now()), ..self })
    }

    pub fn mode(&self) -> PresentMode {
        match &self.output {
            Output::Gpu(gpu) => gpu.mode(),
            Output::Software(_) => PresentMode::Software,
        }
    }

    pub fn set_vsync(&mut self, on: bool) {
        if let Output::Gpu(gpu) = &mut self.output {
            gpu.set_vsync(on);
        }
    }

    /// The buffer for a window of this size, which is not zero, or as much as the driver allows.
    /// With a driver, it is `scale` times as wide and high.
    pub fn target(&mut self, window_size: Size, scale: f64) -> Result<PixelBuffer<'_>> {
        let (pixels, size) = match &mut self.output {
            Output::Gpu(gpu) => gpu.buffer(window_size, scale),
            Output::Software(software) => (software.buffer(window_size)?, window_size),
        };
        Ok(PixelBuffer { pixels, size })
    }

    /// Gives the moment at which the driver handed over an image, if there is a driver and it did.
    pub fn present(&mut self, vsync: bool) -> Result<Option<Instant>> {
        // On Wayland this call holds back the next redraw until a picture has been shown. So it must
        // not come before a frame that is skipped, nor with vsync off.
        let before_presenting = &|| {
            if vsync {
                self.window.pre_present_notify();
            }
        };
        match &mut self.output {
            Output::Gpu(gpu) => Ok(gpu.present(before_presenting)),
            Output::Software(software) => software.present(before_presenting).map(|()| None),
        }
    }
}

fn start_software(window: &Arc<Window>) -> Result<Output> {
    Ok(Output::Software(Box::new(Software::start(window)?)))
}
