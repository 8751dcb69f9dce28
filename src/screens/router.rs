//! The stack of screens, which is the loop's app. Only this file knows every screen.

use super::courses::CourseMenu;
use super::editor::{self, EditorScreen};
use super::ending::EndingMenu;
use super::flight::{self, FlightScreen};
use super::keys::KeysMenu;
use super::lab::{self, Lab, LabStart};
use super::menu::{self, Menu, MenuScreen};
use super::offset::OffsetMenu;
use super::practice::PracticeMenu;
use super::run::{self, EndlessRun, RaceRun, RunScreen, TrackRun};
use super::seed::SeedMenu;
use super::settings::SettingsMenu;
use super::song_loader::SongLoader;
use super::studio::Studio;
use super::swarm::{self, SwarmScreen};
use super::tracks::TrackMenu;
use super::viewer::{self, Viewer};
use super::{BrowseFor, Choice, Destination, ReplaySource, SaveState, Screen, Transition};
use crate::canvas::Canvas;
use crate::frame::commands::{self, ESCAPE, FULLSCREEN, HELP, MUTE, PANEL, SCREENSHOT, VSYNC};
use crate::frame::{Action, App, Control, Drawing, Event, Frame, Info, controls_of};
use crate::screens::browser::Browser;
use crate::screens::create::CreateMenu;
use crate::screens::leaving::{Leaving, Question};
use crate::screens::router::commands::LoopKeys;
use crate::screens::share::ShareMenu;
use crate::screens::tutorial;
use crate::screens::tutorial::Tutorial;
use crate::services::Services;
use crate::services::library::Opened;
use crate::services::recorder::RecordFile;
use crate::ui::screen_keys::{
    ENDLESS, FLY, LAB, OPEN_FILE, OPEN_FILE_CONTROL, RACE, REPLAY, REPLAY_CONTROL, SCENES_CONTROL, SETTINGS,
    SETTINGS_CONTROL, SWARM,
};
use crate::ui::widgets::MENU_CONTROLS;
use std::mem::discriminant;
use std::time::Duration;

/// What the game opens with.
pub struct Start {
    pub destination: Destination,
    /// The file in which that first screen is recorded.
    pub record: Option<RecordFile>,
    pub lab: LabStart,
}

impl Start {
    pub fn at(destination: Destination) -> Self {
        Self { destination, record: None, lab: LabStart::default() }
    }
}

/// A screen on the stack.
struct Layer {
    screen: Box<dyn Screen>,
    destination: Destination,
    /// The game time at which the screen was opened.
    opened: Duration,
    /// Whether the game was paused when another screen covered this one.
    was_paused: bool,
}

pub struct Router {
    services: Services,
    top: Layer,
    below: Vec<Layer>,
    /// The destinations of the number keys.
    scenes: Vec<Destination>,
    lab: LabStart,
    leaving: Option<Leaving>,
}

fn menu_screen<M: Menu + 'static>((menu, selected): (M, Option<M::Command>)) -> Box<dyn Screen> {
    Box::new(MenuScreen::new(menu, selected))
}

