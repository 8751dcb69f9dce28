//! The race.

pub mod course_grid;
#[cfg(test)]
mod tests;

use super::run_menus::{self, PauseMenu, RETRY, SAVE_CLIP, SAVE_RUN};
use super::run_phase::Phase;
use super::viewer::{self, Viewer};
use super::{RACE, Shared};
use crate::audio::Music;
use crate::canvas::{Canvas, Color};
use crate::files::replay::{Recorded, ReplayFile};
use crate::frame::{
    Action, Control, Drawing, Frame, Input, Job, Key, Needs, PadButton, Pointer, Request, Screen, Shown,
};
use crate::services::courses::CourseEntry;
use crate::services::fair_play::{FairPlay, waiting_for_a_pause};
use crate::ui::Palette;
use crate::ui::effects::Effects;
use crate::ui::flight_keys::{self, FlightKeys};
use crate::ui::menu::{self, Menu, button};
use crate::ui::race::coach::Coach;
use crate::ui::race::ghost::{Ghost, difference};
use crate::ui::race::result::Standing;
use crate::ui::race::view::palette_of;
use crate::ui::race::{coach, result, view};
use crate::world::race::{Medal, Race};
use crate::world::{RaceRules, WorldEvent};
use anyhow::Result;
use course_grid::CourseGrid;
use glam::DVec2;
use std::rc::Rc;
use std::time::Duration;

const NEXT_COURSE: Action = Action::new("next-course", Key::Tab);
const COURSES: Action = Action::new("courses", Key::Space).on_pad(PadButton::North);
/// What the grid presses when a course has been chosen. It is among no controls, so no key does it.
const CHANGE_COURSE: Action = Action::new("change-course", Key::Enter);

const NEXT_CONTROL: Control = Control::new(&[NEXT_COURSE], "next course; with Shift, back");
const COURSES_CONTROL: Control = Control::new(&[COURSES], "all courses");
pub const START_CONTROLS: &[Control] = &[
    flight_keys::STEER,
    flight_keys::ROTATE,
    flight_keys::SCALE,
    flight_keys::SKEW,
    flight_keys::FINE_WORK,
    NEXT_CONTROL.hinted("next"),
    COURSES_CONTROL.hinted("courses"),
    run_menus::RETRY_CONTROL.unhinted(),
    run_menus::RETRY_TOO_CONTROL,
];
const fn running_controls(scale: Control) -> [Control; 8] {
    let (retry, retry_too) = (run_menus::RETRY_CONTROL, run_menus::RETRY_TOO_CONTROL);
    [
        flight_keys::STEER,
        flight_keys::ROTATE,
        scale,
        flight_keys::SKEW,
        flight_keys::FINE_WORK,
        retry,
        retry_too,
        NEXT_CONTROL,
    ]
}
pub const RUNNING_CONTROLS: &[Control] = &running_controls(flight_keys::SCALE);
const RUNNING_CONTROLS_OF_RULES_2: &[Control] = &running_controls(flight_keys::SCALE.hinted("size: bigger is faster"));
pub const PAUSE_CONTROLS: &[Control] = &run_menus::pause_controls(NEXT_CONTROL);
pub const RESULT_CONTROLS: &[Control] = &[
    menu::MOVE_CONTROL,
    menu::CHOOSE_CONTROL,
    run_menus::RETRY_CONTROL,
    run_menus::RETRY_TOO_CONTROL,
    NEXT_CONTROL.hinted("next"),
    COURSES_CONTROL,
    viewer::WATCH_CONTROL,
    run_menus::SAVE_CONTROL,
    run_menus::CLIP_CONTROL,
    run_menus::HOME_CONTROL,
];
pub const WATCHING_CONTROLS: &[Control] =
    &[viewer::SEEK, viewer::BACK_TO_RESULT, run_menus::RETRY_CONTROL, run_menus::RETRY_TOO_CONTROL, NEXT_CONTROL];
const WAITING_FOR_A_PAUSE: &[Action] = &waiting_for_a_pause(NEXT_COURSE);

const MUSIC_BEATS_PER_SECOND: f64 = 2.3;

struct Rivals {
    best: Option<Ghost>,
    rival: Option<Ghost>,
}

