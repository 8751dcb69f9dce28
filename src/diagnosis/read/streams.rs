//! Sorts a capture's rows by process and swap chain, and picks one stream.

use super::layout::Kind;
use super::{MAX_FRAMES, generation};
use crate::diagnosis::capture::{Capture, DisplayTime, FrameDetails};
use crate::files::text::{quoted, shortened};
use anyhow::{Result, bail};
use indexmap::IndexMap;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

/// Far more than any machine presents at once. It bounds the memory that names can take.
const MAX_STREAMS: usize = 10_000;

/// Application, process id and swap chain.
type Name = [String; 3];

/// What one row says. The format decides which frames its times lie between.
#[derive(Default)]
pub(super) struct Row<'a> {
    /// `None` if it is unknown.
    pub time: Option<Duration>,
    /// `None` where the file has no display times.
    pub shown: Option<DisplayTime>,
    pub in_present: Duration,
    pub since_last_simulation: Option<Duration>,
    /// The driver made this frame, not the game.
    pub generated: bool,
    pub details: Option<FrameDetails>,
    pub vsync: Option<bool>,
    pub present_mode: Cow<'a, str>,
}

/// The rows of one swap chain, turned into frames that each last from their start to the next one's.
#[derive(Default)]
struct Stream {
    capture: Capture,
    /// How long the last row's call of Present took.
    last_in_present: Option<Duration>,
    /// Time since the game's last frame was presented, and since it was shown, that other rows account for.
    presenting_between: Duration,
    showing_between: Duration,
    /// A row was left out, so the next display time would reach back to the wrong frame.
    has_a_hole: bool,
    /// The frames whose rows say how long it was since the game last simulated, and what they say.
    simulations: Vec<(usize, Duration)>,
    /// Rows with vsync, minus those without.
    vsync_votes: i64,
}

impl Stream {
    fn add(&mut self, kind: Kind, row: Row) {
        self.vsync_votes += row.vsync.map_or(0, |is_on| if is_on { 1 } else { -1 });
        // The mode is named only to explain why frames were dropped.
        if row.shown == Some(DisplayTime::Never) && !row.present_mode.is_empty() {
            self.capture.present_mode = Some(shortened(&row.present_mode, 60));
        }
        if row.generated {
            self.capture.generated_frames += 1;
            self.presenting_between += row.time.unwrap_or_default();
            self.showing_between += row.shown.and_then(DisplayTime::gap).unwrap_or_default();
            return;
        }
        let between = std::mem::take(&mut self.presenting_between);
        // In the first PresentMon a row looks back to the Present before it, and a frame starts when that returns.
        let before = self.last_in_present.replace(row.in_present);
        let since_return = |time: Duration| Some((between + time + row.in_present).saturating_sub(before?));
        let Some(time) = (if kind == Kind::PresentMon1 { row.time.and_then(since_return) } else { row.time }) else {
            self.has_a_hole = true;
            return;
        };
        let simulation = row.since_last_simulation.filter(|_| !self.has_a_hole);
        self.simulations.extend(simulation.map(|since| (self.capture.frame_times.len(), since)));

        let shown = row.shown.map(|shown| match (shown, kind) {
            (DisplayTime::Never, _) => DisplayTime::Never,
            (_, Kind::PresentMon2) => self.shown_after_last_stay(shown),
            _ => self.shown_after_gap(shown),
        });
        self.has_a_hole &= shown.is_some();
        self.capture.frame_times.push(time);
        self.capture.shown.extend(shown);
        self.capture.details.extend(row.details);
    }

    fn finish(mut self) -> Capture {
        let capture = &mut self.capture;
        capture.vsync = (self.vsync_votes != 0).then_some(self.vsync_votes > 0);
        if capture.display_gaps().all(|gap| gap.is_zero()) || capture.shown.len() != capture.frame_times.len() {
            capture.shown = Vec::new();
        }
        if generation::is_unmarked_in(&self.simulations) {
            generation::leave_out(capture, &self.simulations);
        } else {
            for &(frame, since) in self.simulations.iter().filter(|(frame, _)| *frame > 0) {
                capture.frame_times[frame - 1] = since;
            }
        }
        self.capture
    }