/// `from` is the screen that the player comes from.
fn build(start: Start, from: Option<&Destination>, services: &mut Services, opened: Duration) -> Layer {
    let Start { mut destination, record, lab } = start;
    if matches!(destination, Destination::Racing) && services.goals().is_new_to_racing() {
        destination = Destination::Race;
    }
    let needs_song = matches!(destination, Destination::Song | Destination::Track | Destination::Studio);
    destination = match destination {
        Destination::AsItIs(inner) => *inner,
        // A recording or a script is of the first screen, so there the song joins in when it is ready.
        next if needs_song
            && record.is_none()
            && !services.keys_are_scripted
            && services.songs.lacks(&services.last_used_track()) =>
        {
            Destination::SongLoader(None, next.into())
        }
        other => other,
    };
    if matches!(destination, Destination::Song) {
        destination =
            services.lesson_before(services.library.tracks.last_used).map_or(Destination::Track, Destination::Lesson);
    }
    let assists = services.settings.assists();
    let screen: Box<dyn Screen> = match destination.clone() {
        Destination::Home => Box::new(FlightScreen::home(record, services)),
        Destination::Flight => Box::new(FlightScreen::plain(record, services)),
        Destination::Endless => Box::new(RunScreen::new(EndlessRun::new(services), record, assists)),
        Destination::Lesson(lesson) => match lesson.song() {
            Ok(song) => Box::new(Tutorial::new(lesson, song)),
            Err(_) => Box::new(RunScreen::new(TrackRun::new(services), record, assists)),
        },
        Destination::Studio => menu_screen(Studio::new(services)),
        Destination::SongLoader(file, next) => menu_screen((SongLoader::new(file, *next, services), None)),
        Destination::Track | Destination::Song | Destination::AsItIs(_) => {
            Box::new(RunScreen::new(TrackRun::new(services), record, assists))
        }
        Destination::Race => {
            let screen = RunScreen::new(RaceRun::new(services), record, assists);
            // The arrows that chose a course in the grid must not start the race, but those held in flight do.
            Box::new(if matches!(from, Some(Destination::Courses)) { screen } else { screen.with_held_keys() })
        }
        Destination::TestFlight(flight) => {
            Box::new(RunScreen::new(RaceRun::from_editor(flight, services), None, assists))
        }
        Destination::Courses | Destination::Racing => {
            destination = Destination::Courses;
            let current = services.library.courses.last_used.filter(|_| matches!(from, Some(Destination::Race)));
            menu_screen(CourseMenu::new(current, services))
        }
        Destination::Editor(source) => Box::new(EditorScreen::new(source, services)),
        Destination::Create => menu_screen((CreateMenu, None)),
        Destination::Browser(purpose) => menu_screen((Browser::new(purpose, services), None)),
        Destination::Share(shared) => menu_screen((ShareMenu::new(shared, services), None)),
        Destination::Seed => menu_screen((SeedMenu::new(), None)),
        Destination::Tracks => menu_screen(TrackMenu::new(Destination::Song, services)),
        Destination::TracksToEdit => menu_screen(TrackMenu::new(Destination::Studio, services)),
        Destination::Practice(offer) => menu_screen((PracticeMenu::new(offer), None)),
        Destination::Ending(ending) => menu_screen((EndingMenu::new(ending, services), None)),
        Destination::Offset(offset) => menu_screen((OffsetMenu::new(offset), None)),
        Destination::Lab => Box::new(Lab::new(lab)),
        Destination::Swarm => Box::new(SwarmScreen::new(record, services)),
        Destination::Settings => menu_screen((SettingsMenu { shows_assists: false }, None)),
        Destination::Assists => menu_screen((SettingsMenu { shows_assists: true }, None)),
        Destination::Keys => menu_screen(KeysMenu::new(controls_by_screen(), controls_everywhere())),
        Destination::Viewer(replay, source) => Box::new(Viewer::new(replay, source, services)),
    };
    Layer { screen, destination, opened, was_paused: false }
}

fn number_key_of(destination: &Destination) -> Option<Action> {
    match destination {
        Destination::Home | Destination::Flight => Some(FLY),
        Destination::Race | Destination::Racing | Destination::Courses => Some(RACE),
        Destination::Lab => Some(LAB),
        Destination::Swarm => Some(SWARM),
        Destination::Endless => Some(ENDLESS),
        Destination::Viewer(_, ReplaySource::CommandLine) => Some(REPLAY),
        _ => None,
    }
}

impl Router {
    pub fn new(start: Start, mut services: Services) -> Self {
        use Destination::*;
        // The first match counts, so `deltaship fly` keeps plain flight on its number key.
        let race = if services.library.courses.last_used.is_some() { Race } else { Racing };
        let (scenes, lab) = (vec![start.destination.clone(), Home, race, Lab, Swarm, Endless], start.lab.clone());
        let top = build(start, None, &mut services, Duration::ZERO);
        Self { services, top, below: Vec::new(), scenes, lab, leaving: None }
    }

    fn scene_on(&self, key: Action) -> Option<&Destination> {
        self.scenes.iter().find(|scene| number_key_of(scene) == Some(key))
    }

