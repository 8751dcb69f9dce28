//! What was found in a capture, as text and as JSON, alone or beside the capture from before a change.

use super::analysis::{Analysis, Basis, Outcome};
use super::findings::{self, Finding, Kind};
use super::grid::Grid;
use super::score::Score;
use crate::frame::milliseconds;
use crate::time::{Rate, Strategy};
use serde_json::{Map, Value, json};

const FEWEST_FRAMES: usize = 60;

pub struct Report {
    pub analysis: Analysis,
    pub findings: Vec<Finding>,
}

/// A number by which two captures are compared.
pub struct Figure {
    pub label: &'static str,
    json_name: &'static str,
    pub value: f64,
    pub decimals: usize,
}

impl Report {
    pub fn of(analysis: Analysis) -> Self {
        Self { findings: findings::of(&analysis), analysis }
    }

    pub fn figures(&self) -> [Figure; 8] {
        let (analysis, capture, played) = (&self.analysis, &self.analysis.capture, self.analysis.as_played());
        [
            ("mean fps", "mean_fps", capture.mean_fps(), 1),
            ("median ms", "median_ms", milliseconds(analysis.median), 2),
            ("p99 ms", "p99_ms", milliseconds(analysis.p99), 2),
            ("worst ms", "worst_ms", milliseconds(analysis.worst_frame().1), 2),
            ("1% low fps", "low_1_percent_fps", capture.low_fps(0.01), 1),
            ("0.1% low fps", "low_0_1_percent_fps", capture.low_fps(0.001), 1),
            ("mean error ms", "mean_error_ms", played.map_or(0.0, |score| score.mean_error_ms), 3),
            ("hitches", "hitches", played.map_or(0.0, |score| score.hitches as f64), 0),
        ]
        .map(|(label, json_name, value, decimals)| Figure { label, json_name, value, decimals })
    }

    /// Its findings of a kind that `other` does not have.
    pub fn findings_not_in<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Finding> {
        self.findings.iter().filter(|finding| !other.has(finding.kind))
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.findings.iter().any(|finding| finding.kind == kind)
    }

    pub fn summary(&self) -> String {
        let analysis = &self.analysis;
        let (worst_at, worst) = analysis.worst_frame();
        let [median, p99, worst] = [analysis.median, analysis.p99, worst].map(milliseconds);
        let grid = analysis.grid.map_or(String::new(), |grid| format!("; {}", grid.describe()));
        format!(
            "mean {:.1} fps; median {median:.2} ms, p99 {p99:.2} ms, worst {worst:.2} ms at {:.2} s{grid}",
            analysis.capture.mean_fps(),
            worst_at.as_secs_f64()
        )
    }

    /// What the errors rest on.
    pub fn note(&self) -> String {
        let on_grid = |source: &str| {
            let hz = self.analysis.grid.map_or(0.0, |grid| grid.rate().hz());
            format!(
                "The error is an estimate: with no display times, it is against the {hz:.2} Hz grid that {source}. governed changes the frames, so each of its own counts as shown when it ends."
            )
        };
        match self.analysis.basis {
            Basis::File => "The error is against the file's display times. governed is left out: it would have changed the frames.".into(),
            Basis::NamedGrid => on_grid("--refresh names"),
            Basis::FoundGrid => on_grid("the frames show"),
            Basis::Nothing if !self.analysis.capture.sampled_at.is_empty() => "The error is a rough estimate, since the file has only samples. No winner can be named.".into(),
            Basis::Nothing => "The error is an estimate: with no display times and no grid, each frame counts as shown when it ends. No winner can be named; give --refresh HZ if vsync was on.".into(),
        }
    }

