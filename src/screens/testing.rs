//! The game's screens in the real loop, with records kept in memory.

use super::{Destination, Router, Start};
use crate::files::records::{Contest, Loaded, NoRecords, RecordStore};
use crate::files::replay::RecordedRun;
use crate::frame::LoopOptions;
use crate::frame::testing::TestLoop;
use crate::services::Services;
use crate::services::jobs::Threads;
use crate::services::key_choices::KeyChoices;
use std::path::Path;
use std::sync::{Arc, Mutex};

pub const HOME: Destination = Destination::Home;
pub const ENDLESS: Destination = Destination::Endless;
pub const RACE: Destination = Destination::Race;

/// Keeps every run that it is given, and loads none.
#[derive(Default)]
pub struct SavedRuns(pub Mutex<Vec<(Contest, RecordedRun)>>);

impl RecordStore for SavedRuns {
    fn load(&self, contests: &[Contest]) -> Vec<Loaded> {
        NoRecords.load(contests)
    }

    fn save(&self, contest: &Contest, run: &RecordedRun) -> Vec<anyhow::Error> {
        // As a later game would read it.
        assert_eq!(contest.check(Path::new("saved"), run.text.as_bytes()).unwrap().result, run.run.result);
        self.0.lock().unwrap().push((contest.clone(), run.clone()));
        Vec::new()
    }
}

/// A game that starts at `first`, after `prepare` has changed its services.
pub fn start(first: Destination, prepare: impl FnOnce(&mut Services)) -> (TestLoop, Arc<SavedRuns>) {
    let saved = Arc::new(SavedRuns::default());
    (start_with(saved.clone(), first, prepare), saved)
}

pub fn start_with(store: Arc<dyn RecordStore>, first: Destination, prepare: impl FnOnce(&mut Services)) -> TestLoop {
    let mut services = Services::new(store, Threads::None).unwrap();
    services.counts_in = false;
    services.settings.keys = KeyChoices::new(super::actions_by_scene());
    prepare(&mut services);
    let keymap = services.settings.keys.keymap();
    let mut game = TestLoop::with_keys(Router::new(Start::at(first), services), LoopOptions::default(), keymap);
    game.frame(&[]);
    game
}

/// As `--course` does.
pub fn choose_course(path: &Path) -> impl FnOnce(&mut Services) {
    |services| _ = services.library.courses.choose(path).unwrap()
}
