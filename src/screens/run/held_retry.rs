//! The key for retry lies beside the ship's keys, so in a song or in Endless it only counts once it has been held.

use std::time::Duration;

use crate::screens::run::CENTRE;
use crate::ui::look::NIGHT;
use crate::ui::widgets::{Widget, bar, column, text};
use crate::{Action, Color, Frame};

use glam::DVec2;

const TIME_TO_HOLD: Duration = Duration::from_millis(400);

/// A key for retry that is down.
pub struct HeldRetry {
    action: Action,
    pressed_at: Duration,
    /// How much of the time it has been held for, from 0 to 1.
    progress: f64,
}

impl HeldRetry {
    pub fn new(action: Action, frame: &Frame) -> Self {
        Self { action, pressed_at: frame.now(), progress: 0.0 }
    }

    /// Runs once a frame, and forgets a key that is released. Returns whether the key has been held for long enough.
    pub fn update(held: &mut Option<Self>, frame: &Frame) -> bool {
        let Some(retry) = held else { return false };
        retry.progress = frame.now().saturating_sub(retry.pressed_at).div_duration_f64(TIME_TO_HOLD);
        let is_complete = retry.progress >= 1.0;
        held.take_if(|retry| is_complete || !frame.is_held(retry.action));
        is_complete
    }

    pub fn widget<'a, C>(&self) -> Widget<'a, C> {
        let parts = [text("Keep holding to retry", Color::INK), bar(self.progress, Color::AMBER).height(20.0)];
        column(4.0, parts).padded(16.0, 8.0).filled(NIGHT).centred_at(DVec2::new(CENTRE.x, 120.0))
    }
}
