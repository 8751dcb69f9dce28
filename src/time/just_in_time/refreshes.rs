//! The display's refreshes, as the ends of waits for an image show them. Times are in seconds.

/// The share of a period by which a wait may end before or after the refresh that is expected.
const TOLERANCE: f64 = 0.25;
/// This many even waits in a row are no chance: a display paces the frames.
const WAITS_TO_BELIEVE: u32 = 12;
/// On a busy machine a thread now and then wakes late. Once believed, the refreshes outlast this many
/// such frames in a row.
const MOST_STRAYS: u32 = 3;
/// For the same reason, one wait then corrects only this share of its distance from what was expected.
const GAIN: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Refreshes {
    first: f64,
    /// The one that freed the newest frame's image. It came `count` refreshes after the first.
    pub latest: f64,
    pub count: u32,
    pub period: f64,
    /// The newest frames that did not show their refresh.
    strays: u32,
}

impl Refreshes {
    /// What is known after one more frame, whose wait ended at the time `seen` if it had one.
    pub fn measured(known: Option<Self>, seen: Option<f64>) -> Option<Self> {
        match (known.map(Self::next), seen) {
            // One wait alone gives no period, so the second may end at any time.
            (Some(expected), Some(seen)) if expected.count == 1 || expected.is_near_latest(seen) => {
                Some(expected.corrected(seen))
            }
            (Some(expected), _) if expected.is_believed() && expected.strays < MOST_STRAYS => {
                Some(Self { strays: expected.strays + 1, ..expected })
            }
            (_, Some(seen)) => Some(Self { first: seen, latest: seen, count: 0, period: 0.0, strays: 0 }),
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

    /// Moves the latest refresh toward when it was `seen`.
    pub fn corrected(self, seen: f64) -> Self {
        let gain = if self.is_believed() { GAIN } else { 1.0 };
        let latest = self.latest + gain * (seen - self.latest);
        Self { latest, period: (seen - self.first) / f64::from(self.count), strays: 0, ..self }
    }

    /// How many periods after the latest refresh `time` is.
    pub fn periods_until(self, time: f64) -> f64 {
        (time - self.latest) / self.period
    }
}
