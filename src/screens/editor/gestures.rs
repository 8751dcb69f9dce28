//! What the pointer does on the map, from a press of its button to the release.

use super::document::Carving;
use super::handles::{Handle, handle_at, is_bedrock, piece_at};
use super::snap::{Snap, grid_step};
use super::tools::{self, Tool};
use super::{Editor, MAP};
use crate::files::course::draft::{Draft, Piece};
use crate::files::course::{PieceId, PieceKind};
use crate::geometry::{Bounds, Segment};
use crate::services::Services;
use crate::world::race::gap;
use glam::DVec2;
use std::collections::BTreeSet;

/// A press that moves less than this on the screen is a click.
const LEAST_DRAG: f64 = 5.0;
/// Near the edge of the map a drag moves the view, by up to so many units of the screen a second.
const EDGE_ZONE: f64 = 26.0;
const EDGE_SPEED: f64 = 520.0;
/// A click makes a gate or a pane across a passage of up to this width.
const WIDEST_PASSAGE: f64 = 1400.0;

/// What the pointer is doing. All points are in the draft's coordinates.
pub enum Gesture {
    /// `held` stays under the pointer. If it comes to no more than a click, that selects `under`.
    Pan {
        held: DVec2,
        under: Option<PieceId>,
    },
    SelectBox {
        from: DVec2,
    },
    Move {
        from: DVec2,
    },
    /// A handle of the selected piece is being dragged.
    Drag(Handle),
    Draw {
        kind: PieceKind,
        from: DVec2,
    },
    /// The only one that goes on between clicks.
    Corners {
        kind: PieceKind,
        corners: Vec<DVec2>,
    },
    Brush(Vec<DVec2>),
}

/// The keys that change what the pointer does.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Modifiers {
    pub goes_free: bool,
    pub selects_more: bool,
    pub pans: bool,
}

/// What a gesture makes of the draft and of the selection.
struct Outcome {
    draft: Draft,
    selected: BTreeSet<PieceId>,
    corner: Option<usize>,
}

impl Editor {
    pub(super) fn pointed_at(&self) -> DVec2 {
        self.sight.in_course(self.pointer)
    }

    pub(super) fn snap(&self) -> Snap {
        if self.snaps != self.modifiers.goes_free { Snap::Grid(grid_step(self.sight.zoom)) } else { Snap::Free }
    }

    pub(super) fn gap_under_pointer(&self, widest: f64) -> Option<Segment> {
        let review = self.document.review.as_ref()?;
        let (origin, course) = (review.draft.field.low, &review.entry.course);
        let point = Some(self.pointed_at() - origin)
            .filter(|&point| !course.blocks.iter().any(|block| block.contains(point)))?;
        Some(gap::across(point, &course.walls, widest)?.shifted(origin))
    }

    pub(super) fn press(&mut self, services: &mut Services) {
        let (at, size) = (self.pointed_at(), self.sight.zoom.recip());
        (self.pressed_at, self.has_dragged, self.shows_course_panel) = (self.pointer, false, false);
        if let Some(Gesture::Corners { kind, corners }) = &self.gesture {
            let (kind, was_one_click) = (*kind, corners.len() == 1);
            self.add_corner();
            if was_one_click && self.gesture.is_none() {
                self.gesture = Some(Gesture::Draw { kind, from: self.snap().point(at) });
            }
            return;
        }
        let handle = self.only_selected().and_then(|(_, piece)| handle_at(at, piece, &self.ship, size));
        self.gesture = match (self.tool, handle) {
            _ if self.modifiers.pans => Some(Gesture::Pan { held: at, under: None }),
            (Tool::FlyFrom, _) => {
                self.tool = Tool::Select;
                return self.fly(Some(at.round()), services);
            }
            // While drawing, a press on a corner starts the next piece there.
            (Tool::Select, Some(handle)) | (Tool::Draw(_), Some(handle @ (Handle::Arrow | Handle::Tip))) => {
                self.corner = if let Handle::Corner(index) = handle { Some(index) } else { None };
                Some(Gesture::Drag(handle))
            }
            (Tool::Select, None) => self.take_hold(at),
            (Tool::Brush, _) => Some(Gesture::Brush(vec![at])),
            (Tool::Draw(kind), _) => Some(Gesture::Draw { kind, from: self.snap().point(at) }),
        };
    }

