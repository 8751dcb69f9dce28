//! Frame files: one frame time in milliseconds a line.

use super::text::{at_line, duration, read_text};
use anyhow::Result;
use std::path::Path;
use std::time::Duration;

pub fn read(path: &Path) -> Result<Vec<Duration>> {
    let text = read_text(path, 100)?;
    let lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    lines.map(|(line, number)| duration(line, 1e6).map_err(|cause| at_line(path, number, cause))).collect()
}
