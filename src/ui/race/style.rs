//! The colours and the number format that all pictures of the race share.

use crate::Color;
use crate::files::course::JOURNEYS;
use crate::services::ghost::{Ghost, GhostKind};
use crate::ui::Palette;
use crate::world::race::{Medal, as_shown};
use std::cmp::Ordering;
use std::time::Duration;

/// The colours of a course's sky and rock.
#[derive(Clone, Copy)]
pub struct Scenery {
    pub palette: Palette,
    pub rock: Color,
    pub stripe: Color,
    /// The light along the rock's edges.
    pub rim: Color,
}

impl Scenery {
    pub const SANDSTONE: Self = Self {
        palette: Palette::DUSK,
        rock: Color::rgb(72, 38, 20),
        stripe: Color::rgb(116, 68, 32),
        rim: Color::rgb(255, 156, 76),
    };
    const ICE: Self = Self {
        palette: Palette::BLUE,
        rock: Color::rgb(34, 72, 98),
        stripe: Color::rgb(70, 122, 152),
        rim: Color::rgb(200, 238, 255),
    };
    const STORM_CLIFFS: Self = Self {
        palette: Palette::TEAL,
        rock: Color::rgb(38, 36, 50),
        stripe: Color::rgb(76, 72, 98),
        rim: Color::rgb(190, 160, 255),
    };
    pub const PLAIN: Self = Self {
        palette: Palette::STEEL,
        rock: Color::rgb(42, 9, 32),
        stripe: Color::rgb(88, 22, 54),
        rim: Color::rgb(255, 64, 100),
    };

    /// The scenery of the course with this index in the library, or of one that is not in it. Each chapter of journeys
    /// has its own, and each other row of the grid has a sky of its own.
    pub fn of(index: Option<usize>) -> Self {
        let Some(index) = index else { return Self::PLAIN };
        if JOURNEYS.contains(&index) {
            return [Self::SANDSTONE, Self::ICE, Self::STORM_CLIFFS][index / 4];
        }
        let skies = [Palette::TEAL, Palette::VIOLET, Palette::BLUE];
        Self { palette: skies.get((index - JOURNEYS.end) / 6).copied().unwrap_or(Palette::STEEL), ..Self::PLAIN }
    }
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
