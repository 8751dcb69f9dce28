//! A draft's field and its pieces. All of it is drawn in the draft's units, through a [`Sight`].

use super::color_of;
use crate::canvas::{Canvas, Color, Glow, TextStyle};
use crate::files::course::draft::{Draft, Piece};
use crate::files::course::{PieceId, PieceKind, Property};
use crate::geometry::{Bounds, FIELD, Polygon, carve};
use crate::ui::look::{NIGHT, box_corners};
use crate::ui::race::camera::Sight;
use crate::ui::race::rock::Seams;
use crate::ui::race::style::Scenery;
use crate::ui::{Palette, ship};
use glam::DVec2;
use std::collections::BTreeSet;

/// The kinds of piece in the order of drawing, from the bottom up.
const LAYERS: [PieceKind; 10] = {
    use PieceKind::*;
    [Block, Wind, Wall, Pane, Slider, Spinner, Ball, Dock, Gate, Start]
};
/// If more pieces of one kind than this are in sight, they are drawn without their labels and arrows.
const MOST_IN_DETAIL: usize = 120;

/// What one kind of piece may still draw, in units of the screen. It keeps a frame quick however much a course has.
struct Allowance {
    length: f64,
    area: f64,
}

pub struct Map<'a> {
    pub draft: &'a Draft,
    pub selected: &'a BTreeSet<PieceId>,
    pub ship: &'a Polygon,
    pub sight: Sight,
    /// The part of the draft that the window shows.
    pub in_sight: Bounds,
}

