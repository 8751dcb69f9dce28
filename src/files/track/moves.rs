//! Checks one move. An error is the rest of a sentence that starts with "the move".

use super::entries::MoveEntry;
use crate::files::text::quoted;
use crate::world::Buttons;
use crate::world::keys_needed::Axis;
use crate::world::track::{MoveSpec, Tempo, WallSpacing};

/// The ship's buttons, by the names of their actions in the settings.
pub const KEYS: [(&str, Buttons); 13] = [
    ("left", Buttons::LEFT),
    ("right", Buttons::RIGHT),
    ("up", Buttons::UP),
    ("down", Buttons::DOWN),
    ("rotate-anticlockwise", Buttons::ANTICLOCKWISE),
    ("rotate-clockwise", Buttons::CLOCKWISE),
    ("shrink", Buttons::SHRINK),
    ("grow", Buttons::GROW),
    ("skew-x-down", Buttons::SKEW_X_DOWN),
    ("skew-x-up", Buttons::SKEW_X_UP),
    ("skew-y-down", Buttons::SKEW_Y_DOWN),
    ("skew-y-up", Buttons::SKEW_Y_UP),
    ("fine", Buttons::FINE),
];
const MOST_BEATS: f64 = 256.0;
/// The least seconds between two walls or changes of keys. Any closer, and they could not be told apart.
const SHORTEST: f64 = 0.025;

pub fn name_of_key(key: Buttons) -> &'static str {
    KEYS.iter().find(|(_, known)| *known == key).map_or("", |(name, _)| name)
}

pub fn checked(entry: &MoveEntry, tempo: &Tempo) -> Result<MoveSpec, String> {
    let keys = keys_named(&entry.keys)?;
    let length = |name: &str, beats: f64| match beats {
        _ if beats <= 0.0 || beats > MOST_BEATS => {
            Err(format!("needs `{name}` above 0 and at most {MOST_BEATS}, but has {beats}"))
        }
        _ if beats / tempo.beats_per_second() < SHORTEST => {
            Err(format!("has `{name}` = {beats}, which is under {} ms", SHORTEST * 1e3))
        }
        _ => Ok(beats),
    };
    let beats = length("beats", entry.beats.0)?;
    let walls = match (entry.wall_at, entry.wall_every) {
        (Some(_), Some(_)) => return Err("has both `wall_at` and `wall_every`; keep one of the two".into()),
        (Some(at), None) if beats > at.0 => {
            return Err(format!(
                "is longer than its `wall_at`: it takes {beats} beats, and its wall comes after {}",
                at.0
            ));
        }
        (Some(at), None) => WallSpacing::One(length("wall_at", at.0)?),
        (None, Some(every)) => WallSpacing::Stream(walls_in(beats, length("wall_every", every.0)?)?),
        (None, None) if keys.moves() => WallSpacing::One(beats),
        (None, None) => WallSpacing::Rest,
    };
    let from =
        entry.from.as_ref().map(super::pose_of).transpose().map_err(|cause| format!("has a `from` that {cause}"))?;
    Ok(MoveSpec { keys, beats, walls, from })
}

fn keys_named(names: &[String]) -> Result<Buttons, String> {
    let mut keys = Buttons::NONE;
    for name in names {
        let Some(&(_, key)) = KEYS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim())) else {
            let known = KEYS.map(|(known, _)| known).join(", ");
            return Err(format!("has an unknown key, {}; the keys are {known}", quoted(name)));
        };
        keys = keys | key;
    }
    match Axis::ALL.map(Axis::both_buttons).into_iter().find(|&pair| keys & pair == pair) {
        Some(pair) => {
            let names: Vec<_> = KEYS.iter().filter(|(_, key)| pair.has(*key)).map(|(name, _)| *name).collect();
            Err(format!("has opposite keys, {}, which cancel each other", names.join(" and ")))
        }
        None => Ok(keys),
    }
}

/// A third may be written as 0.33.
fn walls_in(beats: f64, every: f64) -> Result<u32, String> {
    let count = (beats / every).round();
    if count < 1.0 || (beats / count - every).abs() > 0.015 * every {
        return Err(format!("does not end on a wall: `beats` = {beats} is no multiple of `wall_every` = {every}"));
    }
    Ok(count as u32)
}
