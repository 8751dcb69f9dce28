//! A platformer on `Locked`: gravity, a jump that is never lost or doubled, interpolation, and a
//! respawn that is not smeared across the screen.

use deltaship::time::{Latch, Rate, Strategy};
use deltaship::{Action, Canvas, Color, Control, DVec2, FIELD, Frame, Input, Key, RunOptions, Scene};
use std::time::Duration;

const LEFT: Action = Action::new("left", Key::Left);
const RIGHT: Action = Action::new("right", Key::Right);
const JUMP: Action = Action::new("jump", Key::Space);
const QUIT: Action = Action::new("give-up", Key::Q);
const CONTROLS: &[Control] = &[
    Control::new(&[LEFT, RIGHT], "run").hinted("run"),
    Control::new(&[JUMP], "jump").hinted("jump"),
    Control::new(&[QUIT], "quit").hinted("quit"),
];

// Units and seconds. y runs down.
const GRAVITY: f64 = 2400.0;
const JUMP_SPEED: f64 = 900.0;
const RUN_SPEED: f64 = 380.0;
const SIZE: DVec2 = DVec2::new(32.0, 44.0);
const START: DVec2 = DVec2::new(160.0, 400.0);
/// The left end of each platform's top.
const PLATFORMS: [DVec2; 4] =
    [DVec2::new(60.0, 600.0), DVec2::new(380.0, 500.0), DVec2::new(700.0, 400.0), DVec2::new(1020.0, 520.0)];
const PLATFORM_SIZE: DVec2 = DVec2::new(200.0, 16.0);

#[derive(Default)]
struct Platformer {
    /// Of the player's feet, before the last step and after it.
    previous: DVec2,
    position: DVec2,
    velocity: DVec2,
    on_ground: bool,
    jump: Latch,
    jumps: u32,
}

impl Platformer {
    fn respawn(&mut self) {
        self.position = START;
        // Otherwise the next picture would be drawn somewhere between the pit and the start.
        self.previous = START;
        self.velocity = DVec2::ZERO;
    }

    /// The top of the platform that the last step went down through, however long the step was.
    fn landing(&self) -> Option<f64> {
        let is_over = |platform: &&DVec2| {
            (-SIZE.x / 2.0..PLATFORM_SIZE.x + SIZE.x / 2.0).contains(&(self.position.x - platform.x))
        };
        let mut tops = PLATFORMS.iter().filter(is_over).map(|platform| platform.y);
        tops.find(|top| (self.previous.y..=self.position.y).contains(top))
    }
}

impl Scene for Platformer {
    fn controls(&self) -> &[Control] {
        CONTROLS
    }

    fn frame_start(&mut self, frame: &mut Frame) {
        // This frame may run no step, or several. The latch gives the press to exactly one.
        self.jump.record(frame.pressed(JUMP) && !frame.clock().is_paused());
        if frame.pressed(QUIT) {
            frame.quit();
        }
    }

    fn step(&mut self, input: &Input, dt: Duration) {
        self.previous = self.position;
        self.velocity.x = RUN_SPEED * (f64::from(input.held(RIGHT)) - f64::from(input.held(LEFT)));
        if self.jump.take() && self.on_ground {
            self.velocity.y = -JUMP_SPEED;
            self.jumps += 1;
        }
        self.velocity.y += GRAVITY * dt.as_secs_f64();
        self.position += self.velocity * dt.as_secs_f64();

        let landing = self.landing();
        self.on_ground = landing.is_some();
        if let Some(top) = landing {
            self.position.y = top;
            self.velocity.y = 0.0;
        }
        if self.position.y > FIELD.y + SIZE.y {
            self.respawn();
        }
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f64) {
        for platform in PLATFORMS {
            canvas.rect(platform, PLATFORM_SIZE, Color::GREEN);
        }
        let feet = self.previous.lerp(self.position, alpha);
        canvas.rect(feet - DVec2::new(SIZE.x / 2.0, SIZE.y), SIZE, Color::CYAN);
    }

    fn status(&self) -> String {
        format!("jumps {}", self.jumps)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let mut platformer = Platformer::default();
    platformer.respawn();
    let options =
        RunOptions::new().title("Platformer").size(960, 540).tick_rate(Rate::from_hz(120)).strategy(Strategy::Locked);
    deltaship::run_with(platformer, options)
}
