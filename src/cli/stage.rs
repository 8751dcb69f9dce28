//! Builds the scenes.

use super::args::Preferences;
use crate::files::course::{self, BUILT_IN};
use crate::files::records::Records;
use crate::files::ship;
use crate::frame::{Keymap, Scene, Stage};
use crate::geometry::Polygon;
use crate::scenes::MENU;
use crate::scenes::effects::Effects;
use crate::scenes::fly::Fly;
use crate::scenes::lab::{Lab, Schedule};
use crate::scenes::race::{League, RaceScene, Track};
use crate::scenes::sound::Speaker;
use crate::scenes::swarm::SwarmScene;
use crate::scenes::tape::Tape;
use crate::scenes::viewer::Viewer;
use crate::world::replay::Replay;
use crate::world::swarm::Swarm;
use crate::world::{Flight, Ship};
use anyhow::{Result, bail};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

/// The scene to start in. The first four are in the menu's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Fly,
    Race,
    Lab,
    Swarm,
    Replay,
}

/// What the scenes are made from, all read and checked.
pub struct Props {
    flight: Flight,
    tracks: Vec<Track>,
    track: usize,
    balls: usize,
    pub schedule: Option<Schedule>,
    pub replay: Option<Replay>,
}

impl Props {
    pub fn read(preferences: &Preferences) -> Result<Self> {
        let racer = ship::built_in()?;
        let shape = preferences.ship.as_deref().map_or(Ok(racer.clone()), ship::read)?;
        let mut tracks = Vec::new();
        for built_in in &BUILT_IN {
            let course = course::parse(Path::new(built_in.name), built_in.course, racer.clone())?;
            tracks.push(Track::new(course, Some(built_in.replay.as_bytes().into())));
        }
        let track = preferences.course.as_deref().map_or(Ok(0), |course| choose_track(course, racer, &mut tracks))?;
        let flight = Flight::new(shape, preferences.speed.unwrap_or(Ship::DEFAULT_SPEED));
        Ok(Self {
            flight,
            tracks,
            track,
            balls: preferences.balls.unwrap_or(Swarm::DEFAULT_COUNT),
            schedule: None,
            replay: None,
        })
    }

    /// The scene that it starts in gets the tape. Headless runs have no sound and no records.
    pub fn stage(self, start: Start, mut tape: Tape, keymap: &Keymap, headless: bool) -> Stage {
        let mut tape_for = |scene| if scene == start { std::mem::take(&mut tape) } else { Tape::default() };
        let (speaker, records) = if headless { Default::default() } else { (Speaker::open(), Records::of_user()) };
        let (speaker, league) = (Rc::new(speaker), League::new(self.tracks, self.track, records));
        let mut scenes: Vec<Box<dyn Scene>> = vec![
            Box::new(Fly::new(self.flight, tape_for(Start::Fly), keymap)),
            Box::new(RaceScene::new(league, tape_for(Start::Race), keymap.clone(), speaker.clone())),
            Box::new(Lab::new(self.schedule)),
            Box::new(SwarmScene::new(self.balls, tape_for(Start::Swarm), keymap)),
        ];
        if let Some(replay) = self.replay {
            scenes.push(Box::new(Viewer::new(Arc::new(replay), Effects::new(speaker))));
        }
        Stage { scenes, menu: Some(MENU), current: start as usize }
    }
}

/// The place of a built-in course, or of a user's file, which is added to `tracks`.
pub fn choose_track(choice: &Path, racer: Polygon, tracks: &mut Vec<Track>) -> Result<usize> {
    if let Some(index) = course::built_in_place(choice) {
        return Ok(index);
    }
    if !choice.exists() {
        let names = BUILT_IN.map(|built_in| built_in.name).join(", ");
        bail!("cannot read {}: there is no such file, and the built-in courses are {names}", choice.display());
    }
    let course = course::read(choice, racer)?;
    tracks.push(Track::new(course, std::fs::read(choice.with_extension("replay")).ok().map(Into::into)));
    Ok(tracks.len() - 1)
}
