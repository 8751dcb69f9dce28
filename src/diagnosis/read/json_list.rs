//! A JSON array of frame times, as a browser's console gives it.

use super::layout::FORMATS_READ;
use super::rows::Rows;
use crate::files::text::{at_line, cannot_read, number};
use anyhow::{Context, Result, ensure};
use std::io::BufRead;
use std::path::Path;

/// A list of one number a line may have a title in brackets.
pub(super) fn starts(head: &[u8]) -> bool {
    let first_line = head.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
    let is_title = first_line.get(1).is_some_and(u8::is_ascii_alphabetic) && !first_line.contains(&b',');
    first_line.starts_with(b"[") && !is_title
}

pub(super) fn parse(path: &Path, source: impl BufRead, rows: &mut Rows) -> Result<()> {
    let mut line = 1;
    for (index, item) in source.split(b',').enumerate() {
        let item = item.with_context(|| cannot_read(path))?;
        line += item.trim_ascii_end().iter().filter(|&&byte| byte == b'\n').count() as u64;
        let text = String::from_utf8_lossy(&item);
        let text = text.trim();
        let text = text.strip_prefix('[').filter(|_| index == 0).unwrap_or(text).trim_end_matches(']').trim();
        ensure!(
            number(text).is_some(),
            at_line(path, line, format!("this is not an array of numbers; {FORMATS_READ}"))
        );
        rows.add_plain(text).map_err(|cause| at_line(path, line, cause))?;
    }
    Ok(())
}
