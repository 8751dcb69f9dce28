//! Frames that start at the wrong moments.

use super::load::USUAL_HZ;
use super::{Finding, Kind};
use crate::diagnosis::analysis::{Analysis, Basis};
use crate::diagnosis::grid::{Grid, is_a_rate_of_displays};
use crate::diagnosis::statistics::is_near;
use crate::frame::milliseconds;
use std::ops::Range;
use std::time::Duration;

/// Short and long frames in turn.
pub(super) fn alternating(analysis: &Analysis) -> Option<Finding> {
    const SHORTEST_RUN: usize = 6;
    let capture = &analysis.capture;
    let swings = |times: &[Duration]| {
        let (short, long) = (times[0].min(times[1]), times[0].max(times[1]));
        // A generated frame takes almost no time, and has a warning of its own.
        let is_the_games = short > long / 15;
        is_the_games && long - short > (short + long) / 7 && times[0].abs_diff(times[2]) < (long - short) / 2
    };
    let swinging = Vec::from_iter((0..).zip(capture.frame_times.windows(3)).filter(|it| swings(it.1)).map(|it| it.0));
    let runs = swinging.chunk_by(|&one: &usize, &next| next == one + 1).filter(|run| run.len() >= SHORTEST_RUN);
    let frames = Vec::from_iter(runs.flatten().copied());
    if frames.is_empty() || frames.len() * 5 < capture.frame_times.len() {
        return None;
    }
    let mean_of = |pick: fn(Duration, Duration) -> Duration| {
        let picked = frames.iter().map(|&frame| pick(capture.frame_times[frame], capture.frame_times[frame + 1]));
        milliseconds(picked.sum()) / frames.len() as f64
    };
    let (short, long) = (mean_of(Duration::min), mean_of(Duration::max));
    // Where a queue evens them out before the screen, only the clock needs a cure.
    let gap = |frame: usize| capture.shown.get(frame).and_then(|shown| shown.gap());
    let shown_swings = frames.iter().filter_map(|&frame| Some(gap(frame)?.abs_diff(gap(frame + 1)?)));
    let is_evened_out = milliseconds(shown_swings.sum()) < (long - short) * frames.len() as f64 / 4.0;
    let (count, all) = (frames.len() as f64 + 2.0, capture.frame_times.len());
    let text = format!(
        "Frames take {short:.0} and {long:.0} ms in turn, {count} of {all}. Look for work that is done in every other frame, and spread it. Or cap the frame rate, and average the delta (in Rust, time::Pacer and time::DeltaSmoother)."
    );
    let (harm, numbers) =
        ((long - short) * frames.len() as f64, [("short_ms", short), ("long_ms", long), ("count", count)]);
    (analysis.basis != Basis::File || !is_evened_out).then(|| Finding::new(Kind::Alternating, text, harm, &numbers))
}

/// A steady frame rate that is near the display's, and is not it. `has_other_cause`: another finding explains a low rate.
pub(super) fn cap_beats_display(analysis: &Analysis, has_other_cause: bool) -> Option<Finding> {
    /// How far from the display's rate a cap is, as a share of it.
    const NEAR: Range<f64> = 0.005..0.08;
    /// How far below it a sleep is that comes on top of the frame's work.
    const BELOW: Range<f64> = NEAR.end..0.18;
    let (hz, display) = match (analysis.basis, analysis.grid) {
        (_, Some(Grid::Display(rate))) => (rate.hz(), format!("{:.0} Hz", rate.hz())),
        // The display followed the frames, so nothing was repeated.
        (Basis::File, _) => return None,
        _ => (USUAL_HZ, format!("a display of {USUAL_HZ} Hz (give --refresh if yours differs)")),
    };
    let fps = steady_rate(analysis)?;
    // A cap of 30 is meant to show each frame twice.
    let refreshes = (hz / fps).round().clamp(1.0, 2.0);
    let excess = hz - fps * refreshes;
    let may_be_a_display = is_a_rate_of_displays(fps);
    let is_a_long_sleep = refreshes == 1.0 && BELOW.contains(&(excess / hz)) && !may_be_a_display && !has_other_cause;
    if !NEAR.contains(&(excess.abs() / hz)) && !is_a_long_sleep {
        return None;
    }
    let (every, what) = (excess.abs().recip(), if excess > 0.0 { "repeats" } else { "skips" });
    let has_vsync = analysis.capture.vsync == Some(true);
    let cure = if has_vsync { "Take the cap out, since vsync is on" } else { "Let vsync set the pace" };
    let text = format!(
        "A steady {fps:.1} fps on {display} {what} a frame every {every:.2} s, as a cap by sleep({:.0}){} would. {cure}, or sleep until a deadline that moves on by exactly one refresh each frame (in Rust, time::Pacer).",
        (1e3 * refreshes / hz).floor(),
        if is_a_long_sleep { " on top of each frame's work, or a lower cap," } else { "" }
    );
    let harm = milliseconds(analysis.capture.length()) / every / hz;
    Some(Finding::new(Kind::CapBeatsDisplay, text, harm, &[("fps", fps), ("refresh_hz", hz), ("period_s", every)]))
}

