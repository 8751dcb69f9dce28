//! The three difficulties of a track, and the rating that follows from a chart.

use super::Track;
use super::bars::perfect_window;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|difficulty| difficulty.name().eq_ignore_ascii_case(name))
    }
}

impl Track {
    /// How hard the chart is, from 1 to 10. Mostly this counts the changes of keys in a second, where one with a narrow
    /// window counts for more. Each key beyond the four arrows adds a little.
    pub fn rating(&self) -> u32 {
        /// The perfect window of one arrow, in seconds either side.
        const USUAL_WINDOW: f64 = 1.0 / 30.0;
        let weight = |change: &super::Change| {
            (USUAL_WINDOW / perfect_window(&self.shape, change.pose, change.before, change.after)).clamp(0.7, 2.0)
        };
        let per_second = self.changes.iter().map(weight).sum::<f64>() / self.length().as_secs_f64();
        let further_keys = self.keys_used.each().count().saturating_sub(4) as f64;
        (2.1 * per_second + 0.15 * further_keys).round().clamp(1.0, 10.0) as u32
    }
}
