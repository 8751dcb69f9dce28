//! Adding, removing and reordering the entries of a TOML list, without losing a comment.
//!
//! toml_edit counts all that stands between two entries as part of the second, even a comment at the end of the
//! first one's line. Here that comment goes with the entry that it is about.

use toml_edit::{Array, RawString, Value};

const NEW_LINE: &str = "\n    ";
const POINTS_IN_A_ROW: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    /// An entry that had this index in the old list.
    Kept(usize),
    New,
}

impl Entry {
    pub fn take_from<T>(self, old: &mut [Option<T>]) -> Option<T> {
        if let Self::Kept(index) = self { old.get_mut(index)?.take() } else { None }
    }
}

struct Slot {
    /// The line breaks, indent and comments that lead up to the value.
    before: String,
    value: Value,
    /// What follows its comma on the same line.
    after: String,
}

pub fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

/// A piece's entry has no strings, so each `#` starts a comment.
pub fn comments_in(text: &str) -> Vec<String> {
    text.lines().filter_map(|line| Some(line[line.find('#')?..].to_owned())).collect()
}

fn on_lines_of_their_own(comments: Vec<String>) -> String {
    comments.into_iter().map(|comment| format!("{NEW_LINE}{comment}")).collect()
}

/// Rebuilds the list from these `entries`. Each new one is a copy of `blank`, on a line of its own.
pub fn rearrange(array: &mut Array, entries: &[Entry], blank: Value) {
    if entries.iter().copied().eq((0..array.len()).map(Entry::Kept)) {
        return;
    }
    let (mut end_of_line, slots, mut closing) = take_apart(array);
    let mut slots: Vec<_> = slots.into_iter().map(Some).collect();
    let mut is_kept = vec![false; slots.len()];
    for entry in entries {
        if let Entry::Kept(index) = *entry {
            is_kept[index] = true;
        }
    }

    // What goes leaves its comments, and its line break, to the next that stays.
    let (mut left_comments, mut left_a_break) = (Vec::new(), false);
    for (slot, is_kept) in slots.iter_mut().flatten().zip(is_kept) {
        if is_kept {
            if (left_a_break || !left_comments.is_empty()) && !slot.before.contains('\n') {
                slot.before = NEW_LINE.into();
            }
            slot.before.insert_str(0, &on_lines_of_their_own(std::mem::take(&mut left_comments)));
            left_a_break = false;
        } else {
            left_comments.extend(comments_in(&format!("{}{}\n{}", slot.before, slot.value, slot.after)));
            left_a_break |= slot.before.contains('\n');
        }
    }

    let mut has_breaks = !left_comments.is_empty();
    for entry in entries {
        let new = || Slot { before: NEW_LINE.into(), value: blank.clone(), after: String::new() };
        let Slot { mut before, mut value, after } = entry.take_from(&mut slots).unwrap_or_else(new);
        if end_of_line.contains('#') && !before.contains('\n') {
            before = NEW_LINE.into();
        }
        has_breaks |= before.contains('\n');
        value.decor_mut().set_prefix(std::mem::replace(&mut end_of_line, after) + &before);
        array.push_formatted(value);
    }
    if (has_breaks || end_of_line.contains('#')) && !closing.contains('\n') {
        closing = "\n".into();
    }
    array.set_trailing_comma(closing.contains('\n'));
    array.set_trailing(end_of_line + &on_lines_of_their_own(left_comments) + &closing);
}

/// Empties the list. Returns the rest of its first line, its entries, and the text before its closing bracket.
fn take_apart(array: &mut Array) -> (String, Vec<Slot>, String) {
    let split = |gap: &str| {
        let (end_of_line, rest) = gap.split_at(gap.find('\n').unwrap_or(0));
        (end_of_line.to_owned(), rest.to_owned())
    };
    let mut values: Vec<_> = array.iter().cloned().collect();
    let mut last_gap = raw(Some(array.trailing())).to_owned();
    if let Some(last) = values.last_mut().filter(|_| !array.trailing_comma()) {
        last_gap.insert_str(0, raw(last.decor().suffix()));
        last.decor_mut().set_suffix("");
    }
    array.clear();

    let gaps: Vec<_> =
        values.iter().map(|value| split(raw(value.decor().prefix()))).chain([split(&last_gap)]).collect();
    let slot = |(mut value, gaps): (Value, &[(String, String)])| {
        value.decor_mut().set_prefix("");
        Slot { before: gaps[0].1.clone(), value, after: gaps[1].0.clone() }
    };
    (gaps[0].0.clone(), values.into_iter().zip(gaps.windows(2)).map(slot).collect(), split(&last_gap).1)
}

/// A list with room for `count` points, a few to a row. It ends with the comments from within the `old` one.
pub fn in_rows(count: usize, old: &Value) -> Array {
    let comments = comments_in(&old.clone().decorated("", "").to_string());
    let mut array = Array::from_iter(std::iter::repeat_n(false, count));
    if count > POINTS_IN_A_ROW || !comments.is_empty() {
        for first_in_row in array.iter_mut().step_by(POINTS_IN_A_ROW) {
            first_in_row.decor_mut().set_prefix(format!("{NEW_LINE}    "));
        }
        array.set_trailing_comma(true);
        array.set_trailing(on_lines_of_their_own(comments) + NEW_LINE);
    }
    array
}
