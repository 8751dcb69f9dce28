//! The editor's slow work: opening, checking and saving a draft, and making a course of it to fly.

use super::Jobs;
use super::catalogue::Entry;
use super::courses::CourseEntry;
use super::jobs::{Job, locked};
use super::library::Library;
use super::open_draft::{OpenDraft, SharedFile};
use crate::files::course::draft::Draft;
use crate::files::course::{self, MOST_MEGABYTES, Mistake};
use crate::files::draft_file::DraftFile;
use crate::files::replay;
use crate::files::text::MEGABYTE;
use crate::geometry::Segment;
use crate::world::race::leg::Leg;
use crate::world::race::reach::out_of_reach;
use crate::world::race::{Race, gap};
use crate::world::{Course, WorldEvent};
use anyhow::{Result, bail};
use glam::DVec2;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What the editor opens.
#[derive(Clone)]
pub enum DraftSource {
    New,
    CopyOf(Arc<Course>),
    /// A course file, which need not exist yet.
    File(PathBuf),
}

impl DraftSource {
    /// The source for `deltaship edit FILE`. The file is read now, so that a wrong one is refused before a window
    /// opens.
    pub fn named(choice: &Path, library: &Library) -> Result<Self> {
        if let Some(index) = course::built_in_index(choice) {
            return Ok(Self::CopyOf(library.courses[index].course.clone()));
        } else if replay::is_replay(choice) {
            return Ok(Self::CopyOf(CourseEntry::read(choice)?.course));
        }
        DraftFile::open::<Draft>(choice, None).map(|_| Self::File(choice.into()))
    }
}

/// The result of checking a draft: the course that it makes, and its mistakes.
pub struct Review {
    pub draft: Arc<Draft>,
    /// The course without its invalid pieces, shifted so that its field starts at the origin.
    pub entry: CourseEntry,
    pub mistakes: Vec<Mistake>,
}

/// A course to fly from the editor.
#[derive(Clone)]
pub struct TestFlight {
    pub entry: CourseEntry,
    /// The flight starts part of the way through, and so sets no record.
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
fn review(draft: Arc<Draft>, path: Option<&Path>) -> Result<Review> {
    let text = draft.text()?;
    let (course, mut mistakes) =
        course::check(path.unwrap_or(Path::new("Your course")), &text, crate::files::ship::built_in()?)?;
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
    let mistake = |index: usize| {
        let id = targets[index].0;
        Mistake::new(Some(id), format!("{id} cannot be reached: the way is blocked"))
    };
    // One wall cuts off all that lie behind it, and the first shows best where that is.
    out_of_reach(&entry.course, lines).into_iter().take(1).map(mistake).collect()
}

/// Starts to find the mistakes in a draft, whose file is at `path`.
pub fn start_review(draft: Arc<Draft>, path: Option<PathBuf>, jobs: &Jobs) -> Job<Result<Review>> {
    jobs.spawn(move || {
        let mut review = review(draft, path.as_deref())?;
        // While there are other mistakes, such as a buried start, every target might seem out of reach.
        if review.mistakes.is_empty() {
            review.mistakes = targets_out_of_reach(&review);
        }
        Ok(review)
    })
}

/// Starts to find where a `gate` that has been added to the draft `before` lies. If it spans a passage that leads to a
/// target, the result is that target's index in the order of flying.
pub fn start_placing(before: Arc<Draft>, gate: Segment, jobs: &Jobs) -> Job<Option<usize>> {
    jobs.spawn(move || {
        let gate = gate.shifted(-before.field.low);
        let Review { entry: CourseEntry { course, .. }, mistakes, .. } = review(before, None).ok()?;
        // In the open, a lap may cross its own way, so a crossing says nothing about the order there.
        let spans_passage =
            gap::across(gate.a.midpoint(gate.b), &course.walls, 1.5 * gate.a.distance(gate.b)).is_some();
        let crosses = |leg: &Leg| leg.is_found && leg.stretches().any(|stretch| stretch.gap_to(gate).length() < 1.0);
        (spans_passage && mistakes.is_empty() && !course.any_order)
            .then(|| course.guide().legs.iter().position(crosses))?
    })
}

impl OpenDraft<Draft> {
    pub fn start_opening(source: DraftSource, library: &Library, jobs: &Jobs) -> Job<Result<Self>> {
        let name = library.courses.free_name(&match &source {
            DraftSource::CopyOf(course) => format!("{} copy", course.name),
            _ => "My course".into(),
        });
        let folder = library.courses.folder.clone();
        let open = move || match source {
            DraftSource::New => Ok((DraftFile::new_in(folder), Draft::blank(&name)?)),
            DraftSource::CopyOf(course) => Ok((DraftFile::new_in(folder), Draft::copy_of(&course, &name)?)),
            DraftSource::File(path) => DraftFile::open(&path, folder),
        };
        Self::start(open, jobs)
    }
}

impl SharedFile<Draft> {
    /// Makes a course to fly, once the draft is saved. `from` is another start, in the draft's coordinates.
    pub fn prepare_flight(&self, draft: Arc<Draft>, from: Option<DVec2>, jobs: &Jobs) -> Job<Result<TestFlight>> {
        let file = self.file.clone();
        jobs.queue(move || {
            let path = locked(&file).location.path.clone().filter(|_| from.is_none());
            let draft = from.map_or(draft.clone(), |point| Arc::new(draft.starting_at(point)));
            let Review { entry, mistakes, .. } = review(draft, path.as_deref())?;
            mistakes.first().map_or(Ok(()), |mistake| bail!("Not ready to fly: {}", mistake.words))?;
            Ok(TestFlight { entry, is_partial: from.is_some() })
        })
    }
}
