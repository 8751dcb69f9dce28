//! The listeners to the world's events: sparks, sound and the log.

use super::sound::Speaker;
use crate::canvas::{Canvas, Color, TextStyle};
use crate::frame::{Emitter, Frame};
use crate::geometry::Random;
use crate::time::{LocalTimeline, Playback};
use crate::world::WorldEvent;
use crate::world::race::PENALTY;
use glam::DVec2;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

const MOST_BURSTS: usize = 64;

pub struct Effects {
    emitter: Emitter<WorldEvent>,
    sparks: Rc<RefCell<Sparks>>,
}

impl Effects {
    pub fn new(speaker: Rc<Speaker>) -> Self {
        let mut effects = Self { emitter: Emitter::new(), sparks: Rc::default() };
        let sparks = effects.sparks.clone();
        effects.emitter.subscribe(move |event| sparks.borrow_mut().add(*event));
        effects.emitter.subscribe(move |event| speaker.play(*event));
        effects.emitter.subscribe(|event| match event {
            WorldEvent::Bounced { at } => log::debug!("a ball bounced at {at:.0}"),
            WorldEvent::Docked { dock, .. } => log::info!("docked at dock {}", dock + 1),
            WorldEvent::Crashed { at } => log::info!("crashed at {at:.0}"),
            WorldEvent::Finished { .. } => log::info!("finished"),
            _ => {}
        });
        effects
    }

    pub fn advance(&mut self, frame: &Frame) {
        let sparks = &mut *self.sparks.borrow_mut();
        sparks.time += frame.game_delta();
        sparks.bursts.retain(|burst| !burst.life.is_over(sparks.time));
    }

    pub fn emit(&mut self, events: &[WorldEvent]) {
        events.iter().for_each(|event| self.emitter.emit(event));
    }

    pub fn clear(&mut self) {
        self.sparks.borrow_mut().bursts.clear();
    }

    /// Game time since they were made.
    pub fn time(&self) -> Duration {
        self.sparks.borrow().time
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let sparks = self.sparks.borrow();
        sparks.bursts.iter().for_each(|burst| burst.draw(canvas, burst.life.progress(sparks.time)));
    }
}

#[derive(Default)]
struct Sparks {
    bursts: VecDeque<Burst>,
    time: Duration,
}

impl Sparks {
    fn add(&mut self, event: WorldEvent) {
        let (at, color, count, reach, millis) = match event {
            WorldEvent::Docked { at, .. } => (at, Color::GREEN, 22, 80.0, 550),
            WorldEvent::Crashed { at } => (at, Color::RED, 36, 110.0, 900),
            WorldEvent::Bounced { at } => (at, Color::AMBER, 5, 18.0, 250),
            WorldEvent::Finished { at } => (at, Color::AMBER, 90, 330.0, 1400),
            _ => return,
        };
        if self.bursts.len() == MOST_BURSTS {
            self.bursts.pop_front();
        }
        let life = LocalTimeline::new(Duration::from_millis(millis), Playback::Once).starting_at(self.time);
        self.bursts.push_back(Burst {
            at,
            color,
            count,
            reach,
            life,
            penalty: matches!(event, WorldEvent::Crashed { .. }),
        });
    }
}

struct Burst {
    at: DVec2,
    color: Color,
    count: u32,
    reach: f64,
    life: LocalTimeline,
    penalty: bool,
}

impl Burst {
    /// Sparks have no state: each is a function of the burst's age, and of numbers that the world
    /// never sees.
    fn draw(&self, canvas: &mut Canvas, age: f64) {
        let mut random = Random::new(self.at.x.to_bits() ^ self.at.y.to_bits());
        let (flown, color) = (1.0 - (1.0 - age) * (1.0 - age), self.color.faded(1.0 - age * age));
        for _ in 0..self.count {
            let ray =
                DVec2::from_angle(random.between(0.0, std::f64::consts::TAU)) * self.reach * random.between(0.35, 1.0);
            canvas.line([self.at + ray * flown * (0.75 + 0.25 * age), self.at + ray * flown], 2.0, color);
        }
        if self.penalty {
            let text = format!("+{} s", PENALTY.as_secs());
            canvas.text(&text, self.at - DVec2::Y * (56.0 + 60.0 * flown), TextStyle::new(28.0, color).centred());
        }
    }
}
