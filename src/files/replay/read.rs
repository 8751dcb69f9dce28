//! Reads a replay, checking everything that needs no world.

use super::write::FASTEST_TICKS;
use super::{COMMANDS, LONGEST, MAGIC, ReplayVersion, SetupLine};
use crate::files::text::{MEGABYTE, at_line, cannot_read, decode, quoted};
use crate::time::Rate;
use crate::world::Buttons;
use crate::world::replay::{Entry, Pace, Replay};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::time::Duration;

/// The set-up holds a course of up to a megabyte, with escapes.
const LONGEST_LINE: u64 = 8 * MEGABYTE;

pub fn read(path: &Path) -> Result<Replay> {
    parse(path, File::open(path).with_context(|| cannot_read(path))?)
}

/// The format version that a file names, if it starts as a replay does.
pub fn version_of(content: &[u8]) -> Option<u64> {
    let mut first_line = String::new();
    BufReader::new(decode(content).ok()?).take(100).read_line(&mut first_line).ok()?;
    first_line.trim_end().strip_prefix(MAGIC)?.parse().ok().filter(|&version| version > 0)
}

/// Whether an ordinary file starts as a replay does.
pub fn is_replay(path: &Path) -> bool {
    let mut start = Vec::new();
    let was_read = path.is_file() && File::open(path).and_then(|file| file.take(200).read_to_end(&mut start)).is_ok();
    was_read && version_of(&start).is_some()
}

/// What to tell the user about a recording that was cut off.
pub fn cut_off_warning(path: &Path, replay: &Replay) -> Option<String> {
    let (path, seconds) = (path.display(), replay.length.as_secs());
    (!replay.complete).then(|| format!("{path}: the recording was cut off, so only its first {seconds} s play"))
}

/// A replay that was cut off is read up to its last checksum.
pub fn parse(path: &Path, source: impl Read) -> Result<Replay> {
    let mut source = BufReader::new(decode(source).with_context(|| cannot_read(path))?);
    let mut next_line = || {
        let mut line = Vec::new();
        source.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).with_context(|| cannot_read(path))?;
        let line = String::from_utf8_lossy(&line);
        // Spaces that an editor or a chat left at the end of a line are no damage.
        anyhow::Ok(
            line.strip_suffix('\n')
                .map_or_else(|| line.to_string(), |line| format!("{}\n", line.trim_end_matches(' '))),
        )
    };

    let first = next_line()?;
    let number = version_of(first.as_bytes()).ok_or_else(|| at_line(path, 1, "this is not a deltaship replay"))?;
    let version = ReplayVersion::numbered(number).ok_or_else(|| {
        let newest = ReplayVersion::NEWEST.number();
        let cause = format!("the replay has format version {number}, and this deltaship reads up to {newest}");
        at_line(path, 1, format!("{cause}; get a newer deltaship"))
    })?;
    let second = next_line()?;
    let setup = serde_json::from_str::<SetupLine>(&second).map_err(|error| format!("the set-up is damaged: {error}"));
    let setup = setup.and_then(|setup| setup.checked(version)).map_err(|cause| at_line(path, 2, cause))?;

    let mut body = Body::default();
    body.crc.update((first + &second).as_bytes());
    for number in 3.. {
        let line = next_line()?;
        let read = match line.strip_suffix('\n') {
            Some(line) => body.read(line, version),
            None if line.len() as u64 >= LONGEST_LINE => Err("the replay is damaged: the line is far too long".into()),
            None if body.complete && !line.is_empty() => body.read(&line, version),
            // The writer was stopped within this line, or only its line ending is missing.
            None => {
                body.read(&line, version).ok();
                break;
            }
        };
        read.map_err(|cause| at_line(path, number, cause))?;
    }
    let (entries, length) =
        body.sealed.ok_or_else(|| at_line(path, 3, "the replay is damaged: it ends before its first checksum"))?;
    body.entries.truncate(entries);
    Ok(Replay { setup, entries: body.entries, length, complete: body.complete })
}

#[derive(Default)]
struct Body {
    entries: Vec<Entry>,
    time: Duration,
    /// The number of entries and the time at the last checksum.
    sealed: Option<(usize, Duration)>,
    complete: bool,
    buttons: Buttons,
    pace: Option<Pace>,
    crc: crc32fast::Hasher,
}

impl Body {
    fn read(&mut self, line: &str, version: ReplayVersion) -> Result<(), String> {
        let second = self.sealed.map_or(0, |(_, time)| time.as_secs() + 1);
        let damaged = |cause: &str| format!("the replay is damaged in second {second}: {cause}");
        let unreadable = || damaged(&format!("{} makes no sense", quoted(line)));
        match line.split(' ').collect::<Vec<_>>()[..] {
            [""] if self.complete => return Ok(()),
            _ if self.complete => return Err("the replay is damaged: it goes on after its end".into()),
            [word @ ("check" | "end"), checksum, crc] => {
                self.crc.update(&line.as_bytes()[..line.len() - crc.len()]);
                if crc != format!("{:08x}", self.crc.clone().finalize()) {
                    return Err(damaged("the text differs from what was recorded"));
                }
                self.entries.push(Entry::Checksum(u64::from_str_radix(checksum, 16).map_err(|_| unreadable())?));
                (self.sealed, self.complete) = (Some((self.entries.len(), self.time)), word == "end");
                return Ok(());
            }
            ["do", name] => self
                .entries
                .push(Entry::Command(COMMANDS.iter().find(|(_, known)| *known == name).ok_or_else(unreadable)?.0)),
            ["ticks", hz, next] => {
                let hz: u32 = hz.parse().map_err(|_| unreadable())?;
                let next: u32 = next.parse().map_err(|_| unreadable())?;
                if next >= hz || hz > FASTEST_TICKS {
                    return Err(unreadable());
                }
                self.pace = Some(Pace::Ticks { rate: Rate::from_hz(hz), next: next.into() });
            }
            [steps] if !steps.is_empty() => self.read_steps(steps, version).ok_or_else(unreadable)?,
            _ => return Err(unreadable()),
        }
        self.crc.update(line.as_bytes());
        self.crc.update(b"\n");
        if self.time > LONGEST { Err("the replay claims more than 24 hours".into()) } else { Ok(()) }
    }

    /// `[COUNT][kCONTROLS][tNANOSECONDS]`
    fn read_steps(&mut self, text: &str, version: ReplayVersion) -> Option<()> {
        let (text, dt) = text.split_once('t').map_or((text, None), |(text, dt)| (text, Some(dt)));
        let (count, buttons) = text.split_once('k').map_or((text, None), |(count, buttons)| (count, Some(buttons)));
        if let Some(dt) = dt {
            self.pace = Some(Pace::Every(Duration::from_nanos(dt.parse().ok().filter(|&dt| dt > 0)?)));
        }
        if let Some(buttons) = buttons {
            self.buttons = version.buttons(u16::from_str_radix(buttons, 16).ok()?)?;
        }
        // A count too large to hold is too long at any tick rate, and is refused as that.
        let count = if count.is_empty() { 1 } else { count.parse::<u128>().ok().filter(|&count| count > 0)? };
        let (count, pace) = (u32::try_from(count), self.pace?);
        self.time = count.map_or(Duration::MAX, |count| self.time.saturating_add(pace.length(count)));
        if let Ok(count) = count {
            self.entries.push(Entry::Steps { count, buttons: self.buttons, pace });
            self.pace = Some(pace.after(count));
        }
        Some(())
    }
}
