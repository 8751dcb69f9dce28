//! A replay as a moving picture, for the viewer and for clips.

use super::effects::Effects;
use super::race::camera::Camera;
use super::race::view::RaceView;
use super::track::view::TrackView;
use super::{Picture, endless, flight_view, swarm_view};
use crate::canvas::{Canvas, Color};
use crate::frame::Keymap;
use crate::geometry::Pose;
use crate::services::ghost::Ghost;
use crate::services::replays::StagedReplay;
use crate::ui::race::style::Scenery;
use crate::world::replay_player::ReplayPlayer;
use crate::world::{Setup, World};

pub struct ReplayView {
    pub player: ReplayPlayer,
    pub effects: Effects,
    /// What the replay is marked as, or nothing.
    mark: (String, Color),
    /// Only the replay of a track has this view.
    pub track_view: Option<TrackView>,
    /// The ghost, the scenery and the camera are used only for the replay of a race.
    pub ghost: Option<Ghost>,
    scenery: Scenery,
    camera: Option<Camera>,
}

impl ReplayView {
    pub fn new(StagedReplay { replay, course, track }: &StagedReplay, ghost: Option<Ghost>) -> Self {
        let (mark, scenery) = ((replay.marks.label().unwrap_or_default().into(), Color::AMBER), Scenery::of(*course));
        let chart = if let Setup::Track { track, .. } = &replay.setup { Some(track) } else { None };
        let track_view = track.clone().zip(chart).map(|(entry, chart)| TrackView::new(entry, chart));
        let player = ReplayPlayer::new(replay.clone());
        Self { player, effects: Effects::default(), mark, track_view, ghost, scenery, camera: None }
    }

    /// The ship's pose as it is drawn, if this world has a ship.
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
            self.effects.follow(self.effects.visuals.glide(ship));
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, top_line: f64, keymap: &Keymap) {
        let picture =
            Picture { alpha: self.player.alpha(), effects: &self.effects, top_line, note: &self.mark, keymap };
        match &self.player.playhead.world {
            World::Flight(flight) => flight_view::draw(canvas, flight, picture.alpha, self.player.moment),
            World::Race(race) => {
                let camera = self.camera.unwrap_or_else(|| Camera::on(race, self.effects.time(), true));
                let ghosts = Vec::from_iter(self.ghost.clone());
                RaceView { scenery: self.scenery, ghosts, sight: camera.sight() }.draw(canvas, race, picture, |_| {});
            }
            World::Endless(endless) => endless::view::draw(canvas, endless, picture, |_| {}),
            World::Track(dance) => self.track_view.iter().for_each(|view| view.draw(canvas, dance, picture)),
            World::Swarm(swarm) => swarm_view::draw(canvas, swarm, picture.alpha),
        }
    }
}
