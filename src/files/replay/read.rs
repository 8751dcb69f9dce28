//! Reads a replay, checking everything that needs no world.

use super::lines::{Heading, LONGEST_LINE, Lines};
use super::seal::Seal;
use super::write::FASTEST_TICKS;
use super::{ASSISTED, COMMANDS, GIVEN_UP, LONGEST, MAGIC, PRACTICE, ReplayVersion, SetupLine};
use crate::files::replay::{MOST_LETTERS_OF_AN_AUTHOR, font_has};
use crate::files::shortened;
use crate::files::text::{at_line, cannot_read, quoted};
use crate::time::Rate;
use crate::world::Buttons;
use crate::world::replay::{Entry, Marks, Pace, Replay};
use anyhow::{Context, Result, bail, ensure};
use crc32fast::Hasher;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

pub fn read(path: &Path) -> Result<Replay> {
    parse(path, File::open(path).with_context(|| cannot_read(path))?)
}

/// The format version that a file names, if it is a replay.
pub fn version_of(source: impl Read) -> Option<u64> {
    let heading = Lines::new(Path::new(""), source).ok()?.find_heading().ok()??;
    Some(heading.version)
}

/// Whether this is an ordinary file that holds a replay.
pub fn is_replay(path: &Path) -> bool {
    path.is_file() && File::open(path).ok().and_then(version_of).is_some()
}

/// What to tell the user about a recording that was cut off.
pub fn cut_off_warning(path: &Path, replay: &Replay) -> Option<String> {
    let (path, seconds) = (path.display(), replay.length.as_secs());
    (!replay.complete).then(|| format!("{path}: the recording was cut off, so only its first {seconds} s play"))
}

/// A replay that was cut off is read up to its last checksum.
pub fn parse(path: &Path, source: impl Read) -> Result<Replay> {
    let mut lines = Lines::new(path, source)?;
    let mut last_attempt = None;
    // A pipe cannot be written anew, so there a retry follows the attempt that it cut off.
    while let Some(heading) = lines.find_heading()? {
        if last_attempt.insert(read_attempt(path, &mut lines, heading)?).complete {
            break;
        }
    }
    last_attempt.ok_or_else(|| at_line(path, 1, "this is not a deltaship replay"))
}

fn read_attempt(path: &Path, lines: &mut Lines, heading: Heading) -> Result<Replay> {
    let Some(version) = ReplayVersion::numbered(heading.version) else {
        let (number, newest) = (heading.version, ReplayVersion::NEWEST.number());
        let cause = format!("the replay has format version {number}, and this deltaship reads up to {newest}");
        bail!(at_line(path, heading.line, format!("{cause}; get a newer deltaship")));
    };
    let setup_text = read_setup(lines, version)?;
    let in_setup = |cause: String| at_line(path, heading.line + 1, cause);
    let Some(first_seal) = setup_text.seal else {
        bail!(in_setup("the replay is damaged: it ends before its first checksum".into()));
    };
    let setup = serde_json::from_str::<SetupLine>(&setup_text.json)
        .map_err(|error| in_setup(format!("the set-up is damaged: {error}")))?;
    let setup = setup.into_setup().map_err(in_setup)?;
    ensure!(!setup_text.is_damaged, in_setup("the set-up is damaged: it differs from what was recorded".into()));

    let body = read_body(path, lines, version, first_seal)?;
    Ok(Replay {
        setup,
        entries: body.entries,
        length: body.sealed_time,
        complete: body.complete,
        marks: body.marks,
        author: body.author,
    })
}

/// Reads the steps, up to the last checksum.
fn read_body(path: &Path, lines: &mut Lines, version: ReplayVersion, first_seal: Seal) -> Result<Body> {
    let mut body = Body::default();
    body.add_seal(first_seal);
    let mut crc = Hasher::new_with_initial(first_seal.crc);
    // A line that makes no sense is damage if a checksum follows it. If none does, the recording
    // was cut off there, and the line is half a line or somebody's signature.
    let mut nonsense = None;
    while !body.complete
        && let Some(line) = lines.next()?
    {
        let second = body.sealed_time.as_secs() + 1;
        let damaged = |cause| at_line(path, line.number, format!("the replay is damaged in second {second}: {cause}"));
        match Seal::parse(&line.text) {
            Some(seal) => {
                if let Some(error) = nonsense {
                    return Err(error);
                }
                if !seal.holds_after(&mut crc) {
                    return Err(damaged("the text differs from what was recorded".into()));
                }
                body.add_seal(seal);
            }
            None if line.text.starts_with(MAGIC) => {
                lines.put_back(line);
                break;
            }
            None if nonsense.is_some() => {}
            None => {
                // A chat may have changed the spaces between the words.
                let words: Vec<_> = line.text.split_whitespace().collect();
                crc.update(format!("{}\n", words.join(" ")).as_bytes());
                if body.add_line(&words, version).is_none() {
                    nonsense = Some(damaged(format!("{} makes no sense", quoted(&line.text))));
                } else if body.time > LONGEST {
                    nonsense = Some(at_line(path, line.number, "the replay claims more than 24 hours"));
                }
            }
        }
    }
    body.entries.truncate(body.sealed_entries);
    Ok(body)
}

