//! What the game takes from the wall clock.

use std::time::{SystemTime, UNIX_EPOCH};

/// Today's UTC date, such as 2026-12-25. A clock that is set before 1970 gives none.
pub fn today() -> Option<String> {
    let now = Some(SystemTime::now()).filter(|&now| now > UNIX_EPOCH)?;
    let time = humantime::format_rfc3339(now).to_string();
    time.split_once('T').map(|(date, _)| date.into())
}

/// A number that is different at every start.
pub fn entropy() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos() as u64
}
