//! The game's screens, and the router that leads from one to the next. No screen imports another:
//! it names a [`Destination`], and the router builds what is there.

mod courses;
mod flight;
mod lab;
mod router;
mod run;
mod settings;
mod swarm;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod viewer;

pub use lab::Schedule;
pub use router::{Router, Start, controls_by_screen};

use crate::canvas::Canvas;
use crate::frame::{Drawing, Event, Frame, Info};
use crate::services::Services;
use crate::world::replay::Replay;
use std::sync::Arc;

/// A screen is built when it is opened, and dropped when it is left. What lasts is in [`Services`].
trait Screen {
    fn info(&self, paused: bool) -> Info;

    /// `None` leaves the event to the router, and then to the loop.
    fn handle(&mut self, event: Event, services: &mut Services, frame: &mut Frame) -> Option<Transition>;

    /// Runs once a frame, and takes the frame's steps.
    fn update(&mut self, services: &mut Services, frame: &mut Frame);

    fn draw(&self, canvas: &mut Canvas, services: &Services, drawing: Drawing);

    /// The screen above has gone, with what the player chose there.
    fn uncovered(&mut self, _choice: Option<Choice>, _services: &mut Services, _frame: &mut Frame) {}

    /// It is about to be dropped, even if that is because the program ends.
    fn close(&mut self, _services: &mut Services, _frame: &mut Frame) {}
}

/// What becomes of the stack of screens after an event.
pub enum Transition {
    Stay,
    /// Over this screen, so that Escape leads back here.
    Open(Destination),
    /// In place of this screen, as the number keys do.
    Switch(Destination),
    /// To the screen below, or from the first screen out of the game.
    Back(Option<Choice>),
}

#[derive(Clone)]
pub enum Destination {
    /// Free flight, with the title and the doors.
    Home,
    /// Free flight alone.
    Flight,
    Rush,
    /// On the course that was last used.
    Race {
        over_grid: bool,
    },
    /// The grid of courses.
    Courses {
        over_race: bool,
    },
    Lab,
    Swarm,
    Settings,
    Viewer(Arc<Replay>, ReplaySource),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReplaySource {
    CommandLine,
    DroppedFile,
    Rush,
    Race,
}

/// What the player can choose on one screen, for the run on the screen below.
#[derive(Clone, Copy)]
pub enum Choice {
    Retry,
    NextCourse,
    /// A place in the list of courses.
    Course(usize),
}
