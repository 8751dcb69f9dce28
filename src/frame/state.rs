//! The loop's state, and the frame in progress as an app sees it.

use super::input::{HeldKeys, KeyOrButton};
use super::overlay::{Camera, Overlay};
use super::pacing::Pacing;
use super::pacing::render_scale::ScaleChooser;
use super::{Action, HostRequests, Input, Key, Keymap, LoopOptions, Notices, Timing};
use crate::geometry::Pose;
use crate::time::GameClock;
use glam::DVec2;
use std::time::Duration;

/// The most time that a frame spends on steps when the simulation cannot keep up, so that keys are still answered.
pub(super) const STEP_BUDGET: Duration = Duration::from_millis(100);

/// What the parts of a frame cost lately.
#[derive(Clone, Copy, Debug, Default)]
pub struct Costs {
    pub stepping: Duration,
    pub drawing: Duration,
}

impl Costs {
    pub(super) fn add_frame(&mut self, stepping: Duration, drawing: Duration) {
        /// A mean over about this many frames changes slowly enough to be read.
        const FRAMES: u32 = 16;
        self.stepping = (self.stepping * (FRAMES - 1) + stepping) / FRAMES;
        self.drawing = (self.drawing * (FRAMES - 1) + drawing) / FRAMES;
    }
}

/// What has happened in this frame so far.
#[derive(Default)]
pub(super) struct ThisFrame {
    pub pressed: Vec<Action>,
    pub single_steps: u32,
    pub uses_key_timestamps: bool,
    pub steps: u64,
    /// The stopwatch's reading when the steps began, and the real time that they have taken.
    steps_began: Option<Duration>,
    pub stepping: Duration,
    /// The game time that the steps have covered.
    simulated: Duration,
    has_no_more_steps: bool,
    /// Steps were given up, because they cost more than they simulate.
    overloaded: bool,
    pub host_requests: HostRequests,
}

/// What the app has said about the newest picture.
#[derive(Default)]
pub(super) struct Showing {
    pub ship: Option<Pose>,
    pub own_time: Option<OwnTime>,
    pub is_still: bool,
    pub is_busy: bool,
}

/// What the trace records for a screen that steps by a clock of its own, such as the replay viewer.
#[derive(Clone, Copy, Debug)]
pub struct OwnTime {
    pub moment: Duration,
    pub steps_in_frame: u64,
}

/// The pointer, while its button is down.
#[derive(Clone, Copy)]
pub(super) struct Drag {
    pub at: DVec2,
    /// The app had no use for the click, so the drag moves the camera.
    pub pans: bool,
}

/// A key that is held in a menu.
#[derive(Clone, Copy)]
pub(super) struct Repeat {
    pub key: KeyOrButton,
    pub next_press: Duration,
}

pub(super) struct LoopState {
    /// When the frame started.
    pub now: Duration,
    /// What the player chose; a screen may need something else.
    pub timing: Timing,
    pub time_scale: f64,
    pub clock: GameClock,
    pub pacing: Pacing,
    pub scale_chooser: ScaleChooser,
    pub keymap: Keymap,
    pub keys: HeldKeys,
    pub options: LoopOptions,
    pub repeat: Option<Repeat>,
    pub drag: Option<Drag>,
    pub overlay: Overlay,
    pub costs: Costs,
    pub muted: bool,
    pub failure: Option<anyhow::Error>,
    pub this_frame: ThisFrame,
    pub showing: Showing,
}

impl LoopState {
    pub fn new(options: LoopOptions, keymap: Keymap) -> Self {
        Self {
            now: Duration::ZERO,
            timing: options.timing,
            time_scale: options.time_scale,
            clock: GameClock::new(options.timing.strategy, options.timing.tick_rate),
            pacing: Pacing::new(&options),
            scale_chooser: ScaleChooser::new(options.render_scale),
            keymap,
            keys: HeldKeys::default(),
            repeat: None,
            drag: None,
            overlay: Overlay::default(),
            costs: Costs::default(),
            muted: options.muted,
            failure: None,
            this_frame: ThisFrame::default(),
            showing: Showing::default(),
            options,
        }
    }

    /// Undoes what the timing keys have done to the speed of the game, for a screen that lacks those keys.
    pub fn end_timing_experiments(&mut self) {
        self.time_scale = self.options.time_scale;
        self.pacing.restore(self.options.cap, self.options.lag);
    }

    pub fn set_paused(&mut self, paused: bool) {
        // Taps during a pause are for a single step, not for play after it.
        if self.clock.is_paused() && !paused {
            self.keys.forget_taps();
        }
        self.clock.set_paused(paused);
    }
}

