//! A straight line fitted through frame start times: the display's grid, if there is one.

/// The fit is least squares up to this many frames, and from then on forgets at that pace.
const MEMORY: f64 = 1024.0;
/// The memory of the averages that judge the fit, in frames.
const JUDGING: f64 = 64.0;
/// Frames off the grid that end it. Each is forgiven over `JUDGING` frames.
const STRIKES: f64 = 6.0;
/// A frame this many periods late is a stall, which costs the phase but not the period.
const STALL: f64 = 4.0;
/// A grid is tight while frames keep within this share of a period of it, on average.
const TIGHT: f64 = 0.25;

/// All times are in seconds, and relative to the newest frame, so nothing is summed for long.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub period: f64,
    /// How long after its grid point the newest frame started.
    pub late: f64,
    pub frames: f64,
    /// The frames since the phase was last taken anew.
    frames_in_phase: f64,
    /// Whole periods in `late`: a missed refresh, or only a frame that started very late.
    owed: f64,
    /// The mean distance of frames from the line.
    spread: f64,
    /// The same with its sign, over fewer frames.
    bias: f64,
    /// The mean distance of deltas from the period.
    pub noise: f64,
    strikes: f64,
}

impl Grid {
    /// The line through two frames `delta` apart.
    pub fn new(delta: f64) -> Self {
        Self {
            period: delta,
            late: 0.0,
            frames: 2.0,
            frames_in_phase: f64::INFINITY,
            owed: 0.0,
            spread: 0.0,
            bias: 0.0,
            noise: 0.0,
            strikes: 0.0,
        }
    }

    /// Fits the next frame, and gives how many refreshes it missed; `None` if this is no grid.
    pub fn fit(&mut self, delta: f64) -> Option<f64> {
        if self.frames >= JUDGING && delta > (STALL + 0.5) * self.period {
            return self.take_phase_anew(delta);
        }
        self.late += delta - self.period;
        // A young line is itself unsure, so it takes more to call a frame off the grid.
        let gate = (self.spread * (1.5 + 10.0 / self.frames.sqrt())).max(self.period / 2.0);
        let on_grid = self.late.abs() < gate || (self.frames < 5.0 && self.late.abs() < 2.0 * self.period);
        let slip = if on_grid { 0.0 } else { (self.late / self.period).round() };
        let residual = self.late - slip * self.period;

        // A refresh was missed only if the next frame is as late. Just one period may wait to see.
        let missed = slip.min(self.owed).max(slip - 1.0).max(0.0);
        let strike = match (slip - self.owed, missed) {
            (..0.0, _) => 1.0,
            (_, 1.0..) => 0.25,
            _ => 0.0,
        };
        self.strikes += strike * (-slip).max(1.0) - self.strikes / JUDGING;
        self.owed = (slip - missed).max(0.0);
        self.late -= missed * self.period;

        let weight = 1.0 / (self.frames - 1.0).min(JUDGING);
        self.spread += (residual.abs() - self.spread) * weight;
        self.bias += (residual - self.bias) / 16.0;
        self.noise += ((delta - self.period).abs().min(self.period / 2.0) - self.noise) * weight;

        // An alpha-beta filter. With these gains it is the least-squares line through n frames.
        self.frames += 1.0;
        let n = self.frames.min(MEMORY);
        self.frames_in_phase += 1.0;
        self.late -= residual * (2.0 * (2.0 * n - 1.0) / (n * (n + 1.0))).max(self.frames_in_phase.recip());
        self.period += residual * 6.0 / (n * (n + 1.0));

        self.holds().then_some(missed)
    }

    /// The frame after a stall is taken to be on the grid, and the next ones correct that.
    fn take_phase_anew(&mut self, stall: f64) -> Option<f64> {
        (self.late, self.owed, self.frames_in_phase) = (0.0, 0.0, 1.0);
        // One stall after another is a slower frame rate.
        self.strikes += 1.0;
        self.holds().then_some(stall / self.period - 1.0)
    }

    /// Whether it is worth following: frames keep near it, and seldom miss.
    pub fn is_tight(&self) -> bool {
        self.spread < TIGHT * self.period && self.strikes < STRIKES / 3.0
    }

    /// Jitter around a grid stays near it. Free-running frames wander off, much further than any
    /// one delta strays; and frames with no order at all fill the whole period.
    fn holds(&self) -> bool {
        let wanders = self.spread > 4.0 * self.noise + 0.01 * self.period
            || self.bias.abs() > (3.0 * self.noise + 0.05 * self.period).min(0.3 * self.period);
        let scattered = self.frames > 16.0 && self.spread > 0.35 * self.period;
        self.period > 0.0 && self.strikes < STRIKES && !wanders && !scattered
    }
}
