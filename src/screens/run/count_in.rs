//! Three beats between the pause menu and the run, in which to get the fingers back on the keys.

use super::kind::Beat;
use crate::audio::{Music, Song};
use crate::canvas::{Canvas, Color, Glow, Lettering};
use crate::ui::look::{Disc, ease_out};
use glam::DVec2;
use std::sync::Arc;
use std::time::Duration;

const CLICKS: u32 = 3;

pub struct CountIn {
    /// The run is drawn as it was paused.
    pub alpha: f64,
    clicks: Arc<Song>,
    beats_per_second: f64,
    /// The beats since the first click.
    beat: f64,
    last_beat: f64,
    /// Where the menu was, which is clear of the ship and its targets.
    position: DVec2,
}

impl CountIn {
    /// The clicks fall where the music's own beats would, so the run goes on within half a beat of a fourth.
    pub fn new(paused_on: Beat, alpha: f64, position: DVec2) -> Self {
        let last_beat = f64::from(CLICKS) + paused_on.number - paused_on.number.round();
        Self {
            alpha,
            clicks: Arc::new(Song::clicks(CLICKS)),
            beats_per_second: paused_on.per_second,
            beat: 0.0,
            last_beat,
            position,
        }
    }

    /// Returns true once the count-in is over.
    pub fn advance(&mut self, dt: Duration) -> bool {
        self.beat += dt.as_secs_f64() * self.beats_per_second;
        self.beat >= self.last_beat
    }

    pub fn music(&self) -> Music {
        Music::song(&self.clicks, self.beat, self.beats_per_second)
    }

    /// A ring closes on the ship just as the run goes on.
    pub fn draw(&self, canvas: &mut Canvas, ship: Disc) {
        let clicks_so_far = (self.beat as u32).min(CLICKS - 1);
        let swell = 1.3 - 0.3 * ease_out(3.0 * (self.beat - f64::from(clicks_so_far)));
        canvas.lettering(
            &(CLICKS - clicks_so_far).to_string(),
            self.position,
            Lettering::new(70.0 * swell, Color::AMBER).centred(),
        );
        let radius = ship.radius + 6.0 + 50.0 * (self.last_beat - self.beat);
        canvas.beam_arc(ship.centre, radius, 0.0..1.0, Glow::neon(2.5, Color::AMBER));
    }
}
