//! Plays a replay, with seeking.

use super::effects::Effects;
use super::race::field;
use super::{art, swarm};
use crate::canvas::{Canvas, Color};
use crate::frame::{Action, Control, Frame, Input, Key, Outlook, OwnTime, Scene, Timing, hud};
use crate::geometry::FIELD;
use crate::world::replay::{Playhead, Replay, World};
use glam::DVec2;
use std::sync::Arc;
use std::time::Duration;

const BACK: Action = Action::new("seek-back", Key::Left);
const FORWARD: Action = Action::new("seek-forward", Key::Right);
const REWIND: Action = Action::new("rewind", Key::Backspace);

pub const SEEK: Control = Control::new(&[BACK, FORWARD], "back, forward by 5 s").hinted("seek");
pub const CONTROLS: &[Control] = &[SEEK, Control::new(&[REWIND], "back to the start").hinted("rewind")];

const SEEK_BY: Duration = Duration::from_secs(5);

/// The world at even intervals, as far as it has been played. Seeking back starts from the nearest.
struct Bookmarks {
    players: Vec<Playhead>,
    interval: Duration,
}

impl Bookmarks {
    fn offer(&mut self, player: &Playhead) {
        if self.players.last().is_some_and(|last| player.time < last.time + self.interval) {
            return;
        }
        self.players.push(player.clone());
        // At 25 bytes a ball, this keeps them within about 200 MB.
        let most = if let World::Swarm(swarm) = &player.world { (8_000_000 / swarm.count()).min(1024) } else { 1024 };
        while self.players.len() > most {
            self.players = std::mem::take(&mut self.players).into_iter().step_by(2).collect();
            self.interval *= 2;
        }
    }

    fn before(&self, time: Duration) -> &Playhead {
        &self.players[self.players.partition_point(|player| player.time <= time) - 1]
    }
}

pub struct Viewer {
    player: Playhead,
    bookmarks: Bookmarks,
    length: Duration,
    /// The moment shown, which lies within the player's last step.
    shown: Duration,
    steps: u64,
    effects: Effects,
    warned: bool,
}

impl Viewer {
    pub fn new(replay: Arc<Replay>, effects: Effects) -> Self {
        let (length, player) = (replay.length, Playhead::new(replay));
        let bookmarks = Bookmarks { players: vec![player.clone()], interval: SEEK_BY };
        Self { player, bookmarks, length, shown: Duration::ZERO, steps: 0, effects, warned: false }
    }

    /// Plays up to `time`, and gives what happened on the way.
    fn play_to(&mut self, time: Duration) -> Vec<crate::world::WorldEvent> {
        let mut events = Vec::new();
        self.shown = time.min(self.length);
        // At the very end, one more call plays whatever follows the last step.
        while (self.player.time < self.shown || self.shown == self.length) && self.player.step(&mut events) {
            self.bookmarks.offer(&self.player);
        }
        events
    }

    fn seek(&mut self, time: Duration) {
        let bookmark = self.bookmarks.before(time);
        if time < self.shown || bookmark.time > self.player.time {
            self.player = bookmark.clone();
        }
        self.play_to(time);
        self.effects.clear();
    }

    fn alpha(&self) -> f64 {
        match self.player.time - self.shown {
            Duration::ZERO => 1.0,
            ahead => 1.0 - ahead.div_duration_f64(self.player.last_step),
        }
    }
}

impl Scene for Viewer {
    fn controls(&self) -> &[Control] {
        CONTROLS
    }

    fn frame_start(&mut self, frame: &mut Frame) {
        self.effects.advance(frame);
        for action in frame.presses() {
            match action {
                BACK => self.seek(self.shown.saturating_sub(SEEK_BY)),
                FORWARD => self.seek(self.shown + SEEK_BY),
                REWIND => self.seek(Duration::ZERO),
                _ => {}
            }
        }
        let before = self.player.steps;
        let mut events = self.play_to(self.shown + frame.clock().game_delta());
        // A single step is one recorded step, however long, and keeps the place within it.
        for _ in 0..frame.single_steps() {
            let alpha = self.alpha();
            let stepped = self.player.step(&mut events);
            self.shown = self.player.time - self.player.last_step.mul_f64(if stepped { 1.0 - alpha } else { 0.0 });
        }
        self.steps = self.player.steps - before;
        self.effects.emit(&events);
        if let Some(second) = self.player.differs.filter(|_| !self.warned) {
            self.warned = true;
            frame.warn(format!("from second {second} on, the replay differs from what was recorded"));
        }
    }

    /// The replay has its own steps.
    fn step(&mut self, _: &Input, _: Duration) {}

    fn draw(&self, canvas: &mut Canvas, _: f64) {
        let alpha = self.alpha();
        match &self.player.world {
            World::Flight(flight) => {
                art::draw_stars(canvas);
                art::draw_ship(canvas, &flight.shape, &flight.ship, alpha, self.shown);
            }
            World::Race(race) => {
                field::draw_course(canvas, race, alpha);
                field::draw_racer(canvas, race, alpha, &self.effects);
                canvas.fix_to_screen();
                field::draw_clock(canvas, race);
            }
            World::Swarm(balls) => swarm::draw(canvas, balls, alpha),
        }
        canvas.fix_to_screen();
        let (corner, size) = (DVec2::new(16.0, FIELD.y - hud::BAND - 9.0), DVec2::new(FIELD.x - 32.0, 4.0));
        let played = DVec2::new(size.x * self.shown.div_duration_f64(self.length).min(1.0), size.y);
        canvas.rect(corner, size, Color::FAINT);
        canvas.rect(corner, played, Color::CYAN);
        canvas.circle(corner + DVec2::new(played.x, size.y / 2.0), 6.0, Color::INK);
    }

    fn status(&self) -> String {
        let clock = |time: Duration| {
            format!("{}:{:02}.{}", time.as_secs() / 60, time.as_secs() % 60, time.subsec_millis() / 100)
        };
        format!("replay {} / {}", clock(self.shown), clock(self.length))
    }

    fn outlook(&self, _: f64) -> Outlook {
        let ship = match &self.player.world {
            World::Flight(flight) => Some(&flight.ship),
            World::Race(race) => Some(&race.ship),
            World::Swarm(_) => None,
        };
        Outlook {
            ship: ship.map(|ship| ship.drawn(self.alpha())),
            pinned: Some(Timing::DEFAULT),
            own_time: Some(OwnTime { shown: self.shown, steps: self.steps }),
            ..Outlook::default()
        }
    }
}
