//! The settings screen, and its page of assists.

use super::{Destination, Screen, Transition};
use crate::audio::{AudioOffset, Sound};
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::frame::{Binding, Control, Drawing, Event, Frame, Info, Pointer, PointerAction, command_for, controls_of};
use crate::geometry::CENTRE;
use crate::services::Services;
use crate::services::settings::{LiveSettings, Setting};
use crate::ui::look::box_corners;
use crate::ui::menu::{self, draw_button, is_within};
use crate::ui::screen_keys::BACK_HINTS;
use crate::ui::{Palette, flight_keys};
use crate::world::assist::{Assists, Steer};
use glam::DVec2;

#[derive(Clone, Copy)]
pub enum Command {
    RowAbove,
    RowBelow,
    Less,
    More,
    Choose,
}

pub const BINDINGS: &[Binding<Command>] = &[
    Control::new(&[flight_keys::UP, flight_keys::DOWN], "move in the menu")
        .hinted("move")
        .repeating()
        .does(&[Command::RowAbove, Command::RowBelow]),
    Control::new(&[flight_keys::LEFT, flight_keys::RIGHT], "change a setting")
        .hinted("change")
        .does(&[Command::Less, Command::More]),
    menu::CHOOSE_CONTROL.does(&[Command::Choose]),
];

const ROW_SIZE: DVec2 = DVec2::new(860.0, 48.0);
/// Where values start, from the middle of a row.
const VALUE_X: f64 = -170.0;
const VOLUME_STEPS: f64 = 10.0;
const VOLUME_STEP_WIDTH: f64 = 22.0;

const SPEED_STEP: f64 = 0.1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Settings,
    Assists,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Setting(Setting),
    Assists,
    Keys,
    Back,
}

impl Page {
    fn rows(self) -> Vec<Row> {
        use Setting::*;
        let (settings, others): (&[_], &[_]) = match self {
            Self::Settings => {
                (&[Volume, Music, AudioOffset, Motion, Fullscreen, Vsync], &[Row::Assists, Row::Keys, Row::Back])
            }
            Self::Assists => (&[AutoTwist, GameSpeed, NoFailing, Steer], &[Row::Back]),
        };
        settings.iter().copied().map(Row::Setting).chain(others.iter().copied()).collect()
    }

    fn row_centre(self, row: usize) -> DVec2 {
        // Each assist has a line of words under it.
        let (top, apart) = if self == Self::Settings { (168.0, 58.0) } else { (250.0, 96.0) };
        DVec2::new(CENTRE.x, top + apart * row as f64)
    }
}

const ABOUT_ASSISTS: [&str; 2] = [
    "Play in the way that suits you. Every grade, medal and ending stays open.",
    "Runs with assists are marked, and have records of their own.",
];

fn about(setting: Setting, assists: Assists) -> &'static str {
    match setting {
        Setting::AutoTwist => "The game turns, sizes and leans the ship. You only steer.",
        Setting::GameSpeed => "Everything slows down, and the music keeps its pitch.",
        Setting::NoFailing => "A track plays to its end, however often you crash.",
        Setting::Steer if assists.auto_twist => {
            "With the pointer, the ship flies to the cursor. A click starts a run, and pauses it."
        }
        Setting::Steer => {
            "With the pointer, the ship flies to the cursor. The wheel turns it; the buttons grow and shrink it."
        }
        _ => "",
    }
}

pub struct SettingsScreen {
    page: Page,
    rows: Vec<Row>,
    /// A place in those.
    selected: usize,
    /// The pointer's button went down on the volume's bar, and is not up yet.
    drags_volume: bool,
    /// The loop's own switches, as they were in the last update.
    fullscreen: bool,
    vsync: bool,
    muted: bool,
}

impl SettingsScreen {
    pub fn new(page: Page) -> Self {
        Self {
            page,
            rows: page.rows(),
            selected: 0,
            drags_volume: false,
            fullscreen: false,
            vsync: false,
            muted: false,
        }
    }

