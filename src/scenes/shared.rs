//! What the screens share, and how the number keys build them.

use super::courses::CourseList;
use super::fly::Fly;
use super::lab::{Lab, Schedule};
use super::race::RaceScreen;
use super::record_book::RecordBook;
use super::sound::Speaker;
use super::swarm::SwarmScreen;
use super::viewer::Viewer;
use super::{FLY, LAB, RACE, REPLAY, SCENE_KEYS, SCENE_KEYS_WITH_REPLAY, SWARM};
use crate::files::records::RecordStore;
use crate::files::replay::ReplayFile;
use crate::files::ship;
use crate::frame::{Action, Control, Frame, Jobs, Screen, Session};
use crate::world::replay::Replay;
use crate::world::swarm::Swarm;
use crate::world::{Flight, Ship};
use anyhow::Result;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// Screens are built when they are entered and dropped when they are left. This lasts.
pub struct Shared {
    /// Free flight, as it was last left.
    pub flight: RefCell<Flight>,
    pub courses: RefCell<CourseList>,
    pub records: RecordBook,
    pub speaker: Rc<Speaker>,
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
            speaker: Rc::default(),
            balls: Cell::new(Swarm::DEFAULT_COUNT),
            lab_frames: None,
            replay: None,
            replay_place: Cell::default(),
        })
    }

    /// Builds the scene that a number key leads to, recording into `file` if it can be recorded.
    pub fn scene(self: &Rc<Self>, scene: Action, file: Option<ReplayFile>) -> Option<Box<dyn Screen>> {
        let shared = self.clone();
        Some(match scene {
            FLY => Box::new(Fly::new(shared, file)),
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

    fn frame_end(&self, frame: &mut Frame) {
        self.speaker.set_muted(frame.muted());
        for warning in self.records.take_warnings() {
            frame.warn(warning);
        }
    }

    fn is_busy(&self) -> bool {
        self.records.is_busy()
    }

    fn close(&self) {
        self.records.wait_for_saves();
    }
}
