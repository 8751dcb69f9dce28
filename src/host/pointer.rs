//! From the mouse to our events, in field units.

use crate::canvas::{Size, View};
use crate::frame::{Camera, InputEvent, PointerAction};
use glam::DVec2;
use std::time::Duration;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};

/// How many logical pixels a touchpad scrolls for one click of a wheel.
const PIXELS_PER_CLICK: f64 = 40.0;
/// A pointer that has rested this long is not in use.
const IDLE_AFTER: Duration = Duration::from_millis(1500);

pub(super) struct PointerTranslator {
    /// macOS reports a slow notch of the wheel as a tenth of a line, so there lines are rounded away from zero.
    rounds_lines: bool,
    /// winit's clicks do not say where they are.
    at: Option<DVec2>,
    last_used: Duration,
}

impl PointerTranslator {
    pub fn new(rounds_lines: bool) -> Self {
        Self { rounds_lines, at: None, last_used: Duration::ZERO }
    }
    pub fn is_idle(&self, now: Duration) -> bool {
        now > self.last_used + IDLE_AFTER
    }

    /// `scale` is the display's physical pixels to one logical pixel.
    pub fn translate(&mut self, event: &WindowEvent, size: Size, scale: f64, now: Duration) -> Option<InputEvent> {
        let at = self.at.unwrap_or_default();
        let translated = match *event {
            WindowEvent::CursorMoved { position, .. } => {
                let at = View::fit(size).undo(DVec2::new(position.x, position.y));
                // A window that opens under a resting pointer is told its place. That chooses no door.
                let has_moved = self.at.replace(at).is_some_and(|before| before != at);
                has_moved.then_some(InputEvent::Pointer(PointerAction::Moved, at))
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left | MouseButton::Middle, .. } => {
                let action = if state.is_pressed() { PointerAction::Clicked } else { PointerAction::Released };
                Some(InputEvent::Pointer(action, at))
            }
            WindowEvent::MouseInput { state, button: MouseButton::Right, .. } => {
                let action =
                    if state.is_pressed() { PointerAction::RightClicked } else { PointerAction::RightReleased };
                Some(InputEvent::Pointer(action, at))
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let clicks = match delta {
                    MouseScrollDelta::LineDelta(_, lines) if self.rounds_lines => {
                        lines.abs().ceil().copysign(lines).into()
                    }
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / scale / PIXELS_PER_CLICK,
                };
                Some(InputEvent::Pointer(PointerAction::Wheel(clicks), at))
            }
            // A pinch zooms as the wheel does, by as much as the fingers spread.
            WindowEvent::PinchGesture { delta, .. } if delta > -1.0 => {
                Some(InputEvent::Pointer(PointerAction::Wheel(libm::log2(1.0 + delta) / Camera::ZOOM_STEP), at))
            }
            _ => None,
        };
        translated.inspect(|_| self.last_used = now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use winit::event::DeviceId;

    #[test]
    fn only_a_real_move_counts_as_use_of_the_pointer() {
        let (mut pointer, seconds) = (PointerTranslator::new(false), Duration::from_secs);
        let moved_and_idle = [(2, 10.0), (4, 10.0), (6, 11.0)].map(|(second, x)| {
            let event = WindowEvent::CursorMoved { device_id: DeviceId::dummy(), position: (x, 0.0).into() };
            (
                pointer.translate(&event, Size::DEFAULT, 1.0, seconds(second)).is_some(),
                pointer.is_idle(seconds(second + 1)),
            )
        });
        assert_eq!(moved_and_idle, [(false, true), (false, true), (true, false)]);
        assert!(pointer.is_idle(seconds(8)));
    }

    #[test]
    fn wheels_trackpads_and_pinches_give_the_same_clicks_on_every_system() {
        let (device_id, phase) = (DeviceId::dummy(), winit::event::TouchPhase::Moved);
        let wheel = |delta| WindowEvent::MouseWheel { device_id, delta, phase };
        for (event, is_macos, scale, clicks) in [
            (wheel(MouseScrollDelta::PixelDelta((0.0, 40.0).into())), false, 1.0, 1.0),
            (wheel(MouseScrollDelta::PixelDelta((0.0, 80.0).into())), true, 2.0, 1.0),
            (wheel(MouseScrollDelta::LineDelta(0.0, -0.1)), true, 2.0, -1.0),
            (wheel(MouseScrollDelta::LineDelta(0.0, 0.25)), false, 1.0, 0.25),
            // Fingers that spread to twice their distance double the zoom, as four clicks do.
            (WindowEvent::PinchGesture { device_id, delta: 1.0, phase }, true, 2.0, 4.0),
        ] {
            let translated = PointerTranslator::new(is_macos).translate(&event, Size::DEFAULT, scale, Duration::ZERO);
            assert_eq!(translated, Some(InputEvent::Pointer(PointerAction::Wheel(clicks), DVec2::ZERO)), "{event:?}");
        }
    }
}
