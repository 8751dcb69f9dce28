//! The lane along the bottom of a song, which shows when: a row for each hand, with a bar for each key to hold.

use std::ops::Range;

use super::words::{key_names, keys_in_words};
use crate::canvas::Glow;
use crate::frame::Keymap;
use crate::geometry::Bounds;
use crate::ui::look::{self, NIGHT};
use crate::world::Buttons;
use crate::world::track::{Bar, Hand, SECONDS_IN_VIEW, Tempo};
use crate::{Canvas, Color, FIELD, TextStyle};

use glam::DVec2;

pub const TOP: f64 = 594.0;
/// Bars scroll toward the line at this x, and leave at the rows' names.
pub const LINE: f64 = 300.0;
const LEFT: f64 = 96.0;
const ROW_HEIGHT: f64 = 38.0;
/// However dense a track is, a row shows no more bars than this.
const MOST_BARS: usize = 120;

pub struct Lane<'a> {
    /// The bars of each hand, in the order of `Hand::BOTH`.
    pub bars: [&'a [Bar]; 2],
    pub tempo: &'a Tempo,
    /// The beat that is at the line, and the beats whose bars are shown.
    pub beat: f64,
    pub flown: Range<f64>,
    /// A multiple of the usual speed.
    pub speed: f64,
    pub held: Buttons,
    /// The keys that an assist works.
    pub taken_over: Buttons,
}

fn color_of(hand: Hand) -> Color {
    if hand == Hand::Steer { Color::AMBER } else { Color::rgb(255, 128, 224) }
}

impl Lane<'_> {
    fn units_per_second(&self) -> f64 {
        self.speed * (FIELD.x - LINE) / SECONDS_IN_VIEW
    }

    fn x_of(&self, beat: f64) -> f64 {
        LINE + (self.tempo.seconds(beat) - self.tempo.seconds(self.beat)) * self.units_per_second()
    }

    /// The area of a row between two x, as far as that is in sight.
    fn area(hand: Hand, left: f64, right: f64) -> Bounds {
        let top = TOP + 6.0 + (ROW_HEIGHT + 5.0) * hand as u8 as f64;
        Bounds::of([
            DVec2::new(left.clamp(LEFT, FIELD.x), top),
            DVec2::new(right.clamp(LEFT, FIELD.x), top + ROW_HEIGHT),
        ])
    }

    pub fn draw(&self, canvas: &mut Canvas, keymap: &Keymap) {
        look::draw_band(canvas, TOP..FIELD.y, 0.93);
        let beats = (self.beat.floor() as i32 - 8..).take(MOST_BARS).map(|beat| self.x_of(beat.into()));
        for x in beats.filter(|&x| x > LEFT).take_while(|&x| x < FIELD.x) {
            let color = Color::DIM.faded(0.55);
            canvas.tint(Bounds::of([DVec2::new(x - 1.0, TOP + 3.0), DVec2::new(x + 1.0, TOP + 90.0)]).corners(), color);
        }
        let mut labels = Vec::new();
        for (hand, bars) in Hand::BOTH.into_iter().zip(self.bars) {
            let is_automatic = hand == Hand::Shape && self.taken_over.has(hand.keys());
            let name = if is_automatic { "auto" } else { ["steer", "shape"][hand as usize] };
            let at = Self::area(hand, 0.0, 0.0).centre().with_x(14.0);
            labels.push((name.into(), at, TextStyle::new(18.0, color_of(hand))));
            let to_come = bars[bars.partition_point(|bar| self.x_of(bar.beats.end) <= LEFT)..].iter().take(MOST_BARS);
            let in_sight = to_come.take_while(|bar| !is_automatic && self.x_of(bar.beats.start) < FIELD.x + 40.0);
            for bar in in_sight.filter(|bar| bar.beats.end > self.flown.start && bar.beats.start < self.flown.end) {
                labels.extend(self.draw_bar(canvas, hand, bar, keymap));
            }
        }
        canvas.beam([DVec2::new(LINE, TOP), DVec2::new(LINE, TOP + 92.0)], Glow::plain(3.5, Color::INK).with_halo(6.0));
        labels.into_iter().for_each(|(words, at, style)| canvas.text(&words, at, style));
    }

    /// Returns the bar's label, which is drawn after all the shapes.
    fn draw_bar(
        &self,
        canvas: &mut Canvas,
        hand: Hand,
        bar: &Bar,
        keymap: &Keymap,
    ) -> Option<(String, DVec2, TextStyle)> {
        let (head, tail) = (self.x_of(bar.beats.start), self.x_of(bar.beats.end));
        let (color, body) = (color_of(hand).faded(if tail < LINE { 0.35 } else { 1.0 }), Self::area(hand, head, tail));
        let is_held = (head..tail).contains(&LINE) && self.held & hand.keys() == bar.keys;
        let half_head = bar.window.map_or(0.0, |window| window * self.units_per_second());
        if bar.window.is_some() {
            let edge = Glow::plain(1.4, color);
            canvas.tint_and_edge(body.corners(), NIGHT.mixed(color, if is_held { 0.8 } else { 0.3 }).faded(0.9), edge);
            canvas.tint(Self::area(hand, head - half_head, head + half_head).corners(), color);
        } else {
            // A move with time to spare has no head, since its keys may be pressed at any moment.
            let corners =
                Bounds { high: body.high.with_x(body.high.x.min(tail - 6.0).max(body.low.x)), ..body }.corners();
            for side in 0..4 {
                look::draw_dashes(
                    canvas,
                    [corners[side], corners[(side + 1) % 4]],
                    Glow::plain(2.0, color),
                    Bounds::FIELD,
                );
            }
        }
        // The label stops at the line, so that it can be read for as long as its keys are needed.
        let left = (head + half_head).max(LINE) + 7.0;
        let room = tail.min(FIELD.x) - left - 13.0;
        let (words, names) = (keys_in_words(bar.keys, keymap), key_names(bar.keys, keymap));
        let style = TextStyle::new(
            [36.0, 27.0][hand as usize],
            if is_held && bar.window.is_some() { NIGHT } else { Color::INK },
        );
        let free = bar.window.is_none().then(|| format!("{words} until it fits"));
        let words = free.into_iter().chain([words]).find(|words| style.width(words) <= room).unwrap_or(names);
        let is_cut_short = head < LINE || tail > FIELD.x;
        let has_room = room >= style.width(&words) * if is_cut_short { 0.9 } else { 0.4 };
        has_room.then(|| (words.clone(), body.centre().with_x(left), style.fitted(&words, room)))
    }
}
