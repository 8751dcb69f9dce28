//! A replay as a moving picture, for the viewer and for clips.

use super::effects::Effects;
use super::race::camera::Camera;
use super::race::ghost::Ghost;
use super::race::style::palette_of;
use super::race::view::RaceView;
use super::track::view::TrackView;
use super::{Picture, flight_view, rush, swarm_view};
use crate::audio::Music;
use crate::canvas::{Canvas, Color};
use crate::files::records::Contest;
use crate::files::track;
use crate::frame::Keymap;
use crate::geometry::Pose;
use crate::services::Services;
use crate::services::tracks::TrackEntry;
use crate::world::replay::{Marks, Replay};
use crate::world::replay_player::ReplayPlayer;
use crate::world::{Setup, World};
use std::path::Path;
use std::sync::Arc;

pub struct ReplayView {
    pub player: ReplayPlayer,
    pub effects: Effects,
    /// What the replay is marked as, or nothing.
    mark: (String, Color),
    /// Only a track has one.
    track_view: Option<TrackView>,
    /// These three matter only in a race: its course's place in the list, and how it is drawn.
    course: Option<usize>,
    race_view: RaceView,
    camera: Option<Camera>,
}

impl ReplayView {
    /// For a race, it starts to load the runs that could fly beside it.
    pub fn new(replay: Arc<Replay>, services: &mut Services) -> Self {
        let course = match &replay.setup {
            Setup::Race(course) => services.courses.place_of(&Contest::on(course)),
            Setup::Flight { .. } | Setup::Rush { .. } | Setup::Swarm { .. } | Setup::Track { .. } => None,
        };
        if let Some(place) = course {
            services.load_records_of_course(&services.courses.entries()[place].clone());
        }
        if let Setup::Race(course) = &replay.setup {
            services.find_guide(course);
        }
        let mark = match replay.marks {
            Marks { practice: true, .. } => "practice",
            Marks { assisted: true, .. } => "assisted",
            Marks { given_up: true, .. } => "given up",
            Marks { .. } => "",
        };
        let mark = (mark.to_owned(), Color::AMBER);
        // The world keeps only the rules of a track. Its look and its music are read from its text again.
        let staged = match &replay.setup {
            Setup::Track { track, .. } => track::parse(Path::new(""), &track.source).ok(),
            _ => None,
        };
        let track_view = staged.map(|staged| TrackView::new(Arc::new(TrackEntry::new(staged))));
        let palette = palette_of(course.unwrap_or(usize::MAX));
        let race_view = RaceView { palette, ghosts: Vec::new(), note: mark.clone() };
        Self {
            player: ReplayPlayer::new(replay),
            effects: Effects::default(),
            mark,
            track_view,
            course,
            race_view,
            camera: None,
        }
    }

    /// A race is shown beside the player's best, or if that is what is being watched, beside the rival.
    pub fn choose_ghost(&mut self, services: &Services) {
        let Some(entry) = self.course.map(|place| &services.courses.entries()[place]) else { return };
        let is_another_run =
            services.records.best(&entry.contest).is_some_and(|best| best.replay.length != self.player.length);
        let choose = if is_another_run { Ghost::best } else { Ghost::rival };
        self.race_view.ghosts = choose(&services.records, entry, false).into_iter().collect();
    }

    /// As it is drawn, if this world has one.
    pub fn ship(&self) -> Option<Pose> {
        Some(self.player.playhead.world.simulation().ship()?.drawn(self.player.alpha()))
    }

    /// Runs once a frame, for the trail and the camera.
    pub fn follow_ship(&mut self) {
        if let World::Race(race) = &self.player.playhead.world {
            let (time, has_motion) = (self.effects.time(), self.effects.has_motion());
            let camera = self.camera.get_or_insert_with(|| Camera::on(race, time, has_motion));
            camera.follow(race, self.player.alpha(), time, has_motion);
        }
        if let Some(ship) = self.ship() {
            self.effects.follow(self.effects.glide(ship));
        }
    }

    pub fn music(&self) -> Option<Music> {
        let alpha = self.player.alpha();
        match &self.player.playhead.world {
            World::Rush(rush) => Some(rush::view::music(rush, alpha)),
            World::Track(dance) => self.track_view.as_ref().map(|view| view.music(dance, dance.beat(alpha))),
            World::Flight(_) | World::Race(_) | World::Swarm(_) => None,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, top_line: f64, keymap: &Keymap) {
        let picture = Picture { alpha: self.player.alpha(), effects: &self.effects, top_line };
        match &self.player.playhead.world {
            World::Flight(flight) => flight_view::draw(canvas, flight, picture.alpha, self.player.moment),
            World::Race(race) => {
                let camera = self.camera.unwrap_or_else(|| Camera::on(race, self.effects.time(), true));
                self.race_view.draw(canvas, race, picture, camera.sight(), |_| {});
            }
            World::Rush(rush) => rush::view::draw(canvas, rush, picture, &self.mark, |_| {}),
            World::Track(dance) => {
                self.track_view.iter().for_each(|view| view.draw(canvas, dance, picture, &self.mark, keymap))
            }
            World::Swarm(swarm) => swarm_view::draw(canvas, swarm, picture.alpha),
        }
    }
}
