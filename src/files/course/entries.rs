//! A course file as it is written, before it is checked.

use crate::files::toml_file::{Number, Point};
use crate::world::RaceRules;
use serde::Deserialize;
use std::cmp::Reverse;
use std::ops::Range;
use toml::Spanned;

pub type List<T> = Option<Spanned<Vec<Spanned<T>>>>;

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
    pub size: Option<Spanned<Point>>,
    pub glass: List<PaneEntry>,
    pub winds: List<WindEntry>,
}

impl CourseFile {
    /// The first key that `rules` lack, where it is, and the rules that the file needs.
    pub fn key_beyond(&self, rules: RaceRules) -> Option<(&'static str, Range<usize>, RaceRules)> {
        use RaceRules::{V2, V3};
        let after_gate = numbered(&self.docks).find_map(|(_, dock)| dock.as_ref().after_gate.as_ref());
        let keys = [
            ("gates", self.gates.as_ref().map(Spanned::span), V2),
            ("order", self.order.as_ref().map(Spanned::span), V2),
            ("blocks", self.blocks.as_ref().map(Spanned::span), V2),
            ("sliders", self.sliders.as_ref().map(Spanned::span), V2),
            ("spinners", self.spinners.as_ref().map(Spanned::span), V2),
            ("line", self.line.as_ref().map(Spanned::span), V2),
            ("safe_line", self.safe_line.as_ref().map(Spanned::span), V2),
            ("medals", self.medals.as_ref().map(Spanned::span), V2),
            ("after_gate", after_gate.map(Spanned::span), V2),
            ("size", self.size.as_ref().map(Spanned::span), V3),
            ("glass", self.glass.as_ref().map(Spanned::span), V3),
            ("winds", self.winds.as_ref().map(Spanned::span), V3),
        ];
        let beyond = keys
            .into_iter()
            .filter(|&(.., needed)| needed > rules)
            .filter_map(|(key, span, needed)| Some((key, span?, needed)));
        beyond.min_by_key(|(_, span, needed)| (Reverse(*needed), span.start))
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { wall = [[600, 100], [600, 300]], scale = 3 }")]
pub struct PaneEntry {
    pub wall: Vec<Point>,
    pub scale: Number,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { area = [[0, 0], [900, 0], [900, 720]], push = [100, 0] }")]
pub struct WindEntry {
    pub area: Vec<Point>,
    pub push: Point,
}
