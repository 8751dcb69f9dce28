//! The pause menu of a run.

use super::commands::{Button, ButtonLook, Command, Kind};
use crate::canvas::{Color, Lettering};
use crate::geometry::{Bounds, CENTRE, FIELD};
use crate::ui::look::Disc;
use crate::ui::widgets::{Widget, column, heading, row};
use glam::DVec2;

/// The pause menu: a card with a column of buttons, or with a row of them where a column would be in the way.
pub struct PauseMenu {
    buttons: Vec<Button>,
    pub area: Bounds,
}

impl PauseMenu {
    /// The card stands where it hides nothing that is `in_sight`, so that the player can see how the run goes on.
    pub fn new(own_buttons: Vec<Button>, in_sight: &[Disc]) -> Self {
        let mut buttons = vec![("Resume", Command::Resume), ("Retry", Command::Retry)];
        buttons.extend(own_buttons);
        buttons.extend([("Settings", Command::Settings), ("Leave", Command::Leave)]);
        let count = buttons.len() as f64;
        let sizes = [DVec2::new(260.0, 74.0 + 62.0 * count), DVec2::new(24.0 + 132.0 * count, 116.0)];
        let [upright, flat] = sizes.map(|size| clearest_area(size, in_sight));
        Self { buttons, area: if upright.1 >= flat.1.min(0.0) { upright.0 } else { flat.0 } }
    }

    pub fn widget<'a>(&self, kind: &Kind, look: ButtonLook) -> Widget<'a, Command> {
        let buttons = self.buttons.iter().map(|&button| kind.button(button, look));
        let (height, buttons) = match self.area.size().y > 200.0 {
            true => (28.0, column(6.0, buttons)),
            false => (18.0, row(10.0, buttons.map(Widget::growing))),
        };
        let title = heading("PAUSED", Lettering::new(height, Color::INK).centred());
        column(8.0, [title, buttons]).padded(20.0, 10.0).on_card(look.color).within(self.area)
    }
}

/// The area for a card of this size, and how clear it then is of what is `in_sight`.
fn clearest_area(size: DVec2, in_sight: &[Disc]) -> (Bounds, f64) {
    /// More room than this is no better, and then the card stands near the middle.
    const PLENTY: f64 = 70.0;
    let freedom = (FIELD - DVec2::new(24.0, 140.0) - size) / 2.0;
    let grid = (-8..=8).flat_map(|x| (-4..=4).map(move |y| DVec2::new(f64::from(x) / 8.0, f64::from(y) / 4.0)));
    let with_room =
        |centre: DVec2| (centre, in_sight.iter().map(|disc| -disc.depth_in(centre, size)).fold(PLENTY, f64::min));
    let worth = |(centre, room): &(DVec2, f64)| room - 0.01 * centre.distance(CENTRE);
    let candidates = grid.map(|share| with_room(CENTRE + DVec2::Y * 8.0 + share * freedom));
    let (centre, room) = candidates.max_by(|one, other| worth(one).total_cmp(&worth(other))).unwrap_or((CENTRE, 0.0));
    (Bounds::around(centre, size), room)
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
            let area = PauseMenu::new(Vec::new(), &in_sight).area;
            let (centre, size) = (area.centre(), area.size());
            assert!(in_sight.iter().all(|disc| disc.depth_in(centre, size) <= 0.0), "{in_sight:?}");
            assert!((centre - CENTRE).abs().cmple((FIELD - size) / 2.0).all());
        }
    }
}
