//! What follows from the world's events: what is seen, what is heard, and the log.

mod visuals;

pub use visuals::{BrokenWall, Ripple};

use crate::audio::{Sound, Speaker};
use crate::canvas::{Canvas, Color, Glow};
use crate::geometry::{Polygon, Pose};
use crate::world::WorldEvent;
use crate::world::endless::{Grade, HIGHEST_MULTIPLIER};
use glam::DVec2;
use std::collections::VecDeque;
use std::time::Duration;
use visuals::Visuals;

const TRAIL_LIFE: Duration = Duration::from_millis(420);
/// However fast the frames come, the trail gets no more points than this allows.
const BETWEEN_TRAIL_POINTS: Duration = Duration::from_millis(15);
/// A ship that moves faster than this many units a second was put somewhere else, and its trail breaks.
const JUMP_SPEED: f64 = 2500.0;
const AFTER_IMAGES: u32 = 7;
const BETWEEN_AFTER_IMAGES: Duration = Duration::from_millis(50);
/// Overdrive comes and goes over this long.
const OVERDRIVE_FADE: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Effects {
    pub visuals: Visuals,
    /// Where the ship was, and when, oldest first.
    trail: VecDeque<(Duration, Pose)>,
    is_in_overdrive: bool,
    /// How strongly overdrive shows, from 0 to 1. It fades toward `is_in_overdrive`.
    overdrive: f64,
    reduced_motion: bool,
    /// The picture is for a GIF, in which each thin line costs many bytes. The faintest are left out.
    pub is_for_clip: bool,
}

impl Effects {
    /// Moves on by `delta` of game time. `reduced_motion` is the setting as it is now.
    pub fn advance(&mut self, delta: Duration, reduced_motion: bool) {
        self.visuals.advance(delta);
        self.reduced_motion = reduced_motion;
        let most = delta.div_duration_f64(OVERDRIVE_FADE);
        self.overdrive += (f64::from(self.is_in_overdrive) - self.overdrive).clamp(-most, most);
    }

    pub fn add(&mut self, events: &[WorldEvent], speaker: &mut Speaker) {
        for event in events {
            self.visuals.add(*event);
            if let WorldEvent::MetWall { multiplier, .. } | WorldEvent::MetTrackWall { multiplier, .. } = *event {
                self.is_in_overdrive = multiplier == HIGHEST_MULTIPLIER;
            }
            sound_of(*event).into_iter().for_each(|sound| speaker.play(sound));
            log_event(event);
        }
    }

    /// Like `add`, for a run that only decorates a menu, and so is neither heard nor logged.
    pub fn add_quietly(&mut self, events: &[WorldEvent]) {
        events.iter().for_each(|event| self.visuals.add(*event));
    }

    /// Fireworks, for a medal or a record.
    pub fn celebrate(&mut self, at: DVec2, color: Color, sound: Sound, speaker: &mut Speaker) {
        self.visuals.add_fireworks(at, color);
        speaker.play(sound);
    }

    /// Lengthens the trail to where the ship is drawn in this frame.
    pub fn follow(&mut self, ship: Pose) {
        let now = self.time();
        self.trail.retain(|(time, _)| now - *time < TRAIL_LIFE);
        match self.trail.back() {
            Some(&(time, last))
                if last.position.distance(ship.position) > 45.0 + JUMP_SPEED * (now - time).as_secs_f64() =>
            {
                self.trail.clear()
            }
            Some(&(time, _)) if now - time < BETWEEN_TRAIL_POINTS => {}
            _ => self.trail.push_back((now, ship)),
        }
    }

    pub fn clear(&mut self) {
        self.visuals.clear();
        self.trail.clear();
        self.is_in_overdrive = false;
    }

    /// Game time since they were made.
    pub fn time(&self) -> Duration {
        self.visuals.time
    }

    /// Whether nothing of them is left to see.
    pub fn are_over(&self) -> bool {
        self.visuals.are_over() && self.trail.iter().all(|(_, point)| *point == self.trail[0].1)
    }

    /// This is false under `--motion reduced`.
    pub fn has_motion(&self) -> bool {
        !self.reduced_motion
    }

    pub fn ripples(&self) -> Vec<Ripple> {
        if self.has_motion() { self.visuals.ripples() } else { Vec::new() }
    }

    /// How far the picture is shaken out of place.
    pub fn shake(&self) -> DVec2 {
        if self.has_motion() { self.visuals.shake() } else { DVec2::ZERO }
    }

    /// The centre of a zoom on the picture, and its factor.
    pub fn punch(&self) -> (DVec2, f64) {
        if self.has_motion() { self.visuals.punch() } else { (DVec2::ZERO, 1.0) }
    }

