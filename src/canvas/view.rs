//! From field units to pixels.

use crate::geometry::FIELD;
use glam::DVec2;

/// The size of a picture in physical pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u16,
    pub height: u16,
}

impl Size {
    /// One pixel to a unit.
    pub const DEFAULT: Self = Self { width: FIELD.x as u16, height: FIELD.y as u16 };

    pub fn pixels(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub fn extent(self) -> DVec2 {
        DVec2::new(self.width.into(), self.height.into())
    }
}

/// A zoom followed by a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub zoom: f64,
    pub shift: DVec2,
}

impl View {
    pub const IDENTITY: Self = Self { zoom: 1.0, shift: DVec2::ZERO };

    /// The whole field, as large as fits, in the middle of a picture.
    pub fn fit(size: Size) -> Self {
        let zoom = (size.extent() / FIELD).min_element();
        Self { zoom, shift: (size.extent() - FIELD * zoom) / 2.0 }
    }

    /// The point that `apply` takes to `shown`.
    pub fn undo(self, shown: DVec2) -> DVec2 {
        (shown - self.shift) / self.zoom
    }

    pub fn apply(self, point: DVec2) -> DVec2 {
        point * self.zoom + self.shift
    }
}
