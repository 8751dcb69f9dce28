//! Settings: lays the file under the flags, and prints the file of defaults.

use super::args::{PlayArgs, Preferences};
use super::{print, values};
use crate::files::course::built_in_place;
use crate::files::settings::{self, Settings};
use crate::files::text::read_text;
use crate::files::{printable, saved_settings, ship};
use crate::frame::Keymap;
use crate::screens::{actions_by_scene, controls_by_screen, controls_everywhere};
use crate::services::catalogue::Entry;
use crate::services::courses::CourseEntry;
use crate::services::key_choices::KeyChoices;
use crate::services::settings::{ASSISTS_OFFERED, LiveSettings, MUTE, Setting};
use crate::world::assist::Assists;
use anyhow::{Error, Result};
use std::path::{Path, PathBuf};

/// The options of the file, each with a comment. One with no default is itself a comment.
const OPTIONS: &str = r#"
# per-frame, delta, average, fixed, governed or locked
timing = "locked"
# Steps a second, a whole number from 1 to 1000
tick-rate = 60
# With vsync, start each frame just in time for the display
low-latency = true
# Frame cap; 0 is none
fps = 0
# Milliseconds of added work per frame
lag = 0
# The most milliseconds that one frame may advance real time; 0 is no limit
max-delta = 250
# Game seconds per real second, from 0.0625 to 8
time-scale = 1
# The ship's speed in free flight, in units a second
speed = 360
# Physical pixels. Left out, it is 1280x720 times the display's scale, or what fits
# size = "1280x720"
# "auto" draws a smaller picture while a full one is too slow; or a share from 0.5 to 1
render-scale = "auto"
# auto, pixels or software
presenter = "auto"
# Balls in the swarm, up to 1000000
balls = 2000
# A built-in course such as bloom or needle, or a file. Paths start from this file's folder
course = "steering"
# Your own ship for free flight
# ship = "my-ship.toml"
# Any text, from which the walls of Endless are dealt. Left out, it is today's UTC date
# seed = "my seed"

# The game remembers these from the settings screen, F11 and M. A line here wins over that
# mute = false
# volume = 0.8
# music = true
# By how many milliseconds your sound is late, from -100 to 400
# audio-offset = 0
# full, or reduced to still the shake, the ripple, the roll and the zoom
# motion = "full"
# fullscreen = false
# vsync = true
# The assists. With auto-twist the game works the turn, size and lean keys
# auto-twist = false
# From 0.5 to 1
# game-speed = 1
# A track plays to its end, whatever the charge
# no-failing = false
# keys, or pointer for a ship that flies to the cursor
# steer = "keys"
"#;

/// The file that `--config` names, or in a window the usual one.
pub fn path_in_use(args: &PlayArgs) -> Option<PathBuf> {
    args.config.clone().or_else(|| settings::default_path().filter(|path| !args.headless && path.exists()))
}

/// What the settings give, besides options.
pub struct Applied {
    pub keymap: Keymap,
    pub live: LiveSettings,
    /// The sound is off only because it was when the game last ended.
    pub is_still_muted: bool,
    /// For the screen.
    pub warnings: Vec<String>,
}

/// Fills in the options that no flag set: from the player's file, and then from the settings screen's.
pub fn apply(args: &mut PlayArgs) -> Result<Applied> {
    let mut fixed = Vec::new();
    note_fixed(&mut fixed, &args.preferences, |setting| format!("--{}", setting.name()));
    let mut settings = Settings::default();
    if let Some(path) = path_in_use(args) {
        settings = read_players_file(&path, &mut args.preferences)
            .unwrap_or_else(|error| Settings { problems: vec![error], ..Settings::default() });
        if args.config.is_some() && !settings.problems.is_empty() {
            return Err(settings.problems.remove(0));
        }
        note_fixed(&mut fixed, &args.preferences, |_| path.file_name().unwrap_or_default().display().to_string());
    }

    let was_mute_asked_for = args.preferences.mute.is_some();
    let (file, keys) = (
        saved_settings::default_path().filter(|_| !args.headless),
        KeyChoices::new(settings.keymap, actions_by_scene()),
    );
    let mut default = LiveSettings { keys, ..LiveSettings::default() };
    if let Some(path) = file.as_ref().filter(|path| path.exists()) {
        settings
            .problems
            .extend(read_saved(path, &mut args.preferences, &mut default).unwrap_or_else(|error| vec![error]));
    }
    let preferences = &args.preferences;
    let live = LiveSettings {
        volume: preferences.volume.unwrap_or(default.volume),
        music: preferences.music.unwrap_or(default.music),
        audio_offset: preferences.audio_offset.unwrap_or(default.audio_offset),
        reduced_motion: preferences.reduced_motion.unwrap_or(default.reduced_motion),
        assists: Assists {
            auto_twist: preferences.auto_twist.unwrap_or(default.assists.auto_twist),
            game_speed: preferences.game_speed.unwrap_or(default.assists.game_speed),
            no_failing: preferences.no_failing.unwrap_or(default.assists.no_failing),
            steer: preferences.steer.unwrap_or(default.assists.steer),
        },
        fixed,
        file,
        ..default
    };
    Ok(Applied {
        keymap: live.keys.keymap(),
        live,
        is_still_muted: !was_mute_asked_for && preferences.mute == Some(true),
        warnings: settings.problems.iter().map(|problem| format!("{problem:#}")).collect(),
    })
}

