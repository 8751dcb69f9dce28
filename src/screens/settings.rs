//! The settings screen.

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

const ROW_SIZE: DVec2 = DVec2::new(860.0, 58.0);
/// Where values start, from the middle of a row.
const VALUE_X: f64 = -170.0;
const VOLUME_STEPS: f64 = 10.0;
const VOLUME_STEP_WIDTH: f64 = 22.0;

#[derive(Default)]
pub struct SettingsScreen {
    /// A place in [`Setting::ALL`], or after those the way back.
    selected: usize,
    /// The pointer's button went down on the volume's bar, and is not up yet.
    drags_volume: bool,
    /// The loop's own switches, as they were in the last update.
    fullscreen: bool,
    vsync: bool,
    muted: bool,
}

const ROWS: usize = Setting::ALL.len() + 1;

fn row_centre(row: usize) -> DVec2 {
    DVec2::new(CENTRE.x, 200.0 + 70.0 * row as f64)
}

impl SettingsScreen {
    fn obey(&mut self, command: Command, services: &mut Services, frame: &mut Frame) -> Transition {
        let volume = volume_steps(&services.settings);
        match (command, Setting::ALL.get(self.selected)) {
            (Command::RowAbove, _) => self.select((self.selected + ROWS - 1) % ROWS, services),
            (Command::RowBelow, _) => self.select((self.selected + 1) % ROWS, services),
            (Command::Choose, Some(Setting::AudioOffset)) => return tap_along(services, frame),
            (Command::Less | Command::More, Some(Setting::AudioOffset)) => {
                let change = if matches!(command, Command::Less) { -AudioOffset::STEP } else { AudioOffset::STEP };
                if is_free(Setting::AudioOffset, services, frame) {
                    services.set_audio_offset(services.settings.audio_offset.changed_by(change));
                }
            }
            (Command::Less, Some(&setting)) => change(setting, volume - 1.0, services, frame),
            (Command::More, Some(&setting)) => change(setting, volume + 1.0, services, frame),
            (Command::Choose, Some(&setting)) => {
                change(setting, (volume + 1.0) % (VOLUME_STEPS + 1.0), services, frame)
            }
            (Command::Choose, None) => return Transition::Back(None),
            (Command::Less | Command::More, None) => {}
        }
        Transition::Stay
    }

    fn select(&mut self, row: usize, services: &mut Services) {
        self.selected = row;
        services.speaker.play(Sound::MenuMove);
    }

    fn point(&mut self, pointer: Pointer, services: &mut Services, frame: &mut Frame) -> Transition {
        let row = (0..ROWS).find(|&row| is_within(pointer.on_screen, row_centre(row), ROW_SIZE));
        let steps = ((pointer.on_screen.x - CENTRE.x - VALUE_X) / VOLUME_STEP_WIDTH).ceil();
        let is_on_bar = (-1.0..=VOLUME_STEPS + 1.0).contains(&steps);
        let steps = if steps > 0.0 { steps.min(VOLUME_STEPS) } else { 0.0 };
        match (pointer.action, row) {
            (PointerAction::Moved, Some(row)) => self.selected = row,
            (PointerAction::Clicked, Some(row)) => {
                self.selected = row;
                let Some(&setting) = Setting::ALL.get(row) else { return Transition::Back(None) };
                if setting == Setting::AudioOffset {
                    return tap_along(services, frame);
                }
                self.drags_volume = setting == Setting::Volume && is_on_bar;
                // A click far from the bar must not throw the volume to one of its ends.
                if setting != Setting::Volume || is_on_bar {
                    change(setting, steps, services, frame);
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

/// Gives the volume this many steps, or switches any other setting over.
fn change(setting: Setting, volume_steps: f64, services: &mut Services, frame: &mut Frame) {
    if !is_free(setting, services, frame) {
        return;
    }
    let settings = &mut services.settings;
    let volume = volume_steps.clamp(0.0, VOLUME_STEPS) / VOLUME_STEPS;
    let value: toml_edit::Value = match setting {
        Setting::AudioOffset => return,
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
        if matches!(Setting::ALL.get(self.selected), Some(Setting::Volume | Setting::AudioOffset)) {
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
        canvas.lettering("SETTINGS", DVec2::new(CENTRE.x, 112.0), Lettering::new(52.0, Color::CYAN).neon().centred());
        for row in 0..ROWS {
            draw_button(canvas, row_centre(row), ROW_SIZE, palette.accent, row == self.selected);
            let name = Setting::ALL.get(row).map_or("back", |setting| setting.name());
            canvas.lettering(
                &name.replace('-', " "),
                row_centre(row) - DVec2::X * (ROW_SIZE.x / 2.0 - 36.0),
                Lettering::new(19.0, Color::INK),
            );
        }
        for (row, setting) in Setting::ALL.into_iter().enumerate() {
            self.draw_value(canvas, setting, &services.settings, row_centre(row) + DVec2::X * VALUE_X);
            if let Some(by) = services.settings.fixed_by(setting) {
                let (note, right) = (format!("fixed by {by}"), row_centre(row) + DVec2::X * (ROW_SIZE.x / 2.0 - 24.0));
                canvas.text(&note, right, TextStyle::new(18.0, Color::AMBER).right().fitted(&note, 270.0));
            }
        }
    }
}
