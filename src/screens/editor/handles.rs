//! What the pointer can take hold of: a piece, or one of the handles of the selected piece.

use super::snap::Snap;
use crate::files::course::draft::{Draft, Piece};
use crate::files::course::{PieceId, PieceKind, Property};
use crate::geometry::{Bounds, Polygon, Segment, carve};
use glam::DVec2;

/// How near the pointer must be, in units of the screen.
const REACH: f64 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Corner(usize),
    /// Halfway to the next corner. Dragging it makes a new one.
    After(usize),
    Arrow,
    /// The tip of a spinner.
    Tip,
    /// The handle in front of the start or of a dock, which turns it.
    Nose,
}

/// Returns each handle of a piece with its position. `size` is the draft's units to one unit of the screen.
pub fn handles_of(piece: &Piece, ship: &Polygon, size: f64) -> Vec<(Handle, DVec2)> {
    let (centre, mut handles) = (piece.centre(), Vec::new());
    match piece.kind {
        PieceKind::Start | PieceKind::Dock => {
            let forward = DVec2::from_angle((piece.number(Property::Rotation) - 90.0).to_radians());
            handles.push((Handle::Nose, centre + forward * (ship.reach(piece.pose()) + 36.0 * size)));
        }
        PieceKind::Spinner => handles.push((Handle::Tip, centre + piece.arm())),
        PieceKind::Ball => {}
        _ => handles.extend(piece.points.iter().enumerate().map(|(index, &corner)| (Handle::Corner(index), corner))),
    }
    handles.extend(piece.kind.arrow_key().map(|_| (Handle::Arrow, centre + piece.arrow)));
    if piece.kind.fewest_corners().is_some() {
        let edges =
            carve::edges(&piece.points).take(piece.points.len().saturating_sub(usize::from(!piece.kind.is_area())));
        let roomy = edges.enumerate().filter(|(_, edge)| edge.a.distance(edge.b) > 5.0 * REACH * size);
        handles.extend(roomy.map(|(index, edge)| (Handle::After(index), edge.a.midpoint(edge.b))));
    }
    handles
}

pub fn handle_at(point: DVec2, piece: &Piece, ship: &Polygon, size: f64) -> Option<Handle> {
    let near = handles_of(piece, ship, size).into_iter().filter(|(_, at)| at.distance(point) <= REACH * size);
    near.min_by(|one, other| one.1.distance(point).total_cmp(&other.1.distance(point))).map(|(handle, _)| handle)
}

impl Handle {
    /// Moves the handle to a point. Returns the index of the corner that has moved, if it was one.
    pub fn drag(self, piece: &mut Piece, to: DVec2, snap: Snap) -> Option<usize> {
        let way = to - piece.centre();
        match self {
            Self::Corner(index) => {
                let (old, count) = (*piece.points.get(index)?, piece.points.len());
                let neighbour = piece.points[if index == 0 { 1 % count } else { index - 1 }];
                let new = snap.line(neighbour, to);
                // The two ends of a seam are each two corners, which must stay together.
                let moves = |other: usize, corner: DVec2| other == index || (piece.kind.is_area() && corner == old);
                piece.points = piece
                    .points
                    .iter()
                    .enumerate()
                    .map(|(other, &corner)| if moves(other, corner) { new } else { corner })
                    .collect();
                return Some(index);
            }
            Self::After(index) => {
                piece.points.insert(index + 1, snap.line(*piece.points.get(index)?, to));
                return Some(index + 1);
            }
            Self::Arrow => piece.arrow = snap.line(DVec2::ZERO, way),
            Self::Tip => {
                piece.set(Property::Length, snap.point(DVec2::X * 2.0 * way.length()).x.max(1.0));
                piece.set(Property::Angle, snap.degrees(way));
            }
            Self::Nose => piece.set(Property::Rotation, snap.degrees(way.perp())),
        }
        None
    }
}

/// Rock that spans the field. It is the ground that the rest stands on, so a drag on it moves the view.
pub fn is_bedrock(piece: &Piece, draft: &Draft) -> bool {
    piece.kind == PieceKind::Block && piece.bounds().size().cmpgt(draft.field.size()).any()
}

/// A line that passes the point wins over an area that holds it, and a small area over a large one.
pub fn piece_at(point: DVec2, draft: &Draft, ship: &Polygon, size: f64) -> Option<PieceId> {
    let rank = |(id, piece): (PieceId, &Piece)| {
        let outline = piece.outline(ship);
        let bounds =
            Some(Bounds::of(outline.iter().copied())).filter(|bounds| bounds.grown(REACH * size).contains(point))?;
        let to_edges =
            outline.windows(2).map(|ends| Segment::new(ends[0], ends[1], 0.0).nearest(point).distance(point));
        let distance = to_edges.fold(outline[0].distance(point), f64::min) / size;
        let rank = match id.kind {
            // A gate's posts stand on the rock's edge.
            PieceKind::Block | PieceKind::Wind if distance <= REACH => REACH + distance,
            PieceKind::Start | PieceKind::Dock | PieceKind::Ball => distance.min(REACH),
            _ if distance <= REACH => distance,
            _ if piece.covers(point) && !is_bedrock(piece, draft) => 2.0 * REACH + bounds.size().length(),
            _ => return None,
        };
        Some((rank, id))
    };
    draft.pieces().filter_map(rank).min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, id)| id)
}