struct SetupText {
    json: String,
    /// The line after it. Without one, the file ends too soon.
    seal: Option<Seal>,
    is_damaged: bool,
}

/// The set-up is written as one long line, which a mail breaks into several: at a space, or within a word.
fn read_setup(lines: &mut Lines, version: ReplayVersion) -> Result<SetupText> {
    let (mut pieces, mut length) = (Vec::new(), 0);
    let mut seal = None;
    while seal.is_none()
        && length < LONGEST_LINE
        && let Some(line) = lines.next()?
    {
        seal = Seal::parse(&line.text);
        if seal.is_none() {
            length += line.text.len() as u64;
            pieces.push(line.text);
        }
    }
    let is_as_recorded = |setup: &String| {
        let mut crc = Hasher::new();
        crc.update(format!("{MAGIC}{}\n{setup}\n", version.number()).as_bytes());
        seal.is_some_and(|seal| seal.holds_after(&mut crc))
    };
    let joined_at_spaces = pieces.join(" ");
    let without_hard_spaces = joined_at_spaces.replace('\u{a0}', " ");
    if let Some(setup) = [joined_at_spaces, without_hard_spaces, pieces.concat()].into_iter().find(is_as_recorded) {
        return Ok(SetupText { json: setup, seal, is_damaged: false });
    }
    // With several line breaks, there is no telling which of them replaced spaces. JSON and TOML parse without those
    // spaces, and the world's checksums will show whether this is the set-up that was played.
    let is_wrapped = pieces.len() > 2;
    let json = pieces.concat();
    // The CRC is also waived for a course whose indents a web page has squeezed to one space each.
    let is_squeezed = json.contains("\\n ") && !json.contains("  ");
    Ok(SetupText { json, seal, is_damaged: !is_wrapped && !is_squeezed })
}

#[derive(Default)]
struct Body {
    entries: Vec<Entry>,
    time: Duration,
    /// The number of entries and the time at the last checksum.
    sealed_entries: usize,
    sealed_time: Duration,
    complete: bool,
    marks: Marks,
    author: Option<String>,
    buttons: Buttons,
    pace: Option<Pace>,
}

impl Body {
    fn add_seal(&mut self, seal: Seal) {
        self.entries.push(Entry::Checksum(seal.checksum));
        self.sealed_entries = self.entries.len();
        self.sealed_time = self.time;
        self.complete = seal.is_end;
    }

    /// `None` if the line makes no sense.
    fn add_line(&mut self, words: &[&str], version: ReplayVersion) -> Option<()> {
        match *words {
            ["do", name] => {
                let (command, _) = COMMANDS.iter().find(|(_, known)| *known == name)?;
                self.entries.push(Entry::Command(*command));
            }
            ["ticks", hz, next] => {
                let hz: u32 = hz.parse().ok().filter(|&hz| hz <= FASTEST_TICKS)?;
                let next: u32 = next.parse().ok().filter(|&next| next < hz)?;
                self.pace = Some(Pace::Ticks { rate: Rate::from_hz(hz), next: next.into() });
            }
            ["mark", PRACTICE] if version >= ReplayVersion::WITH_MARKS => self.marks.practice = true,
            ["mark", ASSISTED] if version >= ReplayVersion::WITH_MARKS => self.marks.assisted = true,
            ["mark", GIVEN_UP] if version >= ReplayVersion::WITH_MARKS => self.marks.given_up = true,
            ["by", ref name @ ..] if version >= ReplayVersion::V4 => {
                let name = shortened(&name.join(" "), MOST_LETTERS_OF_AN_AUTHOR);
                self.author = Some(name).filter(|name| !name.is_empty() && font_has(name));
            }
            [steps] => self.add_steps(steps, version)?,
            _ => return None,
        }
        Some(())
    }

    /// `[COUNT][kCONTROLS][tNANOSECONDS]`
    fn add_steps(&mut self, text: &str, version: ReplayVersion) -> Option<()> {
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
