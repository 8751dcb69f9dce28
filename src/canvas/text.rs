//! Text: one monospaced font, rasterised once per glyph and size.

use super::color::Blend;
use super::{Color, Pixel, Size};
use glam::DVec2;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;
use ttf_parser::{Face, OutlineBuilder};
use vello_cpu::kurbo::{Affine, BezPath, Shape, Stroke};
use vello_cpu::{Pixmap, RenderContext, Resources};

/// The width of every character of Hack, as a share of the text size.
pub(super) const ADVANCE: f64 = 1233.0 / 2048.0;
/// How far the baseline is below the middle of a capital, as a share of the text size.
pub(super) const BASELINE: f64 = 0.365;
/// The font has no bold face, so a bold letter is outlined with a line this wide, as a share of the text size.
const BOLD_OUTLINE: f64 = 0.04;
/// Sizes and positions along a line are kept to a quarter of a pixel.
const STEPS: f64 = 4.0;
/// Zooming asks for ever new sizes, so the cache is emptied at this many glyphs.
const CACHE_LIMIT: usize = 2048;

/// How a line of text looks, and how it stands to its anchor point.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    pub(crate) size: f64,
    pub(super) color: Color,
    /// The share of the line that lies left of the anchor.
    pub(crate) align: f64,
    pub(super) is_bold: bool,
}

impl TextStyle {
    /// Text `size` units high that starts at its anchor.
    pub const fn new(size: f64, color: Color) -> Self {
        Self { size, color, align: 0.0, is_bold: false }
    }

    /// The same, centred on its anchor.
    pub const fn centred(self) -> Self {
        Self { align: 0.5, ..self }
    }

    /// The same, ending at its anchor.
    pub const fn right(self) -> Self {
        Self { align: 1.0, ..self }
    }

    /// How wide `text` is, in units.
    pub fn width(self, text: &str) -> f64 {
        text.chars().count() as f64 * ADVANCE * self.size
    }

    pub(crate) const fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub(crate) const fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// The same, made smaller if `text` would be wider than `width`.
    pub(crate) fn fitted(self, text: &str, width: f64) -> Self {
        Self { size: self.size * (width / self.width(text)).min(1.0), ..self }
    }
}

static FONT: LazyLock<Option<Face>> = LazyLock::new(|| Face::parse(epaint_default_fonts::HACK_REGULAR, 0).ok());

/// Blending in sRGB thins light text on a dark field. This table of coverages gives the weight back.
static BOLDER: LazyLock<[u8; 256]> =
    LazyLock::new(|| std::array::from_fn(|coverage| (libm::pow(coverage as f64 / 255.0, 0.75) * 255.0).round() as u8));

/// Whether the font can show `text`. It has the Latin, Greek and Cyrillic alphabets.
pub fn font_has(text: &str) -> bool {
    let has_glyph = |character| FONT.as_ref().is_some_and(|font| font.glyph_index(character).is_some());
    text.chars().all(|character| character.is_whitespace() || has_glyph(character))
}

/// One character waiting to be drawn, in pixels.
pub(super) struct Glyph {
    pub character: char,
    pub size: f64,
    /// The left end of its baseline.
    pub origin: DVec2,
    pub color: Color,
    pub is_bold: bool,
}

impl Glyph {
    pub fn draw_as_shape(&self, context: &mut RenderContext) {
        let path = self.path();
        context.fill_path(&path);
        if self.is_bold {
            context.set_stroke(Stroke::new(BOLD_OUTLINE * self.size));
            context.stroke_path(&path);
        }
    }

    /// Its outline. A character that the font lacks is drawn as the font's empty box.
    fn path(&self) -> BezPath {
        let mut pen = Pen(BezPath::new());
        let Some(font) = FONT.as_ref() else { return pen.0 };
        font.outline_glyph(font.glyph_index(self.character).unwrap_or_default(), &mut pen);
        let scale = self.size / f64::from(font.units_per_em());
        Affine::translate((self.origin.x, self.origin.y)) * Affine::scale_non_uniform(scale, -scale) * pen.0
    }
}

struct Pen(BezPath);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to((cx, cy), (x, y));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.curve_to((cx0, cy0), (cx1, cy1), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}

/// A pixel that a glyph covers, relative to its origin.
struct Dot {
    x: i16,
    y: i16,
    coverage: u8,
}

#[derive(Default)]
pub(super) struct GlyphCache(FxHashMap<(char, u16, u8, bool), Vec<Dot>>);

impl GlyphCache {
    /// Larger glyphs are drawn as shapes: they are few, and would fill the cache.
    pub const MAX_SIZE: f64 = 64.0;

    pub fn draw(&mut self, glyph: &Glyph, pixels: &mut [Pixel], size: Size) {
        if self.0.len() > CACHE_LIMIT {
            self.0.clear();
        }
        let x = (glyph.origin.x * STEPS).round() / STEPS;
        let (left, baseline) = (x.floor() as i32, glyph.origin.y.round() as i32);
        let (height, shift) = ((glyph.size * STEPS).round(), x - x.floor());
        let key = (glyph.character, height as u16, (shift * STEPS) as u8, glyph.is_bold);
        let dots = self
            .0
            .entry(key)
            .or_insert_with(|| rasterise(&Glyph { size: height / STEPS, origin: DVec2::new(shift, 0.0), ..*glyph }));

        let (color, width, height) = (glyph.color.bytes(), usize::from(size.width), usize::from(size.height));
        for dot in dots {
            let (x, y) = ((left + i32::from(dot.x)) as usize, (baseline + i32::from(dot.y)) as usize);
            if x < width && y < height {
                let weight = u32::from(dot.coverage) * u32::from(color[3]) * 256 / (255 * 255);
                pixels[y * width + x] = Blend::of(color, weight).over(pixels[y * width + x]);
            }
        }
    }
}

fn rasterise(glyph: &Glyph) -> Vec<Dot> {
    let margin = BOLD_OUTLINE * glyph.size;
    let bounds = glyph.path().bounding_box().inflate(margin, margin).expand();
    let (width, height) = (bounds.width() as u16 + 1, bounds.height() as u16 + 1);
    let mut context = RenderContext::new(width, height);
    context.set_transform(Affine::translate((-bounds.x0, -bounds.y0)));
    glyph.draw_as_shape(&mut context);
    context.flush();
    let mut mask = Pixmap::new(width, height);
    context.render(&mut mask, &mut Resources::new());

    let covered = mask.data().iter().enumerate().filter(|(_, pixel)| pixel.a > 0);
    covered
        .map(|(index, pixel)| Dot {
            x: bounds.x0 as i16 + (index % usize::from(width)) as i16,
            y: bounds.y0 as i16 + (index / usize::from(width)) as i16,
            coverage: BOLDER[usize::from(pixel.a)],
        })
        .collect()
}