    fn obey(&mut self, command: Command, services: &mut Services, frame: &mut Frame) -> Transition {
        let (volume, count) = (volume_steps(&services.settings), self.rows.len());
        match (command, self.rows[self.selected]) {
            (Command::RowAbove, _) => self.select((self.selected + count - 1) % count, services),
            (Command::RowBelow, _) => self.select((self.selected + 1) % count, services),
            (Command::Choose, Row::Setting(Setting::AudioOffset)) => return tap_along(services, frame),
            (Command::Less | Command::More, Row::Setting(Setting::AudioOffset)) => {
                let change = if matches!(command, Command::Less) { -AudioOffset::STEP } else { AudioOffset::STEP };
                if is_free(Setting::AudioOffset, services, frame) {
                    services.set_audio_offset(services.settings.audio_offset.changed_by(change));
                }
            }
            (_, Row::Setting(Setting::GameSpeed)) => change_game_speed(command, services, frame),
            (Command::Less, Row::Setting(setting)) => change(setting, volume - 1.0, services, frame),
            (Command::More, Row::Setting(setting)) => change(setting, volume + 1.0, services, frame),
            (Command::Choose, Row::Setting(setting)) => {
                change(setting, (volume + 1.0) % (VOLUME_STEPS + 1.0), services, frame)
            }
            (Command::Choose, Row::Assists) => return Transition::Open(Destination::Assists),
            (Command::Choose, Row::Keys) => return Transition::Open(Destination::Keys),
            (Command::Choose, Row::Back) => return Transition::Back(None),
            (Command::Less | Command::More, _) => {}
        }
        Transition::Stay
    }

    fn select(&mut self, row: usize, services: &mut Services) {
        self.selected = row;
        services.speaker.play(Sound::MenuMove);
    }

    fn point(&mut self, pointer: Pointer, services: &mut Services, frame: &mut Frame) -> Transition {
        let row = (0..self.rows.len()).find(|&row| is_within(pointer.on_screen, self.page.row_centre(row), ROW_SIZE));
        let steps = ((pointer.on_screen.x - CENTRE.x - VALUE_X) / VOLUME_STEP_WIDTH).ceil();
        let is_on_bar = (-1.0..=VOLUME_STEPS + 1.0).contains(&steps);
        let steps = if steps > 0.0 { steps.min(VOLUME_STEPS) } else { 0.0 };
        match (pointer.action, row) {
            (PointerAction::Moved, Some(row)) => self.selected = row,
            (PointerAction::Clicked, Some(row)) => {
                self.selected = row;
                if self.rows[row] != Row::Setting(Setting::Volume) {
                    return self.obey(Command::Choose, services, frame);
                }
                // A click far from the bar must not throw the volume to one of its ends.
                self.drags_volume = is_on_bar;
                if is_on_bar {
                    change(Setting::Volume, steps, services, frame);
                }
            }
            (PointerAction::Dragged, _) if self.drags_volume && steps != volume_steps(&services.settings) => {
                change(Setting::Volume, steps, services, frame)
            }
            (PointerAction::Released, _) => self.drags_volume = false,
            (PointerAction::RightClicked, _) => return Transition::Back(None),
            _ => {}
        }
        Transition::Stay
    }

    fn draw_words(&self, canvas: &mut Canvas, row: Row, centre: DVec2, settings: &LiveSettings) {
        let (start, style) = (centre + DVec2::X * VALUE_X, TextStyle::new(20.0, Color::DIM));
        let setting = match row {
            Row::Setting(setting) => setting,
            Row::Assists if settings.assists == Assists::NONE => {
                return canvas.text("auto-twist, a slower game, the mouse…", start, style);
            }
            Row::Assists => return canvas.text("in use", start, TextStyle::new(22.0, Color::CYAN)),
            Row::Keys => return canvas.text("choose your own keys and buttons…", start, style),
            Row::Back => return,
        };
        self.draw_value(canvas, setting, settings, start);
        let words = about(setting, settings.assists);
        canvas.text(words, centre + DVec2::Y * 42.0, TextStyle::new(18.0, Color::DIM).centred());
        if let Some(by) = settings.fixed_by(setting) {
            let (note, right) = (format!("fixed by {by}"), centre + DVec2::X * (ROW_SIZE.x / 2.0 - 24.0));
            canvas.text(&note, right, TextStyle::new(18.0, Color::AMBER).right().fitted(&note, 270.0));
        }
    }

