//! Three clocks side by side, through a pause, a single step and slow motion.
//!
//!     cargo run --example timelines
//!
//! Real time always runs. Game time follows it, paused and scaled. A local timeline, here a loop of
//! one second that starts at 0.5 s, follows game time. Time is passed in, so this takes no time.

use deltaship::time::{GameClock, LocalTimeline, Playback, Rate, Strategy};
use std::time::Duration;

const FRAMES: Rate = Rate::from_hz(100);
const TICKS: Rate = Rate::from_hz(50);

/// What the player does, before one second passes.
type Press = fn(&mut GameClock);

const SCRIPT: [(&str, Press); 7] = [
    ("play", |_| {}),
    ("pause", |clock| clock.set_paused(true)),
    ("single step", GameClock::single_step),
    ("resume", |clock| clock.set_paused(false)),
    ("slow to 1/4", |clock| clock.set_scale(0.25)),
    ("speed up to 2", |clock| clock.set_scale(2.0)),
    ("normal speed", |clock| clock.set_scale(1.0)),
];

fn main() {
    let mut clock = GameClock::new(Strategy::Delta, TICKS);
    let blink = LocalTimeline::new(Duration::from_secs(1), Playback::Looped).starting_at(Duration::from_millis(500));
    let mut frames = (0..).map(|frame| FRAMES.time_of(frame));
    clock.start_frame(frames.next().unwrap_or_default());

    println!("{:<14}{:>7}{:>7}{:>7}{:>7}", "a second of", "real", "game", "local", "steps");
    for (name, press) in SCRIPT {
        press(&mut clock);
        let mut steps = 0;
        for now in frames.by_ref().take(100) {
            clock.start_frame(now);
            while clock.next_step().is_some() {
                steps += 1;
            }
        }
        let [real, game, local] =
            [clock.real_time(), clock.game_time(), blink.time_at(clock.game_time())].map(|time| time.as_secs_f64());
        println!("{name:<14}{real:>7.2}{game:>7.2}{local:>7.2}{steps:>7}");
    }
}
