//! What the screens share, and how the number keys build them.

use super::arrivals::Arrivals;
use super::chores::Chores;
use super::fly::Fly;
use super::home::Home;
use super::lab::{Lab, Schedule};
use super::race::RaceScreen;
use super::rush::RushScreen;
use super::settings::LiveSettings;
use super::swarm::SwarmScreen;
use super::viewer::Viewer;
use super::{FLY, LAB, RACE, REPLAY, RUSH, SCENE_KEYS, SCENE_KEYS_WITH_REPLAY, SWARM};
use crate::audio::{Music, Speaker};
use crate::files::records::RecordStore;
use crate::files::replay::ReplayFile;
use crate::files::ship;
use crate::frame::{Action, Control, Frame, Jobs, Screen, Session};
use crate::geometry::Polygon;
use crate::services::courses::CourseList;
use crate::services::learned::Learned;
use crate::services::records::RecordBook;
use crate::services::seeds::Seeds;
use crate::world::replay::Replay;
use crate::world::swarm::Swarm;
use crate::world::{Flight, Ship};
use anyhow::Result;
use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// Screens are built when they are entered and dropped when they are left. This lasts.
pub struct Shared {
    /// Free flight, as it was last left.
    pub flight: RefCell<Flight>,
    pub courses: RefCell<CourseList>,
    pub records: RecordBook,
    /// Where the player keeps courses of their own.
    pub courses_folder: Option<PathBuf>,
    pub jobs: Jobs,
    pub arrivals: Arrivals,
    pub chores: Chores,
    pub speaker: RefCell<Speaker>,
    pub settings: RefCell<LiveSettings>,
    /// The ship of Rush and the race. A player's own is for free flight alone.
    pub racing_shape: Polygon,
    pub seeds: RefCell<Seeds>,
    /// What the player no longer needs hints for.
    pub learned: Learned,
    pub walls_called: Cell<u32>,
    /// The first scene is free flight alone, without home's title and doors.
    pub plain_flight: Cell<bool>,
    pub balls: Cell<usize>,
    /// Frame times that the user brought for the lab.
    pub lab_frames: Option<Schedule>,
    /// The replay that the command line named, and the place at which it was last left.
    pub replay: Option<Arc<Replay>>,
    pub replay_place: Cell<Duration>,
}

impl Shared {
    /// Silent, and with every default.
    pub fn new(store: Arc<dyn RecordStore>, jobs: Jobs) -> Result<Self> {
        let shape = ship::built_in()?;
        Ok(Self {
            flight: RefCell::new(Flight::new(shape.clone(), Ship::DEFAULT_SPEED)),
            courses: RefCell::new(CourseList::built_in(&shape)?),
            records: RecordBook::new(store, jobs),
            courses_folder: None,
            jobs,
            arrivals: Arrivals::default(),
            chores: Chores::new(jobs),
            speaker: RefCell::default(),
            settings: RefCell::default(),
            racing_shape: shape,
            seeds: RefCell::new(Seeds::new(None, None, 0)),
            learned: Learned::default(),
            walls_called: Cell::new(0),
            plain_flight: Cell::new(false),
            balls: Cell::new(Swarm::DEFAULT_COUNT),
            lab_frames: None,
            replay: None,
            replay_place: Cell::default(),
        })
    }

    /// `music` is by game time, so it stops in a pause and follows slow motion.
    pub fn play_music(&self, frame: &Frame, music: Music) {
        if !frame.clock().is_paused() {
            self.speaker
                .borrow_mut()
                .play_music(Music { beats_per_second: music.beats_per_second * frame.clock().scale(), ..music });
        }
    }

    /// Builds the scene that a number key leads to, recording into `file` if it can be recorded.
    pub fn scene(self: &Rc<Self>, scene: Action, file: Option<ReplayFile>) -> Option<Box<dyn Screen>> {
        let shared = self.clone();
        Some(match scene {
            FLY if self.plain_flight.get() => Box::new(Fly::new(shared, file)),
            FLY => Box::new(Home::new(shared, file)),
            RUSH => Box::new(RushScreen::new(shared, file)),
            RACE => Box::new(RaceScreen::new(shared, file)),
            LAB => Box::new(Lab::new(self.lab_frames.clone())),
            SWARM => Box::new(SwarmScreen::new(shared, file)),
            REPLAY => Box::new(Viewer::as_scene(shared, self.replay.clone()?)),
            _ => return None,
        })
    }
}

impl Session for Rc<Shared> {
    fn scene_keys(&self) -> &[Control] {
        if self.replay.is_some() { SCENE_KEYS_WITH_REPLAY } else { SCENE_KEYS }
    }

    fn build(&self, scene: Action) -> Option<Box<dyn Screen>> {
        self.scene(scene, None)
    }

    fn open_file(&self, path: PathBuf) {
        self.open_dropped_file(path);
    }

    fn frame_end(&self, frame: &mut Frame) -> Option<Box<dyn Screen>> {
        let settings = self.settings.borrow();
        self.speaker.borrow_mut().end_frame(if frame.muted() { 0.0 } else { settings.volume }, settings.music);
        self.chores.report(frame);
        for warning in self.records.take_warnings() {
            frame.warn(warning);
        }
        self.take_arrivals(frame)
    }

    fn is_busy(&self) -> bool {
        self.records.is_busy() || self.chores.is_busy() || self.arrivals.is_busy()
    }

    fn close(&self) {
        self.records.wait_for_saves();
        self.chores.wait();
    }
}
