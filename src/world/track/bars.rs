//! A chart as the player reads it: for each hand, the keys that are held from when until when.

use std::ops::Range;

use super::chart::flown;
use super::{Move, Track};
use crate::Pose;
use crate::geometry::Polygon;
use crate::world::Buttons;
use crate::world::endless::Grade;
use crate::world::fit::Fit;

/// How long a bar is in view before it is due, at the usual speed of the lane.
pub const SECONDS_IN_VIEW: f64 = 2.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    Steer,
    Shape,
}

impl Hand {
    pub const BOTH: [Self; 2] = [Self::Steer, Self::Shape];

    pub fn keys(self) -> Buttons {
        if self == Self::Steer { Buttons::ARROWS } else { Buttons::TWISTS | Buttons::FINE }
    }
}

#[derive(Clone, Debug)]
pub struct Bar {
    pub keys: Buttons,
    pub beats: Range<f64>,
    /// By how many seconds its keys may come early or late for a perfect pass. A move with time to spare has `None`, and
    /// its bar lasts until its wall.
    pub window: Option<f64>,
}

/// By how many seconds a change of keys may be early or late, if a ship in this `pose` is still to fit perfectly.
pub(super) fn perfect_window(shape: &Polygon, pose: Pose, before: Buttons, after: Buttons) -> f64 {
    /// Over so short a time, the error grows evenly.
    const MOMENT: f64 = 0.005;
    /// A key that does nothing, such as one that grows the largest ship, is given this window.
    const WIDEST: f64 = 0.2;
    let (error, allowed) =
        (Fit::of(shape, flown(pose, before, MOMENT), flown(pose, after, MOMENT)), Grade::Perfect.allowance());
    (MOMENT / (error.distance / allowed.distance).max(error.twist / allowed.twist)).min(WIDEST)
}

impl Track {
    /// One hand's bars, in order of time.
    pub fn bars(&self, hand: Hand) -> Vec<Bar> {
        let (mut bars, mut before) = (Vec::<Bar>::new(), Buttons::NONE);
        for current @ Move { keys: all_keys, from, beats, .. } in &self.moves {
            let keys = *all_keys & hand.keys();
            match bars.last_mut() {
                _ if keys == Buttons::NONE => {}
                _ if current.is_free() => bars.push(Bar { keys, beats: beats.clone(), window: None }),
                Some(last) if keys == before & hand.keys() => last.beats.end = beats.end,
                _ => {
                    let window = Some(perfect_window(&self.shape, *from, before, *all_keys));
                    bars.push(Bar { keys, beats: beats.clone(), window });
                }
            }
            before = if current.is_free() { Buttons::NONE } else { *all_keys };
        }
        bars
    }
}
