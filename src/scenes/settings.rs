//! The settings screen.

use super::Shared;
use crate::audio::Sound;
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::files::saved_settings;
use crate::frame::actions::BACK_HINTS;
use crate::frame::{Action, Control, Drawing, Frame, Needs, Pointer, Request, Screen};
use crate::geometry::CENTRE;
use crate::ui::look::box_corners;
use crate::ui::menu::{self, draw_button, is_within};
use crate::ui::{Palette, flight_keys};
use glam::DVec2;
use std::path::PathBuf;
use std::rc::Rc;

pub const CONTROLS: &[Control] = &[
    Control::new(&[flight_keys::UP, flight_keys::DOWN], "move in the menu").hinted("move"),
    Control::new(&[flight_keys::LEFT, flight_keys::RIGHT], "change a setting").hinted("change"),
    menu::CHOOSE_CONTROL,
];

const ROW_SIZE: DVec2 = DVec2::new(860.0, 58.0);
/// Where values start, from the middle of a row.
const VALUE_X: f64 = -170.0;
const VOLUME_STEPS: f64 = 10.0;
const VOLUME_STEP_WIDTH: f64 = 22.0;

/// What the settings screen changes, besides the loop's own vsync and fullscreen.
pub struct LiveSettings {
    /// From 0 to 1.
    pub volume: f64,
    pub music: bool,
    pub reduced_motion: bool,
    /// The settings that a flag or the player's own file decides, and which of the two.
    pub fixed: Vec<(Setting, String)>,
    /// Where changes are kept. Headless runs keep none.
    pub file: Option<PathBuf>,
}

impl Default for LiveSettings {
    fn default() -> Self {
        Self { volume: 0.8, music: true, reduced_motion: false, fixed: Vec::new(), file: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Volume,
    Music,
    Motion,
    Fullscreen,
    Vsync,
}

impl Setting {
    pub const ALL: [Self; 5] = [Self::Volume, Self::Music, Self::Motion, Self::Fullscreen, Self::Vsync];

    /// The name of its flag, and of its line in a file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Volume => "volume",
            Self::Music => "music",
            Self::Motion => "motion",
            Self::Fullscreen => "fullscreen",
            Self::Vsync => "vsync",
        }
    }
}

pub struct SettingsScreen {
    shared: Rc<Shared>,
    /// A place in [`Setting::ALL`], or after those the way back.
    selected: usize,
    fullscreen: bool,
    vsync: bool,
    muted: bool,
}

const ROWS: usize = Setting::ALL.len() + 1;

fn row_centre(row: usize) -> DVec2 {
    DVec2::new(CENTRE.x, 220.0 + 74.0 * row as f64)
}

impl SettingsScreen {
    pub fn new(shared: Rc<Shared>) -> Self {
        Self { shared, selected: 0, fullscreen: false, vsync: false, muted: false }
    }

    fn fixed_by(&self, setting: Setting) -> Option<String> {
        self.shared.settings.borrow().fixed.iter().find(|(fixed, _)| *fixed == setting).map(|(_, by)| by.clone())
    }

    /// Gives the volume this many steps, or switches the selected setting over.
    fn change(&mut self, volume_steps: f64, frame: &mut Frame) -> Request {
        let Some(&setting) = Setting::ALL.get(self.selected) else { return Request::Back };
        if let Some(by) = self.fixed_by(setting) {
            frame.notify(format!("This is fixed by {by}"));
            return Request::Stay;
        }
        let mut settings = self.shared.settings.borrow_mut();
        let value: toml_edit::Value = match setting {
            Setting::Volume => {
                settings.volume = volume_steps.clamp(0.0, VOLUME_STEPS) / VOLUME_STEPS;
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
        self.shared.speaker.borrow_mut().play(Sound::Pass { in_a_row: 0, perfect: false });
        if let Some(file) = settings.file.clone() {
            self.shared.chores.start(move || saved_settings::save(&file, setting.name(), value).map(|()| None));
        }
        Request::Stay
    }

    fn volume_steps(&self) -> f64 {
        (self.shared.settings.borrow().volume * VOLUME_STEPS).round()
    }

    fn draw_value(&self, canvas: &mut Canvas, setting: Setting, start: DVec2) {
        let settings = self.shared.settings.borrow();
        let on_or_off = |on| if on { "on" } else { "off" }.to_owned();
        let (text, indent) = match setting {
            Setting::Volume => {
                for step in 0..VOLUME_STEPS as u32 {
                    let centre = start + DVec2::X * (f64::from(step) + 0.4) * VOLUME_STEP_WIDTH;
                    let corners = box_corners(centre, DVec2::new(13.0, 24.0), 0.0);
                    canvas.tint(corners, Color::CYAN.faded(f64::from(f64::from(step) < self.volume_steps())));
                    canvas.beam_around(corners, Glow::plain(1.2, Color::CYAN.faded(0.7)));
                }
                let text = if self.muted { "muted".into() } else { format!("{:.0}%", settings.volume * 100.0) };
                (text, VOLUME_STEPS * VOLUME_STEP_WIDTH + 10.0)
            }
            Setting::Music => (on_or_off(settings.music), 0.0),
            Setting::Motion => (motion_name(settings.reduced_motion).into(), 0.0),
            Setting::Fullscreen => (on_or_off(self.fullscreen), 0.0),
            Setting::Vsync => (on_or_off(self.vsync), 0.0),
        };
        canvas.text(&text, start + DVec2::X * indent, TextStyle::new(22.0, Color::CYAN));
    }
}

fn motion_name(reduced: bool) -> &'static str {
    if reduced { "reduced" } else { "full" }
}

impl Screen for SettingsScreen {
    fn controls(&self, _paused: bool) -> &[Control] {
        CONTROLS
    }

