//! The player's own songs, from an audio file to a friend's grade.

mod adding;
mod editing;
mod recording;
mod sharing;

use super::text_layout::{SHAPES, faults_in};
use super::tracks::{dance, play};
use super::{assert_hides, assert_shows};
use crate::canvas::{Color, Painter, Size};
use crate::files::records::RecordFolder;
use crate::files::track::Staged;
use crate::files::{files_in, toml_files_in, track};
use crate::frame::testing::TestLoop;
use crate::frame::{InputEvent, Key, PadButton};
use crate::music::Recording;
use crate::music::testing::{delayed, evenly, recording_of, save, song};
use crate::screens::Destination;
use crate::screens::testing::start_with;
use crate::services::Services;
use crate::services::jobs::Jobs;
use crate::services::settings::Memory;
use crate::world::Buttons;
use glam::DVec2;
use std::path::PathBuf;
use std::sync::Arc;

const RECORD: &str = "● Record it: fly it your way";

/// Four quiet bars and four loud ones, at 120 beats a minute.
fn short_song() -> Recording {
    song(&evenly(120.0, 0.25, 32), 0, |bar| bar >= 4)
}

struct Player(tempfile::TempDir);

impl Player {
    fn with_song(recording: &Recording) -> Self {
        let player = Self(tempfile::tempdir().unwrap());
        ["music", "tracks"].iter().for_each(|name| std::fs::create_dir(player.path(name)).unwrap());
        save(&player.path("music/night.wav"), recording, "Night Drive");
        player
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn start(&self, first: Destination) -> (TestLoop, Jobs) {
        let mut jobs = Jobs::default();
        let mut game =
            start_with(Arc::new(RecordFolder::new(self.path("records"))), first, |services: &mut Services| {
                (services.library.tracks.folder, services.library.share_folder) =
                    (Some(self.path("tracks")), Some(self.path("")));
                services.settings.remember(Memory::MusicFolder, self.path("music").to_str().unwrap(), &services.jobs);
                services.settings.remember(Memory::Lessons, "basics turn size lean tilt", &services.jobs);
                jobs = services.jobs.clone();
            });
        game.frames(5);
        (game, jobs)
    }

    fn open_studio(&self) -> TestLoop {
        let (mut game, _) =
            self.start(Destination::SongLoader(Some(self.path("music/night.wav")), Destination::Studio.into()));
        game.frames(5);
        game
    }

    fn track(&self) -> Staged {
        track::read(&self.path("tracks/night-drive.toml")).unwrap()
    }
}

fn choose(game: &mut TestLoop, label: &str) {
    game.click_on(label);
    game.frames(8);
}

fn drop_file(game: &mut TestLoop, path: PathBuf) {
    game.frame(&[InputEvent::FileDropped(path)]);
    game.frames(6);
}
