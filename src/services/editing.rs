//! The editor's slow work: opening, checking and saving a draft, and making a course of it to fly.

use super::answers::Answer;
use super::course_files::Listing;
use super::courses::CourseEntry;
use super::{Done, Services};
use crate::files::course::draft::{Draft, DraftFile, Whereabouts};
use crate::files::course::{self, MOST_MEGABYTES, Mistake};
use crate::files::text::MEGABYTE;
use crate::files::{replay, track};
use crate::geometry::{Polygon, Segment};
use crate::world::race::Race;
use crate::world::race::reach::out_of_reach;
use crate::world::{Course, WorldEvent};
use anyhow::{Result, bail, ensure};
use glam::DVec2;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What the editor opens.
#[derive(Clone)]
pub enum DraftSource {
    New,
    CopyOf(Arc<Course>),
    /// It need not exist yet.
    File(PathBuf),
}

impl DraftSource {
    /// For `deltaship edit FILE`. It reads the file, so that a wrong one is refused before a window opens.
    pub fn named(choice: &Path, services: &Services) -> Result<Self> {
        if let Some(place) = course::built_in_place(choice) {
            return Ok(Self::CopyOf(services.courses.entries()[place].course.clone()));
        } else if replay::is_replay(choice) {
            return Ok(Self::CopyOf(CourseEntry::read(choice, services.courses.shape.clone())?.course));
        }
        ensure!(!track::is_track(choice), "{}: this is a track, and the editor makes courses", choice.display());
        DraftFile::open(choice, None).map(|_| Self::File(choice.into()))
    }
}

/// A draft's file, which jobs write one after the other.
#[derive(Clone)]
pub struct SharedFile {
    file: Arc<Mutex<DraftFile>>,
    /// Only the newest draft is worth writing, however many edits a slow disk has fallen behind.
    unsaved: Arc<Mutex<Option<Arc<Draft>>>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct OpenDraft {
    pub draft: Draft,
    /// The course as it was before each earlier visit to the editor, the oldest first.
    pub earlier_versions: Vec<Draft>,
    pub file: SharedFile,
    pub whereabouts: Whereabouts,
}

/// What the game makes of a draft.
pub struct Review {
    pub draft: Arc<Draft>,
    /// Without its wrong pieces. Its field starts at the origin.
    pub entry: CourseEntry,
    pub mistakes: Vec<Mistake>,
}

/// What to do about a file that something else has changed.
#[derive(Clone, Copy, PartialEq)]
pub enum Settlement {
    Overwrite,
    KeepBoth,
}

/// A course to fly from the editor.
#[derive(Clone)]
pub struct TestFlight {
    pub entry: CourseEntry,
    /// It starts part of the way through, and counts for nothing.
    pub is_partial: bool,
}

#[derive(Default)]
pub struct FlownPath {
    /// Each crash starts a new line.
    pub lines: Vec<Vec<DVec2>>,
    pub crashes: Vec<DVec2>,
}

impl FlownPath {
    /// The first step of a race starts the path anew.
    pub fn add_step(&mut self, race: &Race, events: &[WorldEvent]) {
        /// The points of a line are this far apart, and there are at most so many in one.
        const APART: f64 = 12.0;
        const MOST_POINTS: usize = 20_000;
        if race.steps == 1 {
            *self = Self { lines: vec![vec![race.course.start.position]], crashes: Vec::new() };
        }
        let (ship, Some(line)) = (race.ship.pose.position, self.lines.last_mut()) else { return };
        if let Some(at) =
            events.iter().find_map(|event| if let WorldEvent::Crashed { at } = event { Some(*at) } else { None })
        {
            line.push(at);
            self.crashes.push(at);
            self.lines.push(vec![ship]);
        } else if line.len() < MOST_POINTS && line.last().is_none_or(|last| last.distance(ship) >= APART) {
            line.push(ship);
        }
    }
}

/// `path` is that of the draft's file.
fn review(draft: Arc<Draft>, path: Option<&Path>, shape: Polygon) -> Result<Review> {
    let text = draft.text()?;
    let (course, mut mistakes) = course::check(path.unwrap_or(Path::new("Your course")), &text, shape)?;
    if text.len() as u64 > MOST_MEGABYTES * MEGABYTE {
        mistakes.push(Mistake::new(None, format!("the course's file is larger than {MOST_MEGABYTES} MB")));
    }
    if mistakes.is_empty() && course.ends_at_its_start() {
        let finish = draft.targets().last().map(|&(id, _)| id);
        mistakes.push(Mistake::new(finish, "the finish touches the start".into()));
    }
    let entry = match path {
        Some(path) => CourseEntry::of_file(path, course),
        None => CourseEntry::new(Arc::new(course)),
    };
    Ok(Review { draft, entry, mistakes })
}

fn targets_out_of_reach(Review { draft, entry, .. }: &Review) -> Vec<Mistake> {
    let targets = draft.targets();
    let line = |points: &[DVec2]| Some(Segment::new(*points.first()?, *points.last()?, 0.0).shifted(-draft.field.low));
    let lines = targets.iter().filter_map(|(_, target)| line(&target.points)).collect();
    let mistake = |place: usize| {
        let id = targets[place].0;
        Mistake::new(Some(id), format!("{id} cannot be reached: the way is blocked"))
    };
    // One wall cuts off all that lie behind it, and the first shows best where that is.
    out_of_reach(&entry.course, lines).into_iter().take(1).map(mistake).collect()
}

/// Of those that exist.
fn listings_of(paths: impl IntoIterator<Item = PathBuf>, shape: &Polygon) -> Vec<(PathBuf, Result<Listing>)> {
    let real_paths = paths.into_iter().filter_map(|path| path.canonicalize().ok());
    real_paths.map(|path| (path.clone(), Listing::read(&path, shape.clone()))).collect()
}

impl Services {
    pub fn open_draft(&mut self, source: DraftSource) -> Answer<Result<OpenDraft>> {
        let name = self.courses.free_name(&match &source {
            DraftSource::CopyOf(course) => format!("{} copy", course.name),
            _ => "My course".into(),
        });
        let folder = self.courses.folder.clone();
        let open = move || {
            let (file, draft) = match source {
                DraftSource::New => (DraftFile::new_in(folder), Draft::blank(&name)?),
                DraftSource::CopyOf(course) => (DraftFile::new_in(folder), Draft::copy_of(&course, &name)?),
                DraftSource::File(path) => DraftFile::open(&path, folder)?,
            };
            let whereabouts = file.whereabouts.clone();
            Ok(OpenDraft {
                earlier_versions: file.earlier_versions(),
                draft,
                whereabouts,
                file: SharedFile { file: Arc::new(Mutex::new(file)), unsaved: Arc::default() },
            })
        };
        // After any saves that are under way, which may be of this very file.
        let (answer, give) = Answer::awaited();
        self.jobs.save_in_order("opening the course", move || {
            give(open());
            Done::Warnings(Vec::new())
        });
        answer
    }