    /// Most formats give the gap since the frame that was shown before, generated or not.
    fn shown_after_gap(&mut self, gap: DisplayTime) -> DisplayTime {
        let between = std::mem::take(&mut self.showing_between);
        let follows_a_hole = std::mem::take(&mut self.has_a_hole) && !self.capture.shown.is_empty();
        match gap.gap() {
            Some(gap) if !follows_a_hole => DisplayTime::After(between + gap),
            _ => DisplayTime::Unknown,
        }
    }

    /// PresentMon 2 says how long a frame stayed, which is the gap before the next one.
    fn shown_after_last_stay(&mut self, stay: DisplayTime) -> DisplayTime {
        // The whole gap is already known, from the rows before.
        let shown = self.shown_after_gap(DisplayTime::After(Duration::ZERO));
        self.showing_between = stay.gap().unwrap_or_default();
        self.has_a_hole = stay == DisplayTime::Unknown;
        shown
    }
}

pub(super) struct Streams<'a> {
    kind: Kind,
    wanted: Option<&'a str>,
    streams: IndexMap<Name, Stream>,
    /// The index of the last row's stream, which is most often the next row's too.
    last: usize,
    /// The number of rows so far, in all the streams that are wanted.
    pub frames: usize,
}

impl<'a> Streams<'a> {
    pub fn new(kind: Kind, wanted: Option<&'a str>) -> Self {
        Self { kind, wanted, streams: IndexMap::new(), last: 0, frames: 0 }
    }

    /// The rows that come next do not follow the last ones in time.
    pub fn start_another_run(&mut self) {
        self.streams.iter_mut().for_each(|(_, stream)| stream.last_in_present = None);
    }

    pub fn add(&mut self, name: [Cow<str>; 3], row: Row) -> Result<(), String> {
        if self.streams.get_index(self.last).is_none_or(|(last, _)| *last != name) {
            let entry = self.streams.entry(name.map(Cow::into_owned));
            self.last = entry.index();
            entry.or_default();
        }
        if self.wanted.is_none_or(|wanted| answers_to(&self.streams.keys()[self.last], wanted)) {
            self.streams[self.last].add(self.kind, row);
            self.frames += 1;
        }
        if self.frames > MAX_FRAMES {
            Err(format!("more than {} million frames; cut the file into parts", MAX_FRAMES / 1_000_000))
        } else if self.streams.len() > MAX_STREAMS {
            Err(format!("more than {MAX_STREAMS} processes and swap chains"))
        } else {
            Ok(())
        }
    }

    /// The game with the most frames, which has at least one.
    pub fn choose(mut self, path: &Path) -> Result<Capture> {
        let names: BTreeSet<_> = self.streams.iter().map(|([application, ..], _)| quoted(application)).collect();
        let names = names.into_iter().take(10).collect::<Vec<_>>().join(", ");
        let (path, has_rows) = (path.display(), self.frames > 0);
        self.streams.retain(|_, stream| !stream.capture.frame_times.is_empty());
        let count = self.streams.len();
        // The desktop's compositor is in most captures, and often has the most frames.
        let rank = |(name, stream): &(Name, Stream)| (!answers_to(name, "dwm"), stream.capture.frame_times.len());
        match (self.streams.into_iter().rev().max_by_key(rank), self.wanted) {
            (Some(([application, id, _], stream)), _) => {
                if count > 1 {
                    let taken = format!("{} (process {id}), the game with the most frames", quoted(&application));
                    log::warn!("{path}: of {count} streams, took {taken}; --process chooses among {names}");
                }
                Ok(stream.finish())
            }
            (None, _) if has_rows => bail!("{path}: line 1: it has too few usable rows for a frame time"),
            (None, Some(wanted)) if !names.is_empty() => {
                bail!("{path}: no process is called {}; it has {names}", quoted(wanted))
            }
            (None, _) => bail!("{path}: line 1: the file has a header, but no frame times"),
        }
    }
}

/// By name in any letter case, with or without `.exe`, or by process id.
fn answers_to([application, id, _]: &Name, wanted: &str) -> bool {
    let stem = application.rsplit_once('.').map(|(stem, _)| stem);
    id == wanted || stem.into_iter().chain([&**application]).any(|name| name.eq_ignore_ascii_case(wanted))
}
