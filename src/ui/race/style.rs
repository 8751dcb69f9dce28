//! The colours and the number format that all pictures of the race share.

use crate::Color;
use crate::files::course::JOURNEYS;
use crate::ui::Palette;
use crate::world::race::{Medal, as_shown};
use std::time::Duration;

/// The look of the course that has this place in the list.
pub fn palette_of(place: usize) -> Palette {
    let of_one_screen = [Palette::TEAL, Palette::VIOLET, Palette::STEEL, Palette::BLUE];
    let of_journeys = [Palette::STEEL, Palette::VIOLET, Palette::TEAL];
    let palette = if JOURNEYS.contains(&place) {
        of_journeys.get((place - JOURNEYS.start) / 4)
    } else {
        of_one_screen.get(place / 6)
    };
    palette.copied().unwrap_or(Palette::MAGENTA)
}

pub fn seconds(time: Duration) -> String {
    format!("{:.2}", as_shown(time).as_secs_f64())
}

pub fn medal_color(medal: Medal) -> Color {
    match medal {
        Medal::Ace => Color::rgb(255, 128, 224),
        Medal::Gold => Color::rgb(255, 208, 72),
        Medal::Silver => Color::rgb(208, 218, 232),
        Medal::Bronze => Color::rgb(222, 142, 88),
    }
}
