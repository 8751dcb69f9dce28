//! A few bars of a track, danced without a fault, for the list of tracks and the ending.

use super::view::TrackView;
use crate::audio::Music;
use crate::canvas::Canvas;
use crate::services::songs::Songs;
use crate::services::tracks::TrackEntry;
use crate::ui::effects::Effects;
use crate::world::endless::TICK_RATE;
use crate::world::track::{Dance, Track};
use std::sync::Arc;
use std::time::Duration;

const MOST_BEATS: f64 = 16.0;

pub struct Show {
    pub view: TrackView,
    pub effects: Effects,
    dance: Dance,
    /// The time since the preview began, and the steps that the run had taken by then.
    time: Duration,
    steps_before: u64,
}

impl Show {
    /// A preview of the part of a track that has the fullest band.
    pub fn of(entry: Arc<TrackEntry>, chart: &Arc<Track>) -> Self {
        let energy = |&part: &usize| entry.staged.energy(part);
        let part = (0..chart.parts.len()).rev().max_by(|one, other| energy(one).total_cmp(&energy(other)));
        let mut dance = Dance::new(chart.clone(), part);
        while dance.tick < dance.track.tempo.tick_of(dance.beats().start) {
            dance.step(Default::default(), &mut Vec::new());
        }
        Self {
            view: TrackView::new(entry, chart),
            effects: Effects::default(),
            steps_before: dance.steps,
            dance,
            time: Duration::ZERO,
        }
    }

    pub fn is_of(&self, chart: &Arc<Track>) -> bool {
        Arc::ptr_eq(&self.dance.track, chart)
    }

    pub fn is_over(&self) -> bool {
        self.dance.last_round.is_some() || self.dance.beat(1.0) > self.dance.beats().start + MOST_BEATS - 0.1
    }

    pub fn advance(&mut self, delta: Duration, reduced_motion: bool) {
        self.time += delta;
        self.effects.advance(delta, reduced_motion);
        let mut events = Vec::new();
        while self.dance.steps - self.steps_before <= TICK_RATE.count_in(self.time) && !self.is_over() {
            let middle_of_tick = self.dance.track.tempo.beat_of(self.dance.tick as f64 + 0.5);
            self.dance.step(self.dance.track.keys_at(middle_of_tick), &mut events);
        }
        self.effects.add_quietly(&events);
        self.effects.follow(self.dance.ship.drawn(self.alpha()));
    }

    fn alpha(&self) -> f64 {
        (self.time.as_secs_f64() * TICK_RATE.hz()).fract()
    }

    pub fn music(&self, songs: &mut Songs) -> Music {
        songs.music(&self.view.entry, &self.dance, self.dance.beat(self.alpha()))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.view.draw_dance(canvas, &self.dance, self.alpha(), &self.effects);
    }
}
