//! The file formats, each in a module of its own, and safe writing.

pub mod clip;
pub mod course;
pub mod draft_file;
pub mod listing;
pub mod picture;
pub mod progress;
pub mod records;
pub mod replay;
pub mod saved_settings;
pub mod script;
pub mod settings;
pub mod ship;
pub mod song_copies;
#[cfg(test)]
mod tests;
pub mod text;
mod toml_file;
pub mod trace;
pub mod track;
mod versions;
pub mod write;

pub use text::{printable, shortened};

use std::path::{Path, PathBuf};

fn user_folders() -> Option<directories::ProjectDirs> {
    directories::ProjectDirs::from("", "", "deltaship")
}

/// Where the game keeps what it saves.
pub fn data_folder() -> Option<PathBuf> {
    Some(user_folders()?.data_dir().into())
}

/// The TOML files in `folder`, in order of their names. A folder that is not there has none.
pub fn toml_files_in(folder: &Path) -> Vec<PathBuf> {
    files_in(folder, "toml")
}

pub fn files_in(folder: &Path, wanted_ending: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| {
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(wanted_ending)) && path.is_file()
    });
    paths.sort();
    paths
}
