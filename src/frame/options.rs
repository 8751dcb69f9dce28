//! How the loop starts out.

use super::RenderScale;
use crate::time::{GameClock, Rate, Strategy};
use std::time::Duration;

/// How time becomes steps.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub strategy: Strategy,
    pub tick_rate: Rate,
    pub max_delta: Option<Duration>,
}

impl Timing {
    pub const DEFAULT: Self = Self {
        strategy: Strategy::Locked,
        tick_rate: Rate::from_hz(60),
        max_delta: Some(GameClock::DEFAULT_MAX_DELTA),
    };
}

#[derive(Clone, Copy, Debug)]
pub struct LoopOptions {
    pub timing: Timing,
    pub time_scale: f64,
    pub vsync: bool,
    pub low_latency: bool,
    pub render_scale: RenderScale,
    pub cap: Option<Rate>,
    pub lag: Duration,
    pub muted: bool,
    /// The app gets its keys even while Ctrl, Alt or Super is down.
    pub app_gets_chords: bool,
}

impl Default for LoopOptions {
    fn default() -> Self {
        Self {
            timing: Timing::DEFAULT,
            time_scale: 1.0,
            vsync: true,
            low_latency: true,
            render_scale: RenderScale::Auto,
            cap: None,
            lag: Duration::ZERO,
            muted: false,
            app_gets_chords: false,
        }
    }
}

/// Which library hands the pictures to the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PresenterChoice {
    /// Use pixels if it starts, and otherwise software.
    Auto,
    Pixels,
    Software,
}

impl PresenterChoice {
    pub const NAMES: [(&str, Self); 3] = [("auto", Self::Auto), ("pixels", Self::Pixels), ("software", Self::Software)];
}
