//! The lab: a mistake and its cure side by side on the same simulated frames, so that its lessons work on
//! any display.

mod ball;
mod diagrams;
mod lesson;
mod page;
mod schedule;
mod view;

pub use lesson::Lesson;
pub use schedule::Schedule;

use super::{Screen, Transition};
use crate::canvas::{Canvas, Color, TextStyle};
use crate::frame::commands::LoopKeys;
use crate::frame::{
    Action, Binding, Control, Drawing, Event, Frame, Info, Key, PadButton, Timing, command_for, controls_of,
};
use crate::geometry::FIELD;
use crate::screens::Destination;
use crate::services::Services;
use crate::time::Rate;
use crate::ui::screen_keys::{BACK_HINTS, PAUSE_HINT};
use ball::LaneBall;
use glam::DVec2;
use page::{PICTURE_TOP, Page};
use std::time::Duration;
use view::MARGIN;

const NEXT: Action = Action::new("next-lesson", Key::Right).or_key(Key::Tab).on_pad(PadButton::Right);
const PREVIOUS: Action = Action::new("previous-lesson", Key::Left).on_pad(PadButton::Left);
const FASTER: Action = Action::new("raise-frame-rate", Key::Up).on_pad(PadButton::Up);
const SLOWER: Action = Action::new("lower-frame-rate", Key::Down).on_pad(PadButton::Down);
const RESTART: Action = Action::new("restart-lesson", Key::Backspace).on_pad(PadButton::North);

#[derive(Clone, Copy)]
pub enum Command {
    PreviousLesson,
    NextLesson,
    RaiseRate,
    LowerRate,
    Restart,
}

const OPEN_SWARM: Action = Action::new("open-swarm", Key::Enter).on_pad(PadButton::South);

pub const BINDINGS: &[Binding<Command>] = &[
    Control::new(&[PREVIOUS, NEXT], "previous, next lesson")
        .hinted("lesson")
        .does(&[Command::PreviousLesson, Command::NextLesson]),
    Control::new(&[FASTER, SLOWER], "raise, lower the frame rate")
        .hinted("frame rate")
        .does(&[Command::RaiseRate, Command::LowerRate]),
    Control::new(&[RESTART], "restart the lesson").hinted("restart").does(&[Command::Restart]),
    Control::new(&[OPEN_SWARM], "open the swarm: up to a million balls").hinted("the swarm").held(),
];

const RATES: [f64; 14] = [5.0, 10.0, 12.0, 15.0, 20.0, 24.0, 30.0, 45.0, 59.94, 60.0, 90.0, 120.0, 144.0, 240.0];
/// The lesson on stalls restarts after this time, when the ball that went through the wall is near the end.
const STALL_REPEATS_AFTER: Duration = Duration::from_millis(4900);

/// What the user has asked of the lab.
#[derive(Clone, Default)]
pub struct LabStart {
    pub lesson: Lesson,
    pub frames: Option<Schedule>,
}

pub struct Lab {
    /// The schedule that the user brought. Every lesson starts with it.
    given: Option<Schedule>,
    schedule: Schedule,
    lesson: Lesson,
    lanes: Vec<LaneBall>,
    time: Duration,
}

impl Lab {
    pub fn new(LabStart { lesson, frames }: LabStart) -> Self {
        let given = frames.map(|given| match given {
            Schedule::Rate(rate) => {
                Schedule::Rate(Rate::new(rate.hz().clamp(RATES[0], RATES[RATES.len() - 1])).unwrap_or(rate))
            }
            recorded => recorded,
        });
        let schedule = Schedule::Rate(lesson.frame_rate());
        let mut lab = Self { given, schedule, lesson, lanes: Vec::new(), time: Duration::ZERO };
        lab.open(lesson);
        lab
    }

    fn open(&mut self, lesson: Lesson) {
        self.lesson = lesson;
        self.schedule = self.given.clone().unwrap_or(Schedule::Rate(lesson.frame_rate()));
        self.restart();
    }

    fn restart(&mut self) {
        self.lanes = self.lesson.loops().iter().map(|&runs| LaneBall::new(runs, self.lesson)).collect();
        self.time = Duration::ZERO;
    }

