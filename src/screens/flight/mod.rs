//! Free flight: alone, or as the home screen, with the title and the doors.

mod home;

use super::{Destination, Screen, Transition};
use crate::canvas::Canvas;
use crate::frame::commands::{HELP_CONTROL, LoopKeys, TIMING_HINTS, VSYNC_CONTROL};
use crate::frame::{Binding, Control, Drawing, Event, Frame, Info, command_for, controls_of};
use crate::geometry::FIELD;
use crate::services::Services;
use crate::services::recorder::{OpenEndedRecorder, RecordFile};
use crate::ui::effects::Effects;
use crate::ui::flight_keys::{FINE_WORK, FlightKeys, RESET_CONTROL, ROTATE, SCALE, SKEW, STEER};
use crate::ui::flight_view;
use crate::ui::pointer_steering::{PointerSteering, Stride};
use crate::ui::screen_keys::{RACE, SETTINGS_CONTROL};
use crate::ui::widgets::CHOOSE;
use crate::world::assist::Steer;
use crate::world::{self, Buttons, Flight, Simulation};
use glam::DVec2;
use home::Home;

#[derive(Clone, Copy)]
pub enum Command {
    ResetShip,
    OpenDoor,
    Settings,
}

pub fn bindings(is_home: bool) -> Vec<Binding<Command>> {
    const AT_HOME: &[Binding<Command>] = &[
        Control::new(&[CHOOSE], "open the chosen door").hinted("play").does(&[Command::OpenDoor]),
        SETTINGS_CONTROL.does(&[Command::Settings]),
    ];
    let of_ship = [STEER, ROTATE, SCALE, SKEW, FINE_WORK].map(Control::held);
    [&of_ship[..], if is_home { AT_HOME } else { &[] }, &[RESET_CONTROL.does(&[Command::ResetShip])]].concat()
}

pub struct FlightScreen {
    flight: Flight,
    flight_keys: FlightKeys,
    pointer: PointerSteering,
    recorder: OpenEndedRecorder,
    effects: Effects,
    home: Option<Home>,
    status: String,
}

impl FlightScreen {
    pub fn plain(file: Option<RecordFile>, services: &Services) -> Self {
        let flight = services.last_used.flight.clone();
        Self {
            recorder: OpenEndedRecorder::new(&flight, file),
            flight,
            flight_keys: FlightKeys::default(),
            pointer: PointerSteering::default(),
            effects: Effects::default(),
            home: None,
            status: String::new(),
        }
    }

    pub fn home(file: Option<RecordFile>, services: &mut Services) -> Self {
        Self { home: Some(Home::new(services)), ..Self::plain(file, services) }
    }
}

impl Screen for FlightScreen {
    fn info(&self, _paused: bool) -> Info {
        let info = Info { controls: controls_of(&bindings(self.home.is_some())), ..Info::default() };
        if self.home.is_some() {
            let more_hints = vec![VSYNC_CONTROL, HELP_CONTROL];
            return Info { more_hints, loop_keys: LoopKeys::WithTiming, shows_frame_rate: true, ..info };
        }
        let (more_hints, status) = (TIMING_HINTS.into(), Some(self.status.clone()));
        Info { more_hints, loop_keys: LoopKeys::WithPointerCamera, status, ..info }
    }

    fn handle(&mut self, event: Event, services: &mut Services, frame: &mut Frame) -> Option<Transition> {
        let command = match event {
            Event::Pressed(action) => command_for(action, &bindings(self.home.is_some()))?,
            Event::Pointer(pointer) => {
                match self.home.as_mut().and_then(|home| home.point(pointer, services, frame.keymap())) {
                    Some(home::Target::Door(_)) => Command::OpenDoor,
                    Some(home::Target::Settings) => Command::Settings,
                    Some(home::Target::OpenFile) => {
                        return Some(Transition::Open(Destination::Browser(super::BrowseFor::AnyFile)));
                    }
                    None if services.settings.assists().steer == Steer::Pointer => {
                        self.pointer.point(pointer);
                        return Some(Transition::Stay);
                    }
                    None => return None,
                }
            }
            Event::Interrupted => {
                self.pointer.let_go();
                return None;
            }
            _ => return None,
        };
        Some(match command {
            Command::ResetShip => {
                self.flight.apply(world::Command::Reset);
                self.recorder.add_command(world::Command::Reset);
                Transition::Stay
            }
            Command::OpenDoor => {
                // `--record` records only the first screen, so the recording ends here.
                self.recorder.close(&self.flight);
                Transition::Open(self.home.as_ref()?.behind_selected_door(services)?)
            }
            Command::Settings => Transition::Open(Destination::Settings),
        })
    }

    fn update(&mut self, services: &mut Services, frame: &mut Frame) {
        self.effects.advance(frame.game_delta(), services.settings.reduced_motion);
        while let Some(step) = frame.next_step() {
            let mut buttons = self.flight_keys.buttons(&step.input).without(Buttons::CALL);
            if services.settings.assists().steer == Steer::Pointer {
                let stride = Stride { ship: self.flight.ship.pose.position, speed: self.flight.speed, dt: step.dt };
                buttons = self.pointer.add_to(buttons, stride, |point| point.clamp(DVec2::ZERO, FIELD));
            }
            self.flight.advance(buttons, step.dt, &mut Vec::new());
            self.recorder.add_step(buttons, step.dt, &self.flight);
        }
        self.recorder.write();

        let ship = self.flight.ship.drawn(frame.clock().alpha());
        frame.report_ship(ship);
        self.effects.follow(ship);
        match &mut self.home {
            Some(home) => {
                home.follow_ship(self.flight.ship.pose.position, services, frame.keymap());
                services.play_music(home::music(self.effects.time()), frame);
            }
            None => self.status = format!("Press {} to race", frame.keymap().label(&[RACE])),
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services, drawing: Drawing) {
        match &self.home {
            Some(home) => home.draw(canvas, &self.flight, &self.effects, services, drawing),
            None => flight_view::draw(canvas, &self.flight, drawing.alpha, self.effects.time()),
        }
        if services.settings.assists().steer == Steer::Pointer {
            canvas.fix_to_screen();
            self.pointer.draw_cursor(canvas, &[]);
        }
    }

    fn close(&mut self, services: &mut Services, _: &mut Frame) {
        self.recorder.close(&self.flight);
        services.last_used.flight = self.flight.clone();
    }
}
