//! Writes a sheet into the text of a track file. Only what has changed is written, so comments and layout survive.

use super::moves::KEYS;
use super::{Sheet, SheetMove, SheetPart, SongInfo};
use crate::geometry::Pose;
use crate::music::Clarity;
use crate::world::track::{Difficulty, WallSpacing};
use anyhow::{Context, Result};
use std::fmt::Display;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value, value};

const TIMES_PER_LINE: usize = 12;

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// An array with one of these on each line.
fn lines(items: impl Iterator<Item = String>) -> String {
    format!("[\n{}]", String::from_iter(items.map(|item| format!("    {item},\n"))))
}

/// A number to four decimal places, which for a time is a tenth of a millisecond.
fn rounded(number: f64) -> String {
    ((number * 1e4).round() / 1e4 + 0.0).to_string()
}

fn pose_text(Pose { position, rotation, scale, skew_x, skew_y }: Pose) -> String {
    let twists = [("scale", scale), ("rotation", rotation), ("skew_x", skew_x), ("skew_y", skew_y)];
    let twists = twists.iter().filter(|(_, value)| *value != 0.0).map(|(name, value)| format!("{name} = {value}"));
    format!("{{ at = [{}, {}], {} }}", position.x, position.y, list(twists))
}

fn move_text(SheetMove { spec, notes }: &SheetMove) -> String {
    let names = KEYS.iter().filter(|(_, key)| spec.keys.has(*key)).map(|(name, _)| format!("{name:?}"));
    let keys = [
        spec.keys.moves().then(|| format!("keys = [{}]", list(names))),
        Some(format!("beats = {}", spec.beats)),
        match spec.walls {
            WallSpacing::Rest => None,
            WallSpacing::One(beats) => Some(format!("wall_at = {beats}")),
            WallSpacing::Stream(count) => Some(format!("wall_every = {}", rounded(spec.beats / f64::from(count)))),
        },
        spec.from.map(|pose| format!("from = {}", pose_text(pose))),
        notes.as_ref().map(|notes| format!("notes = {}", Value::from(notes))),
    ];
    format!("{{ {} }}", list(keys.into_iter().flatten()))
}