    /// Handles an event that the top screen has no use for.
    fn handle_everywhere(&mut self, event: Event, frame: &mut Frame) -> Option<Transition> {
        match event {
            Event::Pressed(ESCAPE) => Some(self.escape(frame)),
            Event::Pressed(action @ (SETTINGS | OPEN_FILE)) => {
                self.top.screen.handle(Event::Interrupted, &mut self.services, frame);
                Some(Transition::Open(if action == SETTINGS {
                    Destination::Settings
                } else {
                    Destination::Browser(BrowseFor::AnyFile)
                }))
            }
            Event::Pressed(action) => self.scene_on(action).cloned().map(Transition::Switch),
            Event::FileDropped(path) => {
                self.services.library.start_opening(path.into());
                Some(Transition::Stay)
            }
            Event::CloseRequested => Some(Transition::Quit),
            Event::Typed(_) | Event::AnyKey(_) | Event::Pointer(_) | Event::Interrupted => None,
        }
    }

    /// Goes back. Where that would end the game it asks first at home, and on any screen for a gamepad.
    fn escape(&mut self, frame: &mut Frame) -> Transition {
        let asks_first = matches!(self.top.destination, Destination::Home) || frame.keymap().uses_gamepad;
        if !self.below.is_empty() || !asks_first {
            return Transition::Back(None);
        }
        self.leaving = Some(Leaving::new(Transition::Quit, Some(Question::Quit)));
        Transition::Stay
    }

    /// Carries out a transition. If that would close a screen whose work is not saved, that screen comes to the top
    /// and the transition waits.
    fn follow(&mut self, transition: Transition, frame: &mut Frame) {
        let is_below = |destination| {
            self.below.last().is_some_and(|below| discriminant(&below.destination) == discriminant(destination))
        };
        let (transition, layers_closed) = match transition {
            Transition::GoTo(ref destination, choice) if is_below(destination) => (Transition::Back(choice), 1),
            Transition::LeaveFor(ref destination) if is_below(destination) => (Transition::Back(None), 1),
            Transition::Stay | Transition::Open(_) | Transition::GoTo(..) => (transition, 0),
            Transition::LeaveFor(_) | Transition::Back(_) => (transition, 1),
            Transition::Switch(_) | Transition::Quit => (transition, usize::MAX),
        };
        let has_unsaved_work = |layer: &mut Layer| {
            layer.screen.save_now();
            layer.screen.save_state() != SaveState::Saved
        };
        let from_the_top = [&mut self.top].into_iter().chain(self.below.iter_mut().rev());
        let Some(layers_above) = from_the_top.take(layers_closed).position(has_unsaved_work) else {
            return self.carry_out(transition, frame);
        };
        (0..layers_above).for_each(|_| self.go_back(None, frame));
        self.leaving = Some(Leaving::new(transition, None));
    }

    fn leave_once_saved(&mut self, frame: &mut Frame) {
        let Some(mut leaving) = self.leaving.take_if(|it| it.question != Some(Question::Quit)) else { return };
        match self.top.screen.save_state() {
            SaveState::Saved => return self.follow(leaving.transition, frame),
            SaveState::Saving => {}
            SaveState::Failed(cause) => leaving.question = Some(Question::NotSaved(cause)),
        }
        self.leaving = Some(leaving);
        frame.report_busy();
    }

    /// Gives an event to the question about leaving, if that is showing. Returns whether the question has taken it.
    fn answer_question(&mut self, event: Event, frame: &mut Frame) -> bool {
        let Some(mut leaving) = self.leaving.take_if(|leaving| leaving.question.is_some()) else { return false };
        match leaving.answer(event, frame.keymap()) {
            Some(true) => self.carry_out(leaving.transition, frame),
            Some(false) => {}
            None => self.leaving = Some(leaving),
        }
        !matches!(event, Event::Pressed(VSYNC | MUTE | FULLSCREEN | SCREENSHOT | HELP | PANEL))
    }

