//! Sparks, ripples, words and shakes. None has a state: each is a function of its age, and of random
//! numbers that the world never sees.

use crate::canvas::{Canvas, Color, Glow, Lettering};
use crate::geometry::{Bounds, CENTRE, FIELD, Pose, Random, Segment};
use crate::time::{LocalTimeline, Playback};
use crate::ui::look::{ease_out, with_commas};
use crate::world::WorldEvent;
use crate::world::endless::{Grade, HoleKind, Passage};
use crate::world::race::PENALTY;
use glam::DVec2;
use std::collections::VecDeque;
use std::f64::consts::TAU;
use std::time::Duration;

/// The most effects that are alive at once. Two hundred bouncing balls could otherwise make thousands.
const MOST_VISUALS: usize = 96;
/// Words keep clear of the lines of text, and of the pointers at the edges of a journey.
const WORDS_MARGIN: DVec2 = DVec2::new(84.0, 116.0);

/// A ring that pushes the grid outwards.
#[derive(Clone, Copy, Debug)]
pub struct Ripple {
    pub centre: DVec2,
    pub radius: f64,
    pub half_width: f64,
    pub height: f64,
}

impl Ripple {
    pub fn push(&self, point: DVec2) -> DVec2 {
        let away = point - self.centre;
        let off_crest = (away.length() - self.radius) / self.half_width;
        let hump = (1.0 - off_crest * off_crest).max(0.0);
        // The added length keeps the middle of a small ring from being torn apart.
        away / (away.length() + 20.0) * self.height * hump * hump
    }
}

/// A wall that has just been met.
#[derive(Clone, Copy, Debug)]
pub struct BrokenWall {
    pub hole: DVec2,
    pub grade: Option<Grade>,
    pub is_solid: bool,
    /// The seed of the random shapes into which the wall breaks.
    pub seed: u64,
}

enum Visual {
    Sparks {
        at: DVec2,
        color: Color,
        count: u32,
        reach: f64,
    },
    Ripple {
        at: DVec2,
        height: f64,
    },
    Words {
        text: String,
        at: DVec2,
        color: Color,
        height: f64,
    },
    /// A shake of the picture, by this many units at first.
    Shake(f64),
    /// A zoom on a place, by this share at first.
    Punch(DVec2, f64),
    /// The world has put the ship from one pose into the other.
    Glide {
        from: Pose,
        to: Pose,
    },
    BrokenWall(BrokenWall),
    /// The shards of a pane, which a ship at this position has broken.
    Shards {
        pane: Segment,
        ship: DVec2,
    },
}

#[derive(Default)]
pub struct Visuals {
    alive: VecDeque<(Visual, LocalTimeline)>,
    pub time: Duration,
}

impl Visuals {
    pub fn advance(&mut self, delta: Duration) {
        self.time += delta;
        self.alive.retain(|(_, life)| !life.is_over(self.time));
    }

    pub fn clear(&mut self) {
        self.alive.clear();
    }

    pub fn are_over(&self) -> bool {
        self.alive.is_empty()
    }

    pub fn add(&mut self, event: WorldEvent) {
        match event {
            WorldEvent::ReachedTarget { at, .. } => self.add_pass(at, Color::GREEN, 1.0),
            WorldEvent::Crashed { at } => {
                // A split that was good a moment ago is no longer.
                self.alive.retain(|(visual, _)| !matches!(visual, Visual::Words { .. }));
                self.add_crash(at);
                self.add_words(format!("+{} s", PENALTY.as_secs()), at - DVec2::Y * 60.0, Color::RED);
            }
            // The oldest go first when there are too many, and a bounce must not push out what matters.
            WorldEvent::Bounced { .. } if self.alive.len() > MOST_VISUALS / 2 => {}
            WorldEvent::Bounced { at } => {
                self.start(250, Visual::Sparks { at, color: Color::AMBER, count: 5, reach: 18.0 })
            }
            WorldEvent::Finished { at } | WorldEvent::Cleared { at } => self.add_pass(at, Color::AMBER, 2.0),
            WorldEvent::MetWall { passage, .. } => {
                self.break_wall(passage, true);
                self.add_passage(passage);
            }
            WorldEvent::MetTrackWall { passage, is_solid, has_time_to_spare, costs_a_crash, .. } => {
                self.break_wall(passage, is_solid);
                // The words about a song's wall are its verdict, which the view draws.
                if costs_a_crash {
                    self.add_crash(passage.ship.position);
                } else if has_time_to_spare {
                    self.add_pass(passage.hole.position, Color::GREEN, 1.0);
                }
            }
            WorldEvent::Shattered { pane, ship } => {
                self.start(900, Visual::Shards { pane, ship });
                self.start(700, Visual::Ripple { at: pane.nearest(ship), height: 22.0 });
                self.start(220, Visual::Punch(ship, 0.03));
            }
            WorldEvent::Carried { from, to } => self.start(260, Visual::Glide { from, to }),
            WorldEvent::OutOfCharge { at } => self.add_fireworks(at, Color::CYAN),
            WorldEvent::StageBegan(_) | WorldEvent::Called | WorldEvent::ChangedKeys { .. } => {}
        }
    }