pub struct RaceScreen {
    shared: Rc<Shared>,
    entry: CourseEntry,
    palette: Palette,
    race: Recorded<Race>,
    phase: Phase<Rivals>,
    flight_keys: FlightKeys,
    fair_play: FairPlay,
    effects: Effects,
    coach: Coach,
    pause_menu: PauseMenu,
    /// The crashes that there had been at the last target.
    crashes_at_target: u32,
    /// Reads the course's file again. It gives a course only if the file has changed.
    reloading: Option<Job<Result<Option<CourseEntry>>>>,
    /// It was opened from the grid of courses, which is therefore the way back.
    over_grid: bool,
}

impl RaceScreen {
    /// On the current course.
    pub fn new(shared: Rc<Shared>, file: Option<ReplayFile>) -> Self {
        let entry = shared.courses.borrow().current().clone();
        let palette = palette_of(shared.courses.borrow().current_place());
        shared.records.refresh(&entry.contest);
        shared.records.par(&entry);
        Self {
            palette,
            race: Recorded::run(Race::new(entry.course.clone()), file),
            phase: Phase::AtStart,
            flight_keys: FlightKeys::default(),
            fair_play: FairPlay::default(),
            effects: Effects::default(),
            coach: Coach::new(&entry.course),
            pause_menu: PauseMenu::beside(entry.course.start.position),
            crashes_at_target: 0,
            reloading: None,
            over_grid: false,
            entry,
            shared,
        }
    }

    fn over_grid(shared: Rc<Shared>) -> Self {
        Self { over_grid: true, flight_keys: FlightKeys::ignoring_held_keys(), ..Self::new(shared, None) }
    }

    fn restart(&mut self, frame: &mut Frame) -> Request {
        let file = frame.required(self.race.hand_on_file()).flatten();
        *self = Self {
            over_grid: self.over_grid,
            flight_keys: FlightKeys::ignoring_held_keys(),
            ..Self::new(self.shared.clone(), file)
        };
        Request::Restart
    }

    /// A new attempt starts at once. If the course's file turns out to have changed, it starts again on that.
    fn retry(&mut self, frame: &mut Frame) -> Request {
        let request = self.restart(frame);
        let entry = self.entry.clone();
        self.reloading = entry.file.is_some().then(|| self.shared.jobs.start(move || entry.reread()));
        request
    }

    fn take_in_reloaded_course(&mut self, frame: &mut Frame) -> Request {
        let Some(reloaded) = self.reloading.as_ref().and_then(Job::take) else { return Request::Stay };
        self.reloading = None;
        // Whatever was wrong with the file at the last retry is either mended or said again.
        frame.withdraw_warnings();
        match reloaded {
            Ok(None) => Request::Stay,
            Ok(Some(entry)) => {
                self.shared.courses.borrow_mut().add(entry);
                frame.notify("The course's file has changed, and was read again");
                self.restart(frame)
            }
            Err(error) => {
                frame.warn(format!("{error:#}"));
                Request::Stay
            }
        }
    }

    fn change_course(&mut self, frame: &mut Frame) -> Request {
        // Going on must not wipe the run that was just recorded.
        if !matches!(self.phase, Phase::AtStart) {
            frame.require(self.race.close());
        }
        self.retry(frame)
    }

    fn finish(&mut self) -> Phase<Rivals> {
        let (shared, time) = (&self.shared, self.race.time());
        let (best_before, rival_before) =
            (Ghost::best(&shared.records, &self.entry), Ghost::rival(&shared.records, &self.entry));
        let (recorded, medal_before) = (self.race.finish(), shared.records.medal(&self.entry));
        if let (Some(run), None) = (&recorded, self.fair_play.practice) {
            shared.records.submit(&self.entry.contest, run);
            if self.entry.friend.as_ref().is_some_and(|friend| time < friend.run.result.time) {
                shared.courses.borrow_mut().forget_friend(&self.entry.contest);
            }
            let at = self.race.ship.pose.position;
            match shared.records.medal(&self.entry).filter(|&medal| Some(medal) != medal_before) {
                Some(medal) => self.effects.celebrate(
                    at,
                    view::medal_color(medal),
                    if medal == Medal::Bronze { 5 } else { 7 },
                    &mut self.shared.speaker.borrow_mut(),
                ),
                None if best_before.as_ref().is_some_and(|best| time < best.time) => {
                    self.effects.celebrate(at, Color::GREEN, 4, &mut self.shared.speaker.borrow_mut())
                }
                None => {}
            }
        }
        // Watching comes first, since Enter has always done that here.
        let buttons = vec![
            button(viewer::WATCH, "Watch"),
            button(RETRY, "Retry"),
            button(NEXT_COURSE, "Next course"),
            button(COURSES, "Courses"),
            button(SAVE_RUN, "Save replay"),
            button(SAVE_CLIP, "Save clip"),
        ];
        let menu = Menu::row(buttons, result::MENU_CENTRE, result::MENU_WIDTH);
        Phase::over(Rivals { best: best_before, rival: rival_before }, recorded, menu, &self.effects)
    }