    fn carry_out(&mut self, transition: Transition, frame: &mut Frame) {
        match transition {
            Transition::Quit => frame.quit(),
            Transition::Stay => {}
            Transition::Open(destination) | Transition::GoTo(destination, _) => self.open(destination, frame),
            Transition::LeaveFor(destination) => self.replace(destination, frame),
            Transition::Switch(destination) => self.switch(destination, frame),
            Transition::Back(choice) => self.go_back(choice, frame),
        }
    }

    fn open(&mut self, destination: Destination, frame: &mut Frame) {
        self.top.was_paused = frame.clock().is_paused();
        let covered = self.put_on_top(destination, frame);
        self.below.push(covered);
    }

    fn replace(&mut self, destination: Destination, frame: &mut Frame) {
        self.top.screen.close(&mut self.services, frame);
        self.put_on_top(destination, frame);
    }

    fn go_back(&mut self, choice: Option<Choice>, frame: &mut Frame) {
        let Some(uncovered) = self.below.pop() else { return frame.quit() };
        self.top.screen.close(&mut self.services, frame);
        self.top = uncovered;
        frame.change_screen(self.top.opened);
        frame.set_paused(self.top.was_paused);
        self.top.screen.uncovered(choice, &mut self.services, frame);
    }

    /// Goes back to the destination if it is open. Otherwise the destination replaces every screen but home.
    fn switch(&mut self, destination: Destination, frame: &mut Frame) {
        if matches!(destination, Destination::Home) {
            // A player who has asked for home wants it on its number key too, in place of plain flight.
            self.scenes.retain(|scene| !matches!(scene, Destination::Flight));
        }
        let is_there = |layer: &Layer| number_key_of(&layer.destination) == number_key_of(&destination);
        while !is_there(&self.top) && self.below.iter().any(is_there) {
            self.go_back(None, frame);
        }
        if is_there(&self.top) {
            return;
        }
        let came_from_home = matches!(self.below.first().unwrap_or(&self.top).destination, Destination::Home);
        self.close_all(frame);
        if came_from_home {
            self.put_on_top(Destination::Home, frame);
            self.open(destination, frame);
        } else {
            self.put_on_top(destination, frame);
        }
    }

    /// Builds a screen as the new top layer, and returns the old one.
    fn put_on_top(&mut self, destination: Destination, frame: &mut Frame) -> Layer {
        let (start, now) = (Start { destination, record: None, lab: self.lab.clone() }, frame.clock().game_time());
        frame.change_screen(now);
        let layer = build(start, Some(&self.top.destination), &mut self.services, now);
        std::mem::replace(&mut self.top, layer)
    }

    fn close_all(&mut self, frame: &mut Frame) {
        self.top.screen.close(&mut self.services, frame);
        while let Some(mut layer) = self.below.pop() {
            layer.screen.close(&mut self.services, frame);
        }
    }

    fn show_opened(&mut self, opened: Opened, frame: &mut Frame) {
        self.top.screen.handle(Event::Interrupted, &mut self.services, frame);
        let course = self.services.library.courses.last_used.filter(|_| matches!(opened, Opened::Course));
        let has_arrived = course.is_some_and(|course| self.services.goals().is_new_course(course));
        match (Destination::of(opened, ReplaySource::DroppedFile), &self.top.destination) {
            (same @ Destination::Race, Destination::Race) | (same @ Destination::Track, Destination::Track) => {
                self.replace(same, frame)
            }
            (Destination::SongLoader(file, _), Destination::Browser(_))
                if self.below.last().is_some_and(|below| matches!(below.destination, Destination::TracksToEdit)) =>
            {
                self.replace(Destination::SongLoader(file, Destination::Studio.into()), frame)
            }
            (destination, Destination::Browser(_) | Destination::SongLoader(..))
            | (destination @ Destination::SongLoader(..), Destination::Track) => self.replace(destination, frame),
            (destination, _) => self.open(destination, frame),
        }
        if has_arrived {
            frame.notify("This course is now among your courses, under “From friends”");
        }
    }
}

