//! The values that are set by typing, or a step at a time: those of the selected piece, of the course and of the brush.

use super::Editor;
use super::snap::grid_step;
use crate::files::course::limits::{PUSHES, SIDES};
use crate::files::course::{PieceKind, Property};
use crate::files::text::number;
use crate::geometry::Bounds;
use crate::ui::widgets::TextField;
use crate::world::Ship;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value {
    Name,
    Hint,
    /// This and the next two variants hold an axis: 0 for x, and 1 for y.
    FieldSide(usize),
    /// The position of the corner that was last dragged, or else of the whole piece.
    Position(usize),
    Arrow(usize),
    /// A gate's number in the order of flying, from 1.
    Order,
    Property(Property),
    BrushWidth,
}

pub struct Typing {
    pub value: Value,
    pub field: TextField,
}

impl Value {
    pub fn is_text(self) -> bool {
        matches!(self, Self::Name | Self::Hint)
    }

    pub fn most_letters(self) -> usize {
        match self {
            Self::Name => 26,
            Self::Hint => 96,
            _ => 10,
        }
    }

    /// All that a piece of this kind has.
    pub fn of(kind: PieceKind) -> Vec<Self> {
        let arrow = kind.arrow_key().into_iter().flat_map(|_| [0, 1].map(Self::Arrow));
        let own = kind.properties().iter().copied().map(Self::Property).chain(arrow);
        (kind == PieceKind::Gate)
            .then_some(Self::Order)
            .into_iter()
            .chain(own)
            .chain([0, 1].map(Self::Position))
            .collect()
    }

    /// What one click adds, and the values that make sense.
    fn step_and_range(self, zoom: f64) -> (f64, RangeInclusive<f64>) {
        let far = *SIDES.end();
        match self {
            Self::Name | Self::Hint => (0.0, 0.0..=0.0),
            Self::FieldSide(_) => (160.0, SIDES),
            Self::Position(_) => (grid_step(zoom), -far..=far),
            Self::Arrow(_) => (20.0, -5.0 * PUSHES.end()..=5.0 * PUSHES.end()),
            Self::Order => (1.0, 1.0..=far),
            Self::BrushWidth => (40.0, 40.0..=2400.0),
            Self::Property(property) => match property {
                Property::Scale => (0.25, Ship::MIN_SCALE..=Ship::MAX_SCALE),
                Property::Rotation | Property::Angle => (15.0, -360.0..=360.0),
                Property::SkewX | Property::SkewY => (5.0, -Ship::MAX_SKEW..=Ship::MAX_SKEW),
                Property::AfterGate => (1.0, 0.0..=far),
                Property::Period => (0.25, 0.25..=3600.0),
                Property::Phase => (0.25, 0.0..=1.0),
                Property::Length => (40.0, 1.0..=far),
                Property::Speed => (15.0, -3600.0..=3600.0),
                Property::Radius => (4.0, 1.0..=2000.0),
            },
        }
    }
}

impl Editor {
    pub(super) fn label_of(&self, value: Value) -> String {
        let (axis, piece) = (|axis: usize| ["x", "y"][axis], self.only_selected().map(|(_, piece)| piece));
        match value {
            Value::Name => "name".into(),
            Value::Hint => "hint".into(),
            Value::FieldSide(side) => ["width", "height"][side].into(),
            Value::Position(side) if self.corner.is_some() => format!("corner {}", axis(side)),
            Value::Position(side) => axis(side).into(),
            Value::Arrow(side) => {
                format!("{} {}", piece.and_then(|piece| piece.kind.arrow_key()).unwrap_or_default(), axis(side))
            }
            Value::Order => "order".into(),
            Value::Property(property) => property.key().replace('_', " "),
            Value::BrushWidth => "width".into(),
        }
    }

    fn number_of(&self, value: Value) -> Option<f64> {
        let (draft, selected) = (&self.document.draft, self.only_selected());
        Some(match value {
            Value::Name | Value::Hint => return None,
            Value::FieldSide(axis) => draft.field.size()[axis],
            Value::BrushWidth => self.brush_width,
            Value::Position(axis) => {
                let piece = selected?.1;
                (self.corner.and_then(|corner| piece.points.get(corner).copied()).unwrap_or(piece.centre())
                    - draft.field.low)[axis]
            }
            Value::Arrow(axis) => selected?.1.arrow[axis],
            Value::Order => (selected?.0.index + 1) as f64,
            Value::Property(Property::AfterGate) => {
                selected?.1.number(Property::AfterGate).min(draft.count(PieceKind::Gate) as f64)
            }
            Value::Property(property) => selected?.1.number(property),
        })
    }

    pub(super) fn text_of(&self, value: Value) -> String {
        match value {
            Value::Name => self.document.draft.name.clone(),
            Value::Hint => self.document.draft.hint.clone(),
            // Adding zero takes the sign from a negative one.
            _ => self
                .number_of(value)
                .map(|number| ((number * 1000.0).round() / 1000.0 + 0.0).to_string())
                .unwrap_or_default(),
        }
    }

    pub(super) fn adjust(&mut self, value: Value, steps: f64) {
        if let Some(number) = self.number_of(value) {
            self.set_number(value, number + steps * value.step_and_range(self.sight.zoom).0);
        }
    }

    /// Applies what was typed. Returns false if that should have been a number and is not.
    pub(super) fn finish_typing(&mut self) -> bool {
        let Some(Typing { value, field }) = self.typing.take() else { return true };
        let text = field.text;
        match (value, number(text.trim()).filter(|number| number.is_finite())) {
            _ if text == self.text_of(value) => {}
            (Value::Name, _) if text.trim().is_empty() => {}
            (Value::Name, _) => self.document.edit(|draft| draft.name = text.trim().into()),
            (Value::Hint, _) => self.document.edit(|draft| draft.hint = text.trim().into()),
            (_, Some(number)) => self.set_number(value, number),
            (_, None) => return false,
        }
        true
    }

    fn set_number(&mut self, value: Value, wanted: f64) {
        let (range, gates) = (value.step_and_range(self.sight.zoom).1, self.document.draft.count(PieceKind::Gate));
        let number = wanted.clamp(*range.start(), *range.end());
        let (change, corner) = (number - self.number_of(value).unwrap_or(number), self.corner);
        let draft = match value {
            Value::Name | Value::Hint => return,
            Value::BrushWidth => return self.brush_width = number,
            Value::FieldSide(axis) => {
                let Bounds { low, mut high } = self.document.draft.field;
                high[axis] += change;
                return self.document.edit(|draft| draft.set_field(Bounds { low, high }));
            }
            Value::Order => {
                let Some((id, _)) = self.only_selected() else { return };
                self.selected = [self.document.edit(|draft| draft.reorder(id, number as usize - 1))].into();
                return;
            }
            Value::Position(axis) => self.with_changed(|piece| {
                let moved = piece
                    .points
                    .iter_mut()
                    .enumerate()
                    .filter(|(index, _)| corner.is_none_or(|corner| corner == *index));
                moved.for_each(|(_, point)| point[axis] += change);
            }),
            Value::Arrow(axis) => self.with_changed(|piece| piece.arrow[axis] = number),
            Value::Property(property @ Property::AfterGate) => {
                self.with_changed(|dock| dock.set(property, number.round().min(gates as f64)))
            }
            Value::Property(property) => self.with_changed(|piece| piece.set(property, number)),
        };
        self.document.commit(draft);
    }
}
