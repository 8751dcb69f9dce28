//! Predicts the next delta from running means of the last ones, for frames that lie on no grid.
//!
//! A long mean is best where deltas only jitter, and a short one where the frame rate really
//! changes. So several run side by side, and the one that has predicted best lately is used.

/// How many frames each exponential moving average remembers. The first is the last delta itself.
const MEMORIES: [f64; 4] = [1.0, 4.0, 12.0, 256.0];
const LONGEST: usize = MEMORIES.len() - 1;
/// The memory of the prediction errors, in frames.
const ERROR_MEMORY: f64 = 32.0;
/// A shorter mean must predict this many times better than the longest. A display is steadier
/// than the frame starts, so in a near tie the steadier guess is the better one.
const HANDICAP: f64 = 1.06;
/// While the means are young, the handicap is higher by this over the square of their age.
const LUCK: f64 = 100.0;
/// A delta counts as at most this many usual ones, so that a spike does not linger in the means.
const CLIP: f64 = 3.0;
/// A program's first frames can take any time. Within `FIRST_FRAMES`, the means start anew whenever
/// a delta is not within `AGREEMENT` times of them, until `SETTLED` deltas in a row have been.
const FIRST_FRAMES: u32 = 16;
const AGREEMENT: f64 = 2.0;
const SETTLED: f64 = 4.0;
/// A delta of more than this many usual ones is a stall, and is left out, unless there was another
/// within `STALL_MEMORY` frames.
const STALL: f64 = 4.5;
const STALL_MEMORY: u32 = 16;
/// The frame rate has changed for good once the longest mean predicts this many times worse than another.
const STALE: f64 = 3.0;

/// All times are in seconds.
#[derive(Clone, Debug, Default)]
pub(super) struct Means {
    means: [Mean; MEMORIES.len()],
    frames: u32,
    /// How many more frames the last stall is remembered for.
    stall_memory: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Mean {
    value: f64,
    /// The mean absolute error of its predictions.
    error: f64,
    frames: f64,
}

impl Means {
    pub fn prediction(&self) -> f64 {
        let longest = self.means[LONGEST];
        let best_shorter = self.means[..LONGEST].iter().min_by(|one, other| one.error.total_cmp(&other.error));
        // Over a few frames, a short mean can win by luck.
        let handicap = HANDICAP + LUCK / (longest.frames * longest.frames).max(1.0);
        best_shorter.filter(|shorter| shorter.error * handicap < longest.error).unwrap_or(&longest).value
    }

    /// A frame's usual length, on the short side.
    pub fn usual(&self) -> f64 {
        let Mean { value, frames, .. } = self.means[LONGEST];
        let confidence = frames / (frames + SETTLED);
        confidence * value.min(self.means[LONGEST - 1].value)
    }

    /// Forgets all but the last `frames`, whose mean was `period`.
    pub fn restart(&mut self, period: f64, frames: usize) {
        self.means.fill(Mean { value: period, error: 0.0, frames: frames as f64 });
    }

    pub fn add(&mut self, delta: f64) {
        self.frames = self.frames.saturating_add(1);
        let Mean { value, frames, .. } = self.means[LONGEST];
        let disagrees = delta.max(value) > AGREEMENT * delta.min(value);
        if self.frames <= FIRST_FRAMES && frames < SETTLED && disagrees {
            self.means.fill(Mean { value: delta, error: 0.0, frames: 1.0 });
            return;
        }

        let usual = self.means[LONGEST - 1].value.max(self.means[LONGEST].value);
        self.stall_memory = self.stall_memory.saturating_sub(1);
        if delta > STALL * usual && std::mem::replace(&mut self.stall_memory, STALL_MEMORY) == 0 {
            return;
        }
        let delta = if usual > 0.0 { delta.min(CLIP * usual) } else { delta };
        for (mean, memory) in self.means.iter_mut().zip(MEMORIES) {
            mean.error += ((delta - mean.value).abs().min(usual) - mean.error) / ERROR_MEMORY;
            // While it is young, this makes it the plain mean of all its frames.
            mean.frames += 1.0;
            mean.value += (delta - mean.value) / mean.frames.min(memory);
        }

        let medium = self.means[LONGEST - 1];
        if self.means[LONGEST].error > STALE * medium.error {
            self.means[LONGEST] = Mean { frames: MEMORIES[LONGEST - 1], ..medium };
        }
    }
}
