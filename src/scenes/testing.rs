//! The game's screens in the real loop, with records kept in memory.

use super::Shared;
use crate::files::records::{Contest, Loaded, RecordStore};
use crate::files::replay::RecordedRun;
use crate::frame::testing::TestLoop;
use crate::frame::{Action, Jobs, LoopOptions};
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

/// Keeps every run that it is given, and loads none.
#[derive(Default)]
pub struct SavedRuns(pub Mutex<Vec<(Contest, RecordedRun)>>);

impl RecordStore for SavedRuns {
    fn load(&self, _: &Contest) -> Loaded {
        Loaded::default()
    }

    fn save(&self, contest: &Contest, run: &RecordedRun) -> Vec<anyhow::Error> {
        // As a later game would read it.
        assert_eq!(contest.check(Path::new("saved"), run.text.as_bytes()).unwrap().result, run.run.result);
        self.0.lock().unwrap().push((contest.clone(), run.clone()));
        Vec::new()
    }
}

/// A game that starts in `scene`, after `prepare` has changed what it shares.
pub fn start(scene: Action, prepare: impl FnOnce(&mut Shared)) -> (TestLoop, Arc<SavedRuns>) {
    let saved = Arc::new(SavedRuns::default());
    let mut shared = Shared::new(saved.clone(), Jobs::AtOnce).unwrap();
    prepare(&mut shared);
    let shared = Rc::new(shared);
    let mut game = TestLoop::new(shared.scene(scene, None).unwrap(), shared, LoopOptions::default());
    game.frame(&[]);
    (game, saved)
}
