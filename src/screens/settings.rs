//! The settings screen and its page of assists. Their rows come from the table of settings.

use super::menu::{Access, Context, Menu};
use super::{Destination, Transition};
use crate::audio::Sound;
use crate::canvas::{Color, Lettering, TextStyle};
use crate::screens::Offset;
use crate::services::settings::{MenuRow, SETTINGS, Settings};
use crate::ui::Palette;
use crate::ui::widgets::{Widget, bar, chip, heading, label, list, page, row, space, text, title};
use crate::world::assist::Assists;

const ROWS_SHOWN: usize = 11;
const ABOUT_ASSISTS: [&str; 2] = [
    "Play in the way that suits you. Every grade, medal and ending stays open.",
    "Runs with assists are marked, and have records of their own.",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    /// The row of the setting with this index in `SETTINGS`.
    Row(usize),
    /// Moves that row to a position.
    Set(usize, f64),
    Assists,
    Keys,
    Back,
}

pub struct SettingsMenu {
    pub shows_assists: bool,
}

/// The menu row of a setting, and its present position.
fn row_of(index: usize, settings: &Settings) -> Option<(&'static MenuRow, f64)> {
    SETTINGS[index].row.as_ref().map(|(row, position_in)| (row, position_in(settings)))
}

fn menu_row<'a>(name: &str, content: Widget<'a, Command>, command: Command) -> Widget<'a, Command> {
    let name = heading(name.replace('-', " "), Lettering::new(19.0, Color::INK)).width(270.0);
    row(0.0, [name, content.growing()]).padded(32.0, 0.0).height(40.0).on_button(command, Palette::BLUE.accent)
}

fn setting_row<'a>(index: usize, settings: &Settings) -> Widget<'a, Command> {
    let (name, Some((menu, position))) = (SETTINGS[index].name, row_of(index, settings)) else { return space() };
    let (least, span) = (*menu.range.start(), menu.range.end() - menu.range.start());
    let slide = move |share: f64| Command::Set(index, least + (share * span / menu.step).round() * menu.step);
    let slider = menu.is_number().then(|| bar((position - least) / span, Color::CYAN).width(240.0).slider(slide));
    let value = label(menu.describe(position), TextStyle::new(22.0, Color::CYAN)).width(110.0);
    let source = settings.fixed_by.get(name).map_or(String::new(), |source| format!("fixed by {source}"));
    let note = label(source, TextStyle::new(18.0, Color::AMBER).right()).growing();
    menu_row(name, row(20.0, [value].into_iter().chain(slider).chain([note])), Command::Row(index))
        .stepper(move |steps| Command::Set(index, position + steps * menu.step))
}

impl Menu for SettingsMenu {
    type Command = Command;

    fn widgets<'a>(&'a self, Context { selected, services, .. }: Context<'a, Command>) -> Widget<'a, Command> {
        let settings = &services.settings;
        let is_on_page =
            |&index: &usize| row_of(index, settings).is_some_and(|(row, _)| row.is_assist == self.shows_assists);
        let indices: Vec<_> = (0..SETTINGS.len()).filter(is_on_page).collect();
        let rows = indices.iter().map(|&index| vec![Command::Row(index)]).collect();
        let build_row = move |row: usize| setting_row(indices[row], settings);
        let assists = if settings.assists() == Assists::NONE { "Assists" } else { "Assists: in use" };
        let pages = [("Keys and buttons", Command::Keys), (assists, Command::Assists)];
        let buttons = pages.into_iter().filter(|_| !self.shows_assists).chain([("Back", Command::Back)]);
        let buttons = buttons.map(|(words, command)| chip(words, command).focusable().growing());
        let about = if let Some(Command::Row(index)) = selected { row_of(index, settings) } else { None };
        let mut children = vec![title(if self.shows_assists { "ASSISTS" } else { "SETTINGS" }, Color::CYAN)];
        children.extend(ABOUT_ASSISTS.into_iter().filter(|_| self.shows_assists).map(|line| text(line, Color::INK)));
        children.push(list(rows, if self.shows_assists { 4 } else { ROWS_SHOWN }, build_row).width(900.0));
        children.push(row(10.0, buttons).width(900.0).height(40.0));
        children.push(text(about.map_or("", |(row, _)| row.about), Color::INK));
        page(Palette::BLUE, children)
    }

    fn obey(&mut self, command: Command, Access { services, frame, .. }: Access<Command>) -> Transition {
        let (index, position) = match command {
            Command::Assists => return Transition::Open(Destination::Assists),
            Command::Keys => return Transition::Open(Destination::Keys),
            Command::Back => return Transition::Back(None),
            Command::Row(index) if SETTINGS[index].name == Offset::Audio.setting() => {
                return Transition::Open(Destination::Offset(Offset::Audio));
            }
            Command::Row(index) if SETTINGS[index].name == Offset::Picture.setting() => {
                return Transition::Open(Destination::Offset(Offset::Picture));
            }
            Command::Set(index, position) => (index, position),
            // Choosing a switch goes on to its next value. A number is changed only by the arrows or on its bar.
            Command::Row(index) => match row_of(index, &services.settings) {
                Some((row, position)) if !row.is_number() => (index, (position + 1.0) % (row.range.end() + 1.0)),
                _ => return Transition::Stay,
            },
        };
        if services.settings.change(SETTINGS[index].name, position, &services.jobs, frame) {
            services.speaker.play(Sound::Pass { in_a_row: 0, perfect: false });
        }
        Transition::Stay
    }
}
