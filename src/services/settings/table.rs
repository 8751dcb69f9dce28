//! Every setting, described once. Its flag, its line in both settings files and its row in the menu all follow from
//! that description.

use super::given::{Given, Parsed};
use super::row::{MenuRow, Position};
use crate::audio::AudioOffset;
use crate::canvas::Size;
use crate::frame::{PresenterChoice, RenderScale};
use crate::time::{GameClock, Rate, Strategy};
use crate::world::assist::{Assists, Steer};
use crate::world::swarm::Swarm;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

pub const PICTURE_OFFSETS: RangeInclusive<f64> = -100.0..=200.0;

type PositionIn = fn(&Values) -> f64;

pub struct Setting {
    /// The name of the flag, and of the line in a file.
    pub name: &'static str,
    pub help: &'static str,
    /// What stands for the value in `--help`. With a leading `=`, the flag alone means "on".
    pub placeholder: &'static str,
    /// The default or, if the setting has none, an example.
    pub sample: fn() -> toml::Value,
    pub has_default: bool,
    pub set: fn(&mut Values, Given) -> Parsed<()>,
    /// The row in the menu, and how to read the value that it shows.
    pub row: Option<(MenuRow, PositionIn)>,
}

/// Each entry reads `"name" PLACEHOLDER, field: Type = default, parser;` and may have `, menu row` before its `;`.
macro_rules! settings {
    (
        $(#[doc = $help:literal] $name:literal $placeholder:literal, $field:ident: $type:ty = $default:literal,
            $parse:expr $(, $row:expr)?;)*
        without_default {
            $(#[doc = $help_:literal] $name_:literal $placeholder_:literal, $field_:ident: $type_:ty = $example:literal,
                $parse_:expr $(, $row_:expr)?;)*
        }
    ) => {
        pub struct Values {
            $(#[doc = $help] pub $field: $type,)*
            $(#[doc = $help_] pub $field_: Option<$type_>,)*
        }

        impl Default for Values {
            fn default() -> Self {
                Self {
                    $($field: Given::value(&$default.into()).parse($parse).expect("every default is valid"),)*
                    $($field_: None,)*
                }
            }
        }

        pub static SETTINGS: &[Setting] = &[
            $(settings!(@one $help $name $placeholder $default true $field (|value| value) $parse $(, $row)?),)*
            $(settings!(@one $help_ $name_ $placeholder_ $example false $field_ (Some) $parse_ $(, $row_)?),)*
        ];
    };
    (@one $help:literal $name:literal $placeholder:literal $sample:literal $has_default:literal $field:ident
        ($wrap:expr) $parse:expr $(, $row:expr)?) => {
        Setting {
            name: $name,
            help: $help.trim_ascii(),
            placeholder: $placeholder,
            sample: || $sample.into(),
            has_default: $has_default,
            set: |values, given| given.parse($parse).map($wrap).map(|value| values.$field = value),
            row: settings!(@row $field $($row)?),
        }
    };
    (@row $field:ident) => { None };
    (@row $field:ident $row:expr) => { Some(($row, |values| values.$field.position())) };
}

settings! {
    /// How time becomes steps: per-frame, delta, average, fixed, governed or locked
    "timing" "STRATEGY", timing: Strategy = "locked",
        |given| given.choice(Strategy::ALL.iter().map(|&strategy| (strategy.name(), strategy)));
    /// Steps a second, a whole number from 1 to 1000
    "tick-rate" "HZ", tick_rate: Rate = 60, |given| given.whole_number(1..=1000).map(Rate::from_hz);
    /// With vsync, start each frame just in time for the display
    "low-latency" "on|off", low_latency: bool = true, Given::switch;
    /// Frame cap; 0 is none
    "fps" "N", fps: Option<Rate> = 0, Given::frame_cap;
    /// Milliseconds of added work per frame
    "lag" "MS", lag: Duration = 0, Given::milliseconds;
    /// The most milliseconds that one frame may advance real time; 0 is no limit
    "max-delta" "MS", max_delta: Option<Duration> = 250, Given::time_limit;
    /// Game seconds per real second, from 0.0625 to 8
    "time-scale" "X", time_scale: f64 = 1, |given| given.number(GameClock::MIN_SCALE..=GameClock::MAX_SCALE, "a number");
    /// The ship's speed in free flight, in units a second
    "speed" "U", speed: f64 = 360, Given::positive_number;
    /// Balls in the swarm, up to 1000000
    "balls" "N", balls: u32 = 2000, |given| given.whole_number(1..=Swarm::MAX_COUNT as u32);
    /// The share of the window's size that moving pictures are drawn at; auto holds the frame rate. Not with the software presenter
    "render-scale" "auto|0.5..1", render_scale: RenderScale = "auto", Given::render_scale;
    /// auto, pixels or software; auto is pixels whenever a graphics driver works
    "presenter" "auto|pixels|software", presenter: PresenterChoice = "auto", |given| given.choice(PresenterChoice::NAMES);
    /// Start with the sound off
    "mute" "=on|off", mute: bool = false, Given::switch, MenuRow::SWITCH;
    /// From 0 to 1
    "volume" "0..1", volume: f64 = 0.8, |given| given.number(0.0..=1.0, "a number"), MenuRow::percent(0.0..=1.0);
    /// The music's share of the volume, from 0 to 1
    "music-volume" "0..1", music_volume: f64 = 1, |given| given.number(0.0..=1.0, "a number"),
        MenuRow::percent(0.0..=1.0);
    /// The sound effects' share of the volume, from 0 to 1
    "effects-volume" "0..1", effects_volume: f64 = 1, |given| given.number(0.0..=1.0, "a number"),
        MenuRow::percent(0.0..=1.0);
    /// Play music as well as sound effects
    "music" "on|off", music: bool = true, Given::switch, MenuRow::SWITCH;
    /// By how many milliseconds your sound is late, from -100 to 400; the music starts that much earlier
    "audio-offset" "MS", audio_offset: AudioOffset = 0,
        |given| given.number(AudioOffset::RANGE, "milliseconds").map(AudioOffset::nearest),
        MenuRow::milliseconds(AudioOffset::RANGE).about("Choose this to measure it by tapping along.");
    /// By how many milliseconds your screen or keyboard is late, from -100 to 200; a song's cues are drawn that much earlier
    "picture-offset" "MS", picture_offset: f64 = 0, |given| given.number(PICTURE_OFFSETS, "milliseconds"),
        MenuRow::milliseconds(PICTURE_OFFSETS).about("For a television or a slow keyboard. Choose this to measure it.");
    /// How fast the lane of a song scrolls, up to 2; 0 hides it
    "lane-speed" "0..2", lane_speed: f64 = 1, |given| given.number(0.0..=2.0, "a number"),
        MenuRow::percent(0.0..=2.0).about("How fast the keys of a song scroll by. 0% hides them.");
    /// full, or reduced to still the shake, the ripple, the roll and the zoom
    "motion" "full|reduced", reduced_motion: bool = "full", |given| given.choice([("full", false), ("reduced", true)]),
        MenuRow::choice(&["full", "reduced"]);
    /// Wait for the display
    "vsync" "on|off", vsync: bool = true, Given::switch, MenuRow::SWITCH;
    /// The game works the turn, size and lean keys, and you only steer
    "auto-twist" "on|off", auto_twist: bool = false, Given::switch,
        MenuRow::SWITCH.assist("The game turns, sizes and leans the ship. You only steer.");
    /// The speed of songs, Endless and the race, from 0.5 to 1; the music keeps its pitch
    "game-speed" "0.5..1", game_speed: f64 = 1, |given| given.number(Assists::SLOWEST..=1.0, "a share of the full speed"),
        MenuRow::percent(Assists::SLOWEST..=1.0).assist("Everything slows down, and the music keeps its pitch.");
    /// A song plays to its end, however often you crash
    "no-failing" "on|off", no_failing: bool = false, Given::switch,
        MenuRow::SWITCH.assist("A song plays to its end, however often you crash.");
    /// keys, or pointer: the ship flies to the cursor, the wheel turns it, and the buttons size it
    "steer" "keys|pointer", steer: Steer = "keys", |given| given.choice([("keys", Steer::Keys), ("pointer", Steer::Pointer)]),
        MenuRow::choice(&["keys", "pointer"])
            .assist("With the pointer, the ship flies to the cursor. The wheel and buttons shape it, unless auto twist does.");

    without_default {
        /// Start in fullscreen
        "fullscreen" "=on|off", fullscreen: bool = false, Given::switch, MenuRow::SWITCH;
        /// Physical pixels, up to 8192 a side. Left out, it is 1280x720 times the display's scale, or what fits
        "size" "WxH", size: Size = "1280x720", Given::size;
        /// The course to race: a built-in one such as runway or bloom, a course file or a replay
        "course" "NAME|FILE", course: PathBuf = "runway", Given::course;
        /// Your own ship for free flight
        "ship" "FILE", ship: PathBuf = "my-ship.toml", Given::ship;
        /// Any text, from which the walls of Endless are dealt. Left out, it is today's UTC date, or 0 when headless
        "seed" "TEXT", seed: String = "my seed", Given::seed;
    }
}
