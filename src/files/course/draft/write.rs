//! Writes a draft as text. A value is rewritten only where it differs from the one that is there.

use super::lists::{self, Entry};
use super::read::{number_in, point_in};
use super::{Draft, Piece};
use crate::files::course::PieceKind;
use crate::files::course::kinds::PointsKey;
use crate::files::course::limits::Limits;
use crate::world::{Course, RaceRules};
use anyhow::Result;
use glam::DVec2;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};

impl Draft {
    /// The draft's text. This takes time in proportion to its length, so call it from a job.
    pub fn text(&self) -> Result<String> {
        let mut document: DocumentMut = self.opened_text.parse()?;
        let untouched = document.to_string();
        self.write_heading(&mut document);
        if self.field.low != DVec2::ZERO {
            shift_advice(&mut document, -self.field.low);
        }
        if let Some(start) = document.get_mut("start") {
            self.write_piece(start, self.start());
        }
        for kind in PieceKind::ALL.into_iter().filter(|&kind| kind != PieceKind::Start) {
            self.write_list(&mut document, kind);
        }
        // toml_edit tidies a few things of its own accord, such as the order of dotted keys.
        Ok(Some(document.to_string()).filter(|text| *text != untouched).unwrap_or_else(|| self.opened_text.to_string()))
    }

    /// The oldest that have all its pieces.
    fn rules_needed(&self) -> RaceRules {
        let (limits, corners) = (Limits::of(RaceRules::V2), |(_, piece): (_, &Piece)| piece.points.len());
        let has_more_rock = self.count(PieceKind::Block) > limits.blocks
            || self.pieces_of(PieceKind::Block).map(corners).max() > Some(limits.block_corners)
            || self.pieces_of(PieceKind::Block).map(corners).sum::<usize>() > limits.wall_pieces;
        if has_more_rock || self.field.size() != Course::ONE_SCREEN {
            return RaceRules::V3;
        }
        let of_pieces = PieceKind::ALL.into_iter().filter(|&kind| self.count(kind) > 0).map(PieceKind::rules);
        of_pieces.chain(self.any_order.then_some(RaceRules::V2)).max().unwrap_or(RaceRules::V1)
    }

    fn write_heading(&self, root: &mut Table) {
        let needed = self.rules_needed().number() as f64;
        if needed > root.get("rules").and_then(Item::as_value).and_then(number_in).unwrap_or(1.0) {
            set_number(value_at(root, "rules"), needed);
        }
        let order = if self.any_order { "any" } else { "listed" };
        for (key, text, usual) in
            [("name", self.name.as_str(), ""), ("hint", &self.hint, ""), ("order", order, "listed")]
        {
            if root.get(key).and_then(Item::as_str).unwrap_or(usual) != text {
                replace(value_at(root, key), text.into());
            }
        }
        if root.contains_key("size") || self.field.size() != Course::ONE_SCREEN {
            set_point(value_at(root, "size"), self.field.size());
        }
    }

    fn write_list(&self, document: &mut DocumentMut, kind: PieceKind) {
        let key = kind.key_in_file();
        if self.count(kind) > 0 && !document.contains_key(&key) {
            let mut after_a_blank_line = Key::new(&key);
            after_a_blank_line.leaf_decor_mut().set_prefix("\n");
            document.insert_formatted(&after_a_blank_line, Item::Value(Array::new().into()));
        }
        let entries: Vec<_> =
            self.pieces_of(kind).map(|(_, piece)| piece.index_in_text.map_or(Entry::New, Entry::Kept)).collect();
        let pieces = self.pieces_of(kind).map(|(_, piece)| piece);
        match document.get_mut(&key) {
            Some(Item::Value(Value::Array(array))) => {
                let is_a_list = kind.points_key() == PointsKey::Itself;
                lists::rearrange(
                    array,
                    &entries,
                    if is_a_list { Array::new().into() } else { InlineTable::new().into() },
                );
                for (value, piece) in array.iter_mut().zip(pieces) {
                    let mut item = Item::Value(std::mem::replace(value, false.into()));
                    self.write_piece(&mut item, piece);
                    *value = item.into_value().unwrap_or_else(|_| false.into());
                }
            }
            Some(Item::ArrayOfTables(tables)) => {
                let comments = rearrange_tables(tables, &entries);
                tables.iter_mut().zip(pieces).for_each(|(table, piece)| self.write_table(table, piece));
                let trailing = document.trailing().as_str().unwrap_or_default().to_owned() + &comments;
                document.set_trailing(trailing);
            }
            _ => {}
        }
    }

