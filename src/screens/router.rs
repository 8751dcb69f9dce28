//! The stack of screens, as the loop's app. Only this file knows every screen.

use super::audio_offset::{self, OffsetScreen};
use super::courses::{self, CourseGrid};
use super::editor::{self, EditorScreen};
use super::ending::{self, EndingScreen};
use super::flight::{self, FlightScreen};
use super::homecoming::{self, HomecomingScreen};
use super::keys::{self, KeysScreen};
use super::lab::{self, Lab, LabStart};
use super::practice::{self, PracticeScreen};
use super::run::{ASSISTS_CONTROL, RaceRun, RunScreen, RushRun, TrackRun, race, rush, track};
use super::seed::{self, SeedScreen};
use super::settings::{self, Page, SettingsScreen};
use super::swarm::{self, SwarmScreen};
use super::tracks::{self, TrackListScreen};
use super::viewer::{self, Viewer};
use super::{Choice, Destination, ReplaySource, SaveState, Screen, Transition};
use crate::canvas::Canvas;
use crate::frame::commands::{self, ESCAPE};
use crate::frame::{Action, App, Control, Drawing, Event, Frame, Info, controls_of};
use crate::services::Services;
use crate::services::library::Opened;
use crate::services::recorder::RecordFile;
use crate::ui::screen_keys::{FLY, LAB, RACE, REPLAY, REPLAY_CONTROL, RUSH, SCENES_CONTROL, SWARM};
use std::time::Duration;

/// How long a second press of a gamepad's button for "back" may take, to quit.
const TIME_TO_CONFIRM: Duration = Duration::from_millis(2500);

/// What the game opens with.
pub struct Start {
    pub destination: Destination,
    /// Where to record that first screen.
    pub record: Option<RecordFile>,
    pub lab: LabStart,
}

impl Start {
    pub fn at(destination: Destination) -> Self {
        Self { destination, record: None, lab: LabStart::default() }
    }
}

struct Layer {
    screen: Box<dyn Screen>,
    destination: Destination,
    /// Game time when it was opened.
    opened: Duration,
    /// Whether the game was paused when another screen covered this one.
    was_paused: bool,
}

pub struct Router {
    services: Services,
    top: Layer,
    below: Vec<Layer>,
    /// Where each number key leads.
    scenes: Vec<Destination>,
    lab: LabStart,
    pad_quits_until: Duration,
    /// A transition that waits until the top screen's work is saved.
    leaving: Option<Transition>,
    /// Until then, a second attempt to leave gives up work that cannot be saved.
    may_lose_work_until: Duration,
}

fn build(start: Start, services: &mut Services, opened: Duration) -> Layer {
    let Start { destination, record, lab } = start;
    let assists = services.settings.assists;
    let screen: Box<dyn Screen> = match destination.clone() {
        Destination::Home => Box::new(FlightScreen::home(record, services)),
        Destination::Flight => Box::new(FlightScreen::plain(record, services)),
        Destination::Rush => Box::new(RunScreen::new(RushRun::new(services), record, assists)),
        Destination::Race { over_grid } => Box::new(RunScreen::new(RaceRun::new(over_grid, services), record, assists)),
        Destination::Courses { over_race } => Box::new(CourseGrid::new(over_race, services)),
        Destination::Editor(source) => Box::new(EditorScreen::new(source, services)),
        Destination::TestFlight(flight) => {
            Box::new(RunScreen::new(RaceRun::from_editor(flight, services), None, assists))
        }
        Destination::Homecoming { over_grid } => Box::new(HomecomingScreen::new(over_grid, services)),
        Destination::Seed => Box::new(SeedScreen::new()),
        Destination::Track { over_list } => {
            Box::new(RunScreen::new(TrackRun::new(over_list, services), record, assists))
        }
        Destination::Tracks => Box::new(TrackListScreen::new(services)),
        Destination::Practice(offer) => Box::new(PracticeScreen::new(offer)),
        Destination::Ending { over_list } => Box::new(EndingScreen::new(over_list, services)),
        Destination::AudioOffset => Box::new(OffsetScreen::new()),
        Destination::Lab => Box::new(Lab::new(lab)),
        Destination::Swarm => Box::new(SwarmScreen::new(record, services)),
        Destination::Settings => Box::new(SettingsScreen::new(Page::Settings)),
        Destination::Assists => Box::new(SettingsScreen::new(Page::Assists)),
        Destination::Keys => Box::new(KeysScreen::new(controls_by_screen(), controls_everywhere())),
        Destination::Viewer(replay, source) => Box::new(Viewer::new(replay, source, services)),
    };
    Layer { screen, destination, opened, was_paused: false }
}