    fn rate(&self) -> Rate {
        if let Schedule::Rate(rate) = self.schedule { rate } else { self.lesson.frame_rate() }
    }

    fn change_rate(&mut self, up: bool) {
        let now = self.rate();
        // Only the lesson on the beat needs 59.94, which is so near to 60.
        let offered = RATES.into_iter().filter(|hz| hz.fract() == 0.0 || self.lesson == Lesson::Beat);
        let mut rates = offered.filter_map(Rate::new);
        if let Some(rate) = if up { rates.find(|&rate| rate > now) } else { rates.rfind(|&rate| rate < now) } {
            self.schedule = Schedule::Rate(rate);
            self.restart();
        }
    }
}

impl Screen for Lab {
    fn info(&self, _paused: bool) -> Info {
        Info {
            controls: controls_of(BINDINGS),
            more_hints: [&[PAUSE_HINT], BACK_HINTS].concat(),
            status: Some(String::new()),
            loop_keys: LoopKeys::WithTiming,
            // The lab's own time must be right for its lessons to be.
            timing: Some(Timing::DEFAULT),
            ..Info::default()
        }
    }

    fn handle(&mut self, event: Event, _: &mut Services, _: &mut Frame) -> Option<Transition> {
        let Event::Pressed(action) = event else { return None };
        if action == OPEN_SWARM {
            return Some(Transition::Open(Destination::Swarm));
        }
        match command_for(action, BINDINGS)? {
            Command::PreviousLesson => self.open(self.lesson.moved_by(-1)),
            Command::NextLesson => self.open(self.lesson.moved_by(1)),
            Command::RaiseRate => self.change_rate(true),
            Command::LowerRate => self.change_rate(false),
            Command::Restart => self.restart(),
        }
        Some(Transition::Stay)
    }

    /// Each lane steps by its own clock, so the lab takes none of the loop's steps.
    fn update(&mut self, _: &mut Services, frame: &mut Frame) {
        self.time += frame.game_delta();
        if self.lesson == Lesson::Stall && self.time > STALL_REPEATS_AFTER {
            self.restart();
        }
        for ball in &mut self.lanes {
            ball.advance_to(self.time, self.lesson, &self.schedule);
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Services, _: Drawing) {
        Page::of(self.lesson).draw(canvas, self.lesson);
        let frames = match &self.schedule {
            Schedule::Rate(rate) => format!("simulated: {} fps", rate.hz()),
            Schedule::Recorded(capture) => format!("your {} frames", capture.frame_times.len()),
        };
        canvas.text(&frames, DVec2::new(FIELD.x - MARGIN, 56.0), TextStyle::new(26.0, Color::AMBER).right());

        let lane_height = match self.lesson {
            Lesson::Queue => 84.0,
            Lesson::Jitter | Lesson::Interpolation | Lesson::Beat => 132.0,
            _ => 190.0,
        };
        let mut top = PICTURE_TOP;
        for (lane, ball) in self.lanes.iter().enumerate() {
            let is_the_cure = lane + 1 == self.lanes.len();
            let color = if is_the_cure { Color::GREEN } else { [Color::AMBER, Color::VIOLET][lane.min(1)] };
            view::draw_lane(canvas, ball, self.lesson, top..top + lane_height, color);
            top += lane_height;
        }
        match self.lesson {
            Lesson::Decay => diagrams::decay(canvas, top, self.time, self.rate()),
            Lesson::Queue => diagrams::queue(canvas, top + 10.0, self.time, self.rate()),
            Lesson::Interpolation | Lesson::Beat => diagrams::steps(canvas, top + 52.0, &self.lanes[0].steps),
            Lesson::Jitter => {
                let note =
                    "A spike is a frame that is really slow: its gap is true. Locked needs a moment to find the rate.";
                canvas.text(note, DVec2::new(MARGIN, top + 12.0), TextStyle::new(18.0, Color::DIM));
            }
            _ => {}
        }
        if !self.lesson.has_marks() {
            return;
        }
        view::draw_mark(canvas, DVec2::new(MARGIN + 5.0, top + 4.0), 20.0);
        let legend = "where the ball should be in this frame";
        canvas.text(legend, DVec2::new(MARGIN + 20.0, top + 14.0), TextStyle::new(18.0, Color::DIM));
    }
}
