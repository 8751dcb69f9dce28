//! The file of a course or a track that is being edited. It is replaced in one move, and never if something else has changed it.

use super::versions::Versions;
use crate::files::course::par;
use crate::files::text::{MEGABYTE, cannot_read, read_text};
use crate::files::write::{self, cannot_write, file_stem_for};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// The editor opens a file that has outgrown its limit, so that it can be cut down again.
const MOST_MEGABYTES: u64 = 8;

/// A course or a track while it is being edited.
pub trait Editable: Clone + PartialEq + Send + Sync + 'static {
    /// What it is called in messages.
    const NOUN: &str;

    fn parse(path: &Path, text: &str) -> Result<Self>;

    /// What a file that is missing or empty stands for.
    fn blank(name: &str) -> Result<Self>;

    fn name(&self) -> &str;

    fn text(&self) -> Result<String>;
}

#[derive(Clone, Debug, Default)]
pub struct Location {
    /// A new draft has no file until it is first saved.
    pub path: Option<PathBuf>,
    /// The file that was being edited until something else changed it. The work is in `path`, beside it.
    pub conflict: Option<PathBuf>,
    /// If the draft's own file could not be written, this is why. `path` is then in the folder for new drafts.
    pub why_moved: Option<String>,
    /// The canonical paths that the file had before the draft was renamed.
    pub former_paths: Vec<PathBuf>,
}

#[derive(Default)]
pub struct DraftFile {
    pub location: Location,
    /// Where a new draft goes. With none, it is not saved.
    folder: Option<PathBuf>,
    /// The draft's name when the file was last read or written.
    name: String,
    /// What the file held when it was last read or written.
    last_seen: Option<Vec<u8>>,
    /// The draft's text when it was opened, and the bytes that gave it, in whatever encoding.
    opened: Option<(String, Vec<u8>)>,
    /// Where the bytes that were opened go before they are first overwritten. It is `None` once they are there.
    versions: Option<Versions>,
}

impl DraftFile {
    pub fn new_in(folder: Option<PathBuf>) -> Self {
        Self { folder, ..Self::default() }
    }

    pub fn open<Draft: Editable>(path: &Path, folder: Option<PathBuf>) -> Result<(Self, Draft)> {
        let has_folder = path.parent().is_none_or(|parent| parent.as_os_str().is_empty() || parent.is_dir());
        ensure!(has_folder, "{}: there is no such folder", cannot_write(path));
        let text = if path.exists() { read_text(path, MOST_MEGABYTES)? } else { String::new() };
        let location = Location { path: Some(path.into()), ..Location::default() };
        let mut file = Self { location, folder, last_seen: read_if_there(path)?, ..Self::default() };
        if text.trim().is_empty() {
            return Ok((file, Draft::blank(&path.file_stem().unwrap_or_default().to_string_lossy())?));
        }
        let draft = Draft::parse(path, &text)?;
        file.name = draft.name().into();
        file.opened = Some((draft.text()?, file.last_seen.clone().unwrap_or_default()));
        file.versions = file.folder.as_ref().map(|folder| Versions::of(path, folder));
        Ok((file, draft))
    }

    /// The draft as it was before each earlier visit, the oldest first. Only the newest few megabytes are read, so
    /// that opening stays quick.
    pub fn earlier_versions<Draft: Editable>(&self) -> Vec<Draft> {
        let (mut drafts, mut bytes_read) = (Vec::new(), 0);
        for path in self.versions.iter().flat_map(Versions::paths).rev() {
            let Ok(text) = read_text(&path, MOST_MEGABYTES) else { continue };
            drafts.extend(Draft::parse(&path, &text));
            bytes_read += text.len() as u64;
            if bytes_read > MOST_MEGABYTES * MEGABYTE {
                break;
            }
        }
        drafts.reverse();
        drafts
    }

