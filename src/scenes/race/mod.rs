//! The race.

mod boards;
mod coach;
pub mod field;
mod league;

pub use league::{League, Track};

use super::effects::Effects;
use super::helm;
use super::sound::Speaker;
use super::tape::Tape;
use super::viewer::{self, Viewer};
use crate::canvas::{Canvas, Color};
use crate::files::records;
use crate::files::replay::Recorder;
use crate::frame::{Action, Control, Frame, Input, Key, Keymap, Outlook, Scene, Timing};
use crate::time::GameClock;
use crate::world::race::{Race, TICK_RATE};
use crate::world::replay::{Replay, Setup};
use anyhow::Result;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

const NEXT_COURSE: Action = Action::new("next-course", Key::Tab);
const WATCH: Action = Action::new("watch", Key::Enter);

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
    Control::new(&[WATCH], "watch the finished run"),
];
pub const WATCHING_CONTROLS: &[Control] =
    &[viewer::SEEK, Control::new(&[WATCH], "back to the result").hinted("back"), RETRY, COURSE];

/// A few stalls may happen to anyone. More frames over the clamp than this are slow motion.
const MOST_STALLS: u32 = 10;

/// The result of a run.
struct Finish {
    practice: bool,
    best_before: Option<Duration>,
    /// Missing only if the run outlasted what a replay can hold.
    replay: Option<Arc<Replay>>,
}

/// One go at a course.
struct Attempt {
    race: Race,
    recorder: Recorder,
    practice: bool,
    stalls: u32,
    finish: Option<Finish>,
    viewer: Option<Viewer>,
}

impl Attempt {
    fn new(track: &Track) -> Self {
        let race = Race::new(track.course.clone());
        let recorder = Recorder::new(&Setup::Race(track.course.clone()), race.checksum());
        Self { race, recorder, practice: false, stalls: 0, finish: None, viewer: None }
    }
}

pub struct RaceScene {
    league: League,
    attempt: Attempt,
    tape: Tape,
    keymap: Keymap,
    speaker: Rc<Speaker>,
    effects: Effects,
    entered: bool,
    /// Time is slowed or stepped by hand in this frame.
    slowed: bool,
}

impl RaceScene {
    pub fn new(league: League, tape: Tape, keymap: Keymap, speaker: Rc<Speaker>) -> Self {
        let (attempt, effects) = (Attempt::new(league.track()), Effects::new(speaker.clone()));
        let mut scene = Self { league, attempt, tape, keymap, speaker, effects, entered: false, slowed: false };
        scene.restart();
        scene
    }

    fn restart(&mut self) {
        self.attempt = Attempt::new(self.league.track());
        self.tape.start(&Setup::Race(self.attempt.race.course.clone()), || self.attempt.race.checksum());
        self.effects.clear();
    }

    fn act(&mut self, action: Action, frame: &mut Frame) {
        let Attempt { race, finish, viewer, .. } = &mut self.attempt;
        match action {
            NEXT_COURSE if race.is_running() && !frame.clock().is_paused() => return frame.ask_for_pause(),
            NEXT_COURSE => {
                // Going on must not wipe the run that was just recorded.
                if race.steps > 0 {
                    frame.require(self.tape.close(|| race.checksum()));
                }
                self.league.current = (self.league.current + 1) % self.league.tracks.len();
                self.restart();
            }
            helm::RESET => self.restart(),
            WATCH if viewer.is_some() => *viewer = None,
            WATCH => match finish.as_ref().and_then(|finish| finish.replay.clone()) {
                Some(replay) => *viewer = Some(Viewer::new(replay, Effects::new(self.speaker.clone()))),
                None => return,
            },
            _ => return,
        }
        frame.resume();
    }

    fn finish(&mut self) {
        let Attempt { race, recorder, practice, finish, .. } = &mut self.attempt;
        recorder.end(|| race.checksum());
        self.tape.end(|| race.checksum());
        let text = recorder.take_text();
        let run = records::check(Path::new("this run"), text.as_bytes(), &race.course)
            .inspect_err(|error| log::warn!("{error:#}"))
            .ok();
        let best_before = self.league.track().best.as_ref().map(|best| best.time);
        *finish = Some(Finish { practice: *practice, best_before, replay: run.as_ref().map(|run| run.replay.clone()) });
        if let Some(run) = run.filter(|_| !*practice) {
            self.league.submit(Arc::new(run), text);
        }
    }
}

