//! A replay's place in time. Getting to another place may take many frames.

use crate::world::replay::{Playhead, Replay};
use crate::world::{World, WorldEvent};
use std::sync::Arc;
use std::time::Duration;

pub const SEEK_BY: Duration = Duration::from_secs(5);
/// Bookmarks are thinned out beyond this many, or beyond this many balls or splits in all. A ball
/// takes 25 bytes and a split, or a wall of a track, at most 16, so the bookmarks stay within about 200 MB and 4 MB.
const MOST_BOOKMARKS: usize = 1024;
const MOST_BOOKMARKED_BALLS: usize = 8_000_000;
const MOST_BOOKMARKED_SPLITS: usize = 250_000;

pub struct ReplayPlayer {
    pub playhead: Playhead,
    pub length: Duration,
    /// The moment to show. Once it has been reached, it lies within the playhead's last step.
    pub moment: Duration,
    /// While a seek is under way, the moment from which it has to play.
    seeking_from: Option<Duration>,
    /// The world at even intervals, as far as it has been played. A seek starts from the nearest.
    bookmarks: Vec<Playhead>,
    bookmark_interval: Duration,
}

impl ReplayPlayer {
    pub fn new(replay: Arc<Replay>) -> Self {
        let (length, playhead) = (replay.length, Playhead::new(replay));
        let bookmarks = vec![playhead.clone()];
        Self { playhead, length, moment: Duration::ZERO, seeking_from: None, bookmarks, bookmark_interval: SEEK_BY }
    }

    /// Only sets the goal. [`continue_seek`](Self::continue_seek) does the work.
    pub fn seek(&mut self, moment: Duration) {
        self.moment = moment.min(self.length);
        self.seeking_from = Some(self.playhead.time.min(self.moment));
    }

    /// How far the seek under way has got, from 0 to 1.
    pub fn seek_progress(&self) -> Option<f64> {
        let from = self.seeking_from?;
        let whole_way = self.moment.saturating_sub(from).max(Duration::from_nanos(1));
        Some(self.playhead.time.saturating_sub(from).div_duration_f64(whole_way).min(1.0))
    }

    /// Goes on with a seek for as long as there is time. True once none is under way.
    pub fn continue_seek(&mut self, has_time: &dyn Fn() -> bool) -> bool {
        if self.seeking_from.is_none() {
            return true;
        }
        let nearest = &self.bookmarks[self.bookmarks.partition_point(|bookmark| bookmark.time <= self.moment) - 1];
        let is_past = self.playhead.time - self.playhead.last_step > self.moment;
        if is_past || nearest.time > self.playhead.time || (self.moment.is_zero() && self.playhead.steps > 0) {
            self.playhead = nearest.clone();
            self.seeking_from = Some(nearest.time);
        }
        if self.catch_up(has_time, &mut |_| {}) {
            self.seeking_from = None;
        }
        self.seeking_from.is_none()
    }

    /// Plays on by `delta`, or by as much of it as there is time for.
    pub fn play(&mut self, delta: Duration, has_time: &dyn Fn() -> bool, events: &mut Vec<WorldEvent>) {
        self.moment = (self.moment + delta).min(self.length);
        if !self.catch_up(has_time, &mut |event| events.push(event)) {
            self.moment = self.moment.min(self.playhead.time);
        }
    }

    /// Plays one recorded step, however long it is, and keeps the place within it.
    pub fn single_step(&mut self, events: &mut Vec<WorldEvent>) {
        let still_to_show = 1.0 - self.alpha();
        let stepped = self.playhead.step(events);
        self.moment = self.playhead.time - self.playhead.last_step.mul_f64(if stepped { still_to_show } else { 0.0 });
    }

    pub fn alpha(&self) -> f64 {
        match self.playhead.time.saturating_sub(self.moment) {
            Duration::ZERO => 1.0,
            ahead => (1.0 - ahead.div_duration_f64(self.playhead.last_step)).max(0.0),
        }
    }

    /// Plays up to `moment`. False if time ran out first.
    fn catch_up(&mut self, has_time: &dyn Fn() -> bool, heard: &mut dyn FnMut(WorldEvent)) -> bool {
        let mut events = Vec::new();
        // At the very end, it goes on to play whatever follows the last step.
        while (self.playhead.time < self.moment || self.moment == self.length) && self.playhead.play_one(&mut events) {
            events.drain(..).for_each(&mut *heard);
            self.add_bookmark_if_due();
            if !has_time() {
                return false;
            }
        }
        true
    }

    fn add_bookmark_if_due(&mut self) {
        if self.bookmarks.last().is_some_and(|last| self.playhead.time < last.time + self.bookmark_interval) {
            return;
        }
        self.bookmarks.push(self.playhead.clone());
        let room = match &self.playhead.world {
            World::Swarm(swarm) => MOST_BOOKMARKED_BALLS / swarm.count(),
            World::Race(race) => MOST_BOOKMARKED_SPLITS / race.course.targets.len(),
            World::Track(dance) => MOST_BOOKMARKED_SPLITS / dance.track.walls.len(),
            World::Flight(_) | World::Endless(_) => MOST_BOOKMARKS,
        };
        while self.bookmarks.len() > room.min(MOST_BOOKMARKS) {
            self.bookmarks = std::mem::take(&mut self.bookmarks).into_iter().step_by(2).collect();
            self.bookmark_interval *= 2;
        }
    }
}
