//! A course that is being edited: the text that was opened, and its pieces as they are now.
//!
//! An edit changes only the pieces, which is quick however long the text is. [`Draft::text`] then has toml_edit put
//! the differences into that text, so all else in it stays as it was typed. Clones share whatever they have in
//! common, so the editor's history is simply a list of drafts.

mod field;
mod lists;
mod piece;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use piece::Piece;

use super::{PieceId, PieceKind, Property};
use crate::geometry::Bounds;
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    opened_text: Arc<str>,
    /// The name and the hint are empty if the text has none.
    pub name: String,
    pub hint: String,
    pub any_order: bool,
    /// A file's field starts at the origin. This one can grow to the left and upward too, while the pieces stay
    /// where they are. Only the text has them shifted.
    pub field: Bounds,
    /// One list for each kind, in the order of [`PieceKind::ALL`]. There is always exactly one start.
    lists: [Arc<Vec<Arc<Piece>>>; PieceKind::ALL.len()],
}

impl crate::files::draft_file::Editable for Draft {
    const NOUN: &str = "course";

    fn parse(path: &Path, text: &str) -> Result<Self> {
        Self::parse(path, text)
    }

    fn blank(name: &str) -> Result<Self> {
        Self::blank(name)
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn text(&self) -> Result<String> {
        Self::text(self)
    }
}

impl Draft {
    pub fn count(&self, kind: PieceKind) -> usize {
        self.lists[kind as usize].len()
    }

    pub fn piece(&self, id: PieceId) -> Option<&Piece> {
        self.lists[id.kind as usize].get(id.index).map(Arc::as_ref)
    }

    pub fn start(&self) -> &Piece {
        &self.lists[PieceKind::Start as usize][0]
    }

    pub fn pieces_of(&self, kind: PieceKind) -> impl Iterator<Item = (PieceId, &Piece)> {
        self.lists[kind as usize]
            .iter()
            .enumerate()
            .map(move |(index, piece)| (PieceId { kind, index }, piece.as_ref()))
    }

    pub fn pieces(&self) -> impl Iterator<Item = (PieceId, &Piece)> {
        PieceKind::ALL.into_iter().flat_map(|kind| self.pieces_of(kind))
    }

    fn list_mut(&mut self, kind: PieceKind) -> &mut Vec<Arc<Piece>> {
        Arc::make_mut(&mut self.lists[kind as usize])
    }

    pub fn change(&mut self, id: PieceId, change: impl FnOnce(&mut Piece)) {
        if let Some(piece) = self.list_mut(id.kind).get_mut(id.index) {
            change(Arc::make_mut(piece));
        }
    }

    /// Adds a piece at the end of its list. Adding a start moves the existing start instead.
    pub fn add(&mut self, piece: Piece) -> PieceId {
        let kind = piece.kind;
        if kind == PieceKind::Start {
            self.change(PieceId::START, |start| {
                start.points = piece.points;
                start.numbers.extend(piece.numbers);
            });
        } else {
            self.list_mut(kind).push(Arc::new(Piece { index_in_text: None, ..piece }));
        }
        PieceId { kind, index: self.count(kind) - 1 }
    }

    /// The start stays whatever `goes` says.
    pub fn remove(&mut self, goes: impl Fn(PieceId) -> bool) {
        let gates_that_go: Vec<_> = self.pieces_of(PieceKind::Gate).map(|(id, _)| id).filter(|&id| goes(id)).collect();
        for kind in PieceKind::ALL.into_iter().filter(|&kind| kind != PieceKind::Start) {
            if self.pieces_of(kind).any(|(id, _)| goes(id)) {
                let mut indices = 0..;
                self.list_mut(kind).retain(|_| indices.next().is_some_and(|index| !goes(PieceId { kind, index })));
            }
        }
        // A dock stays between the same gates.
        for index in (0..self.count(PieceKind::Dock)).filter(|_| !gates_that_go.is_empty()) {
            self.change(PieceId { kind: PieceKind::Dock, index }, |dock| {
                if let Some(after) = dock.numbers.get_mut(&Property::AfterGate) {
                    *after -= gates_that_go.partition_point(|gate| (gate.index as f64) < *after) as f64;
                }
            });
        }
    }

    /// Moves a piece to another index in its list, or to the end if the index is too large.
    pub fn reorder(&mut self, id: PieceId, index: usize) -> PieceId {
        let list = self.list_mut(id.kind);
        let piece = list.remove(id.index);
        let index = index.min(list.len());
        list.insert(index, piece);
        PieceId { index, ..id }
    }

    /// Moves the last gate, so that it is flown just before the target with this index among the others.
    pub fn move_last_gate_before(&mut self, target: usize) -> PieceId {
        let gate = PieceId { kind: PieceKind::Gate, index: self.count(PieceKind::Gate).saturating_sub(1) };
        let others: Vec<_> = self.targets().into_iter().map(|(id, _)| id).filter(|&id| id != gate).collect();
        let (earlier, later) = others.split_at(target.min(others.len()));
        for &dock in later.iter().filter(|id| id.kind == PieceKind::Dock) {
            self.change(dock, |dock| _ = dock.numbers.entry(Property::AfterGate).and_modify(|after| *after += 1.0));
        }
        self.reorder(gate, earlier.iter().filter(|id| id.kind == PieceKind::Gate).count())
    }

    /// The gates and docks, in the order in which they are flown.
    pub fn targets(&self) -> Vec<(PieceId, &Piece)> {
        let gates_passed = |(id, piece): &(PieceId, &Piece)| match id.kind {
            PieceKind::Gate => (id.index + 1) as f64,
            _ => piece.number(Property::AfterGate).min(self.count(PieceKind::Gate) as f64),
        };
        let mut targets: Vec<_> = self.pieces_of(PieceKind::Gate).chain(self.pieces_of(PieceKind::Dock)).collect();
        targets.sort_by(|one, other| gates_passed(one).total_cmp(&gates_passed(other)));
        targets
    }
}