    /// How strongly overdrive shows, from 0 to 1.
    pub fn overdrive(&self) -> f64 {
        self.overdrive
    }

    /// The ship as it was a moment ago, and a moment before that.
    pub fn draw_after_images(&self, canvas: &mut Canvas, shape: &Polygon, ship: Pose) {
        let color = Color::CYAN.mixed(Color::AMBER, self.overdrive);
        for image in (1..=AFTER_IMAGES).rev() {
            let Some(pose) = self.pose_ago(BETWEEN_AFTER_IMAGES * image).filter(|&pose| pose != ship) else { continue };
            let freshness = 1.0 - f64::from(image) / f64::from(AFTER_IMAGES + 1);
            let edge = Glow::plain(1.0, color.faded((0.3 + 0.4 * self.overdrive) * freshness));
            canvas.tint_and_edge(shape.at(pose), color.faded(0.16 * freshness), edge);
        }
    }

    fn pose_ago(&self, ago: Duration) -> Option<Pose> {
        let then = self.time().checked_sub(ago)?;
        let after = self.trail.partition_point(|&(time, _)| time <= then);
        let (&(from_time, from), &(to_time, to)) = (self.trail.get(after.checked_sub(1)?)?, self.trail.get(after)?);
        Some(from.lerp(to, (then - from_time).div_duration_f64(to_time - from_time)))
    }

    pub fn draw_trail(&self, canvas: &mut Canvas, ship: Pose) {
        let now = self.time();
        let ends = self.trail.iter().skip(1).map(|(_, pose)| pose.position).chain([ship.position]);
        for (&(time, from), to) in self.trail.iter().zip(ends).filter(|((_, from), to)| from.position != *to) {
            let freshness = 1.0 - (now - time).div_duration_f64(TRAIL_LIFE).min(1.0);
            let halo = (6.0 + 7.0 * ship.scale) * freshness;
            let glow = Glow { heat: 0.5, ..Glow::plain(1.0 + 2.5 * freshness, Color::CYAN.faded(freshness)) };
            canvas.beam([from.position, to], glow.with_halo(halo));
        }
    }
}

fn sound_of(event: WorldEvent) -> Option<Sound> {
    Some(match event {
        WorldEvent::ReachedTarget { earlier_targets, .. } => {
            Sound::Pass { in_a_row: earlier_targets as u32, perfect: false }
        }
        WorldEvent::MetWall { passage, streak, .. } => match passage.grade {
            Some(grade) => Sound::Pass { in_a_row: streak - 1, perfect: grade == Grade::Perfect },
            None => Sound::Crash,
        },
        WorldEvent::Crashed { .. } | WorldEvent::MetTrackWall { costs_a_crash: true, .. } => Sound::Crash,
        // A track's song has the notes of its walls, and its own last chord.
        WorldEvent::MetTrackWall { .. }
        | WorldEvent::ChangedKeys { .. }
        | WorldEvent::Carried { .. }
        | WorldEvent::Cleared { .. } => return None,
        WorldEvent::Bounced { .. } => Sound::Bounce,
        WorldEvent::Shattered { .. } => Sound::Shatter,
        WorldEvent::Called => Sound::Call,
        WorldEvent::StageBegan(_) | WorldEvent::Finished { .. } => Sound::Fanfare(3),
        WorldEvent::OutOfCharge { .. } => Sound::RunOver,
    })
}

fn log_event(event: &WorldEvent) {
    match event {
        WorldEvent::Bounced { at } => log::debug!("a ball bounced at {at:.0}"),
        WorldEvent::ReachedTarget { earlier_targets, .. } => log::info!("reached target {}", earlier_targets + 1),
        WorldEvent::Crashed { at } => log::info!("crashed at {at:.0}"),
        WorldEvent::Finished { .. } => log::info!("finished"),
        WorldEvent::Shattered { ship, .. } => log::info!("broke glass at {ship:.0}"),
        WorldEvent::Called => log::debug!("called the wall"),
        WorldEvent::ChangedKeys { milliseconds_late } => log::debug!("changed keys {milliseconds_late:.0} ms late"),
        WorldEvent::Carried { to, .. } => log::debug!("was carried to {:.0}", to.position),
        WorldEvent::Cleared { .. } => log::info!("cleared"),
        WorldEvent::MetWall { passage, .. } | WorldEvent::MetTrackWall { passage, .. } => match passage.grade {
            Some(grade) => log::info!("passed a wall: {grade:?}, {} points", passage.points),
            None => log::info!("crashed into a wall"),
        },
        WorldEvent::StageBegan(stage) => log::info!("stage {}", stage.0 + 1),
        WorldEvent::OutOfCharge { .. } => log::info!("out of charge"),
    }
}