    fn draw_value(&self, canvas: &mut Canvas, setting: Setting, settings: &LiveSettings, start: DVec2) {
        let on_or_off = |on| if on { "on" } else { "off" }.to_owned();
        let (text, indent) = match setting {
            Setting::Volume => {
                for step in 0..VOLUME_STEPS as u32 {
                    let centre = start + DVec2::X * (f64::from(step) + 0.4) * VOLUME_STEP_WIDTH;
                    let corners = box_corners(centre, DVec2::new(13.0, 24.0), 0.0);
                    canvas.tint(corners, Color::CYAN.faded(f64::from(f64::from(step) < volume_steps(settings))));
                    canvas.beam_around(corners, Glow::plain(1.2, Color::CYAN.faded(0.7)));
                }
                let text = if self.muted { "muted".into() } else { format!("{:.0}%", settings.volume * 100.0) };
                (text, VOLUME_STEPS * VOLUME_STEP_WIDTH + 10.0)
            }
            Setting::Music => (on_or_off(settings.music), 0.0),
            Setting::AudioOffset if settings.fixed_by(setting).is_some() => {
                (format!("{} ms", settings.audio_offset.0), 0.0)
            }
            Setting::AudioOffset => (format!("{} ms; choose this to tap along", settings.audio_offset.0), 0.0),
            Setting::Motion => (motion_name(settings.reduced_motion).into(), 0.0),
            Setting::Fullscreen => (on_or_off(self.fullscreen), 0.0),
            Setting::Vsync => (on_or_off(self.vsync), 0.0),
            Setting::AutoTwist => (on_or_off(settings.assists.auto_twist), 0.0),
            Setting::GameSpeed => (format!("{:.0}%", settings.assists.game_speed * 100.0), 0.0),
            Setting::NoFailing => (on_or_off(settings.assists.no_failing), 0.0),
            Setting::Steer => (settings.assists.steer.name().into(), 0.0),
        };
        canvas.text(&text, start + DVec2::X * indent, TextStyle::new(22.0, Color::CYAN));
    }
}

/// If a flag or a file has fixed the setting, it says so.
fn is_free(setting: Setting, services: &Services, frame: &mut Frame) -> bool {
    let fixed_by = services.settings.fixed_by(setting);
    fixed_by.inspect(|by| frame.notify(format!("This is fixed by {by}"))).is_none()
}

fn tap_along(services: &Services, frame: &mut Frame) -> Transition {
    if is_free(Setting::AudioOffset, services, frame) {
        Transition::Open(Destination::AudioOffset)
    } else {
        Transition::Stay
    }
}

/// Choosing it slows the game, and goes round from the slowest to full speed.
fn change_game_speed(command: Command, services: &mut Services, frame: &mut Frame) {
    let old = services.settings.assists.game_speed;
    let wanted = match command {
        Command::More => old + SPEED_STEP,
        Command::Choose if old <= Assists::SLOWEST => 1.0,
        _ => old - SPEED_STEP,
    };
    if is_free(Setting::GameSpeed, services, frame) {
        let speed = ((wanted * 100.0).round() / 100.0).clamp(Assists::SLOWEST, 1.0);
        services.settings.assists.game_speed = speed;
        services.speaker.play(Sound::MenuMove);
        services.remember_setting(Setting::GameSpeed.name(), speed.into());
    }
}

