//! Wires scenes and files to a host.

use super::Usage;
use super::args::{PlayArgs, Preferences};
use super::outputs::{FileOutputs, check_outputs};
use super::settings::{self, Applied};
use super::values::Frames;
use crate::audio::Speaker;
use crate::canvas::Size;
use crate::diagnosis::read::{ReadOptions, read_capture};
use crate::files::records::{NoRecords, RecordFolder, RecordStore};
use crate::files::replay::{self, ReplayFile};
use crate::files::{self, course};
use crate::frame::{Action, Game, Jobs, LoopOptions, Timing};
use crate::host::{self, Driver, WindowOptions};
use crate::scenes::lab::Schedule;
use crate::scenes::{self, Shared};
use crate::services::courses::CourseEntry;
use crate::services::seeds::Seeds;
use crate::time::Rate;
use crate::ui::flight_view;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

pub const DEFAULT_RUN: Duration = Duration::from_secs(10);
const DEFAULT_FRAMES: Schedule = Schedule::Rate(Rate::from_hz(60));

/// What the game opens on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    Home,
    Fly,
    Rush,
    Race,
    Lab,
    Swarm,
    Replay(PathBuf),
}

impl Start {
    fn scene(&self) -> Action {
        match self {
            Self::Home | Self::Fly => scenes::FLY,
            Self::Rush => scenes::RUSH,
            Self::Race => scenes::RACE,
            Self::Lab => scenes::LAB,
            Self::Swarm => scenes::SWARM,
            Self::Replay(_) => scenes::REPLAY,
        }
    }
}

/// Reads and checks every input before it opens any output.
pub fn play(start: Start, mut args: PlayArgs) -> Result<()> {
    #[cfg(windows)]
    if !args.headless {
        host::console::leave_own_console();
    }
    let Applied { keymap, live, mut warnings } = settings::apply(&mut args)?;
    let replay = if let Start::Replay(path) = &start { Some(path.as_path()) } else { None };
    // After the settings, which may name a course or a ship.
    check_usage(start.scene(), replay, &args)?;
    let preferences = &args.preferences;
    let script = args.keys.as_deref().map(files::script::read).transpose()?.unwrap_or_default();
    let schedule = match &args.frames {
        Some(Frames::Rate(rate)) => Some(Schedule::Rate(*rate)),
        Some(Frames::File(path)) => {
            let options = ReadOptions { process: args.process.as_deref(), ..ReadOptions::default() };
            Some(Schedule::Recorded(Rc::new(read_capture(path, &options)?)))
        }
        None => None,
    };
    let mut shared = read_shared(preferences, args.headless)?;
    if let Some(path) = &args.ghost {
        let courses = shared.courses.get_mut();
        let place = courses.add(CourseEntry::of_ghost(path, Arc::new(replay::read(path)?))?);
        courses.go_to(place);
    }
    shared.lab_frames = schedule.clone();
    shared.settings.replace(live);
    shared.plain_flight.set(start == Start::Fly);
    if let Some(path) = replay {
        let replay = replay::read(path)?;
        warnings.extend(replay::cut_off_warning(path, &replay));
        shared.replay = Some(Arc::new(replay));
    }

    let outputs = FileOutputs::open(args.trace.as_deref(), args.screenshot.as_deref())?;
    let record = args.record.as_deref().map(ReplayFile::open).transpose()?;
    let shared = Rc::new(shared);
    let first = shared.scene(start.scene(), record).context("there is no such scene")?;
    let mut game = Game::new(first, Box::new(shared), loop_options(preferences), keymap);
    warnings.into_iter().for_each(|warning| game.warn(warning));

    let driver = |limit| Driver::new(game, script, limit, Box::new(outputs));
    let size = preferences.size.unwrap_or(Size::DEFAULT);
    match schedule.unwrap_or(DEFAULT_FRAMES) {
        _ if !args.headless => {
            let crash_folder = files::data_folder().map(|folder| folder.join("drivers"));
            let options = WindowOptions { crash_folder, reads_gamepads: true, ..window_options(preferences)? };
            host::run_window(driver(args.seconds), options)
        }
        Schedule::Recorded(capture) => {
            host::run_headless(driver(args.seconds), capture.frame_times.iter().copied(), size)
        }
        Schedule::Rate(rate) => host::run_headless(
            driver(args.seconds.or(Some(DEFAULT_RUN))),
            (0..).map(|frame| rate.length_of(frame)),
            size,
        ),
    }
}

