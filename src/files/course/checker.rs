//! Collects the mistakes in a course. A file is refused for its first, and the editor shows them all.

use super::entries::{List, numbered};
use super::pieces::Checked;
use super::{PieceId, PieceKind};
use crate::files::toml_file::Source;
use std::ops::Range;
use std::path::Path;
use toml::Spanned;

#[derive(Clone, Debug)]
pub struct Mistake {
    /// The piece that is wrong, or `None` if the mistake is in the course as a whole.
    pub piece: Option<PieceId>,
    pub words: String,
    /// The range of bytes in the course's text where the mistake is.
    span: Range<usize>,
}

impl Mistake {
    /// Makes a mistake that has no position in the course's text.
    pub fn new(piece: Option<PieceId>, words: String) -> Self {
        Self { piece, words, span: 0..0 }
    }

    pub fn error_in(&self, path: &Path, text: &str) -> anyhow::Error {
        Source { path, text }.error(self.span.clone(), &self.words)
    }
}

#[derive(Default)]
pub struct Checker {
    pub mistakes: Vec<Mistake>,
}

impl Checker {
    pub fn add(&mut self, piece: Option<PieceId>, span: Range<usize>, words: String) {
        self.mistakes.push(Mistake { piece, words, span });
    }

    /// Checks one entry that is not a piece, such as the field's size.
    pub fn one<Entry, T>(
        &mut self,
        name: &str,
        entry: &Spanned<Entry>,
        check: impl FnOnce(&Entry) -> Checked<T>,
    ) -> Option<T> {
        check(entry.get_ref()).map_err(|cause| self.add(None, entry.span(), format!("{name} {cause}"))).ok()
    }

    pub fn piece<Entry, T>(
        &mut self,
        id: PieceId,
        entry: &Spanned<Entry>,
        check: impl FnOnce(&Entry) -> Checked<T>,
    ) -> Option<T> {
        check(entry.get_ref()).map_err(|cause| self.add(Some(id), entry.span(), format!("{id} {cause}"))).ok()
    }

    /// The valid entries of a list that is not of pieces. It may have `most`.
    pub fn each<Entry, T>(
        &mut self,
        name: &str,
        most: usize,
        list: &List<Entry>,
        check: impl Fn(&Entry) -> Checked<T>,
    ) -> Vec<T> {
        if let Some((number, entry)) = numbered(list).nth(most) {
            self.add(None, entry.span(), format!("{name} {number} {}", too_many(most)));
        }
        numbered(list)
            .take(most)
            .filter_map(|(number, entry)| self.one(&format!("{name} {number}"), entry, &check))
            .collect()
    }

    /// The valid pieces of a list, which may have `most`.
    pub fn pieces<Entry, T>(
        &mut self,
        kind: PieceKind,
        most: usize,
        list: &List<Entry>,
        mut check: impl FnMut(&Entry) -> Checked<T>,
    ) -> Vec<T> {
        if let Some((_, entry)) = numbered(list).nth(most) {
            self.piece(PieceId { kind, index: most }, entry, |_| Err::<T, _>(too_many(most)));
        }
        let checked = |(number, entry): (usize, _)| self.piece(PieceId { kind, index: number - 1 }, entry, &mut check);
        numbered(list).take(most).filter_map(checked).collect()
    }
}

fn too_many(most: usize) -> String {
    format!("is too many: the most is {most}")
}