/// Gives the volume this many steps, or switches any other setting over.
fn change(setting: Setting, volume_steps: f64, services: &mut Services, frame: &mut Frame) {
    if !is_free(setting, services, frame) {
        return;
    }
    let settings = &mut services.settings;
    let volume = volume_steps.clamp(0.0, VOLUME_STEPS) / VOLUME_STEPS;
    let value: toml_edit::Value = match setting {
        Setting::AudioOffset | Setting::GameSpeed => return,
        Setting::Volume if volume == settings.volume => return,
        Setting::Volume => {
            settings.volume = volume;
            settings.volume.into()
        }
        Setting::Music => {
            settings.music ^= true;
            settings.music.into()
        }
        Setting::Motion => {
            settings.reduced_motion ^= true;
            motion_name(settings.reduced_motion).into()
        }
        Setting::Fullscreen => frame.toggle_fullscreen().into(),
        Setting::Vsync => frame.toggle_vsync().into(),
        Setting::AutoTwist => {
            settings.assists.auto_twist ^= true;
            settings.assists.auto_twist.into()
        }
        Setting::NoFailing => {
            settings.assists.no_failing ^= true;
            settings.assists.no_failing.into()
        }
        Setting::Steer => {
            settings.assists.steer = if settings.assists.steer == Steer::Keys { Steer::Pointer } else { Steer::Keys };
            settings.assists.steer.name().into()
        }
    };
    services.speaker.play(Sound::Pass { in_a_row: 0, perfect: false });
    // Fullscreen is remembered at the end of the frame, however it was switched.
    if setting != Setting::Fullscreen {
        services.remember_setting(setting.name(), value);
    }
}

fn volume_steps(settings: &LiveSettings) -> f64 {
    (settings.volume * VOLUME_STEPS).round()
}

fn motion_name(reduced: bool) -> &'static str {
    if reduced { "reduced" } else { "full" }
}

impl Screen for SettingsScreen {
    fn info(&self, _paused: bool) -> Info {
        let mut controls = controls_of(BINDINGS);
        // A held key may run the volume down, but must not flip a switch to and fro.
        if matches!(self.rows[self.selected], Row::Setting(Setting::Volume | Setting::AudioOffset | Setting::GameSpeed))
        {
            controls[1] = controls[1].repeating();
        }
        Info { controls, more_hints: BACK_HINTS.into(), ..Info::default() }
    }

    fn handle(&mut self, event: Event, services: &mut Services, frame: &mut Frame) -> Option<Transition> {
        match event {
            Event::Pressed(action) => Some(self.obey(command_for(action, BINDINGS)?, services, frame)),
            Event::Pointer(pointer) => Some(self.point(pointer, services, frame)),
            _ => None,
        }
    }

    fn update(&mut self, _: &mut Services, frame: &mut Frame) {
        (self.fullscreen, self.vsync, self.muted) = (frame.fullscreen(), frame.vsync(), frame.muted());
        frame.reset_camera();
        frame.report_still();
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services, _: Drawing) {
        let palette = Palette::BLUE;
        canvas.fix_to_screen();
        palette.draw_backdrop(canvas);
        let title = if self.page == Page::Settings { "SETTINGS" } else { "ASSISTS" };
        canvas.lettering(title, DVec2::new(CENTRE.x, 88.0), Lettering::new(48.0, Color::CYAN).neon().centred());
        for (place, &row) in self.rows.iter().enumerate() {
            let centre = self.page.row_centre(place);
            draw_button(canvas, centre, ROW_SIZE, palette.accent, place == self.selected);
            let name = match row {
                Row::Setting(setting) => setting.name(),
                Row::Assists => "assists",
                Row::Keys => "keys",
                Row::Back => "back",
            };
            canvas.lettering(
                &name.replace('-', " "),
                centre - DVec2::X * (ROW_SIZE.x / 2.0 - 36.0),
                Lettering::new(19.0, Color::INK),
            );
        }
        for (place, &row) in self.rows.iter().enumerate() {
            self.draw_words(canvas, row, self.page.row_centre(place), &services.settings);
        }
        for (line, y) in ABOUT_ASSISTS.into_iter().zip([156.0, 186.0]).filter(|_| self.page == Page::Assists) {
            canvas.text(line, DVec2::new(CENTRE.x, y), TextStyle::new(20.0, Color::INK).centred());
        }
    }
}
