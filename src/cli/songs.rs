//! The commands that listen to an audio file with no window.

use super::outputs::check_outputs;
use crate::files::{self, song_copies, write};
use crate::music::{Beats, Clarity, Features, Progress};
use crate::services::catalogue::Catalogue;
use crate::services::songs::loading;
use crate::services::tracks::TrackEntry;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::Arc;

fn warn_of(clarity: Clarity, song: &Path) {
    match clarity {
        Clarity::Clear => {}
        Clarity::Unsure => log::warn!("{}: the beat is a guess; `deltaship edit` can correct it", song.display()),
        Clarity::None => log::warn!("{}: the song has no clear beat", song.display()),
    }
}

pub fn print_beats(song: &Path) -> Result<()> {
    let (_, recording) = loading::decode(song, &Progress::default())?;
    let beats = Beats::find(&Features::of(&recording, &Progress::default())?);
    warn_of(beats.clarity, song);
    let is_heard = |time: &&f64| beats.clarity != Clarity::None && (-0.005..recording.seconds()).contains(time);
    super::print(&String::from_iter(beats.times.iter().filter(is_heard).map(|time| format!("{:.4}\n", time.max(0.0)))))
}

pub fn write_chart(song: &Path, out: PathBuf) -> Result<()> {
    check_outputs(&[song], std::slice::from_ref(&out))?;
    write::check(&out)?;
    let loaded = loading::add(song, None, &Progress::default())?;
    write::replace(&out, loaded.track.track().source.as_bytes())?;
    loaded.track.staged.recording.iter().for_each(|recording| warn_of(recording.clarity, song));
    // The track holds no path. If this fails, the game asks for the song when the track is played.
    files::data_folder().map(|folder| song_copies::remember(&loaded.song.outline, &folder.join("tracks"), song));
    Ok(())
}

/// Makes a built-in track, a track file or the track of an audio file the last used, and returns its index.
pub fn choose_track(name: &Path, tracks: &mut Catalogue<Arc<TrackEntry>>) -> Result<usize> {
    if !crate::music::is_song(name) {
        return tracks.choose(name);
    }
    let index = tracks.add(loading::add(name, tracks.folder.as_deref(), &Progress::default())?.track);
    Ok(*tracks.last_used.insert(index))
}
