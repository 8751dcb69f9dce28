//! A row or a column of buttons, worked by the arrows and Enter, by each button's own key, or by the mouse.

use super::flight_keys;
use super::look::{NIGHT, box_corners};
use crate::audio::{Sound, Speaker};
use crate::canvas::{Canvas, Color, Glow, TextStyle};
use crate::frame::commands::ESCAPE;
use crate::frame::{Action, Binding, Control, Event, Key, Keymap, PadButton, Pointer, PointerAction};
use glam::DVec2;

pub const CHOOSE: Action = Action::new("choose", Key::Enter).on_pad(PadButton::South);
pub const MOVE_CONTROL: Control =
    Control::new(&[flight_keys::LEFT, flight_keys::UP, flight_keys::DOWN, flight_keys::RIGHT], "move in the menu")
        .hinted("move")
        .repeating();
pub const CHOOSE_CONTROL: Control = Control::new(&[CHOOSE], "choose").hinted("choose");

#[derive(Clone, Copy)]
pub enum MenuKey {
    Previous,
    Next,
    Choose,
}

pub const BINDINGS: &[Binding<MenuKey>] = &[
    MOVE_CONTROL.does(&[MenuKey::Previous, MenuKey::Previous, MenuKey::Next, MenuKey::Next]),
    CHOOSE_CONTROL.does(&[MenuKey::Choose]),
];

const GAP: f64 = 12.0;

#[derive(Clone, Copy)]
pub struct Button<Command> {
    label: &'static str,
    command: Command,
    /// The action that gives the same command. Its key is shown on the button.
    shortcut: Action,
}

pub const fn button<Command>(label: &'static str, command: Command, shortcut: Action) -> Button<Command> {
    Button { label, command, shortcut }
}

pub struct Menu<Command> {
    /// There is at least one.
    buttons: Vec<Button<Command>>,
    selected: usize,
    centre: DVec2,
    size: DVec2,
    /// From one button to the next.
    stride: DVec2,
}

impl<Command: Copy> Menu<Command> {
    pub fn column(buttons: Vec<Button<Command>>, centre: DVec2) -> Self {
        let size = DVec2::new(250.0, 46.0);
        Self { buttons, selected: 0, centre, size, stride: DVec2::Y * (size.y + GAP) }
    }

    pub fn row(buttons: Vec<Button<Command>>, centre: DVec2, width: f64) -> Self {
        let size = DVec2::new((width + GAP) / buttons.len() as f64 - GAP, 58.0);
        Self { buttons, selected: 0, centre, size, stride: DVec2::X * (size.x + GAP) }
    }

    /// Gives the command of the button that was chosen, if one was.
    pub fn press(&mut self, key: MenuKey, speaker: &mut Speaker) -> Option<Command> {
        let count = self.buttons.len();
        self.selected = match key {
            MenuKey::Next => (self.selected + 1) % count,
            MenuKey::Previous => (self.selected + count - 1) % count,
            MenuKey::Choose => return Some(self.buttons[self.selected].command),
        };
        speaker.play(Sound::MenuMove);
        None
    }

    /// Selects the button under the pointer, and gives its command if it was clicked.
    pub fn point(&mut self, pointer: Pointer) -> Option<Command> {
        let is_under_pointer = |&place: &usize| is_within(pointer.on_screen, self.centre_of(place), self.size);
        self.selected = (0..self.buttons.len()).find(is_under_pointer)?;
        (pointer.action == PointerAction::Clicked).then(|| self.buttons[self.selected].command)
    }

    /// From above the first button to below the last.
    pub fn heights(&self) -> std::ops::Range<f64> {
        let margin = (self.size.y + GAP) / 2.0;
        self.centre_of(0).y - margin..self.centre_of(self.buttons.len() - 1).y + margin
    }

    fn centre_of(&self, place: usize) -> DVec2 {
        self.centre + self.stride * (place as f64 - (self.buttons.len() - 1) as f64 / 2.0)
    }

    /// `controls` are the screen's, to tell whether a button's own key reaches it.
    pub fn draw(&self, canvas: &mut Canvas, color: Color, keymap: &Keymap, controls: &[Control]) {
        for place in 0..self.buttons.len() {
            draw_button(canvas, self.centre_of(place), self.size, color, place == self.selected);
        }
        for (place, &Button { label, shortcut, .. }) in self.buttons.iter().enumerate() {
            // A button with no key of its own names the one that chooses.
            let mut key =
                if shortcut == CHOOSE { String::new() } else { keymap.label_on_screen(&[shortcut], controls) };
            if key.is_empty() && place == self.selected {
                key = keymap.label(&[CHOOSE]);
            }
            let (centre, room) = (self.centre_of(place), self.size.x - 24.0);
            let (label_style, key_style) =
                (TextStyle::new(20.0, Color::INK).fitted(label, room), TextStyle::new(17.0, Color::AMBER));
            if self.stride.x > 0.0 {
                canvas.text(label, centre - DVec2::Y * 10.0, label_style.centred());
                canvas.text(&key, centre + DVec2::Y * 14.0, key_style.centred());
            } else {
                canvas.text(label, centre - DVec2::X * (room / 2.0 - 10.0), label_style);
                canvas.text(&key, centre + DVec2::X * (room / 2.0 - 10.0), key_style.right());
            }
        }
    }
}

pub fn is_within(point: DVec2, centre: DVec2, size: DVec2) -> bool {
    (point - centre).abs().cmple(size / 2.0).all()
}

/// The selected one is filled and has a thicker edge, so colour is not the only sign of it.
pub fn draw_button(canvas: &mut Canvas, centre: DVec2, size: DVec2, color: Color, selected: bool) {
    let corners = box_corners(centre, size, 0.1);
    canvas.tint(corners, NIGHT.mixed(color, if selected { 0.3 } else { 0.08 }).faded(0.92));
    canvas.beam_around(
        corners,
        if selected { Glow::neon(2.8, color) } else { Glow::plain(1.2, color.faded(0.65)).with_halo(5.0) },
    );
}

/// Whether an event ends a screen that is only there to be watched.
pub fn asks_to_go_on(event: Event) -> bool {
    match event {
        Event::Pressed(action) => action == CHOOSE || action == ESCAPE,
        Event::Pointer(pointer) => matches!(pointer.action, PointerAction::Clicked | PointerAction::RightClicked),
        _ => false,
    }
}

/// Turns the clicks of the wheel into whole rows of a list.
#[derive(Default)]
pub struct Wheel {
    /// A trackpad turns the wheel by less than a click at a time. This is what has moved no row yet.
    clicks_left: f64,
}

impl Wheel {
    pub fn rows_down(&mut self, clicks: f64) -> isize {
        let clicks = self.clicks_left + clicks;
        self.clicks_left = clicks.fract();
        -clicks.trunc() as isize
    }
}
