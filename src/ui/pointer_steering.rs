//! Where the mouse becomes the ship's buttons: it flies to the cursor, the wheel turns it, and the two buttons size it.

use crate::canvas::{Canvas, Color, Glow};
use crate::frame::{Pointer, PointerAction};
use crate::geometry::Bounds;
use crate::ui::look;
use crate::ui::widgets::{column, text};
use crate::world::assist::Chaser;
use crate::world::{Buttons, Ship};
use glam::DVec2;
use std::time::Duration;

const DEGREES_A_CLICK: f64 = 15.0;
/// A wheel that is spun hard must not keep the ship turning for seconds.
const MOST_DEGREES_TO_TURN: f64 = 180.0;
/// A pointer that waits takes over again once it has moved this far on the screen.
const WAKING_MOVE: f64 = 24.0;

#[derive(Default)]
pub struct PointerSteering {
    /// The pointer's last event. It is `None` until the pointer is first used.
    last: Option<Pointer>,
    /// The ship does not follow until the pointer has left this place of the screen, or clicked.
    waits_at: Option<DVec2>,
    held: Buttons,
    degrees_to_turn: f64,
    chaser: Chaser,
}

/// One step of the ship, as the pointer needs to know it.
pub struct Stride {
    pub ship: DVec2,
    pub speed: f64,
    pub dt: Duration,
}

impl PointerSteering {
    pub fn point(&mut self, pointer: Pointer) {
        self.last = Some(pointer);
        self.waits_at
            .take_if(|at| at.distance(pointer.on_screen) > WAKING_MOVE || pointer.action == PointerAction::Clicked);
        match pointer.action {
            PointerAction::Clicked => self.held = self.held | Buttons::GROW,
            PointerAction::Released => self.held = self.held.without(Buttons::GROW),
            PointerAction::RightClicked => self.held = self.held | Buttons::SHRINK,
            PointerAction::RightReleased => self.held = self.held.without(Buttons::SHRINK),
            PointerAction::Wheel(clicks) => {
                let degrees = self.degrees_to_turn - clicks * DEGREES_A_CLICK;
                self.degrees_to_turn = degrees.clamp(-MOST_DEGREES_TO_TURN, MOST_DEGREES_TO_TURN);
            }
            PointerAction::Moved | PointerAction::Dragged => {}
        }
    }

    /// Forgets the pointer's buttons, after a click that was meant for something else or may never be released.
    pub fn let_go(&mut self) {
        (self.held, self.degrees_to_turn) = (Buttons::NONE, 0.0);
    }

    /// The ship stays where it is until the pointer is used again.
    pub fn wait(&mut self) {
        self.waits_at = self.last.map(|pointer| pointer.on_screen);
    }

    /// Adds the pointer's buttons to those of the `keys`. Arrow keys win, and make the pointer wait until it moves.
    /// `in_world` converts a point of the field to the point of the world that is shown there.
    pub fn add_to(
        &mut self,
        keys: Buttons,
        Stride { ship, speed, dt }: Stride,
        in_world: impl Fn(DVec2) -> DVec2,
    ) -> Buttons {
        if keys.has(Buttons::ARROWS) {
            self.wait();
        }
        let cursor = self.last.filter(|_| self.waits_at.is_none()).map(|pointer| in_world(pointer.on_field));
        let arrows = cursor.map_or(Buttons::NONE, |cursor| self.chaser.buttons(ship, cursor, speed * dt.as_secs_f64()));

        let degrees_a_step = Ship::TURN_RATE * dt.as_secs_f64();
        let turn =
            Buttons::toward(self.degrees_to_turn, degrees_a_step / 2.0, Buttons::ANTICLOCKWISE, Buttons::CLOCKWISE);
        self.degrees_to_turn -= turn.axis(Buttons::ANTICLOCKWISE, Buttons::CLOCKWISE) * degrees_a_step;
        keys | arrows | turn | self.held
    }

    /// The system's own cursor hides when it is still. The `lines` of text go under this one.
    pub fn draw_cursor(&self, canvas: &mut Canvas, lines: &[&str]) {
        let at = self.last.map_or(Bounds::FIELD.centre() + DVec2::Y * 120.0, |pointer| pointer.on_screen);
        for arm in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter().filter(|_| self.last.is_some()) {
            canvas.beam([at + arm * 7.0, at + arm * 15.0], Glow::plain(2.0, Color::INK).with_halo(3.0));
        }
        // The words go below the cursor, since the ship may be right under it.
        let (room, below) = (Bounds::FIELD.grown(-130.0), at + DVec2::Y * (28.0 + 13.0 * lines.len() as f64));
        let lines = lines.iter().map(|&line| text(line, Color::AMBER).padded(6.0, 0.0).filled(look::NIGHT));
        column(0.0, lines).centred_at(below.clamp(room.low, room.high)).draw(canvas);
    }
}
