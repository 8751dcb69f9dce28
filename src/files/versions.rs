//! The versions that a file had before each visit to an editor. They are kept in the player's folder of
//! courses or tracks, as `earlier-versions/NAME-HASH/NUMBER.toml`, where the hash is that of the file's path.

use crate::files::write::{self, cannot_write, file_stem_for};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

pub struct Versions {
    folder: PathBuf,
}

impl Versions {
    pub fn of(file: &Path, players_folder: &Path) -> Self {
        let real_path = write::resolved(file);
        let stem = file_stem_for(&real_path.file_stem().unwrap_or_default().to_string_lossy());
        let hash = crc32fast::hash(real_path.as_os_str().as_encoded_bytes());
        Self { folder: players_folder.join("earlier-versions").join(format!("{stem}-{hash:08x}")) }
    }

    /// Gives all these versions to a file that has taken the place of theirs.
    pub fn move_to(&self, other: &Self) -> std::io::Result<()> {
        if self.folder.exists() && !other.folder.exists() { fs::rename(&self.folder, &other.folder) } else { Ok(()) }
    }

    /// The file of each version, the oldest first.
    pub fn paths(&self) -> Vec<PathBuf> {
        crate::files::toml_files_in(&self.folder)
    }

    /// Keeps `content` as the newest version, unless it is that already.
    pub fn add(&self, content: &[u8]) -> Result<()> {
        let paths = self.paths();
        if paths.last().is_some_and(|newest| fs::read(newest).is_ok_and(|newest| newest == content)) {
            return Ok(());
        }
        fs::create_dir_all(&self.folder).with_context(|| cannot_write(&self.folder))?;
        write::save_new(|number| self.folder.join(format!("{:05}.toml", paths.len() as u64 + number)), content)
            .map(drop)
    }
}
