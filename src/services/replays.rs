//! What a replay needs in order to be watched, and the saving of runs as replays and clips.

use super::Music;
use super::courses::find_guide;
use super::ghost::Ghost;
use super::jobs::{Jobs, Report};
use super::library::Library;
use super::records::RecordBook;
use super::tracks::TrackEntry;
use crate::files::clip::Gif;
use crate::files::records::Contest;
use crate::files::{replay, track, write};
use crate::services::songs::Songs;
use crate::world::endless::{Endless, HIGHEST_MULTIPLIER};
use crate::world::replay::Replay;
use crate::world::{Setup, World};
use anyhow::Result;
use directories::UserDirs;
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Weak};

/// A replay, with what the library knows about its course or track.
pub struct StagedReplay {
    pub replay: Arc<Replay>,
    /// The index of a race's course, if that is in the library.
    pub course: Option<usize>,
    pub track: Option<Arc<TrackEntry>>,
}

impl StagedReplay {
    /// For a race, this starts to load the runs that could fly beside it.
    pub fn new(replay: Arc<Replay>, library: &Library, records: &mut RecordBook, jobs: &Jobs) -> Self {
        let (mut course, mut track) = (None, None);
        match &replay.setup {
            Setup::Race(raced) => {
                course = library.courses.index_of(&Contest::on(raced));
                course.inspect(|&index| records.load_course(&library.courses[index]));
                find_guide(raced, jobs);
            }
            // The world keeps only the rules of a track, so its look and its music are read from its text again.
            Setup::Track { track: played, .. } => track = track::parse(Path::new(""), &played.source).ok(),
            Setup::Flight { .. } | Setup::Endless { .. } | Setup::Swarm { .. } => {}
        }
        Self { replay, course, track: track.map(|staged| Arc::new(TrackEntry::new(staged))) }
    }

    /// A race is shown beside the player's best run or, if that is what is being watched, beside the rival.
    pub fn ghost(&self, library: &Library, records: &RecordBook) -> Option<Ghost> {
        let entry = &library.courses[self.course?];
        let is_another_run = records.best(&entry.contest).is_some_and(|best| best.replay.length != self.replay.length);
        if is_another_run { Ghost::best(records, entry, false) } else { Ghost::rival(records, entry, false) }
    }

    pub fn music(&self, world: &World, alpha: f64, songs: &mut Songs) -> Option<Music> {
        match world {
            World::Endless(endless) => Some(endless_music(endless, alpha)),
            World::Track(dance) => Some(songs.music(self.track.as_ref()?, dance, dance.beat(alpha))),
            World::Flight(_) | World::Race(_) | World::Swarm(_) => None,
        }
    }
}

/// The music of a run of Endless, at the moment that is drawn.
pub fn endless_music(endless: &Endless, alpha: f64) -> Music {
    let stage = endless.wall.stage();
    let groove = Music::groove(stage.0 + 1, endless.beat(alpha), stage.seconds_per_beat().recip());
    Music { overdrive: endless.multiplier() == HIGHEST_MULTIPLIER, ..groove }
}

/// Saves a replay under a new name, which includes `game`.
pub fn save_replay(game: &'static str, text: Arc<str>, jobs: &Jobs) {
    jobs.save(move || Ok(Report::of_file("Saved", replay::save_new(game, &text)?)));
}

/// Makes one clip at a time.
#[derive(Default)]
pub struct ClipMaker {
    /// How far the clip is. The job owns this number, so it is gone when the job ends.
    percent: Weak<AtomicU32>,
}

impl ClipMaker {
    /// `make` is given a function to report its progress to, from 0 to 1.
    pub fn start(
        &mut self,
        game: &'static str,
        jobs: &Jobs,
        make: impl FnOnce(&dyn Fn(f64)) -> Result<Gif> + Send + 'static,
    ) {
        if self.percent.strong_count() > 0 {
            return;
        }
        let percent = Arc::new(AtomicU32::new(0));
        self.percent = Arc::downgrade(&percent);
        jobs.report_on(jobs.spawn(move || {
            let gif = make(&|done| percent.store((done * 100.0) as u32, Ordering::Relaxed))?;
            let path = write::save_for_user(UserDirs::picture_dir, &format!("deltaship-{game}"), "gif", &gif.bytes)?;
            Ok(Report {
                warnings: Vec::from_iter(gif.warning.map(anyhow::Error::msg)),
                ..Report::of_file("Saved", path)
            })
        }));
    }

    pub(super) fn describe_progress(&self) -> Option<String> {
        Some(format!("Making the clip: {}%", self.percent.upgrade()?.load(Ordering::Relaxed)))
    }
}
