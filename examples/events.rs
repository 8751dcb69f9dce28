//! Emitters and listeners: a world reports what happened, and never learns who cared.
//!
//!     cargo run --example events
//!
//! A ball crosses a room for six seconds. A speaker and a score listen to it, until the speaker
//! unsubscribes halfway.

use deltaship::Emitter;
use deltaship::time::Rate;
use std::cell::Cell;
use std::rc::Rc;

const ROOM: f64 = 100.0;

enum Event {
    HitLeft,
    HitRight,
}

struct Ball {
    position: f64,
    velocity: f64,
}

impl Ball {
    /// The rules know nothing of sound or scores: they only say what happened.
    fn step(&mut self, dt: f64) -> Option<Event> {
        self.position += self.velocity * dt;
        let wall = self.position.clamp(0.0, ROOM);
        (wall != self.position).then(|| {
            (self.position, self.velocity) = (2.0 * wall - self.position, -self.velocity);
            if wall == 0.0 { Event::HitLeft } else { Event::HitRight }
        })
    }
}

fn main() {
    let mut emitter = Emitter::new();

    let speaker = emitter.subscribe(|event| match event {
        Event::HitLeft => println!("speaker: ping"),
        Event::HitRight => println!("speaker: pong"),
    });
    // A listener owns what it captures, so state that others read is shared.
    let score = Rc::new(Cell::new(0));
    let tally = score.clone();
    emitter.subscribe(move |_| tally.update(|bounces| bounces + 1));

    let (mut ball, rate) = (Ball { position: ROOM / 2.0, velocity: ROOM }, Rate::from_hz(60));
    for tick in 0..6 * 60 {
        if tick == 3 * 60 {
            emitter.unsubscribe(speaker);
            println!("the speaker has unsubscribed");
        }
        if let Some(event) = ball.step(rate.length_of(tick).as_secs_f64()) {
            emitter.emit(&event);
        }
    }
    println!("score: {} bounces", score.get());
}
