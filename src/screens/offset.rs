//! Measures how late the sound or the picture reaches the player, by having them tap along to it.
//!
//! Only the one that is measured keeps the beat, since the player might otherwise tap to the other.

use super::Transition;
use super::menu::{Access, Context, Menu};
use crate::audio::{AudioOffset, Music, Song};
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::frame::{Action, Binding, Control, Info, Key, PadButton, Timing};
use crate::geometry::Bounds;
use crate::screens::Offset;
use crate::services::Services;
use crate::services::settings::{PICTURE_OFFSETS, Settings};
use crate::ui::Palette;
use crate::ui::flight_keys::{LEFT, RIGHT};
use crate::ui::track::result::median;
use crate::ui::widgets::{CHOOSE, Widget, button, chip, heading, page, picture, row, text, title};
use crate::world::endless::TICK_RATE;
use glam::DVec2;
use std::sync::Arc;
use std::time::Duration;

const TAP: Action = Action::new("tap", Key::Space).on_pad(PadButton::South);

/// Clicks are further apart than the offset's whole range, so each tap belongs to only one of them.
const CLICK_MS: f64 = 625.0;
const EARLIEST_TAP_MS: f64 = -160.0;
/// This many clicks last for ten minutes.
const CLICKS: u32 = 960;
const TAPS_NEEDED: usize = 8;
/// Only the newest taps count, so a bad start is soon forgotten.
const TAPS_KEPT: usize = 16;
/// Half of the taps must lie within this many milliseconds of their median, or they do not follow the clicks.
const MOST_SPREAD: f64 = 45.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    /// Changes the offset by this many milliseconds.
    Adjust(f64),
    Done,
}

pub struct OffsetMenu {
    offset: Offset,
    clicks: Arc<Song>,
    time: Duration,
    /// How many milliseconds after its click each tap came.
    taps: Vec<f64>,
}

impl OffsetMenu {
    pub fn new(offset: Offset) -> Self {
        Self { offset, clicks: Arc::new(Song::clicks(CLICKS)), time: Duration::ZERO, taps: Vec::new() }
    }

    /// The present beat of the clicks, which start one beat after the screen opens.
    fn beat(&self) -> f64 {
        self.time.as_secs_f64() * 1e3 / CLICK_MS - 1.0
    }

    /// The offset in milliseconds, as it is set now.
    fn value(&self, settings: &Settings) -> f64 {
        if self.offset == Offset::Audio { settings.audio_offset.0.into() } else { settings.picture_offset }
    }

    /// Why there is nothing to tap to, if that is so.
    fn obstacle(&self, services: &Services) -> Option<&'static str> {
        match self.offset {
            Offset::Audio if services.speaker.lacks_device() => {
                Some("There is no sound device, so there is nothing to tap to.")
            }
            Offset::Audio if services.settings.is_silent() => Some("The sound is off, so there is nothing to tap to."),
            Offset::Audio | Offset::Picture => None,
        }
    }

    /// Draws marks that scroll to a line, one on each beat, as the heads of bars do in a song.
    fn draw_marks(&self, canvas: &mut Canvas, area: Bounds) {
        let mark = |x: f64, size: DVec2| Bounds::around(area.centre() + DVec2::X * x, size).corners();
        for beats_away in
            (-1..4).map(|beat| f64::from(beat) - self.beat().rem_euclid(1.0)).filter(|beats| beats.abs() < 2.5)
        {
            canvas.tint(
                mark(230.0 * beats_away, DVec2::new(24.0, 40.0)),
                Color::AMBER.faded((2.5 - beats_away.abs()).min(1.0)),
            );
        }
        canvas.tint(mark(0.0, DVec2::new(4.0, 64.0)), Color::INK);
    }

    /// The median delay, once there are enough taps and they agree.
    fn measured(&self) -> Option<f64> {
        let middle = median(&self.taps).filter(|_| self.taps.len() >= TAPS_NEEDED)?;
        let spread = median(&self.taps.iter().map(|tap| (tap - middle).abs()).collect::<Vec<_>>())?;
        (spread <= MOST_SPREAD).then_some(middle)
    }

    /// Draws a scale of milliseconds with the offset on it, and a dot for each tap.
    fn draw_scale(&self, canvas: &mut Canvas, area: Bounds, offset: f64) {
        let (start, end) = if self.offset == Offset::Audio { AudioOffset::RANGE } else { PICTURE_OFFSETS }.into_inner();
        let middle = start.midpoint(end);
        let at = |milliseconds, up: f64| DVec2::new(area.centre().x + 1.45 * (milliseconds - middle), area.high.y - up);
        canvas.beam([at(start, 40.0), at(end, 40.0)], Glow::plain(2.0, Color::DIM));
        for mark in (start as i32..=end as i32).step_by(100).map(f64::from) {
            canvas.beam([at(mark, 40.0), at(mark, 30.0)], Glow::plain(2.0, Color::DIM));
            canvas.text(&mark.to_string(), at(mark, 12.0), TextStyle::new(18.0, Color::DIM).centred());
        }
        canvas.beam([at(offset, 150.0), at(offset, 34.0)], Glow::neon(2.5, Color::CYAN));
        for (&tap, age) in self.taps.iter().rev().zip((0..).map(f64::from)) {
            canvas.beam_dot(at(tap, 52.0 + 6.0 * age), Glow::plain(10.0, Color::AMBER.faded(1.0 - age / 22.0)));
        }
    }
}

