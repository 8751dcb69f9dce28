//! Short messages that fade. They run on real time, so a pause does not keep them up.

use super::hud;
use crate::canvas::{Canvas, Color};
use crate::geometry::FIELD;
use crate::time::{LocalTimeline, Playback};
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// This timeline counts down, so its time is the time that a notice has left.
const LIFE: LocalTimeline = LocalTimeline::new(Duration::from_millis(2500), Playback::Reversed);
const FADE: Duration = Duration::from_millis(400);
const GAP: f64 = 4.0;
/// A warning or a file's name stays this many times as long.
const STRETCH_TO_READ: f64 = 4.0;
/// More notices of one kind than these would cover the field.
const MOST_WARNINGS: usize = 4;
const MOST_SAVED_FILES: usize = 3;

/// A notice only ever pushes out one of its own kind.
#[derive(Clone, PartialEq)]
enum Kind {
    Brief,
    Progress,
    SavedFile,
    /// A warning, with the file that it is about if it can be withdrawn later.
    Warning(Option<PathBuf>),
}

struct Notice {
    text: String,
    kind: Kind,
    posted: Duration,
    life: LocalTimeline,
}

impl Notice {
    fn is_warning(&self) -> bool {
        matches!(self.kind, Kind::Warning(_))
    }
}

#[derive(Default)]
pub struct Notices {
    shown: Vec<Notice>,
    now: Duration,
}

impl Notices {
    /// Says something for a moment.
    pub fn post(&mut self, text: String) {
        self.remove(&Kind::Brief);
        self.add(Kind::Brief, text, LIFE);
    }

    /// Says how far some work is, or with `None` that there is none.
    pub fn set_progress(&mut self, text: Option<String>) {
        self.remove(&Kind::Progress);
        if let Some(text) = text {
            // Progress goes at the top of the pile, where it makes no other notice jump.
            self.add(Kind::Progress, text, LIFE);
            self.shown.rotate_right(1);
        }
    }

    /// Names a file that was saved, for long enough to note it down, and in the log.
    pub fn announce_saved(&mut self, path: &Path) {
        self.announce_file("Saved", path);
    }

    /// Like `announce_saved`, with other `words` before the file's name.
    pub fn announce_file(&mut self, words: &str, path: &Path) {
        let text = format!("{words} {}", path.display());
        log::info!("{text}");
        self.shown.retain(|notice| notice.text != text);
        let saved: Vec<_> = (0..self.shown.len()).filter(|&index| self.shown[index].kind == Kind::SavedFile).collect();
        if saved.len() == MOST_SAVED_FILES {
            self.shown.remove(saved[0]);
        }
        self.add(Kind::SavedFile, text, LIFE.stretched(STRETCH_TO_READ));
    }

    /// Goes to the log too.
    pub fn warn(&mut self, warning: impl Display) {
        self.add_warning(None, warning);
    }

    /// Withdraws any earlier warning about `file`, and shows the new `warning` if there is one.
    pub fn set_warning_about(&mut self, file: &Path, warning: Option<impl Display>) {
        self.remove(&Kind::Warning(Some(file.into())));
        if let Some(warning) = warning {
            self.add_warning(Some(file.into()), warning);
        }
    }

    fn add_warning(&mut self, about: Option<PathBuf>, warning: impl Display) {
        let text = format!("{warning:#}");
        log::warn!("{text}");
        let life = LIFE.stretched(STRETCH_TO_READ);
        match self.shown.iter().filter(|notice| notice.is_warning()).count() {
            ..MOST_WARNINGS => self.add(Kind::Warning(about), text, life),
            MOST_WARNINGS => self.add(Kind::Warning(None), "More warnings are on standard error".into(), life),
            _ => {}
        }
    }

    fn add(&mut self, kind: Kind, text: String, life: LocalTimeline) {
        self.shown.push(Notice { text, kind, posted: self.now, life: life.starting_at(self.now) });
    }

    fn remove(&mut self, kind: &Kind) {
        self.shown.retain(|notice| notice.kind != *kind);
    }

    /// The player has gone to another screen. What was said about the last would only cover it.
    pub fn leave_screen(&mut self) {
        self.shown.retain(|notice| notice.kind == Kind::Warning(None) || notice.posted == self.now);
    }

    pub fn advance(&mut self, now: Duration) {
        self.now = now;
        self.shown.retain(|notice| !notice.life.is_over(now));
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub fn draw(&self, canvas: &mut Canvas, keep_clear: &Range<f64>) {
        for (notice, line, y) in self.lines(keep_clear) {
            let color = if notice.is_warning() { Color::AMBER } else { Color::INK };
            let opacity = notice.life.time_at(self.now).div_duration_f64(FADE).min(1.0);
            hud::draw_label(canvas, &line, y, color, opacity);
        }
    }

    /// Returns each line with the y of its middle. Notices pile up from the bottom, with the newest lowest.
    fn lines(&self, keep_clear: &Range<f64>) -> Vec<(&Notice, String, f64)> {
        let (mut placed, mut bottom) = (Vec::new(), FIELD.y - hud::BAND);
        for notice in self.shown.iter().rev() {
            let lines = hud::wrap(&notice.text);
            let top = bottom - hud::LABEL_HEIGHT * lines.len() as f64;
            if top < keep_clear.end && !keep_clear.is_empty() {
                bottom = bottom.min(keep_clear.start);
            }
            for line in lines.into_iter().rev() {
                placed.push((notice, line, bottom - hud::LABEL_HEIGHT / 2.0));
                bottom -= hud::LABEL_HEIGHT;
            }
            bottom -= GAP;
        }
        placed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pile_steps_over_what_is_to_be_kept_clear() {
        let mut notices = Notices::default();
        ["one", "two", "three"].into_iter().for_each(|text| notices.warn(text));
        let heights = |keep_clear| notices.lines(&keep_clear).iter().map(|(.., y)| *y).collect::<Vec<_>>();
        // The pile starts at 688, and each notice takes 34 units and a gap of 4.
        assert_eq!(heights(0.0..0.0), [671.0, 633.0, 595.0]);
        assert_eq!(heights(550.0..625.0), [671.0, 533.0, 495.0]);
    }
}