pub(crate) struct Step<'a> {
    pub input: Input<'a>,
    pub dt: Duration,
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
        self.state.this_frame.host_requests.quit = true;
    }

    /// Shows a message for a moment.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.notices().post(text.into());
    }

    /// The next step that is due in this frame, with the keys that act on it.
    pub(crate) fn next_step(&mut self) -> Option<Step<'_>> {
        if self.state.this_frame.has_no_more_steps {
            return None;
        }
        self.drop_steps_if_overloaded();
        let LoopState { clock, keys, keymap, this_frame, now, .. } = &mut *self.state;
        let Some(dt) = clock.next_step() else {
            this_frame.has_no_more_steps = true;
            return None;
        };
        this_frame.steps += 1;
        this_frame.simulated += dt;
        // The steps simulate up to the frame's start. So in real time, this step ends at that start minus the time that
        // is still to be simulated.
        let end_in_real_time = now.saturating_sub(clock.time_to_step().div_f64(clock.scale()));
        let uses_key_timestamps = this_frame.uses_key_timestamps && !clock.is_paused();
        Some(Step { input: keys.take(if uses_key_timestamps { end_in_real_time } else { Duration::MAX }, keymap), dt })
    }

    /// If steps take longer than the time that they cover, each frame has more to catch up on than
    /// the last: the spiral of death. The game slows down instead.
    fn drop_steps_if_overloaded(&mut self) {
        let stopwatch = self.stopwatch();
        let LoopState { clock, this_frame, overlay, now, .. } = &mut *self.state;
        let spent = stopwatch.saturating_sub(*this_frame.steps_began.get_or_insert(stopwatch));
        this_frame.stepping = spent;
        if spent > STEP_BUDGET && spent.mul_f64(clock.scale()) > this_frame.simulated {
            let dropped_before = clock.ledger().dropped;
            clock.drop_backlog();
            this_frame.overloaded |= clock.ledger().dropped > dropped_before;
            overlay.show_overload(*now + spent);
        }
    }

    /// Says where the ship is drawn, for the trace, the zoom keys and the timing panel.
    pub(crate) fn report_ship(&mut self, ship: Pose) {
        self.state.showing.ship = Some(ship);
    }

    pub(crate) fn report_own_time(&mut self, own_time: OwnTime) {
        self.state.showing.own_time = Some(own_time);
    }

    /// Says that nothing moves until an event comes, so that the host may sleep.
    pub(crate) fn report_still(&mut self) {
        self.state.showing.is_still = true;
    }

    /// Says that there is work which needs more frames, even in a pause.
    pub(crate) fn report_busy(&mut self) {
        self.state.showing.is_busy = true;
    }

    pub(crate) fn set_paused(&mut self, paused: bool) {
        self.state.set_paused(paused);
    }

    /// Nothing that was meant for one screen or attempt may reach the next: no tap, zoom or pause.
    pub(crate) fn start_afresh(&mut self) {
        self.state.keys.forget_taps();
        (self.state.repeat, self.state.drag) = (None, None);
        self.reset_camera();
        self.set_paused(false);
    }

    /// Another screen has come into sight. `opened` is the game time at which it was first shown.
    pub(crate) fn change_screen(&mut self, opened: Duration) {
        self.start_afresh();
        self.state.overlay.notices.leave_screen();
        self.state.overlay.screen_opened = opened;
    }

    pub(crate) fn reset_camera(&mut self) {
        self.state.overlay.camera = Camera::default();
    }

    pub(crate) fn close_help(&mut self) {
        self.state.overlay.shows_help = false;
    }

    pub(crate) fn notices(&mut self) -> &mut Notices {
        &mut self.state.overlay.notices
    }

    /// Ends the program with this error, or with an earlier one.
    pub(crate) fn fail(&mut self, error: anyhow::Error) {
        self.state.failure.get_or_insert(error);
    }

    /// When the frame started, in real time.
    pub(crate) fn now(&self) -> Duration {
        self.state.now
    }

    /// A clock to spread long work over frames with. Headless, it stands still within a frame.
    pub(crate) fn stopwatch(&self) -> Duration {
        (self.stopwatch)()
    }

    pub(crate) fn keymap(&self) -> &Keymap {
        &self.state.keymap
    }

    /// What is known of the keyboard's layout, and of the device in use, stays.
    pub(crate) fn set_keymap(&mut self, mut keymap: Keymap) {
        let old = std::mem::take(&mut self.state.keymap);
        (keymap.labels, keymap.uses_gamepad) = (old.labels, old.uses_gamepad);
        self.state.keymap = keymap;
    }

    pub(crate) fn is_down(&self, key: Key) -> bool {
        self.state.keys.held.contains(key)
    }

    pub(crate) fn is_held(&self, action: Action) -> bool {
        self.state.keymap.is_among(action, self.state.keys.held)
    }

    pub(crate) fn muted(&self) -> bool {
        self.state.muted
    }

    pub(crate) fn has_toggled_fullscreen(&self) -> bool {
        self.state.this_frame.host_requests.toggle_fullscreen
    }

    pub(crate) fn vsync(&self) -> bool {
        self.state.pacing.vsync
    }

    /// Whether the window will be fullscreen after this frame.
    pub(crate) fn fullscreen(&self) -> bool {
        self.state.pacing.display().fullscreen ^ self.state.this_frame.host_requests.toggle_fullscreen
    }

    pub(crate) fn set_switches(&mut self, vsync: bool, fullscreen: bool, muted: bool) {
        (self.state.pacing.vsync, self.state.muted) = (vsync, muted);
        self.state.this_frame.host_requests.toggle_fullscreen ^= fullscreen != self.fullscreen();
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
