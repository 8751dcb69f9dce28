//! From gilrs's events to ours.
//!
//! Sticks and triggers become plain on and off, so a gamepad gives a step just what keys can give
//! it, and records compare. Every pad that is plugged in works the same ship.

mod reader;
#[cfg(test)]
mod tests;

pub(super) use reader::listen;

use crate::frame::{InputEvent, PadButton};
use gamepad_events as gilrs;
use gilrs::{Axis, Button, EventType};
use glam::Vec2;
use std::collections::BTreeMap;

/// How far a stick must be pushed to count, and how far it must come back to stop counting. The gap
/// keeps a thumb that trembles from making presses.
const STICK_ON: f32 = 0.45;
const STICK_OFF: f32 = 0.35;
/// The same for a direction's share of the push. They lie on either side of sin 22.5°, which
/// gives the eight directions of the arrow keys an eighth of the circle each.
const DIRECTION_ON: f32 = 0.44;
const DIRECTION_OFF: f32 = 0.32;
/// The same for a trigger. gilrs's own want it pulled three quarters of the way, which feels late.
const TRIGGER_ON: f32 = 0.3;
const TRIGGER_OFF: f32 = 0.2;

/// In the order of [`DIRECTIONS`].
const LEFT_STICK: [PadButton; 4] = [PadButton::Left, PadButton::Up, PadButton::Down, PadButton::Right];
const RIGHT_STICK: [PadButton; 4] =
    [PadButton::RightStickLeft, PadButton::RightStickUp, PadButton::RightStickDown, PadButton::RightStickRight];
/// Left, up, down and right. In gilrs, y points up.
const DIRECTIONS: [Vec2; 4] = [Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y, Vec2::X];

#[derive(Default)]
struct Stick {
    position: Vec2,
    /// Which of [`DIRECTIONS`] it counts as.
    pushed: [bool; 4],
}

impl Stick {
    fn move_to(&mut self, position: Vec2) {
        self.position = position;
        let is_pushed = position.length() > if self.pushed.contains(&true) { STICK_OFF } else { STICK_ON };
        for (pushed, direction) in self.pushed.iter_mut().zip(DIRECTIONS) {
            let share = position.normalize_or_zero().dot(direction);
            *pushed = is_pushed && share > if *pushed { DIRECTION_OFF } else { DIRECTION_ON };
        }
    }

    fn held(&self, buttons: [PadButton; 4]) -> impl Iterator<Item = PadButton> {
        buttons.into_iter().zip(self.pushed).filter_map(|(button, pushed)| pushed.then_some(button))
    }
}

#[derive(Default)]
struct Pad {
    buttons: Vec<PadButton>,
    left: Stick,
    right: Stick,
    /// Its Z axes are its right stick. On other pads that gilrs does not list, they are the triggers.
    has_stick_on_z: bool,
    was_used: bool,
}

impl Pad {
    fn held(&self) -> impl Iterator<Item = PadButton> {
        self.buttons.iter().copied().chain(self.left.held(LEFT_STICK)).chain(self.right.held(RIGHT_STICK))
    }

    fn update(&mut self, event: EventType) {
        let (left, right) = (self.left.position, self.right.position);
        match event {
            EventType::ButtonPressed(button, _) => self.buttons.extend(pad_button(button)),
            EventType::ButtonReleased(button, _) => self.buttons.retain(|&held| Some(held) != pad_button(button)),
            EventType::AxisChanged(Axis::LeftStickX, x, _) => self.left.move_to(left.with_x(x)),
            EventType::AxisChanged(Axis::LeftStickY, y, _) => self.left.move_to(left.with_y(y)),
            EventType::AxisChanged(Axis::RightStickX, x, _) => self.right.move_to(right.with_x(x)),
            EventType::AxisChanged(Axis::RightStickY, y, _) => self.right.move_to(right.with_y(y)),
            EventType::AxisChanged(Axis::LeftZ, x, _) if self.has_stick_on_z => self.right.move_to(right.with_x(x)),
            // gilrs turns y upwards only on what it knows to be a stick.
            EventType::AxisChanged(Axis::RightZ, y, _) if self.has_stick_on_z => self.right.move_to(right.with_y(-y)),
            EventType::AxisChanged(Axis::LeftZ, value, _) => self.pull(PadButton::LeftTrigger, value),
            EventType::AxisChanged(Axis::RightZ, value, _) => self.pull(PadButton::RightTrigger, value),
            _ => {}
        }
        self.was_used = self.was_used || self.held().next().is_some();
    }

    /// For a trigger that comes as an axis, from -1 at rest to 1.
    fn pull(&mut self, trigger: PadButton, value: f32) {
        let threshold = if self.buttons.contains(&trigger) { TRIGGER_OFF } else { TRIGGER_ON };
        self.buttons.retain(|&held| held != trigger);
        self.buttons.extend(((value + 1.0) / 2.0 > threshold).then_some(trigger));
    }
}

#[derive(Default)]
struct PadTranslator {
    pads: BTreeMap<usize, Pad>,
}

impl PadTranslator {
    fn translate(&mut self, pad: usize, event: EventType) -> Vec<InputEvent> {
        let before = self.held();
        let mut events = Vec::new();
        if event != EventType::Disconnected {
            self.pads.entry(pad).or_default().update(event);
        } else if self.pads.remove(&pad).is_some_and(|pad| pad.was_used) {
            // A spare pad that switches itself off on the shelf must not pause anyone's run.
            events.push(InputEvent::PadUnplugged);
        }
        let after = self.held();
        events.extend(before.iter().filter(|button| !after.contains(button)).map(|&button| InputEvent::PadUp(button)));
        events
            .extend(after.iter().filter(|button| !before.contains(button)).map(|&button| InputEvent::PadDown(button)));
        events
    }

    fn describe(&mut self, pad: usize, has_right_stick: bool) {
        self.pads.entry(pad).or_default().has_stick_on_z = !has_right_stick;
    }

    /// As if every pad had been unplugged.
    fn let_go(&mut self) -> Vec<InputEvent> {
        let pads: Vec<_> = self.pads.keys().copied().collect();
        pads.into_iter().flat_map(|pad| self.translate(pad, EventType::Disconnected)).collect()
    }

    fn held(&self) -> Vec<PadButton> {
        self.pads.values().flat_map(Pad::held).collect()
    }
}

fn pad_button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::DPadLeft => PadButton::Left,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadRight => PadButton::Right,
        // gilrs calls the shoulders triggers, and the triggers second triggers.
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        _ => return None,
    })
}
