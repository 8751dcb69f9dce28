//! The game's screens, and the router that leads from one to the next. No screen imports another:
//! it names a [`Destination`], and the router builds what is there.

mod browser;
mod courses;
mod create;
mod editor;
mod ending;
mod flight;
mod history;
mod keys;
mod lab;
mod leaving;
mod menu;
mod offset;
mod practice;
mod router;
mod run;
mod seed;
mod settings;
mod share;
mod song_loader;
mod studio;
mod swarm;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod tracks;
mod tutorial;
mod viewer;

pub use lab::{LabStart, Lesson, Schedule};
pub use router::{Router, Start, actions_by_scene, controls_by_screen, controls_everywhere};

use crate::canvas::Canvas;
use crate::frame::{Drawing, Event, Frame, Info};
use crate::services::courses::CourseEntry;
use crate::services::editing::{DraftSource, TestFlight};
use crate::services::library::Opened;
use crate::services::records::RecordBook;
use crate::services::{Services, sharing};
use crate::ui::Palette;
use crate::world::replay::Replay;
use crate::world::track::{Scorecard, Track};
use std::sync::Arc;

/// A screen is built when it is opened, and dropped when it is left. What lasts is in [`Services`].
trait Screen {
    fn info(&self, paused: bool) -> Info;

    /// `None` leaves the event to the router, and then to the loop.
    fn handle(&mut self, event: Event, services: &mut Services, frame: &mut Frame) -> Option<Transition>;

    /// Runs once a frame, and takes the frame's steps.
    fn update(&mut self, services: &mut Services, frame: &mut Frame);

    fn draw(&self, canvas: &mut Canvas, services: &Services, drawing: Drawing);

    /// Runs after `update`, for a screen that leads on once a job is done and not at an event.
    fn take_transition(&mut self, _frame: &mut Frame) -> Option<Transition> {
        None
    }

    /// The screen above has gone, with what the player chose there.
    fn uncovered(&mut self, _choice: Option<Choice>, _services: &mut Services, _frame: &mut Frame) {}

    /// The player wants to leave. A screen that holds their work starts to save whatever is not saved yet.
    fn save_now(&mut self) {}

    /// The router closes a screen only when its work is saved, or when the player has agreed to lose it.
    fn save_state(&self) -> SaveState {
        SaveState::Saved
    }

    /// The screen is about to be dropped, which includes the end of the program.
    fn close(&mut self, _services: &mut Services, _frame: &mut Frame) {}
}

#[derive(PartialEq, Eq)]
pub enum SaveState {
    Saved,
    Saving,
    /// The last attempt failed, for this reason.
    Failed(String),
}

/// What becomes of the stack of screens after an event.
pub enum Transition {
    Stay,
    /// Opens a screen over this one, so that Escape leads back here.
    Open(Destination),
    /// Goes back with a choice if the destination is the screen below, and otherwise opens it.
    GoTo(Destination, Option<Choice>),
    /// Goes back if the destination is the screen below, and otherwise replaces this screen with it.
    LeaveFor(Destination),
    /// Replaces every screen but home, as the number keys do.
    Switch(Destination),
    /// Goes back to the screen below. If there is none, the game ends.
    Back(Option<Choice>),
    /// Closes every screen, and ends the game.
    Quit,
}

impl Transition {
    /// Opens the screen that shares a course, or tells the player why it cannot be shared.
    fn to_share(entry: &CourseEntry, records: &RecordBook, frame: &mut Frame) -> Self {
        let run = sharing::run_to_share(entry, records).map_err(|reason| frame.notify(reason));
        run.map_or(Self::Stay, |run| Self::Open(Destination::Share(sharing::Shared::Course(entry.course.clone(), run))))
    }
}

#[derive(Clone)]
pub enum Destination {
    /// Free flight, with the title and the doors.
    Home,
    /// Free flight, with no title and no doors.
    Flight,
    /// A run of Endless, on the current seed.
    Endless,
    /// The screen on which a seed for Endless is typed.
    Seed,
    /// A run on the track that was last used.
    Track,
    /// The same, unless the player needs a lesson first.
    Song,
    Lesson(crate::services::lessons::SongLesson),
    /// The studio, on the track that was last used.
    Studio,
    /// Adds the song in this file, or loads that of the last used track, and then leads on.
    SongLoader(Option<std::path::PathBuf>, Box<Destination>),
    /// A destination that would load its song first, without doing so.
    AsItIs(Box<Destination>),
    /// The list of tracks, from which one is chosen for the studio.
    TracksToEdit,
    /// The list of tracks.
    Tracks,
    Practice(PracticeOffer),
    Ending(Ending),
    /// A race on the course that was last used.
    Race,
    /// The grid of courses.
    Courses,
    /// Where the door to the race leads: the first course for a newcomer, and the grid for everyone else.
    Racing,
    /// The choice of what to make.
    Create,
    /// The file browser.
    Browser(BrowseFor),
    /// Writes the file that brings a course or a track to a friend, and says what to do with it.
    Share(sharing::Shared),
    Editor(DraftSource),
    /// A race that leads back to the editor.
    TestFlight(TestFlight),
    Lab,
    Swarm,
    Settings,
    /// The page of the settings that has the assists.
    Assists,
    /// Where keys and buttons are chosen.
    Keys,
    /// The screen that measures an offset.
    Offset(Offset),
    Viewer(Arc<Replay>, ReplaySource),
}

impl Destination {
    /// `source` says where it came from, if it is a replay.
    pub fn of(opened: Opened, source: ReplaySource) -> Self {
        match opened {
            Opened::Course => Self::Race,
            Opened::Track => Self::Track,
            Opened::Song(file) if source == ReplaySource::CommandLine => {
                Self::SongLoader(Some(file), Self::Track.into())
            }
            Opened::Song(file) => Self::SongLoader(Some(file), Self::Song.into()),
            Opened::Replay(replay) => Self::Viewer(replay, source),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BrowseFor {
    AnyFile,
    NewSong,
    /// The file goes back to the screen below, and is not opened.
    MissingSong,
}

/// What may reach the player late.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Offset {
    Audio,
    Picture,
}

impl Offset {
    fn setting(self) -> &'static str {
        if self == Self::Audio { "audio-offset" } else { "picture-offset" }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Tracks,
    Journeys,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReplaySource {
    CommandLine,
    DroppedFile,
    /// The result of a track or of Endless.
    Scored,
    Race,
}

/// What the player can choose on one screen, for the run on the screen below.
#[derive(Clone, Copy)]
pub enum Choice {
    Retry,
    NextCourse,
    /// The course with this index in the library.
    Course(usize),
    Practise(Practice),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Practice {
    /// The index of the part in the track.
    pub part: usize,
    /// The speed, as a share of the full speed.
    pub speed: f64,
}

#[derive(Clone)]
pub struct PracticeOffer {
    pub chart: Arc<Track>,
    pub palette: Palette,
    /// A run that shows where the misses are.
    pub card: Option<Scorecard>,
    /// The part that is being practised now, if any.
    pub last: Option<Practice>,
}
