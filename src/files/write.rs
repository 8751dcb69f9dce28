//! Writing that loses nothing when it fails.

use anyhow::{Context, Result};
use directories::UserDirs;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::NamedTempFile;

const TEMPORARY_PREFIX: &str = ".deltaship-";
const RANDOM_LETTERS: usize = 6;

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
        false => ordinary(path).map_or(Ok(()), |path| temporary_beside(&path).map(drop)),
    };
    checked.with_context(|| cannot_write(path))
}

/// Replaces the content of `path` atomically: a reader sees the old content or the new, never a part.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let Some(real_path) = ordinary(path) else { return fs::write(path, content).with_context(|| cannot_write(path)) };
    let give_name = |mut temporary: NamedTempFile| {
        if let Ok(old) = fs::metadata(&real_path) {
            // Some file systems have no permissions, so a failure is ignored.
            temporary.as_file().set_permissions(old.permissions()).ok();
        }
        rename(temporary.path(), &real_path)?;
        temporary.disable_cleanup(true);
        Ok(())
    };
    save_through_temporary(&real_path, content, give_name).with_context(|| cannot_write(path))
}

/// Writes `content` to a hidden temporary file beside `path`, and only then lets `give_name` name it.
fn save_through_temporary<T>(
    path: &Path,
    content: &[u8],
    give_name: impl FnOnce(NamedTempFile) -> io::Result<T>,
) -> io::Result<T> {
    clear_temporary_files(folder_of(path));
    let mut temporary = temporary_beside(path)?;
    temporary.as_file_mut().write_all(content)?;
    temporary.as_file().sync_all()?;
    give_name(temporary)
}

/// On Windows a virus scanner or an indexer that has a file open makes a move fail for a moment, with
/// access denied, a sharing violation or a lock violation.
const IN_USE: &[i32] = if cfg!(windows) { &[5, 32, 33] } else { &[] };

/// Moves a file, and waits for one that is in use.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while(IN_USE, || fs::rename(from, to), std::thread::sleep)
}

/// Tries again after any of these `errors` of the system's, with waits that double, for about a second.
fn retry_while<T>(
    errors: &[i32],
    mut attempt: impl FnMut() -> io::Result<T>,
    mut wait: impl FnMut(Duration),
) -> io::Result<T> {
    const RETRIES: u32 = 10;
    for retry in 0..RETRIES {
        match attempt() {
            Err(error) if error.raw_os_error().is_some_and(|code| errors.contains(&code)) => {
                wait(Duration::from_millis(1 << retry));
            }
            result => return result,
        }
    }
    attempt()
}

/// Removes the temporary files that killed saves have left in `folder`. One that is in use is locked, and stays.
pub fn clear_temporary_files(folder: &Path) {
    let is_temporary = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let random_part = name.to_str().and_then(|name| name.strip_prefix(TEMPORARY_PREFIX)).unwrap_or_default();
        random_part.len() == RANDOM_LETTERS
            && random_part.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
    };
    for temporary in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_temporary) {
        if !may_be_about_to_be_locked(&temporary)
            && File::open(temporary.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            // A file that cannot be removed does no harm, and is tried again next time.
            fs::remove_file(temporary.path()).ok();
        }
    }
}

/// A temporary file is created, locked and then written, so one that is new and empty may be another game's.
fn may_be_about_to_be_locked(temporary: &fs::DirEntry) -> bool {
    const NEW: Duration = Duration::from_secs(60);
    let Ok(metadata) = temporary.metadata() else { return false };
    let age = metadata.modified().ok().and_then(|time| time.elapsed().ok());
    metadata.len() == 0 && age.is_none_or(|age| age < NEW)
}

/// Saves `content` under the first of `name(1)`, `name(2)`, … that does not exist. The name appears
/// only with its content. The file that is given back is still open, and locked.
pub fn save_new(name: impl Fn(u64) -> PathBuf, content: &[u8]) -> Result<(PathBuf, File)> {
    let give_name = |temporary: NamedTempFile| {
        let (file, temporary) = temporary.into_parts();
        let mut unnamed = Some(temporary);
        let mut number = 1;
        loop {
            let path = name(number);
            let attempt = || {
                let temporary = unnamed.take().ok_or(io::ErrorKind::NotFound)?;
                temporary.persist_noclobber(&path).map_err(|refusal| {
                    unnamed = Some(refusal.path);
                    refusal.error
                })
            };
            match retry_while(IN_USE, attempt, std::thread::sleep) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
                named => return named.map(|()| (path, file)),
            }
        }
    };
    save_through_temporary(&name(1), content, give_name).with_context(|| cannot_write(&name(1)))
}

/// Saves `content` as `STEM-001.ENDING` or the next free name, in one of the user's folders.
pub fn save_for_user(folder: UsersFolder, stem: &str, ending: &str, content: &[u8]) -> Result<PathBuf> {
    in_users_folder(folder, |folder| {
        let name = |number| folder.join(format!("{stem}-{number:03}.{ending}"));
        save_new(name, content).map(|(path, _)| path)
    })
}

