//! Statistics of recent frames.

use std::collections::VecDeque;
use std::time::Duration;

/// The 99th percentile by nearest rank, or the default of none. It reorders `values`.
pub fn p99<T: Ord + Copy + Default>(values: &mut [T]) -> T {
    match (values.len() * 99).div_ceil(100) {
        0 => T::default(),
        rank => *values.select_nth_unstable(rank - 1).1,
    }
}

#[derive(Clone, Copy, Debug)]
pub struct FrameSample {
    pub time: Duration,
    pub steps: u64,
}

/// The last few seconds of frames, oldest first.
#[derive(Clone, Debug, Default)]
pub struct FrameLog(VecDeque<FrameSample>);

impl FrameLog {
    pub const CAPACITY: usize = 200;

    pub fn record(&mut self, sample: FrameSample) {
        if self.0.len() == Self::CAPACITY {
            self.0.pop_front();
        }
        self.0.push_back(sample);
    }

    pub fn samples(&self) -> impl ExactSizeIterator<Item = FrameSample> {
        self.0.iter().copied()
    }

    pub fn mean_fps(&self) -> f64 {
        per_second(self.0.len() as u64, self.samples().map(|sample| sample.time).sum())
    }

    pub fn p99_frame_time(&self) -> Duration {
        p99(&mut self.samples().map(|sample| sample.time).collect::<Vec<_>>())
    }

    pub fn mean_frame_time(&self) -> Duration {
        self.samples().map(|sample| sample.time).sum::<Duration>() / self.0.len().max(1) as u32
    }

    pub fn worst_frame_time(&self) -> Duration {
        self.samples().map(|sample| sample.time).max().unwrap_or_default()
    }

    /// The mean frame rate of the slowest 1% of the frames.
    pub fn one_percent_low(&self) -> f64 {
        let mut times: Vec<_> = self.samples().map(|sample| sample.time).collect();
        times.sort();
        let count = times.len().div_ceil(100);
        per_second(count as u64, times.iter().rev().take(count).sum())
    }
}

pub fn per_second(count: u64, time: Duration) -> f64 {
    if time.is_zero() { 0.0 } else { count as f64 / time.as_secs_f64() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_low_is_the_mean_rate_of_the_slowest_hundredth() {
        let mut log = FrameLog::default();
        for ms in [500; 5].into_iter().chain([10; 197]).chain([20, 40, 50]) {
            log.record(FrameSample { time: Duration::from_millis(ms), steps: 1 });
        }
        // The first five have left. Rank 198 of 200 is the 20 ms frame, and the sum is 2.08 s.
        assert_eq!([log.p99_frame_time(), log.worst_frame_time()], [20, 50].map(Duration::from_millis));
        assert!((log.one_percent_low() - 2.0 / 0.09).abs() < 1e-9);
        assert!((log.mean_fps() - 200.0 / 2.08).abs() < 1e-9);
    }
}