    fn carry_out(&mut self, action: Action, frame: &mut Frame) -> Request {
        match (action, self.phase.recorded()) {
            (RETRY | flight_keys::RESET, _) => self.retry(frame),
            (CHANGE_COURSE, _) => self.change_course(frame),
            (NEXT_COURSE, _) => {
                self.shared.courses.borrow_mut().go_to_neighbour(frame.is_down(Key::Shift));
                self.change_course(frame)
            }
            (COURSES, _) if self.over_grid => Request::Back,
            (COURSES, _) => Request::Open(Box::new(CourseGrid::new(self.shared.clone(), true))),
            (viewer::WATCH | menu::CHOOSE, Some(recorded)) => Request::Open(Box::new(Viewer::over_result(
                self.shared.clone(),
                recorded.run.replay.clone(),
                WATCHING_CONTROLS,
            ))),
            (SAVE_RUN | SAVE_CLIP, Some(recorded)) => run_menus::save(action, &self.shared, recorded, "race"),
            _ => run_menus::carry_out(action, &self.shared),
        }
    }

    fn ghosts(&self) -> Vec<Ghost> {
        Ghost::best(&self.shared.records, &self.entry)
            .into_iter()
            .chain(Ghost::rival(&self.shared.records, &self.entry))
            .collect()
    }

    /// Shows the split against the first ghost, at the target that has just been reached.
    fn show_split(&mut self, at: DVec2, target: usize) {
        let had_penalty = std::mem::replace(&mut self.crashes_at_target, self.race.crashes) < self.race.crashes;
        if let Some(theirs) = self.ghosts().first().and_then(|ghost| ghost.splits().nth(target)) {
            let (text, color) = difference(self.race.splits[target], theirs);
            // A leg with a crash is not one to be praised for, however far ahead the run still is.
            let color = if had_penalty && color == Color::GREEN { Color::INK } else { color };
            self.effects.say(text, at - self.race.ship.thrust * 40.0, color);
        }
    }

    /// What the top line offers to chase.
    fn goal(&self) -> Option<(String, Color)> {
        let records = &self.shared.records;
        if self.fair_play.practice.is_some() {
            return Some(("practice".into(), Color::DIM));
        } else if records.is_loading(&self.entry.contest) && records.par(&self.entry).is_none() {
            return Some(("checking the records…".into(), Color::DIM));
        }
        let best = records.best(&self.entry.contest).map(|best| best.result.time);
        let friend = self.entry.friend.as_ref().map(|friend| (friend.name.as_str(), friend.run.result.time));
        let medal = records.medal_times(&self.entry).next_after(best);
        let goals = best
            .map(|best| ("best", best))
            .into_iter()
            .chain(friend)
            .chain(medal.map(|(medal, time)| (medal.name(), time)));
        let text: Vec<_> = goals.map(|(name, time)| format!("{name} {}", view::seconds(time))).collect();
        Some((text.join("  "), medal.map_or(Color::INK, |(medal, _)| view::medal_color(medal))))
    }
}

impl Screen for RaceScreen {
    fn controls(&self, paused: bool) -> &[Control] {
        match self.phase {
            Phase::AtStart => START_CONTROLS,
            Phase::Running if paused => PAUSE_CONTROLS,
            Phase::Running if self.race.course.rules == RaceRules::V1 => RUNNING_CONTROLS,
            Phase::Running => RUNNING_CONTROLS_OF_RULES_2,
            Phase::Over(_) => RESULT_CONTROLS,
        }
    }

    fn needs(&self) -> Needs {
        self.phase.needs(RACE, self.race.course.tick_rate(), WAITING_FOR_A_PAUSE, &self.effects)
    }

    fn press(&mut self, action: Action, frame: &mut Frame) -> Request {
        let menu = self.phase.menu(&mut self.pause_menu, &self.effects, frame);
        let action = menu.map_or(Some(action), |menu| menu.press(action, &self.shared.speaker));
        action.map_or(Request::Stay, |action| self.carry_out(action, frame))
    }

