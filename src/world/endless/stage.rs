//! The stages of a run: each brings one idea, and a quicker beat.

use crate::world::keys_needed::Axis;

pub const WALLS_PER_STAGE: u32 = 4;

/// What a stage adds. Each goes on turning up in the stages after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Idea {
    Moving,
    Turning,
    Size,
    TwoHoles,
    Leaning,
    TwoTwists,
    RestlessHoles,
    LeaningUpright,
    /// Nothing new but the tempo.
    Speed,
}

/// A stage's number, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stage(pub u32);

impl Stage {
    pub fn of_wall(number: u32) -> Self {
        Self(number / WALLS_PER_STAGE)
    }

    pub fn idea(self) -> Idea {
        use Idea::*;
        let ideas = [Moving, Turning, Size, TwoHoles, Leaning, TwoTwists, RestlessHoles, LeaningUpright];
        ideas.get(self.0 as usize).copied().unwrap_or(Speed)
    }

    /// Beats a minute. Beyond 200 the music would blur, so from there on only the holes get harder.
    pub fn tempo(self) -> f64 {
        (120.0 + 4.0 * f64::from(self.0)).min(200.0)
    }

    pub fn seconds_per_beat(self) -> f64 {
        60.0 / self.tempo()
    }

    /// Beats from one wall to the next: a bar, or a bar and a half while the basics are new.
    pub fn beats(self) -> u32 {
        if self.idea() <= Idea::Turning { 6 } else { 4 }
    }

    /// Seconds that a wall leaves over, after the quickest possible way to its hole. It starts with
    /// room to think and to correct, and ends below anybody's reaction time.
    pub fn slack(self) -> f64 {
        (1.2 * libm::exp2(-f64::from(self.0) / 4.0)).max(0.06)
    }

    /// The twists that its holes may ask for.
    pub fn twists(self) -> &'static [Axis] {
        let known = [Idea::Turning, Idea::Size, Idea::Leaning, Idea::LeaningUpright].map(|idea| idea <= self.idea());
        &Axis::TWISTS[..known.into_iter().filter(|&known| known).count()]
    }

    /// The twist that every wall of this stage asks for, because it is new.
    pub fn new_twist(self) -> Option<Axis> {
        match self.idea() {
            Idea::Turning => Some(Axis::Turn),
            Idea::Size => Some(Axis::Size),
            Idea::Leaning => Some(Axis::LeanX),
            Idea::LeaningUpright => Some(Axis::LeanY),
            _ => None,
        }
    }

    /// The chance that a wall shows `idea`: always while it is new, and `later` after that.
    pub fn chance_of(self, idea: Idea, later: f64) -> f64 {
        match self.idea().cmp(&idea) {
            std::cmp::Ordering::Less => 0.0,
            std::cmp::Ordering::Equal => 1.0,
            std::cmp::Ordering::Greater => later,
        }
    }
}