/// Keys with the text of their values. A key that is left out has `None`.
type Keys = Vec<(&'static str, Option<String>)>;

fn text_of(words: &str) -> Option<String> {
    Some(Value::from(words).to_string())
}

fn keys_of_track(sheet: &Sheet) -> Keys {
    let times = |times: &[f64]| lines(times.chunks(TIMES_PER_LINE).map(|line| list(line.iter().copied().map(rounded))));
    vec![
        ("name", text_of(&sheet.name)),
        ("tempo", Some(rounded(sheet.tempo.beats_per_minute))),
        ("swing", (sheet.tempo.swing != 0.5).then(|| rounded(sheet.tempo.swing))),
        ("lead_in", (sheet.lead_in > 0.0).then(|| rounded(sheet.lead_in))),
        ("beat_times", sheet.tempo.beat_times.as_deref().map(times)),
    ]
}

fn keys_of_recording(song: &SongInfo) -> Keys {
    let clarity = match song.clarity {
        Clarity::Clear => "clear",
        Clarity::Unsure => "unsure",
        Clarity::None => "none",
    };
    vec![
        ("title", text_of(&song.tags.title)),
        ("artist", text_of(&song.tags.artist)),
        ("file", text_of(&song.file_name)),
        ("beat", text_of(clarity)),
        ("first_beat", Some(rounded(song.first_beat))),
        ("beats_per_bar", Some(song.beats_per_bar.to_string())),
        ("outline", Some(format!("'''\n{}'''", song.outline))),
    ]
}

fn keys_of_part(part: &SheetPart) -> Keys {
    let moves = |difficulty: Difficulty| {
        Some(&part.moves[difficulty as usize]).filter(|it| !it.is_empty()).map(|it| lines(it.iter().map(move_text)))
    };
    let recorded = list(part.recorded.iter().map(|difficulty| format!("{:?}", difficulty.name())));
    vec![
        ("name", text_of(&part.name)),
        ("energy", Some(format!("{:.2}", part.energy))),
        ("theme", part.theme.map(|theme| theme.to_string())),
        ("left_out", part.is_left_out.then(|| "true".into())),
        ("recorded", (!recorded.is_empty()).then(|| format!("[{recorded}]"))),
        ("easy", moves(Difficulty::Easy)),
        ("moves", moves(Difficulty::Normal)),
        ("hard", moves(Difficulty::Hard)),
    ]
}

/// The comments in a stretch of TOML, each on a line of its own.
fn comments_in(text: &str) -> String {
    // A sharp in a string of notes is no comment, and has an odd number of quotes before it.
    let starts_comment = |line: &str, index: usize| line[..index].matches(['"', '\'']).count().is_multiple_of(2);
    let comment = |line: &str| {
        line.match_indices('#')
            .find(|&(index, _)| starts_comment(line, index))
            .map(|(index, _)| format!("{}\n", &line[index..]))
    };
    text.lines().filter_map(comment).collect()
}

/// Sets each key whose value is not what it was `before`. The comments inside an old array move to the top of the new one.
fn update(table: &mut dyn TableLike, before: Option<Keys>, now: Keys) -> Result<()> {
    for (index, (key, text)) in now.into_iter().enumerate() {
        if before.as_ref().is_some_and(|before| before[index].1 == text) {
            continue;
        }
        let Some(mut text) = text else {
            table.remove(key);
            continue;
        };
        let old = table.get(key).and_then(Item::as_value).cloned();
        if let Some(old) = old.clone().filter(Value::is_array) {
            let comments = comments_in(&old.decorated("", "").to_string()).replace('\n', "\n    ");
            text = text.replacen("[\n    ", &format!("[\n    {comments}"), 1);
        }
        let mut new: Value = text.parse()?;
        *new.decor_mut() = old.map(|old| old.decor().clone()).unwrap_or_default();
        *table.entry(key).or_insert(Item::None) = value(new);
    }
    Ok(())
}

/// Tables are written in the order of their positions, which those that are copied or joined must take anew.
fn renumber(table: &mut Table, position: &mut isize) {
    *position += 1;
    table.set_position(Some(*position));
    for (_, item) in table.iter_mut() {
        item.as_table_mut().into_iter().for_each(|inner| renumber(inner, position));
        item.as_array_of_tables_mut()
            .into_iter()
            .flat_map(|it| it.iter_mut())
            .for_each(|inner| renumber(inner, position));
    }
}

impl Sheet {
    /// The text of this sheet. `text` is that of the sheet `before`, or else a start for a new file.
    pub fn written_over(&self, text: &str, before: Option<&Self>) -> Result<String> {
        let mut document: DocumentMut = text.parse()?;
        update(document.as_table_mut(), before.map(keys_of_track), keys_of_track(self))?;
        if let Some((table, song)) =
            document.get_mut("recording").and_then(Item::as_table_like_mut).zip(self.recording.as_ref())
        {
            update(table, before.and_then(|it| it.recording.as_ref()).map(keys_of_recording), keys_of_recording(song))?;
        }
        if before.is_none_or(|before| before.color != self.color) {
            let look = document.entry("look").or_insert(value(toml_edit::InlineTable::new())).as_table_like_mut();
            // The shadow follows from the colour, unless it is given.
            let keys = vec![("color", self.color.as_deref().and_then(text_of)), ("shadow", None)];
            update(look.context("`look` is not a table")?, None, keys)?;
        }
        if before.is_none_or(|before| before.parts != self.parts) {
            self.write_parts(&mut document, before)?;
        }
        Ok(document.to_string())
    }

    fn write_parts(&self, document: &mut DocumentMut, before: Option<&Self>) -> Result<()> {
        // An older game should say that the file is too new for it, and not that it has an unknown key.
        update(document.as_table_mut(), None, vec![("rules", Some("3".into()))])?;
        let old = document.remove("parts").and_then(|parts| parts.into_array_of_tables().ok()).unwrap_or_default();
        let mut tables = ArrayOfTables::new();
        for part in &self.parts {
            let first = part.origins.first().copied();
            let mut table = first.and_then(|index| old.get(index)).cloned().unwrap_or_default();
            let comments_of = |table: &Table| {
                let [prefix, suffix] = [table.decor().prefix(), table.decor().suffix()]
                    .map(|text| text.and_then(|text| text.as_str()).unwrap_or_default());
                comments_in(&format!("{prefix}{suffix}\n{table}"))
            };
            let joined: String =
                part.origins.iter().skip(1).filter_map(|&index| old.get(index)).map(comments_of).collect();
            if !joined.is_empty() {
                let prefix = table.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or("\n").to_owned();
                table.decor_mut().set_prefix(prefix + &joined);
            }
            let before = before.zip(first).map(|(before, index)| &before.parts[index]);
            update(&mut table, before.map(keys_of_part), keys_of_part(part))?;
            if before.is_some_and(|before| before.chords != part.chords) {
                let music = table.entry("music").or_insert(value(toml_edit::InlineTable::new())).as_table_like_mut();
                update(
                    music.context("`music` is not a table")?,
                    None,
                    vec![("chords", text_of(&part.chords.join(" ")))],
                )?;
            }
            tables.push(table);
        }
        document.insert("parts", Item::ArrayOfTables(tables));
        renumber(document.as_table_mut(), &mut -1);
        Ok(())
    }
}
