//! Flashes, as WCAG 2 counts them. A flash is a pair of opposite changes, and it matters where it covers at once a
//! quarter of some part of the screen that is a third as wide and as high. There may be three in any second.

use crate::support::*;
use deltaship::internal::{Framebuffer, Rig, read_key_script};
use deltaship::time::Rate;
use std::collections::VecDeque;
use std::time::Duration;

const WIDTH: usize = 384;
const HEIGHT: usize = 216;
const FRAMES_A_SECOND: usize = 60;

/// Pixels change together if they do so within this many frames: half of the slowest flash that is too quick.
const TOGETHER: usize = FRAMES_A_SECOND / 6;
/// The screen is looked at in 12 × 12 tiles, of which a part is 4 × 4. So there are 9 × 9 parts, which overlap.
const TILES: usize = 12;
const TILES_IN_A_PART: usize = 4;
const PARTS: usize = TILES - TILES_IN_A_PART + 1;

/// One pixel's latest change of one quantity.
#[derive(Clone, Default)]
struct Swing {
    /// The furthest that it has gone since it turned.
    extreme: f32,
    is_rising: bool,
    turned_in: Option<usize>,
}

#[derive(Clone, Default)]
struct Part {
    is_rising: bool,
    /// The frames of the last second in which a quarter of it turned together.
    turns: VecDeque<usize>,
}

struct Meter {
    /// The quantity for each pixel, and the least change in it that counts.
    quantity: fn([f32; 3]) -> f32,
    least_change: f32,
    pixels: Vec<Swing>,
    parts: Vec<Part>,
    linear: [f32; 256],
    frames: usize,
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
        let pixels = vec![Swing::default(); WIDTH * HEIGHT];
        [(luminance as fn(_) -> _, 0.1), (redness, 20.0)].map(|(quantity, least_change)| Self {
            quantity,
            least_change,
            pixels: pixels.clone(),
            parts: vec![Part::default(); PARTS * PARTS],
            linear,
            frames: 0,
            most_turns: 0,
        })
    }

    fn add(&mut self, picture: &[[u8; 4]]) {
        self.frames += 1;
        // How many pixels of each tile have fallen, and risen, so many frames ago.
        let mut tiles = [[[[0; TOGETHER]; 2]; TILES]; TILES];
        for (place, (swing, &[red, green, blue, _])) in self.pixels.iter_mut().zip(picture).enumerate() {
            let value = (self.quantity)([red, green, blue].map(|byte| self.linear[usize::from(byte)]));
            let onward = if swing.is_rising { value - swing.extreme } else { swing.extreme - value };
            if onward <= -self.least_change {
                *swing = Swing { extreme: value, is_rising: !swing.is_rising, turned_in: Some(self.frames) };
            } else if onward > 0.0 {
                swing.extreme = value;
            }
            if let Some(age) = swing.turned_in.map(|frame| self.frames - frame).filter(|&age| age < TOGETHER) {
                let tile = &mut tiles[place / WIDTH * TILES / HEIGHT][place % WIDTH * TILES / WIDTH];
                tile[usize::from(swing.is_rising)][age] += 1;
            }
        }
        for (place, part) in self.parts.iter_mut().enumerate() {
            let rows = &tiles[place / PARTS..][..TILES_IN_A_PART];
            let its_tiles = rows.iter().flat_map(|row| &row[place % PARTS..][..TILES_IN_A_PART]);
            let since_last_turn = part.turns.back().map_or(TOGETHER, |&frame| self.frames - frame).min(TOGETHER);
            let turned: usize = its_tiles.flat_map(|tile| &tile[usize::from(!part.is_rising)][..since_last_turn]).sum();
            if turned >= WIDTH * HEIGHT / 9 / 4 {
                part.is_rising ^= true;
                part.turns.push_back(self.frames);
            }
            part.turns.retain(|&frame| frame + FRAMES_A_SECOND > self.frames);
            self.most_turns = self.most_turns.max(part.turns.len());
        }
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

/// Delta has the most walls and Crossfire is red, so those are measured whole. Of the others, the set piece is.
#[test]
fn the_busiest_tracks_have_at_most_three_flashes_a_second() {
    let (sandbox, rate) = (Sandbox::new(), Rate::from_hz(240));
    let whole = ["delta", "crossfire"].into_iter().flat_map(|track| [(track, "perfect", 0), (track, "novice", 0)]);
    let endings = ["first-light", "corkscrew", "tide", "italic"].map(|track| (track, "perfect", 38));
    // The one has every perfect pass and the overdrive, and the other has crashes.
    for (track, skill, from_second) in whole.chain(endings) {
        sandbox.ok(&format!("autopilot rush --track {track} --skill {skill} --keys keys.txt"));
        let mut script = VecDeque::from(read_key_script(&sandbox.path("keys.txt")).unwrap());
        let end = script.back().unwrap().0 + Duration::from_secs(4);
        let (mut game, mut buffer, mut meters) =
            (Rig::track(track).unwrap(), Framebuffer::new(WIDTH as u16, HEIGHT as u16), Meter::both());
        for frame in 0..rate.count_in(end) {
            let due = script.partition_point(|&(time, ..)| time <= rate.time_of(frame));
            let keys: Vec<_> = script.drain(..due).map(|(_, key, down)| (key, down)).collect();
            let is_drawn = frame.is_multiple_of(240 / FRAMES_A_SECOND as u64) && frame >= 240 * from_second;
            game.frame(rate.time_of(frame), &keys, is_drawn.then_some(&mut buffer));
            meters.iter_mut().filter(|_| is_drawn).for_each(|meter| meter.add(buffer.pixels()));
        }
        let flashes = meters.map(|meter| meter.flashes_a_second());
        println!("{track}, {skill}: {} general and {} red flashes a second", flashes[0], flashes[1]);
        assert!(flashes.iter().all(|&flashes| flashes <= 3.0), "{track}, {skill}: {flashes:?}");
    }
}
