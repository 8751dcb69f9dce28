//! What the race's top line offers to chase.

use crate::canvas::Color;
use crate::services::Services;
use crate::services::courses::CourseEntry;
use crate::services::ghost::Ghost;
use crate::ui::race::style;

/// The times to beat, separated by two spaces, and the colour to show them in.
pub fn of(entry: &CourseEntry, is_assisted: bool, services: &Services) -> (String, Color) {
    let records = &services.records;
    if records.is_par_unchecked(entry) {
        return ("checking the records…".into(), Color::DIM);
    } else if !records.has_medals(entry) && entry.friend.is_none() {
        if records.needs_flying_again(entry) {
            return ("changed: fly it again  to set its medals".into(), Color::AMBER);
        } else if entry.origin.file.is_some() {
            return ("your finish will  set its medals".into(), Color::INK);
        }
    }
    let best = records.best(&entry.contest.for_runs(is_assisted)).map(|best| best.result.time);
    let friend = Ghost::friend(records, entry, is_assisted);
    let medal = records.medal_times(entry).next_after(best);
    let goals = [
        best.map(|time| (if is_assisted { "assisted" } else { "best" }, time)),
        friend.as_ref().map(|ghost| (ghost.label.as_str(), ghost.time)),
        medal.map(|(medal, time)| (medal.name(), time)),
    ];
    let mark = (is_assisted && best.is_none()).then(|| "assisted".to_owned());
    let goals = goals.into_iter().flatten().map(|(name, time)| format!("{name} {}", style::seconds(time)));
    let text: Vec<_> = mark.into_iter().chain(goals).collect();
    (text.join("  "), medal.map_or(Color::INK, |(medal, _)| style::medal_color(medal)))
}