    pub fn add_fireworks(&mut self, at: DVec2, color: Color) {
        self.start(1500, Visual::Sparks { at, color, count: 90, reach: 520.0 });
        self.start(1100, Visual::Ripple { at, height: 30.0 });
        self.start(260, Visual::Shake(4.0));
    }

    pub fn add_words(&mut self, text: String, at: DVec2, color: Color) {
        self.start(1100, Visual::Words { text, at, color, height: 19.0 });
    }

    fn add_pass(&mut self, at: DVec2, color: Color, strength: f64) {
        self.start(650, Visual::Sparks { at, color, count: (24.0 * strength) as u32, reach: 130.0 * strength });
        self.start(750, Visual::Ripple { at, height: 12.0 * strength });
        self.start(140, Visual::Shake(1.5 * strength));
    }

    fn add_crash(&mut self, at: DVec2) {
        self.start(900, Visual::Sparks { at, color: Color::RED, count: 60, reach: 260.0 });
        self.start(800, Visual::Ripple { at, height: 28.0 });
        self.start(340, Visual::Shake(11.0));
    }

    fn break_wall(&mut self, passage: Passage, is_solid: bool) {
        let (hole, grade) = (passage.hole.position, passage.grade);
        self.start(750, Visual::BrokenWall(BrokenWall { hole, grade, is_solid, seed: self.time.as_millis() as u64 }));
        if grade == Some(Grade::Perfect) {
            self.start(if is_solid { 260 } else { 140 }, Visual::Punch(hole, if is_solid { 0.035 } else { 0.007 }));
        }
        self.start(if grade.is_some() { 120 } else { 260 }, Visual::Glide { from: passage.ship, to: passage.hole });
    }

    fn add_passage(&mut self, passage: Passage) {
        let at = passage.hole.position;
        let pass_color = if passage.kind == HoleKind::Hard { Color::AMBER } else { Color::GREEN };
        let (word, color) = match passage.grade {
            Some(Grade::Perfect) => ("PERFECT", pass_color),
            Some(Grade::Good) => ("GOOD", pass_color.mixed(Color::INK, 0.4)),
            None => ("CRASH", Color::RED.mixed(Color::INK, 0.45)),
        };
        match passage.grade {
            Some(_) => self.start(650, Visual::Sparks { at, color: pass_color, count: 24, reach: 170.0 }),
            None => self.add_crash(passage.ship.position),
        }

        // The word stands clear of the ship, on the side that has more room.
        let side = if at.y > CENTRE.y { DVec2::NEG_Y } else { DVec2::Y };
        let beside = at + side * (30.0 * passage.hole.scale + 52.0);
        self.start(800, Visual::Words { text: word.into(), at: beside - DVec2::Y * 14.0, color, height: 25.0 });
        if passage.points > 0 {
            let text =
                format!("+{}{}", with_commas(passage.points), if passage.beats_saved > 0 { " EARLY" } else { "" });
            self.start(800, Visual::Words { text, at: beside + DVec2::Y * 20.0, color: Color::INK, height: 15.0 });
        }
    }

    fn start(&mut self, millis: u64, visual: Visual) {
        if self.alive.len() == MOST_VISUALS {
            self.alive.pop_front();
        }
        let life = LocalTimeline::new(Duration::from_millis(millis), Playback::Once).starting_at(self.time);
        self.alive.push_back((visual, life));
    }

    /// Each visual with its age, from 0 to 1.
    fn with_ages(&self) -> impl Iterator<Item = (&Visual, f64)> {
        self.alive.iter().map(|(visual, life)| (visual, life.progress(self.time)))
    }

    pub fn ripples(&self) -> Vec<Ripple> {
        let ripple = |(visual, age): (&Visual, f64)| match *visual {
            Visual::Ripple { at, height } => Some(Ripple {
                centre: at,
                radius: (200.0 + 14.0 * height) * age,
                half_width: 70.0,
                height: height * (1.0 - age),
            }),
            _ => None,
        };
        self.with_ages().filter_map(ripple).collect()
    }

