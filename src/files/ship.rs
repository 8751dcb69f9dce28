//! Ship files: `points = [[x, y], …]`.

use super::text::read_text;
use super::toml_file::{Point, Source};
use crate::geometry::Polygon;
use anyhow::Result;
use glam::DVec2;
use serde::Deserialize;
use std::path::Path;
use toml::Spanned;

const MAX_POINTS: usize = 10_000;
/// How far a point may be from the ship's centre along either axis.
const REACH: f64 = 2000.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ShipFile {
    points: Spanned<Vec<Point>>,
}

pub fn built_in() -> Result<Polygon> {
    parse(Path::new("assets/ship.toml"), include_str!("../../assets/ship.toml"))
}

pub fn read(path: &Path) -> Result<Polygon> {
    parse(path, &read_text(path, 1)?)
}

pub fn parse(path: &Path, text: &str) -> Result<Polygon> {
    let source = Source { path, text };
    let ShipFile { points } = source.parse()?;
    outline(points.as_ref().iter().map(|point| point.0).collect()).map_err(|cause| source.error(points.span(), cause))
}

/// The ship with these points, or what is wrong with them.
pub(super) fn outline(points: Vec<DVec2>) -> Result<Polygon, String> {
    if points.len() < 3 {
        return Err(format!("a ship needs at least three points, but this has {}", points.len()));
    }
    if points.len() > MAX_POINTS {
        return Err(format!("a ship has at most {MAX_POINTS} points, but this has {}", points.len()));
    }
    if let Some(index) = points.iter().position(|point| point.abs().max_element() > REACH) {
        return Err(format!("point {} is more than {REACH} units from the ship's centre", index + 1));
    }
    let ship = Polygon::new(points);
    if !ship.has_area() {
        return Err("the points lie on one line, so the ship has no area".into());
    }
    Ok(ship)
}
