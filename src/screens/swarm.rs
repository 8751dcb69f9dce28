//! The swarm: timing under load, and tunnelling.

use super::{Screen, Transition};
use crate::canvas::Canvas;
use crate::frame::commands::{LoopKeys, TIMING_HINTS};
use crate::frame::{
    Action, Binding, Control, Costs, Drawing, Event, Frame, Info, Key, PadButton, command_for, controls_of,
    milliseconds,
};
use crate::services::Services;
use crate::services::recorder::{OpenEndedRecorder, RecordFile};
use crate::ui::swarm_view;
use crate::world::swarm::Swarm;
use crate::world::{Buttons, Command, Simulation};

const MORE: Action = Action::new("more-balls", Key::Up).on_pad(PadButton::Up);
const FEWER: Action = Action::new("fewer-balls", Key::Down).on_pad(PadButton::Down);
const RESET: Action = Action::new("reset-balls", Key::A).on_pad(PadButton::North);
const TOGGLE_WALL: Action = Action::new("wall", Key::Tab).on_pad(PadButton::West);
const TOGGLE_COLLISION: Action = Action::new("collision", Key::Enter).on_pad(PadButton::South);

pub const BINDINGS: &[Binding<Command>] = &[
    Control::new(&[MORE, FEWER], "more, fewer balls").hinted("count").does(&[Command::MoreBalls, Command::FewerBalls]),
    Control::new(&[RESET], "reset the balls").hinted("reset").does(&[Command::Reset]),
    Control::new(&[TOGGLE_WALL], "raise, lower the wall").hinted("wall").does(&[Command::ToggleWall]),
    Control::new(&[TOGGLE_COLLISION], "naive or swept collision")
        .hinted("naive/swept")
        .does(&[Command::ToggleCollision]),
];

pub struct SwarmScreen {
    swarm: Swarm,
    recorder: OpenEndedRecorder,
    costs: Costs,
}

impl SwarmScreen {
    pub fn new(file: Option<RecordFile>, services: &Services) -> Self {
        let swarm = Swarm::new(services.last_used.balls);
        Self { recorder: OpenEndedRecorder::new(&swarm, file), swarm, costs: Costs::default() }
    }
}

impl Screen for SwarmScreen {
    fn info(&self, _paused: bool) -> Info {
        let [step, draw] = [self.costs.stepping, self.costs.drawing].map(milliseconds);
        let status = format!("{}  step {step:.2} ms  draw {draw:.2} ms", swarm_view::balls(self.swarm.count()));
        Info {
            controls: controls_of(BINDINGS),
            more_hints: TIMING_HINTS.into(),
            status: Some(status),
            loop_keys: LoopKeys::WithTiming,
            ..Info::default()
        }
    }

    fn handle(&mut self, event: Event, _: &mut Services, frame: &mut Frame) -> Option<Transition> {
        let Event::Pressed(action) = event else { return None };
        let command = command_for(action, BINDINGS)?;
        self.swarm.apply(command);
        self.recorder.add_command(command);
        if command == Command::ToggleCollision && !self.swarm.wall {
            let (collision, wall_key) =
                (swarm_view::describe(self.swarm.collision), frame.keymap().label(&[TOGGLE_WALL]));
            frame.notify(format!("{collision}: {wall_key} raises the wall to try it on"));
        }
        Some(Transition::Stay)
    }

    fn update(&mut self, _: &mut Services, frame: &mut Frame) {
        self.costs = frame.costs();
        while let Some(step) = frame.next_step() {
            self.swarm.advance(Buttons::NONE, step.dt, &mut Vec::new());
            self.recorder.add_step(Buttons::NONE, step.dt, &self.swarm);
        }
        self.recorder.write();
    }

    fn draw(&self, canvas: &mut Canvas, _: &Services, drawing: Drawing) {
        swarm_view::draw(canvas, &self.swarm, drawing.alpha);
    }

    fn close(&mut self, services: &mut Services, _: &mut Frame) {
        self.recorder.close(&self.swarm);
        services.last_used.balls = self.swarm.count();
    }
}
