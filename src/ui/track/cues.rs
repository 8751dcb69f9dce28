//! What the field shows of a song: one outline with one ring for whatever is due next, its keys, and the last verdict.

use super::words::{key_names, verdict_in_words};
use crate::canvas::{Glow, Lettering};
use crate::frame::Keymap;
use crate::geometry::Bounds;
use crate::ui::look::{self, NIGHT, ease_out};
use crate::ui::race::camera::Sight;
use crate::ui::{hints, ship};
use crate::world::Buttons;
use crate::world::endless::Grade;
use crate::world::fit::Fit;
use crate::world::track::Dance;
use crate::{Canvas, Color, Pose, TextStyle};

use glam::DVec2;

/// The gap between an outline and the ring when that has closed, and how much further out the ring starts.
const RING_GAP: f64 = 9.0;
const RING_TRAVEL: f64 = 88.0;
/// The ring of a change of keys takes this many seconds to close, and its outline appears twice as long before.
const RING_SECONDS: f64 = 1.0;
const VERDICT_SECONDS: f64 = 0.8;
const VERDICT_SIZE: DVec2 = DVec2::new(190.0, 56.0);
/// The keys for a hole are shown until the fit is a little better than it has to be, so that obeying them is safe.
const WELL_WITHIN: Fit = Fit { distance: 34.0, twist: 0.22 };

/// The next change of keys, or the next hole with time to spare.
pub struct Cue {
    pub pose: Pose,
    /// The share of the ring's way that is left.
    ring: f64,
    kind: Kind,
}

enum Kind {
    Change { before: Buttons, after: Buttons },
    Hole { from: DVec2 },
}

impl Cue {
    pub fn next(dance: &Dance, beat: f64) -> Option<Self> {
        let (track, flown) = (&dance.track, dance.beats());
        let (from, seconds_until) = (beat.max(flown.start), |due| track.tempo.seconds(due) - track.tempo.seconds(beat));
        let change = track.changes.get(track.changes.partition_point(|change| change.beat < from));
        let moves = track.moves[track.moves.partition_point(|each| each.beats.end <= from)..].iter().take(2);
        let mut holes = moves.filter(|each| each.is_free() && each.beats.start < flown.end.min(from + 1.0));
        if let Some(free) = holes.next().filter(|free| change.is_none_or(|change| free.beats.end <= change.beat)) {
            let ring = ((free.beats.end - beat) / (free.beats.end - free.beats.start)).min(1.0);
            return Some(Self {
                pose: track.pose_at(free.release),
                ring,
                kind: Kind::Hole { from: free.from.position },
            });
        }
        let change =
            change.filter(|change| change.beat < flown.end && seconds_until(change.beat) < 2.0 * RING_SECONDS)?;
        let kind = Kind::Change { before: change.before, after: change.after };
        Some(Self { pose: change.pose, ring: (seconds_until(change.beat) / RING_SECONDS).min(1.0), kind })
    }

    /// Draws the outline and its ring, which keeps within `room`, the part of the field that the window shows.
    pub fn draw_outline(&self, canvas: &mut Canvas, dance: &Dance, room: Bounds) {
        let (shape, centre) = (&dance.track.shape, self.pose.position);
        let mut fits = false;
        if let Kind::Hole { from } = self.kind {
            look::draw_dashes(canvas, [from, centre], Glow::plain(2.5, Color::GREEN.faded(0.8)), Bounds::FIELD);
            fits = Grade::of(shape, dance.ship.pose, self.pose).is_some();
        }
        ship::draw_target(canvas, shape, self.pose, Color::GREEN, f64::from(fits));
        let closed = shape.reach(self.pose) + RING_GAP;
        let travel = ((centre - room.low).min(room.high - centre).min_element() - closed).clamp(0.0, RING_TRAVEL);
        let glow = if fits { Glow::neon(5.0, Color::GREEN) } else { Glow::plain(4.5 - 2.5 * self.ring, Color::INK) };
        canvas.beam_arc(centre, closed + travel * self.ring, 0.0..1.0, glow);
    }

