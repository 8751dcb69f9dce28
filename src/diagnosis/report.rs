//! What was found in a capture, as text and as JSON, alone or beside the capture from before a change.

use super::analysis::{Analysis, Basis};
use super::breaks::Span;
use super::findings::{self, Finding, Kind, first_few};
use super::grid::Grid;
use super::score::Score;
use crate::frame::milliseconds;
use crate::time::Rate;
use serde_json::{Map, Value, json};

const FEWEST_FRAMES: usize = 60;
const UNCHECKED: &str = "not checked, for lack of the game's clock";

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
            ("worst ms", "worst_ms", milliseconds(capture.worst_frame().1), 2),
            ("1% low fps", "low_1_percent_fps", capture.low_fps(0.01), 1),
            ("0.1% low fps", "low_0_1_percent_fps", capture.low_fps(0.001), 1),
            ("mean error ms", "mean_error_ms", played.mean_error_ms, 3),
            ("hitches", "hitches", played.hitches as f64, 0),
        ]
        .map(|(label, json_name, value, decimals)| Figure { label, json_name, value, decimals })
    }

    /// What has become of each kind of finding that this capture or the one from `before` has.
    fn changes_since(&self, before: &Self) -> Vec<(&'static str, Kind)> {
        let has_lost_the_clock = before.analysis.own_score().is_some() && self.analysis.own_score().is_none();
        let missing = before.findings.iter().map(|finding| finding.kind).filter(|&kind| !self.has(kind));
        let missing = missing.map(|kind| match kind {
            Kind::ClockJitter | Kind::ClockJump | Kind::WrongSpeed if has_lost_the_clock => (UNCHECKED, kind),
            _ => ("gone", kind),
        });
        let present = self.findings.iter().map(|it| (if before.has(it.kind) { "still there" } else { "new" }, it.kind));
        missing.chain(present).collect()
    }

    /// What the game's clock did that is no fault if it was meant.
    fn notes(&self) -> Vec<String> {
        let (breaks, capture) = (&self.analysis.breaks, &self.analysis.capture);
        let note = |spans: &[Span], what: fn(&Span) -> String| {
            let longest = spans.iter().max_by(|one, other| one.real.total_cmp(&other.real))?;
            let when = first_few(spans.iter().map(|span| capture.start_of(span.frames.start)));
            let how_often = if spans.len() > 1 { format!("{} times, for up to", spans.len()) } else { "for".into() };
            let (what, seconds) = (what(longest), longest.real);
            Some(format!("the game {what} {how_often} {seconds:.1} s, at {when}; that is taken as meant"))
        };
        let other_speed = |span: &Span| {
            format!("{} to {:.2} of real time", if span.speed() < 1.0 { "slowed" } else { "sped up" }, span.speed())
        };
        note(&breaks.stops, |_| "stopped".into()).into_iter().chain(note(&breaks.other_speeds, other_speed)).collect()
    }

    /// What the file cannot show, each with how to find it out.
    fn not_checked(&self) -> Vec<&'static str> {
        let (analysis, capture) = (&self.analysis, &self.analysis.capture);
        let gaps = [
            (analysis.own_score().is_none(), "the game's own clock; log the sum of your deltas as game_s"),
            (analysis.basis != Basis::File, "when frames reached the screen; PresentMon logs that"),
            (
                analysis.refresh().is_none() || analysis.basis == Basis::FoundGrid,
                "the fit to your display; give --refresh HZ if vsync was on",
            ),
            (capture.is_from_rates, "single frames, if your engine averages its fps; log each frame's length"),
            (!capture.sampled_at.is_empty(), "the frames between the samples; log every frame"),
            (capture.frame_times.len() < FEWEST_FRAMES, "anything that takes time to show; record ten seconds or more"),
        ];
        gaps.into_iter().filter_map(|(is_missing, what)| is_missing.then_some(what)).collect()
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.findings.iter().any(|finding| finding.kind == kind)
    }

    pub fn summary(&self) -> String {
        let analysis = &self.analysis;
        let (worst_at, worst) = analysis.capture.worst_frame();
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
        let hz = self.analysis.grid.map_or(0.0, |grid| grid.rate().hz());
        let governed = "governed changes the frames, so each of its own counts as shown when it ends.";
        let on_grid = |source| {
            format!(
                "The error is an estimate: with no display times, it is against the {hz:.2} Hz grid that {source}. {governed}"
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

    pub fn text(&self, has_table: bool) -> String {
        let (analysis, capture) = (&self.analysis, &self.analysis.capture);
        let (frames, seconds) = (capture.frame_times.len(), capture.length().as_secs_f64());
        let mut text = format!("frames: {frames}, seconds: {seconds:.3}\n{}\n", self.summary());
        if capture.generated_frames > 0 {
            text += &format!("Frame generation is on: its {} frames are left out.\n", capture.generated_frames);
        }
        text += "\n";
        text.extend(self.findings.iter().map(|finding| format!("{}: {}\n", finding.kind.name(), finding.text)));
        let scope = if capture.doubts.is_empty() { "" } else { " in what could be checked" };
        text.extend(self.findings.is_empty().then(|| format!("No findings{scope}.\n")));
        text.extend(capture.doubts.iter().map(|doubt| format!("Doubt: {doubt}.\n")));
        text.extend(self.notes().iter().map(|note| format!("Note: {note}.\n")));
        text.extend(self.not_checked().iter().map(|what| format!("Not checked: {what}.\n")));
        if !has_table {
            return text;
        }
        text += "\nstrategy   mean error ms  p99 error ms  hitches   speed    drift ms      fps\n";
        for score @ Score { mean_error_ms, p99_error_ms, hitches, speed, drift_ms, fps, .. } in &analysis.scores {
            let name = score.name();
            text += &format!(
                "{name:<9} {mean_error_ms:>14.3} {p99_error_ms:>13.3} {hitches:>8} {speed:>7.4} {drift_ms:>11.3} {fps:>8.1}\n"
            );
        }
        text += "\n";
        text.extend(
            analysis.best().map(|it| format!("Best at the right speed and the full frame rate: {}.\n", it.name())),
        );
        text + &self.note() + "\n"
    }

    pub fn text_against(&self, before: &Self, has_table: bool) -> String {
        let mut text = format!("{:<14} {:>10} {:>10}\n", "", "before", "after");
        for (before, Figure { label, value, decimals, .. }) in before.figures().into_iter().zip(self.figures()) {
            text += &format!("{label:<14} {:>10.decimals$} {value:>10.decimals$}\n", before.value);
        }
        text += "\n";
        let changes = self.changes_since(before);
        text.extend(changes.iter().map(|(change, kind)| format!("{change}: {}\n", kind.name())));
        text.extend(changes.is_empty().then_some("Neither has a finding.\n"));
        format!("{text}\nAfter the change:\n{}", self.text(has_table))
    }

    pub fn json(&self) -> Value {
        let (analysis, capture) = (&self.analysis, &self.analysis.capture);
        let entry = |score: &Score| Some((score.strategy?.name().to_owned(), json!(score)));
        let mut json = json!({
            "frames": capture.frame_times.len(),
            "seconds": capture.length().as_secs_f64(),
            "strategies": analysis.scores.iter().filter_map(entry).collect::<Map<_, _>>(),
            "game_clock": analysis.own_score(),
            "refresh_hz": analysis.refresh().map(Rate::hz),
            "cap_fps": analysis.grid.filter(|grid| matches!(grid, Grid::Cap(_))).map(|cap| cap.rate().hz()),
            "best": analysis.best().map(Score::name),
            "generated_frames": capture.generated_frames,
            "doubts": capture.doubts,
            "notes": self.notes(),
            "not_checked": self.not_checked(),
            "findings": self.findings.iter().map(json_of_finding).collect::<Vec<_>>(),
        });
        for figure in self.figures() {
            json[figure.json_name] = json_of_number(figure.value);
        }
        json
    }

    pub fn json_against(&self, before: &Self) -> Value {
        let (mut json, changes) = (self.json(), self.changes_since(before));
        json["against"] = before.json();
        for wanted in ["gone", "new"] {
            json[wanted] =
                changes.iter().filter(|(change, _)| *change == wanted).map(|(_, kind)| kind.name()).collect();
        }
        json
    }
}

fn json_of_finding(finding: &Finding) -> Value {
    let numbers = finding.numbers.iter().map(|&(name, number)| (name, json_of_number(number)));
    [("kind", json!(finding.kind.name())), ("text", json!(finding.text))].into_iter().chain(numbers).collect()
}

/// A count is written with no decimal point.
fn json_of_number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 { json!(number as i64) } else { json!(number) }
}
