//! What a scene is, and what it may ask of the loop.

use super::notices::Notices;
use super::{Action, Control, Input, Keymap, Timing};
use crate::canvas::Canvas;
use crate::geometry::Pose;
use crate::time::GameClock;
use std::time::Duration;

/// One screen of a game. Each frame the loop calls [`frame_start`](Self::frame_start), then
/// [`step`](Self::step) any number of times, then [`draw`](Self::draw) and
/// [`frame_end`](Self::frame_end).
pub trait Scene {
    /// The scene's keys, for the hint line and the help. They win over the loop's own.
    fn controls(&self) -> &[Control] {
        &[]
    }

    /// Runs once a frame, before the steps. Single key presses belong here.
    fn frame_start(&mut self, _frame: &mut Frame) {}

    /// Advances the world by `dt`.
    fn step(&mut self, input: &Input, dt: Duration);

    /// Draws the world `alpha` of the way from before the last step (0) to after it (1).
    fn draw(&self, canvas: &mut Canvas, alpha: f64);

    /// Runs once a frame, after drawing.
    fn frame_end(&mut self, _frame: &mut Frame) {}

    /// Text for the right end of the status line.
    fn status(&self) -> String {
        String::new()
    }

    /// What the loop and the game's own scenes agree on beyond that. It may change in any release.
    #[doc(hidden)]
    fn outlook(&self, _alpha: f64) -> Outlook {
        Outlook::default()
    }

    /// Runs when the player goes to another scene, or quits. It may change in any release.
    #[doc(hidden)]
    fn leave(&mut self) -> anyhow::Result<()> {
        Ok(())
    }
}

/// What the loop needs to know about a scene.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outlook {
    /// The ship as drawn.
    pub ship: Option<Pose>,
    /// The timing that the scene must run under, whatever the player chose.
    pub pinned: Option<Timing>,
    /// A run is under way that a slip of the finger must not spoil.
    pub guarded: bool,
    /// What to trace, for a scene that steps by a clock of its own.
    pub own_time: Option<OwnTime>,
}

#[derive(Clone, Copy, Debug)]
pub struct OwnTime {
    pub shown: Duration,
    pub steps: u64,
}

/// What the parts of a frame cost lately.
#[derive(Clone, Copy, Debug, Default)]
pub struct Costs {
    pub stepping: Duration,
    pub drawing: Duration,
}

/// The frame in progress.
pub struct Frame<'a> {
    pub(super) pressed: &'a [Action],
    pub(super) clock: &'a mut GameClock,
    pub(super) notices: &'a mut Notices,
    pub(super) single_steps: u32,
    pub(super) steps: u64,
    pub(super) costs: Costs,
    pub(super) muted: bool,
    pub(super) keymap: &'a Keymap,
    pub(super) failure: &'a mut Option<anyhow::Error>,
}

impl Frame<'_> {
    /// Whether the action's key went down since the previous frame.
    pub fn pressed(&self, action: Action) -> bool {
        self.pressed.contains(&action)
    }

    /// The loop's clock, for real time, game time and the frame's time.
    pub fn clock(&self) -> &GameClock {
        self.clock
    }

    /// How many steps this frame has run so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Shows a message for a moment.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.notices.post(text.into());
    }

    /// The scene's actions whose keys went down, in order.
    pub(crate) fn presses(&self) -> impl Iterator<Item = Action> + use<> {
        Vec::from(self.pressed).into_iter()
    }

    /// Shows a message for longer, and logs it.
    pub(crate) fn warn(&mut self, text: String) {
        self.notices.warn(text);
    }

    /// Says that a key was ignored to protect a run.
    pub(crate) fn ask_for_pause(&mut self) {
        self.notices.ask_for_pause(self.keymap);
    }

    pub(crate) fn resume(&mut self) {
        self.clock.set_paused(false);
    }

    /// An error ends the program with that error.
    pub(crate) fn require(&mut self, result: anyhow::Result<()>) {
        *self.failure = self.failure.take().or(result.err());
    }

    pub(crate) fn muted(&self) -> bool {
        self.muted
    }

    pub(crate) fn single_steps(&self) -> u32 {
        self.single_steps
    }

    pub(crate) fn costs(&self) -> Costs {
        self.costs
    }

    /// How far game time moves in this frame, single steps included.
    pub(crate) fn game_delta(&self) -> Duration {
        self.clock.game_delta() + self.clock.tick_rate().period() * self.single_steps
    }
}
