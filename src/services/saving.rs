//! Keeping a run for the player, as a replay or as a clip, each under a new name.

use super::{Done, Services};
use crate::files::clip::Gif;
use crate::files::{replay, write};
use anyhow::Result;
use directories::UserDirs;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

impl Services {
    /// `game` goes into the file's name.
    pub fn save_replay(&mut self, game: &'static str, text: Arc<str>) {
        self.jobs
            .save("saving the replay", move || Done::Saved(replay::save_new(game, &text).map(|path| (path, None))));
    }

    /// `make` says how far it is, from 0 to 1. While one clip is being made, no other starts.
    pub fn save_clip(&mut self, game: &'static str, make: impl FnOnce(&dyn Fn(f64)) -> Result<Gif> + Send + 'static) {
        if self.clip_progress.strong_count() > 0 {
            return;
        }
        let percent = Arc::new(AtomicU32::new(0));
        self.clip_progress = Arc::downgrade(&percent);
        let make_and_save = move || {
            let gif = make(&|done| percent.store((done * 100.0) as u32, Ordering::Relaxed))?;
            let path = write::save_for_user(UserDirs::picture_dir, &format!("deltaship-{game}"), "gif", &gif.bytes)?;
            Ok((path, gif.warning))
        };
        self.jobs.save("making the clip", move || Done::Saved(make_and_save()));
    }

    pub(super) fn describe_clip_progress(&self) -> Option<String> {
        Some(format!("Making the clip: {}%", self.clip_progress.upgrade()?.load(Ordering::Relaxed)))
    }
}
