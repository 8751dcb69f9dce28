//! What the run screen asks of each kind of run.

use super::commands::Command;
use crate::canvas::Canvas;
use crate::files::replay::{RecordedRun, Recording};
use crate::frame::{Action, Binding, Control, Drawing, Frame};
use crate::geometry::FIELD;
use crate::screens::{Choice, ReplaySource, Transition};
use crate::services::Services;
use crate::services::fair_play::FairPlay;
use crate::time::Rate;
use crate::ui::Palette;
use crate::ui::effects::Effects;
use crate::ui::look::Disc;
use crate::ui::menu::Button;
use crate::world::{Buttons, Ship, Simulation, WorldEvent};
use glam::DVec2;
use std::ops::Range;
use std::time::Duration;

/// Nothing moves before a run's first key, so the frames and the music stop after this long. Until
/// then they go on, so that a quick retry finds the loop still in step with the display.
const START_STAYS_AWAKE: Duration = Duration::from_secs(4);

/// One attempt at one kind of run: its world, its view, and what it means for the records.
pub trait Run: Sized {
    type World: Simulation;
    /// What its own keys and buttons do.
    type Command: Copy + 'static;

    /// In the names of saved files.
    const NAME: &'static str;
    const REPLAY_SOURCE: ReplaySource;
    const BINDINGS: &'static [Binding<Command<Self::Command>>];
    /// Its own keys that would throw the run away by a slip of the finger.
    const NEEDS_A_PAUSE: &'static [Action];
    /// The buttons that its world has no use for.
    const UNUSED_BUTTONS: Buttons;
    /// Whether a key counts from the tick at which it arrived, and not from its frame's first.
    const TIMES_KEYS: bool = false;

    /// Whether its charge can run out before its end.
    const CAN_FAIL: bool = false;

    fn world(&self) -> &Self::World;
    fn world_mut(&mut self) -> &mut Self::World;
    fn ship(&self) -> &Ship;
    fn tick_rate(&self) -> Rate;
    fn palette(&self) -> Palette;
    fn controls(&self, phase: Phase, paused: bool) -> Vec<Control>;
    /// Where its music is, for counting in.
    fn beat(&self) -> Beat;
    /// The ship, and then what it is flying for, as they lie on the screen.
    fn in_sight(&self) -> Vec<Disc>;
    /// What it adds to the pause menu.
    fn pause_buttons(&self) -> Vec<Button<Command<Self::Command>>> {
        Vec::new()
    }
    /// The share of the full speed, if the player has asked to practise.
    fn practice_speed(&self) -> Option<f64> {
        None
    }

    /// False during the lead-in before the first wall, in which pauses are free.
    fn has_met_a_wall(&self) -> bool {
        true
    }

    /// The twist keys that `auto-twist` holds in the next step.
    fn twists(&mut self, services: &Services) -> Buttons;
    /// False if the ship should stay where it is at first, whatever key has started the run.
    fn starts_by_steering(&self) -> bool {
        true
    }
    /// The ship's, in units a second.
    fn speed(&self) -> f64 {
        Ship::DEFAULT_SPEED
    }
    /// The nearest point that the ship can get to, to the one that its picture shows at this place of the field.
    fn in_world(&self, on_field: DVec2) -> DVec2 {
        on_field.clamp(DVec2::ZERO, FIELD)
    }
    /// Whether it has gone badly, now that it is over or given up. `None` if it is too soon to say.
    fn has_gone_badly(&self, services: &Services) -> Option<bool>;

    /// The end of the hint line, if Escape is to leave the run at once. Otherwise it first pauses.
    fn hints_for_leaving(&self) -> Option<&'static [Control]> {
        None
    }

    /// Whether keys that are down when it opens must be pressed again to start the run.
    fn ignores_held_keys(&self) -> bool;

    /// A new attempt at the same thing.
    fn again(&self, services: &mut Services) -> Self;

    fn obey(&mut self, command: Self::Command, services: &mut Services, frame: &mut Frame) -> Outcome<Self>;

    fn command_for_choice(choice: Choice) -> Option<Command<Self::Command>>;

    fn after_step(&mut self, events: &[WorldEvent], effects: &mut Effects, services: &mut Services);

    /// Runs once a frame, after the steps.
    fn update(&mut self, attempt: &mut Attempt, services: &mut Services, frame: &Frame);

    /// A new attempt, if what this one was built from has changed.
    fn reloaded(&self, services: &mut Services) -> Option<Self>;

    /// The run is over. `counts` is missing if it was practice. Gives the buttons under the result.
    fn finish(
        &mut self,
        counts: Option<&RecordedRun>,
        effects: &mut Effects,
        services: &mut Services,
    ) -> Vec<Button<Command<Self::Command>>>;

    /// The player leaves the run before its end.
    fn give_up(&mut self, _attempt: &mut Attempt, _services: &mut Services, _frame: &mut Frame) {}

    /// The world, its hints and the top line. What is drawn afterwards is fixed to the screen.
    fn draw(&self, canvas: &mut Canvas, attempt: &Attempt, services: &Services, drawing: Drawing);

    /// Where `draw` puts the words that are shown before the start.
    fn heights_of_welcome(&self) -> Range<f64>;

    fn draw_result(&self, canvas: &mut Canvas, attempt: &Attempt, services: &Services);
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