    pub fn review_draft(&mut self, draft: Arc<Draft>, path: Option<PathBuf>) -> Answer<Result<Review>> {
        let shape = self.courses.shape.clone();
        self.ask("checking the course", move || {
            let mut review = review(draft, path.as_deref(), shape)?;
            // From a start that is buried, say, nothing could be reached.
            if review.mistakes.is_empty() {
                review.mistakes = targets_out_of_reach(&review);
            }
            Ok(review)
        })
    }

    pub fn save_draft(
        &mut self,
        shared: &SharedFile,
        draft: Arc<Draft>,
        settlement: Option<Settlement>,
    ) -> Answer<Result<Whereabouts, String>> {
        *locked(&shared.unsaved) = Some(draft);
        if settlement == Some(Settlement::KeepBoth) {
            self.list_contested_file(shared);
        }
        let (shared, (answer, give)) = (shared.clone(), Answer::awaited());
        let save = move || {
            let mut file = locked(&shared.file);
            let newest = locked(&shared.unsaved).take();
            if let Some(Err(error)) = newest.clone().map(|draft| file.save(&draft)) {
                // So that the next job tries again, and does not report success.
                let mut unsaved = locked(&shared.unsaved);
                *unsaved = unsaved.take().or(newest);
                return Err(error);
            }
            match settlement {
                Some(Settlement::Overwrite) => file.overwrite_contested()?,
                Some(Settlement::KeepBoth) => file.whereabouts.contested = None,
                None => {}
            }
            // The player is told of a move once.
            Ok(Whereabouts { why_moved: file.whereabouts.why_moved.take(), ..file.whereabouts.clone() })
        };
        self.jobs.save_in_order("saving the course", move || {
            let saved = save().map_err(|error| format!("{error:#}"));

            give(saved);
            Done::Warnings(Vec::new())
        });
        answer
    }

    /// The editor is about to forget it, and it is a course of its own from then on.
    fn list_contested_file(&mut self, shared: &SharedFile) {
        let (shared, shape) = (shared.clone(), self.courses.shape.clone());
        self.jobs.save_in_order("listing the course", move || {
            let contested = locked(&shared.file).whereabouts.contested.clone();
            Done::FolderListed(listings_of(contested, &shape))
        });
    }

    /// The race opens once that is ready, and the draft is saved. `from` is in the draft's coordinates.
    pub fn start_test_flight(&mut self, shared: &SharedFile, draft: Arc<Draft>, from: Option<DVec2>) {
        let (shared, shape) = (shared.clone(), self.courses.shape.clone());
        let prepare = move || {
            let path = locked(&shared.file).whereabouts.path.clone().filter(|_| from.is_none());
            let draft = from.map_or(draft.clone(), |point| Arc::new(draft.starting_at(point)));
            let Review { entry, mistakes, .. } = review(draft, path.as_deref(), shape)?;
            if let Some(mistake) = mistakes.first() {
                bail!("Not ready to fly: {}", mistake.words);
            }
            Ok(TestFlight { entry, is_partial: from.is_some() })
        };
        self.jobs.save_in_order("preparing the flight", move || Done::FlightPrepared(prepare()));
    }

    /// The list gets the course as it was last saved. The game may be ending with no chance to ask about work that
    /// could not be saved, so that goes to the system's temporary folder.
    pub fn finish_editing(&mut self, shared: &SharedFile) {
        let (shared, shape) = (shared.clone(), self.courses.shape.clone());
        self.jobs.save_in_order("listing the course", move || {
            if let Some(draft) = locked(&shared.unsaved).take() {
                let mut rescue = DraftFile::new_in(Some(std::env::temp_dir()));
                match rescue.save(&draft).map(|()| rescue.whereabouts.path.unwrap_or_default()) {
                    Ok(path) => log::warn!("the course could not be saved, so it is in {}", path.display()),
                    Err(error) => log::warn!("the course is not saved: {error:#}"),
                }
            }
            let Whereabouts { path, contested, .. } = locked(&shared.file).whereabouts.clone();
            Done::EditingFinished(listings_of(contested.into_iter().chain(path), &shape))
        });
    }
}
