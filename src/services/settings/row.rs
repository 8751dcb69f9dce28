//! How a setting is shown and changed in the menu.

use crate::audio::AudioOffset;
use crate::world::assist::Steer;
use std::ops::RangeInclusive;
use toml::Value;

pub struct MenuRow {
    /// The row is on the page of assists.
    pub is_assist: bool,
    /// A sentence that is shown while the row is selected. It may be empty.
    pub about: &'static str,
    /// The row treats every value as a number, its position: a choice is its index, and a switch is 0 or 1.
    pub range: RangeInclusive<f64>,
    pub step: f64,
    kind: Kind,
}

enum Kind {
    Switch,
    Choice(&'static [&'static str]),
    Percent,
    Milliseconds,
}

impl MenuRow {
    pub(super) const SWITCH: Self =
        Self { is_assist: false, about: "", range: 0.0..=1.0, step: 1.0, kind: Kind::Switch };

    pub(super) const fn choice(names: &'static [&'static str]) -> Self {
        Self { range: 0.0..=(names.len() - 1) as f64, kind: Kind::Choice(names), ..Self::SWITCH }
    }

    pub(super) const fn percent(range: RangeInclusive<f64>) -> Self {
        Self { range, step: 0.1, kind: Kind::Percent, ..Self::SWITCH }
    }

    pub(super) const fn milliseconds(range: RangeInclusive<f64>) -> Self {
        Self { range, step: 5.0, kind: Kind::Milliseconds, ..Self::SWITCH }
    }

    pub(super) const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    pub(super) const fn assist(self, about: &'static str) -> Self {
        Self { is_assist: true, about, ..self }
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Percent | Kind::Milliseconds)
    }

    pub fn describe(&self, position: f64) -> String {
        match self.kind {
            Kind::Switch => ["off", "on"][position as usize].into(),
            Kind::Choice(names) => names[position as usize].into(),
            Kind::Percent => format!("{:.0}%", 100.0 * position),
            Kind::Milliseconds => format!("{position} ms"),
        }
    }

    /// What a settings file would say for the nearest position that is in range.
    pub(super) fn value_at(&self, position: f64) -> Value {
        let position = position.clamp(*self.range.start(), *self.range.end());
        match self.kind {
            Kind::Switch => (position > 0.0).into(),
            Kind::Choice(names) => names[position as usize].into(),
            Kind::Percent => ((position * 100.0).round() / 100.0).into(),
            Kind::Milliseconds => (position.round() as i64).into(),
        }
    }
}

/// Converts a setting's value to its position in [`MenuRow::range`].
pub(super) trait Position {
    fn position(self) -> f64;
}

macro_rules! positions {
    ($($value:ident: $type:ty => $position:expr),*) => {
        $(impl Position for $type {
            fn position(self) -> f64 {
                let $value = self;
                $position.into()
            }
        })*
    };
}

positions! {
    number: f64 => number,
    is_on: bool => is_on,
    is_on: Option<bool> => is_on == Some(true),
    offset: AudioOffset => offset.0,
    steer: Steer => steer as u8
}
