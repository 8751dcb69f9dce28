//! Short messages that fade. They run on real time, so a pause does not keep them up.

use super::hud;
use crate::canvas::{Canvas, Color};
use crate::geometry::FIELD;
use crate::time::{LocalTimeline, Playback};
use std::time::Duration;

/// It counts down, so its time is the time that a notice has left.
const LIFE: LocalTimeline = LocalTimeline::new(Duration::from_millis(2500), Playback::Reversed);
const FADE: Duration = Duration::from_millis(400);
/// A warning stays this many times as long.
const WARNING_STRETCH: f64 = 4.0;
/// More would cover the field.
const MOST_WARNINGS: usize = 4;

struct Notice {
    text: String,
    warning: bool,
    posted: Duration,
    life: LocalTimeline,
}

#[derive(Default)]
pub struct Notices {
    shown: Vec<Notice>,
    now: Duration,
}

impl Notices {
    /// Replaces the last notice, but no warning.
    pub fn post(&mut self, text: String) {
        self.shown.retain(|notice| notice.warning);
        self.shown.push(Notice { text, warning: false, posted: self.now, life: LIFE.starting_at(self.now) });
    }

    /// The same, for as long as a warning.
    pub fn announce(&mut self, text: String) {
        log::info!("{text}");
        self.shown.retain(|notice| notice.warning);
        self.shown.push(Notice {
            text,
            warning: false,
            posted: self.now,
            life: LIFE.starting_at(self.now).stretched(WARNING_STRETCH),
        });
    }

    /// Goes to the log too.
    pub fn warn(&mut self, text: String) {
        log::warn!("{text}");
        let text = if self.shown.len() < MOST_WARNINGS { text } else { "More warnings are on standard error".into() };
        self.shown.truncate(MOST_WARNINGS);
        self.shown.push(Notice {
            text,
            warning: true,
            posted: self.now,
            life: LIFE.starting_at(self.now).stretched(WARNING_STRETCH),
        });
    }

    /// The player has gone to another screen. What was said about the last would only cover it.
    pub fn leave_screen(&mut self) {
        self.shown.retain(|notice| notice.warning || notice.posted == self.now);
    }

    pub fn withdraw_warnings(&mut self) {
        self.shown.retain(|notice| !notice.warning);
    }

    pub fn advance(&mut self, now: Duration) {
        self.now = now;
        self.shown.retain(|notice| !notice.life.is_over(now));
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let mut y = FIELD.y - hud::BAND - hud::LABEL_HEIGHT / 2.0;
        for notice in self.shown.iter().rev() {
            let color = if notice.warning { Color::AMBER } else { Color::INK };
            let opacity = notice.life.time_at(self.now).div_duration_f64(FADE).min(1.0);
            for line in hud::wrap(&notice.text).iter().rev() {
                hud::draw_label(canvas, line, y, color, opacity);
                y -= hud::LABEL_HEIGHT;
            }
            y -= 4.0;
        }
    }
}