    pub fn shake(&self) -> DVec2 {
        let size = |(visual, age): (&Visual, f64)| {
            if let Visual::Shake(size) = visual { size * (1.0 - age) * (1.0 - age) } else { 0.0 }
        };
        // Two sine waves with unrelated frequencies look like a random shake.
        let wobble = |hz: f64| libm::sin(TAU * hz * self.time.as_secs_f64());
        DVec2::new(wobble(17.0), wobble(23.0)) * self.with_ages().map(size).fold(0.0, f64::max)
    }

    /// The centre of the zoom, and its factor.
    pub fn punch(&self) -> (DVec2, f64) {
        let punch = |(visual, age): (&Visual, f64)| match *visual {
            Visual::Punch(at, share) => Some((at, 1.0 + share * (1.0 - ease_out(age)))),
            _ => None,
        };
        self.with_ages().filter_map(punch).max_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or((CENTRE, 1.0))
    }

    /// The pose to draw the ship in. When the world puts the ship into a hole, its picture glides there instead.
    pub fn glide(&self, ship: Pose) -> Pose {
        let add_jump = |mut pose: Pose, (visual, age): (&Visual, f64)| {
            if let Visual::Glide { from, to } = *visual {
                let lagging = from.lerp(to, ease_out(age));
                pose.position += lagging.position - to.position;
                pose.turn(to.turn_to(lagging));
                pose.scale *= lagging.scale / to.scale;
                pose.skew_x += lagging.skew_x - to.skew_x;
                pose.skew_y += lagging.skew_y - to.skew_y;
            }
            pose
        };
        self.with_ages().fold(ship, add_jump)
    }

    /// Each broken wall with its age, from 0 to 1.
    pub fn broken_walls(&self) -> impl Iterator<Item = (BrokenWall, f64)> {
        self.with_ages()
            .filter_map(|(visual, age)| if let Visual::BrokenWall(wall) = visual { Some((*wall, age)) } else { None })
    }

    /// Draws sparks and words, before the ship and its targets. Words stay `in_sight`, at one size on the screen.
    pub fn draw(&self, canvas: &mut Canvas, in_sight: Bounds) {
        let size = in_sight.size().x / FIELD.x;
        for (visual, age) in self.with_ages() {
            let opacity = 1.0 - age * age;
            match visual {
                &Visual::Sparks { at, color, count, reach } => {
                    let mut random = Random::new(at.x.to_bits() ^ at.y.to_bits());
                    let glow = Glow::neon(2.0, color.faded(opacity)).with_halo(4.0);
                    for _ in 0..count {
                        let flight = DVec2::from_angle(random.between(0.0, TAU)) * reach * random.between(0.35, 1.0);
                        let tip = flight * (0.15 + 0.85 * ease_out(age));
                        canvas.beam([at + tip * (0.8 + 0.19 * age), at + tip], glow);
                    }
                }
                &Visual::Shards { pane, ship } => draw_shards(canvas, pane, ship, age),
                Visual::Words { text, at, color, height } => {
                    let swell = 0.7 + 0.3 * ease_out(age * 6.0);
                    let style = Lettering::new(size * height * swell, color.faded(1.0 - age * age * age)).centred();
                    let margin = DVec2::new(style.width(text) / 2.0, 0.0) + WORDS_MARGIN * size;
                    let at = at.min(in_sight.high - margin).max(in_sight.low + margin);
                    canvas.lettering(text, at - DVec2::Y * 16.0 * age, style);
                }
                Visual::Ripple { .. }
                | Visual::Shake(_)
                | Visual::Punch(..)
                | Visual::Glide { .. }
                | Visual::BrokenWall(_) => {}
            }
        }
    }
}

/// The shards fly on ahead of the ship, and fastest where it struck the pane.
fn draw_shards(canvas: &mut Canvas, pane: Segment, ship: DVec2, age: f64) {
    const COUNT: u32 = 36;
    let (struck, mut random) = (pane.nearest(ship), Random::new(ship.x.to_bits()));
    let (onward, color) =
        ((struck - ship).normalize_or_zero(), Color::INK.mixed(Color::CYAN, 0.3).faded(1.0 - age * age));
    let ends = [pane.a, pane.b].map(|end| struck.move_towards(end, 500.0));
    for _ in 0..COUNT {
        let start = ends[0].lerp(ends[1], random.between(0.0, 1.0));
        let way = (start - ship).normalize_or_zero() + onward * 1.2;
        let centre =
            start + way * random.between(120.0, 420.0) * ease_out(age) / (1.0 + start.distance(struck) / 300.0);
        let (size, turn) = (random.between(10.0, 34.0), random.between(0.0, TAU) + random.between(-7.0, 7.0) * age);
        let corners = [0.0, 2.6, 3.7].map(|angle| centre + DVec2::from_angle(turn + angle) * size);
        canvas.tint_and_edge(corners, color.faded(0.3), Glow::plain(1.8, color));
    }
}
