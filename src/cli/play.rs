//! Wires scenes and files to a host.

use super::Usage;
use super::args::{PlayArgs, Preferences};
use super::outputs::FileOutputs;
use super::values::Frames;
use crate::canvas::Size;
use crate::files;
use crate::frame::{Game, Keymap, LoopOptions, Stage, Timing};
use crate::host::{self, Driver, WindowOptions};
use crate::scenes::fly::Fly;
use crate::scenes::lab::{Lab, Schedule};
use crate::time::Rate;
use crate::world::Ship;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

pub const DEFAULT_RUN: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Fly,
    Lab,
    Swarm,
}

pub fn play(start: Start, args: PlayArgs) -> Result<()> {
    ensure!(
        args.headless || start == Start::Lab || args.frames.is_none(),
        Usage("--frames needs --headless, or the lab".into())
    );
    let frame_file = match &args.frames {
        Some(Frames::File(path)) => Some(path.as_path()),
        _ => None,
    };
    ensure!(
        args.process.is_none() || frame_file.is_some(),
        Usage("--process needs --frames with a capture file".into())
    );
    check_outputs(&[args.keys.as_deref(), frame_file], &[args.trace.as_deref(), args.screenshot.as_deref()])?;

    let preferences = &args.preferences;
    let script = args.keys.as_deref().map(files::script::read).transpose()?.unwrap_or_default();
    let frame_times = frame_file.map(|path| files::frames::read(path, args.process.as_deref())).transpose()?;
    let frame_times = frame_times.map(|capture| Rc::new(capture.frame_times));
    let schedule = match (&args.frames, &frame_times) {
        (Some(Frames::Rate(rate)), _) => Some(Schedule::Rate(*rate)),
        (_, times) => times.clone().map(Schedule::Recorded),
    };
    let scene = Fly::new(files::ship::built_in()?, preferences.speed.unwrap_or(Ship::DEFAULT_SPEED));
    let stage = Stage {
        scenes: vec![
            Box::new(scene),
            Box::new(Lab::new(schedule)),
            Box::new(crate::scenes::swarm::SwarmScene::new(preferences.balls.unwrap_or(2000))),
        ],
        menu: Some(crate::scenes::MENU),
        current: start as usize,
    };
    let game = Game::new(stage, loop_options(preferences), Keymap::default());

    let outputs = FileOutputs::open(args.trace.as_deref(), args.screenshot.as_deref())?;
    let limit = args.seconds.or((args.headless && frame_file.is_none()).then_some(DEFAULT_RUN));
    let driver = Driver::new(game, script, limit, Box::new(outputs));
    if !args.headless {
        return host::run_window(driver, window_options(preferences));
    }
    let size = preferences.size.unwrap_or(Size::DEFAULT);
    let rate = if let Some(Frames::Rate(rate)) = args.frames { rate } else { Rate::from_hz(60) };
    match frame_times {
        Some(times) => host::run_headless(driver, times.iter().copied(), size),
        None => host::run_headless(driver, (0..).map(|frame| rate.length_of(frame)), size),
    }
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
        vsync: preferences.vsync.unwrap_or(default.vsync),
        cap: preferences.fps.map_or(default.cap, |limit| limit.0),
    }
}

fn window_options(preferences: &Preferences) -> WindowOptions {
    WindowOptions {
        size: preferences.size,
        fullscreen: preferences.fullscreen.unwrap_or_default(),
        presenter: preferences.presenter.unwrap_or_default(),
    }
}

/// Refuses to write over a file that the same run reads or writes.
pub fn check_outputs(inputs: &[Option<&Path>], outputs: &[Option<&Path>]) -> Result<()> {
    let resolve =
        |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into());
    let mut taken: Vec<PathBuf> = inputs.iter().flatten().map(|path| resolve(path)).collect();
    for &output in outputs.iter().flatten().filter(|path| path.is_file() || !path.exists()) {
        let clash = format!("{} is named twice, and one use would overwrite the other", output.display());
        ensure!(!taken.contains(&resolve(output)), Usage(clash));
        taken.push(resolve(output));
    }
    Ok(())
}
