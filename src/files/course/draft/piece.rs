//! One piece of a draft.

use crate::files::course::{PieceKind, Property};
use crate::geometry::{Area, Bounds, Polygon, Pose};
use crate::world::Ship;
use glam::DVec2;
use std::collections::BTreeMap;

/// A piece is not checked, so it may be invalid in any way and have any number of points.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub kind: PieceKind,
    pub points: Vec<DVec2>,
    /// A wind's push, a slider's travel or a ball's velocity.
    pub arrow: DVec2,
    /// The numbers that the piece's entry in the file has, or will get.
    pub(super) numbers: BTreeMap<Property, f64>,
    /// The piece's index in its list in the text that was opened, which is where its comments and layout are.
    pub(super) index_in_text: Option<usize>,
}

impl Piece {
    pub fn new(kind: PieceKind, points: Vec<DVec2>) -> Self {
        Self { kind, points, arrow: DVec2::ZERO, numbers: BTreeMap::new(), index_in_text: None }
    }

    pub fn number(&self, property: Property) -> f64 {
        self.numbers.get(&property).copied().unwrap_or(property.usual())
    }

    pub fn set(&mut self, property: Property, value: f64) {
        self.numbers.insert(property, value);
    }

    pub fn with(mut self, property: Property, value: f64) -> Self {
        self.set(property, value);
        self
    }

    pub fn shift(&mut self, by: DVec2) {
        self.points.iter_mut().for_each(|point| *point += by);
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.points.iter().copied())
    }

    pub fn centre(&self) -> DVec2 {
        if self.points.is_empty() { DVec2::ZERO } else { self.bounds().centre() }
    }

    /// The pose in which the start or a dock is drawn. A scale that is far out of range is drawn at twice the largest
    /// that a ship can have, so that the piece stays small enough to be found and corrected.
    pub fn pose(&self) -> Pose {
        const LARGEST: f64 = 2.0 * Ship::MAX_SCALE;
        Pose {
            rotation: self.number(Property::Rotation),
            scale: self.number(Property::Scale).clamp(-LARGEST, LARGEST),
            skew_x: self.number(Property::SkewX),
            skew_y: self.number(Property::SkewY),
            ..Pose::at(self.centre())
        }
    }

    /// The vector from a spinner's middle to its tip.
    pub fn arm(&self) -> DVec2 {
        DVec2::from_angle(self.number(Property::Angle).to_radians()) * self.number(Property::Length) / 2.0
    }

    /// Whether `point` is inside a block or a wind.
    pub fn covers(&self, point: DVec2) -> bool {
        self.kind.is_area()
            && self.bounds().contains(point)
            && Area::new(Polygon::new(self.points.clone())).contains(point)
    }

    /// The line that it is drawn with. Around an area it ends where it starts.
    pub fn outline(&self, ship: &Polygon) -> Vec<DVec2> {
        let centre = self.centre();
        let mut corners: Vec<_> = match self.kind {
            PieceKind::Gate | PieceKind::Wall | PieceKind::Pane | PieceKind::Slider => return self.points.clone(),
            PieceKind::Spinner => return vec![centre - self.arm(), centre + self.arm()],
            PieceKind::Block | PieceKind::Wind => self.points.clone(),
            PieceKind::Start | PieceKind::Dock => ship.at(self.pose()).collect(),
            PieceKind::Ball => {
                let turn = |corner: u32| DVec2::from_angle(std::f64::consts::TAU * f64::from(corner) / 16.0);
                (0..16).map(|corner| centre + turn(corner) * self.number(Property::Radius)).collect()
            }
        };
        corners.extend(corners.first().copied());
        corners
    }
}
