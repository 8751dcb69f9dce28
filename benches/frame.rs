//! What a whole frame of free flight costs beside a plain fill, and whether memory grows.

#[expect(dead_code, reason = "the benchmarks share it, and each uses a part")]
mod support;

use deltaship::Key;
use deltaship::internal::{Framebuffer, Rig};
use deltaship::time::Rate;
use support::{full_hd, plain_fill, race, resident_bytes};

/// Each call steps and draws the next frame at 60 fps, with the ship turning and flying to and fro.
fn flight(mut screen: Framebuffer) -> anyhow::Result<impl FnMut()> {
    let (mut game, mut frame) = (Rig::flight()?, 0);
    Ok(move || {
        let keys: &[_] = match frame % 120 {
            0 => &[(Key::D, true), (Key::Left, false), (Key::Right, true)],
            60 => &[(Key::Right, false), (Key::Left, true)],
            _ => &[],
        };
        game.frame(Rate::from_hz(60).time_of(frame), keys, Some(&mut screen));
        frame += 1;
    })
}

fn main() -> anyhow::Result<()> {
    let [fill, frame] = race(300, [&mut plain_fill(), &mut flight(full_hd())?]);
    println!("1080p: plain fill {fill:.3} ms; step and draw {frame:.3} ms = {:.2}× (target: at most 4×)", frame / fill);

    let mut frame = flight(Framebuffer::new(1280, 720))?;
    for minute in 1..=60 {
        (0..3600).for_each(|_| frame());
        if let (1 | 30 | 60, Some(bytes)) = (minute, resident_bytes()) {
            println!("720p, every frame drawn, minute {minute}: {:.1} MB resident", bytes / 1e6);
        }
    }
    Ok(())
}
