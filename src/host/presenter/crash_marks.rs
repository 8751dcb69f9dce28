//! Remembers the graphics driver that killed the process, since nothing can catch that.
//!
//! While a driver starts, a file such as `vulkan-1234.starting` exists and is locked. The system
//! lets go of a dead process's locks, so one that is found unlocked is a crash, and becomes
//! `vulkan.crashed`. One that is still locked belongs to a second game.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct CrashMarks {
    /// Without one, nothing is remembered.
    folder: Option<PathBuf>,
}

pub struct Crash {
    /// Deleting this lets the driver be tried again.
    pub file: PathBuf,
    /// No earlier start has seen it.
    pub is_news: bool,
}

impl CrashMarks {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder }
    }

    /// Runs `work` with the mark set. A disk that refuses the mark must not stop the game.
    pub fn while_starting<T>(&self, driver: &str, work: impl FnOnce() -> T) -> T {
        let Some(folder) = &self.folder else { return work() };
        let path = folder.join(format!("{}-{}.starting", driver.to_lowercase(), std::process::id()));
        remove_if_told_to_quit(&path);
        let lock = set_mark(folder, &path).inspect_err(|error| log::debug!("{}: {error}", path.display()));
        let result = work();
        // The file goes before its lock does, so that nobody finds it unlocked.
        fs::remove_file(&path).ok();
        drop(lock);
        result
    }

    pub fn crash_of(&self, driver: &str) -> Option<Crash> {
        let (folder, driver) = (self.folder.as_ref()?, driver.to_lowercase());
        let file = folder.join(format!("{driver}.crashed"));
        let mut is_news = false;
        for entry in fs::read_dir(folder).ok()?.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(&format!("{driver}-")) && name.ends_with(".starting") && is_abandoned(&entry.path()) {
                is_news |= fs::rename(entry.path(), &file).is_ok();
            }
        }
        file.exists().then_some(Crash { file, is_news })
    }
}

fn set_mark(folder: &Path, path: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let mut mark = File::create(path)?;
    mark.lock()?;
    mark.write_all(b"deltaship died while this graphics driver started. Delete this file to try it again.\n")?;
    Ok(mark)
}

/// An empty mark is one that its owner has yet to lock.
fn is_abandoned(path: &Path) -> bool {
    let has_text = fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
    has_text && File::open(path).is_ok_and(|mark| mark.try_lock().is_ok())
}

/// Ctrl+C, Ctrl+\, a plain `kill` and a terminal that closes still end the process at once, but they are no crash.
#[cfg(unix)]
fn remove_if_told_to_quit(mark: &Path) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use std::sync::{Mutex, Once, PoisonError};
    static NEWEST_MARK: Mutex<Option<PathBuf>> = Mutex::new(None);
    static LISTENER: Once = Once::new();

    *NEWEST_MARK.lock().unwrap_or_else(PoisonError::into_inner) = Some(mark.into());
    LISTENER.call_once(|| {
        let ending = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
        let Ok(mut signals) = signal_hook::iterator::Signals::new(ending) else { return };
        std::thread::spawn(move || {
            for signal in signals.forever() {
                // Holding this keeps the next mark from being set.
                let mark = NEWEST_MARK.lock().unwrap_or_else(PoisonError::into_inner);
                if let Some(mark) = &*mark {
                    fs::remove_file(mark).ok();
                }
                signal_hook::low_level::emulate_default_handler(signal).ok();
            }
        });
    });
}

/// Under `nohup`, a signal that was meant to do nothing must not end the game. Only Linux tells
/// safe code which those are.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

#[cfg(not(unix))]
fn remove_if_told_to_quit(_mark: &Path) {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_mark_whose_owner_is_gone_is_a_crash() {
        let folder = tempfile::tempdir().unwrap();
        let marks = CrashMarks::new(Some(folder.path().into()));
        let seen = |driver| marks.crash_of(driver).map(|crash| crash.is_news);
        let left_behind = marks.while_starting("Vulkan", || {
            assert_eq!(seen("Vulkan"), None, "a second game starts meanwhile");
            fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path()
        });
        assert_eq!(seen("Vulkan"), None);

        fs::write(left_behind, "text").unwrap();
        assert_eq!([seen("OpenGL"), seen("Vulkan"), seen("Vulkan")], [None, Some(true), Some(false)]);
        fs::remove_file(marks.crash_of("Vulkan").unwrap().file).unwrap();
        assert_eq!(seen("Vulkan"), None);
    }
}
