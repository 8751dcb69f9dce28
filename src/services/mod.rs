//! What outlives a screen: records, the library of courses and tracks, settings, sound and background work.

pub mod catalogue;
pub mod courses;
pub mod editing;
pub mod fair_play;
pub mod ghost;
pub mod jobs;
pub mod key_choices;
pub mod learned;
pub mod lessons;
pub mod library;
pub mod open_draft;
pub mod progress;
pub mod recorder;
pub mod records;
pub mod replays;
pub mod seeds;
pub mod settings;
pub mod sharing;
pub mod songs;
pub mod stored_run;
pub mod streak;
pub mod tracks;

use crate::audio::{Listening, Music, Speaker};
use crate::files::records::RecordStore;
use crate::files::ship;
use crate::frame::{Frame, Notices};
use crate::services::settings::Memory;
use crate::world::swarm::Swarm;
use crate::world::track::Difficulty;
use crate::world::{Flight, Ship};
use anyhow::Result;
use editing::FlownPath;
use jobs::{Jobs, Threads};
use learned::Learned;
use lessons::SongLesson;
use library::{Library, Opened};
use progress::{Goals, Progress};
use records::RecordBook;
use replays::ClipMaker;
use seeds::Seeds;
use settings::Settings;
use std::sync::Arc;
use std::time::Duration;

/// The router lends this bundle to the top screen, which passes on only the parts that its helpers use.
pub struct Services {
    pub records: RecordBook,
    pub library: Library,
    pub songs: songs::Songs,
    pub jobs: Jobs,
    pub clips: ClipMaker,
    pub settings: Settings,
    pub speaker: Speaker,
    pub learned: Learned,
    /// A job was under way as this frame began, so the lists of songs and their records may be other than they were.
    pub lists_have_changed: bool,
    pub last_used: LastUsed,
    /// The last run that was flown from the editor.
    pub last_flight: FlownPath,
    /// The keys come from `--keys`, so no run sets a record or wins a medal.
    pub keys_are_scripted: bool,
    /// Whether three beats are counted before a paused run goes on. A script cannot wait for them.
    pub counts_in: bool,
}

/// The state that screens were left in, or else what the command line asked for. They open with it again.
pub struct LastUsed {
    pub flight: Flight,
    pub seeds: Seeds,
    pub difficulty: Difficulty,
    pub balls: usize,
    pub moment_in_replay: Duration,
}

impl Services {
    /// Silent, and with every default.
    pub fn new(store: Arc<dyn RecordStore>, threads: Threads) -> Result<Self> {
        let jobs = Jobs::new(threads);
        Ok(Self {
            records: RecordBook::new(store.clone(), jobs.clone()),
            library: Library::new(store, jobs.clone())?,
            songs: songs::Songs::default(),
            clips: ClipMaker::default(),
            settings: Settings::default(),
            speaker: Speaker::default(),
            learned: Learned::default(),
            lists_have_changed: false,
            last_used: LastUsed {
                flight: Flight::new(ship::built_in()?, Ship::DEFAULT_SPEED),
                seeds: Seeds::new(None, Box::new(|| None), 0),
                difficulty: Difficulty::Normal,
                balls: Swarm::DEFAULT_COUNT,
                moment_in_replay: Duration::ZERO,
            },
            last_flight: FlownPath::default(),
            keys_are_scripted: false,
            counts_in: true,
            jobs,
        })
    }

    pub fn goals(&self) -> Goals<'_> {
        Goals { records: &self.records, library: &self.library }
    }

    pub fn progress(&mut self) -> Progress<'_> {
        Progress { records: &mut self.records, library: &mut self.library }
    }

    /// Starts to read the player's folder of courses, and the records of all courses.
    pub fn look_for_courses(&mut self) {
        self.records.load_new_courses(&self.library.courses);
        self.library.courses.read_folder();
    }

    /// Makes a difficulty the one that songs are played on, now and in later visits.
    pub fn choose_difficulty(&mut self, difficulty: Difficulty) {
        self.last_used.difficulty = difficulty;
        self.settings.remember(Memory::Difficulty, difficulty.name(), &self.jobs);
    }

    /// The lesson that the player needs before the track with this index, or before the first.
    pub fn lesson_before(&self, track: Option<usize>) -> Option<SongLesson> {
        let chart = self.library.tracks[track.unwrap_or(0)].chart(self.last_used.difficulty);
        SongLesson::due_before(&chart.track, &self.settings, &self.records, &self.library)
    }

    /// The track that was used last, or else the first.
    pub fn last_used_track(&self) -> Arc<tracks::TrackEntry> {
        self.library.tracks[self.library.tracks.last_used.unwrap_or(0)].clone()
    }

    pub fn load_track_records(&mut self) {
        self.records.load_new(self.library.tracks.iter().flat_map(|entry| entry.contests().cloned()));
    }

    /// Takes in the results of finished jobs. Returns a file that has become ready to show. An error ends the program.
    pub fn begin_frame(&mut self, notices: &mut Notices) -> Result<Option<Opened>> {
        self.lists_have_changed = self.jobs.is_busy();
        self.jobs.begin_frame(notices)?;
        if self.library.courses.update(notices) {
            self.records.load_new_courses(&self.library.courses);
        }
        if self.library.tracks.update(notices) {
            self.load_track_records();
        }
        self.records.update(notices);
        self.songs.update(notices);
        Ok(self.library.take_opened(notices).inspect(|opened| self.prepare_for(opened)))
    }

    /// A track that a friend has shared is played on the difficulty that they had chosen.
    pub fn prepare_for(&mut self, opened: &Opened) {
        if let (Opened::Track, Some(sender)) = (opened, &self.last_used_track().sender) {
            self.last_used.difficulty = sender.difficulty;
        }
    }

    /// Waits for whatever must not be lost at the end of the program, and says what takes so long.
    pub fn finish_saving(&mut self, notices: &mut Notices) -> Result<()> {
        self.clips.describe_progress().inspect(|progress| log::warn!("{progress}; the game ends when that is done"));
        let mut has_said_why = false;
        self.jobs.finish_saves(notices, || {
            if let Some(cause) = self.records.waiting_for().filter(|_| !has_said_why) {
                has_said_why = true;
                log::warn!("waiting for {cause}");
            }
        })
    }

    /// Plays music whose tempo is given in game time, so that it stops in a pause and follows slow motion.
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
            music_volume: self.settings.music_volume,
            effects_volume: self.settings.effects_volume,
            with_music: self.settings.music,
            offset: self.settings.audio_offset,
        });
        self.settings.follow_loop(&self.jobs, frame);
        frame.notices().set_progress(self.clips.describe_progress());
        if self.jobs.is_busy() {
            frame.report_busy();
        }
    }
}
