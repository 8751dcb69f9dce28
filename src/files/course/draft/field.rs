//! The edits that reach beyond one piece: growing the field, carving its rock, and starting part of the way through.

use super::{Draft, Piece};
use crate::files::course::limits::SIDES;
use crate::files::course::{PieceId, PieceKind};
use crate::geometry::carve::Passage;
use crate::geometry::{Bounds, Segment};
use glam::DVec2;
use std::collections::BTreeSet;

/// The field grows by multiples of this, so that the grid stays where it is.
const GROWTH: f64 = 320.0;
/// Rock that fills the field reaches this far beyond it, so that a race never shows its end.
const ROCK_BEYOND_THE_FIELD: f64 = 1200.0;
/// The least rock that is left between a passage and the edge of the field.
const BANK: f64 = 120.0;

impl Draft {
    /// Grows the field until it holds `bounds`, as far as the limits allow.
    pub fn make_room_for(&mut self, bounds: Bounds) {
        let whole_steps = |lacking: DVec2| (lacking.max(DVec2::ZERO) / GROWTH).ceil() * GROWTH;
        let low = self.field.low - whole_steps(self.field.low - bounds.low);
        let high = self.field.high + whole_steps(bounds.high - self.field.high);
        if (high - low).max_element() <= *SIDES.end() {
            self.set_field(Bounds { low, high });
        }
    }

    /// Rock that fills the field goes on filling it.
    pub fn set_field(&mut self, field: Bounds) {
        let old = self.field;
        if field != old && self.is_underground() {
            let stretched = |point: DVec2| {
                let by_low = DVec2::select(point.cmplt(old.low), field.low - old.low, DVec2::ZERO);
                point + DVec2::select(point.cmpgt(old.high), field.high - old.high, by_low)
            };
            let sticks_out = |block: &Piece| block.points.iter().any(|&corner| !old.contains(corner));
            let blocks = self.pieces_of(PieceKind::Block).filter(|(_, block)| sticks_out(block));
            for id in blocks.map(|(id, _)| id).collect::<Vec<_>>() {
                self.change(id, |block| block.points.iter_mut().for_each(|corner| *corner = stretched(*corner)));
            }
        }
        self.field = field;
    }

    /// Whether rock fills the field. One of its corners may be open, as the way in.
    fn is_underground(&self) -> bool {
        let is_rock = |corner: &DVec2| self.pieces_of(PieceKind::Block).any(|(_, block)| block.covers(*corner));
        self.field.grown(-1.0).corners().into_iter().filter(is_rock).count() >= 3
    }

    /// Takes a passage of this `width` out of the blocks. If that meets none in an open field, the field is
    /// first filled with rock.
    pub fn carve(&mut self, stroke: &[DVec2], width: f64) {
        let (passage, room) = (Passage::along(stroke, width), Bounds::of(stroke.iter().copied()).grown(0.7 * width));
        self.make_room_for(room.grown(BANK));
        if self.cut(&passage, room) || self.is_underground() {
            return;
        }
        let rock = self.field.grown(ROCK_BEYOND_THE_FIELD).corners();
        for corners in passage.cut_from(&rock).unwrap_or_default() {
            self.add(Piece::new(PieceKind::Block, corners));
        }
        // If the new rock has buried the start, the start moves to where the stroke began.
        let is_buried = self.pieces_of(PieceKind::Block).any(|(_, block)| block.covers(self.start().centre()));
        if let Some(&mouth) = stroke.first().filter(|_| is_buried) {
            self.add(Piece::new(PieceKind::Start, vec![mouth]));
        }
    }

    /// Cuts a passage that lies within `room` out of the blocks. Returns whether it met any block.
    fn cut(&mut self, passage: &Passage, room: Bounds) -> bool {
        let near = self.pieces_of(PieceKind::Block).filter(|(_, block)| block.bounds().overlaps(room));
        let cuts: Vec<_> = near.filter_map(|(id, block)| Some((id, passage.cut_from(&block.points)?))).collect();
        let (has_met_one, mut gone) = (!cuts.is_empty(), BTreeSet::new());
        for (id, parts) in cuts {
            let mut parts = parts.into_iter();
            match parts.next() {
                Some(first) => self.change(id, |block| block.points = first),
                None => _ = gone.insert(id),
            }
            parts.for_each(|corners| _ = self.add(Piece::new(PieceKind::Block, corners)));
        }
        self.remove(|id| gone.contains(&id));
        has_met_one
    }

    /// A copy of the course that starts at `point`, without the targets that come before that.
    pub fn starting_at(&self, point: DVec2) -> Self {
        let targets = self.targets();
        let stops: Vec<_> =
            [self.start().centre()].into_iter().chain(targets.iter().map(|(_, target)| target.centre())).collect();
        let distance = |&leg: &usize| Segment::new(stops[leg], stops[leg + 1], 0.0).nearest(point).distance(point);
        let nearest_leg = (0..targets.len()).min_by(|one, other| distance(one).total_cmp(&distance(other)));
        let passed = nearest_leg.filter(|_| !self.any_order).unwrap_or(0);
        let passed: BTreeSet<PieceId> = targets[..passed].iter().map(|&(id, _)| id).collect();

        let mut draft = self.clone();
        draft.remove(|id| passed.contains(&id));
        draft.add(Piece::new(PieceKind::Start, vec![point]));
        draft
    }
}
