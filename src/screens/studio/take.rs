//! One take of a section: after a count-in the player flies freely, and their keys are noted.

use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::frame::{Frame, Pointer, PointerAction};
use crate::geometry::{CENTRE, FIELD};
use crate::services::tracks::TrackEntry;
use crate::ui::effects::Effects;
use crate::ui::flight_keys::FlightKeys;
use crate::ui::tunnel::Tunnel;
use crate::ui::{Palette, look, ship};
use crate::world::fit::steering;
use crate::world::track::{HalfBeats, Press, Track};
use crate::world::{Buttons, Ship};
use glam::DVec2;
use std::sync::Arc;

const COUNT_IN: f64 = 4.0;
/// The trail behind the ship has a point for every so many units that it has flown, and so many points at most.
const TRAIL_STEP: f64 = 10.0;
const TRAIL_POINTS: usize = 300;

pub struct Take {
    chart: Arc<Track>,
    half_beats: HalfBeats,
    /// The time in the track, in seconds.
    pub time: f64,
    pub presses: Vec<Press>,
    ship: Ship,
    keys: FlightKeys,
    held: Buttons,
    /// Where the pointer is while its button is down.
    pointer: Option<DVec2>,
    pub has_used_pointer: bool,
    /// The arrows that lead to the pointer, and the half beat that they were chosen for.
    steered: (Buttons, usize),
    trail: Vec<DVec2>,
    effects: Effects,
}

impl Take {
    /// `half_beats` are those of the section.
    pub fn new(chart: Arc<Track>, part: usize, half_beats: HalfBeats) -> Self {
        let start = chart.parts[part].beats.start;
        Self {
            time: chart.tempo.seconds(start - COUNT_IN - 0.5),
            ship: Ship::new(chart.pose_at(start)),
            trail: vec![chart.pose_at(start).position],
            chart,
            half_beats,
            presses: Vec::new(),
            keys: FlightKeys::ignoring_held_keys(),
            held: Buttons::NONE,
            pointer: None,
            has_used_pointer: false,
            steered: (Buttons::NONE, 0),
            effects: Effects::default(),
        }
    }

    fn share_done(&self) -> f64 {
        (self.time - self.half_beats.times[0]) / self.half_beats.seconds(0..self.half_beats.count())
    }

    pub fn is_over(&self) -> bool {
        self.share_done() >= 1.0
    }

    pub fn point(&mut self, pointer: Pointer) {
        let is_down = matches!(pointer.action, PointerAction::Clicked | PointerAction::Dragged);
        self.pointer = is_down.then_some(pointer.on_screen);
        self.has_used_pointer |= pointer.action == PointerAction::Clicked;
    }

    /// The pointer steers anew on each half beat and no oftener, which keeps the ship from zigzagging after it.
    fn steer_by_pointer(&mut self) -> Buttons {
        let next = self.half_beats.times.partition_point(|&time| time <= self.time);
        if next != self.steered.1 && next <= self.half_beats.count() {
            let slack = 0.6 * Ship::DEFAULT_SPEED * self.half_beats.seconds(next - 1..next);
            self.steered =
                (self.pointer.map_or(Buttons::NONE, |to| steering(self.ship.pose.position, to, slack)), next);
        }
        self.steered.0
    }

    pub fn advance(&mut self, frame: &mut Frame, reduced_motion: bool) {
        self.effects.advance(frame.game_delta(), reduced_motion);
        while let Some(step) = frame.next_step() {
            let held = self.keys.buttons(&step.input).without(Buttons::CALL) | self.steer_by_pointer();
            let (from, until) = (self.time, self.time + step.dt.as_secs_f64());
            for key in held.each() {
                match self.presses.iter_mut().rfind(|press| press.key == key).filter(|_| self.held.has(key)) {
                    Some(press) => press.seconds.end = until,
                    None => self.presses.push(Press { key, seconds: from..until }),
                }
            }
            (self.held, self.time) = (held, until);
            if self.share_done() > 0.0 {
                self.ship.step(held, Ship::DEFAULT_SPEED, FIELD, step.dt);
            }
            if self.trail.last().is_none_or(|last| last.distance(self.ship.pose.position) > TRAIL_STEP) {
                self.trail.push(self.ship.pose.position);
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, entry: &TrackEntry) {
        let (tempo, palette, pose) = (&self.chart.tempo, Palette::of_track(entry.staged.look), self.ship.pose);
        let beat = tempo.beat_at(self.time);
        Tunnel::new(entry.staged.look.tunnel, palette, beat, pose.position, &self.effects).draw(canvas, &self.effects);
        let trail = self.trail[self.trail.len().saturating_sub(TRAIL_POINTS)..].iter().copied();
        canvas.beam(trail.chain([pose.position]), Glow::neon(3.0, Color::GREEN));
        ship::draw(canvas, &self.chart.shape, pose);
        canvas.fix_to_screen();
        // The band is low and faint, because the ship may fly behind it.
        look::draw_band(canvas, 0.0..44.0, 0.4);
        look::draw_band(canvas, 684.0..FIELD.y, 0.7);
        look::draw_bar(
            canvas,
            DVec2::Y * 42.0,
            DVec2::new(FIELD.x * self.share_done().clamp(0.0, 1.0), 5.0),
            Color::AMBER,
        );
        let beats_left = (tempo.beat_at(self.half_beats.times[0]) - beat).ceil();
        if beats_left > 0.0 {
            let style = TextStyle::new(21.0, Color::INK).centred();
            look::draw_band(canvas, 644.0..684.0, 0.7);
            canvas.text("Fly as you like, with the keys or with the mouse button held.", CENTRE.with_y(664.0), style);
        }
        let words = if beats_left > 0.0 { format!("Fly in {}", beats_left.min(COUNT_IN)) } else { "Recording".into() };
        canvas.lettering(&words, CENTRE.with_y(22.0), Lettering::new(24.0, Color::AMBER).centred());
    }
}