pub type UsersFolder = fn(&UserDirs) -> Option<&Path>;

/// Where the folder is missing or refuses, `save_in` is given the current one.
pub fn in_users_folder(folder: UsersFolder, save_in: impl Fn(&Path) -> Result<PathBuf>) -> Result<PathBuf> {
    let saved = UserDirs::new().and_then(|folders| save_in(folder(&folders)?).ok());
    saved.map_or_else(|| save_in(&std::env::current_dir().unwrap_or_default()), Ok)
}

/// The words of `name`, joined by hyphens. No system or shell takes any of that for more than a name.
pub fn file_stem_for(name: &str) -> String {
    const MOST_LETTERS: usize = 50;
    let words: Vec<_> = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    // Windows keeps these names for devices, whatever ending a file has.
    let is_reserved = |word: &str| match word.to_lowercase().split_at_checked(3) {
        Some(("con" | "prn" | "aux" | "nul", "")) => true,
        Some(("com" | "lpt", number)) => number.chars().count() == 1 && number.chars().all(char::is_numeric),
        _ => false,
    };
    match words[..] {
        [] => "course".into(),
        [word] if is_reserved(word) => format!("{word}-1"),
        _ => words.join("-").chars().take(MOST_LETTERS).collect(),
    }
}

/// `STEM`, `STEM-2`, `STEM-3`, …
pub fn numbered(stem: &str, number: u64) -> String {
    if number == 1 { stem.into() } else { format!("{stem}-{number}") }
}

/// Whether two paths lead to one ordinary file, or would once it is created.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    match (one.exists(), other.exists()) {
        (true, true) => one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false),
        (false, false) => resolved(one) == resolved(other),
        _ => false,
    }
}

/// The file behind any links, or `None` for a pipe or a device, which must not be replaced.
pub(super) fn ordinary(path: &Path) -> Option<PathBuf> {
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => None,
        _ => Some(resolved(path)),
    }
}

/// `path` with no links and no `..`, even if the file at its end does not exist yet.
pub(super) fn resolved(path: &Path) -> PathBuf {
    /// Linux follows as many links as this. The limit ends a circle of links.
    const MOST_LINKS: usize = 40;
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(target);
    }
    match (dunce::canonicalize(folder_of(&path)), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path,
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMPORARY_PREFIX).rand_bytes(RANDOM_LETTERS);
    // Created as any other file is: tempfile's own are private, and its errors name the temporary file.
    let temporary = builder.make_in(folder_of(path), |path| File::create_new(path))?;
    // On a disk without locks, `clear_temporary_files` cannot get one either, and so leaves this file alone.
    temporary.as_file().try_lock().ok();
    Ok(temporary)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether it worked, and the milliseconds of waiting, when the first attempts fail with `code`.
    fn outcome(code: i32, failures: usize) -> (bool, u128) {
        let (mut errors, mut waited) = (std::iter::repeat_n(code, failures), Duration::ZERO);
        let attempt = || errors.next().map_or(Ok(()), |code| Err(io::Error::from_raw_os_error(code)));
        (retry_while(&[32], attempt, |time| waited += time).is_ok(), waited.as_millis())
    }

    #[test]
    fn a_new_name_appears_only_with_its_content_and_never_over_a_file() {
        let folder = tempfile::tempdir().unwrap();
        let name = |number: u64| folder.path().join(format!("clip-{number}"));
        fs::write(name(1), "mine").unwrap();
        let content = vec![7; 8_000_000];
        std::thread::scope(|scope| {
            let saving = scope.spawn(|| save_new(name, &content).unwrap().0);
            // What is seen here is what a kill at this moment would leave.
            while !saving.is_finished() {
                assert!(fs::metadata(name(2)).map_or(true, |seen| seen.len() == 8_000_000));
            }
            assert_eq!(saving.join().unwrap(), name(2));
        });
        assert_eq!(fs::read(name(1)).unwrap(), b"mine");
    }

    #[test]
    fn an_empty_draft_is_left_until_it_is_too_old_to_be_another_games() {
        let folder = tempfile::tempdir().unwrap();
        let [new, old] = [".deltaship-newone", ".deltaship-oldone"].map(|name| folder.path().join(name));
        File::create(&new).unwrap();
        File::create(&old).unwrap().set_modified(std::time::UNIX_EPOCH + Duration::from_secs(1_000_000_000)).unwrap();
        clear_temporary_files(folder.path());
        assert_eq!([new.exists(), old.exists()], [true, false]);
    }

    #[test]
    fn only_a_file_in_use_is_waited_for_and_not_for_ever() {
        assert_eq!([outcome(32, 0), outcome(32, 3)], [(true, 0), (true, 1 + 2 + 4)]);
        assert_eq!([outcome(32, 99), outcome(2, 1)], [(false, 1023), (false, 0)]);
    }
}