impl Scene for RaceScene {
    fn controls(&self) -> &[Control] {
        if self.attempt.viewer.is_some() { WATCHING_CONTROLS } else { CONTROLS }
    }

    fn frame_start(&mut self, frame: &mut Frame) {
        if !std::mem::replace(&mut self.entered, true) {
            self.league.load();
        }
        frame.presses().for_each(|action| self.act(action, frame));
        let clock = frame.clock();
        let stalled = clock.frame_time() > GameClock::DEFAULT_MAX_DELTA && !clock.game_delta().is_zero();
        self.attempt.stalls += u32::from(stalled && self.attempt.race.is_running());
        self.slowed = clock.scale() < 1.0 || frame.single_steps() > 0 || self.attempt.stalls > MOST_STALLS;
        self.effects.advance(frame);
        if let Some(viewer) = &mut self.attempt.viewer {
            viewer.frame_start(frame);
        }
    }

    fn step(&mut self, input: &Input, _: Duration) {
        let Attempt { race, recorder, practice, .. } = &mut self.attempt;
        let (controls, dt) = (helm::controls(input), TICK_RATE.length_of(race.steps));
        self.tape.make_room(dt, || race.checksum());
        if recorder.is_full(dt) {
            recorder.end(|| race.checksum());
        }
        let mut events = Vec::new();
        if race.step(controls, &mut events) {
            *practice |= self.slowed;
            recorder.step(controls, dt, || race.checksum());
            self.tape.step(controls, dt, || race.checksum());
            self.effects.emit(&events);
            if race.is_finished() {
                self.finish();
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f64) {
        let (Attempt { race, finish, viewer, .. }, track) = (&self.attempt, self.league.track());
        if let Some(viewer) = viewer {
            return viewer.draw(canvas, alpha);
        }
        field::draw_course(canvas, race, alpha);
        if let Some(ghost) = track.ghost().and_then(|ghost| ghost.pose(race.steps, alpha)).filter(|_| race.is_running())
        {
            canvas.polygon(race.course.shape.at(ghost), Color::VIOLET.faded(0.22));
            canvas.outline(race.course.shape.at(ghost), 1.5, Color::VIOLET.faded(0.8));
        }
        coach::draw(canvas, race, race.ship.drawn(alpha), &self.keymap);
        boards::draw_split_at_dock(canvas, race, track);
        field::draw_racer(canvas, race, alpha, &self.effects);

        canvas.fix_to_screen();
        field::draw_clock(canvas, race);
        boards::draw_split_under_clock(canvas, race, track);
        if !race.is_running() {
            boards::draw_courses(canvas, &self.league, finish.is_none());
        }
        if let Some(finish) = finish {
            boards::draw_finish(canvas, race, finish, track, &self.keymap);
        }
    }

    fn frame_end(&mut self, frame: &mut Frame) {
        self.league.take_warnings(false).into_iter().for_each(|warning| frame.warn(warning));
        frame.require(self.tape.flush());
    }

    fn status(&self) -> String {
        let Attempt { race, practice, viewer, .. } = &self.attempt;
        viewer.as_ref().map(Viewer::status).unwrap_or_else(|| {
            let (name, practice) = (boards::short(&race.course.name), if *practice { "practice  " } else { "" });
            format!("{practice}{name}  {} of {} docks", race.splits.len(), race.course.docks.len())
        })
    }

    fn outlook(&self, alpha: f64) -> Outlook {
        let Attempt { race, viewer, .. } = &self.attempt;
        let pinned = Some(Timing { tick_rate: TICK_RATE, ..Timing::DEFAULT });
        let racing = Outlook { ship: Some(race.ship.drawn(alpha)), pinned, guarded: race.is_running(), own_time: None };
        viewer.as_ref().map_or(racing, |viewer| viewer.outlook(alpha))
    }

    fn leave(&mut self) -> Result<()> {
        self.league.take_warnings(true).iter().for_each(|warning| log::warn!("{warning}"));
        let closed = self.tape.close(|| self.attempt.race.checksum());
        self.entered = false;
        self.restart();
        closed
    }
}
