//! Which key, and when: outlines, closing rings and key caps, and the words about how a change went.

use super::key_row::KeyRow;
use super::layout::{self, Cue, Label, Layout, MOST_CUES_AT_ONCE, RING_GAP, VERDICT_LIFE, VERDICT_SIZE};
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::frame::Keymap;
use crate::geometry::Bounds;
use crate::geometry::{FIELD, Pose};
use crate::ui::look::{self, NIGHT, box_corners, ease_out};
use crate::ui::{hints, ship};
use crate::world::Buttons;
use crate::world::endless::Grade;
use crate::world::fit::Fit;
use crate::world::track::{Dance, JudgedChange};
use glam::DVec2;

/// How far out a ring starts.
const RING_TRAVEL: f64 = 88.0;
/// The keys for a hole are shown until the fit is a little better than it has to be, so that obeying them is safe.
const WELL_WITHIN: Fit = Fit { distance: 34.0, twist: 0.22 };

/// The cues of one moment.
pub struct Cues<'a> {
    dance: &'a Dance,
    beat: f64,
    /// The next comes first.
    shown: Vec<&'a Cue>,
    /// Where the words about the last change stand, while they show.
    verdict: Option<Label>,
}

impl<'a> Cues<'a> {
    pub fn new(dance: &'a Dance, layout: &'a Layout, beat: f64) -> Self {
        let danced = dance.beats();
        let is_past = |cue: &Cue| cue.beats.end < beat.max(danced.start);
        let to_come = layout.cues[layout.cues.partition_point(is_past)..].iter().take(MOST_CUES_AT_ONCE);
        // When one part is being practised, the previous part's last hole and the next part's first change are hidden.
        let is_ours = |cue: &&Cue| match cue.way_from {
            Some((_, start)) => danced.contains(&start),
            None => cue.beats.end < danced.end,
        };
        let is_fresh = |change: &JudgedChange| dance.track.tempo.seconds(beat - change.beat) < VERDICT_LIFE;
        let verdict = dance
            .last_change
            .filter(is_fresh)
            .map(|change| Label { centre: layout.verdicts[change.index], size: VERDICT_SIZE });
        Self { dance, beat, verdict, shown: to_come.filter(|cue| cue.beats.start <= beat).filter(is_ours).collect() }
    }

    /// The next is bold. Those after it fade in behind it.
    fn opacity(&self, index: usize) -> f64 {
        let fading_in = 6.0 * (self.beat - self.shown[index].beats.start);
        let is_due_with_the_next = self.shown[index].beats.end == self.shown[0].beats.end;
        fading_in.min(if is_due_with_the_next { 1.0 } else { 0.68 })
    }

    pub fn poses(&self) -> impl Iterator<Item = Pose> {
        self.shown.iter().map(|cue| cue.pose)
    }

    /// They go under the ship.
    pub fn draw_outlines(&self, canvas: &mut Canvas) {
        let shape = &self.dance.track.shape;
        for (index, cue) in self.shown.iter().enumerate().rev() {
            let color = Color::GREEN.faded(self.opacity(index));
            if let Some((from, _)) = cue.way_from {
                look::draw_dashes(canvas, [from, cue.pose.position], Glow::plain(2.5, color.faded(0.8)), Bounds::FIELD);
            }
            canvas.tint(shape.at(cue.pose), NIGHT.faded(0.85 * self.opacity(index)));
            canvas.beam_around(
                shape.at(cue.pose),
                if index == 0 { Glow::neon(2.6, color) } else { Glow::plain(2.0, color) },
            );
        }
        for (index, cue) in self.shown.iter().enumerate() {
            self.draw_rings(canvas, cue, self.opacity(index));
        }
    }

    /// The white ring closes on the dashed one just when the cue is due.
    fn draw_rings(&self, canvas: &mut Canvas, cue: &Cue, opacity: f64) {
        let (shape, centre) = (&self.dance.track.shape, cue.pose.position);
        let goal = shape.reach(cue.pose) + RING_GAP;
        for dash in (0..16).map(f64::from) {
            canvas.beam_arc(
                centre,
                goal,
                dash / 16.0..(dash + 0.5) / 16.0,
                Glow::plain(1.6, Color::GREEN.faded(0.8 * opacity)),
            );
        }
        let span = if cue.way_from.is_some() {
            cue.beats.end - cue.beats.start
        } else {
            layout::beats_ahead(&self.dance.track)
        };
        let left = (cue.beats.end - self.beat) / span;
        let fits = cue.way_from.is_some() && Grade::of(shape, self.dance.ship.pose, cue.pose).is_some();
        let glow = match fits {
            true => Glow::neon(4.5, Color::GREEN),
            false => Glow::plain(1.4 + 2.2 * (1.0 - left), Color::INK.faded(opacity * opacity)),
        };
        canvas.beam_arc(centre, goal + RING_TRAVEL * left, 0.0..1.0, glow);
        if fits {
            ship::draw_target(canvas, shape, cue.pose, Color::GREEN, 1.0);
        }
    }