    fn write_piece(&self, item: &mut Item, piece: &Piece) {
        if let Some(table) = item.as_table_like_mut() {
            let keys_before = table.len();
            self.write_table(table, piece);
            // The space before the closing brace belongs to what was the last value.
            if let Some(table) = item.as_inline_table_mut().filter(|table| table.len() > keys_before)
                && let Some((_, last)) = table.iter_mut().nth(keys_before.wrapping_sub(1))
                && lists::raw(last.decor().suffix()) == " "
            {
                last.decor_mut().set_suffix("");
            }
        } else if let Some(value) = item.as_value_mut() {
            self.write_points(value, piece);
        }
    }

    fn write_table(&self, table: &mut dyn TableLike, piece: &Piece) {
        match piece.kind.points_key() {
            PointsKey::List(key) => self.write_points(value_at(table, key), piece),
            PointsKey::At | PointsKey::Itself => set_point(value_at(table, "at"), piece.centre() - self.field.low),
        }
        if let Some(key) = piece.kind.arrow_key() {
            set_point(value_at(table, key), piece.arrow);
        }
        for (property, &number) in &piece.numbers {
            set_number(value_at(table, property.key()), number);
        }
    }

    fn write_points(&self, value: &mut Value, piece: &Piece) {
        if value.as_array().is_none_or(|points| points.len() != piece.points.len()) {
            let points = lists::in_rows(piece.points.len(), value);
            replace(value, points.into());
        }
        for (value, &point) in value.as_array_mut().into_iter().flat_map(Array::iter_mut).zip(&piece.points) {
            set_point(value, point - self.field.low);
        }
    }
}

/// Rebuilds a list of tables from these `entries`. Returns the comments of the removed tables, as lines.
fn rearrange_tables(tables: &mut ArrayOfTables, entries: &[Entry]) -> String {
    let mut old: Vec<_> = std::mem::take(tables).into_iter().map(Some).collect();
    for entry in entries {
        tables.push(entry.take_from(&mut old).unwrap_or_default());
    }
    let text_of = |table: Table| {
        let [before, after] = [table.decor().prefix(), table.decor().suffix()].map(lists::raw);
        format!("{before}\n{after}\n{table}")
    };
    old.into_iter()
        .flatten()
        .flat_map(|table| lists::comments_in(&text_of(table)))
        .map(|comment| comment + "\n")
        .collect()
}

/// Moves the racing lines and the docks' `via` points, which the editor does not show.
fn shift_advice(root: &mut Table, by: DVec2) {
    let shift = |point: &mut Value| set_point(point, point_in(point).unwrap_or_default() + by);
    for (list, key) in [("line", "at"), ("safe_line", "at"), ("docks", "via")] {
        let tables: Vec<&mut dyn TableLike> = match root.get_mut(list) {
            Some(Item::ArrayOfTables(tables)) => tables.iter_mut().map(|table| table as _).collect(),
            Some(Item::Value(Value::Array(array))) => {
                array.iter_mut().filter_map(|value| Some(value.as_inline_table_mut()? as _)).collect()
            }
            _ => continue,
        };
        for value in tables.into_iter().filter_map(|table| table.get_mut(key)?.as_value_mut()) {
            match value {
                Value::Array(points) if key == "via" => points.iter_mut().for_each(shift),
                point => shift(point),
            }
        }
    }
}

/// If the table has none there, it gets one that is no number, no point and no list.
fn value_at<'a>(table: &'a mut dyn TableLike, key: &str) -> &'a mut Value {
    let item = table.entry(key).or_insert(Item::None);
    if !item.is_value() {
        *item = Item::Value(false.into());
    }
    match item {
        Item::Value(value) => value,
        _ => unreachable!("it has just been made a value"),
    }
}

/// The spaces and comments around the old value stay.
fn replace(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

fn set_number(value: &mut Value, number: f64) {
    // Adding up decimal fractions leaves a tail of digits that nobody meant.
    let tidy = (number * 1e6).round() / 1e6;
    if number_in(value).is_none_or(|old| old != number && old != tidy) {
        let is_whole = tidy.fract() == 0.0 && tidy.abs() < 1e15;
        replace(
            value,
            if is_whole {
                (tidy as i64).into()
            } else if tidy.is_finite() {
                tidy.into()
            } else {
                number.into()
            },
        );
    }
}

fn set_point(value: &mut Value, point: DVec2) {
    if point_in(value).is_none() {
        replace(value, Array::from_iter([0, 0]).into());
    }
    for (value, number) in value.as_array_mut().into_iter().flat_map(Array::iter_mut).zip(point.to_array()) {
        set_number(value, number);
    }
}
