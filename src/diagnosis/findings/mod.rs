//! Why the frames stutter, and what to change.

mod clock;
mod clues;
mod display;
mod load;
mod pacing;
mod period;
mod spikes;
mod trend;

use super::analysis::{Analysis, Basis};
use std::time::Duration;

/// The name of each kind is that of its variant, in lower case with hyphens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    ClockJitter,
    ClockJump,
    WrongSpeed,
    GettingSlower,
    Spikes,
    PeriodicSpikes,
    SlowStretch,
    GpuBound,
    CpuBound,
    Alternating,
    CapBeatsDisplay,
    UnevenPacing,
    MissedRefreshes,
    FramesNotShown,
    UnevenCadence,
    DeepQueue,
}

impl Kind {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

pub struct Finding {
    pub kind: Kind,
    pub text: String,
    /// The figures of the text, by their names in the JSON.
    pub numbers: Vec<(&'static str, f64)>,
    /// The frames to mark in the plot, in order.
    pub frames: Vec<usize>,
    /// Roughly the milliseconds of error that it causes in all, by which findings are ranked.
    harm: f64,
}

impl Finding {
    fn new(kind: Kind, text: String, harm: f64, numbers: &[(&'static str, f64)]) -> Self {
        Self { kind, text, numbers: numbers.into(), frames: Vec::new(), harm }
    }

    fn marking(self, frames: impl IntoIterator<Item = usize>) -> Self {
        Self { frames: frames.into_iter().collect(), ..self }
    }
}

/// The worst comes first. One cause often has several symptoms, and only the finding that is nearest to it is kept.
pub fn of(analysis: &Analysis) -> Vec<Finding> {
    let trend = trend::Trend::find(analysis);
    let stretches = if trend.is_some() { Vec::new() } else { load::slow_stretches(analysis) };
    let mut spikes = spikes::find(analysis, &stretches, trend.as_ref());
    let slowness = trend.as_ref().map(|trend| trend.finding(analysis)).or(load::slow_stretch(analysis, &stretches));
    let mut findings = Vec::from_iter(slowness);
    if analysis.capture.sampled_at.is_empty() {
        let busy = load::busy_processor(analysis);
        // Display times that were only estimated are a weaker witness than the frames themselves.
        let is_estimate = analysis.basis != Basis::File;
        let turns = pacing::alternating(analysis);
        let explains_the_rate = trend.is_some() || (turns.is_some() && is_estimate);
        let rhythm = display::uneven_cadence(analysis).filter(|_| !explains_the_rate).or(turns);
        let is_gpu_bound = busy.as_ref().is_some_and(|busy| busy.kind == Kind::GpuBound);
        let beat = pacing::cap_beats_display(analysis, busy.is_some() || rhythm.is_some())
            .filter(|_| !is_gpu_bound && !explains_the_rate);
        // When over a seventh of the frames are long, they belong to the rhythm that was found, and are not spikes.
        if rhythm.is_some() && spikes.len() * 7 > analysis.capture.frame_times.len() {
            spikes.clear();
        }
        if beat.is_none() {
            findings.extend(busy);
            findings.extend(display::frames_not_shown(analysis).filter(|_| !(explains_the_rate && is_estimate)));
        }
        if beat.is_none() && rhythm.is_none() && trend.is_none() {
            findings.extend(display::missed_refreshes(analysis, &stretches, &mut spikes));
        }
        let of_the_clock = clock::wrong_speed(analysis).or_else(|| clock::jitter(analysis, rhythm.is_some()));
        findings.extend([beat, rhythm, of_the_clock, clock::jumps(analysis)].into_iter().flatten());
    }
    findings.extend(spikes::describe(analysis, spikes).into_iter().flatten());
    if findings.is_empty() {
        findings.extend(pacing::unexplained_hitches(analysis));
    }
    findings.extend(display::deep_queue(analysis));
    findings.sort_by(|one, other| other.harm.total_cmp(&one.harm));
    findings
}

/// Such as "1.5, 5.3, 8.6, 11.4 s and later".
pub(super) fn first_few(mut times: impl Iterator<Item = Duration>) -> String {
    let few: Vec<_> = times.by_ref().take(4).map(|time| format!("{:.1}", time.as_secs_f64())).collect();
    format!("{} s{}", few.join(", "), if times.next().is_some() { " and later" } else { "" })
}
