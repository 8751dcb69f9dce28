//! What a run of a track has earned: its points and its grade.

use crate::world::endless::{Grade, HIGHEST_MULTIPLIER};

/// The multiplier goes up by one for this many passes in a row. Streams bring walls far faster than Endless does.
const STREAK_PER_MULTIPLE: u32 = 6;

/// The grade of a track that was cleared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Letter {
    C,
    B,
    A,
    S,
}

impl Letter {
    pub const ALL: [Self; 4] = [Self::C, Self::B, Self::A, Self::S];

    pub fn name(self) -> &'static str {
        ["C", "B", "A", "S"][self as usize]
    }

    /// The least share of perfect passes that earns it. A good pass counts as half of one.
    pub fn percent(self) -> usize {
        [0, 80, 88, 95][self as usize]
    }

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scorecard {
    /// How each wall went so far. `None` is a miss.
    pub grades: Vec<Option<Grade>>,
    /// The score after each.
    scores: Vec<u64>,
    pub streak: u32,
    /// How many walls the whole track has.
    pub walls: usize,
    /// The song was danced to its end.
    pub is_cleared: bool,
}

impl Scorecard {
    pub fn new(walls: usize) -> Self {
        Self { grades: Vec::new(), scores: Vec::new(), streak: 0, walls, is_cleared: false }
    }

    /// Gives the wall's points.
    pub(super) fn add(&mut self, grade: Option<Grade>) -> u64 {
        let points = grade.map_or(0, |grade| grade.points() * u64::from(self.multiplier()));
        self.scores.push(self.score() + points);
        self.grades.push(grade);
        self.streak = if grade.is_some() { self.streak + 1 } else { 0 };
        points
    }

    pub fn multiplier(&self) -> u32 {
        (1 + self.streak / STREAK_PER_MULTIPLE).min(HIGHEST_MULTIPLIER)
    }

    pub fn score(&self) -> u64 {
        self.scores.last().copied().unwrap_or(0)
    }

    /// The score after this many walls, or at the end if it met fewer.
    pub fn score_after(&self, walls: usize) -> u64 {
        self.scores.iter().take(walls).next_back().copied().unwrap_or(0)
    }

    pub fn count(&self, grade: Option<Grade>) -> usize {
        self.grades.iter().filter(|&&each| each == grade).count()
    }

    /// Two for a perfect pass, and one for a good one.
    pub fn halves(&self) -> usize {
        2 * self.count(Some(Grade::Perfect)) + self.count(Some(Grade::Good))
    }

    /// How many more good passes would have to be perfect for `letter`.
    pub fn halves_short_of(&self, letter: Letter) -> usize {
        (2 * self.walls * letter.percent()).div_ceil(100).saturating_sub(self.halves())
    }

    pub fn letter(&self) -> Option<Letter> {
        Letter::ALL.into_iter().rfind(|&letter| self.is_cleared && self.halves_short_of(letter) == 0)
    }

    /// Cleared with no crash.
    pub fn is_flawless(&self) -> bool {
        self.is_cleared && self.count(None) == 0
    }
}
