//! Remembers where the player's copy of each song is. That is kept apart from the track files, which may be shared.

use super::text::read_text;
use super::write::{self, cannot_write};
use crate::music::Outline;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Deserialize, Serialize)]
struct Copy {
    file: PathBuf,
}

/// Each song has a small file of its own, so that two games never write the same one.
fn path_for(outline: &Outline, tracks_folder: &Path) -> PathBuf {
    tracks_folder.join("song-files").join(format!("{:08x}.toml", outline.checksum()))
}

pub fn recall(outline: &Outline, tracks_folder: &Path) -> Option<PathBuf> {
    Some(toml::from_str::<Copy>(&read_text(&path_for(outline, tracks_folder), 1).ok()?).ok()?.file)
}

pub fn remember(outline: &Outline, tracks_folder: &Path, audio_file: &Path) -> Result<()> {
    let (path, file) = (path_for(outline, tracks_folder), std::path::absolute(audio_file)?);
    if recall(outline, tracks_folder).as_ref() == Some(&file) {
        return Ok(());
    }
    std::fs::create_dir_all(path.parent().unwrap_or(&path)).with_context(|| cannot_write(&path))?;
    write::replace(&path, toml::to_string(&Copy { file })?.as_bytes())
}
