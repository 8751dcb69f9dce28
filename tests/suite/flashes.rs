//! Flashes, as WCAG 2 counts them. A flash is a pair of opposite changes, and it matters where it covers a quarter of
//! some part of the screen that is a third as wide and as high. There may be three in any second.

use crate::support::*;
use deltaship::internal::{Framebuffer, Rig, read_key_script};
use deltaship::time::Rate;
use std::collections::VecDeque;
use std::time::Duration;

const WIDTH: usize = 384;
const HEIGHT: usize = 216;
const FRAMES_A_SECOND: usize = 60;

/// One pixel's changes of one quantity.
#[derive(Clone, Default)]
struct Swings {
    /// The furthest that it has gone since it last turned.
    extreme: f32,
    is_rising: bool,
    /// The frames of the last second in which it turned.
    turns: VecDeque<u32>,
}

struct Meter {
    /// The quantity for each pixel, and the least change in it that counts.
    quantity: fn([f32; 3]) -> f32,
    least_change: f32,
    pixels: Vec<Swings>,
    linear: [f32; 256],
    frames: u32,
    most_turns: usize,
}

impl Meter {
    /// Of relative luminance, and of saturated red.
    fn both() -> [Self; 2] {
        let luminance = |[red, green, blue]: [f32; 3]| 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        let redness = |[red, green, blue]: [f32; 3]| {
            if red >= 0.8 * (red + green + blue) { (red - green - blue) * 320.0 } else { 0.0 }
        };
        let linear = std::array::from_fn(|byte| match byte as f32 / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            value => libm::powf((value + 0.055) / 1.055, 2.4),
        });
        let pixels = vec![Swings::default(); WIDTH * HEIGHT];
        [(luminance as fn(_) -> _, 0.1), (redness, 20.0)].map(|(quantity, least_change)| Self {
            quantity,
            least_change,
            pixels: pixels.clone(),
            linear,
            frames: 0,
            most_turns: 0,
        })
    }

    fn add(&mut self, picture: &[[u8; 4]]) {
        self.frames += 1;
        for (swings, &[red, green, blue, _]) in self.pixels.iter_mut().zip(picture) {
            let value = (self.quantity)([red, green, blue].map(|byte| self.linear[usize::from(byte)]));
            let onward = if swings.is_rising { value - swings.extreme } else { swings.extreme - value };
            if onward <= -self.least_change {
                swings.is_rising ^= true;
                swings.turns.push_back(self.frames);
            }
            if onward > 0.0 || onward <= -self.least_change {
                swings.extreme = value;
            }
            if swings.turns.front().is_some_and(|&frame| frame + FRAMES_A_SECOND as u32 <= self.frames) {
                swings.turns.pop_front();
            }
        }
        while self.frames.is_multiple_of(3) && self.has_a_large_area_turned(self.most_turns + 1) {
            self.most_turns += 1;
        }
    }

    /// It looks at the screen in 12 × 12 tiles, of which a part is 4 × 4.
    fn has_a_large_area_turned(&self, times: usize) -> bool {
        let mut tiles = [[0; 12]; 12];
        for (place, _) in self.pixels.iter().enumerate().filter(|(_, swings)| swings.turns.len() >= times) {
            tiles[place / WIDTH * 12 / HEIGHT][place % WIDTH * 12 / WIDTH] += 1;
        }
        let in_part =
            |top: usize, left: usize| tiles[top..top + 4].iter().flat_map(|row| &row[left..left + 4]).sum::<usize>();
        (0..=8).any(|top| (0..=8).any(|left| in_part(top, left) >= WIDTH * HEIGHT / 9 / 4))
    }

    fn flashes_a_second(&self) -> f64 {
        self.most_turns as f64 / 2.0
    }
}

#[test]
fn the_meter_counts_a_strobe_only_if_it_is_large() {
    // A quarter of a ninth of the screen is 2,304 pixels.
    for (side, expected) in [(50, 5.0), (46, 0.0)] {
        let mut meters = Meter::both();
        for frame in 0..120 {
            let is_lit = |place: usize| frame % 12 < 6 && place % WIDTH < side && place / WIDTH < side;
            let picture: Vec<_> = (0..WIDTH * HEIGHT).map(|place| [255 * u8::from(is_lit(place)), 0, 0, 255]).collect();
            meters.iter_mut().for_each(|meter| meter.add(&picture));
        }
        assert_eq!(meters.map(|meter| meter.flashes_a_second()), [expected; 2]);
    }
}

/// Set `TRACKS` to measure others too.
#[test]
fn the_busiest_track_has_at_most_three_flashes_a_second() {
    let (sandbox, rate) = (Sandbox::new(), Rate::from_hz(240));
    let tracks = std::env::var("TRACKS").unwrap_or("delta".into());
    // The one has every perfect pass and the overdrive, and the other has crashes.
    for (track, skill) in tracks.split(' ').flat_map(|track| [(track, "perfect"), (track, "novice")]) {
        sandbox.ok(&format!("autopilot rush --track {track} --skill {skill} --keys keys.txt"));
        let mut script = VecDeque::from(read_key_script(&sandbox.path("keys.txt")).unwrap());
        let end = script.back().unwrap().0 + Duration::from_secs(4);
        let (mut game, mut buffer, mut meters) =
            (Rig::track(track).unwrap(), Framebuffer::new(WIDTH as u16, HEIGHT as u16), Meter::both());
        for frame in 0..rate.count_in(end) {
            let due = script.partition_point(|&(time, ..)| time <= rate.time_of(frame));
            let keys: Vec<_> = script.drain(..due).map(|(_, key, down)| (key, down)).collect();
            let is_drawn = frame.is_multiple_of(240 / FRAMES_A_SECOND as u64);
            game.frame(rate.time_of(frame), &keys, is_drawn.then_some(&mut buffer));
            meters.iter_mut().filter(|_| is_drawn).for_each(|meter| meter.add(buffer.pixels()));
        }
        let flashes = meters.map(|meter| meter.flashes_a_second());
        println!("{track}, {skill}: {} general and {} red flashes a second", flashes[0], flashes[1]);
        assert!(flashes.iter().all(|&flashes| flashes <= 3.0), "{track}, {skill}: {flashes:?}");
    }
}
