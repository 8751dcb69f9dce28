//! The command line.

use super::values::{self, FailOn, Frames, Limit};
use crate::cli::settings::SettingFlags;
use crate::diagnosis::read::{Column, Unit};
use crate::screens::Lesson;
use crate::time::Rate;
use crate::world::pilot::Skill;
use crate::world::track::Difficulty;
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;
use std::time::Duration;

/// Fly a polygon ship to your own music and through races, and see why game loops stutter. With no command,
/// it opens the home screen. F1 shows the keys.
#[derive(Parser)]
#[command(name = "deltaship", version, args_conflicts_with_subcommands = true, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    /// A song (MP3, M4A, FLAC, Ogg Vorbis or WAV) to fly to, or a track, a course or a replay to open
    #[arg(value_parser = PathBufValueParser::new().try_map(values::file_to_open))]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Subcommand)]
pub enum CliCommand {
    /// Walls rush at you on the beat: Endless, or with --track a song to fly through
    Rush(PlayArgs),
    /// Free flight alone
    Fly(PlayArgs),
    /// Race the clock through gates and docks: bigger is faster, if it fits
    Race(PlayArgs),
    /// Change a song's level in the studio, or make a course, and share it in one file
    Edit(EditArgs),
    /// Print the time of each beat of a song, in seconds, or nothing if it has no clear beat
    Beats {
        /// An audio file
        song: PathBuf,
    },
    /// Write the track file for a song, with no window
    Chart {
        /// An audio file
        song: PathBuf,
        /// The track file to write
        #[arg(long, value_name = "FILE.toml")]
        out: PathBuf,
    },
    /// Eight lessons on timing, each with a mistake and its cure side by side
    Lab(LabArgs),
    /// Up to a million bouncing balls, and a wall that naive collision leaks through
    Swarm(PlayArgs),
    /// Play or verify a recording
    Replay(ReplayArgs),
    /// Say why a capture stutters, and score every strategy on its frames
    Compare(CompareArgs),
    /// Print a settings file with the defaults, and where it belongs
    Settings,
    /// A development tool: fly a course, and write the replay that sets its medal times beside it
    #[command(hide = true)]
    Autopilot(AutopilotArgs),
}

#[derive(Default, Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub settings: SettingFlags,
    /// The song to fly: first-light, corkscrew, tide, italic, crossfire, delta, a track file or an audio file
    #[arg(long, value_name = "NAME|FILE|SONG")]
    pub track: Option<PathBuf>,
    /// The difficulty of a song. Left out, it is normal for a song that is named here
    #[arg(long, value_name = "easy|normal|hard", value_parser = values::difficulty)]
    pub difficulty: Option<Difficulty>,
    /// Race against this finished run, on the course that it holds
    #[arg(long, value_name = "FILE")]
    pub ghost: Option<PathBuf>,
    /// A settings file to read instead of the usual one
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Stop after the first frame that starts at or after this time [default: 10 when headless at a rate]
    #[arg(long, value_name = "S", value_parser = values::seconds, allow_negative_numbers = true)]
    #[arg(help_heading = "Scripting")]
    pub seconds: Option<Duration>,
    /// Scripted keys, one "SECONDS down|up KEY" a line
    #[arg(long, value_name = "FILE", help_heading = "Scripting")]
    pub keys: Option<PathBuf>,
    /// Write one CSV row per frame
    #[arg(long, value_name = "FILE", help_heading = "Scripting")]
    pub trace: Option<PathBuf>,
    /// Record a replay of the first scene
    #[arg(long, value_name = "FILE", help_heading = "Scripting")]
    pub record: Option<PathBuf>,
    /// Write the last frame as a PNG
    #[arg(long, value_name = "FILE", help_heading = "Scripting")]
    pub screenshot: Option<PathBuf>,
    /// Run with no window, on a virtual clock
    #[arg(long, help_heading = "Scripting")]
    pub headless: bool,
    /// Frame times, headless or for the lab: a rate, a list of milliseconds or a capture [default: 60]
    #[arg(long, value_name = "HZ|FILE", value_parser = values::frames, allow_negative_numbers = true)]
    #[arg(help_heading = "Scripting")]
    pub frames: Option<Frames>,
    /// The process to take from a capture [default: the one with the most frames]
    #[arg(long, value_name = "NAME", help_heading = "Scripting")]
    pub process: Option<String>,
}

#[derive(Args)]
#[command(after_help = "To get a capture:
  from a game in Rust   call deltaship::time::FrameRecorder::record once a frame, and then write_csv
  on Linux              MANGOHUD_CONFIG=output_folder=.,autostart_log=1,log_interval=0 \\
                        mangohud --dlsym ./game
  on Windows            PresentMon --process_name game.exe --output_file frames.csv
