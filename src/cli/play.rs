//! Wires the screens, the services and the files to a host.

use super::Usage;
use super::args::PlayArgs;
use super::outputs::{FileOutputs, check_outputs};
use super::settings::players_file;
use super::values::Frames;
use crate::audio::Speaker;
use crate::canvas::Size;
use crate::diagnosis::read::{ReadOptions, read_capture};
use crate::files::records::{NoRecords, RecordFolder, RecordStore};
use crate::files::replay::{self, ReplayFile};
use crate::files::{self, course};
use crate::frame::{Game, LoopOptions, Notices, Timing, commands};
use crate::host::{self, Driver, WindowOptions};
use crate::music::is_song;
use crate::screens::{self, Destination, LabStart, Lesson, ReplaySource, Router, Schedule};
use crate::services::Services;
use crate::services::courses::CourseEntry;
use crate::services::editing::DraftSource;
use crate::services::jobs::Threads;
use crate::services::library::{Library, Opened};
use crate::services::recorder::RecordFile;
use crate::services::seeds::Seeds;
use crate::services::settings::{Memory, Settings, Values};
use crate::time::Rate;
use crate::ui::flight_view;
use crate::world::track::Difficulty;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

pub const DEFAULT_RUN: Duration = Duration::from_secs(10);
const ONLY_RUNS_ARE_RECORDED: &str = "--record records only flight, Rush, a race or the swarm";
const DEFAULT_FRAMES: Schedule = Schedule::Rate(Rate::from_hz(60));

/// What the game opens on.
pub enum Start {
    Screen(Destination),
    Lab(Lesson),
    Replay(PathBuf),
    /// A song, a replay, a course or a track.
    File(PathBuf),
    Edit(Option<PathBuf>),
}