impl Map<'_> {
    /// The draft's units to one of the screen.
    fn size(&self) -> f64 {
        self.sight.zoom.recip()
    }

    /// Returns false if there was too much in sight to draw it all.
    pub fn draw(&self, canvas: &mut Canvas, grid_step: f64) -> bool {
        let field = self.draft.field;
        canvas.tint(self.in_sight.clip(&field.corners()), Palette::STEEL.shade(0.12));
        self.draw_grid(canvas, 4.0 * grid_step);
        let mut is_whole = true;
        for kind in LAYERS {
            is_whole &= self.draw_pieces(canvas, kind);
            if kind == PieceKind::Block {
                // Rock goes on beyond the field, where no ship can.
                canvas.tint_with_holes(
                    [self.in_sight.corners().to_vec(), self.in_sight.clip(&field.corners())],
                    NIGHT.faded(0.62),
                );
                canvas.beam_around(field.corners(), Glow::plain(1.5 * self.size(), Palette::STEEL.shade(0.7)));
            }
        }
        is_whole
    }

    fn draw_grid(&self, canvas: &mut Canvas, apart: f64) {
        let Bounds { low, high } = self.in_sight.shared_with(self.draft.field);
        let glow = Glow::plain(self.size(), Palette::STEEL.shade(0.25));
        let lines = |from: f64, to: f64| {
            ((from / apart).ceil() as i32..=(to / apart).floor() as i32).map(|line| f64::from(line) * apart)
        };
        if low.cmplt(high).all() {
            lines(low.x, high.x).for_each(|x| canvas.beam([DVec2::new(x, low.y), DVec2::new(x, high.y)], glow));
            lines(low.y, high.y).for_each(|y| canvas.beam([DVec2::new(low.x, y), DVec2::new(high.x, y)], glow));
        }
    }

    fn draw_pieces(&self, canvas: &mut Canvas, kind: PieceKind) -> bool {
        let with_outline = |(id, piece)| (id, piece, Piece::outline(piece, self.ship));
        let is_in_sight =
            |(_, _, outline): &(_, _, Vec<DVec2>)| Bounds::of(outline.iter().copied()).overlaps(self.in_sight);
        let seen: Vec<_> = self.draft.pieces_of(kind).map(with_outline).filter(is_in_sight).collect();
        let blocks = seen.iter().filter(|_| kind == PieceKind::Block);
        let seams = Seams::among(blocks.flat_map(|(_, block, _)| carve::edges(&block.points)));
        let mut allowance = Allowance { length: 130_000.0, area: 4.0 * FIELD.x * FIELD.y };
        let has_detail = seen.len() <= MOST_IN_DETAIL;

        for (id, piece, outline) in &seen {
            if allowance.length < 0.0 {
                return false;
            }
            if kind.is_area() && allowance.area > 0.0 {
                allowance.area -= self.fill(canvas, piece);
            }
            let color = if self.selected.contains(id) { Color::AMBER } else { color_of(kind) };
            let width = match kind {
                _ if !has_detail => 1.2,
                PieceKind::Wind => 1.0,
                PieceKind::Pane => 5.0,
                PieceKind::Block | PieceKind::Dock | PieceKind::Start => 1.8,
                _ => 3.0,
            };
            if kind == PieceKind::Start {
                ship::draw(canvas, self.ship, piece.pose());
            }
            self.draw_line(canvas, outline, Glow::plain(width * self.size(), color), &seams, &mut allowance);
            if has_detail {
                self.draw_detail(canvas, piece, color);
            }
        }
        allowance.length >= 0.0
    }

    /// Fills a block or a wind, and returns an estimate of the pixels that this has cost.
    fn fill(&self, canvas: &mut Canvas, piece: &Piece) -> f64 {
        let corners = self.in_sight.clip(&self.thinned(&piece.points));
        let size = Bounds::of(corners.iter().copied()).size().max(DVec2::ZERO) * self.sight.zoom;
        let cost = (size.x + corners.len() as f64) * size.y;
        if piece.kind == PieceKind::Block {
            // A power of two, so that the stripes stay in place as the view zooms.
            canvas.hatch(
                corners,
                Scenery::PLAIN.rock,
                Scenery::PLAIN.stripe,
                libm::exp2(libm::log2(18.0 * self.size()).round()),
            );
        } else {
            canvas.tint(corners, color_of(piece.kind).faded(0.11));
        }
        cost
    }

    /// Leaves out the points that are too close to the one before to be told from it on the screen.
    fn thinned(&self, points: &[DVec2]) -> Vec<DVec2> {
        let mut kept = points.to_vec();
        kept.dedup_by(|next, last| next.distance(*last) < self.size());
        kept
    }

    fn draw_line(&self, canvas: &mut Canvas, points: &[DVec2], glow: Glow, seams: &Seams, allowance: &mut Allowance) {
        /// The cost of drawing even the shortest line, as a length on the screen.
        const OVERHEAD: f64 = 5.0;
        let Some(mut from) = points.first().copied() else { return };
        for (ends, index) in points.windows(2).zip(2..) {
            let (to, is_seam) = (ends[1], seams.has(ends[0], ends[1]));
            let seen = Bounds::of([from, to]).shared_with(self.in_sight).size();
            if !is_seam && from.distance(to) < 2.0 * self.size() && index < points.len() {
                continue;
            } else if !is_seam && seen.min_element() >= 0.0 && allowance.length >= 0.0 {
                allowance.length -= OVERHEAD + seen.length() * self.sight.zoom;
                canvas.beam([from, to], glow);
            }
            from = to;
        }
    }

    fn draw_detail(&self, canvas: &mut Canvas, piece: &Piece, color: Color) {
        let (centre, faint) = (piece.centre(), Glow::plain(1.2 * self.size(), color.faded(0.5)));
        match piece.kind {
            PieceKind::Gate => {
                piece.points.iter().for_each(|&post| canvas.beam_dot(post, Glow::plain(9.0 * self.size(), color)))
            }
            PieceKind::Slider => canvas.beam(piece.points.iter().map(|&end| end + piece.arrow), faint),
            PieceKind::Spinner => {
                let tip = |corner: u32| {
                    centre + DVec2::from_angle(std::f64::consts::TAU * f64::from(corner) / 32.0).rotate(piece.arm())
                };
                canvas.beam((0..=32).map(tip), faint);
                canvas.beam_dot(centre, Glow::plain(9.0 * self.size(), color));
            }
            PieceKind::Ball => canvas.tint(piece.outline(self.ship), color.faded(0.5)),
            PieceKind::Dock => canvas.tint(piece.outline(self.ship), color.faded(0.25)),
            PieceKind::Start => {
                let radius = (self.ship.reach(piece.pose()) + 5.0 * self.size()).max(14.0 * self.size());
                canvas.beam_arc(centre, radius, 0.0..1.0, faint);
            }
            PieceKind::Wall | PieceKind::Block | PieceKind::Pane | PieceKind::Wind => {}
        }
        if let Some(way) = piece.arrow.try_normalize() {
            let (tip, barb, glow) =
                (centre + piece.arrow, way * 9.0 * self.size(), Glow::plain(2.0 * self.size(), color));
            canvas.beam([centre, tip], glow);
            canvas.beam([tip - barb + barb.perp() * 0.6, tip, tip - barb - barb.perp() * 0.6], glow);
        }
    }

    /// Draws the labels of the pieces. Call it last, so that they lie over everything else on the map.
    pub fn draw_all_words(&self, canvas: &mut Canvas) {
        for kind in LAYERS {
            let seen: Vec<_> =
                self.draft.pieces_of(kind).filter(|(_, piece)| self.in_sight.contains(piece.centre())).collect();
            if seen.len() <= MOST_IN_DETAIL {
                seen.into_iter().for_each(|(id, piece)| self.draw_words(canvas, id, piece));
            }
        }
    }

    fn draw_words(&self, canvas: &mut Canvas, id: PieceId, piece: &Piece) {
        let is_finish = id.index + 1 == self.draft.count(PieceKind::Gate) && self.draft.count(PieceKind::Dock) == 0;
        let above = |reach: f64| piece.centre() - DVec2::Y * (reach + 16.0 * self.size());
        let (words, at) = match id.kind {
            PieceKind::Gate if self.draft.any_order => return,
            PieceKind::Gate if is_finish => (format!("{} finish", id.index + 1), piece.centre()),
            // The gates of several laps lie on one another, so each number has its own place along them.
            PieceKind::Gate => ((id.index + 1).to_string(), self.position_of_number(id, piece)),
            PieceKind::Dock => (format!("dock {}", id.index + 1), above(self.ship.reach(piece.pose()))),
            PieceKind::Start => ("start".into(), above(self.ship.reach(piece.pose()).max(10.0 * self.size()))),
            PieceKind::Pane => (format!("×{}", piece.number(Property::Scale)), piece.centre()),
            _ => return,
        };
        let style = TextStyle::new(15.0 * self.size(), color_of(id.kind)).centred();
        canvas.tint(
            box_corners(at, DVec2::new(style.width(&words) + 8.0 * self.size(), 19.0 * self.size()), 0.0),
            NIGHT.faded(0.9),
        );
        canvas.text(&words, at, style);
    }

    fn position_of_number(&self, id: PieceId, gate: &Piece) -> DVec2 {
        let twins_after =
            self.draft.pieces_of(PieceKind::Gate).skip(id.index + 1).filter(|(_, other)| other.points == gate.points);
        gate.centre() - DVec2::Y * 20.0 * self.size() * twins_after.count() as f64
    }
}
