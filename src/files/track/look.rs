//! The optional keys for a track's look.

use super::entries::{Figure, LookEntry, Text};
use super::figure_within;
use crate::canvas::Color;
use crate::files::text::quoted;
use crate::files::toml_file::Source;
use crate::files::track::SetPiece;
use anyhow::Result;

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub color: Color,
    /// A dark version of `color`, for large areas.
    pub shadow: Color,
    pub tunnel: TunnelShape,
    pub finale: Option<SetPiece>,
}

#[derive(Clone, Copy, Debug)]
pub struct TunnelShape {
    pub sides: u32,
    /// Every other corner lies nearer to the middle, by this share.
    pub star: f64,
    /// The tunnel's lean, its twist for each beat of depth, and its roll in each beat, all in degrees.
    pub slant: f64,
    pub twist: f64,
    pub roll: f64,
}

impl TunnelShape {
    pub const USUAL: Self = Self { sides: 6, star: 0.0, slant: 0.0, twist: 4.0, roll: 3.0 };
}

pub fn checked(source: Source, entry: &LookEntry) -> Result<Look> {
    let figure = |name, figure: &Figure, range, usual| match figure {
        Some(figure) => figure_within(source, name, figure, range),
        None => Ok(usual),
    };
    let usual = TunnelShape::USUAL;
    let tunnel = TunnelShape {
        sides: figure("sides", &entry.sides, 3.0..=24.0, usual.sides.into())?.round() as u32,
        star: figure("star", &entry.star, 0.0..=0.5, usual.star)?,
        slant: figure("slant", &entry.slant, -30.0..=30.0, usual.slant)?,
        twist: figure("twist", &entry.twist, -20.0..=20.0, usual.twist)?,
        roll: figure("roll", &entry.roll, -15.0..=15.0, usual.roll)?,
    };
    let color = color_of(source, &entry.color)?.unwrap_or(Color::rgb(96, 128, 255));
    // Words have this colour, and must stand out from the night.
    let color = color.mixed(Color::INK, 1.0 - f64::from(brightest_of(color)) / 150.0);
    let shadow = color_of(source, &entry.shadow)?.unwrap_or(Color::rgb(0, 0, 24).mixed(color, 0.33));
    // Large areas have this colour, and the ship must stand out from them.
    let brightest = brightest_of(shadow);
    Ok(Look {
        color,
        shadow: Color::rgb(0, 0, 0).mixed(shadow, 128.0 / f64::from(brightest.max(128))),
        tunnel,
        finale: entry.finale,
    })
}

fn brightest_of(color: Color) -> u8 {
    color.bytes()[..3].iter().copied().max().unwrap_or(0)
}

/// Reads a colour such as "#ff54a0".
pub fn parse_color(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6)?.to_be_bytes();
    Some(Color::rgb(red, green, blue))
}

fn color_of(source: Source, text: &Text) -> Result<Option<Color>> {
    let Some(text) = text else { return Ok(None) };
    let cause = || format!("{} is no colour; write one as \"#ff54a0\"", quoted(text.get_ref()));
    parse_color(text.get_ref()).map(Some).ok_or_else(|| source.error(text.span(), cause()))
}
