//! The canvas, and the order in which queued work reaches the pixels: neon, then shapes, then text.

use super::discs::Stamper;
use super::neon::NeonQueue;
use super::text::{ADVANCE, BASELINE, Glyph, GlyphCache};
use super::{Color, Pixel, Size, TextStyle, View};
use glam::DVec2;
use vello_cpu::color::AlphaColor;
use vello_cpu::kurbo::{BezPath, Rect};
use vello_cpu::{PixmapMut, RasterizerSettings, RenderContext, Resources, TargetInit};

const BARS: Pixel = [0, 0, 0, 255];

/// A finished picture.
pub struct Image {
    pub size: Size,
    pub pixels: Vec<Pixel>,
}

/// What drawing keeps from one frame to the next.
pub struct Painter {
    pub(super) shapes: RenderContext,
    pub(super) path: BezPath,
    pub(super) stamper: Stamper,
    pub(super) neon: NeonQueue,
    resources: Resources,
    glyphs: Vec<Glyph>,
    /// The box around each line in `glyphs`.
    lines: Vec<Rect>,
    cache: GlyphCache,
    /// The text that has been drawn and not covered since, with its area in pixels, for tests to read.
    #[cfg(test)]
    pub written: Vec<(String, crate::geometry::Bounds)>,
}

impl Default for Painter {
    fn default() -> Self {
        Self {
            shapes: RenderContext::new(1, 1),
            path: BezPath::new(),
            stamper: Stamper::default(),
            neon: NeonQueue::default(),
            resources: Resources::new(),
            glyphs: Vec::new(),
            lines: Vec::new(),
            cache: GlyphCache::default(),
            #[cfg(test)]
            written: Vec::new(),
        }
    }
}

impl Painter {
    /// Replaces `pixels`, which must hold exactly `size`, with the field and what `draw` puts on it.
    pub fn paint(&mut self, pixels: &mut [Pixel], size: Size, draw: impl FnOnce(&mut Canvas)) {
        if (self.shapes.width(), self.shapes.height()) != (size.width, size.height) {
            self.shapes = RenderContext::new(size.width, size.height);
        }
        let view = View::fit(size);
        let mut canvas =
            Canvas { painter: self, pixels, size, view, cleared: false, has_shapes: false, has_bars: true };
        draw(&mut canvas);
        canvas.flush();
        if canvas.has_bars {
            paint_bars(pixels, size);
        }
    }

    pub fn image(&mut self, size: Size, draw: impl FnOnce(&mut Canvas)) -> Image {
        let mut pixels = vec![BARS; size.pixels()];
        self.paint(&mut pixels, size, draw);
        Image { size, pixels }
    }
}

/// Covers whatever was drawn outside the field.
fn paint_bars(pixels: &mut [Pixel], size: Size) {
    let margin = View::fit(size).shift;
    let (side, top) = (margin.x as usize, margin.y as usize);
    let (width, height) = (usize::from(size.width), usize::from(size.height));
    for (y, row) in pixels.chunks_exact_mut(width).enumerate() {
        if y < top || y >= height - top {
            row.fill(BARS);
        } else if side > 0 {
            row[..side].fill(BARS);
            row[width - side..].fill(BARS);
        }
    }
}

/// The picture of one frame. All positions and sizes are in units of the [`FIELD`](crate::FIELD),
/// whatever the window's size, and later drawing covers earlier drawing.
pub struct Canvas<'a> {
    pub(super) painter: &'a mut Painter,
    pub(super) pixels: &'a mut [Pixel],
    pub(super) size: Size,
    /// Field units to pixels, the camera included.
    pub(super) view: View,
    cleared: bool,
    has_shapes: bool,
    /// Only the field is shown, where the window has another shape.
    pub(super) has_bars: bool,
}

