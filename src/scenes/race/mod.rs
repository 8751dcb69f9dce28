//! The race.

mod boards;
mod coach;
pub mod field;
#[cfg(test)]
mod tests;

use super::courses::CourseEntry;
use super::fair_play::{FairPlay, waiting_for_a_pause};
use super::helm::{self, Helm};
use super::look::effects::Effects;
use super::viewer::{self, Viewer};
use super::{RACE, Shared};
use crate::canvas::{Canvas, Color};
use crate::files::replay::{Recorded, RecordedRun, ReplayFile};
use crate::frame::actions::PAUSE_HINTS;
use crate::frame::{Action, Control, Drawing, Frame, Input, Key, Keymap, Needs, Request, Screen, Shown, Timing};
use crate::world::FinishedRun;
use crate::world::race::{Race, TICK_RATE};
use anyhow::Result;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

const NEXT_COURSE: Action = Action::new("next-course", Key::Tab);

const RETRY: Control = Control::new(&[helm::RESET], "retry").hinted("retry");
const COURSE: Control = Control::new(&[NEXT_COURSE], "next course").hinted("course");
pub const CONTROLS: &[Control] = &[
    helm::STEER,
    helm::ROTATE,
    helm::SCALE,
    helm::SKEW,
    helm::FINE_WORK,
    RETRY,
    COURSE,
    Control::new(&[viewer::WATCH], "watch the finished run"),
];
pub const WATCHING_CONTROLS: &[Control] = &[viewer::SEEK, viewer::BACK_TO_RESULT, RETRY, COURSE];
const WAITING_FOR_A_PAUSE: &[Action] = &waiting_for_a_pause(NEXT_COURSE);

enum Phase {
    /// The clock starts with the first key.
    AtStart,
    Running,
    Finished(Finish),
}

struct Finish {
    best_before: Option<Duration>,
    /// Missing only if the run outlasted what a replay can hold.
    recorded: Option<RecordedRun>,
}

pub struct RaceScreen {
    shared: Rc<Shared>,
    entry: CourseEntry,
    race: Recorded<Race>,
    phase: Phase,
    helm: Helm,
    fair_play: FairPlay,
    effects: Effects,
}

impl RaceScreen {
    /// On the current course.
    pub fn new(shared: Rc<Shared>, file: Option<ReplayFile>) -> Self {
        let entry = shared.courses.borrow().current().clone();
        shared.records.refresh(&entry.contest);
        shared.records.par(&entry);
        Self {
            race: Recorded::run(Race::new(entry.course.clone()), file),
            phase: Phase::AtStart,
            helm: Helm::default(),
            fair_play: FairPlay::default(),
            effects: Effects::new(shared.clone()),
            entry,
            shared,
        }
    }

    fn restart(&mut self, frame: &mut Frame) -> Request {
        self.entry = self.shared.courses.borrow().current().clone();
        frame.require(self.race.restart(Race::new(self.entry.course.clone())));
        self.phase = Phase::AtStart;
        self.helm.ignore_held_keys();
        self.fair_play = FairPlay::default();
        self.effects.clear();
        Request::Restart
    }

    fn finish(&mut self) -> Finish {
        let best_before = self.shared.records.best(&self.entry.contest).map(|best| best.result.time);
        let recorded = self.race.finish();
        if let (Some(run), None) = (&recorded, self.fair_play.practice) {
            self.shared.records.submit(&self.entry.contest, run);
        }
        Finish { best_before, recorded }
    }

    fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Running)
    }

    /// The run to beat: the player's own best, or until there is one, the autopilot's.
    fn ghost(&self) -> Option<Arc<FinishedRun>> {
        self.shared.records.best(&self.entry.contest).or_else(|| self.shared.records.par(&self.entry))
    }
}

impl Screen for RaceScreen {
    fn controls(&self, _paused: bool) -> &[Control] {
        CONTROLS
    }

