//! The colours and the number format that all pictures of the race share.

use crate::Color;
use crate::files::course::JOURNEYS;
use crate::services::ghost::{Ghost, GhostKind};
use crate::ui::Palette;
use crate::world::race::{Medal, as_shown};
use std::cmp::Ordering;
use std::time::Duration;

/// The colours of the course with this index in the library. Each row of the grid has its own.
pub fn palette_of(index: usize) -> Palette {
    let of_rows =
        [Palette::STEEL, Palette::VIOLET, Palette::TEAL, Palette::TEAL, Palette::VIOLET, Palette::BLUE, Palette::STEEL];
    let row = if JOURNEYS.contains(&index) { index / 4 } else { index / 6 + 1 };
    of_rows.get(row).copied().unwrap_or(Palette::MAGENTA)
}

pub fn ghost_color(ghost: &Ghost) -> Color {
    match ghost.kind {
        GhostKind::Best => Color::VIOLET,
        GhostKind::Friend => Color::AMBER,
        GhostKind::Medal(medal) => medal_color(medal),
    }
}

/// How far `time` is behind or ahead of `other`, and the colour for that.
pub fn difference(time: Duration, other: Duration) -> (String, Color) {
    // The rounded times are compared, so that the figures on a screen add up.
    let (time, other) = (as_shown(time), as_shown(other));
    let (sign, color) = match time.cmp(&other) {
        Ordering::Less => ("−", Color::GREEN),
        Ordering::Equal => ("", Color::INK),
        Ordering::Greater => ("+", Color::RED),
    };
    (format!("{sign}{}", seconds(time.abs_diff(other))), color)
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
