//! Notices a new frame rate within a few frames. The grid and the means are built to ride out jitter
//! and single misses, and so would take dozens.

/// The deltas that are kept. If they are steady, their mean is the frame rate's period.
pub(super) const FRAMES: usize = 4;

/// The newest `frames` deltas show a change if each is within one share of their mean, and that mean
/// is another share of itself from the step that the clock would take.
struct Test {
    frames: usize,
    steady_within: f64,
    differs_by: f64,
}

const SURE: Test = Test { frames: FRAMES, steady_within: 0.2, differs_by: 0.105 };
/// Fewer frames must be much clearer.
const LIKELY: Test = Test { frames: 2, steady_within: 0.05, differs_by: 0.3 };
/// A change must also be this many times the usual jitter, and more if it rests on fewer frames.
const ABOVE_JITTER: f64 = 1.5;
/// Frames that are more unsteady than this have no rate, and a few of them agree only by chance.
const MOST_UNSTEADINESS: f64 = 0.25;
/// The memory of both of those measures, in frames.
const MEMORY: f64 = 32.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    /// The last two frames had this period. They may yet prove to be a short burst of missed refreshes.
    Likely(f64),
    Sure(f64),
}

/// All times are in seconds.
#[derive(Clone, Debug, Default)]
pub(super) struct ChangeDetector {
    /// The newest first.
    deltas: [f64; FRAMES],
    /// The mean leap from one delta to the next. A large one counts for little, since it may be the change itself.
    jitter: f64,
    /// The mean leap as a share of the longer delta.
    unsteadiness: f64,
    frames: f64,
}

impl ChangeDetector {
    pub fn add(&mut self, delta: f64) {
        let (shorter, longer) = (delta.min(self.deltas[0]), delta.max(self.deltas[0]));
        let leap = longer - shorter;
        self.frames += 1.0;
        self.jitter += (leap.min(3.0 * self.jitter + 0.05 * shorter) - self.jitter) / self.frames.min(MEMORY);
        self.unsteadiness += (leap / longer.max(f64::MIN_POSITIVE) - self.unsteadiness) / MEMORY;
        self.deltas.rotate_right(1);
        self.deltas[0] = delta;
    }

    pub fn is_steady(&self) -> bool {
        self.steady_mean(&SURE).is_some()
    }

    /// `step` is what the clock would step by.
    pub fn change_from(&self, step: f64) -> Option<Change> {
        let new_period = |test: &Test| {
            let mean = self.steady_mean(test)?;
            let within_jitter = ABOVE_JITTER * self.jitter * (FRAMES / test.frames) as f64;
            ((mean - step).abs() > within_jitter.max(test.differs_by * mean)).then_some(mean)
        };
        new_period(&SURE).map(Change::Sure).or_else(|| new_period(&LIKELY).map(Change::Likely))
    }

    fn steady_mean(&self, test: &Test) -> Option<f64> {
        let deltas = &self.deltas[..test.frames];
        let mean = deltas.iter().sum::<f64>() / test.frames as f64;
        let is_steady = deltas.iter().all(|delta| (delta - mean).abs() < test.steady_within * mean);
        (is_steady && self.unsteadiness < MOST_UNSTEADINESS).then_some(mean)
    }
}
