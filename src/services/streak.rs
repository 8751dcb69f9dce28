//! Counts the days in a row on which the daily challenge was played.

use std::time::Duration;

use super::jobs::Jobs;
use super::settings::{Memory, Settings};

const DAY: Duration = Duration::from_secs(24 * 3600);

/// The number of days from one date to another, both written like 2026-12-29. It is `None` if they are out of order.
fn days_between(earlier: &str, later: &str) -> Option<u64> {
    let midnight = |date: &str| humantime::parse_rfc3339(&format!("{date}T00:00:00Z")).ok();
    Some(midnight(later)?.duration_since(midnight(earlier)?).ok()?.as_secs() / DAY.as_secs())
}

/// The length of the streak. One that ended yesterday still counts, since today can continue it.
pub fn days(settings: &Settings, today: &str) -> i64 {
    let since_last = settings.recall_text(Memory::LastDaily).and_then(|last| days_between(last, today));
    let length = settings.memories.get(&Memory::DailyStreak).and_then(toml::Value::as_integer);
    length.filter(|_| matches!(since_last, Some(0 | 1))).unwrap_or(0).max(0)
}

/// Counts a run on the seed of `today`.
pub fn add_day(settings: &mut Settings, today: &str, jobs: &Jobs) {
    let length = days(settings, today).saturating_add(1);
    if settings.remember(Memory::LastDaily, today, jobs) {
        settings.remember(Memory::DailyStreak, length, jobs);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_grows_once_a_day_across_the_new_year_and_ends_when_a_day_is_missed() {
        let (mut settings, jobs) = (Settings::default(), Jobs::default());
        for day in ["2026-12-30", "2026-12-31", "2026-12-31", "2027-01-01"] {
            add_day(&mut settings, day, &jobs);
        }
        assert_eq!(["2027-01-01", "2027-01-02", "2027-01-03"].map(|today| days(&settings, today)), [3, 3, 0]);
        add_day(&mut settings, "2027-01-03", &jobs);
        assert_eq!(days(&settings, "2027-01-03"), 1);
    }
}