impl Menu for OffsetMenu {
    type Command = Command;
    const KEYS: &[Binding<Command>] = &[
        Control::new(&[TAP], "tap on the beat").hinted("tap").held(),
        Control::new(&[LEFT, RIGHT], "5 ms less, more")
            .hinted("adjust")
            .repeating()
            .does(&[Command::Adjust(-5.0), Command::Adjust(5.0)]),
        Control::new(&[CHOOSE], "done").hinted("done").held(),
    ];

    fn widgets<'a>(&'a self, Context { services, keymap, .. }: Context<'a, Command>) -> Widget<'a, Command> {
        let (offset, tap) = (self.value(&services.settings), keymap.label(&[TAP]));
        let (name, task, purpose) = match self.offset {
            Offset::Audio => (
                "AUDIO OFFSET",
                format!("Listen, and tap {tap} on each click."),
                "Wireless headphones are late, and the music then starts that much earlier.",
            ),
            Offset::Picture => (
                "PICTURE OFFSET",
                format!("Watch, and tap {tap} as each mark reaches the line."),
                "A television or a slow keyboard is late, and a song's cues are then drawn that much earlier.",
            ),
        };
        let marks = picture(|canvas, area| self.draw_marks(canvas, area)).height(70.0);
        let (progress, color) = match (self.obstacle(services), TAPS_NEEDED.saturating_sub(self.taps.len())) {
            (Some(obstacle), _) => (obstacle.into(), Color::AMBER),
            (_, 0) if self.measured().is_none() => ("Those taps are too uneven. Keep tapping.".into(), Color::AMBER),
            (_, 0) => ("That is set. More taps make it surer.".into(), Color::GREEN),
            (_, 1) => ("1 more tap".into(), Color::AMBER),
            (_, left) => (format!("{left} more taps"), Color::AMBER),
        };
        let [less, more] =
            [("−", -5.0), ("+", 5.0)].map(|(sign, ms)| chip(sign, Command::Adjust(ms)).width(44.0).height(44.0));
        let value = heading(format!("{offset} ms"), Lettering::new(60.0, Color::INK).centred()).width(400.0);
        let children = [
            title(name, Color::CYAN).height(70.0),
            text(task, Color::INK),
            text(purpose, Color::DIM),
            if self.offset == Offset::Picture { marks } else { text("", Color::DIM) },
            row(20.0, [less, value, more]).height(100.0),
            picture(move |canvas, area| self.draw_scale(canvas, area, offset)).height(160.0),
            text(progress, color).height(60.0),
            button("Done", String::new(), Command::Done, Palette::BLUE.accent).width(240.0),
        ];
        page(Palette::BLUE, children)
    }

    fn obey(&mut self, command: Command, Access { services, frame, .. }: Access<Command>) -> Transition {
        let Command::Adjust(change) = command else { return Transition::Back(None) };
        self.taps.clear();
        services.settings.change(self.offset.setting(), self.value(&services.settings) + change, &services.jobs, frame);
        Transition::Stay
    }

    fn info(&self) -> Info {
        Info {
            timing: Some(Timing { tick_rate: TICK_RATE, ..Timing::DEFAULT }),
            uses_key_timestamps: true,
            ..Info::default()
        }
    }

    fn update(&mut self, Access { services, frame, .. }: Access<Command>) {
        let mut has_tapped = false;
        while let Some(step) = frame.next_step() {
            if step.input.pressed(TAP) && self.obstacle(services).is_none() {
                self.taps.push((self.beat() * CLICK_MS - EARLIEST_TAP_MS).rem_euclid(CLICK_MS) + EARLIEST_TAP_MS);
                self.taps.drain(..self.taps.len().saturating_sub(TAPS_KEPT));
                has_tapped = true;
            }
            self.time += step.dt;
        }
        if let Some(measured) = self.measured().filter(|_| has_tapped) {
            services.settings.change(self.offset.setting(), measured, &services.jobs, frame);
        }
        if self.offset == Offset::Picture {
            return;
        }
        // The mixer plays all music early by the offset. That is undone here, since the clicks must show the delay.
        let beats_per_second = 1e3 / CLICK_MS;
        let beat = self.beat() - services.settings.audio_offset.seconds() * beats_per_second;
        services.play_music(Music::song(&self.clicks, beat, beats_per_second), frame);
    }
}
