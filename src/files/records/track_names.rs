//! Finds the records of tracks that are stored under an older fingerprint.
//!
//! The fingerprint in a record's name once counted moves that have no wall, so splitting a rest changed it. The old
//! name cannot be worked out from the track as it is written now. Each record holds its own track, though, so one file
//! is read for each unknown name.

use super::Contest;
use crate::files::replay;
use crate::world::Setup;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// Maps the fingerprint in a file's name to the fingerprint that its track has today.
#[derive(Debug, Default)]
pub struct TrackNames(Mutex<HashMap<u64, u64>>);

impl TrackNames {
    /// Reads a file for each fingerprint among `file_names` that is new, and is not that of one of the `contests`.
    pub fn learn(&self, folder: &Path, file_names: &BTreeSet<String>, contests: &[Contest]) {
        let wanted: BTreeSet<_> = contests.iter().filter_map(Contest::track_fingerprint).collect();
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for name in file_names.iter().filter(|_| !wanted.is_empty()) {
            if let Some(in_name) = fingerprint_in(name).filter(|old| !known.contains_key(old) && !wanted.contains(old))
                && let Ok(Setup::Track { track, .. }) = replay::read(&folder.join(name)).map(|replay| replay.setup)
            {
                known.insert(in_name, track.fingerprint());
            }
        }
    }

    /// The other stems that the files of `contest` may have.
    pub fn older_stems(&self, contest: &Contest) -> Vec<String> {
        let Some(current) = contest.track_fingerprint() else { return Vec::new() };
        let known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let older = known.iter().filter(|&(&old, &new)| new == current && old != current);
        older.map(|(old, _)| contest.file_stem().replace(&format!("{current:016x}"), &format!("{old:016x}"))).collect()
    }
}

fn fingerprint_in(file_name: &str) -> Option<u64> {
    let digits = file_name.trim_start_matches("assisted-").strip_prefix("track-")?.get(..16)?;
    u64::from_str_radix(digits, 16).ok()
}