impl Canvas<'_> {
    /// Draws one line of text, with `anchor` halfway up its capitals.
    pub fn text(&mut self, text: &str, anchor: DVec2, style: TextStyle) {
        #[cfg(test)]
        self.note_text(text, anchor, DVec2::new(style.width(text), 0.8 * style.size), style.align);
        let size = style.size * self.view.zoom;
        let width = style.width(text) * self.view.zoom;
        let start = self.view.apply(anchor) + DVec2::new(-width * style.align, size * BASELINE);
        let bounds = Rect::new(start.x, start.y - size, start.x + width, start.y + size / 2.0);
        if !self.shows(bounds) {
            return;
        }
        let glyphs = text.chars().enumerate().filter(|(_, character)| *character != ' ').map(|(column, character)| {
            let origin = start + DVec2::X * (column as f64 * ADVANCE * size);
            Glyph { character, size, origin, color: style.color, is_bold: style.is_bold }
        });
        if size <= GlyphCache::MAX_SIZE {
            self.painter.glyphs.extend(glyphs);
            self.painter.lines.push(bounds);
        } else if self.begin_shape(bounds, style.color) {
            glyphs.for_each(|glyph| glyph.draw_as_shape(&mut self.painter.shapes));
        }
    }

    /// What is drawn from now on stays in place when the player zooms or pans.
    pub fn fix_to_screen(&mut self) {
        self.set_camera(View::IDENTITY);
    }

    /// What is drawn from now on is seen through `camera`.
    pub(crate) fn set_camera(&mut self, camera: View) {
        let fit = View::fit(self.size);
        self.view = View { zoom: camera.zoom * fit.zoom, shift: fit.apply(camera.shift) };
    }

    /// Gets ready for a shape within `bounds`, in pixels. False if it would not be seen.
    pub(super) fn begin_shape(&mut self, bounds: Rect, color: Color) -> bool {
        if !self.shows(bounds) {
            return false;
        }
        // Queued text goes on after queued shapes, which is wrong only where this covers it.
        if self.painter.lines.iter().any(|line| line.overlaps(bounds)) {
            self.flush();
        }
        let [red, green, blue, alpha] = color.bytes();
        self.painter.shapes.set_paint(AlphaColor::from_rgba8(red, green, blue, alpha));
        self.has_shapes = true;
        true
    }

    /// The same for a beam or a tint, which go on before everything else that is queued.
    pub(super) fn begin_neon(&mut self, bounds: Rect) -> bool {
        if !self.shows(bounds) {
            return false;
        }
        if self.has_shapes || self.painter.lines.iter().any(|line| line.overlaps(bounds)) {
            self.flush();
        }
        true
    }

    /// What is drawn from now on is moved by this many units, until the camera is set again.
    pub(crate) fn nudge(&mut self, by: DVec2) {
        self.view.shift += by * self.view.zoom;
    }

    /// What is drawn from now on is this many times larger around `centre`, until the camera is set again.
    pub(crate) fn zoom_around(&mut self, centre: DVec2, factor: f64) {
        self.nudge(centre * (1.0 - factor));
        self.view.zoom *= factor;
    }

    /// Of the window, for what is fixed to the screen. In a window of another shape it lies outside the field.
    pub(crate) fn top_left(&self) -> DVec2 {
        View::fit(self.size).undo(DVec2::ZERO)
    }

    pub(super) fn shows(&self, bounds: Rect) -> bool {
        let extent = self.size.extent();
        bounds.is_finite() && bounds.overlaps(Rect::new(0.0, 0.0, extent.x, extent.y))
    }

    /// Gets ready for code that writes pixels itself. If nothing has been drawn yet, that code is
    /// given the background to clear with, which it can do while each part is in the cache.
    pub(super) fn begin_direct_drawing(&mut self) -> Option<Pixel> {
        if self.cleared || self.has_shapes || !self.painter.glyphs.is_empty() || !self.painter.neon.is_empty() {
            self.flush();
            return None;
        }
        self.cleared = true;
        Some(Color::FIELD.bytes())
    }

    fn flush(&mut self) {
        let painter = &mut *self.painter;
        let must_clear = !std::mem::replace(&mut self.cleared, true);
        if !painter.neon.is_empty() {
            painter.neon.draw(self.pixels, self.size, must_clear);
        } else if must_clear {
            self.pixels.fill(Color::FIELD.bytes());
        }
        if std::mem::take(&mut self.has_shapes) {
            if let Some(target) = PixmapMut::new(self.size.width, self.size.height, self.pixels.as_flattened_mut()) {
                let settings = RasterizerSettings { target_init: TargetInit::SrcOver, ..Default::default() };
                painter.shapes.flush();
                painter.shapes.render_with(target, &mut painter.resources, settings);
            }
            painter.shapes.reset();
        }
        painter.lines.clear();
        for glyph in painter.glyphs.drain(..) {
            painter.cache.draw(&glyph, self.pixels, self.size);
        }
    }
}
