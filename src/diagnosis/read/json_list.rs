//! A JSON array of frame times, as a browser's console gives it.

use super::layout::FORMATS_READ;
use super::rows::Rows;
use crate::files::text::{at_line, cannot_read, number};
use anyhow::{Context, Result};
use std::io::BufRead;
use std::path::Path;

/// A list of one number a line may have a title in brackets.
pub(super) fn starts(head: &[u8]) -> bool {
    let first_line = head.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
    let is_title = first_line.get(1).is_some_and(u8::is_ascii_alphabetic) && !first_line.contains(&b',');
    first_line.starts_with(b"[") && !is_title
}

pub(super) fn parse(path: &Path, source: impl BufRead, mut rows: Rows) -> Result<crate::diagnosis::Capture> {
    let mut line = 1;
    for (index, item) in source.split(b',').enumerate() {
        let item = item.with_context(|| cannot_read(path))?;
        line += item.trim_ascii_end().iter().filter(|&&byte| byte == b'\n').count() as u64;
        let text = String::from_utf8_lossy(item.trim_ascii());
        let text = text.strip_prefix('[').filter(|_| index == 0).unwrap_or(&text).trim_end_matches(']').trim();
        let is_number = number(text).ok_or_else(|| format!("this is not an array of numbers; {FORMATS_READ}"));
        is_number.and_then(|_| rows.add_plain(text)).map_err(|cause| at_line(path, line, cause))?;
    }
    rows.finish(path)
}
