//! Key scripts: `SECONDS down|up KEY`, one event a line.

use super::text::{at_line, duration, quoted, read_text};
use crate::frame::{InputEvent, Key, TimedEvent};
use anyhow::Result;
use std::path::Path;

pub fn read(path: &Path) -> Result<Vec<TimedEvent>> {
    parse(path, &read_text(path, 100)?)
}

/// The events in order of time; those at one time stay in the order of their lines.
pub fn parse(path: &Path, text: &str) -> Result<Vec<TimedEvent>> {
    let mut events = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let line = line.split('#').next().unwrap_or_default().trim();
        if !line.is_empty() {
            events.push(event_in(line).map_err(|cause| at_line(path, number, cause))?);
        }
    }
    events.sort_by_key(|event| event.time);
    Ok(events)
}

fn event_in(line: &str) -> Result<TimedEvent, String> {
    let [time, change, key] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(format!("expected SECONDS down|up KEY, such as \"0.5 down Right\", but found {}", quoted(line)));
    };
    let time = duration(time, 1e9)?;
    let event = match change.to_ascii_lowercase().as_str() {
        "down" => InputEvent::Down,
        "up" => InputEvent::Up,
        _ => return Err(format!("expected down or up, but found {}", quoted(change))),
    };
    Ok(TimedEvent { time, event: event(key_named(key)?) })
}

pub(super) fn key_named(name: &str) -> Result<Key, String> {
    Key::named(name).ok_or_else(|| {
        format!("unknown key {}; keys have names such as Right, Shift, A, 1, Period, PageUp or F1", quoted(name))
    })
}