fn read_players_file(path: &Path, preferences: &mut Preferences) -> Result<Settings> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let option = |name: &str, value: &str| set(preferences, name, value, folder);
    settings::parse(path, &read_text(path, 1)?, &actions_by_scene(), option)
}

/// What is no option goes straight into `live`. Gives the file's mistakes.
fn read_saved(path: &Path, preferences: &mut Preferences, live: &mut LiveSettings) -> Result<Vec<Error>> {
    let (text, mut problems) = saved_settings::read(path)?;
    let option = |name: &str, value: &str| {
        live.were_assists_offered |= name == ASSISTS_OFFERED && values::switch(value) == Ok(true);
        live.keys.read_line(name, value)?;
        // Any other line there is a newer version's.
        let is_ours = name == MUTE || Setting::ALL.iter().any(|setting| setting.name() == name);
        if is_ours { set(preferences, name, value, Path::new("")) } else { Ok(()) }
    };
    problems.extend(settings::parse(path, &text, &[], option)?.problems);
    Ok(problems)
}

/// Adds the screen's settings that have got a value since the last call, with where that came from.
fn note_fixed(fixed: &mut Vec<(Setting, String)>, preferences: &Preferences, source: impl Fn(Setting) -> String) {
    for setting in Setting::ALL {
        let has_value = match setting {
            Setting::Volume => preferences.volume.is_some(),
            Setting::Music => preferences.music.is_some(),
            Setting::AudioOffset => preferences.audio_offset.is_some(),
            Setting::Motion => preferences.reduced_motion.is_some(),
            Setting::Fullscreen => preferences.fullscreen.is_some(),
            Setting::Vsync => preferences.vsync.is_some(),
            Setting::AutoTwist => preferences.auto_twist.is_some(),
            Setting::GameSpeed => preferences.game_speed.is_some(),
            Setting::NoFailing => preferences.no_failing.is_some(),
            Setting::Steer => preferences.steer.is_some(),
        };
        if has_value && fixed.iter().all(|(other, _)| *other != setting) {
            fixed.push((setting, source(setting)));
        }
    }
}

/// A value is checked even where a flag wins over it.
fn set(preferences: &mut Preferences, name: &str, value: &str, folder: &Path) -> Result<(), String> {
    fn fill<T>(option: &mut Option<T>, value: Result<T, String>) -> Result<(), String> {
        option.get_or_insert(value?);
        Ok(())
    }
    // TOML has no bare on and off, so the advice must differ from the command line's.
    let switch = |value| values::switch(value).map_err(|_| "expected true or false".to_owned());
    let checked = |path: PathBuf, check: &dyn Fn(&Path) -> Result<()>| {
        check(&path).map(|()| path).map_err(|error| format!("{error:#}"))
    };
    let Preferences {
        timing,
        tick_rate,
        vsync,
        fps,
        lag,
        low_latency,
        max_delta,
        time_scale,
        speed,
        balls,
        course,
        ship,
        mute,
        seed,
        volume,
        music,
        audio_offset,
        reduced_motion,
        size,
        render_scale,
        fullscreen,
        presenter,
        auto_twist,
        game_speed,
        no_failing,
        steer,
    } = preferences;
    match name {
        "timing" => fill(timing, values::timing(value)),
        "tick-rate" => fill(tick_rate, values::tick_rate(value)),
        "vsync" => fill(vsync, switch(value)),
        "low-latency" => fill(low_latency, switch(value)),
        "fps" => fill(fps, values::fps(value)),
        "lag" => fill(lag, values::milliseconds(value)),
        "max-delta" => fill(max_delta, values::max_delta(value)),
        "time-scale" => fill(time_scale, values::time_scale(value)),
        "speed" => fill(speed, values::speed(value)),
        "size" => fill(size, values::size(value)),
        "render-scale" => fill(render_scale, values::render_scale(value)),
        "fullscreen" => fill(fullscreen, switch(value)),
        "presenter" => fill(presenter, values::presenter(value)),
        "balls" => fill(balls, values::balls(value)),
        "seed" => fill(seed, values::seed(value)),
        "volume" => fill(volume, values::volume(value)),
        "music" => fill(music, switch(value)),
        "audio-offset" => fill(audio_offset, values::audio_offset(value)),
        "motion" => fill(reduced_motion, values::reduced_motion(value)),
        "auto-twist" => fill(auto_twist, switch(value)),
        "game-speed" => fill(game_speed, values::game_speed(value)),
        "no-failing" => fill(no_failing, switch(value)),
        "steer" => fill(steer, values::steer(value)),
        "mute" => fill(mute, switch(value)),
        "course" if built_in_place(Path::new(value)).is_some() => fill(course, Ok(value.into())),
        "course" => fill(course, checked(folder.join(value), &|path| CourseEntry::read(path).map(drop))),
        "ship" => fill(ship, checked(folder.join(value), &|path| ship::read(path).map(drop))),
        _ => Err("unknown option; `deltaship settings` lists them".into()),
    }
}

