//! The lines of a replay, without what a chat or a mail puts around them.

use super::MAGIC;
use crate::files::text::{MEGABYTE, at_line, cannot_read, decode};
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

/// The set-up holds a course of up to a megabyte, with escapes.
pub const LONGEST_LINE: u64 = 8 * MEGABYTE;
/// The most bytes of mail headers and message that may come before the replay.
const LONGEST_PREAMBLE: usize = 1 << 16;

pub struct Line {
    /// The line's number in the file, counted from 1.
    pub number: u64,
    /// The text is never blank. Its indent, a mail's `>` marks and any spaces at its end are removed.
    pub text: String,
}

/// The replay's first line.
pub struct Heading {
    pub line: u64,
    pub version: u64,
}

pub struct Lines<'a> {
    path: &'a Path,
    source: Box<dyn BufRead + 'a>,
    lines_read: u64,
    bytes_read: usize,
    /// A line that was read ahead, and that `next` has yet to give.
    looked_at: Option<Line>,
}

impl<'a> Lines<'a> {
    pub fn new(path: &'a Path, source: impl Read + 'a) -> Result<Self> {
        let source = Box::new(BufReader::new(decode(source).with_context(|| cannot_read(path))?));
        Ok(Self { path, source, lines_read: 0, bytes_read: 0, looked_at: None })
    }

    pub fn next(&mut self) -> Result<Option<Line>> {
        if let Some(line) = self.looked_at.take() {
            return Ok(Some(line));
        }
        loop {
            let mut bytes = Vec::new();
            let read = self.source.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
            if read.with_context(|| cannot_read(self.path))? == 0 {
                return Ok(None);
            }
            self.lines_read += 1;
            self.bytes_read += bytes.len();
            ensure!(
                (bytes.len() as u64) < LONGEST_LINE,
                at_line(self.path, self.lines_read, "the line is far too long for a replay")
            );
            let line = String::from_utf8_lossy(&bytes);
            let text = line.trim_start_matches(|letter: char| letter == '>' || letter.is_whitespace()).trim_end();
            if !text.is_empty() {
                return Ok(Some(Line { number: self.lines_read, text: text.into() }));
            }
        }
    }

    /// Makes `next` return this line again.
    pub fn put_back(&mut self, line: Line) {
        self.looked_at = Some(line);
    }

    /// Reads up to the replay's first line. `None` if this is no replay.
    pub fn find_heading(&mut self) -> Result<Option<Heading>> {
        let limit = self.bytes_read + LONGEST_PREAMBLE;
        while let Some(line) = self.next()?.filter(|_| self.bytes_read <= limit) {
            let Some((before, version)) = line.text.rsplit_once(MAGIC) else { continue };
            let Some(version) = version.parse().ok().filter(|&version| version > 0) else { continue };
            // A chat may put a name before the heading. But then it takes the set-up on the next line
            // to tell the heading from a sentence that speaks of it.
            self.looked_at = self.next()?;
            if before.is_empty() || self.looked_at.as_ref().is_some_and(|next| next.text.starts_with('{')) {
                return Ok(Some(Heading { line: line.number, version }));
            }
        }
        Ok(None)
    }
}
