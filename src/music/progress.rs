//! How far the work on a song has got, and the way to cancel it from another thread.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use anyhow::{Result, ensure};

#[derive(Debug, Default)]
pub struct Progress {
    thousandths: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// Decoding takes about this share of the time, and listening takes the rest.
    pub(super) const DECODING: f64 = 0.6;

    pub fn share_done(&self) -> f64 {
        f64::from(self.thousandths.load(Relaxed)) / 1e3
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Fails if the work has been cancelled.
    pub fn reach(&self, share: f64) -> Result<()> {
        self.thousandths.store((share * 1e3) as u32, Relaxed);
        ensure!(!self.is_cancelled.load(Relaxed), "cancelled");
        Ok(())
    }
}
