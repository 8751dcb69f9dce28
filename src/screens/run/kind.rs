//! What the run screen asks of each kind of run.

use super::commands::{Button, Command, Kind};
use crate::canvas::{Canvas, Color};
use crate::files::replay::{RecordedRun, Recording};
use crate::frame::Frame;
use crate::geometry::FIELD;
use crate::screens::Transition;
use crate::services::Services;
use crate::services::fair_play::FairPlay;
use crate::time::Rate;
use crate::ui::effects::Effects;
use crate::ui::look::Disc;
use crate::ui::race::camera::Sight;
use crate::ui::{Palette, Picture};
use crate::world::{Buttons, Ship, Simulation, WorldEvent};
use glam::DVec2;
use std::ops::Range;
use std::time::Duration;

/// Nothing moves before a run's first key, so the frames and the music stop after this long. Until
/// then they go on, so that a quick retry finds the loop still in step with the display.
const START_STAYS_AWAKE: Duration = Duration::from_secs(4);

/// One attempt at one kind of run: its world, its view, and what it means for the records.
pub trait Run: Sized {
    const KIND: Kind;

    fn world(&mut self) -> &mut dyn Simulation;
    fn status(&self) -> Status<'_>;
    /// The room that the ship and then its targets take in the world. The pause menu keeps clear of them.
    fn in_sight(&self) -> Vec<Disc>;
    /// The buttons that this run adds to the pause menu.
    fn pause_buttons(&self) -> Vec<Button> {
        Vec::new()
    }
    /// The twist keys that the assist `auto-twist` holds in the next step.
    fn twists(&mut self, services: &Services) -> Buttons;
    /// Whether the run has gone badly, now that it is over or given up. `None` means that it is too soon to say.
    fn has_gone_badly(&self, services: &Services) -> Option<bool>;

    fn obey(&mut self, command: Command, services: &mut Services, frame: &mut Frame) -> Outcome<Self>;
    fn after_step(&mut self, events: &[WorldEvent], effects: &mut Effects, services: &mut Services);
    /// Runs once a frame, after the steps.
    fn update(&mut self, attempt: &mut Attempt, services: &mut Services, frame: &Frame);
    /// A new attempt, if the file or the seed that this one was built from has changed.
    fn reloaded(&self, services: &mut Services) -> Option<Self>;
    /// Ends the run, and returns the buttons for its result. `counts` is the run, if it may set a record.
    fn finish(&mut self, counts: Option<&RecordedRun>, effects: &mut Effects, services: &mut Services) -> Vec<Button>;
    /// Called when the player leaves the run, which may be before its end.
    fn give_up(&mut self, _attempt: &mut Attempt, _services: &mut Services, _frame: &mut Frame) {}

    /// The words beside the score or the time in a run that is not practice, and their colour.
    fn note(&self, attempt: &Attempt, services: &Services) -> (String, Color);

    /// Draws the world, its hints and the top line, and leaves the canvas fixed to the screen.
    fn draw(&self, canvas: &mut Canvas, picture: Picture, phase: Phase, services: &Services);
    /// The heights between which `draw` puts words before the start. Notices keep clear of them.
    fn start_prompt_y_range(&self) -> Range<f64>;
    fn draw_result(&self, canvas: &mut Canvas, attempt: &Attempt, services: &Services);
}

/// What the run screen needs to know about a run at the moment.
pub struct Status<'a> {
    pub ship: &'a Ship,
    /// The ship's speed, in units a second.
    pub speed: f64,
    pub tick_rate: Rate,
    pub palette: Palette,
    /// Where the music is, for the count-in after a pause.
    pub beat: Beat,
    /// The part of the world that the screen shows, and the size of the whole.
    pub sight: Sight,
    pub world_size: DVec2,
    /// The share of the full speed, if the run is practice from its start.
    pub practice_speed: Option<f64>,
    /// Pauses are free while this is false, which is during the lead-in before the first wall.
    pub has_met_a_wall: bool,
    /// If this is false, the arrow that starts the run under `auto-twist` does not also move the ship.
    pub starts_by_steering: bool,
    /// The hint line leaves out the twists that are not among these.
    pub twists_in_use: Buttons,
    /// A larger ship is faster, which the hint line says.
    pub size_is_speed: bool,
    /// The run was started from the editor, and Escape goes straight back there.
    pub is_test_flight: bool,
}

impl<'a> Status<'a> {
    /// The status of an ordinary run in a world that is as large as the screen.
    pub fn new(ship: &'a Ship, tick_rate: Rate, palette: Palette, beat: Beat) -> Self {
        Self {
            ship,
            speed: Ship::DEFAULT_SPEED,
            tick_rate,
            palette,
            beat,
            sight: Sight { centre: FIELD / 2.0, zoom: 1.0 },
            world_size: FIELD,
            practice_speed: None,
            has_met_a_wall: true,
            starts_by_steering: true,
            twists_in_use: Buttons::TWISTS,
            size_is_speed: false,
            is_test_flight: false,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Beat {
    pub number: f64,
    pub per_second: f64,
}

pub enum Outcome<R> {
    Go(Transition),
    /// A new attempt, which takes this one's place in the file of `--record` too.
    Retry(R),
    /// An attempt at something else, which leaves what has been recorded alone.
    GoOn(R),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// The run starts with the first key.
    AtStart,
    Running,
    Over,
}

/// What every kind of run keeps about one attempt.
pub struct Attempt {
    pub phase: Phase,
    pub recording: Recording,
    pub effects: Effects,
    pub fair_play: FairPlay,
}

impl Attempt {
    /// Whether the player has yet to start, and has left it at that for a while.
    pub fn is_left_waiting(&self) -> bool {
        self.phase == Phase::AtStart && self.effects.time() >= START_STAYS_AWAKE
    }
}
