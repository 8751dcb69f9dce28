//! Reads a course's text into a draft.

use super::{Draft, Piece};
use crate::files::course::entries::CourseFile;
use crate::files::course::kinds::PointsKey;
use crate::files::course::{PieceKind, read_rules};
use crate::files::text::at_line;
use crate::files::toml_file::Source;
use crate::geometry::Bounds;
use crate::world::Course;
use anyhow::Result;
use glam::DVec2;
use std::path::Path;
use std::sync::Arc;
use toml_edit::{Array, DocumentMut, Item, TableLike, Value};

const BLANK: &str = "\
# Made with deltaship's editor, which keeps any comments and layout that you add.
rules = 3
name = \"\"
size = [4800, 2240]
start = { at = [480, 1120] }
";

impl Draft {
    /// A draft that has a start and nothing else.
    pub fn blank(name: &str) -> Result<Self> {
        Ok(Self { name: name.into(), ..Self::parse(Path::new(name), BLANK)? })
    }

    /// A copy of a course, without its medal times and racing lines, which any edit would make wrong.
    pub fn copy_of(course: &Course, name: &str) -> Result<Self> {
        let mut document: DocumentMut = course.source.parse()?;
        document.retain(|key, _| !matches!(key, "medals" | "line" | "safe_line"));
        Ok(Self { name: name.into(), ..Self::parse(Path::new(name), &document.to_string())? })
    }

    /// The text must be shaped like a course, but need not be one that can be raced.
    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        let source = Source { path, text };
        read_rules(source)?;
        let (file, document): (CourseFile, DocumentMut) = (source.parse()?, text.parse()?);
        let mut lists: [Arc<Vec<Arc<Piece>>>; _] = Default::default();
        for kind in PieceKind::ALL {
            let key = kind.key_in_file();
            let pieces = document.get(&key).map_or(Some(Vec::new()), |item| pieces_in(item, kind));
            let line = || text.lines().position(|line| line.contains(&key)).unwrap_or(0) as u64 + 1;
            let pieces = pieces.ok_or_else(|| {
                at_line(path, line(), format!("the editor needs `{key}` written with its keys, in braces"))
            })?;
            let placed = |(index, piece)| Arc::new(Piece { index_in_text: Some(index), ..piece });
            lists[kind as usize] = Arc::new(pieces.into_iter().enumerate().map(placed).collect());
        }
        Ok(Self {
            opened_text: text.into(),
            name: file.name.unwrap_or_default(),
            hint: file.hint,
            any_order: document.get("order").and_then(Item::as_str) == Some("any"),
            field: Bounds { low: DVec2::ZERO, high: file.size.map_or(Course::ONE_SCREEN, |size| size.get_ref().0) },
            lists,
        })
    }
}

fn pieces_in(item: &Item, kind: PieceKind) -> Option<Vec<Piece>> {
    match item {
        _ if kind == PieceKind::Start => Some(vec![piece_in_table(item.as_table_like()?, kind)?]),
        Item::ArrayOfTables(tables) => tables.iter().map(|table| piece_in_table(table, kind)).collect(),
        _ => {
            let piece_in = |value: &Value| match value {
                Value::Array(points) if kind.points_key() == PointsKey::Itself => {
                    Some(Piece::new(kind, points_in(points)?))
                }
                _ => piece_in_table(value.as_inline_table()?, kind),
            };
            item.as_array()?.iter().map(piece_in).collect()
        }
    }
}

fn piece_in_table(table: &dyn TableLike, kind: PieceKind) -> Option<Piece> {
    let value = |key: &str| table.get(key).and_then(Item::as_value);
    let points = match kind.points_key() {
        PointsKey::List(key) => points_in(value(key)?.as_array()?)?,
        PointsKey::At | PointsKey::Itself => vec![point_in(value("at")?)?],
    };
    let numbers = kind.properties().iter().filter_map(|&property| Some((property, number_in(value(property.key())?)?)));
    let arrow = kind.arrow_key().and_then(value).and_then(point_in).unwrap_or_default();
    Some(Piece { arrow, numbers: numbers.collect(), ..Piece::new(kind, points) })
}

fn points_in(points: &Array) -> Option<Vec<DVec2>> {
    points.iter().map(point_in).collect()
}

pub fn point_in(value: &Value) -> Option<DVec2> {
    let pair = value.as_array()?;
    Some(DVec2::new(number_in(pair.get(0)?)?, number_in(pair.get(1)?)?))
}

pub fn number_in(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}
