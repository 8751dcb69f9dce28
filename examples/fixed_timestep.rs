//! The fixed timestep: the world updates 60 times a second, while drawing runs as fast as it can.
//! It prints both rates each second, for 5 seconds or as many as you ask for.
//!
//!     cargo run --release --example fixed_timestep [SECONDS]

use deltaship::time::{Accumulator, Rate};
use std::error::Error;
use std::hint::black_box;
use std::io::Write;
use std::time::{Duration, Instant};

const VELOCITY: f64 = 100.0;

fn main() -> Result<(), Box<dyn Error>> {
    let seconds =
        std::env::args().nth(1).map_or(Ok(5), |text| text.parse()).map_err(|_| "SECONDS is a whole number")?;
    let mut out = std::io::stdout();

    // Whole nanoseconds go in and whole ticks come out, so nothing is lost to rounding.
    let mut accumulator = Accumulator::new(Rate::from_hz(60));
    let (mut previous, mut position) = (0.0, 0.0);

    let start = Instant::now();
    let (mut now, mut reported) = (Duration::ZERO, Duration::ZERO);
    let (mut updates, mut frames) = (0u32, 0u32);
    while now.as_secs() < seconds {
        let last = std::mem::replace(&mut now, start.elapsed());
        // A game would clamp this delta too, as `GameClock` does.
        accumulator.add(now - last);

        while let Some(dt) = accumulator.next_tick() {
            previous = position;
            position += VELOCITY * dt.as_secs_f64();
            updates += 1;
        }

        // Most frames fall between two updates, so they draw between the last two states.
        draw(previous + (position - previous) * accumulator.alpha());
        frames += 1;

        if now.as_secs() > reported.as_secs() {
            let [ups, fps] = [updates, frames].map(|count| f64::from(count) / (now - reported).as_secs_f64());
            writeln!(out, "{ups:.0} updates a second, {fps:.0} frames a second")?;
            (updates, frames, reported) = (0, 0, now);
        }
    }
    writeln!(out, "moved {position:.3} units in {:.6} s", now.as_secs_f64())?;
    Ok(())
}

/// Stands in for a renderer: it fills a bar up to the position.
fn draw(position: f64) {
    let mut row = [0u8; 4096];
    row[..position as usize % 4096].fill(255);
    black_box(row);
}
