//! Zoom and pan. It runs on real time, so a paused scene can be inspected.

use crate::canvas::{Canvas, Color, View};
use crate::geometry::{CENTRE, FIELD};
use glam::DVec2;
use std::time::Duration;

const MIN_ZOOM: f64 = 0.5;
const MAX_ZOOM: f64 = 16.0;
/// The time in which the view covers half of what is left to its goal.
const HALF_LIFE: Duration = Duration::from_millis(40);

pub struct Camera {
    pub view: View,
    goal: View,
}

impl Default for Camera {
    fn default() -> Self {
        Self { view: View::IDENTITY, goal: View::IDENTITY }
    }
}

impl Camera {
    /// Doublings of the zoom for one key press or one click of the wheel.
    pub const ZOOM_STEP: f64 = 0.25;

    /// What is drawn from now on is zoomed and panned. An outline then shows where the field ends.
    pub fn look_through(&self, canvas: &mut Canvas) {
        canvas.set_camera(self.view);
        if !self.is_home() {
            canvas.border(DVec2::ZERO, FIELD, Color::FAINT);
        }
    }

    pub fn is_home(&self) -> bool {
        self.view == View::IDENTITY
    }

    /// Doubles the zoom `doublings` times, keeping what is at `anchor` on the screen in place.
    pub fn zoom(&mut self, doublings: f64, anchor: DVec2) {
        let zoom = (self.goal.zoom * libm::exp2(doublings)).clamp(MIN_ZOOM, MAX_ZOOM);
        self.aim(View { zoom, shift: anchor + (self.goal.shift - anchor) * zoom / self.goal.zoom });
    }

    /// A drag has no easing: the field sticks to the pointer.
    pub fn pan(&mut self, by: DVec2) {
        let before = self.goal.shift;
        self.aim(View { shift: before + by, ..self.goal });
        self.view.shift += self.goal.shift - before;
    }

    pub fn go_home(&mut self) {
        self.goal = View::IDENTITY;
    }

    /// Some of the field always stays under the middle of the screen.
    fn aim(&mut self, view: View) {
        self.goal = View { shift: view.shift.clamp(CENTRE - FIELD * view.zoom, CENTRE), ..view };
    }

    pub fn advance(&mut self, real: Duration) {
        if !self.is_moving() {
            return;
        }
        let left = libm::exp2(-real.div_duration_f64(HALF_LIFE));
        let (zoom, shift) = ((self.view.zoom - self.goal.zoom) * left, (self.view.shift - self.goal.shift) * left);
        // Within a tenth of a unit, nothing that is left would be seen.
        let arrived = zoom.abs() * FIELD.x + shift.length() < 0.1;
        self.view =
            if arrived { self.goal } else { View { zoom: self.goal.zoom + zoom, shift: self.goal.shift + shift } };
    }

    pub fn is_moving(&self) -> bool {
        self.view != self.goal
    }
}
