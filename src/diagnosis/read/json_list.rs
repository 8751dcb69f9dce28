//! A JSON array of frame times, as a browser's console gives it.

use super::rows::Rows;
use crate::files::printable;
use crate::files::text::at_line;
use anyhow::Result;
use serde::Deserializer;
use serde::de::{Error, SeqAccess, Visitor};
use std::io::Read;
use std::path::Path;

/// A list of one number a line may have a title in brackets.
pub(super) fn starts(head: &[u8]) -> bool {
    let first_line = head.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
    let is_title = first_line.get(1).is_some_and(u8::is_ascii_alphabetic) && !first_line.contains(&b',');
    first_line.starts_with(b"[") && !is_title
}

pub(super) fn parse(path: &Path, source: impl Read, rows: &mut Rows) -> Result<()> {
    let mut json = serde_json::Deserializer::from_reader(source);
    json.deserialize_seq(IntoRows(rows)).and_then(|()| json.end()).map_err(|error| {
        let formats = if error.is_data() && error.to_string().starts_with("invalid type") {
            format!("; {}", super::layout::FORMATS_READ)
        } else {
            String::new()
        };
        at_line(
            path,
            error.line().max(1) as u64,
            format!("in the JSON array: {}{formats}", printable(&error.to_string())),
        )
    })
}

/// It takes each number as it is read, so that a file past the limit is refused there.
struct IntoRows<'r, 'a>(&'r mut Rows<'a>);

impl<'de> Visitor<'de> for IntoRows<'_, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an array of milliseconds")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<(), A::Error> {
        while let Some(number) = numbers.next_element::<serde_json::Number>()? {
            self.0.add_plain(&number.to_string()).map_err(A::Error::custom)?;
        }
        Ok(())
    }
}
