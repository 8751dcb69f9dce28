//! The tracks that the player can choose from.

use super::records::RecordBook;
use super::{Done, Services};
use crate::audio::Song;
use crate::files::records::Contest;
use crate::files::toml_files_in;
use crate::files::track::{self, BUILT_IN, Staged};
use crate::world::track::{Letter, Scorecard, Track};
use anyhow::{Result, bail};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub struct TrackEntry {
    pub staged: Staged,
    /// Those of its score, its grade and its runs with no crash.
    pub contests: [Contest; 3],
    /// The user's file that it was read from.
    file: Option<PathBuf>,
    /// The same with no links, by which two names of one file are known.
    real_path: Option<PathBuf>,
    /// It is written out when it is first played, since a long list would otherwise hold millions of notes.
    song: OnceLock<Arc<Song>>,
}

/// The player's records on one track.
#[derive(Clone, Default)]
pub struct Standing {
    /// The runs with the highest score and with the best grade.
    pub by_score: Option<Scorecard>,
    pub by_grade: Option<Scorecard>,
    pub has_flawless_run: bool,
    pub is_assisted: bool,
}

impl Standing {
    pub fn letter(&self) -> Option<Letter> {
        self.by_grade.as_ref()?.letter()
    }

    pub fn score(&self) -> Option<u64> {
        self.by_score.as_ref().map(Scorecard::score)
    }
}

impl TrackEntry {
    pub fn new(staged: Staged) -> Self {
        Self { contests: Contest::of_track(&staged.track), staged, file: None, real_path: None, song: OnceLock::new() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        if !path.exists() {
            let names = BUILT_IN.map(|(name, _)| name).join(", ");
            bail!("cannot read {}: there is no such file, and the built-in tracks are {names}", path.display());
        }
        Ok(Self { file: Some(path.into()), real_path: path.canonicalize().ok(), ..Self::new(track::read(path)?) })
    }

    pub fn track(&self) -> &Arc<Track> {
        &self.staged.track
    }

    pub fn song(&self) -> &Arc<Song> {
        self.song.get_or_init(|| Arc::new(self.staged.music.write_out(|beat| self.track().tempo.swung(beat))))
    }

    /// That of the assisted runs, if they have got further.
    pub fn standing(&self, records: &RecordBook) -> Standing {
        let [plain, assisted] = [false, true].map(|is_assisted| self.standing_among(records, is_assisted));
        let progress = |standing: &Standing| (standing.letter(), standing.score().is_some());
        if progress(&assisted) > progress(&plain) { assisted } else { plain }
    }

    pub fn standing_among(&self, records: &RecordBook, is_assisted: bool) -> Standing {
        let card =
            |contest: &Contest| records.best(&contest.for_runs(is_assisted)).and_then(|best| best.result.card.clone());
        let [by_score, by_grade, flawless] = self.contests.each_ref().map(card);
        Standing { by_score, by_grade, has_flawless_run: flawless.is_some_and(|card| card.is_flawless()), is_assisted }
    }
}

/// The built-in tracks, and then the player's. A track keeps its place for as long as the game runs.
pub struct TrackList {
    entries: Vec<Arc<TrackEntry>>,
    place_of_file: HashMap<PathBuf, usize>,
    /// The files in the folder that cannot be read, each with the cause.
    pub broken: Vec<(PathBuf, String)>,
    /// Where the player keeps tracks of their own.
    pub folder: Option<PathBuf>,
}

impl TrackList {
    pub fn built_in() -> Result<Self> {
        let entry = |(name, text): (&str, &str)| Ok(Arc::new(TrackEntry::new(track::parse(Path::new(name), text)?)));
        let entries = BUILT_IN.into_iter().map(entry).collect::<Result<_>>()?;
        Ok(Self { entries, place_of_file: HashMap::new(), broken: Vec::new(), folder: None })
    }

    pub fn entries(&self) -> &[Arc<TrackEntry>] {
        &self.entries
    }

    pub fn built_in_entries(&self) -> &[Arc<TrackEntry>] {
        &self.entries[..BUILT_IN.len()]
    }

    /// The grade of each built-in track.
    pub fn letters(&self, records: &RecordBook) -> Vec<Option<Letter>> {
        self.built_in_entries().iter().map(|entry| entry.standing(records).letter()).collect()
    }

    pub fn are_all_cleared(&self, records: &RecordBook) -> bool {
        self.letters(records).iter().all(Option::is_some)
    }

    /// The place of the first built-in track that is not cleared, or else of the first with the lowest grade below S.
    pub fn next_goal(&self, records: &RecordBook) -> Option<usize> {
        let places = self.letters(records).into_iter().enumerate();
        places.filter(|&(_, letter)| letter < Some(Letter::S)).min_by_key(|&(_, letter)| letter).map(|(place, _)| place)
    }

    /// The place of a built-in track, or else of a user's file, which joins the list.
    pub fn find_or_read(&mut self, choice: &Path) -> Result<usize> {
        match track::built_in_place(choice) {
            Some(place) => Ok(place),
            None => Ok(self.add(TrackEntry::read(choice)?)),
        }
    }

    /// Gives its place. A file that is listed already keeps its place, and its entry too unless it has changed.
    pub fn add(&mut self, entry: TrackEntry) -> usize {
        let end = self.entries.len();
        let place = entry.real_path.clone().map_or(end, |path| *self.place_of_file.entry(path).or_insert(end));
        match self.entries.get_mut(place) {
            Some(old) if old.track().source == entry.track().source => {}
            Some(old) => *old = Arc::new(entry),
            None => self.entries.push(Arc::new(entry)),
        }
        place
    }
}

impl Services {
    /// Starts to read the player's folder of tracks, and the records of all tracks.
    pub fn look_for_tracks(&mut self) {
        self.load_records_of_new_tracks();
        let Some(folder) = self.tracks.folder.clone() else { return };
        let read = |path: PathBuf| (TrackEntry::read(&path), path);
        self.jobs.load("reading the tracks", move || {
            Done::TracksRead(toml_files_in(&folder).into_iter().map(read).collect())
        });
    }

    /// Starts to read a track's file again. The list gets the new track if it has changed.
    pub fn reread_track(&mut self, entry: &TrackEntry) {
        let Some(path) = entry.file.clone() else { return };
        self.jobs.load("reading the track", move || {
            // A pipe can be read only once.
            let can_be_read_again = path.is_file() || !path.exists();
            let read = can_be_read_again.then(|| TrackEntry::read(&path)).transpose();
            Done::TrackReread(path, read)
        });
    }

    pub fn load_records_of_new_tracks(&mut self) {
        let contests = self.tracks.entries().iter().flat_map(|entry| entry.contests.clone());
        let new: Vec<_> = contests.filter(|contest| !self.records.has_asked_for(contest)).collect();
        if !new.is_empty() {
            self.load_records(&new);
        }
    }

    /// Whether the player has yet to play Rush of any kind.
    pub fn is_new_to_rush(&self) -> bool {
        let mut contests =
            self.tracks.entries().iter().flat_map(|entry| &entry.contests).chain([&Contest::RushOverall]);
        self.last_used.track.is_none() && contests.all(|contest| self.records.best_or_assisted(contest).is_none())
    }
}
