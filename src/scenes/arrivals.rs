//! Files that turn up while the game runs: those dropped on the window, and those in the folder of
//! courses. They are read off the loop.

use super::Shared;
use super::race::RaceScreen;
use super::viewer::{self, Viewer};
use crate::files::replay;
use crate::frame::{Frame, Job, Screen};
use crate::geometry::Polygon;
use crate::services::courses::{self, CourseEntry};
use crate::world::Setup;
use crate::world::replay::Replay;
use anyhow::{Result, ensure};
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

enum Arrival {
    /// A dropped course, or a dropped race with its course.
    Race(CourseEntry),
    /// Any other dropped replay.
    Replay(Arc<Replay>),
    ListedCourse(CourseEntry),
}

#[derive(Default)]
pub struct Arrivals(RefCell<Vec<Job<Vec<Result<Arrival>>>>>);

impl Arrivals {
    pub fn is_busy(&self) -> bool {
        !self.0.borrow().is_empty()
    }
}

fn read_dropped(path: &Path, shape: Polygon) -> Result<Arrival> {
    ensure!(path.is_file(), "{}: only a course or a replay can be dropped here", path.display());
    if !replay::is_replay(path) {
        return CourseEntry::read(path, shape).map(Arrival::Race);
    }
    let replay = Arc::new(replay::read(path)?);
    let is_race = matches!(replay.setup, Setup::Race(_));
    // A race that was not finished is no rival, but it can be watched.
    let rival = is_race.then(|| CourseEntry::of_ghost(path, replay.clone()).ok()).flatten();
    Ok(rival.map_or(Arrival::Replay(replay), Arrival::Race))
}

impl Shared {
    pub(super) fn open_dropped_file(&self, path: PathBuf) {
        let shape = self.racing_shape.clone();
        self.arrivals.0.borrow_mut().push(self.jobs.start(move || vec![read_dropped(&path, shape)]));
    }

    pub fn look_for_courses(&self) {
        let (Some(folder), shape) = (self.courses_folder.clone(), self.racing_shape.clone()) else { return };
        let read = move || {
            courses::read_folder(&folder, &shape).into_iter().map(|entry| entry.map(Arrival::ListedCourse)).collect()
        };
        self.arrivals.0.borrow_mut().push(self.jobs.start(read));
    }

    /// Takes in what has been read. Gives the screen that a dropped file leads to.
    pub(super) fn take_arrivals(self: &Rc<Self>, frame: &mut Frame) -> Option<Box<dyn Screen>> {
        let mut arrived = Vec::new();
        self.arrivals.0.borrow_mut().retain(|job| job.take().map(|files| arrived.extend(files)).is_none());
        let mut screen: Option<Box<dyn Screen>> = None;
        for arrival in arrived {
            match arrival {
                Ok(Arrival::ListedCourse(entry)) => drop(self.courses.borrow_mut().add(entry)),
                Ok(Arrival::Race(entry)) => {
                    let place = self.courses.borrow_mut().add(entry);
                    self.courses.borrow_mut().go_to(place);
                    screen = Some(Box::new(RaceScreen::new(self.clone(), None)));
                }
                Ok(Arrival::Replay(replay)) => {
                    screen = Some(Box::new(Viewer::over_result(self.clone(), replay, viewer::CONTROLS)))
                }
                Err(error) => frame.warn(format!("{error:#}")),
            }
        }
        screen
    }
}