fn number_key_of(destination: &Destination) -> Option<Action> {
    match destination {
        Destination::Home | Destination::Flight => Some(FLY),
        Destination::Race { .. } => Some(RACE),
        Destination::Lab => Some(LAB),
        Destination::Swarm => Some(SWARM),
        Destination::Rush => Some(RUSH),
        Destination::Viewer(_, ReplaySource::CommandLine) => Some(REPLAY),
        _ => None,
    }
}

impl Router {
    pub fn new(start: Start, mut services: Services) -> Self {
        use Destination::*;
        // The first match counts, so `deltaship fly` keeps plain flight on its key.
        let scenes = vec![start.destination.clone(), Home, Race { over_grid: false }, Lab, Swarm, Rush];
        let lab = start.lab.clone();
        let top = build(start, &mut services, Duration::ZERO);
        Self {
            services,
            top,
            below: Vec::new(),
            scenes,
            lab,
            pad_quits_until: Duration::ZERO,
            leaving: None,
            may_lose_work_until: Duration::ZERO,
        }
    }

    fn scene_on(&self, key: Action) -> Option<&Destination> {
        self.scenes.iter().find(|scene| number_key_of(scene) == Some(key))
    }

    /// What an event does on every screen that has no use of its own for it.
    fn handle_everywhere(&mut self, event: Event, frame: &mut Frame) -> Option<Transition> {
        match event {
            Event::Pressed(ESCAPE) => Some(self.escape(frame)),
            Event::Pressed(action) => self.scene_on(action).cloned().map(Transition::Switch),
            Event::FileDropped(path) => {
                self.services.library.start_opening(path.into());
                Some(Transition::Stay)
            }
            Event::CloseRequested => Some(Transition::Quit),
            Event::Typed(_) | Event::AnyKey(_) | Event::Shortcut(_) | Event::Pointer(_) | Event::Interrupted => None,
        }
    }

    /// On a gamepad, people press "back" until they are out of all menus. That must not quit the game.
    fn escape(&mut self, frame: &mut Frame) -> Transition {
        let would_quit_by_pad = self.below.is_empty() && frame.keymap().names_pad;
        if !would_quit_by_pad || frame.now() < self.pad_quits_until {
            return Transition::Back(None);
        }
        self.pad_quits_until = frame.now() + TIME_TO_CONFIRM;
        frame.notify(format!("Press {} again to quit", frame.keymap().label(&[ESCAPE])));
        Transition::Stay
    }

    /// If the transition would close a screen whose work is not saved, that screen comes to the top and the
    /// transition waits.
    fn follow(&mut self, transition: Transition, frame: &mut Frame) {
        let layers_closed = match transition {
            Transition::Stay | Transition::Open(_) => 0,
            Transition::Replace(_) | Transition::Back(_) => 1,
            Transition::Switch(_) | Transition::Quit => usize::MAX,
        };
        let has_unsaved_work = |layer: &mut Layer| {
            layer.screen.save_now();
            layer.screen.save_state() != SaveState::Saved
        };
        let from_the_top = [&mut self.top].into_iter().chain(self.below.iter_mut().rev());
        let layers_above_unsaved_work = from_the_top.take(layers_closed).position(has_unsaved_work);
        match layers_above_unsaved_work {
            Some(layers_above) => {
                (0..layers_above).for_each(|_| self.go_back(None, frame));
                self.leaving = Some(transition);
            }
            None => self.carry_out(transition, frame),
        }
    }

    fn leave_once_saved(&mut self, frame: &mut Frame) {
        let Some(transition) = self.leaving.take() else { return };
        match self.top.screen.save_state() {
            SaveState::Saved => self.follow(transition, frame),
            SaveState::Saving => self.leaving = Some(transition),
            SaveState::Failed(_) if frame.now() < self.may_lose_work_until => self.carry_out(transition, frame),
            SaveState::Failed(_) => {
                self.may_lose_work_until = frame.now() + TIME_TO_CONFIRM;
                frame.notify("Your work is not saved. Leaving again gives up your changes");
            }
        }
        frame.report_busy();
    }

