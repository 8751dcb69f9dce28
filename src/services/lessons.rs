//! The lessons that teach a song's keys before the player meets them, and which of those are due.

use std::collections::BTreeSet;

use super::library::Library;
use super::settings::{Memory, Settings};
use super::tracks::TrackEntry;
use crate::files::track;
use crate::services::{Jobs, RecordBook};
use crate::world::Buttons;
use crate::world::keys_needed::Axis;
use crate::world::track::Track;
use anyhow::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SongLesson {
    /// The tutorial, which teaches the lane with the arrows alone.
    Basics,
    /// One pair of the keys that shape the ship.
    Keys(Axis),
}

impl SongLesson {
    fn name(self) -> &'static str {
        let Self::Keys(axis) = self else { return "basics" };
        ["", "", "turn", "size", "lean", "tilt"][axis as usize]
    }

    /// The first lesson that the player needs for `chart`, and has not had. One who has a record on a chart with the same
    /// keys needs none, and neither does one whose assists work those keys.
    pub fn due_before(chart: &Track, settings: &Settings, records: &RecordBook, library: &Library) -> Option<Self> {
        let charts = library.tracks.iter().flat_map(|entry| &entry.charts);
        let played = charts.filter(|chart| records.best_or_assisted(&chart.contests[0]).is_some());
        let known =
            played.fold(settings.assists().buttons_taken_over(), |all, it| all | it.track.keys_used | Buttons::ARROWS);
        let is_needed = |lesson: &Self| match lesson {
            Self::Basics => !known.has(Buttons::ARROWS),
            Self::Keys(axis) => chart.keys_used.has(axis.both_buttons()) && !known.has(axis.both_buttons()),
        };
        let had = settings.recall_text(Memory::Lessons).unwrap_or_default();
        let lessons = [Self::Basics].into_iter().chain(Axis::TWISTS.map(Self::Keys));
        lessons.filter(is_needed).find(|lesson| !had.split(' ').any(|name| name == lesson.name()))
    }

    /// Notes that the player has had the lesson, or does not want it. Returns whether that is for the first time.
    pub fn mark_as_had(self, settings: &mut Settings, jobs: &Jobs) -> bool {
        let had = settings.recall_text(Memory::Lessons).unwrap_or_default().split_whitespace();
        let had: BTreeSet<_> = had.chain([self.name()]).collect();
        settings.remember(Memory::Lessons, Vec::from_iter(had).join(" "), jobs)
    }

    /// The lesson's song. Its parts come in pairs: the first waits for the player, and the second is flown in time.
    pub fn song(self) -> Result<TrackEntry> {
        let text = match self {
            Self::Basics => include_str!("../../assets/lessons/basics.toml").into(),
            Self::Keys(axis) => {
                let [first, second] = [1.0, -1.0].map(|sign| track::name_of_key(axis.button(sign)));
                include_str!("../../assets/lessons/keys.toml").replace("FIRST", first).replace("SECOND", second)
            }
        };
        Ok(TrackEntry::new(track::parse(self.name().as_ref(), &text)?))
    }
}
