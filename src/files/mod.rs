//! One file per format, and safe writing.

pub mod clip;
pub mod course;
pub mod picture;
pub mod progress;
pub mod records;
pub mod replay;
pub mod saved_settings;
pub mod script;
pub mod settings;
pub mod ship;
#[cfg(test)]
mod tests;
pub mod text;
mod toml_file;
pub mod trace;
pub mod write;

pub use text::{printable, shortened};

fn user_folders() -> Option<directories::ProjectDirs> {
    directories::ProjectDirs::from("", "", "deltaship")
}

/// Where the game keeps what it saves.
pub fn data_folder() -> Option<std::path::PathBuf> {
    Some(user_folders()?.data_dir().into())
}
