//! What both hosts do around a frame: the key script, the time limit and the outputs.

use crate::canvas::{Image, Painter, Size};
use crate::frame::{DisplayInfo, FrameInput, Game, InputEvent, Notices, PixelBuffer, Report, TimedEvent, TraceRow};
use anyhow::Result;
use std::collections::VecDeque;
use std::time::Duration;

/// Where a run's results go.
pub trait Outputs {
    fn trace(&mut self, row: &TraceRow) -> Result<()>;

    /// Hands what was traced to the system, so that it outlives the process.
    fn flush(&mut self) -> Result<()>;

    /// Starts to save a screenshot that the player asked for.
    fn snapshot(&mut self, image: Image);

    /// Says where screenshots went, once they are saved.
    fn announce(&mut self, notices: &mut Notices);

    /// Whether there is a screenshot yet to be announced.
    fn is_busy(&self) -> bool;

    /// Ends the run. `picture` draws the last frame, for whoever wants it.
    fn finish(&mut self, picture: &mut dyn FnMut() -> Image) -> Result<()>;
}

pub struct Driver {
    pub(super) game: Game,
    pub(super) outputs: Box<dyn Outputs>,
    /// What happened since the last frame.
    events: Vec<TimedEvent>,
    painter: Painter,
    script: VecDeque<TimedEvent>,
    limit: Option<Duration>,
}

/// The host's side of one frame.
pub(super) struct Moment<'a> {
    pub now: Duration,
    pub slept: bool,
    pub display: DisplayInfo,
    pub stopwatch: &'a dyn Fn() -> Duration,
    /// The size of a screenshot.
    pub size: Size,
}

impl Driver {
    /// `script` is in order of time. The run ends with the first frame at or after `limit`.
    pub fn new(game: Game, script: Vec<TimedEvent>, limit: Option<Duration>, outputs: Box<dyn Outputs>) -> Self {
        Self { game, outputs, events: Vec::new(), painter: Painter::default(), script: script.into(), limit }
    }

    /// Keeps events that arrived at `time` for the next frame.
    pub(super) fn note(&mut self, time: Duration, events: impl IntoIterator<Item = InputEvent>) {
        self.events.extend(events.into_iter().map(|event| TimedEvent { time, event }));
    }

    pub(super) fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    pub(super) fn frame(&mut self, moment: Moment, target: Option<PixelBuffer>) -> Result<Report> {
        let Moment { now, slept, display, stopwatch, size } = moment;
        let due = self.script.partition_point(|cue| cue.time <= now);
        self.events.extend(self.script.drain(..due));

        let input = FrameInput { now, slept, events: &self.events, display, stopwatch };
        let mut report = self.game.frame(input, target.map(|target| (&mut self.painter, target)));
        self.events.clear();
        self.outputs.trace(&report.row)?;
        self.game.check()?;

        if report.requests.screenshot {
            let image = self.painter.image(size, |canvas| self.game.draw(canvas));
            self.outputs.snapshot(image);
        }
        self.outputs.announce(self.game.notices());
        report.requests.quit |= self.limit.is_some_and(|limit| now >= limit);
        Ok(report)
    }

    /// Draws the last frame again.
    pub(super) fn repaint(&mut self, target: PixelBuffer) {
        self.game.note_extra_picture();
        self.painter.paint(target.pixels, target.size, |canvas| self.game.draw(canvas));
    }

    /// When a sleeping host must wake: for the next scripted key, or to end the run.
    pub(super) fn alarm(&self) -> Option<Duration> {
        self.script.front().map(|cue| cue.time).into_iter().chain(self.limit).min()
    }

    pub(super) fn finish(&mut self, size: Size) -> Result<()> {
        // The system may end the game between two frames, just after a click that made something.
        self.events.iter().for_each(|event| self.game.handle(event, &|| event.time));
        let written = self.outputs.finish(&mut || self.painter.image(size, |canvas| self.game.draw(canvas)));
        self.game.close().and(written)
    }
}