    /// It leaves out the keys that an assist has `taken_over`.
    pub fn draw_keys(&self, canvas: &mut Canvas, ship: Pose, keymap: &Keymap, taken_over: Buttons) {
        self.draw_held_keys(canvas, ship, keymap, taken_over);
        let is_the_players = |(_, cue): &(usize, &&Cue)| match cue.keys.is_empty() {
            // It says to let go.
            true => {
                self.dance.track.keys_at(cue.beats.end - 0.01).without(taken_over).moves()
                    || taken_over == Buttons::NONE
            }
            false => cue.way_from.is_some() || !cue.keys.without(taken_over).is_empty(),
        };
        for (index, cue) in self.shown.iter().enumerate().rev().filter(is_the_players) {
            let (Label { centre, size }, opacity) = (cue.label, self.opacity(index));
            let is_under_way = cue.way_from.is_some_and(|(_, start)| start <= self.beat);
            let shares_its_outline = |earlier: &&Cue| {
                earlier.beats.end < cue.beats.end && earlier.pose.position.distance(cue.pose.position) < 90.0
            };
            if self.shown[..index].iter().any(shares_its_outline) {
                let above = centre - DVec2::Y * (size.y / 2.0 + 10.0);
                canvas.text("then", above, TextStyle::new(16.0, Color::INK.faded(opacity)).centred());
            }
            let keys = if is_under_way { self.keys_still_needed(cue.pose) } else { cue.keys }.without(taken_over);
            if !keys.is_empty() {
                self.draw_leader(canvas, cue, opacity);
                keys.draw(canvas, centre, opacity, keymap);
            } else if !is_under_way && cue.keys.is_empty() {
                self.draw_leader(canvas, cue, opacity);
                canvas.tint(box_corners(centre, size, 0.0), NIGHT.faded(0.75 * opacity));
                canvas.text("let go", centre, TextStyle::new(22.0, Color::GREEN.faded(opacity)).centred());
            }
        }
    }

    /// A line from a cue's ring to its keys, to tell whose they are.
    fn draw_leader(&self, canvas: &mut Canvas, cue: &Cue, opacity: f64) {
        let Label { centre, size } = cue.label;
        let nearest = cue.pose.position.clamp(centre - size / 2.0, centre + size / 2.0);
        let on_ring = cue.pose.position.move_towards(nearest, self.dance.track.shape.reach(cue.pose) + RING_GAP);
        canvas.beam([on_ring, nearest], Glow::plain(1.6, Color::GREEN.faded(opacity)));
    }

    /// On the way to a hole with time to spare, the keys are those that would mend the fit.
    fn keys_still_needed(&self, hole: Pose) -> KeyRow {
        let (ship, held) = (self.dance.ship.pose, self.dance.held);
        let mistakes = hints::mistakes(Fit::of(&self.dance.track.shape, ship, hole), WELL_WITHIN, ship, hole);
        let needed = mistakes.iter().take(3).fold(Buttons::NONE, |all, &(axis, sign)| all | axis.button(sign));
        KeyRow { to_press: needed.without(held), held: needed & held, ..KeyRow::EMPTY }
    }

    /// A stream's keys ride along under the ship, or over it if it flies down. They make way for a cue and a verdict.
    fn draw_held_keys(&self, canvas: &mut Canvas, ship: Pose, keymap: &Keymap, taken_over: Buttons) {
        let (track, held) = (&self.dance.track, self.dance.held);
        let is_in_a_stream = track.move_at(self.beat).is_some_and(|current| current.is_stream());
        if !is_in_a_stream || self.beat <= self.dance.beats().start {
            return;
        }
        let wanted = track.keys_at(self.beat).without(taken_over);
        let keys = KeyRow { to_press: wanted.without(held), held: wanted & held, ..KeyRow::EMPTY };
        let side = if wanted.has(Buttons::DOWN) { DVec2::NEG_Y } else { DVec2::Y };
        let centre = ship.position + side * (track.shape.reach(ship) + 30.0);
        let label = Label { centre, size: keys.usual_size() };
        let to_cues = self.shown.iter().flat_map(|cue| {
            [label.gap_to(cue.label) - 12.0, label.distance_to(cue.pose.position) - track.shape.reach(cue.pose) + 16.0]
        });
        let to_verdict = self.verdict.map(|verdict| label.gap_to(verdict) + 12.0);
        let room = to_cues.chain(to_verdict).fold((FIELD.y - 44.0 - centre.y).min(centre.y - 80.0), f64::min);
        if room > 0.0 {
            keys.draw(canvas, centre, (room / 24.0).min(1.0), keymap);
        }
    }

    pub fn draw_verdict(&self, canvas: &mut Canvas, layout: &Layout) {
        let Some(change) = self.dance.last_change else { return };
        let age = self.dance.track.tempo.seconds(self.beat - change.beat) / VERDICT_LIFE;
        if age >= 1.0 {
            return;
        }
        let (at, opacity) = (layout.verdicts[change.index], 1.0 - age * age * age);
        let (word, color) = match change.grade {
            Some(Grade::Perfect) => ("PERFECT", Color::GREEN),
            Some(Grade::Good) => ("GOOD", Color::AMBER),
            None => ("MISS", Color::RED),
        };
        let swell = 1.25 - 0.25 * ease_out(age * 5.0);
        canvas.lettering(word, at - DVec2::Y * 13.0, Lettering::new(22.0 * swell, color.faded(opacity)).centred());
        let style = TextStyle::new(18.0, Color::INK.faded(opacity)).centred();
        canvas.text(&early_or_late(change.milliseconds_late), at + DVec2::Y * 17.0, style);
    }
}

/// Such as "12 ms early".
pub fn early_or_late(milliseconds_late: f64) -> String {
    match milliseconds_late.round() {
        0.0 => "on the beat".into(),
        late => format!("{} ms {}", late.abs(), if late > 0.0 { "late" } else { "early" }),
    }
}
