//! A course file as it is written, before it is checked.

use crate::files::toml_file::{Number, Point};
use serde::Deserialize;
use std::ops::Range;
use toml::Spanned;

type List<T> = Option<Spanned<Vec<Spanned<T>>>>;

/// Read first and alone, since a newer version's other keys would only be misleading mistakes.
#[derive(Deserialize)]
pub struct RulesOnly {
    pub rules: Option<Spanned<Number>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CourseFile {
    #[serde(rename = "rules")]
    _rules: Option<Number>,
    pub name: Option<String>,
    #[serde(default)]
    pub hint: String,
    pub start: Spanned<PoseEntry>,
    pub docks: List<PoseEntry>,
    pub walls: List<Vec<Point>>,
    pub balls: List<BallEntry>,
    pub gates: List<Vec<Point>>,
    pub order: Option<Spanned<Order>>,
    pub blocks: List<Vec<Point>>,
    pub sliders: List<SliderEntry>,
    pub spinners: List<SpinnerEntry>,
    pub line: List<PoseEntry>,
    pub safe_line: List<PoseEntry>,
    pub medals: Option<Spanned<MedalsEntry>>,
}

impl CourseFile {
    /// The first key that only `rules = 2` has, and where it is.
    pub fn key_of_rules_2(&self) -> Option<(&'static str, Range<usize>)> {
        let after_gate = numbered(&self.docks).find_map(|(_, dock)| dock.as_ref().after_gate.as_ref());
        let keys = [
            ("gates", self.gates.as_ref().map(Spanned::span)),
            ("order", self.order.as_ref().map(Spanned::span)),
            ("blocks", self.blocks.as_ref().map(Spanned::span)),
            ("sliders", self.sliders.as_ref().map(Spanned::span)),
            ("spinners", self.spinners.as_ref().map(Spanned::span)),
            ("line", self.line.as_ref().map(Spanned::span)),
            ("safe_line", self.safe_line.as_ref().map(Spanned::span)),
            ("medals", self.medals.as_ref().map(Spanned::span)),
            ("after_gate", after_gate.map(Spanned::span)),
        ];
        keys.into_iter().filter_map(|(key, span)| Some((key, span?))).min_by_key(|(_, span)| span.start)
    }
}

/// The entries of a list that may be left out, numbered from 1.
pub fn numbered<T>(list: &List<T>) -> impl Iterator<Item = (usize, &Spanned<T>)> {
    (1..).zip(list.iter().flat_map(Spanned::get_ref))
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Listed,
    Any,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [640, 360] }")]
pub struct PoseEntry {
    pub at: Point,
    #[serde(default)]
    pub rotation: Number,
    pub scale: Option<Number>,
    #[serde(default)]
    pub skew_x: Number,
    #[serde(default)]
    pub skew_y: Number,
    #[serde(default)]
    pub via: Vec<Point>,
    pub after_gate: Option<Spanned<Number>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [640, 360], velocity = [90, 40] }")]
pub struct BallEntry {
    pub at: Point,
    pub velocity: Point,
    pub radius: Option<Number>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { wall = [[600, 100], [600, 300]], by = [0, 300], period = 3 }"
)]
pub struct SliderEntry {
    pub wall: Vec<Point>,
    pub by: Point,
    pub period: Number,
    #[serde(default)]
    pub phase: Number,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [640, 360], length = 200, speed = 90 }")]
pub struct SpinnerEntry {
    pub at: Point,
    pub length: Number,
    pub speed: Number,
    #[serde(default)]
    pub angle: Number,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { gold = 9.5, silver = 12, bronze = 20 }")]
pub struct MedalsEntry {
    pub gold: Number,
    pub silver: Number,
    pub bronze: Number,
}