    fn take_hold(&mut self, at: DVec2) -> Option<Gesture> {
        let (draft, size) = (self.document.draft.clone(), self.sight.zoom.recip());
        let under = piece_at(at, &draft, &self.ship, size);
        if self.modifiers.selects_more {
            return Some(Gesture::SelectBox { from: at });
        }
        let Some((id, piece)) = under.and_then(|id| Some((id, draft.piece(id)?))) else {
            return Some(Gesture::Pan { held: at, under });
        };
        if let Some(handle @ Handle::Corner(index)) =
            handle_at(at, piece, &self.ship, size).filter(|_| self.selected.len() <= 1)
        {
            self.select([id].into(), Some(index));
            return Some(Gesture::Drag(handle));
        }
        // A wind that fills the view would otherwise leave no ground to drag.
        let is_vast = piece.kind.is_area() && (piece.bounds().size() / size).cmpgt(MAP.size() * 0.8).all();
        if is_bedrock(piece, &draft) || (is_vast && !self.selected.contains(&id)) {
            return Some(Gesture::Pan { held: at, under });
        }
        if !self.selected.contains(&id) || self.selected.len() == 1 {
            self.select([id].into(), None);
        }
        Some(Gesture::Move { from: at })
    }

    fn add_corner(&mut self) {
        let (at, snap, near) = (self.pointed_at(), self.snap(), 10.0 / self.sight.zoom);
        let Some(Gesture::Corners { kind, corners }) = &mut self.gesture else { return };
        let (first, last) = (corners[0], corners[corners.len() - 1]);
        let is_at_last = at.distance(last) <= near || snap.line(last, at) == last;
        if !is_at_last && at.distance(first) > near {
            return corners.push(snap.line(last, at));
        }
        if !is_at_last && !kind.is_area() {
            corners.push(first);
        }
        self.end_corners();
    }

    /// Makes the piece, if it has enough corners.
    pub(super) fn end_corners(&mut self) {
        if let Some(Gesture::Corners { kind, corners }) = self.gesture.take()
            && Some(corners.len()) >= kind.fewest_corners()
        {
            self.accept(self.with_new(tools::piece_through(kind, corners)));
        }
        self.document.preview = None;
    }

    /// The pointer has moved with its button down. After a single click, that draws a piece as if the click had never been.
    pub(super) fn drag(&mut self) {
        self.follow_pointer();
        if let Some(Gesture::Corners { kind, corners }) = &self.gesture
            && corners.len() == 2
            && self.has_dragged
        {
            let from = self.snap().point(self.sight.in_course(self.pressed_at));
            self.gesture = Some(Gesture::Draw { kind: *kind, from });
        }
    }

    /// The pointer has moved, or the view under it.
    pub(super) fn follow_pointer(&mut self) {
        self.has_dragged |= self.pointer.distance(self.pressed_at) > LEAST_DRAG;
        let (at, size) = (self.pointed_at(), self.sight.zoom.recip());
        match &mut self.gesture {
            Some(Gesture::Pan { held, .. }) if self.has_dragged => self.sight.centre += *held - at,
            Some(Gesture::Brush(stroke)) if stroke.last().is_none_or(|last| last.distance(at) > 3.0 * size) => {
                stroke.push(at)
            }
            _ => {}
        }
        self.has_moved = true;
    }

    /// Runs once a frame. True while the view moves by itself.
    pub(super) fn update_gesture(&mut self, seconds: f64) -> bool {
        let inner = MAP.grown(-EDGE_ZONE);
        let push = ((self.pointer - self.pointer.clamp(inner.low, inner.high)) / EDGE_ZONE).clamp_length_max(1.0);
        let is_dragging =
            self.has_dragged && !matches!(self.gesture, None | Some(Gesture::Pan { .. } | Gesture::Corners { .. }));
        let scrolls = is_dragging && push != DVec2::ZERO;
        if scrolls {
            self.sight.centre += push * EDGE_SPEED * seconds / self.sight.zoom;
            self.follow_pointer();
        }
        if std::mem::take(&mut self.has_moved) {
            self.document.preview = self.outcome().map(|outcome| outcome.draft.into());
        }
        scrolls
    }

