//! What a whole frame of free flight costs beside a plain fill, and whether memory grows.

mod support;

use deltaship::internal::*;
use deltaship::time::Rate;
use support::{FULL_HD, buffer, plain_fill, race, resident_bytes};

/// Each call steps and draws the next frame at 60 fps, with the ship turning and flying to and fro.
fn flight(size: Size) -> anyhow::Result<impl FnMut()> {
    let mut game = Game::new(
        Stage::single(Fly::new(Flight::new(built_in_ship()?, 360.0), Tape::default(), &Keymap::default())),
        LoopOptions::default(),
        Keymap::default(),
    );
    let (mut painter, mut pixels, mut frame) = (Painter::default(), buffer(size), 0);
    Ok(move || {
        let events: &[Event] = match frame % 120 {
            0 => &[Event::Down(Key::D), Event::Up(Key::Left), Event::Down(Key::Right)],
            60 => &[Event::Up(Key::Right), Event::Down(Key::Left)],
            _ => &[],
        };
        let now = Rate::from_hz(60).time_of(frame);
        let input = FrameInput { now, slept: false, events, display: Display::default(), stopwatch: &|| now };
        game.frame(input, Some((&mut painter, Target { pixels: &mut pixels, size })));
        frame += 1;
    })
}

fn main() -> anyhow::Result<()> {
    let [fill, frame] = race(300, [&mut plain_fill(), &mut flight(FULL_HD)?]);
    println!("1080p: plain fill {fill:.3} ms; step and draw {frame:.3} ms = {:.2}× (target: at most 4×)", frame / fill);

    let mut frame = flight(Size::DEFAULT)?;
    for minute in 1..=60 {
        (0..3600).for_each(|_| frame());
        if let (1 | 30 | 60, Some(bytes)) = (minute, resident_bytes()) {
            println!("720p, every frame drawn, minute {minute}: {:.1} MB resident", bytes / 1e6);
        }
    }
    Ok(())
}
