//! Short messages that fade.

use super::hud;
use crate::canvas::{Canvas, Color};
use crate::geometry::FIELD;
use std::time::Duration;

#[derive(Default)]
pub(super) struct Notices {
    shown: Option<(String, Duration)>,
    now: Duration,
}

impl Notices {
    pub fn post(&mut self, text: String) {
        self.shown = Some((text, self.now + Duration::from_secs(3)));
    }

    pub fn advance(&mut self, now: Duration) {
        self.now = now;
        self.shown.take_if(|(_, until)| *until < now);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        if let Some((text, _)) = &self.shown {
            hud::draw_label(canvas, text, FIELD.y - 60.0, Color::INK, 1.0);
        }
    }
}