/// The rate of most of the frames, if a cap seems to hold them to one.
fn steady_rate(analysis: &Analysis) -> Option<f64> {
    const FEWEST_FRAMES: usize = 60;
    let (times, median) = (&analysis.capture.frame_times, analysis.median);
    let mean_within = |distance: Duration| {
        let near = || times.iter().filter(move |time| time.abs_diff(median) <= distance);
        (near().count(), near().sum::<Duration>().div_f64(near().count().max(1) as f64))
    };
    let ((close, mean_of_close), (_, mean_without_spikes)) = (mean_within(median / 40), mean_within(median / 2));
    // Behind vsync most frames may be a little long, but then a few short ones make up for them.
    let is_made_up_for = mean_without_spikes < mean_of_close.mul_f64(0.995);
    let usual_rate = mean_within(median / 10).1.as_secs_f64().recip();
    let locked_rate = || Grid::in_frame_starts(&analysis.capture).map(|grid| grid.rate().hz());
    match (analysis.basis, analysis.grid) {
        _ if times.len() < FEWEST_FRAMES => None,
        _ if close * 2 >= times.len() && !is_made_up_for => Some(usual_rate),
        // Among uneven frames the lock's rate is the surer one, though a spike pulls it a little.
        (Basis::FoundGrid, Some(grid)) if !is_near(grid.rate().hz(), usual_rate, 0.001) => Some(grid.rate().hz()),
        (Basis::FoundGrid, _) => Some(usual_rate),
        (Basis::Nothing, _) => None,
        (Basis::NamedGrid, _) => locked_rate().map(|_| mean_within(median / 3).1.as_secs_f64().recip()),
        (Basis::File, _) => locked_rate(),
    }
}

/// Hitches that no other finding has accounted for.
pub(super) fn unexplained_hitches(analysis: &Analysis) -> Option<Finding> {
    let (hitches, frames) = (analysis.as_played().hitches, analysis.capture.frame_times.len());
    let are_many = hitches >= 20 || (hitches >= 10 && hitches * 50 >= frames);
    let [median, p99] = [analysis.median, analysis.p99].map(milliseconds);
    let or_smooth = analysis.best().filter(|best| best.hitches * 2 <= hitches).map_or(String::new(), |best| {
        format!(" Or smooth the delta (in Rust, time::DeltaSmoother): {} leaves {} of them.", best.name(), best.hitches)
    });
    let text = format!(
        "{hitches} hitches in {frames} frames, with no pattern: the median frame takes {median:.1} ms, and one in a hundred {p99:.1}. Log the time of each job, to see which one varies. Until then, cap at a rate that the game can hold, such as {:.0} fps (in Rust, time::Pacer).{or_smooth}",
        (1e3 / p99).floor().max(1.0)
    );
    are_many
        .then(|| Finding::new(Kind::UnevenPacing, text, hitches as f64 * median / 2.0, &[("hitches", hitches as f64)]))
}
