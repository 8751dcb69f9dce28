//! The pause of a run: what brings it about, what must wait for it, and its menu.

use super::commands::{Command, HOME};
use crate::canvas::{Canvas, Color, Lettering};
use crate::frame::commands::{CAP, ESCAPE, FASTER, HELP, LAG, PAUSE, STALL, STRATEGY};
use crate::frame::{Action, Control, Event, Frame, Keymap, PointerAction};
use crate::geometry::CENTRE;
use crate::ui::look;
use crate::ui::menu::{Menu, button};
use crate::ui::screen_keys::{FLY, LAB, RACE, REPLAY, RETRY, RUSH, SETTINGS, SWARM};
use glam::DVec2;

/// Keys that would spoil a run or throw it away, and that lie close to the ship's.
const NEED_A_PAUSE: [Action; 11] = [STRATEGY, CAP, LAG, STALL, FASTER, FLY, RACE, LAB, SWARM, RUSH, REPLAY];

/// For an event during a run that is not paused. True if nothing else is to come of it.
pub fn protect_run(event: Event, own_that_need_a_pause: &[Action], frame: &mut Frame) -> bool {
    let must_wait = match event {
        Event::Pressed(ESCAPE) | Event::Interrupted => {
            frame.set_paused(true);
            return true;
        }
        Event::Pressed(HELP) => {
            frame.set_paused(true);
            false
        }
        Event::Pressed(action) => NEED_A_PAUSE.contains(&action) || own_that_need_a_pause.contains(&action),
        Event::Pointer(pointer) => matches!(pointer.action, PointerAction::Wheel(_) | PointerAction::Dragged),
        Event::Typed(_) | Event::FileDropped(_) => false,
    };
    if must_wait {
        frame.notify(format!("Not during a run: pause it first with {}", frame.keymap().label(&[PAUSE])));
    }
    must_wait
}

pub struct Pause<Own> {
    pub menu: Menu<Command<Own>>,
    /// As of the last update.
    pub shows_menu: bool,
    has_single_stepped: bool,
}

impl<Own: Copy> Pause<Own> {
    /// The menu stands on the side where the ship is not, so that the player can see where they will go on.
    pub fn beside(ship: DVec2) -> Self {
        let buttons = vec![
            button("Resume", Command::Resume, PAUSE),
            button("Retry", Command::Retry, RETRY),
            button("Settings", Command::Settings, SETTINGS),
            button("Home", Command::Home, HOME),
        ];
        let side = if ship.x > CENTRE.x { -1.0 } else { 1.0 };
        let menu = Menu::column(buttons, CENTRE + DVec2::new(side * 330.0, 36.0));
        Self { menu, shows_menu: false, has_single_stepped: false }
    }

    /// Whoever steps or zooms in a pause wants to see the world, so the menu makes way.
    pub fn would_show_menu(&self, frame: &Frame) -> bool {
        frame.clock().is_paused() && !self.has_single_stepped && frame.is_camera_home()
    }

    pub fn update(&mut self, is_running: bool, ship: DVec2, frame: &mut Frame) {
        if frame.clock().is_paused() {
            self.has_single_stepped |= frame.single_steps() > 0;
            self.shows_menu = is_running && self.would_show_menu(frame);
            return;
        }
        *self = Self::beside(ship);
        if is_running {
            // A run that starts under the help must not be flown blind.
            frame.close_help();
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, accent: Color, keymap: &Keymap, controls: &[Control]) {
        look::draw_card(canvas, self.menu.centre - DVec2::Y * 36.0, DVec2::new(320.0, 350.0), accent);
        canvas.lettering("PAUSED", self.menu.centre - DVec2::Y * 160.0, Lettering::new(32.0, Color::INK).centred());
        self.menu.draw(canvas, accent, keymap, controls);
    }
}
