//! Writing that loses nothing when it fails.

use anyhow::{Context, Result};
use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Opens a file that is written as the game runs. It keeps its old content until [`empty`], so a
/// run that fails to start costs nothing.
pub fn open(path: &Path) -> Result<File> {
    OpenOptions::new().write(true).create(true).truncate(false).open(path).with_context(|| cannot_write(path))
}

/// Empties `file`, unless it is a pipe or a device.
pub fn empty(mut file: &File) -> io::Result<()> {
    if file.metadata()?.is_file() {
        file.set_len(0)?;
        file.rewind()?;
    }
    Ok(())
}

/// Whether [`replace`] is likely to work, so that a long run does not fail at its end.
pub fn check(path: &Path) -> Result<()> {
    let checked = match path.is_dir() {
        true => Err(io::ErrorKind::IsADirectory.into()),
        false => ordinary(path).map_or(Ok(()), |path| beside(&path).map(drop)),
    };
    checked.with_context(|| cannot_write(path))
}

/// Gives `path` this content in one move: a reader sees the old or the new, never a part.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let Some(path) = ordinary(path) else { return fs::write(path, content) };
        let mut draft = beside(&path)?;
        draft.as_file_mut().write_all(content)?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| cannot_write(path))
}

/// Creates the first of `name(1)`, `name(2)`, … that does not exist.
pub fn create_new(name: impl Fn(u64) -> PathBuf) -> Result<(PathBuf, File)> {
    let mut number = 1;
    loop {
        let path = name(number);
        match File::create_new(&path) {
            Ok(file) => return Ok((path, file)),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(error).context(cannot_write(&path)),
        }
    }
}

/// The file behind any links, or `None` for a pipe or a device, which must not be replaced.
fn ordinary(path: &Path) -> Option<PathBuf> {
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => None,
        _ => Some(fs::canonicalize(path).unwrap_or_else(|_| path.into())),
    }
}

fn beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created as any other file is: tempfile's own are private, and its errors name the draft.
    tempfile::Builder::new().prefix(".deltaship-").make_in(folder, |path| File::create_new(path))
}