    pub fn save(&mut self, draft: &impl Editable) -> Result<()> {
        let bytes = self.bytes_of(draft.text()?);
        let in_place = self.location.path.clone().map(|path| self.save_in_place(path, &bytes));
        match (in_place, &self.folder) {
            (Some(Ok(())), _) | (None, None) => {}
            (Some(Err(error)), None) => return Err(error),
            (failure, Some(folder)) => {
                fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
                let stem = file_stem_for(draft.name()).to_lowercase();
                self.location.path = Some(save_new(&folder.join(&stem), &stem, &bytes)?);
                self.location.why_moved = failure.and_then(Result::err).map(|error| format!("{error:#}"));
            }
        }
        let renamed = self.rename_after(draft.name(), &bytes);
        self.last_seen = Some(bytes);
        // The work is saved under the old name, so a file that cannot be renamed is no reason to alarm the player.
        renamed.unwrap_or_else(|error| log::warn!("the file keeps its name: {error:#}"));
        Ok(())
    }

    /// Gives the file the draft's new `name`, if the editor had named it after the old one. The replay that sets its
    /// medals and its earlier versions go with it.
    fn rename_after(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let old_name = std::mem::replace(&mut self.name, name.into());
        let [old_stem, stem] = [&old_name, name].map(|name| file_stem_for(name).to_lowercase());
        let (Location { path: Some(old), conflict: None, .. }, Some(folder)) = (self.location.clone(), &self.folder)
        else {
            return Ok(());
        };
        let real_path = write::resolved(&old);
        let is_named = |number| write::resolved(&folder.join(format!("{}.toml", write::numbered(&old_stem, number))));
        if old_name.is_empty() || old_stem == stem || old.is_symlink() || !(1..100).any(|n| is_named(n) == real_path) {
            return Ok(());
        }
        let (new, versions) = (save_new(&old, &stem, bytes)?, Versions::of(&old, folder));
        self.location.path = Some(new.clone());
        self.versions = self.versions.take().map(|_| Versions::of(&new, folder));
        versions.move_to(&Versions::of(&new, folder))?;
        if par::path_for(&old).exists() {
            write::rename(&par::path_for(&old), &par::path_for(&new))?;
        }
        fs::remove_file(&old)?;
        self.location.former_paths.push(real_path);
        Ok(())
    }

    fn save_in_place(&mut self, path: PathBuf, bytes: &[u8]) -> Result<()> {
        match read_if_there(&path)? {
            Some(there) if there == bytes => {}
            Some(there) if Some(&there) != self.last_seen.as_ref() => {
                let stem = format!("{}-edited", path.file_stem().unwrap_or_default().display());
                self.location.path = Some(save_new(&path, &stem, bytes)?);
                self.location.conflict = Some(path);
            }
            _ => {
                ensure!(
                    !path.metadata().is_ok_and(|file| file.permissions().readonly()),
                    "{} is read-only",
                    path.display()
                );
                if let (Some(versions), Some((_, opened))) = (&self.versions, &self.opened) {
                    versions.add(opened)?;
                    self.versions = None;
                }
                write::replace(&path, bytes)?;
            }
        }
        Ok(())
    }

    /// The player has chosen their own work over what the other program wrote.
    pub fn resolve_by_overwriting(&mut self) -> Result<()> {
        if let (Location { path: Some(beside), conflict: Some(conflict), .. }, Some(bytes)) =
            (&self.location, &self.last_seen)
        {
            write::replace(conflict, bytes)?;
            if read_if_there(beside)?.as_ref() == Some(bytes) {
                fs::remove_file(beside).with_context(|| cannot_write(beside))?;
            }
            self.location.path = self.location.conflict.take();
        }
        Ok(())
    }

    /// UTF-8, with the line endings that the file had.
    fn bytes_of(&self, text: String) -> Vec<u8> {
        match &self.opened {
            Some((opened_text, bytes)) if *opened_text == text => bytes.clone(),
            Some((_, bytes)) if bytes.windows(2).any(|pair| pair == b"\r\n") => text.replace('\n', "\r\n").into(),
            _ => text.into(),
        }
    }
}

fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).with_context(|| cannot_read(path)),
    }
}

/// Saves a draft under a free name in the folder of `neighbour`. A name that a replay has is not free, since that
/// replay would then set the new course's medals.
fn save_new(neighbour: &Path, stem: &str, bytes: &[u8]) -> Result<PathBuf> {
    let numbered = |number: u64| neighbour.with_file_name(format!("{}.toml", write::numbered(stem, number)));
    let name = |attempt: u64| {
        let mut names = (1..).map(numbered).filter(|path| !par::path_for(path).exists());
        names.nth(attempt as usize - 1).unwrap_or_default()
    };
    write::save_new(name, bytes).map(|(path, _)| path)
}
