//! The player's own songs. One of them at a time is in memory, since a decoded song is large.

pub mod arrange;
pub mod editing;
pub mod edits;
pub mod loading;
pub mod retiming;
#[cfg(test)]
pub mod tests;

use super::catalogue::Catalogue;
use super::jobs::{Job, Jobs};
use super::tracks::{TrackEntry, gaps_in};
use crate::audio::song::Backing;
use crate::audio::{Music, Song};
use crate::files::track::SongInfo;
use crate::frame::Notices;
use crate::music::{Clarity, Outline, Progress};
use crate::world::track::{Dance, Track};
use anyhow::{Result, anyhow};
use loading::{Loaded, LoadedSong, LooseSong};
use std::path::PathBuf;
use std::sync::Arc;

/// A miss muffles a recording for this many seconds.
const MUFFLED_FOR: f64 = 0.7;

type Tracks = Catalogue<Arc<TrackEntry>>;

/// Work on a song that is under way. Dropping it cancels the work.
pub struct Loading {
    /// The error of a song that was looked for and not found has no words.
    pub job: Job<Result<Loaded>>,
    pub progress: Arc<Progress>,
}

impl Drop for Loading {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

pub enum Request {
    /// Makes a track for this audio file.
    Add(PathBuf),
    /// Looks for the song of a track, or takes this file for it.
    Find(Arc<TrackEntry>, Option<PathBuf>),
}

#[derive(Default)]
pub struct Songs {
    loaded: Option<Arc<LoadedSong>>,
    /// The song that is being looked for in the background, or that has been in vain.
    wanted: Option<(Arc<Outline>, Loading)>,
    /// The notes of the chart that was played last, and whether they click on every beat.
    playing: Option<(Arc<Track>, bool, Arc<Song>)>,
    /// The audio files in the player's folder of tracks.
    pub loose: Vec<LooseSong>,
    listing: Vec<Job<Vec<LooseSong>>>,
    /// The file that the player has just picked in the browser as their copy of a song.
    pub picked: Option<PathBuf>,
    /// A game with no window has no sound, so it never looks for a song.
    pub is_headless: bool,
}

impl Songs {
    /// The song of a track, if that is in memory.
    pub fn loaded(&self, entry: &TrackEntry) -> Option<&Arc<LoadedSong>> {
        let outline = &entry.staged.recording.as_ref()?.outline;
        self.loaded.as_ref().filter(|loaded| loaded.outline == *outline)
    }

    /// Whether the track has a song that has yet to be loaded.
    pub fn lacks(&self, entry: &TrackEntry) -> bool {
        !self.is_headless && entry.staged.recording.is_some() && self.loaded(entry).is_none()
    }

    /// The song that was in memory makes room for the new one.
    pub fn start(&mut self, request: Request, tracks: &Tracks, jobs: &Jobs) -> Loading {
        (self.loaded, self.wanted, self.playing) = (None, None, None);
        let (progress, folder) = (Arc::new(Progress::default()), tracks.folder.clone());
        let shared = progress.clone();
        let job = jobs.spawn(move || match request {
            Request::Add(path) => loading::add(&path, folder.as_deref(), &shared),
            Request::Find(track, Some(path)) => loading::load_as(track, &path, folder.as_deref(), &shared),
            Request::Find(track, None) => loading::find(track, folder.as_deref(), &shared).ok_or(anyhow!("")),
        });
        Loading { job, progress }
    }

    /// Takes in a song, whose track becomes the last used. Returns what could not be saved.
    pub fn accept(&mut self, Loaded { track, song, warning }: Loaded, tracks: &mut Tracks) -> Option<anyhow::Error> {
        (self.loaded, self.playing, tracks.last_used) = (Some(song), None, Some(tracks.add(track)));
        warning
    }

    /// Looks for a track's song in the background, once. Its music joins in if it is found.
    pub fn want(&mut self, entry: &Arc<TrackEntry>, tracks: &Tracks, jobs: &Jobs) {
        let Some(SongInfo { outline, .. }) = entry.staged.recording.as_ref().filter(|_| self.lacks(entry)) else {
            return;
        };
        if self.wanted.as_ref().is_none_or(|(wanted, _)| wanted != outline) {
            let loading = self.start(Request::Find(entry.clone(), None), tracks, jobs);
            self.wanted = Some((outline.clone(), loading));
        }
    }

    pub fn list_folder(&mut self, tracks: &Tracks, jobs: &Jobs) {
        self.listing.extend(tracks.folder.clone().map(|folder| jobs.spawn(move || LooseSong::all_in(&folder))));
    }

    /// Takes in the results of finished jobs.
    pub fn update(&mut self, notices: &mut Notices) {
        Job::take_all(&mut self.listing).into_iter().for_each(|loose| self.loose = loose);
        if let Some(Ok(Loaded { song, warning, .. })) = self.wanted.as_mut().and_then(|(_, loading)| loading.job.take())
        {
            (self.loaded, self.wanted, self.playing) = (Some(song), None, None);
            warning.into_iter().for_each(|warning| notices.warn(warning));
        }
    }

    /// The music at `beat` of a chart, with every note of its tune, and perhaps with a click on every beat.
    pub fn music_at(&mut self, entry: &TrackEntry, chart: &Arc<Track>, beat: f64, clicks: bool) -> Music {
        let (tempo, recording) = (&chart.tempo, entry.staged.recording.as_ref());
        self.playing.take_if(|(last, had_clicks, _)| !Arc::ptr_eq(last, chart) || *had_clicks != clicks);
        let loaded = self.loaded(entry).cloned();
        let (.., song) = self.playing.get_or_insert_with(|| {
            let counts_in = recording.is_none_or(|song| song.clarity != Clarity::None);
            let clicked =
                if clicks { -16..chart.beats() as i32 } else { 0..chart.lead_in as i32 * i32::from(counts_in) };
            let bar = recording.map_or(4, |song| song.beats_per_bar as i32);
            let moment = |beat: f64| if recording.is_some() { tempo.seconds(beat) } else { beat };
            let song = match recording {
                None => entry.staged.music.write_out(|beat| tempo.swung(beat)),
                Some(song) => {
                    let backing = loaded.map(|loaded| Backing {
                        recording: loaded.recording.clone(),
                        gain: loaded.gain,
                        start: song.first_beat + loaded.shift,
                        end: moment(chart.beats()),
                    });
                    // The ticks of the walls would be mistaken for the click.
                    Song::of_recording(backing, chart.walls.iter().filter(|_| !clicks).map(|wall| moment(wall.beat)))
                }
            };
            (chart.clone(), clicks, Arc::new(song.with_clicks(clicked.map(|it| (moment(it.into()), it % bar == 0)))))
        });
        match recording {
            Some(_) => Music::song(song, tempo.seconds(beat), 1.0),
            None => Music::song(song, beat, tempo.beats_per_second()),
        }
    }

    /// The music at `beat` of a run.
    pub fn music(&mut self, entry: &TrackEntry, dance: &Dance, beat: f64) -> Music {
        if entry.staged.recording.is_none() {
            return entry.music(dance, beat);
        }
        let mut met = dance.card.grades.iter().rev().zip(dance.track.walls[..dance.next_wall].iter().rev());
        let is_recent = |wall_beat: f64| dance.track.tempo.between(wall_beat, beat) < MUFFLED_FOR;
        Music {
            gaps: gaps_in(&dance.track.walls, |wall| wall.beat, dance),
            is_muffled: met.find(|(grade, _)| grade.is_none()).is_some_and(|(_, wall)| is_recent(wall.beat)),
            ..self.music_at(entry, &dance.track, beat, false)
        }
    }
}
