//! Generated frames that call themselves the game's. Only the game's own say when it simulated.

use crate::diagnosis::capture::{Capture, DisplayTime};
use std::time::Duration;

/// `simulations` are the frames that have the time since the last simulation, with that time.
pub(super) fn is_unmarked_in(simulations: &[(usize, Duration)]) -> bool {
    /// Drivers make up to three frames between two of the game's.
    const APART: std::ops::RangeInclusive<usize> = 2..=4;
    let with_frames_between = simulations.windows(2).filter(|pair| APART.contains(&(pair[1].0 - pair[0].0))).count();
    with_frames_between >= 3 && with_frames_between * 4 >= simulations.len()
}

/// Keeps the game's frames alone. The last of them has no length, since no simulation follows it.
pub(super) fn leave_out(capture: &mut Capture, simulations: &[(usize, Duration)]) {
    let frames = || simulations.iter().map(|&(frame, _)| frame);
    let firsts_of_groups = || frames().take(1).chain(frames().map(|frame| frame + 1));
    let groups = || firsts_of_groups().zip(frames()).map(|(first, frame)| first..=frame);
    capture.generated_frames += capture.frame_times.len() - simulations.len();
    capture.frame_times = simulations.iter().skip(1).map(|&(_, since)| since).collect();

    let mut carried = Some(Duration::ZERO);
    let mut shown_after = |group: &[DisplayTime]| {
        for shown in group.iter().filter(|&&shown| shown != DisplayTime::Never) {
            carried = carried.zip(shown.gap()).map(|(carried, gap)| carried + gap);
        }
        match group.last() {
            Some(DisplayTime::Never) => DisplayTime::Never,
            _ => carried.replace(Duration::ZERO).map_or(DisplayTime::Unknown, DisplayTime::After),
        }
    };
    capture.shown = groups().filter_map(|group| capture.shown.get(group)).map(&mut shown_after).collect();
    let details = frames().filter_map(|frame| capture.details.get(frame).copied());
    capture.details = details.take(capture.frame_times.len()).collect();
}
