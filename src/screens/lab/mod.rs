//! The lab: every strategy side by side on the same simulated frames, so that its lessons work on
//! any display.

mod ball;
mod diagrams;
mod lesson;
mod schedule;
mod view;

pub use schedule::Schedule;

use super::{Screen, Transition};
use crate::canvas::{Canvas, Color, TextStyle};
use crate::frame::{
    Action, Binding, Control, Drawing, Event, Frame, Info, Key, PadButton, Timing, command_for, controls_of,
};
use crate::geometry::FIELD;
use crate::services::Services;
use crate::time::Rate;
use crate::ui::screen_keys::PAUSE_HINTS;
use ball::LaneBall;
use glam::DVec2;
use lesson::Lesson;
use std::time::Duration;
use view::{LANE_HEIGHT, Lane, MARGIN};

const NEXT: Action = Action::new("next-lesson", Key::Tab).on_pad(PadButton::South);
const FASTER: Action = Action::new("raise-frame-rate", Key::Up).on_pad(PadButton::Up);
const SLOWER: Action = Action::new("lower-frame-rate", Key::Down).on_pad(PadButton::Down);
const RESTART: Action = Action::new("restart-lesson", Key::Backspace).on_pad(PadButton::North);

#[derive(Clone, Copy)]
pub enum Command {
    NextLesson,
    RaiseRate,
    LowerRate,
    Restart,
}

pub const BINDINGS: &[Binding<Command>] = &[
    Control::new(&[NEXT], "next lesson").hinted("next lesson").does(&[Command::NextLesson]),
    Control::new(&[FASTER, SLOWER], "raise, lower the frame rate")
        .hinted("frame rate")
        .does(&[Command::RaiseRate, Command::LowerRate]),
    Control::new(&[RESTART], "restart the lesson").hinted("restart").does(&[Command::Restart]),
];

const RATES: [f64; 14] = [5.0, 10.0, 12.0, 15.0, 20.0, 24.0, 30.0, 45.0, 59.94, 60.0, 90.0, 120.0, 144.0, 240.0];
const FIRST_LANE: f64 = 116.0;

pub struct Lab {
    /// The schedule that the user brought. Every lesson starts with it.
    given: Option<Schedule>,
    schedule: Schedule,
    lesson: Lesson,
    lanes: Vec<Lane>,
    time: Duration,
}

impl Lab {
    pub fn new(given: Option<Schedule>) -> Self {
        let given = given.map(|given| match given {
            Schedule::Rate(rate) => {
                Schedule::Rate(Rate::new(rate.hz().clamp(RATES[0], RATES[RATES.len() - 1])).unwrap_or(rate))
            }
            recorded => recorded,
        });
        let lesson = Lesson::FrameRate;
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
        let balls = |strategy| {
            self.lesson.variants().iter().map(|&variant| LaneBall::new(strategy, self.lesson, variant)).collect()
        };
        self.lanes =
            self.lesson.strategies().iter().map(|&strategy| Lane { strategy, balls: balls(strategy) }).collect();
        self.time = Duration::ZERO;
    }

    fn rate(&self) -> Rate {
        if let Schedule::Rate(rate) = self.schedule { rate } else { self.lesson.frame_rate() }
    }

    fn change_rate(&mut self, up: bool) {
        let now = self.rate();
        // Only the beat needs a rate so near to 60.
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
            more_hints: PAUSE_HINTS.into(),
            status: Some(String::new()),
            // The lab's own time must be right for its lessons to be.
            timing: Some(Timing::DEFAULT),
            ..Info::default()
        }
    }

    fn handle(&mut self, event: Event, _: &mut Services, _: &mut Frame) -> Option<Transition> {
        let Event::Pressed(action) = event else { return None };
        match command_for(action, BINDINGS)? {
            Command::NextLesson => self.open(self.lesson.next()),
            Command::RaiseRate => self.change_rate(true),
            Command::LowerRate => self.change_rate(false),
            Command::Restart => self.restart(),
        }
        Some(Transition::Stay)
    }

    /// Each lane steps by its own clock, so the lab takes none of the loop's steps.
    fn update(&mut self, _: &mut Services, frame: &mut Frame) {
        self.time += frame.game_delta();
        for ball in self.lanes.iter_mut().flat_map(|lane| &mut lane.balls) {
            ball.advance_to(self.time, self.lesson, &self.schedule);
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Services, _: Drawing) {
        let title = format!("{}/{} {}", self.lesson as usize + 1, Lesson::ALL.len(), self.lesson.title());
        canvas.text(&title, DVec2::new(MARGIN, 56.0), TextStyle::new(26.0, Color::INK));
        let frames = match &self.schedule {
            Schedule::Rate(rate) => format!("simulated: {} fps", rate.hz()),
            Schedule::Recorded(capture) => format!("your {} frames", capture.frame_times.len()),
        };
        canvas.text(&frames, DVec2::new(FIELD.x - MARGIN, 56.0), TextStyle::new(26.0, Color::AMBER).right());
        let advice = self.lesson.advice();
        canvas.text(
            advice,
            DVec2::new(MARGIN, 92.0),
            TextStyle::new(20.0, Color::INK).fitted(advice, FIELD.x - 2.0 * MARGIN),
        );

        let mut top = FIRST_LANE;
        for lane in &self.lanes {
            lane.draw(canvas, top, self.lesson, self.lesson.speed() * self.time.as_secs_f64());
            top += LANE_HEIGHT;
        }
        match self.lesson {
            Lesson::Queue => diagrams::queue(canvas, top + 70.0, self.time, self.rate()),
            Lesson::Interpolation | Lesson::Beat => diagrams::steps(canvas, top + 90.0, &self.lanes[0].balls[0].steps),
            Lesson::Decay => return diagrams::decay(canvas, top, self.time, self.rate()),
            _ => {}
        }
        view::draw_mark(canvas, DVec2::new(MARGIN + 5.0, top + 8.0), 20.0);
        canvas.text("the true position", DVec2::new(MARGIN + 20.0, top + 18.0), TextStyle::new(18.0, Color::DIM));
    }
}
