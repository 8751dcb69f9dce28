//! Reads text however editors and spreadsheets have saved it, and makes errors that name a file and a line.

use anyhow::{Context, Result, anyhow, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

pub const MEGABYTE: u64 = 1_000_000;

/// Ten years. Longer times are mistakes, and sums of them would overflow.
pub const LONGEST: Duration = Duration::from_secs(10 * 365 * 24 * 3600);

/// An error at a line of a file.
pub fn at_line(path: &Path, line: u64, cause: impl Display) -> anyhow::Error {
    anyhow!("{}: line {line}: {cause}", path.display())
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// `text` with anything that a terminal would act on written out as an escape.
pub fn printable(text: &str) -> String {
    let acts = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if acts(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// The start of `text` in quotes, for a message.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text, 40))
}

/// The first `most` characters of `text`, and a mark if there were more.
pub fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// A number with a decimal point or a decimal comma. With both, the first groups thousands.
pub fn number(text: &str) -> Option<f64> {
    text.parse().ok().or_else(|| match (text.rfind(','), text.rfind('.')) {
        (Some(comma), Some(point)) if comma < point => text.replace(',', "").parse().ok(),
        (Some(_), _) => text.replace('.', "").replace(',', ".").parse().ok(),
        _ => None,
    })
}

/// A length of time written in units of `unit_nanos`, or what is wrong with it.
pub fn duration(text: &str, unit_nanos: f64) -> Result<Duration, String> {
    let problem = match number(text).map(|value| value * unit_nanos) {
        None => "not a number",
        Some(nanos) if !nanos.is_finite() => "not a finite time",
        Some(nanos) if nanos < 0.0 => "a negative time",
        Some(nanos) if nanos > LONGEST.as_nanos() as f64 => "longer than ten years",
        Some(nanos) => return Ok(Duration::from_nanos(nanos.round() as u64)),
    };
    Err(format!("{} is {problem}", quoted(text)))
}

/// Reads a whole text file of at most `megabytes`.
pub fn read_text(path: &Path, megabytes: u64) -> Result<String> {
    let text = read_even_if_damaged(path, megabytes)?;
    if let Some(line) = text.lines().position(|line| line.contains('\0')) {
        let cause = "this is not text, or it is UTF-16 with no byte order mark; save it as UTF-8";
        return Err(at_line(path, line as u64 + 1, cause));
    }
    Ok(text)
}

/// Like [`read_text`], but accepts NUL bytes, for a file whose good lines are worth keeping.
pub fn read_even_if_damaged(path: &Path, megabytes: u64) -> Result<String> {
    let limit = megabytes * MEGABYTE;
    let (mut raw, mut text) = (Vec::new(), String::new());
    File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut raw)).with_context(|| cannot_read(path))?;
    ensure!(raw.len() as u64 <= limit, "{}: the file is larger than {megabytes} MB", path.display());
    decode(raw.as_slice())
        .and_then(|mut decoded| decoded.read_to_string(&mut text))
        .with_context(|| cannot_read(path))?;
    Ok(text.replace('\u{a0}', " "))
}

/// The text of any file, as UTF-8 with `\n` for every line ending. A byte order mark says what the
/// encoding is, and otherwise chardetng does, from the first megabyte.
pub fn decode(mut source: impl Read) -> io::Result<impl Read> {
    let mut head = Vec::new();
    source.by_ref().take(MEGABYTE).read_to_end(&mut head)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // These are not marked as the last bytes, since the file may go on, or may be cut off within a letter.
    detector.feed(&head, false);
    let utf8 = DecodeReaderBytesBuilder::new()
        .encoding(Some(detector.guess(None, Utf8Detection::Allow)))
        .bom_override(true)
        .build(io::Cursor::new(head).chain(source));
    Ok(Newlines { inner: utf8, after_return: false })
}

/// Turns `\r\n` and `\r` into `\n`.
struct Newlines<R> {
    inner: R,
    after_return: bool,
}

impl<R: Read> Read for Newlines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.inner.read(buffer)?;
            if !self.after_return && !buffer[..read].contains(&b'\r') {
                return Ok(read);
            }
            let mut kept = 0;
            for index in 0..read {
                let byte = buffer[index];
                if !(std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_ending_reads_the_same() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        for bytes in [
            "ab\n\nGrüße, café\n".into(),
            "\u{feff}ab\r\n\r\nGrüße, café\r\n".into(),
            "ab\r\rGrüße, café\r".into(),
            utf16("\u{feff}ab\r\n\r\nGrüße, café\r\n", u16::to_le_bytes),
            utf16("\u{feff}ab\n\nGrüße, café\n", u16::to_be_bytes),
            // Windows-1252.
            b"ab\r\n\r\nGr\xfc\xdfe, caf\xe9\r\n".into(),
        ] {
            let mut text = String::new();
            decode(bytes.as_slice()).unwrap().read_to_string(&mut text).unwrap();
            assert_eq!(text, "ab\n\nGrüße, café\n", "{bytes:?}");
        }
    }

    #[test]
    fn numbers_take_either_decimal_mark() {
        assert_eq!(["16.5", "16,5", "1,016.5", "1.016,5"].map(number), [16.5, 16.5, 1016.5, 1016.5].map(Some));
        assert_eq!(["1,2,3", "", "16 ms"].map(number), [None; 3]);
    }

    #[test]
    fn terminal_codes_become_text() {
        assert_eq!(printable("a\u{1b}[2Jé\n"), "a\\u{1b}[2Jé\\n");
    }
}
