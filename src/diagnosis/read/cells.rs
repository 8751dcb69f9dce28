//! Splits a row into its fields.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use std::borrow::Cow;

/// The fields of one line. Rows are read a line at a time, so that an error can name its line and
/// a stray quote cannot swallow the rest of the file.
pub(super) struct Cells {
    reader: Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    count: usize,
    separator: u8,
    /// The number of columns in the file, or 1 if that is not known.
    width: usize,
}

impl Cells {
    pub fn new(separator: u8, width: usize) -> Self {
        let reader = ReaderBuilder::new().delimiter(separator).build();
        Self { reader, bytes: Vec::new(), ends: Vec::new(), count: 0, separator, width }
    }

    /// Splits `line`. False if it is blank, a comment or nothing but separators. A spreadsheet
    /// writes its errors as `#NAME?`, so `#` starts no comment in a full row of a table.
    pub fn split(&mut self, line: &[u8]) -> bool {
        if line.iter().all(|byte| b",;\" \t\n\x1a".contains(byte)) {
            return false;
        }
        // Columns that are lined up with spaces have several between them.
        let words = || line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect::<Vec<_>>();
        let line = if self.separator == b' ' { &words().join(&b' ') } else { line };
        self.bytes.resize(self.bytes.len().max(line.len() + 1), 0);
        self.ends.resize(self.bytes.len() + 1, 0);
        self.reader.reset();
        let (result, _, written, fields) = self.reader.read_record(line, &mut self.bytes, &mut self.ends);
        self.count = fields;
        if result == ReadRecordResult::InputEmpty {
            self.count += self.reader.read_record(&[], &mut self.bytes[written..], &mut self.ends[fields..]).3;
        }
        self.count > 0 && !(self.raw(0).starts_with(b"#") && (self.count < self.width || self.width == 1))
    }

    pub fn len(&self) -> usize {
        self.count
    }

    /// How many fields there are, leaving out empty ones at the end.
    pub fn filled(&self) -> usize {
        (0..self.count).rfind(|&column| !self.raw(column).is_empty()).map_or(0, |column| column + 1)
    }

    pub fn get(&self, column: usize) -> Cow<'_, str> {
        String::from_utf8_lossy(self.raw(column))
    }

    /// Empty where the file or the row has no such column.
    pub fn optional(&self, column: Option<usize>) -> Cow<'_, str> {
        column.filter(|&column| column < self.count).map(|column| self.get(column)).unwrap_or_default()
    }

    /// The one value on a line of a plain list, without any comment after it.
    pub fn only(&self) -> Result<Cow<'_, str>, String> {
        let value = self.raw(0).split(|&byte| byte == b'#').next().unwrap_or_default();
        if (self.filled() > 1 && value.len() == self.raw(0).len()) || is_two_numbers(value.trim_ascii()) {
            return Err("expected one frame time a line, but found several fields and no usable column; if one holds the number alone, give compare --column N".into());
        }
        Ok(String::from_utf8_lossy(value.trim_ascii().strip_suffix(b",").unwrap_or(value.trim_ascii())))
    }

    fn raw(&self, column: usize) -> &[u8] {
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before]);
        // A space before a quote keeps the reader from seeing the quote.
        match self.bytes[start..self.ends[column]].trim_ascii() {
            [b'"', inside @ .., b'"'] => inside,
            plain => plain,
        }
    }
}

/// Whether a comma in `text` parts two numbers, as in `1,16.7` and `16.7,60`. In `16,7` it is a
/// decimal comma, and in `1,016.7` it groups thousands.
pub(super) fn is_two_numbers(text: &[u8]) -> bool {
    let text = text.strip_suffix(b",").unwrap_or(text);
    let Some(comma) = text.iter().position(|&byte| byte == b',') else { return false };
    let (before, after) = (&text[..comma], &text[comma + 1..]);
    let groups_thousands =
        before.len() <= 3 && !before.contains(&b'.') && after.iter().position(|&byte| byte == b'.') == Some(3);
    (text.contains(&b'.') && !groups_thousands) || after.contains(&b',') || after.starts_with(b" ")
}