    fn point(&mut self, pointer: Pointer, frame: &mut Frame) -> Option<Request> {
        let action = self.phase.menu(&mut self.pause_menu, &self.effects, frame)?.point(pointer)?;
        Some(self.carry_out(action, frame))
    }

    fn frame_start(&mut self, frame: &mut Frame) {
        self.fair_play.frame_start(frame, self.phase.is_running());
        self.effects.advance(frame.game_delta(), self.shared.settings.borrow().reduced_motion);
    }

    fn step(&mut self, input: &Input, dt: Duration) {
        let (mut events, checkpoint) = (Vec::new(), self.race.checkpoint);
        if !self.race.step(self.flight_keys.buttons(input), dt, &mut events) {
            return;
        }
        self.fair_play.step();
        if let (Some(recording), Some(_)) = (&mut self.race.recording, self.fair_play.practice) {
            recording.mark_as_practice();
        }
        self.effects.add(&events, &mut self.shared.speaker.borrow_mut());
        for event in events {
            match event {
                WorldEvent::Crashed { .. } => self.flight_keys.ignore_held_keys(),
                WorldEvent::ReachedTarget { at, earlier_targets } => {
                    self.shared.learned.flew(checkpoint, self.race.checkpoint);
                    self.show_split(at, earlier_targets);
                }
                _ => {}
            }
        }
        self.phase = if self.race.is_finished() { self.finish() } else { Phase::Running };
    }

    fn draw(&self, canvas: &mut Canvas, drawing: Drawing) {
        let (race, palette, alpha) = (&*self.race, self.palette, drawing.alpha);
        view::draw_course(canvas, race, alpha, palette, &self.ghosts(), &self.effects);
        self.coach.draw(canvas, race, alpha, drawing.keymap);
        view::draw_racer(canvas, race, alpha, &self.effects);

        canvas.fix_to_screen();
        view::draw_top_line(canvas, race, palette, self.goal(), drawing.top_line);
        match &self.phase {
            Phase::AtStart => coach::draw_course_hint(canvas, &race.course),
            Phase::Running if drawing.shows_pause_menu => {
                self.pause_menu.draw(canvas, palette, drawing, PAUSE_CONTROLS)
            }
            Phase::Over(finish) if finish.shows_result(&self.effects) => {
                let standing = Standing {
                    practice: self.fair_play.practice,
                    medals: self.shared.records.medal_times(&self.entry),
                    best_before: finish.before.best.as_ref(),
                    rival_before: finish.before.rival.as_ref(),
                    // In any order, one run's legs are not another's.
                    sum_of_best_legs: self
                        .shared
                        .records
                        .sum_of_best_legs(&self.entry.contest)
                        .filter(|_| !race.course.any_order),
                };
                result::draw(canvas, race, &standing, palette.accent);
                finish.menu.draw(canvas, palette.accent, drawing.keymap, RESULT_CONTROLS);
            }
            Phase::Running | Phase::Over(_) => {}
        }
    }

    fn frame_end(&mut self, frame: &mut Frame) -> Request {
        self.fair_play.frame_end(frame, self.phase.is_running());
        self.effects.follow(self.race.ship.drawn(frame.clock().alpha()).position);
        self.coach.update(&self.race, &self.shared.learned);
        if !frame.clock().is_paused() {
            self.pause_menu = PauseMenu::beside(self.race.ship.pose.position);
        }
        if !self.race.is_finished() && !self.phase.is_still(&self.effects) {
            // The music builds as the finish comes nearer.
            let layers = if self.phase.is_running() {
                3 + 5 * self.race.splits.len() / self.race.course.targets.len()
            } else {
                0
            };
            let beat = self.effects.time().as_secs_f64() * MUSIC_BEATS_PER_SECOND;
            self.shared
                .play_music(frame, Music { beat, beats_per_second: MUSIC_BEATS_PER_SECOND, layers: layers as u32 });
        }
        frame.require(self.race.flush());
        self.take_in_reloaded_course(frame)
    }

    fn shown(&self, alpha: f64) -> Shown {
        Shown { ship: Some(self.race.ship.drawn(alpha)), own_time: None }
    }

    fn close(&mut self) -> Result<()> {
        self.race.close()
    }
}