    fn needs(&self) -> Needs {
        Needs { shared_hints: BACK_HINTS, game_look: true, still: true, ..Needs::default() }
    }

    fn press(&mut self, action: Action, frame: &mut Frame) -> Request {
        match action {
            flight_keys::UP | flight_keys::DOWN => {
                self.selected = (self.selected + if action == flight_keys::DOWN { 1 } else { ROWS - 1 }) % ROWS;
                self.shared.speaker.borrow_mut().play(Sound::MenuMove);
                Request::Stay
            }
            flight_keys::LEFT | flight_keys::RIGHT if self.selected == ROWS - 1 => Request::Stay,
            flight_keys::LEFT => self.change(self.volume_steps() - 1.0, frame),
            flight_keys::RIGHT => self.change(self.volume_steps() + 1.0, frame),
            _ => self.change((self.volume_steps() + 1.0) % (VOLUME_STEPS + 1.0), frame),
        }
    }

    fn point(&mut self, pointer: Pointer, frame: &mut Frame) -> Option<Request> {
        let Some(row) = (0..ROWS).find(|&row| is_within(pointer.on_screen, row_centre(row), ROW_SIZE)) else {
            return Some(Request::Stay);
        };
        self.selected = row;
        let steps = ((pointer.on_screen.x - CENTRE.x - VALUE_X) / VOLUME_STEP_WIDTH).ceil();
        // A click far from the bar must not throw the volume to one of its ends.
        let steps = if (-1.0..=VOLUME_STEPS + 1.0).contains(&steps) { steps.max(0.0) } else { self.volume_steps() };
        Some(if pointer.clicked { self.change(steps, frame) } else { Request::Stay })
    }

    fn frame_start(&mut self, frame: &mut Frame) {
        (self.fullscreen, self.vsync, self.muted) = (frame.fullscreen(), frame.vsync(), frame.muted());
    }

    fn draw(&self, canvas: &mut Canvas, _: Drawing) {
        let palette = Palette::BLUE;
        canvas.fix_to_screen();
        palette.draw_backdrop(canvas);
        canvas.lettering("SETTINGS", DVec2::new(CENTRE.x, 112.0), Lettering::new(52.0, Color::CYAN).neon().centred());
        for row in 0..ROWS {
            draw_button(canvas, row_centre(row), ROW_SIZE, palette.accent, row == self.selected);
            let name = Setting::ALL.get(row).map_or("back", |setting| setting.name());
            canvas.lettering(
                name,
                row_centre(row) - DVec2::X * (ROW_SIZE.x / 2.0 - 36.0),
                Lettering::new(19.0, Color::INK),
            );
        }
        for (row, setting) in Setting::ALL.into_iter().enumerate() {
            self.draw_value(canvas, setting, row_centre(row) + DVec2::X * VALUE_X);
            if let Some(by) = self.fixed_by(setting) {
                let (note, right) = (format!("fixed by {by}"), row_centre(row) + DVec2::X * (ROW_SIZE.x / 2.0 - 24.0));
                canvas.text(&note, right, TextStyle::new(18.0, Color::AMBER).right().fitted(&note, 270.0));
            }
        }
    }
}