    pub fn text(&self) -> String {
        let (analysis, capture) = (&self.analysis, &self.analysis.capture);
        let (frames, seconds) = (capture.frame_times.len(), capture.length().as_secs_f64());
        let mut text = format!("frames: {frames}, seconds: {seconds:.3}\n{}\n", self.summary());
        if capture.generated_frames > 0 {
            text += &format!("Frame generation is on: its {} frames are left out.\n", capture.generated_frames);
        }
        text += "\n";
        for finding in &self.findings {
            text += &format!("{}: {}\n", finding.kind.name(), finding.text);
        }
        if self.findings.is_empty() {
            text += "No findings.\n";
            if frames < FEWEST_FRAMES {
                text += "The capture is too short to show much. Record ten seconds or more.\n";
            } else if analysis.basis == Basis::FoundGrid && analysis.refresh().is_none() {
                text += "A steady cap can still stutter on a display of another rate: give --refresh HZ to check.\n";
            }
        }
        let is_clock_at_fault = [Kind::ClockJitter, Kind::WrongSpeed].iter().any(|&kind| self.has(kind));
        if analysis.own_score().is_some() && analysis.best().is_some() && !is_clock_at_fault {
            text += "Your game_s is smooth already: no other clock would do much better.\n";
        }
        text += "\nstrategy   mean error ms  p99 error ms  hitches   speed    drift ms      fps\n";
        for outcome in &analysis.outcomes {
            let (name, Score { mean_error_ms, p99_error_ms, hitches, speed, drift_ms, fps, .. }) =
                (outcome.name(), outcome.score);
            text += &format!(
                "{name:<9} {mean_error_ms:>14.3} {p99_error_ms:>13.3} {hitches:>8} {speed:>7.4} {drift_ms:>11.3} {fps:>8.1}\n"
            );
        }
        let best = analysis
            .best()
            .map_or(String::new(), |best| format!("Best at the right speed and the full frame rate: {best}.\n"));
        format!("{text}\n{best}{}\n", self.note())
    }

    pub fn text_against(&self, before: &Self) -> String {
        let mut text = format!("{:<14} {:>10} {:>10}\n", "", "before", "after");
        for (before, Figure { label, value, decimals, .. }) in before.figures().into_iter().zip(self.figures()) {
            text += &format!("{label:<14} {:>10.decimals$} {value:>10.decimals$}\n", before.value);
        }
        text += "\n";
        for finding in before.findings_not_in(self) {
            text += &format!("gone: {}\n", finding.kind.name());
        }
        for finding in &self.findings {
            text +=
                &format!("{}: {}\n", if before.has(finding.kind) { "still there" } else { "new" }, finding.kind.name());
        }
        if before.findings.is_empty() && self.findings.is_empty() {
            text += "Neither has a finding.\n";
        }
        format!("{text}\nAfter the change:\n{}", self.text())
    }

    pub fn json(&self) -> Value {
        let (analysis, capture) = (&self.analysis, &self.analysis.capture);
        let entry = |outcome: &Outcome| Some((outcome.strategy?.name().to_owned(), json_of_score(outcome.score)));
        let mut json = json!({
            "frames": capture.frame_times.len(),
            "seconds": capture.length().as_secs_f64(),
            "strategies": analysis.outcomes.iter().filter_map(entry).collect::<Map<_, _>>(),
            "game_clock": analysis.own_score().map(json_of_score),
            "refresh_hz": analysis.refresh().map(Rate::hz),
            "cap_fps": analysis.grid.filter(|grid| matches!(grid, Grid::Cap(_))).map(|cap| cap.rate().hz()),
            "best": analysis.best().map(Strategy::name),
            "generated_frames": capture.generated_frames,
            "doubts": capture.doubts,
            "findings": self.findings.iter().map(json_of_finding).collect::<Vec<_>>(),
        });
        for figure in self.figures() {
            json[figure.json_name] = json_of_number(figure.value);
        }
        json
    }

    pub fn json_against(&self, before: &Self) -> Value {
        let kinds =
            |one: &Self, other| one.findings_not_in(other).map(|finding| finding.kind.name()).collect::<Value>();
        let mut json = self.json();
        json["against"] = before.json();
        json["gone"] = kinds(before, self);
        json["new"] = kinds(self, before);
        json
    }
}

fn json_of_score(score: Score) -> Value {
    json!({
        "mean_error_ms": score.mean_error_ms,
        "p99_error_ms": score.p99_error_ms,
        "hitches": score.hitches,
        "speed": score.speed,
        "drift_ms": score.drift_ms,
        "fps": score.fps,
    })
}

fn json_of_finding(finding: &Finding) -> Value {
    let mut json = json!({"kind": finding.kind.name(), "text": finding.text});
    for &(name, number) in &finding.numbers {
        json[name] = json_of_number(number);
    }
    json
}

/// A count is written with no decimal point.
fn json_of_number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 { json!(number as i64) } else { json!(number) }
}
