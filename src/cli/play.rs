//! Wires scenes and files to a host.

use super::Usage;
use super::args::{PlayArgs, Preferences};
use super::outputs::FileOutputs;
use super::replay::cut_off;
use super::settings;
use super::stage::{Props, Start};
use super::values::Frames;
use crate::canvas::Size;
use crate::files;
use crate::frame::{Game, Keymap, LoopOptions, Scene, Stage, Timing};
use crate::host::{self, Driver, WindowOptions};
use crate::scenes::art;
use crate::scenes::lab::Schedule;
use crate::scenes::tape::Tape;
use crate::time::Rate;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

pub const DEFAULT_RUN: Duration = Duration::from_secs(10);
const DEFAULT_FRAMES: Schedule = Schedule::Rate(Rate::from_hz(60));

/// Reads and checks every input before it opens any output.
pub fn play(start: Start, replay: Option<&Path>, mut args: PlayArgs) -> Result<()> {
    let (keymap, mut warnings) = settings::apply(&mut args)?;
    // After the settings, which may name a course or a ship.
    check_usage(start, replay, &args)?;
    let preferences = &args.preferences;
    let script = args.keys.as_deref().map(files::script::read).transpose()?.unwrap_or_default();
    let schedule = match &args.frames {
        Some(Frames::Rate(rate)) => Some(Schedule::Rate(*rate)),
        Some(Frames::File(path)) => {
            Some(Schedule::Recorded(Rc::new(files::frames::read(path, args.process.as_deref())?.frame_times)))
        }
        None => None,
    };
    let mut props = Props::read(preferences)?;
    props.schedule = schedule.clone();
    if let Some(path) = replay {
        warnings.extend(cut_off(path, props.replay.insert(files::replay::read(path)?)));
    }

    let outputs = FileOutputs::open(args.trace.as_deref(), args.screenshot.as_deref())?;
    let tape = args.record.as_deref().map(Tape::open).transpose()?.unwrap_or_default();
    let mut game = Game::new(props.stage(start, tape, &keymap, args.headless), loop_options(preferences), keymap);
    warnings.into_iter().for_each(|warning| game.warn(warning));

    let driver = |limit| Driver::new(game, script, limit, Box::new(outputs));
    let size = preferences.size.unwrap_or(Size::DEFAULT);
    match schedule.unwrap_or(DEFAULT_FRAMES) {
        _ if !args.headless => host::run_window(driver(args.seconds), window_options(preferences)?),
        Schedule::Recorded(times) => host::run_headless(driver(args.seconds), times.iter().copied(), size),
        Schedule::Rate(rate) => host::run_headless(
            driver(args.seconds.or(Some(DEFAULT_RUN))),
            (0..).map(|frame| rate.length_of(frame)),
            size,
        ),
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
    let game = Game::new(Stage::single(scene), LoopOptions::default(), Keymap::default());
    let driver = Driver::new(game, Vec::new(), None, Box::new(FileOutputs::default()));
    Ok(host::run_window(driver, window_options(&Preferences::default())?)?)
}

fn check_usage(start: Start, replay: Option<&Path>, args: &PlayArgs) -> Result<()> {
    let frame_file = if let Some(Frames::File(path)) = &args.frames { Some(path.as_path()) } else { None };
    for (wrong, message) in [
        (args.frames.is_some() && !args.headless && start != Start::Lab, "--frames needs --headless, or the lab"),
        (args.process.is_some() && frame_file.is_none(), "--process needs --frames with a capture file"),
        (
            args.record.is_some() && matches!(start, Start::Lab | Start::Replay),
            "--record records only fly, race or swarm",
        ),
    ] {
        ensure!(!wrong, Usage(message.into()));
    }
    let inputs = [
        args.keys.as_deref(),
        args.preferences.course.as_deref(),
        args.preferences.ship.as_deref(),
        args.config.as_deref(),
        frame_file,
        replay,
    ];
    check_outputs(&inputs, &[args.trace.as_deref(), args.screenshot.as_deref(), args.record.as_deref()])
}

fn loop_options(preferences: &Preferences) -> LoopOptions {
    let default = LoopOptions::default();
    LoopOptions {
        timing: Timing {
            strategy: preferences.timing.unwrap_or(default.timing.strategy),
            tick_rate: preferences.tick_rate.unwrap_or(default.timing.tick_rate),
            max_delta: preferences.max_delta.map_or(default.timing.max_delta, |limit| limit.0),
        },
        time_scale: preferences.time_scale.unwrap_or(default.time_scale),
        lag: preferences.lag.unwrap_or(default.lag),
        muted: preferences.mute.unwrap_or(default.muted),
        vsync: preferences.vsync.unwrap_or(default.vsync),
        cap: preferences.fps.map_or(default.cap, |limit| limit.0),
    }
}

fn window_options(preferences: &Preferences) -> Result<WindowOptions> {
    Ok(WindowOptions {
        icon: art::icon(&files::ship::built_in()?),
        size: preferences.size,
        fullscreen: preferences.fullscreen.unwrap_or_default(),
        presenter: preferences.presenter.unwrap_or_default(),
    })
}

/// Refuses to write over a file that the same run reads or writes.
pub fn check_outputs(inputs: &[Option<&Path>], outputs: &[Option<&Path>]) -> Result<()> {
    let resolve =
        |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into());
    let mut taken: Vec<PathBuf> =
        inputs.iter().flatten().filter(|path| path.exists()).map(|path| resolve(path)).collect();
    for &output in outputs.iter().flatten().filter(|path| path.is_file() || !path.exists()) {
        let clash = format!("{} is named twice, and one use would overwrite the other", output.display());
        ensure!(!taken.contains(&resolve(output)), Usage(clash));
        taken.push(resolve(output));
    }
    Ok(())
}
