//! The swarm: timing under load, and tunnelling.

use super::{SWARM, Shared};
use crate::canvas::{Canvas, Color, Discs};
use crate::files::replay::{Recorded, ReplayFile};
use crate::frame::{
    Action, Control, Costs, Drawing, Frame, Input, Key, Keymap, Needs, PadButton, Request, Screen, hud,
};
use crate::geometry::FIELD;
use crate::world::swarm::{Collision, KINDS, Swarm, WALL};
use crate::world::{Buttons, Command};
use glam::DVec2;
use std::rc::Rc;
use std::time::Duration;

const MORE: Action = Action::new("more-balls", Key::Up).on_pad(PadButton::Up);
const FEWER: Action = Action::new("fewer-balls", Key::Down).on_pad(PadButton::Down);
const RESET: Action = Action::new("reset-balls", Key::A).on_pad(PadButton::North);
const TOGGLE_WALL: Action = Action::new("wall", Key::Tab).on_pad(PadButton::West);
const TOGGLE_COLLISION: Action = Action::new("collision", Key::Enter).on_pad(PadButton::South);

pub const CONTROLS: &[Control] = &[
    Control::new(&[MORE, FEWER], "more, fewer balls").hinted("count"),
    Control::new(&[RESET], "reset the balls").hinted("reset"),
    Control::new(&[TOGGLE_WALL], "raise, lower the wall").hinted("wall"),
    Control::new(&[TOGGLE_COLLISION], "naive or swept collision").hinted("naive/swept"),
];

const COLORS: [Color; KINDS] =
    [Color::CYAN, Color::AMBER, Color::RED, Color::GREEN, Color::VIOLET, Color::rgb(70, 110, 255)];

pub struct SwarmScreen {
    shared: Rc<Shared>,
    swarm: Recorded<Swarm>,
    costs: Costs,
}

impl SwarmScreen {
    pub fn new(shared: Rc<Shared>, file: Option<ReplayFile>) -> Self {
        Self { swarm: Recorded::endless(Swarm::new(shared.balls.get()), file), costs: Costs::default(), shared }
    }
}

impl Screen for SwarmScreen {
    fn controls(&self, _paused: bool) -> &[Control] {
        CONTROLS
    }

    fn needs(&self) -> Needs {
        Needs { scene: Some(SWARM), ..Needs::default() }
    }

    fn press(&mut self, action: Action, frame: &mut Frame) -> Request {
        self.swarm.apply(match action {
            MORE => Command::MoreBalls,
            FEWER => Command::FewerBalls,
            TOGGLE_WALL => Command::ToggleWall,
            TOGGLE_COLLISION => Command::ToggleCollision,
            _ => Command::Reset,
        });
        if action == TOGGLE_COLLISION && !self.swarm.wall {
            let wall_key = frame.keymap().label(&[TOGGLE_WALL]);
            frame.notify(format!("{}: {wall_key} raises the wall to try it on", describe(self.swarm.collision)));
        }
        Request::Stay
    }

    fn frame_start(&mut self, frame: &mut Frame) {
        self.costs = frame.costs();
    }

    fn step(&mut self, _: &Input, dt: Duration) {
        self.swarm.step(Buttons::NONE, dt, &mut Vec::new());
    }

    fn draw(&self, canvas: &mut Canvas, drawing: Drawing) {
        draw(canvas, &self.swarm, drawing.alpha);
    }

    fn frame_end(&mut self, frame: &mut Frame) -> Request {
        frame.require(self.swarm.flush());
        Request::Stay
    }

    fn close(&mut self) -> anyhow::Result<()> {
        self.shared.balls.set(self.swarm.count());
        self.swarm.close()
    }

    fn status(&self, _: &Keymap) -> String {
        let [step, draw] = [self.costs.stepping, self.costs.drawing].map(|cost| cost.as_secs_f64() * 1e3);
        format!("{}  step {step:.2} ms  draw {draw:.2} ms", balls(self.swarm.count()))
    }
}

pub fn draw(canvas: &mut Canvas, swarm: &Swarm, alpha: f64) {
    canvas.discs(Discs {
        from: [&swarm.x.previous, &swarm.y.previous],
        to: [&swarm.x.position, &swarm.y.position],
        alpha: alpha as f32,
        radius: swarm.radius.into(),
        colors: &COLORS,
    });
    if swarm.wall {
        canvas.rect(WALL.a - DVec2::X * WALL.radius, DVec2::new(2.0 * WALL.radius, FIELD.y), Color::INK);
    }
    canvas.fix_to_screen();
    hud::draw_bands(canvas);
    if swarm.wall {
        let color = if swarm.leaked == 0 { Color::GREEN } else { Color::RED };
        let counter = format!("{}: {} got through", describe(swarm.collision), balls(swarm.leaked));
        hud::draw_label(canvas, &counter, 100.0, color, 1.0);
    }
}

fn describe(collision: Collision) -> &'static str {
    match collision {
        Collision::Naive => "Naive overlap test",
        Collision::Swept => "Swept collision",
    }
}

/// Such as "2,000 balls".
fn balls(count: usize) -> String {
    format!("{} ball{}", crate::ui::look::with_commas(count as u64), if count == 1 { "" } else { "s" })
}