    /// What to do when the ring closes. For a hole, these are the keys that would mend the fit.
    fn words(&self, dance: &Dance, keymap: &Keymap, taken_over: Buttons) -> String {
        match self.kind {
            Kind::Change { before, after } => match [before, after].map(|keys| keys.without(taken_over)) {
                [before, after] if before == after => String::new(),
                [_, Buttons::NONE] => "let go".into(),
                [_, after] => key_names(after, keymap),
            },
            Kind::Hole { .. } => {
                let (ship, hole) = (dance.ship.pose, self.pose);
                let mistakes = hints::mistakes(Fit::of(&dance.track.shape, ship, hole), WELL_WITHIN, ship, hole);
                let needed = mistakes.iter().take(3).fold(Buttons::NONE, |all, &(axis, sign)| all | axis.button(sign));
                key_names(needed.without(taken_over), keymap)
            }
        }
    }
}

/// Places words beside things on the field, so that they stay within an area of the screen and clear of each other.
pub struct Labels<'a> {
    pub dance: &'a Dance,
    pub sight: Sight,
    pub area: Bounds,
    pub taken: Vec<Bounds>,
}

impl Labels<'_> {
    /// The area of the screen that a ship in `pose` takes, with a closed ring around it.
    fn area_of(&self, pose: Pose) -> Bounds {
        let radius = (self.dance.track.shape.reach(pose) + RING_GAP) * self.sight.zoom;
        Bounds::around(self.sight.on_screen(pose.position), DVec2::splat(2.0 * radius))
    }

    /// The first free place of this `size` beside a ship in `pose`. It tries the side `first`, and then the others.
    fn place(&mut self, pose: Pose, size: DVec2, first: DVec2) -> Option<Bounds> {
        let around = self.area_of(pose).grown(8.0);
        let beside = |(side, further): (DVec2, f64)| {
            Bounds::around(around.centre() + side * ((around.size() + size) / 2.0 + further), size)
        };
        let is_free = |place: &Bounds| {
            let is_inside = self.area.contains(place.low) && self.area.contains(place.high);
            is_inside && !self.taken.iter().any(|other| other.overlaps(place.grown(4.0)))
        };
        let sides = [first, -first, DVec2::NEG_X, DVec2::X].into_iter();
        let place =
            sides.flat_map(|side| [0.0, 50.0, 100.0].map(|further| (side, further))).map(beside).find(is_free)?;
        self.taken.push(place);
        Some(place)
    }

    pub fn draw_keys(&mut self, canvas: &mut Canvas, cue: &Cue, keymap: &Keymap, taken_over: Buttons) {
        let (words, style) = (cue.words(self.dance, keymap, taken_over), TextStyle::new(30.0, NIGHT).centred());
        self.taken.push(self.area_of(cue.pose));
        let size = DVec2::new(style.width(&words) + 22.0, 38.0);
        if let Some(place) = (!words.is_empty()).then(|| self.place(cue.pose, size, DVec2::Y)).flatten() {
            canvas.tint(place.corners(), if words == "let go" { Color::INK } else { Color::AMBER });
            canvas.text(&words, place.centre(), style);
        }
    }

    pub fn draw_verdict(&mut self, canvas: &mut Canvas, beat: f64) {
        let (Some(verdict), tempo) = (self.dance.verdict, &self.dance.track.tempo) else { return };
        let life = if verdict.grade.is_some() { VERDICT_SECONDS } else { 1.6 * VERDICT_SECONDS };
        let age = (tempo.seconds(beat) - tempo.seconds(verdict.wall.beat)).max(0.0) / life;
        let Some(place) = (age < 1.0).then(|| self.place(verdict.wall.hole, VERDICT_SIZE, DVec2::NEG_Y)).flatten()
        else {
            return;
        };
        let ((grade, reason, color), opacity) = (verdict_in_words(verdict), 1.0 - age * age * age);
        if !reason.is_empty() {
            canvas.tint(place.corners(), NIGHT.faded(0.75 * opacity));
        }
        let style = Lettering::new(22.0 - 3.0 * ease_out(age * 5.0), color.faded(opacity)).centred();
        canvas.lettering(grade, place.centre() + DVec2::Y * if reason.is_empty() { 12.0 } else { -12.0 }, style);
        canvas.text(
            reason,
            place.centre() + DVec2::Y * 15.0,
            TextStyle::new(20.0, Color::INK.faded(opacity)).centred(),
        );
    }
}