/// Headless runs have no sound and no records, and do all their work within the frame.
fn read_shared(preferences: &Preferences, headless: bool) -> Result<Shared> {
    let store: Arc<dyn RecordStore> = match RecordFolder::of_user() {
        Some(folder) if !headless => Arc::new(folder),
        _ => Arc::new(NoRecords),
    };
    let mut shared = Shared::new(store, if headless { Jobs::AtOnce } else { Jobs::InBackground })?;
    let flight = shared.flight.get_mut();
    flight.speed = preferences.speed.unwrap_or(flight.speed);
    if let Some(path) = &preferences.ship {
        flight.shape = files::ship::read(path)?;
    }
    if let Some(choice) = &preferences.course {
        shared.courses.get_mut().choose(choice)?;
    }
    if let Some(balls) = preferences.balls {
        shared.balls.set(balls);
    }
    if !headless {
        shared.speaker = Speaker::on_default_device().into();
        shared.courses_folder = files::data_folder().map(|folder| folder.join("courses"));
        shared.look_for_courses();
    }
    let (today, entropy) = if headless { (None, 0) } else { (host::calendar::today(), host::calendar::entropy()) };
    shared.seeds.replace(Seeds::new(preferences.seed.as_deref(), today.as_deref(), entropy));
    Ok(shared)
}

fn check_usage(start: Action, replay: Option<&Path>, args: &PlayArgs) -> Result<()> {
    let frame_file = if let Some(Frames::File(path)) = &args.frames { Some(path.as_path()) } else { None };
    for (wrong, message) in [
        (args.frames.is_some() && !args.headless && start != scenes::LAB, "--frames needs --headless, or the lab"),
        (args.process.is_some() && frame_file.is_none(), "--process needs --frames with a capture file"),
        (
            args.record.is_some() && matches!(start, scenes::LAB | scenes::REPLAY),
            "--record records only flight, Rush, a race or the swarm",
        ),
    ] {
        ensure!(!wrong, Usage(message.into()));
    }
    let course = args.preferences.course.as_deref().filter(|choice| course::built_in_place(choice).is_none());
    let settings = settings::path_in_use(args);
    let inputs = [
        args.keys.as_deref(),
        args.ghost.as_deref(),
        course,
        args.preferences.ship.as_deref(),
        settings.as_deref(),
        frame_file,
        replay,
    ];
    let inputs: Vec<&Path> = inputs.into_iter().flatten().collect();
    let mut outputs: Vec<PathBuf> = [&args.trace, &args.screenshot].into_iter().flatten().cloned().collect();

    // `--record` may name the replay beside a course, which is how one is made. It keeps a finished run.
    check_outputs(course.map(course::par_path).as_slice(), &outputs)?;
    outputs.extend(args.record.iter().flat_map(|record| [record.clone(), ReplayFile::attempt_path(record)]));
    check_outputs(&inputs, &outputs)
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
        low_latency: preferences.low_latency.unwrap_or(default.low_latency),
        cap: preferences.fps.map_or(default.cap, |limit| limit.0),
    }
}

pub(super) fn window_options(preferences: &Preferences) -> Result<WindowOptions> {
    Ok(WindowOptions {
        icon: flight_view::icon(&files::ship::built_in()?),
        title: None,
        size: preferences.size,
        fullscreen: preferences.fullscreen.unwrap_or_default(),
        presenter: preferences.presenter.unwrap_or_default(),
        crash_folder: None,
        reads_gamepads: false,
    })
}
