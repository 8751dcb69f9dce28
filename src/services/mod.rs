//! What outlives a screen: records, settings, the lists of courses and tracks, sound and background work.

pub mod answers;
mod course_files;
pub mod courses;
pub mod editing;
mod finished_jobs;
mod goals;
pub mod jobs;
pub mod key_choices;
pub mod learned;
pub mod recorder;
pub mod records;
mod saving;
pub mod seeds;
pub mod settings;
mod sharing;
pub mod stored_run;
pub mod tracks;

pub use finished_jobs::Opened;

use crate::audio::{Listening, Music, Speaker};
use crate::files::records::RecordStore;
use crate::files::ship;
use crate::frame::Frame;
use crate::world::swarm::Swarm;
use crate::world::{Flight, Ship};
use anyhow::Result;
use courses::CourseList;
use editing::FlownPath;
use finished_jobs::Done;
use jobs::{Jobs, Threads};
use learned::Learned;
use records::RecordBook;
use seeds::Seeds;
use settings::LiveSettings;
use std::path::PathBuf;
use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Weak};
use std::time::Duration;
use tracks::TrackList;

/// A screen may change these while it handles an event or updates. While it draws, it only reads them.
pub struct Services {
    pub records: RecordBook,
    pub courses: CourseList,
    pub tracks: TrackList,
    pub settings: LiveSettings,
    pub speaker: Speaker,
    pub learned: Learned,
    pub last_used: LastUsed,
    /// The last run that was flown from the editor.
    pub last_flight: FlownPath,
    /// The keys come from `--keys`, so no run sets a record or wins a medal.
    pub keys_are_scripted: bool,
    /// Whether three beats are counted before a paused run goes on. A script cannot wait for them.
    pub counts_in: bool,
    /// Where shared courses are written. `None` means the user's documents folder.
    pub share_folder: Option<PathBuf>,
    jobs: Jobs<Done>,
    /// The percentage of the clip that is being made. It lives only as long as that job does.
    clip_progress: Weak<AtomicU32>,
}

/// What each screen was left with, or else what the command line asked for. It opens with that again.
pub struct LastUsed {
    pub flight: Flight,
    /// A place in the list of courses.
    pub course: Option<usize>,
    /// A place in the list of tracks.
    pub track: Option<usize>,
    pub seeds: Seeds,
    pub balls: usize,
    pub moment_in_replay: Duration,
}

impl Services {
    /// Silent, and with every default.
    pub fn new(store: Arc<dyn RecordStore>, threads: Threads) -> Result<Self> {
        let shape = ship::built_in()?;
        Ok(Self {
            records: RecordBook::new(store),
            courses: CourseList::built_in(&shape)?,
            tracks: TrackList::built_in()?,
            settings: LiveSettings::default(),
            speaker: Speaker::default(),
            learned: Learned::default(),
            last_used: LastUsed {
                flight: Flight::new(shape, Ship::DEFAULT_SPEED),
                course: None,
                track: None,
                seeds: Seeds::new(None, Box::new(|| None), 0),
                balls: Swarm::DEFAULT_COUNT,
                moment_in_replay: Duration::ZERO,
            },
            last_flight: FlownPath::default(),
            keys_are_scripted: false,
            counts_in: true,
            share_folder: None,
            jobs: Jobs::new(threads),
            clip_progress: Weak::new(),
        })
    }

    /// `music` is by game time, so it stops in a pause and follows slow motion.
    pub fn play_music(&mut self, music: Music, frame: &Frame) {
        if !frame.clock().is_paused() {
            let beats_per_second = music.beats_per_second * frame.clock().scale();
            self.speaker.play_music(Music { beats_per_second, ..music });
        }
    }

    /// Hands the frame's sound to the device, remembers F11 and M, and keeps frames coming while there are jobs.
    pub fn end_frame(&mut self, frame: &mut Frame) {
        let volume = if frame.muted() { 0.0 } else { self.settings.volume };
        self.speaker.end_frame(Listening {
            volume,
            with_music: self.settings.music,
            offset: self.settings.audio_offset,
        });
        self.remember_switches(frame);
        frame.notices().set_progress(self.describe_clip_progress());
        if self.jobs.is_busy() {
            frame.report_busy();
        }
    }
}
