//! The listeners to the world's events: what is seen, what is heard, and the log.

mod visuals;

pub use visuals::Ripple;

use crate::audio::Sound;
use crate::canvas::{Canvas, Color, Glow};
use crate::frame::{Emitter, Frame};
use crate::geometry::Pose;
use crate::scenes::Shared;
use crate::world::WorldEvent;
use crate::world::rush::Grade;
use glam::DVec2;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;
use visuals::Visuals;

const TRAIL_LIFE: Duration = Duration::from_millis(420);
/// However fast the frames come, the trail gets no more points than this allows.
const BETWEEN_TRAIL_POINTS: Duration = Duration::from_millis(15);
/// The ship cannot fly this many units a second, so it was put somewhere else, and its trail breaks.
const JUMP_SPEED: f64 = 1500.0;

pub struct Effects {
    shared: Rc<Shared>,
    emitter: Emitter<WorldEvent>,
    visuals: Rc<RefCell<Visuals>>,
    /// Where the ship was, and when, oldest first.
    trail: VecDeque<(Duration, DVec2)>,
}

impl Effects {
    pub fn new(shared: Rc<Shared>) -> Self {
        let (mut emitter, visuals) = (Emitter::new(), Rc::<RefCell<Visuals>>::default());
        let (seen, heard) = (visuals.clone(), shared.clone());
        emitter.subscribe(move |event| seen.borrow_mut().add(*event));
        emitter.subscribe(move |event| heard.speaker.borrow_mut().play(sound_of(*event)));
        emitter.subscribe(log_event);
        Self { shared, emitter, visuals, trail: VecDeque::new() }
    }

    pub fn advance(&mut self, frame: &Frame) {
        self.advance_by(frame.game_delta());
    }

    pub fn advance_by(&mut self, delta: Duration) {
        self.visuals.borrow_mut().advance(delta);
    }

    pub fn emit(&mut self, events: &[WorldEvent]) {
        events.iter().for_each(|event| self.emitter.emit(event));
    }

    /// Fireworks and a fanfare, for a medal or a record.
    pub fn celebrate(&mut self, at: DVec2, color: Color, notes: u32) {
        self.visuals.borrow_mut().add_fireworks(at, color);
        self.shared.speaker.borrow_mut().play(Sound::Fanfare(notes));
    }

    /// Words that rise from a place for a moment.
    pub fn say(&mut self, text: String, at: DVec2, color: Color) {
        self.visuals.borrow_mut().add_words(text, at, color);
    }

    /// Lengthens the trail to where the ship is drawn in this frame.
    pub fn follow(&mut self, ship: DVec2) {
        let now = self.time();
        self.trail.retain(|(time, _)| now - *time < TRAIL_LIFE);
        match self.trail.back() {
            Some(&(time, last)) if last.distance(ship) > 45.0 + JUMP_SPEED * (now - time).as_secs_f64() => {
                self.trail.clear()
            }
            Some(&(time, _)) if now - time < BETWEEN_TRAIL_POINTS => {}
            _ => self.trail.push_back((now, ship)),
        }
    }

    pub fn clear(&mut self) {
        self.visuals.borrow_mut().clear();
        self.trail.clear();
    }

    /// Game time since they were made.
    pub fn time(&self) -> Duration {
        self.visuals.borrow().time
    }

    /// Whether nothing of them is left to see.
    pub fn are_over(&self) -> bool {
        self.visuals.borrow().are_over() && self.trail.iter().all(|(_, point)| *point == self.trail[0].1)
    }

    /// False with `--motion reduced`.
    pub fn has_motion(&self) -> bool {
        !self.shared.settings.borrow().reduced_motion
    }

    pub fn ripples(&self) -> Vec<Ripple> {
        if self.has_motion() { self.visuals.borrow().ripples() } else { Vec::new() }
    }

    /// How far the picture is shaken out of place.
    pub fn shake(&self) -> DVec2 {
        if self.has_motion() { self.visuals.borrow().shake() } else { DVec2::ZERO }
    }

    /// The pose to draw the ship in. When the world puts it into a hole, the picture glides there.
    pub fn glide(&self, ship: Pose) -> Pose {
        self.visuals.borrow().glide(ship)
    }

    /// Sparks and words. They go on before the ship and its targets, and so never cover those.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.visuals.borrow().draw(canvas);
    }

    pub fn draw_trail(&self, canvas: &mut Canvas, ship: Pose) {
        let now = self.time();
        let ends = self.trail.iter().skip(1).map(|&(_, point)| point).chain([ship.position]);
        for (&(time, from), to) in self.trail.iter().zip(ends).filter(|((_, from), to)| from != to) {
            let freshness = 1.0 - (now - time).div_duration_f64(TRAIL_LIFE).min(1.0);
            let halo = (6.0 + 7.0 * ship.scale) * freshness;
            let glow = Glow { heat: 0.5, ..Glow::plain(1.0 + 2.5 * freshness, Color::CYAN.faded(freshness)) };
            canvas.beam([from, to], glow.with_halo(halo));
        }
    }
}

fn sound_of(event: WorldEvent) -> Sound {
    match event {
        WorldEvent::ReachedTarget { earlier_targets, .. } => {
            Sound::Pass { in_a_row: earlier_targets as u32, perfect: false }
        }
        WorldEvent::MetWall { passage, streak } => match passage.grade {
            Some(grade) => Sound::Pass { in_a_row: streak - 1, perfect: grade == Grade::Perfect },
            None => Sound::Crash,
        },
        WorldEvent::Crashed { .. } => Sound::Crash,
        WorldEvent::Bounced { .. } => Sound::Bounce,
        WorldEvent::Called => Sound::Call,
        WorldEvent::StageBegan(_) | WorldEvent::Finished { .. } => Sound::Fanfare(3),
        WorldEvent::OutOfCharge { .. } => Sound::RunOver,
    }
}

fn log_event(event: &WorldEvent) {
    match event {
        WorldEvent::Bounced { at } => log::debug!("a ball bounced at {at:.0}"),
        WorldEvent::ReachedTarget { earlier_targets, .. } => log::info!("reached target {}", earlier_targets + 1),
        WorldEvent::Crashed { at } => log::info!("crashed at {at:.0}"),
        WorldEvent::Finished { .. } => log::info!("finished"),
        WorldEvent::Called => log::debug!("called the wall"),
        WorldEvent::MetWall { passage, .. } => match passage.grade {
            Some(grade) => log::info!("passed a wall: {grade:?}, {} points", passage.points),
            None => log::info!("crashed into a wall"),
        },
        WorldEvent::StageBegan(stage) => log::info!("stage {}", stage.0 + 1),
        WorldEvent::OutOfCharge { .. } => log::info!("out of charge"),
    }
}
