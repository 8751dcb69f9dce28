//! The pause of a run: what brings it about, what must wait for it, and its menu.

use super::commands::{Command, HOME};
use crate::canvas::{Canvas, Color, Lettering};
use crate::frame::commands::{CAP, ESCAPE, FASTER, HELP, LAG, PAUSE, STALL, STRATEGY};
use crate::frame::{Action, Control, Event, Frame, Keymap, PointerAction};
use crate::geometry::{CENTRE, FIELD};
use crate::ui::look::{self, Disc};
use crate::ui::menu::{Button, Menu, button};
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
        Event::Typed(_) | Event::AnyKey(_) | Event::Shortcut(_) | Event::FileDropped(_) | Event::CloseRequested => {
            false
        }
    };
    if must_wait {
        frame.notify(format!("Not during a run: pause it first with {}", frame.keymap().label(&[PAUSE])));
    }
    must_wait
}

/// The menu on its card.
pub struct PauseMenu<Own> {
    pub menu: Menu<Command<Own>>,
    pub centre: DVec2,
    size: DVec2,
}

impl<Own: Copy> PauseMenu<Own> {
    /// It stands where it hides nothing that is `in_sight`, so that the player can see how the run goes on.
    pub fn new(own_buttons: Vec<Button<Command<Own>>>, in_sight: &[Disc]) -> Self {
        let mut buttons = vec![button("Resume", Command::Resume, PAUSE), button("Retry", Command::Retry, RETRY)];
        buttons.extend(own_buttons);
        buttons.extend([button("Settings", Command::Settings, SETTINGS), button("Home", Command::Home, HOME)]);

        let count = buttons.len() as f64;
        let (upright, flat) = (DVec2::new(300.0, 96.0 + 58.0 * count), DVec2::new(24.0 + 132.0 * count, 116.0));
        match (clearest_place(upright, in_sight), clearest_place(flat, in_sight)) {
            ((centre, room), (_, flat_room)) if room >= 0.0 || room >= flat_room => {
                Self { menu: Menu::column(buttons, centre + DVec2::Y * 30.0), centre, size: upright }
            }
            (_, (centre, _)) => {
                Self { menu: Menu::row(buttons, centre + DVec2::Y * 16.0, flat.x - 36.0), centre, size: flat }
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, accent: Color, keymap: &Keymap, controls: &[Control]) {
        look::draw_card(canvas, self.centre, self.size, accent);
        let height = if self.size.y > 200.0 { 30.0 } else { 18.0 };
        let title = self.centre + DVec2::Y * (1.3 * height - self.size.y / 2.0);
        canvas.lettering("PAUSED", title, Lettering::new(height, Color::INK).centred());
        self.menu.draw(canvas, accent, keymap, controls);
    }
}

/// The centre for a card of this size, and how clear it then is of what is `in_sight`.
fn clearest_place(size: DVec2, in_sight: &[Disc]) -> (DVec2, f64) {
    /// More room than this is no better, and then the card stands near the middle.
    const PLENTY: f64 = 70.0;
    let freedom = (FIELD - DVec2::new(24.0, 140.0) - size) / 2.0;
    let grid = (-8..=8).flat_map(|x| (-4..=4).map(move |y| DVec2::new(f64::from(x) / 8.0, f64::from(y) / 4.0)));
    let with_room =
        |centre: DVec2| (centre, in_sight.iter().map(|disc| -disc.depth_in(centre, size)).fold(PLENTY, f64::min));
    let worth = |(centre, room): &(DVec2, f64)| room - 0.01 * centre.distance(CENTRE);
    let places = grid.map(|share| with_room(CENTRE + DVec2::Y * 8.0 + share * freedom));
    places.max_by(|one, other| worth(one).total_cmp(&worth(other))).unwrap_or((CENTRE, 0.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Random;

    #[test]
    fn the_menu_covers_neither_the_ship_nor_two_holes() {
        let mut random = Random::new(1);
        for _ in 0..500 {
            let disc = |_| Disc {
                centre: random.point(DVec2::splat(100.0), FIELD - 100.0),
                radius: random.between(30.0, 90.0),
            };
            let in_sight = [(); 3].map(disc);
            let PauseMenu::<()> { centre, size, .. } = PauseMenu::new(Vec::new(), &in_sight);
            assert!(in_sight.iter().all(|disc| disc.depth_in(centre, size) <= 0.0), "{in_sight:?}");
            assert!((centre - CENTRE).abs().cmple((FIELD - size) / 2.0).all());
        }
    }
}
