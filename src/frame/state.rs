//! The loop's state, and the view of it that a screen gets.

use super::input::HeldKeys;
use super::overlay::camera::Camera;
use super::overlay::notices::Notices;
use super::pacing::Pacing;
use super::{Action, HostRequests, Keymap, LoopOptions, Timing};
use crate::canvas::View;
use crate::time::GameClock;
use std::time::Duration;

/// What the parts of a frame cost lately.
#[derive(Clone, Copy, Debug, Default)]
pub struct Costs {
    pub stepping: Duration,
    pub drawing: Duration,
}

/// What has happened in this frame so far.
#[derive(Default)]
pub(super) struct ThisFrame {
    pub pressed: Vec<Action>,
    pub single_steps: u32,
    pub steps: u64,
    /// Steps were given up, because they cost more than they simulate.
    pub overloaded: bool,
    pub of_host: HostRequests,
}

pub(super) struct LoopState {
    /// What the player chose; a screen may need something else.
    pub timing: Timing,
    pub clock: GameClock,
    pub pacing: Pacing,
    pub keymap: Keymap,
    pub keys: HeldKeys,
    pub camera: Camera,
    pub notices: Notices,
    pub costs: Costs,
    pub muted: bool,
    /// The player has taken a single step in this pause, and wants to see the field.
    pub stepping_by_hand: bool,
    pub failure: Option<anyhow::Error>,
    pub this_frame: ThisFrame,
}

impl LoopState {
    pub fn new(options: LoopOptions, keymap: Keymap) -> Self {
        let mut clock = GameClock::new(options.timing.strategy, options.timing.tick_rate);
        clock.set_scale(options.time_scale);
        Self {
            timing: options.timing,
            clock,
            pacing: Pacing::new(&options),
            keymap,
            keys: HeldKeys::default(),
            camera: Camera::HOME,
            notices: Notices::default(),
            costs: Costs::default(),
            muted: options.muted,
            stepping_by_hand: false,
            failure: None,
            this_frame: ThisFrame::default(),
        }
    }

    pub fn set_paused(&mut self, paused: bool) {
        // Taps during a pause are for a single step, not for play after it.
        if self.clock.is_paused() && !paused {
            self.keys.forget_taps();
        }
        self.stepping_by_hand &= paused;
        self.clock.set_paused(paused);
    }

    /// A pause menu gives way to a player who looks at the field closely.
    pub fn shows_pause_menu(&self) -> bool {
        self.clock.is_paused() && !self.stepping_by_hand && self.camera.view == View::IDENTITY
    }

    /// An error ends the program. The first one is kept.
    pub fn require(&mut self, result: anyhow::Result<()>) {
        if let Err(error) = result {
            self.failure.get_or_insert(error);
        }
    }
}

/// The frame in progress.
pub struct Frame<'a> {
    pub(super) state: &'a mut LoopState,
    pub(super) stopwatch: &'a dyn Fn() -> Duration,
}

impl Frame<'_> {
    /// Whether the action's key went down since the previous frame.
    pub fn pressed(&self, action: Action) -> bool {
        self.state.this_frame.pressed.contains(&action)
    }

    /// The loop's clock, for real time, game time and the frame's time.
    pub fn clock(&self) -> &GameClock {
        &self.state.clock
    }

    /// How many steps this frame has run so far.
    pub fn steps(&self) -> u64 {
        self.state.this_frame.steps
    }

    /// Ends the program's loop after this frame: [`run`](crate::run) returns.
    pub fn quit(&mut self) {
        self.state.this_frame.of_host.quit = true;
    }

    /// Shows a message for a moment.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.state.notices.post(text.into());
    }

    /// Shows a message for long enough to note down a path in it.
    pub(crate) fn announce(&mut self, text: String) {
        self.state.notices.announce(text);
    }

    /// Shows a message for longer, and logs it.
    pub(crate) fn warn(&mut self, text: String) {
        self.state.notices.warn(text);
    }

    /// Takes the warnings off the screen, since their cause is mended.
    pub(crate) fn withdraw_warnings(&mut self) {
        self.state.notices.withdraw_warnings();
    }

    /// An error ends the program with that error.
    pub(crate) fn require(&mut self, result: anyhow::Result<()>) {
        self.state.require(result);
    }

    /// The same, for a result that has a value.
    pub(crate) fn required<T>(&mut self, result: anyhow::Result<T>) -> Option<T> {
        result.map_err(|error| self.require(Err(error))).ok()
    }

    /// A clock to spread long work over frames with. Headless, it stands still within a frame.
    pub(crate) fn stopwatch(&self) -> Duration {
        (self.stopwatch)()
    }

    pub(crate) fn keymap(&self) -> &Keymap {
        &self.state.keymap
    }

    pub(crate) fn is_down(&self, key: super::Key) -> bool {
        self.state.keys.held.contains(key)
    }

    pub(crate) fn muted(&self) -> bool {
        self.state.muted
    }

    pub(crate) fn shows_pause_menu(&self) -> bool {
        self.state.shows_pause_menu()
    }

    pub(crate) fn vsync(&self) -> bool {
        self.state.pacing.vsync
    }

    /// Gives whether it is on now.
    pub(crate) fn toggle_vsync(&mut self) -> bool {
        self.state.pacing.vsync ^= true;
        self.vsync()
    }

    /// As it will be after this frame.
    pub(crate) fn fullscreen(&self) -> bool {
        self.state.pacing.display().fullscreen ^ self.state.this_frame.of_host.toggle_fullscreen
    }

    /// Gives whether it will be on.
    pub(crate) fn toggle_fullscreen(&mut self) -> bool {
        self.state.this_frame.of_host.toggle_fullscreen ^= true;
        self.fullscreen()
    }

    pub(crate) fn single_steps(&self) -> u32 {
        self.state.this_frame.single_steps
    }

    /// Whether this frame has given up steps, because they cost more than they simulate.
    pub(crate) fn overloaded(&self) -> bool {
        self.state.this_frame.overloaded
    }

    pub(crate) fn costs(&self) -> Costs {
        self.state.costs
    }

    /// How far game time moves in this frame, single steps included.
    pub(crate) fn game_delta(&self) -> Duration {
        self.clock().game_delta() + self.clock().tick_rate().period() * self.single_steps()
    }
}
