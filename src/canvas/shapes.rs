//! Filled and stroked shapes, through vello_cpu.

use super::{Canvas, Color};
use glam::DVec2;
use vello_cpu::kurbo::{Circle, Point, Rect, Shape, Stroke};

/// How far a drawn curve may stray from the true one, in pixels.
const TOLERANCE: f64 = 0.05;

impl Canvas<'_> {
    /// Fills the polygon with these corners.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = DVec2>, color: Color) {
        self.trace(corners, true);
        self.fill(color);
    }

    /// Draws the edge of the polygon with these corners.
    pub fn outline(&mut self, corners: impl IntoIterator<Item = DVec2>, width: f64, color: Color) {
        self.trace(corners, true);
        self.stroke(width, color);
    }

    /// Draws a line through these points, with round ends.
    pub fn line(&mut self, points: impl IntoIterator<Item = DVec2>, width: f64, color: Color) {
        self.trace(points, false);
        self.stroke(width, color);
    }

    /// Fills a circle.
    pub fn circle(&mut self, centre: DVec2, radius: f64, color: Color) {
        self.trace_circle(centre, radius);
        self.fill(color);
    }

    /// Draws the edge of a circle.
    pub fn ring(&mut self, centre: DVec2, radius: f64, width: f64, color: Color) {
        self.trace_circle(centre, radius);
        self.stroke(width, color);
    }

    /// Fills an upright rectangle.
    pub fn rect(&mut self, top_left: DVec2, size: DVec2, color: Color) {
        #[cfg(test)]
        self.note_cover(crate::geometry::Bounds::of([top_left, top_left + size]).corners(), color);
        let rect = Rect::from_points(self.pixel(top_left), self.pixel(top_left + size));
        if self.begin_shape(rect, color) {
            self.painter.shapes.fill_rect(&rect);
        }
    }

    /// A dark box with a thin frame, to put text on.
    pub(crate) fn panel(&mut self, top_left: DVec2, size: DVec2, frame: Color) {
        self.rect(top_left, size, Color::FIELD);
        self.border(top_left, size, frame);
    }

    pub(crate) fn border(&mut self, top_left: DVec2, size: DVec2, color: Color) {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
        self.outline(corners.map(|corner| top_left + corner * size), 1.5, color);
    }

    fn pixel(&self, point: DVec2) -> Point {
        let pixel = self.view.apply(point);
        Point::new(pixel.x, pixel.y)
    }

    fn trace(&mut self, points: impl IntoIterator<Item = DVec2>, closed: bool) {
        self.painter.path.truncate(0);
        for (index, point) in points.into_iter().enumerate() {
            let point = self.pixel(point);
            match index {
                0 => self.painter.path.move_to(point),
                _ => self.painter.path.line_to(point),
            }
        }
        if closed && !self.painter.path.is_empty() {
            self.painter.path.close_path();
        }
    }

    fn trace_circle(&mut self, centre: DVec2, radius: f64) {
        let circle = Circle::new(self.pixel(centre), radius * self.view.zoom);
        self.painter.path.truncate(0);
        if self.shows(circle.bounding_box().inflate(circle.radius, circle.radius)) {
            self.painter.path.extend(circle.path_elements(TOLERANCE));
        }
    }

    fn fill(&mut self, color: Color) {
        if self.begin_shape(self.painter.path.control_box(), color) {
            self.painter.shapes.fill_path(&self.painter.path);
        }
    }

    fn stroke(&mut self, width: f64, color: Color) {
        let width = width * self.view.zoom;
        if self.begin_shape(self.painter.path.control_box().inflate(width, width), color) {
            self.painter.shapes.set_stroke(Stroke::new(width));
            self.painter.shapes.stroke_path(&self.painter.path);
        }
    }
}
