//! The courses that the player can choose from.

use crate::files::course::{self, BUILT_IN};
use crate::files::records::Contest;
use crate::geometry::Polygon;
use crate::world::Course;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The replay that came with a course, not yet checked.
#[derive(Clone)]
pub struct ParReplay {
    pub path: PathBuf,
    pub content: Arc<[u8]>,
}

#[derive(Clone)]
pub struct CourseEntry {
    pub course: Arc<Course>,
    pub contest: Contest,
    pub par: Option<ParReplay>,
}

impl CourseEntry {
    fn new(course: Course, par: Option<ParReplay>) -> Self {
        Self { contest: Contest::on(&course), course: Arc::new(course), par }
    }

    /// A user's course file, with the replay beside it.
    pub fn read(path: &Path, shape: Polygon) -> Result<Self> {
        if !path.exists() {
            let names = BUILT_IN.map(|built_in| built_in.name).join(", ");
            bail!("cannot read {}: there is no such file, and the built-in courses are {names}", path.display());
        }
        let course = course::read(path, shape)?;
        let par_path = course::par_path(path);
        let content = par_path.is_file().then(|| std::fs::read(&par_path).ok()).flatten();
        Ok(Self::new(course, content.map(|content| ParReplay { path: par_path, content: content.into() })))
    }
}

pub struct CourseList {
    /// There is at least one.
    pub entries: Vec<CourseEntry>,
    pub current: usize,
}

impl CourseList {
    pub fn built_in(shape: &Polygon) -> Result<Self> {
        let mut entries = Vec::new();
        for built_in in &BUILT_IN {
            let path = Path::new(built_in.name);
            let par = ParReplay { path: course::par_path(path), content: built_in.replay.as_bytes().into() };
            entries.push(CourseEntry::new(course::parse(path, built_in.course, shape.clone())?, Some(par)));
        }
        Ok(Self { entries, current: 0 })
    }

    pub fn current(&self) -> &CourseEntry {
        &self.entries[self.current]
    }

    /// Makes a built-in course the current one, or else a user's file, which joins the list.
    pub fn choose(&mut self, choice: &Path) -> Result<()> {
        match course::built_in_place(choice) {
            Some(place) => self.current = place,
            None => self.add(CourseEntry::read(choice, self.current().course.shape.clone())?),
        }
        Ok(())
    }

    pub fn add(&mut self, entry: CourseEntry) {
        self.entries.push(entry);
        self.current = self.entries.len() - 1;
    }

    pub fn go_to_next(&mut self) {
        self.current = (self.current + 1) % self.entries.len();
    }
}
