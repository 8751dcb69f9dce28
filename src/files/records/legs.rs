//! The best time on each leg of a course, over all runs. The file has a heading, and then a leg's
//! nanoseconds on each line.

use crate::files::write;
use anyhow::Result;
use std::path::Path;
use std::time::Duration;

const HEADING: &str = "deltaship legs 1";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BestLegs(pub Vec<Duration>);

impl BestLegs {
    /// Keeps the better of each leg. Legs that are not as many as `legs` were of something else, and go.
    pub fn merge(&mut self, legs: &[Duration]) {
        if self.0.len() == legs.len() {
            self.0.iter_mut().zip(legs).for_each(|(best, leg)| *best = (*best).min(*leg));
        } else if !legs.is_empty() {
            self.0 = legs.into();
        }
    }

    /// `None` for a file that this version cannot read, which is then left alone.
    pub(super) fn read(path: &Path) -> Option<Self> {
        if !path.exists() {
            return Some(Self::default());
        }
        let text = std::fs::read_to_string(path).ok()?;
        let legs = text.strip_prefix(HEADING)?.strip_prefix(['\n', '\r'])?.split_whitespace();
        legs.map(|nanos| nanos.parse().ok().map(Duration::from_nanos)).collect::<Option<_>>().map(Self)
    }

    pub(super) fn write(&self, path: &Path) -> Result<()> {
        let lines: String = self.0.iter().map(|leg| format!("{}\n", leg.as_nanos())).collect();
        write::replace(path, format!("{HEADING}\n{lines}").as_bytes())
    }
}
