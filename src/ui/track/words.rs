//! The words for a song, for its keys and for the player's mistakes.

use crate::Color;
use crate::files::track::SongInfo;
use crate::files::{printable, shortened};
use crate::frame::Keymap;
use crate::ui::flight_keys::action_of;
use crate::ui::look::minutes_and_seconds;
use crate::world::Buttons;
use crate::world::track::{Mistake, Verdict};
use std::time::Duration;

/// What a key does. An arrow stands for itself.
fn meaning_of(key: Buttons) -> &'static str {
    match key {
        Buttons::LEFT => "←",
        Buttons::RIGHT => "→",
        Buttons::UP => "↑",
        Buttons::DOWN => "↓",
        Buttons::CLOCKWISE | Buttons::ANTICLOCKWISE => "turn",
        Buttons::GROW => "grow",
        Buttons::SHRINK => "shrink",
        Buttons::SKEW_X_DOWN | Buttons::SKEW_X_UP => "lean",
        Buttons::SKEW_Y_DOWN | Buttons::SKEW_Y_UP => "tilt",
        _ => "slow",
    }
}

fn name_of(key: Buttons, keymap: &Keymap) -> String {
    Some(keymap.label(action_of(key).as_slice())).filter(|name| !name.is_empty()).unwrap_or(meaning_of(key).into())
}

/// The names of the keys alone, such as "→ W".
pub fn key_names(keys: Buttons, keymap: &Keymap) -> String {
    keys.each().map(|key| name_of(key, keymap)).collect::<Vec<_>>().join(" ")
}

/// Each key with what it does, such as "→ W grow".
pub fn keys_in_words(keys: Buttons, keymap: &Keymap) -> String {
    let words = |key| match (name_of(key, keymap), meaning_of(key)) {
        (name, meaning) if name == meaning => name,
        (name, meaning) => format!("{name} {meaning}"),
    };
    keys.each().map(words).collect::<Vec<_>>().join(" ")
}

/// The grade of a wall, the reason for it, and the colour to say them in.
pub fn verdict_in_words(verdict: Verdict) -> (&'static str, &'static str, Color) {
    let reason = match (verdict.mistake, verdict.grade) {
        (None, _) => return ("PERFECT", "", Color::GREEN),
        (Some(Mistake::WrongKey), _) => "wrong key",
        (Some(mistake), Some(_)) if mistake.is_early() => "early",
        (Some(_), Some(_)) => "late",
        (Some(Mistake::TooEarly), None) => "too early",
        (Some(Mistake::TooLate), None) => "too late",
        (Some(Mistake::LetGoTooSoon), None) => "let go too soon",
        (Some(Mistake::HeldTooLong), None) => "held too long",
    };
    if verdict.grade.is_some() { ("GOOD", reason, Color::AMBER) } else { ("MISS", reason, Color::RED) }
}

/// Formats a timing such as "12 ms early".
pub fn early_or_late(milliseconds_late: f64) -> String {
    match milliseconds_late.round() {
        0.0 => "on the beat".into(),
        late => format!("{} ms {}", late.abs(), if late > 0.0 { "late" } else { "early" }),
    }
}

/// The title, the artist and the length, by which the player can tell which file to look for.
pub fn describe_song(song: &SongInfo) -> String {
    let [name, artist] = [&song.tags.title, &song.tags.artist].map(|tag| shortened(&printable(tag), 40));
    let by = if artist.is_empty() { artist } else { format!(" by {artist}") };
    format!("{name}{by}, {}", minutes_and_seconds(Duration::from_secs_f64(song.outline.seconds())))
}