/// `deltaship settings`.
pub fn print_defaults() -> Result<()> {
    let place = match settings::default_path() {
        Some(path) => format!(
            "This file belongs at\n#   {}\n# or anywhere, with --config FILE",
            printable(&path.display().to_string())
        ),
        None => "Use this file with --config FILE".into(),
    };
    let mut text = format!(
        "# deltaship's settings, with every default. {place}. Flags win over it, and any line may be left out.\n{OPTIONS}"
    );
    text += "\n# Keys go by their place on a US keyboard: A to Z, 0 to 9, F1 to F12, Left, Shift, Space, Period, …\n# An action may have several: up = [\"Up\", \"I\"]. Your own binding takes its key from any default.\n[keys]\n";
    let mut listed = Vec::new();
    for (scene, controls) in [("Everywhere", controls_everywhere())].into_iter().chain(controls_by_screen()) {
        for control in controls {
            if listed.contains(&control.actions[0]) {
                continue;
            }
            text += &format!("# {scene}: {}\n", control.help);
            text.extend(control.actions.iter().map(|action| format!("{} = \"{}\"\n", action.name, action.key.name())));
            listed.extend(control.actions);
        }
    }
    print(&text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frame::Action;

    /// This file is never written anew: every later release must still open it.
    #[test]
    fn the_released_saved_settings_still_open() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/v2/saved-settings.toml");
        let mut saved = Preferences::default();
        assert!(read_saved(&path, &mut saved, &mut LiveSettings::default()).unwrap().is_empty());
        assert_eq!(saved.volume, Some(0.6));
        assert_eq!(
            [saved.fullscreen, saved.reduced_motion, saved.music, saved.vsync],
            [true, true, false, false].map(Some)
        );
    }

    /// This file is never written anew either.
    #[test]
    fn the_released_saved_keys_and_buttons_still_open() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/v3/saved-settings.toml");
        let keys = KeyChoices::new(Keymap::default(), actions_by_scene());
        let (mut saved, mut live) = (Preferences::default(), LiveSettings { keys, ..LiveSettings::default() });
        assert!(read_saved(&path, &mut saved, &mut live).unwrap().is_empty());
        assert_eq!((saved.volume, saved.game_speed, saved.auto_twist), (Some(0.7), Some(0.9), Some(true)));
        let inputs = |name: &str| {
            let action = actions_by_scene().into_iter().flatten().find(|action| action.name == name).unwrap();
            format!("{:?}", live.keys.keymap().keys_and_buttons(action).collect::<Vec<_>>())
        };
        let expected = ["[Key(Comma), Pad(Left)]", "[Key(W), Pad(LeftTrigger)]", "[Key(Shift)]", "[]"];
        assert_eq!(["left", "grow", "fine", "stall"].map(inputs), expected);
    }

    #[test]
    fn no_two_actions_share_a_name_or_within_a_scene_a_key() {
        let scenes = actions_by_scene();
        for scene in &scenes {
            for action in scene {
                // On a result, Enter chooses from the menu, and `watch` matters only once it is rebound.
                let may_share = |other: &Action| other == action || [other.name, action.name].contains(&"watch");
                assert!(scene.iter().all(|other| may_share(other) || other.key != action.key), "{action:?}");
                assert!(
                    scenes.iter().flatten().all(|other| other == action || other.name != action.name),
                    "{action:?}"
                );
            }
        }
    }
}
