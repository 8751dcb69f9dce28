//! A pilot's hands. They work each axis in strokes: press, release a little early or late, and
//! correct only after a reaction time.

use super::{Ability, Skill};
use crate::geometry::{Pose, Random};
use crate::world::keys_needed::{Axis, one_hand_can_hold};
use crate::world::{Buttons, Ship};
use std::f64::consts::FRAC_1_SQRT_2;
use std::time::Duration;

const SHORTEST_TAP: Duration = Duration::from_millis(60);

/// What the hands are to bring about.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    pub pose: Pose,
    /// The ship's speed now, in units a second.
    pub speed: f64,
    /// Whether there is time to finish with Shift held.
    pub at_leisure: bool,
    /// A place that is off by more units than this is no use at all, so even a clumsy tap is worth it.
    pub must_be_within: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
struct Stroke {
    /// 1 or -1.
    direction: f64,
    pressed: Duration,
    /// Seconds by which the release will be late, or if negative, early.
    error: f64,
    wrong_way: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Finger {
    stroke: Option<Stroke>,
    /// It starts no stroke before this.
    ready: Duration,
    /// It has made a stroke toward this target.
    has_begun: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Hands {
    pub ability: Ability,
    /// Buttons that it never touches.
    pub forbidden: Buttons,
    random: Random,
    now: Duration,
    /// One for each axis.
    fingers: [Finger; 6],
    fine: bool,
    /// They make the same choices as real ones, and no mistakes.
    imagined: bool,
    /// Until then, the keys stay as they are.
    frozen_until: Duration,
}

impl Hands {
    pub fn new(skill: Skill, seed: u64) -> Self {
        Self {
            ability: skill.ability(),
            forbidden: Buttons::NONE,
            random: Random::new(seed),
            now: Duration::ZERO,
            fingers: [Finger::default(); 6],
            fine: false,
            imagined: false,
            frozen_until: Duration::ZERO,
        }
    }

    /// A pass or a crash has brought a new target. The old keys stay down for a reaction time.
    pub fn be_surprised(&mut self) {
        self.frozen_until = self.now + self.ability.reaction;
        for finger in &mut self.fingers {
            finger.ready = self.frozen_until + self.ability.reading;
            finger.has_begun = false;
        }
    }

    /// Starts on the next leg of a line that is known by heart. Whatever that leg changes starts at once.
    pub fn go_on(&mut self, from: Pose, to: Pose) {
        for axis in Axis::ALL {
            let change = axis.seconds(from, to, 1.0);
            let error = self.timing_error();
            let finger = &mut self.fingers[axis as usize];
            match &mut finger.stroke {
                _ if change.abs() < 1e-6 => {}
                Some(stroke) if stroke.direction == change.signum() => stroke.error = error,
                _ => *finger = Finger { stroke: None, ready: self.now, has_begun: false },
            }
        }
    }

    pub fn let_go(&mut self) {
        self.fingers = [Finger::default(); 6];
    }

    /// The same hands, as their owner imagines them: with no mistakes to come.
    pub fn as_intended(&self) -> Self {
        let mut hands = self.clone();
        hands.imagined = true;
        for stroke in hands.fingers.iter_mut().filter_map(|finger| finger.stroke.as_mut()) {
            stroke.error = 0.0;
        }
        hands
    }

    pub fn now(&self) -> Duration {
        self.now
    }

    /// Whether the axis's stroke ends in this step, or none is needed.
    pub fn is_done_with(&self, axis: Axis, ship: Pose, aim: Aim, dt: Duration) -> bool {
        let (seconds, finger) = (self.seconds_to_go(axis, ship, aim), self.fingers[axis as usize]);
        match finger.stroke {
            Some(stroke) => finger.has_begun && seconds * stroke.direction + stroke.error <= dt.as_secs_f64() / 2.0,
            None => !self.is_worth_a_tap(seconds),
        }
    }

    /// For anything under half of the shortest tap, a tap would leave it worse than it is.
    fn is_worth_a_tap(&self, seconds: f64) -> bool {
        seconds.abs() > 0.55 * SHORTEST_TAP.as_secs_f64() + self.ability.timing_error.as_secs_f64() / 2.0
    }

    fn timing_error(&mut self) -> f64 {
        if self.imagined { 0.0 } else { self.random.gaussian() * self.ability.timing_error.as_secs_f64() }
    }

    /// Whether every key is up, and the result has been seen to need no correction.
    pub fn are_at_rest(&self) -> bool {
        self.fingers.iter().all(|finger| finger.stroke.is_none() && finger.ready <= self.now)
    }

    /// The buttons for the next step, which lasts `dt`.
    pub fn work(&mut self, ship: Pose, aim: Aim, dt: Duration) -> Buttons {
        if self.now >= self.frozen_until {
            for axis in Axis::ALL {
                self.release_if_due(axis, ship, aim, dt);
            }
            self.choose_fine_work(ship, aim);
            for axis in Axis::ALL {
                self.press_if_needed(axis, ship, aim);
            }
        }
        self.now += dt;
        self.held()
    }

    fn held(&self) -> Buttons {
        let button = |(axis, finger): (Axis, Finger)| Some(axis.button(finger.stroke?.direction));
        let fine = if self.fine { Buttons::FINE } else { Buttons::NONE };
        Axis::ALL.into_iter().zip(self.fingers).filter_map(button).fold(fine, |all, button| all | button)
    }

    /// How long the axis's key must be held, at the rate that it has with the keys that are down.
    fn seconds_to_go(&self, axis: Axis, ship: Pose, aim: Aim) -> f64 {
        let is_down = |other: Axis| self.fingers[other as usize].stroke.is_some();
        let diagonal = (axis == Axis::X && is_down(Axis::Y)) || (axis == Axis::Y && is_down(Axis::X));
        let rate = if diagonal { FRAC_1_SQRT_2 } else { 1.0 } * if self.fine { Ship::FINE_SHARE } else { 1.0 };
        axis.seconds(ship, aim.pose, aim.speed) / rate
    }

    fn release_if_due(&mut self, axis: Axis, ship: Pose, aim: Aim, dt: Duration) {
        let finger = self.fingers[axis as usize];
        let Some(stroke) = finger.stroke else { return };
        let held_for = self.now - stroke.pressed;
        let seconds_left = self.seconds_to_go(axis, ship, aim) * stroke.direction + stroke.error;
        let ready = if !finger.has_begun {
            // It was meant for the last target.
            finger.ready
        } else if stroke.wrong_way && held_for >= self.ability.reaction {
            // The reaction time has passed in seeing the mistake.
            self.now
        } else if !stroke.wrong_way && held_for >= SHORTEST_TAP && seconds_left <= dt.as_secs_f64() / 2.0 {
            self.now + self.ability.reaction
        } else {
            return;
        };
        self.fingers[axis as usize] = Finger { stroke: None, ready, ..finger };
    }

    /// Shift changes only between strokes. It is for what is too small for a tap or two at full rate.
    fn choose_fine_work(&mut self, ship: Pose, aim: Aim) {
        if self.fingers.iter().all(|finger| finger.stroke.is_none()) {
            let is_small =
                |axis: Axis| axis.seconds(ship, aim.pose, aim.speed).abs() < 1.5 * SHORTEST_TAP.as_secs_f64();
            self.fine = self.ability.uses_shift && aim.at_leisure && Axis::ALL.into_iter().all(is_small);
        }
    }

    fn press_if_needed(&mut self, axis: Axis, ship: Pose, aim: Aim) {
        let finger = self.fingers[axis as usize];
        if finger.stroke.is_some() || finger.ready > self.now {
            return;
        }
        let seconds = self.seconds_to_go(axis, ship, aim);
        let is_free = |button| {
            !self.forbidden.has(button) && one_hand_can_hold(self.held() | button, self.ability.twist_keys_at_once)
        };
        let is_too_far = |units: f64| !axis.is_twist() && axis.seconds(ship, aim.pose, 1.0).abs() > units;
        let is_needed = self.is_worth_a_tap(seconds) || aim.must_be_within.is_some_and(is_too_far);
        if !is_needed || !is_free(axis.button(seconds)) {
            return;
        }
        let may_go_wrong = !self.imagined && axis.is_twist() && !finger.has_begun && is_free(axis.button(-seconds));
        let wrong_way = may_go_wrong && self.random.chance(self.ability.wrong_way);
        let stroke = Stroke {
            direction: if wrong_way { -seconds.signum() } else { seconds.signum() },
            pressed: self.now,
            error: self.timing_error(),
            wrong_way,
        };
        self.fingers[axis as usize] = Finger { stroke: Some(stroke), has_begun: true, ..finger };
    }
}