    pub(super) fn release(&mut self) {
        self.follow_pointer();
        let (at, outcome) = (self.pointed_at(), self.outcome());
        self.document.preview = None;
        match self.gesture.take() {
            Some(Gesture::Pan { under, .. }) if !self.has_dragged && !self.modifiers.pans => {
                self.select(under.into_iter().collect(), None)
            }
            Some(Gesture::SelectBox { from }) => self.select_within(Bounds::of([from, at])),
            Some(Gesture::Draw { kind, from }) if !self.has_dragged && kind.fewest_corners().is_some() => {
                self.gesture = Some(Gesture::Corners { kind, corners: vec![from] });
            }
            Some(Gesture::Draw { kind, from }) if !self.has_dragged => {
                self.accept(self.with_new(tools::clicked(kind, from, self.gap_under_pointer(WIDEST_PASSAGE))));
            }
            Some(Gesture::Brush(mut stroke)) => {
                stroke.push(at);
                let stroke = self.snap().stroke(&stroke, self.brush_width);
                self.document.carvings.push(Carving { stroke, width: self.brush_width });
            }
            Some(corners @ Gesture::Corners { .. }) => self.gesture = Some(corners),
            _ => outcome.into_iter().for_each(|outcome| self.accept(outcome)),
        }
    }

    pub(super) fn cancel_gesture(&mut self) {
        (self.gesture, self.document.preview) = (None, None);
    }

    /// A click adds the piece under it to the selection, or takes it out. A drag adds all that its box holds.
    fn select_within(&mut self, bounds: Bounds) {
        let (draft, mut selected) = (&self.document.draft, self.selected.clone());
        if self.has_dragged {
            let is_within = |piece: &Piece| piece.points.iter().all(|&point| bounds.contains(point));
            selected.extend(draft.pieces().filter(|(_, piece)| is_within(piece)).map(|(id, _)| id));
        } else if let Some(id) = piece_at(bounds.centre(), draft, &self.ship, self.sight.zoom.recip())
            && !selected.remove(&id)
        {
            selected.insert(id);
        }
        self.select(selected, None);
    }

    fn outcome(&self) -> Option<Outcome> {
        let (at, snap, mut corner) = (self.pointed_at(), self.snap(), None);
        let draft = match self.gesture.as_ref().filter(|_| self.has_dragged)? {
            &Gesture::Draw { kind, from } => return Some(self.with_new(tools::dragged(kind, from, at, snap)?)),
            &Gesture::Move { from } => self.with_changed(|piece| piece.shift(snap.line(DVec2::ZERO, at - from))),
            Gesture::Drag(handle) => self.with_changed(|piece| corner = handle.drag(piece, at, snap)),
            _ => return None,
        };
        Some(Outcome { draft, selected: self.selected.clone(), corner })
    }

    fn with_new(&self, piece: Piece) -> Outcome {
        let mut draft = Draft::clone(&self.document.draft);
        draft.make_room_for(piece.bounds());
        Outcome { selected: [draft.add(piece)].into(), draft, corner: None }
    }

    /// The draft with each selected piece changed, in a field that has grown to hold them.
    pub(super) fn with_changed(&self, mut change: impl FnMut(&mut Piece)) -> Draft {
        let mut draft = Draft::clone(&self.document.draft);
        let (field, mut needed) = (draft.field, Bounds::of([]));
        for &id in &self.selected {
            draft.change(id, |piece| {
                // Rock often reaches beyond the field, and is meant to.
                let was_inside = piece.points.iter().all(|&point| field.contains(point));
                change(piece);
                if was_inside || piece.kind != PieceKind::Block {
                    needed = piece.bounds().joined_with(needed);
                }
            });
        }
        draft.make_room_for(needed);
        draft
    }

    fn accept(&mut self, Outcome { draft, selected, corner }: Outcome) {
        self.document.commit(draft);
        self.select(selected, corner);
    }
}
