//! Lists a folder for the file browser. A folder may be huge or on a slow disk, so this belongs in a job.

use super::text::cannot_read;
use anyhow::{Context, Result};
use directories::UserDirs;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The endings of the files that the game opens. It goes by their content, so it may open others too.
const KNOWN_ENDINGS: &[&str] = &["replay", "toml"];

/// The name of the place where the player keeps their songs.
pub const MUSIC: &str = "Music";

/// Items are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemKind {
    Folder,
    KnownFile,
    OtherFile,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item {
    pub kind: ItemKind,
    /// The name in lower case, for sorting and searching.
    pub key: String,
    pub name: OsString,
}

pub struct FolderListing {
    pub items: Vec<Item>,
    /// The index of the known file that was changed last, which is most likely the one that has just arrived.
    pub newest: Option<usize>,
}

/// Hidden files are left out.
pub fn list(folder: &Path) -> Result<FolderListing> {
    let item = |entry: std::fs::DirEntry| {
        let (name, path) = (entry.file_name(), entry.path());
        let is_known = |ending: &std::ffi::OsStr| {
            KNOWN_ENDINGS.iter().chain(crate::music::ENDINGS).any(|known| ending.eq_ignore_ascii_case(known))
        };
        let kind = match path.extension() {
            _ if path.is_dir() => ItemKind::Folder,
            Some(ending) if is_known(ending) => ItemKind::KnownFile,
            _ => ItemKind::OtherFile,
        };
        Item { kind, key: name.to_string_lossy().to_lowercase(), name }
    };
    let entries = std::fs::read_dir(folder).with_context(|| cannot_read(folder))?.flatten();
    let mut items: Vec<_> = entries.map(item).filter(|item| !item.key.starts_with('.')).collect();
    items.sort();
    let known = (0..items.len()).filter(|&index| items[index].kind == ItemKind::KnownFile);
    let newest =
        known.max_by_key(|&index| folder.join(&items[index].name).metadata().and_then(|it| it.modified()).ok());
    Ok(FolderListing { items, newest })
}

/// The folders that the browser offers to start from, with their names. Only those that exist are returned.
pub fn places() -> Vec<(String, PathBuf)> {
    let Some(user) = UserDirs::new() else { return Vec::new() };
    let usual = [("Downloads", user.download_dir()), ("Documents", user.document_dir()), (MUSIC, user.audio_dir())];
    let usual = usual.map(|(name, path)| (name.to_owned(), path.map_or(user.home_dir().join(name), PathBuf::from)));
    // Windows has no folder above its drives, so each of them is a place.
    let drives = ('C'..='Z').filter(|_| cfg!(windows)).map(|drive| (format!("{drive}:"), format!("{drive}:\\").into()));
    let all = usual.into_iter().chain([("Home".into(), user.home_dir().into())]).chain(drives);
    all.filter(|(_, path): &(_, PathBuf)| path.is_dir()).collect()
}