    fn needs(&self) -> Needs {
        Needs {
            scene: Some(RACE),
            timing: Some(Timing { tick_rate: TICK_RATE, ..Timing::DEFAULT }),
            protected_run: self.is_running().then_some(WAITING_FOR_A_PAUSE),
            shared_hints: PAUSE_HINTS,
            ..Needs::default()
        }
    }

    fn press(&mut self, action: Action, frame: &mut Frame) -> Request {
        match (action, &self.phase) {
            (helm::RESET, _) => self.restart(frame),
            (NEXT_COURSE, phase) => {
                // Going on must not wipe the run that was just recorded.
                if !matches!(phase, Phase::AtStart) {
                    frame.require(self.race.close());
                }
                self.shared.courses.borrow_mut().go_to_next();
                self.restart(frame)
            }
            (viewer::WATCH, Phase::Finished(Finish { recorded: Some(recorded), .. })) => {
                let replay = recorded.run.replay.clone();
                Request::Open(Box::new(Viewer::over_result(self.shared.clone(), replay, WATCHING_CONTROLS)))
            }
            _ => Request::Stay,
        }
    }

    fn frame_start(&mut self, frame: &mut Frame) {
        self.fair_play.frame_start(frame, self.is_running());
        self.effects.advance(frame);
    }

    fn step(&mut self, input: &Input, dt: Duration) {
        let mut events = Vec::new();
        if self.race.step(self.helm.buttons(input), dt, &mut events) {
            self.fair_play.step();
            self.effects.emit(&events);
            self.phase = if self.race.is_finished() { Phase::Finished(self.finish()) } else { Phase::Running };
        }
    }

    fn draw(&self, canvas: &mut Canvas, Drawing { alpha, keymap, .. }: Drawing) {
        let (race, ghost) = (&*self.race, self.ghost().filter(|_| self.is_running()));
        field::draw_course(canvas, race, alpha);
        if let Some(ghost) = ghost.as_ref().and_then(|ghost| ghost.path.pose_after(race.steps as f64 - 1.0 + alpha)) {
            canvas.polygon(race.course.shape.at(ghost), Color::VIOLET.faded(0.22));
            canvas.outline(race.course.shape.at(ghost), 1.5, Color::VIOLET.faded(0.8));
        }
        coach::draw(canvas, race, race.ship.drawn(alpha), keymap);
        boards::draw_split_at_dock(canvas, race, ghost.as_deref());
        field::draw_racer(canvas, race, alpha, &self.effects);

        canvas.fix_to_screen();
        field::draw_clock(canvas, race);
        boards::draw_split_under_clock(canvas, race, ghost.as_deref());
        match &self.phase {
            Phase::AtStart => boards::draw_courses(canvas, &self.shared, true),
            Phase::Running => {}
            Phase::Finished(finish) => {
                boards::draw_courses(canvas, &self.shared, false);
                let par = self.shared.records.par(&self.entry).map(|par| par.result.time);
                boards::draw_finish(canvas, race, finish, self.fair_play.practice, par, keymap);
            }
        }
    }

    fn frame_end(&mut self, frame: &mut Frame) -> Request {
        self.fair_play.frame_end(frame, self.is_running());
        frame.require(self.race.flush());
        Request::Stay
    }

    fn status(&self, _: &Keymap) -> String {
        let race = &self.race;
        let loading = if self.shared.records.is_loading(&self.entry.contest) { "checking records…  " } else { "" };
        let practice = if self.fair_play.practice.is_some() { "practice  " } else { "" };
        let name = boards::short(&race.course.name);
        format!("{loading}{practice}{name}  {} of {} docks", race.splits.len(), race.course.docks.len())
    }

    fn shown(&self, alpha: f64) -> Shown {
        Shown { ship: Some(self.race.ship.drawn(alpha)), own_time: None }
    }

    fn close(&mut self) -> Result<()> {
        self.race.close()
    }
}
