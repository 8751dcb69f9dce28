//! Frames that get slower and slower, as when objects or memory pile up.

use super::load::{PARTS, parts_of, typical};
use super::{Finding, Kind, clues};
use crate::diagnosis::analysis::Analysis;
use crate::frame::milliseconds;
use std::ops::Range;
use std::time::Duration;

/// The capture in parts of equal length, each with its frames and their typical length.
pub(super) struct Trend(Vec<(Range<usize>, Duration)>);

impl Trend {
    /// `None` unless the frames lengthen by a tenth or more, little by little, and do not recover.
    pub fn find(analysis: &Analysis) -> Option<Self> {
        let (length, trend) = (analysis.capture.length(), Self(parts_of(&analysis.capture)));
        let mut changes =
            Vec::from_iter(trend.0.windows(2).map(|pair| milliseconds(pair[1].1) - milliseconds(pair[0].1)));
        changes.sort_by(|one, other| other.total_cmp(one));
        let (rise, falls) = (changes.iter().sum::<f64>(), -changes.iter().filter(|&&change| change < 0.0).sum::<f64>());
        let is_enough = length.as_secs() >= 4 && changes.len() >= PARTS / 2 && rise > 0.1 * milliseconds(trend.0[0].1);
        // One step to a slower scene may fall across two parts.
        (is_enough && falls < 0.5 * rise && changes[0] + changes[1] < 0.7 * rise).then_some(trend)
    }

    pub fn usual_at(&self, frame: usize) -> Duration {
        self.0[self.0.partition_point(|(part, _)| part.end <= frame).min(self.0.len() - 1)].1
    }

    pub fn finding(&self, analysis: &Analysis) -> Finding {
        let (capture, parts) = (&analysis.capture, &self.0);
        let [first, last] = [0, parts.len() - 2].map(|part| parts[part].0.start..parts[part + 1].0.end);
        let [from, to] =
            [&first, &last].map(|frames| typical(&capture.frame_times[frames.clone()]).as_secs_f64().recip());
        let clue = match clues::rising_columns(capture, parts, [&first, &last]).as_str() {
            "" => "Log your counts of objects and your memory, to see which rises with it".into(),
            followers => format!("{followers}: find out why it only ever grows"),
        };
        let seconds = capture.length().as_secs_f64();
        let text = format!("The game slows down steadily, from {from:.0} to {to:.0} fps in {seconds:.0} s. {clue}.");
        let harm = 1e3 * seconds * (1.0 - to / from) / 2.0;
        Finding::new(Kind::GettingSlower, text, harm, &[("from_fps", from), ("to_fps", to)])
            .marking(first.end..last.end)
    }
}
