//! Keeps track of the text that is in sight, so that tests can read a picture.

use super::{Canvas, Color};
use crate::geometry::Bounds;
use glam::DVec2;

impl Canvas<'_> {
    pub(super) fn note_text(&mut self, text: &str, anchor: DVec2, size: DVec2, align: f64) {
        let area = Bounds::around(self.view.apply(anchor + DVec2::X * size.x * (0.5 - align)), size * self.view.zoom);
        if !text.trim().is_empty() && area.overlaps(Bounds::of([DVec2::ZERO, self.size.extent()])) {
            self.painter.written.push((text.into(), area));
        }
    }

    /// Forgets the text that a nearly opaque box hides, wholly or in part. Returns the corners again.
    pub(super) fn note_cover(&mut self, corners: impl IntoIterator<Item = DVec2>, color: Color) -> Vec<DVec2> {
        let corners = Vec::from_iter(corners);
        let cover = Bounds::of(corners.iter().map(|&corner| self.view.apply(corner)));
        let twice_the_area = |[a, b, c, d]: [DVec2; 4]| (c - a).perp_dot(d - b).abs() * self.view.zoom * self.view.zoom;
        let is_box =
            corners[..].try_into().is_ok_and(|corners| twice_the_area(corners) > 1.6 * cover.size().element_product());
        if is_box && color.bytes()[3] > 200 {
            self.painter.written.retain(|(_, area)| !cover.overlaps(Bounds::around(area.centre(), 0.6 * area.size())));
        }
        corners
    }
}