    fn carry_out(&mut self, transition: Transition, frame: &mut Frame) {
        match transition {
            Transition::Quit => frame.quit(),
            Transition::Stay => {}
            Transition::Open(destination) => self.open(destination, frame),
            Transition::Replace(destination) => self.replace(destination, frame),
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

    /// Goes back to the destination if it is open. Otherwise it takes the place of every screen but home.
    fn switch(&mut self, destination: Destination, frame: &mut Frame) {
        if matches!(destination, Destination::Home) {
            // Whoever has asked for home wants it on its number key too.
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

    /// Gives the layer that was on top.
    fn put_on_top(&mut self, destination: Destination, frame: &mut Frame) -> Layer {
        let (start, now) = (Start { destination, record: None, lab: self.lab.clone() }, frame.clock().game_time());
        frame.change_screen(now);
        std::mem::replace(&mut self.top, build(start, &mut self.services, now))
    }

    fn close_all(&mut self, frame: &mut Frame) {
        self.top.screen.close(&mut self.services, frame);
        while let Some(mut layer) = self.below.pop() {
            layer.screen.close(&mut self.services, frame);
        }
    }

    fn show_opened(&mut self, opened: Opened, frame: &mut Frame) {
        use Destination::{Race, Track};
        self.top.screen.handle(Event::Interrupted, &mut self.services, frame);
        match (Destination::of(opened, ReplaySource::DroppedFile), self.top.destination.clone()) {
            (Race { .. }, same @ Race { .. }) | (Track { .. }, same @ Track { .. }) => self.replace(same, frame),
            (destination, _) => self.open(destination, frame),
        }
    }
}

impl App for Router {
    fn info(&self, paused: bool) -> Info {
        let mut info = self.top.screen.info(paused);
        let has_replay = self.scene_on(REPLAY).is_some();
        info.controls_everywhere = if has_replay { vec![SCENES_CONTROL, REPLAY_CONTROL] } else { vec![SCENES_CONTROL] };
        // The programmer's screens, which have a status line, hint at the number keys. Home has doors instead.
        let has_doors_instead = matches!(self.top.destination, Destination::Home) && !has_replay;
        if info.status.is_some() && !has_doors_instead {
            info.more_hints = [info.controls_everywhere.clone(), info.more_hints].concat();
        }
        info
    }

    fn handle(&mut self, event: Event, frame: &mut Frame) -> bool {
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
    }

    fn close(&mut self, frame: &mut Frame) {
        self.close_all(frame);
        if let Err(error) = self.services.finish_saving(frame.notices()) {
            frame.fail(error);
        }
    }
}

pub fn controls_everywhere() -> Vec<Control> {
    [vec![SCENES_CONTROL, REPLAY_CONTROL], controls_of(commands::BINDINGS)].concat()
}

/// The actions that are in use together, and so must not share a key.
pub fn actions_by_scene() -> Vec<Vec<Action>> {
    let actions = |(_, controls): (_, Vec<Control>)| {
        controls.into_iter().chain(controls_everywhere()).flat_map(|control| control.actions).copied().collect()
    };
    controls_by_screen().into_iter().map(actions).collect()
}

/// Every set of controls that is in use at one time, with its heading in the settings file.
pub fn controls_by_screen() -> Vec<(&'static str, Vec<Control>)> {
    let with_assists = |controls: &[Control]| [controls, &[ASSISTS_CONTROL]].concat();
    vec![
        ("Flight", controls_of(flight::PLAIN_BINDINGS)),
        ("Home", controls_of(flight::HOME_BINDINGS)),
        ("Rush", rush::RUNNING_CONTROLS.into()),
        ("Rush", with_assists(rush::START_CONTROLS)),
        ("Race", with_assists(race::controls::START_CONTROLS)),
        ("Race", race::controls::RUNNING_CONTROLS.into()),
        ("Courses", controls_of(courses::BINDINGS)),
        ("Courses", controls_of(courses::FINDING_BINDINGS)),
        ("Editor", controls_of(editor::BINDINGS)),
        ("Pause", with_assists(&race::controls::pause_controls())),
        ("Result", with_assists(race::controls::RESULT_CONTROLS)),
        ("Pause", with_assists(&rush::pause_controls())),
        ("Result", with_assists(rush::RESULT_CONTROLS)),
        ("Seed", seed::CONTROLS.into()),
        ("Track", with_assists(track::START_CONTROLS)),
        ("Track", track::RUNNING_CONTROLS.into()),
        ("Pause", with_assists(&track::pause_controls())),
        ("Result", with_assists(track::RESULT_CONTROLS)),
        ("Tracks", controls_of(tracks::BINDINGS)),
        ("Practice", controls_of(practice::BINDINGS)),
        ("Ending", ending::CONTROLS.into()),
        ("Ending", homecoming::CONTROLS.into()),
        ("Settings", controls_of(settings::BINDINGS)),
        ("Keys", controls_of(keys::BINDINGS)),
        ("Audio offset", controls_of(audio_offset::BINDINGS)),
        ("Lab", controls_of(lab::BINDINGS)),
        ("Swarm", controls_of(swarm::BINDINGS)),
        ("Replay", controls_of(viewer::bindings(ReplaySource::CommandLine))),
        ("Replay", controls_of(viewer::bindings(ReplaySource::Race))),
        ("Replay", controls_of(viewer::bindings(ReplaySource::Rush))),
    ]
}
