//! The palette, and the piece that each of its tools makes of a click or a drag.

use super::handles::Handle;
use super::snap::Snap;
use crate::files::course::draft::Piece;
use crate::files::course::{PieceKind, Property};
use crate::geometry::{Bounds, Segment};
use glam::DVec2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Select,
    Brush,
    Draw(PieceKind),
    /// The next click starts a flight there.
    FlyFrom,
}

impl Tool {
    pub fn palette() -> impl Iterator<Item = Self> + Clone {
        [Self::Select, Self::Brush].into_iter().chain(PieceKind::ALL.map(Self::Draw))
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Select => "select",
            Self::Brush => "carve",
            Self::Draw(PieceKind::Pane) => "glass",
            Self::Draw(kind) => kind.name(),
            Self::FlyFrom => "Fly from…",
        }
    }

    pub fn instruction(self) -> &'static str {
        match self {
            Self::Select => {
                "Click a piece, and drag it or its handles. Drag the ground to look around; scroll to zoom."
            }
            Self::Brush => {
                "Drag from the ship to draw a tunnel for it to fly through. Rock fills in around the tunnel."
            }
            Self::FlyFrom => "Click where the ship is to start.",
            Self::Draw(kind) => match kind {
                PieceKind::Start => "Click where the ship starts. Drag to turn it.",
                PieceKind::Gate => {
                    "Click in a passage, or drag a line. The ship must touch each gate, and the last is the finish."
                }
                PieceKind::Wall => "Drag a line. Or click corner after corner, and the last one twice.",
                PieceKind::Block => "Drag a box. Or click corner after corner, and the first one again.",
                PieceKind::Pane => "Click in a passage, or drag a line. Only a ship that is large enough breaks glass.",
                PieceKind::Wind => "Drag a box the way that it is to blow. The wider the ship, the more it is pushed.",
                PieceKind::Slider => "Drag a line for a wall that slides to and fro. Its arrow is how far it goes.",
                PieceKind::Spinner => "Drag from the middle to the tip of a wall that spins.",
                PieceKind::Ball => "Drag from where the ball starts, the way that it is to fly.",
                PieceKind::Dock => "Click for an outline that the ship must fit. Drag to turn it.",
            },
        }
    }
}

/// Makes a new piece through these points, with default numbers that make it worth flying.
pub fn piece_through(kind: PieceKind, points: Vec<DVec2>) -> Piece {
    let way = points.last().zip(points.first()).map_or(DVec2::X, |(last, first)| last - first);
    let mut piece = Piece::new(kind, points);
    match kind {
        PieceKind::Pane => piece.set(Property::Scale, 2.5),
        PieceKind::Wind => piece.arrow = DVec2::new(160.0, 0.0),
        PieceKind::Slider => {
            piece.arrow = way;
            piece.set(Property::Period, 2.0);
        }
        PieceKind::Spinner => piece = piece.with(Property::Length, 280.0).with(Property::Speed, 90.0),
        PieceKind::Ball => {
            piece.arrow = DVec2::splat(120.0);
            piece.set(Property::Radius, 20.0);
        }
        _ => {}
    }
    piece
}

/// `gap` is the line across the passage that was clicked in, if it was in one.
pub fn clicked(kind: PieceKind, at: DVec2, gap: Option<Segment>) -> Piece {
    let [a, b] = gap.map_or([at - DVec2::Y * 120.0, at + DVec2::Y * 120.0], |gap| [gap.a, gap.b]);
    let points = match kind {
        PieceKind::Gate | PieceKind::Pane => vec![a.round(), b.round()],
        // A new slider covers one half of the passage, and slides over to the other.
        PieceKind::Slider => vec![a.round(), a.midpoint(b).round()],
        _ => vec![at],
    };
    piece_through(kind, points)
}

/// `None` if the drag is too short to make one.
pub fn dragged(kind: PieceKind, from: DVec2, to: DVec2, snap: Snap) -> Option<Piece> {
    let with_handle = |handle: Handle| {
        let mut piece = piece_through(kind, vec![from]);
        handle.drag(&mut piece, to, snap);
        Some(piece)
    };
    match kind {
        PieceKind::Start | PieceKind::Dock => with_handle(Handle::Nose),
        PieceKind::Spinner => with_handle(Handle::Tip),
        PieceKind::Ball => with_handle(Handle::Arrow),
        PieceKind::Block | PieceKind::Wind => {
            let (corners, way) = (Bounds::of([from, snap.point(to)]).corners(), snap.point(to) - from);
            let mut piece = piece_through(kind, corners.into());
            let along_the_longer_side = if way.x.abs() >= way.y.abs() { DVec2::X } else { DVec2::Y } * way.signum();
            piece.arrow = along_the_longer_side * piece.arrow.length();
            (way.abs().min_element() >= 1.0).then_some(piece)
        }
        PieceKind::Gate | PieceKind::Wall | PieceKind::Pane | PieceKind::Slider => {
            Some(snap.line(from, to)).filter(|&end| end != from).map(|end| piece_through(kind, vec![from, end]))
        }
    }
}
