//! The display's refreshes, as the ends of waits for an image show them. Times are in seconds.

/// The share of a period by which a wait may end before or after the refresh that is expected.
const TOLERANCE: f64 = 0.25;
/// This many even waits in a row are no chance: a display paces the frames.
const WAITS_TO_BELIEVE: u32 = 12;

#[derive(Clone, Copy, Debug)]
pub struct Refreshes {
    first: f64,
    /// The one that freed the newest frame's image. It came `count` refreshes after the first.
    pub latest: f64,
    pub count: u32,
    pub period: f64,
    /// The newest frame did not show its refresh.
    is_guess: bool,
}

impl Refreshes {
    /// What is known after one more frame, whose wait ended at the time `seen` if it had one.
    pub fn measured(known: Option<Self>, seen: Option<f64>) -> Option<Self> {
        match (known.map(Self::next), seen) {
            // One wait alone gives no period, so the second may end at any time.
            (Some(expected), Some(seen)) if expected.count == 1 || expected.is_near_latest(seen) => {
                Some(expected.corrected(seen, 1.0))
            }
            // On a busy machine a thread now and then wakes late. Only a second stray in a row counts.
            (Some(expected), _) if expected.is_believed() && !expected.is_guess => {
                Some(Self { is_guess: true, ..expected })
            }
            (_, Some(seen)) => Some(Self { first: seen, latest: seen, count: 0, period: 0.0, is_guess: false }),
            (_, None) => None,
        }
    }

    pub fn is_believed(&self) -> bool {
        self.count >= WAITS_TO_BELIEVE
    }

    pub fn next(self) -> Self {
        Self { latest: self.latest + self.period, count: self.count.saturating_add(1), ..self }
    }

    pub fn is_near_latest(self, time: f64) -> bool {
        (time - self.latest).abs() < self.period * TOLERANCE
    }

    /// Moves the latest refresh by the share `gain` of the way to when it was `seen`.
    pub fn corrected(self, seen: f64, gain: f64) -> Self {
        let latest = self.latest + gain * (seen - self.latest);
        Self { latest, period: (seen - self.first) / f64::from(self.count), is_guess: false, ..self }
    }

    /// How many periods after the latest refresh `time` is.
    pub fn periods_until(self, time: f64) -> f64 {
        (time - self.latest) / self.period
    }
}