/// Reads and checks every input before it opens any output.
pub fn play(start: Start, args: PlayArgs) -> Result<()> {
    #[cfg(windows)]
    if !args.headless {
        host::console::leave_own_console();
    }
    let (settings, problems) = args.settings.load(args.config.as_deref(), args.headless)?;
    let mut warnings: Vec<_> = problems.iter().map(|problem| format!("{problem:#}")).collect();
    check_usage(&start, &args, &settings)?;
    let (keymap, loop_options, window_options) =
        (settings.keys.keymap(), loop_options(&settings), window_options(&settings)?);
    let is_still_muted = settings.mute && !settings.fixed_by.contains_key("mute");
    let script = args.keys.as_deref().map(files::script::read).transpose()?.unwrap_or_default();
    let schedule = match &args.frames {
        Some(Frames::Rate(rate)) => Some(Schedule::Rate(*rate)),
        Some(Frames::File(path)) => {
            let options = ReadOptions { process: args.process.as_deref(), ..ReadOptions::default() };
            Some(Schedule::Recorded(Rc::new(read_capture(path, &options)?)))
        }
        None => None,
    };
    let threads = if args.headless { Threads::None } else { Threads::InBackground };
    let mut services = start_services(&args, settings, threads)?;
    let lesson = if let Start::Lab(lesson) = start { lesson } else { Lesson::default() };
    let mut notices = Notices::default();
    let destination = match start {
        Start::Screen(_) if args.track.is_some() => match args.track.as_deref() {
            Some(song) if is_song(song) => add_song(song, Destination::Track, &args, &mut services)?,
            _ => Destination::Track,
        },
        Start::File(song) if is_song(&song) => add_song(&song, Destination::Track, &args, &mut services)?,
        Start::Edit(Some(song)) if is_song(&song) => add_song(&song, Destination::Studio, &args, &mut services)?,
        Start::Edit(Some(name)) if files::track::built_in_index(&name).is_some() || files::track::is_track(&name) => {
            services.library.tracks.choose(&name).map(|_| Destination::Studio)?
        }
        // A script or a recording must not depend on what the player has won so far.
        Start::Screen(Destination::Racing)
            if services.library.courses.last_used.is_some() || args.keys.is_some() || args.record.is_some() =>
        {
            Destination::Race
        }
        Start::Screen(Destination::Racing) => {
            services.records.finish_loading(&mut notices);
            Destination::Racing
        }
        Start::Screen(destination) => destination,
        Start::Lab(_) => Destination::Lab,
        Start::Replay(path) => {
            let replay = replay::read(&path)?;
            warnings.extend(replay::cut_off_warning(&path, &replay));
            Destination::Viewer(Arc::new(replay), ReplaySource::CommandLine)
        }
        Start::File(path) => {
            let (opened, warning) = services.library.open(&path)?;
            warnings.extend(warning);
            services.prepare_for(&opened);
            Destination::of(opened, ReplaySource::CommandLine)
        }
        Start::Edit(None) => Destination::Editor(DraftSource::New),
        Start::Edit(Some(choice))
            if replay::is_replay(&choice)
                && matches!(replay::read(&choice)?.setup, crate::world::Setup::Track { .. }) =>
        {
            let (opened, _) = services.library.open(&choice)?;
            ensure!(matches!(opened, Opened::Track), "{}: this is a run, and not a shared track", choice.display());
            Destination::Studio
        }
        Start::Edit(Some(choice)) => Destination::Editor(DraftSource::named(&choice, &services.library)?),
    };
    // Only now is it known what a file holds.
    ensure!(
        args.record.is_none() || !matches!(destination, Destination::Viewer(..)),
        Usage(ONLY_RUNS_ARE_RECORDED.into())
    );

    let outputs = FileOutputs::open(args.trace.as_deref(), args.screenshot.as_deref(), threads)?;
    let record = args.record.as_deref().map(ReplayFile::open).transpose()?;
    let record = record.map(|file| RecordFile::new(file, services.jobs.clone()));
    let router = Router::new(
        screens::Start { destination, record, lab: LabStart { lesson, frames: schedule.clone() } },
        services,
    );
    let reminder = is_still_muted.then(|| format!("The sound is off: {} turns it on", keymap.label(&[commands::MUTE])));
    let mut game = Game::new(router, loop_options, keymap);
    *game.notices() = notices;
    reminder.into_iter().for_each(|reminder| game.notices().post(reminder));
    warnings.into_iter().for_each(|warning| game.notices().warn(warning));

    let driver = |limit| Driver::new(game, script, limit, Box::new(outputs));
    let size = window_options.size.unwrap_or(Size::DEFAULT);
    match schedule.unwrap_or(DEFAULT_FRAMES) {
        _ if !args.headless => {
            let crash_folder = files::data_folder().map(|folder| folder.join("drivers"));
            let options = WindowOptions { crash_folder, reads_gamepads: true, ..window_options };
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

/// In a window, a song is made into a track while a screen shows the progress. A script or a recording cannot wait for that.
fn add_song(song: &Path, next: Destination, args: &PlayArgs, services: &mut Services) -> Result<Destination> {
    if args.headless || args.keys.is_some() || args.record.is_some() {
        return super::songs::choose_track(song, &mut services.library.tracks).map(|_| next);
    }
    crate::services::songs::loading::open(song).map(|_| Destination::SongLoader(Some(song.into()), next.into()))
}

/// Headless runs have no sound, no records and no folders of courses and tracks.
fn start_services(args: &PlayArgs, settings: Settings, threads: Threads) -> Result<Services> {
    let PlayArgs { track, ghost, keys, headless, .. } = args;
    let store: Arc<dyn RecordStore> = match RecordFolder::of_user() {
        Some(folder) if !headless => Arc::new(folder),
        _ => Arc::new(NoRecords),
    };
    let mut services = Services::new(store, threads)?;
    (services.keys_are_scripted, services.counts_in) = (keys.is_some(), keys.is_none());
    let last_used = &mut services.last_used;
    (last_used.flight.speed, last_used.balls) = (settings.speed, settings.balls as usize);
    if let Some(path) = &settings.ship {
        last_used.flight.shape = files::ship::read(path)?;
    }
    let Library { courses, tracks, .. } = &mut services.library;
    settings.course.as_ref().map(|name| courses.choose(name)).transpose()?;
    let remembered = settings.recall_text(Memory::Difficulty).and_then(Difficulty::named);
    last_used.difficulty = args.difficulty.or(remembered.filter(|_| track.is_none())).unwrap_or_default();
    services.songs.is_headless = *headless;
    if let Some(name) = track.as_ref().filter(|name| !is_song(name)) {
        let index = tracks.choose(name)?;
        tracks[index].exact_chart(last_used.difficulty, name)?;
    }
    if let Some(path) = ghost {
        courses.last_used = Some(courses.add(CourseEntry::of_ghost(path, Arc::new(replay::read(path)?))?));
    }
    last_used.seeds = match headless {
        true => Seeds::new(settings.seed.as_deref(), Box::new(|| None), 0),
        false => Seeds::new(settings.seed.as_deref(), Box::new(host::calendar::today), host::calendar::entropy()),
    };
    if !headless {
        services.speaker = Speaker::on_default_device();
        courses.folder = files::data_folder().map(|folder| folder.join("courses"));
        tracks.folder = files::data_folder().map(|folder| folder.join("tracks"));
        services.look_for_courses();
    }
    services.settings = settings;
    Ok(services)
}

fn check_usage(start: &Start, args: &PlayArgs, settings: &Values) -> Result<()> {
    let opened = if let Start::Replay(path) | Start::File(path) | Start::Edit(Some(path)) = start {
        Some(path.as_path())
    } else {
        None
    };
    let frame_file = if let Some(Frames::File(path)) = &args.frames { Some(path.as_path()) } else { None };
    for (wrong, message) in [
        (
            args.frames.is_some() && !args.headless && !matches!(start, Start::Lab(_)),
            "--frames needs --headless, or the lab",
        ),
        (
            args.track.is_some() && !matches!(start, Start::Screen(Destination::Home | Destination::Endless)),
            "--track needs the command rush",
        ),
        (args.process.is_some() && frame_file.is_none(), "--process needs --frames with a capture file"),
        (
            args.record.is_some() && matches!(start, Start::Lab(_) | Start::Replay(_) | Start::Edit(_)),
            ONLY_RUNS_ARE_RECORDED,
        ),
    ] {
        ensure!(!wrong, Usage(message.into()));
    }
    let course = settings.course.as_deref().filter(|choice| course::built_in_index(choice).is_none());
    let settings_file = players_file(args.config.as_deref(), args.headless);
    let inputs = [
        args.keys.as_deref(),
        args.ghost.as_deref(),
        course,
        args.track.as_deref().filter(|choice| files::track::built_in_index(choice).is_none()),
        settings.ship.as_deref(),
        settings_file.as_deref(),
        frame_file,
        opened,
    ];
    let inputs: Vec<&Path> = inputs.into_iter().flatten().collect();
    let mut outputs: Vec<PathBuf> = [&args.trace, &args.screenshot].into_iter().flatten().cloned().collect();

    // `--record` may name the replay beside a course, which is how one is made. It keeps a finished run.
    check_outputs(course.map(course::par::path_for).as_slice(), &outputs)?;
    outputs.extend(args.record.iter().flat_map(|record| [record.clone(), ReplayFile::attempt_path(record)]));
    check_outputs(&inputs, &outputs)
}

fn loop_options(settings: &Values) -> LoopOptions {
    let &Values { timing, tick_rate, max_delta, time_scale, lag, vsync, low_latency, render_scale, .. } = settings;
    let (timing, cap, muted) = (Timing { strategy: timing, tick_rate, max_delta }, settings.fps, settings.mute);
    LoopOptions { timing, time_scale, vsync, low_latency, render_scale, cap, lag, muted, app_gets_chords: false }
}

pub(super) fn window_options(settings: &Values) -> Result<WindowOptions> {
    Ok(WindowOptions {
        icon: flight_view::icon(&files::ship::built_in()?),
        title: None,
        size: settings.size,
        fullscreen: settings.fullscreen,
        presenter: settings.presenter,
        crash_folder: None,
        reads_gamepads: false,
    })
}
