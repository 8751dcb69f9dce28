//! What the settings screen keeps. It has a file of its own, since the game never rewrites the
//! player's `settings.toml`. The lines are the same, so one reader serves both.

use super::settings::canonical;
use super::text::{at_line, read_even_if_damaged};
use super::write::{self, cannot_write};
use anyhow::{Context, Error, Result};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item, Value};

const HEADING: &str = "# Written by deltaship's settings screen. Flags and settings.toml win over it.\n";

pub fn default_path() -> Option<PathBuf> {
    Some(super::user_folders()?.config_dir().join("saved-settings.toml"))
}

/// The file's text with each line that is no TOML made a comment, and what was wrong with those.
/// One slip must not cost the other lines.
pub fn read(path: &Path) -> Result<(String, Vec<Error>)> {
    let text = read_even_if_damaged(path, 1)?;
    // A stray heading would swallow every line below it.
    let has_stray_table =
        |document: &DocumentMut| document.iter().any(|(name, item)| name != "keys" && !item.is_value());
    if text.parse().is_ok_and(|document| !has_stray_table(&document)) {
        return Ok((text, Vec::new()));
    }
    let (mut mended, mut problems, mut names) = (String::new(), Vec::new(), HashSet::new());
    for (line, number) in text.lines().zip(1..) {
        let cause = match line.parse::<DocumentMut>() {
            Ok(alone) if has_stray_table(&alone) => Some("this file has no such table".to_owned()),
            Ok(alone) if alone.iter().all(|(name, _)| names.insert(name.to_owned())) => None,
            Ok(_) => Some("this is already set above".to_owned()),
            Err(error) => Some(error.message().to_owned()),
        };
        if let Some(cause) = cause {
            problems.push(at_line(path, number, format!("{cause}; the line is left out")));
            mended += "# ";
        }
        // TOML allows no control character, not even in a comment.
        mended.extend(line.chars().map(|letter| if letter.is_control() { ' ' } else { letter }));
        mended += "\n";
    }
    Ok((mended, problems))
}

/// Sets one value. Other lines stay as they are, whether another game or a newer version wrote them.
pub fn save(path: &Path, name: &str, mut value: Value) -> Result<()> {
    edit(path, |document| {
        let mut is_set = false;
        for (_, item) in document.iter_mut().filter(|(spelling, _)| canonical(spelling) == name) {
            // The comment beside a value belongs to it.
            *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
            *item = Item::Value(value.clone());
            is_set = true;
        }
        if !is_set {
            document.insert(name, Item::Value(value));
        }
    })
}

/// Removes every line whose name `is_outdated`, and adds these `lines`.
pub fn replace_lines(path: &Path, is_outdated: impl Fn(&str) -> bool, lines: &[(String, String)]) -> Result<()> {
    edit(path, |document| {
        document.retain(|name, _| !is_outdated(&canonical(name)));
        lines.iter().for_each(|(name, text)| _ = document.insert(name, toml_edit::value(text)));
    })
}

fn edit(path: &Path, change: impl FnOnce(&mut DocumentMut)) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    std::fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
    // Another game must not write between this read and this write. A disk that has no locks is used without one.
    let lock = write::open(&folder.join(".lock"))?;
    lock.lock().ok();
    let old = if path.exists() { Some(read(path)?.0) } else { None };
    let mut document: DocumentMut = old.as_deref().unwrap_or_default().parse().with_context(|| cannot_write(path))?;
    change(&mut document);
    let heading = if old.is_none() { HEADING } else { "" };
    write::replace(path, format!("{heading}{document}").as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The file after the volume was set to a half, and the problems that it had before.
    fn after_saving(old: &str) -> (String, Vec<String>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved.toml");
        std::fs::write(&path, old).unwrap();
        let problems = read(&path).unwrap().1.iter().map(Error::to_string).collect();
        save(&path, "volume", 0.5.into()).unwrap();
        (std::fs::read_to_string(path).unwrap(), problems)
    }

    #[test]
    fn a_bad_line_costs_no_other_line_and_is_kept_as_a_comment() {
        let (text, problems) = after_saving("a = [\nmusic = false\nvsync = fals\nmusic = true\nmotion = 'reduced'\n");
        assert_eq!(text, "# a = [\nmusic = false\n# vsync = fals\n# music = true\nmotion = 'reduced'\nvolume = 0.5\n");
        assert!(problems.len() == 3, "{problems:?}");
        assert!(problems[1].contains("saved.toml: line 3"), "{problems:?}");
        for (bad, kept) in [("[oops]", "# [oops]"), ("\0junk", "#  junk")] {
            assert_eq!(
                after_saving(&format!("{bad}\nmusic = false\n")).0,
                format!("{kept}\nmusic = false\nvolume = 0.5\n")
            );
        }
    }

    #[test]
    fn a_value_is_changed_in_its_place_however_its_name_is_spelled() {
        for name in ["volume", "\"volume\"", "'volume'", "Volume"] {
            let file = |volume| format!("# mine\n{name}  = {volume} # quiet\nvolUME = {volume}\n[keys]\nvolume = 9\n");
            assert_eq!(after_saving(&file(0.1)), (file(0.5), Vec::new()));
        }
    }
}
