//! Measures how late the sound reaches the player's ears, by having them tap along to it.
//!
//! Nothing on the screen keeps the beat, since the player would then tap to that instead.

use super::{Screen, Transition};
use crate::audio::{AudioOffset, Music, Song};
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::frame::{
    Action, Binding, Control, Drawing, Event, Frame, Info, Key, PadButton, PointerAction, Timing, command_for,
    controls_of,
};
use crate::geometry::CENTRE;
use crate::services::Services;
use crate::ui::flight_keys::{LEFT, RIGHT};
use crate::ui::screen_keys::BACK_HINTS;
use crate::ui::track::result::median;
use crate::ui::{Palette, menu};
use crate::world::rush::TICK_RATE;
use glam::DVec2;
use std::sync::Arc;
use std::time::Duration;

const TAP: Action = Action::new("tap", Key::Space).on_pad(PadButton::South);

#[derive(Clone, Copy)]
pub enum Command {
    Less,
    More,
    Done,
}

pub const BINDINGS: &[Binding<Command>] = &[
    Control::new(&[TAP], "tap with each click").hinted("tap").held(),
    Control::new(&[LEFT, RIGHT], "5 ms less, more").hinted("adjust").repeating().does(&[Command::Less, Command::More]),
    Control::new(&[menu::CHOOSE], "done").hinted("done").does(&[Command::Done]),
];

/// Clicks are further apart than the offset's whole range, so each tap belongs to only one of them.
const CLICK_MS: f64 = 625.0;
const EARLIEST_TAP_MS: f64 = -160.0;
/// Enough for ten minutes.
const CLICKS: u32 = 960;
const TAPS_NEEDED: usize = 8;
/// Only the newest taps count, so a bad start is soon forgotten.
const TAPS_KEPT: usize = 16;
/// Half of the taps must lie within this many milliseconds of the middle one, or they are not to the clicks.
const MOST_SPREAD: f64 = 45.0;

pub struct OffsetScreen {
    clicks: Arc<Song>,
    time: Duration,
    /// How many milliseconds after its click each tap came.
    taps: Vec<f64>,
    is_silent: bool,
}

impl OffsetScreen {
    pub fn new() -> Self {
        Self { clicks: Arc::new(Song::clicks(CLICKS)), time: Duration::ZERO, taps: Vec::new(), is_silent: false }
    }

    /// The first click comes one beat in.
    fn beat(&self) -> f64 {
        self.time.as_secs_f64() * 1e3 / CLICK_MS - 1.0
    }

    fn add_tap(&mut self, services: &mut Services) {
        self.taps.push((self.beat() * CLICK_MS - EARLIEST_TAP_MS).rem_euclid(CLICK_MS) + EARLIEST_TAP_MS);
        self.taps.drain(..self.taps.len().saturating_sub(TAPS_KEPT));
        if let Some(measured) = self.measured() {
            services.set_audio_offset(AudioOffset::nearest(measured));
        }
    }

    /// Once there are enough taps, and they agree.
    fn measured(&self) -> Option<f64> {
        let middle = median(&self.taps).filter(|_| self.taps.len() >= TAPS_NEEDED)?;
        let spread = median(&self.taps.iter().map(|tap| (tap - middle).abs()).collect::<Vec<_>>())?;
        (spread <= MOST_SPREAD).then_some(middle)
    }

    fn draw_scale(&self, canvas: &mut Canvas, offset: AudioOffset) {
        let at = |milliseconds: f64, y: f64| DVec2::new(CENTRE.x + 1.7 * (milliseconds - 150.0), y);
        canvas.beam([at(-100.0, 520.0), at(400.0, 520.0)], Glow::plain(2.0, Color::DIM));
        for mark in (-100..=400).step_by(100) {
            canvas.beam([at(mark.into(), 520.0), at(mark.into(), 530.0)], Glow::plain(2.0, Color::DIM));
            canvas.text(&mark.to_string(), at(mark.into(), 550.0), TextStyle::new(18.0, Color::DIM).centred());
        }
        canvas.beam([at(offset.0.into(), 410.0), at(offset.0.into(), 526.0)], Glow::neon(2.5, Color::CYAN));
        for (&tap, age) in self.taps.iter().rev().zip(0..) {
            canvas.beam_dot(
                at(tap, 508.0 - 6.0 * f64::from(age)),
                Glow::plain(10.0, Color::AMBER.faded(1.0 - f64::from(age) / 22.0)),
            );
        }
    }
}

impl Screen for OffsetScreen {
    fn info(&self, _paused: bool) -> Info {
        Info {
            controls: controls_of(BINDINGS),
            more_hints: BACK_HINTS.into(),
            timing: Some(Timing { tick_rate: TICK_RATE, ..Timing::DEFAULT }),
            times_keys: true,
            ..Info::default()
        }
    }

    fn handle(&mut self, event: Event, services: &mut Services, _: &mut Frame) -> Option<Transition> {
        let change = match event {
            Event::Pressed(action) => match command_for(action, BINDINGS)? {
                Command::Less => -AudioOffset::STEP,
                Command::More => AudioOffset::STEP,
                Command::Done => return Some(Transition::Back(None)),
            },
            Event::Pointer(pointer) if pointer.action == PointerAction::RightClicked => {
                return Some(Transition::Back(None));
            }
            _ => return None,
        };
        self.taps.clear();
        services.set_audio_offset(services.settings.audio_offset.changed_by(change));
        Some(Transition::Stay)
    }

    fn update(&mut self, services: &mut Services, frame: &mut Frame) {
        frame.reset_camera();
        self.is_silent = frame.muted() || services.settings.volume == 0.0;
        while let Some(step) = frame.next_step() {
            if step.input.pressed(TAP) && !self.is_silent {
                self.add_tap(services);
            }
            self.time += step.dt;
        }
        // The mixer plays all music early by the offset. These clicks must show the delay as it is.
        let beats_per_second = 1e3 / CLICK_MS;
        let beat = self.beat() - services.settings.audio_offset.seconds() * beats_per_second;
        services.play_music(Music::song(&self.clicks, beat, beats_per_second), frame);
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services, drawing: Drawing) {
        let (at, style) = (|y| DVec2::new(CENTRE.x, y), TextStyle::new(22.0, Color::INK).centred());
        canvas.fix_to_screen();
        Palette::BLUE.draw_backdrop(canvas);
        canvas.lettering("AUDIO OFFSET", at(112.0), Lettering::new(52.0, Color::CYAN).neon().centred());
        canvas.text(&format!("Listen, and tap {} on each click.", drawing.keymap.label(&[TAP])), at(206.0), style);
        canvas.text(
            "Wireless headphones are late, and the music then starts that much earlier.",
            at(240.0),
            style.colored(Color::DIM),
        );
        let offset = services.settings.audio_offset;
        canvas.lettering(&format!("{} ms", offset.0), at(330.0), Lettering::new(60.0, Color::INK).centred());
        self.draw_scale(canvas, offset);
        let (progress, color) = match TAPS_NEEDED.saturating_sub(self.taps.len()) {
            _ if self.is_silent => ("The sound is off, so there is nothing to tap to.".into(), Color::AMBER),
            0 if self.measured().is_none() => {
                ("Those taps are too uneven. Listen, and keep tapping.".into(), Color::AMBER)
            }
            0 => ("That is set. More taps make it surer.".into(), Color::GREEN),
            1 => ("1 more tap".into(), Color::AMBER),
            left => (format!("{left} more taps"), Color::AMBER),
        };
        canvas.text(&progress, at(614.0), style.colored(color));
    }
}