impl App for Router {
    fn info(&self, paused: bool) -> Info {
        if self.leaving.as_ref().is_some_and(|leaving| leaving.question.is_some()) {
            return Info { controls: MENU_CONTROLS.into(), ..Info::default() };
        }
        let mut info = self.top.screen.info(paused);
        if info.takes_text {
            return Info { loop_keys: LoopKeys::Basic, ..info };
        }
        if info.loop_keys.has_timing() {
            info.controls_everywhere =
                [SCENES_CONTROL].into_iter().chain(self.scene_on(REPLAY).map(|_| REPLAY_CONTROL)).collect();
        }
        // The screens with a status line are for programmers, and hint at the number keys.
        if info.status.is_some() || (info.loop_keys.has_timing() && self.scene_on(REPLAY).is_some()) {
            info.more_hints = [info.controls_everywhere.clone(), info.more_hints].concat();
        }
        let is_in_settings = |layer: &Layer| matches!(layer.destination, Destination::Settings | Destination::Assists);
        if !self.below.iter().chain([&self.top]).any(is_in_settings) {
            info.controls_everywhere.extend([SETTINGS_CONTROL, OPEN_FILE_CONTROL]);
        }
        info
    }

    fn handle(&mut self, event: Event, frame: &mut Frame) -> bool {
        if self.answer_question(event, frame) {
            return true;
        }
        let of_screen = self.top.screen.handle(event, &mut self.services, frame);
        let Some(transition) = of_screen.or_else(|| self.handle_everywhere(event, frame)) else { return false };
        self.follow(transition, frame);
        true
    }

    fn update(&mut self, frame: &mut Frame) {
        match self.services.begin_frame(frame.notices()) {
            Ok(Some(opened)) => self.show_opened(opened, frame),
            Ok(None) => {}
            Err(error) => frame.fail(error),
        }
        self.top.screen.update(&mut self.services, frame);
        self.top.screen.take_transition(frame).into_iter().for_each(|transition| self.follow(transition, frame));
        self.leave_once_saved(frame);
        self.services.end_frame(frame);
    }

    fn draw(&self, canvas: &mut Canvas, drawing: Drawing) {
        self.top.screen.draw(canvas, &self.services, drawing);
        self.leaving.as_ref().inspect(|leaving| leaving.draw(canvas, drawing.keymap));
    }

    fn close(&mut self, frame: &mut Frame) {
        self.close_all(frame);
        if let Err(error) = self.services.finish_saving(frame.notices()) {
            frame.fail(error);
        }
    }
}

pub fn controls_everywhere() -> Vec<Control> {
    [vec![SCENES_CONTROL, REPLAY_CONTROL, SETTINGS_CONTROL, OPEN_FILE_CONTROL], LoopKeys::WithTiming.controls()]
        .concat()
}

/// Each list holds actions that are in use at the same time, and so must not share a key.
pub fn actions_by_scene() -> Vec<Vec<Action>> {
    let actions = |(_, controls): (_, Vec<Control>)| {
        controls.into_iter().chain(controls_everywhere()).flat_map(|control| control.actions).copied().collect()
    };
    controls_by_screen().into_iter().map(actions).collect()
}

/// Every set of controls that is in use at one time, with its heading in the settings file.
pub fn controls_by_screen() -> Vec<(&'static str, Vec<Control>)> {
    let mut sets =
        vec![("Flight", controls_of(&flight::bindings(false))), ("Home", controls_of(&flight::bindings(true)))];
    sets.extend(run::control_sets());
    sets.extend([
        ("Courses", controls_of(CourseMenu::KEYS)),
        ("Editor", controls_of(editor::BINDINGS)),
        ("Typing", menu::typing_controls()),
        ("Songs", controls_of(TrackMenu::KEYS)),
        ("Studio", controls_of(Studio::KEYS)),
        ("Keys", controls_of(KeysMenu::KEYS)),
        ("Tutorial", controls_of(tutorial::BINDINGS)),
        ("Offsets", controls_of(OffsetMenu::KEYS)),
        ("Lab", controls_of(lab::BINDINGS)),
        ("Swarm", controls_of(swarm::BINDINGS)),
    ]);
    let sources = [ReplaySource::CommandLine, ReplaySource::Race, ReplaySource::Scored];
    sets.extend(sources.map(|source| ("Replay", controls_of(viewer::bindings(source)))));
    sets
}
