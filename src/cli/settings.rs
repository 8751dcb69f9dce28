//! The flags of the settings, the reading of both settings files, and the command `deltaship settings`.

use super::print;
use crate::files::{printable, saved_settings, settings};
use crate::frame::Action;
use crate::screens::{actions_by_scene, controls_by_screen, controls_everywhere};
use crate::services::key_choices::KeyChoices;
use crate::services::settings::{Given, SETTINGS, Setting, Settings, Values};
use anyhow::{Error, Result};
use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use std::ffi::OsString;
use std::path::Path;
use toml::Value;

/// The settings that the command line names, each with its text.
#[derive(Default)]
pub struct SettingFlags(Vec<(&'static Setting, OsString)>);

fn flag_of(setting: &'static Setting) -> Arg {
    let check = |text: OsString| (setting.set)(&mut Values::default(), Given::Flag(&text)).map(|()| text);
    let default = match (setting.sample)() {
        Value::Boolean(is_on) => if is_on { "on" } else { "off" }.into(),
        value => value.to_string().replace('"', ""),
    };
    let flag = Arg::new(setting.name)
        .long(setting.name)
        .value_name(setting.placeholder.trim_start_matches('='))
        .value_parser(OsStringValueParser::new().try_map(check))
        .allow_negative_numbers(true)
        .help_heading(setting.row.as_ref().filter(|(row, _)| row.is_assist).map(|_| "Assists"));
    match setting.placeholder.starts_with('=') {
        true => flag.help(setting.help).num_args(0..=1).require_equals(true).default_missing_value("on"),
        false if setting.has_default => flag.help(format!("{} [default: {default}]", setting.help)),
        false => flag.help(setting.help),
    }
}

impl Args for SettingFlags {
    fn augment_args(command: Command) -> Command {
        command.args(SETTINGS.iter().map(flag_of))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for SettingFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |setting: &'static Setting| Some((setting, matches.get_one::<OsString>(setting.name)?.clone()));
        Ok(Self(SETTINGS.iter().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

impl SettingFlags {
    /// Reads the settings, and returns them with the files' mistakes. A headless game reads only the file that
    /// `--config` names, and a mistake in that file is an error.
    pub fn load(&self, config: Option<&Path>, is_headless: bool) -> Result<(Settings, Vec<Error>)> {
        let saved_file = saved_settings::default_path().filter(|_| !is_headless);
        let mut settings = Settings { keys: KeyChoices::new(actions_by_scene()), saved_file, ..Settings::default() };
        let mut problems = Vec::new();
        if let Some(path) = settings.saved_file.clone().filter(|path| path.exists()) {
            problems = settings.read_saved_file(&path).unwrap_or_else(|error| vec![error]);
        }
        if let Some(path) = players_file(config, is_headless) {
            let mut mistakes = settings.read_players_file(&path).unwrap_or_else(|error| vec![error]);
            if config.is_some() && !mistakes.is_empty() {
                return Err(mistakes.remove(0));
            }
            problems.splice(0..0, mistakes);
        }
        self.0.iter().try_for_each(|(setting, text)| settings.apply_flag(setting, text)).map_err(Error::msg)?;
        Ok((settings, problems))
    }
}

/// The file that `--config` names, or in a window the usual one.
pub fn players_file(config: Option<&Path>, is_headless: bool) -> Option<std::path::PathBuf> {
    config.map(Into::into).or_else(|| settings::default_path().filter(|path| !is_headless && path.exists()))
}

/// Prints a settings file with every default.
pub fn print_defaults() -> Result<()> {
    let location = settings::default_path().map_or("Use this file with --config FILE".into(), |path| {
        format!(
            "This file belongs at\n#   {}\n# or anywhere, with --config FILE",
            printable(&path.display().to_string())
        )
    });
    let mut text = format!(
        "# deltaship's settings, with every default. {location}. Flags win over it, and any line may be left out.\n\
         # Paths start from this file's folder. The game remembers the settings that its menus can change, so their\n\
         # lines are comments. A line here wins over the menus.\n\n"
    );
    for setting in SETTINGS {
        let comment = if setting.has_default && setting.row.is_none() { "" } else { "# " };
        text += &format!("# {}\n{comment}{} = {}\n", setting.help, setting.name, (setting.sample)());
    }
    text += "\n# Keys go by their place on a US keyboard: A to Z, 0 to 9, F1 to F12, Left, Shift, Space, Period, …\n\
             # An action may have several: up = [\"Up\", \"I\"]. Your own binding takes its key from any default.\n[keys]\n";
    let mut listed: Vec<Action> = Vec::new();
    for (screen, controls) in [("Everywhere", controls_everywhere())].into_iter().chain(controls_by_screen()) {
        for control in controls {
            let is_new = |action: &&Action| !listed.contains(action) && action.default_keys().count() > 0;
            let actions: Vec<_> = control.actions.iter().filter(is_new).collect();
            text.extend(actions.first().map(|_| format!("# {screen}: {}\n", control.help)));
            for action in actions {
                let keys: Vec<_> = action.default_keys().map(|key| Value::from(key.name())).collect();
                text +=
                    &format!("{} = {}\n", action.name, if let [key] = &keys[..] { key.clone() } else { keys.into() });
            }
            listed.extend(control.actions);
        }
    }
    print(&text)
}
