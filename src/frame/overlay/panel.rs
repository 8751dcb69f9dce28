//! The timing panel.

use super::frame_log::FrameLog;
use crate::canvas::{Canvas, Color, TextStyle};
use crate::geometry::FIELD;
use crate::time::{GameClock, JustInTimePacer, LockState};
use glam::DVec2;
use std::time::Duration;

const TOP: f64 = 136.0;
const MARGIN: f64 = 14.0;
/// The panel changes sides when the middle of the ship comes this near.
const CLEARANCE: f64 = 130.0;
const PADDING: f64 = 16.0;
const GRAPH: DVec2 = DVec2::new(400.0, 96.0);
const ROW: f64 = 24.0;
const TEXT: TextStyle = TextStyle::new(17.0, Color::DIM);

const WIDTH: f64 = GRAPH.x + 2.0 * PADDING;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    Left,
    #[default]
    Right,
}

impl Side {
    /// The side that is clear of the ship. A ship in the middle changes nothing, so the panel never flickers.
    pub fn away_from(self, ship: DVec2) -> Self {
        let reach = MARGIN + WIDTH + CLEARANCE;
        match ship.x {
            x if x < reach => Self::Right,
            x if x > FIELD.x - reach => Self::Left,
            _ => self,
        }
    }
}

pub struct Panel<'a> {
    pub side: Side,
    pub low_latency: &'a JustInTimePacer,
    pub log: &'a FrameLog,
    pub clock: &'a GameClock,
    /// The time that a frame is meant to take.
    pub budget: Duration,
    pub render_scale: f64,
    /// A timeline that starts with the scene, under game time.
    pub local: Duration,
}

impl Panel<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let rows = self.rows();
        let corner = DVec2::new(if self.side == Side::Left { MARGIN } else { FIELD.x - MARGIN - WIDTH }, TOP);
        let graph = corner + PADDING + DVec2::Y * ROW;
        let size = GRAPH + 2.0 * PADDING + DVec2::Y * (rows.len() + 1) as f64 * ROW;
        canvas.panel(corner, size, Color::FAINT);
        self.draw_graph(canvas, graph);

        let mut row = |y: f64, name: &str, value: &str, color| {
            canvas.text(name, DVec2::new(graph.x, y), TEXT);
            let style = TEXT.colored(color).right().fitted(value, GRAPH.x - TEXT.width(name) - PADDING);
            canvas.text(value, DVec2::new(graph.x + GRAPH.x, y), style);
        };
        row(graph.y - 0.7 * ROW, "frame time", &format!("— budget {:.1} ms", milliseconds(self.budget)), Color::AMBER);
        for ((name, value), line) in rows.iter().zip(1..) {
            row(graph.y + GRAPH.y + (f64::from(line) - 0.2) * ROW, name, value, Color::INK);
        }
    }

    /// The budget line stands at a third of the height.
    fn draw_graph(&self, canvas: &mut Canvas, corner: DVec2) {
        let width = GRAPH.x / FrameLog::CAPACITY as f64;
        let mut foot = corner + GRAPH - DVec2::X * width * self.log.samples().len() as f64;
        canvas.rect(corner, GRAPH, Color::FAINT.faded(0.35));
        for sample in self.log.samples() {
            let budgets = sample.time.div_duration_f64(self.budget);
            // Jitter stays well below this, and a missed refresh is well above it.
            let color = if budgets > 1.4 { Color::RED } else { Color::CYAN.faded(0.7) };
            canvas.rect(foot, DVec2::new(width, -(budgets / 3.0).min(1.0) * GRAPH.y), color);
            foot.x += width;
        }
        canvas.rect(corner + DVec2::Y * (GRAPH.y * 2.0 / 3.0 - 0.75), DVec2::new(GRAPH.x, 1.5), Color::AMBER);
    }

    /// The estimated time from a key to the screen: half a frame until the key is read, the time by which the picture
    /// trails the newest step, and the wait in the display's queue, which counts as one frame if it is not known.
    fn lag(&self) -> Duration {
        let frame = self.log.mean_frame_time();
        frame / 2 + self.clock.picture_lag() + self.low_latency.lag().unwrap_or(frame)
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        let steps = || self.log.samples().map(|sample| sample.steps);
        let mean_steps = steps().sum::<u64>() as f64 / steps().len().max(1) as f64;
        let seconds = |time: Duration| format!("{:.3} s", time.as_secs_f64());
        let lock = match self.clock.lock_state() {
            Some(LockState::Locked(rate)) => format!("locked at {:.2} Hz", rate.hz()),
            Some(LockState::Averaging) => "not locked: averaging".into(),
            None => "not in use".into(),
        };
        let pacing = if self.low_latency.is_delaying() { ", just in time" } else { "" };
        vec![
            ("mean", format!("{:.1} fps", self.log.mean_fps())),
            ("p99 frame time", format!("{:.2} ms", milliseconds(self.log.p99_frame_time()))),
            ("worst frame", format!("{:.2} ms", milliseconds(self.log.worst_frame_time()))),
            ("1% low", format!("{:.1} fps", self.log.one_percent_low())),
            (
                "steps per frame",
                format!("{mean_steps:.2} ({} to {})", steps().min().unwrap_or(0), steps().max().unwrap_or(0)),
            ),
            ("accumulator", format!("{:.0}% of a tick", self.clock.accumulator_fill() * 100.0)),
            ("dropped by the clamp", seconds(self.clock.ledger().clamped)),
            ("display lock", lock),
            ("estimated lag", format!("{:.0} ms{pacing}", milliseconds(self.lag()))),
            ("render scale", format!("{:.0}%", self.render_scale * 100.0)),
            ("real time", seconds(self.clock.real_time())),
            ("game time", seconds(self.clock.game_time())),
            ("local time (this scene)", seconds(self.local)),
        ]
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_panel_changes_sides_before_the_ship_reaches_it() {
        let mut side = Side::Right;
        let sides = [640.0, 800.0, 640.0, 480.0].map(|x| {
            side = side.away_from(DVec2::new(x, 360.0));
            side
        });
        assert_eq!(sides, [Side::Right, Side::Left, Side::Left, Side::Right]);
    }
}