docs/recipes.md has these, a browser, and the cures for Bevy, macroquad and winit.")]
pub struct CompareArgs {
    /// A capture of time::FrameRecorder, PresentMon, FrameView, OCAT, CapFrameX, FRAPS, MangoHud or Unreal; a list of
    /// milliseconds; - for standard input; or a rate, for 10 s of it
    #[arg(long, required = true, value_name = "HZ|FILE", value_parser = values::frames, allow_negative_numbers = true)]
    pub frames: Vec<Frames>,
    /// The capture from before a change, to show what it has cured
    #[arg(long, value_name = "HZ|FILE", value_parser = values::frames, allow_negative_numbers = true)]
    pub against: Option<Frames>,
    /// Exit with 1 if there is a finding of one of these kinds
    #[arg(long, value_name = "KIND,…|any", value_delimiter = ',', value_parser = values::fail_on)]
    pub fail_on: Vec<FailOn>,
    /// Exit with 1 if more than 1% of the frames take longer than this
    #[arg(long, value_name = "MS", value_parser = values::frame_time, allow_negative_numbers = true)]
    pub max_p99: Option<Duration>,
    /// Leave out the frames that start before this time
    #[arg(long, value_name = "S", value_parser = values::seconds, allow_negative_numbers = true)]
    pub from: Option<Duration>,
    /// Leave out the frames from this time on
    #[arg(long, value_name = "S", value_parser = values::seconds, allow_negative_numbers = true)]
    pub to: Option<Duration>,
    /// The process to take from a capture [default: the one with the most frames]
    #[arg(long, value_name = "NAME")]
    pub process: Option<String>,
    /// The most that one frame may advance real time; 0 is no limit [default: 250]
    #[arg(long, value_name = "MS", value_parser = values::max_delta, allow_negative_numbers = true)]
    pub max_delta: Option<Limit<Duration>>,
    /// The display's rate, to score against where the file has no display times [default: found from the frames]
    #[arg(long, value_name = "HZ", value_parser = values::refresh, allow_negative_numbers = true)]
    pub refresh: Option<Rate>,
    /// The column of frame times in a table of your own, by its name or its number from 1
    #[arg(long, value_name = "N|NAME", value_parser = values::column)]
    pub column: Option<Column>,
    /// The column with the game's own clock [default: game_s, or as plain a name]
    #[arg(long, value_name = "N|NAME", value_parser = values::column)]
    pub game_column: Option<Column>,
    /// Show the table of strategies, even if the clock is not at fault
    #[arg(long)]
    pub strategies: bool,
    /// The unit of a list or table of your own [default: what its header says, or else ms]
    #[arg(long, value_name = "s|ms|us|ns|fps", value_parser = values::unit)]
    pub unit: Option<Unit>,
    /// The values are the moments at which frames started
    #[arg(long)]
    pub timestamps: bool,
    /// Draw the frames, the findings and each clock's error as a PNG
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// Print JSON instead of a table
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct LabArgs {
    /// The lesson to start with [default: 1]
    #[arg(long, value_name = "1..8", value_parser = values::lesson, allow_negative_numbers = true)]
    pub lesson: Option<Lesson>,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Args)]
pub struct EditArgs {
    /// A song, a track, or a course file, which need not exist yet. Of a built-in one or a replay, a copy is edited [default: a new course]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Args)]
pub struct ReplayArgs {
    /// A file from --record, or a record
    pub file: PathBuf,
    /// Check it with no display, and print its steps, checksum and result
    #[arg(long, conflicts_with_all = ["trace", "screenshot", "record"])]
    pub verify: bool,
    /// Write it as a GIF, with no display. --seconds sets the length, and --size the size [default: 640x360]
    #[arg(long, value_name = "OUT", conflicts_with_all = ["verify", "trace", "screenshot", "record"])]
    pub gif: Option<PathBuf>,
    /// The second at which the GIF starts [default: 0]
    #[arg(long, value_name = "S", value_parser = values::seconds, requires = "gif", allow_negative_numbers = true)]
    pub from: Option<Duration>,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Args)]
pub struct AutopilotArgs {
    /// rush, a built-in course or a course file
    pub course: PathBuf,
    /// With rush: a built-in track, a track file or an audio file, in place of Endless
    #[arg(long, value_name = "NAME|FILE|SONG")]
    pub track: Option<PathBuf>,
    /// The difficulty of that track
    #[arg(long, value_name = "easy|normal|hard", value_parser = values::difficulty, requires = "track")]
    pub difficulty: Option<Difficulty>,
    /// Fly one run as this model pilot, and print what --verify would
    #[arg(long, value_name = "first-time|novice|practised|perfect", value_parser = values::skill)]
    pub skill: Option<Skill>,
    /// The seed of Rush's walls, and of the pilot's mistakes
    #[arg(long, value_name = "TEXT", value_parser = values::seed, default_value = "0", requires = "skill", allow_negative_numbers = true)]
    pub seed: String,
    /// Print how the pilots fare on the course or the track, over this many runs each
    #[arg(long, value_name = "RUNS", value_parser = clap::value_parser!(u64).range(1..=10_000), conflicts_with_all = ["skill", "keys"])]
    pub report: Option<u64>,
    /// Record the pilot's run
    #[arg(long, value_name = "FILE", requires = "skill")]
    pub record: Option<PathBuf>,
    /// Also write the run as a key script
    #[arg(long, value_name = "FILE")]
    pub keys: Option<PathBuf>,
}
