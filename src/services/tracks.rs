//! A track in the library, and the player's records on it.

use super::Music;
use super::catalogue::{Entry, Origin};
use super::records::RecordBook;
use crate::audio::{Gaps, Song};
use crate::files::records::Contest;
use crate::files::track::{self, BUILT_IN, Staged};
use crate::world::endless::HIGHEST_MULTIPLIER;
use crate::world::track::{Dance, Letter, Scorecard, Track};
use anyhow::Result;
use std::path::Path;
use std::sync::{Arc, OnceLock};

pub struct TrackEntry {
    pub staged: Staged,
    /// The contests for the track's score, its grade, and its runs with no crash.
    pub contests: [Contest; 3],
    origin: Origin,
    /// The notes are generated when the track is first played, since a long list would otherwise hold millions.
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
        Self { contests: Contest::of_track(&staged.track), staged, origin: Origin::default(), song: OnceLock::new() }
    }

    pub(super) fn built_in() -> Result<Vec<(&'static str, Arc<Self>)>> {
        let entry = |(name, text)| Ok((name, Arc::new(Self::new(track::parse(Path::new(name), text)?))));
        BUILT_IN.into_iter().map(entry).collect()
    }

    pub fn track(&self) -> &Arc<Track> {
        &self.staged.track
    }

    fn song(&self) -> &Arc<Song> {
        self.song.get_or_init(|| Arc::new(self.staged.music.write_out(|beat| self.track().tempo.swung(beat))))
    }

    /// The music at `beat` of a run. The tune has a gap for each wall that was missed, or is about to be.
    pub fn music(&self, dance: &Dance, beat: f64) -> Music {
        let (walls, first) = (&dance.track.walls, dance.next_wall - dance.card.grades.len());
        let doomed_move = dance.walls_to_come().first().filter(|_| !dance.is_on_course()).map(|wall| wall.of_move);
        let is_silent = |&wall: &usize| match wall.checked_sub(first).filter(|&index| index < dance.card.walls) {
            Some(index) => {
                dance.card.grades.get(index).map_or(doomed_move == Some(walls[wall].of_move), Option::is_none)
            }
            None => true,
        };
        Music {
            gaps: Gaps::at((dance.next_wall.saturating_sub(24)..dance.next_wall + 40).filter(is_silent)),
            overdrive: dance.card.multiplier() == HIGHEST_MULTIPLIER,
            ..Music::song(self.song(), beat, dance.track.tempo.beats_per_second())
        }
    }

    /// The player's records without assists, or those with assists if they have got further.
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

impl Entry for Arc<TrackEntry> {
    const PLURAL: &str = "tracks";

    fn read(path: &Path) -> Result<Self> {
        Ok(Self::new(TrackEntry { origin: Origin::of_file(path), ..TrackEntry::new(track::read(path)?) }))
    }

    fn origin(&self) -> &Origin {
        &self.origin
    }

    fn contest(&self) -> &Contest {
        &self.contests[0]
    }

    fn text(&self) -> &str {
        &self.track().source
    }

    /// An unchanged track keeps its entry, so that a run on it goes on.
    fn update(&mut self, new: Self) {
        if self.text() != new.text() {
            *self = new;
        }
    }
}
