//! `deltaship autopilot`, a development tool.

use super::args::AutopilotArgs;
use super::outputs::check_outputs;
use super::print;
use crate::files::progress::Progress;
use crate::files::records::Contest;
use crate::files::replay::{Recorded, version_of};
use crate::files::{course, ship, write};
use crate::scenes::helm::WIRING;
use crate::world::race::{Race, TICK_RATE};
use crate::world::{Buttons, Course, FinishedRun, autopilot};
use anyhow::{Context, Result, anyhow};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub fn autopilot(args: AutopilotArgs) -> Result<()> {
    let output = course::par_path(&args.course);
    check_outputs(&[&args.course], &[&output].into_iter().chain(&args.keys).collect::<Vec<_>>())?;
    let course = Arc::new(course::read(&args.course, ship::built_in()?)?);
    let progress = Progress::new("flying to the docks", course.docks.len() as u64);
    let plan = autopilot::fly(course.clone(), |docks| progress.reach(docks as u64)).map_err(|dock| {
        anyhow!("{}: the autopilot cannot reach dock {dock}; give that dock `via` points", args.course.display())
    })?;
    drop(progress);

    let mut race = Recorded::run(Race::new(course.clone()), None);
    for &buttons in &plan {
        race.step(buttons, Duration::ZERO, &mut Vec::new());
    }
    let recorded = race.finish().context("the autopilot's run is too long to record")?;
    match reason_to_keep(&output, &course, &recorded.run) {
        Some(reason) => log::warn!("{} was kept: {reason}", output.display()),
        None => write::replace(&output, recorded.text.as_bytes())?,
    }
    if let Some(path) = &args.keys {
        write::replace(path, key_script(&plan).as_bytes())?;
    }
    print(&format!("finished {:.3}\n", race.time().as_secs_f64()))
}

/// Only a slower replay is replaced, or one that no longer fits its course.
fn reason_to_keep(path: &Path, course: &Course, new: &FinishedRun) -> Option<String> {
    let content = std::fs::read(path).ok()?;
    if version_of(&content) > Some(crate::world::Rules::NEWEST.number()) {
        return Some("a newer deltaship wrote it".into());
    }
    let old = Contest::on(course).check(path, &content).ok()?;
    (!new.result.beats(&old.result)).then(|| format!("its {:.3} s is no slower", old.result.time.as_secs_f64()))
}

/// The plan with the default keys, from one second in. Each event falls halfway between two steps.
fn key_script(plan: &[Buttons]) -> String {
    let (mut script, mut held) = (String::new(), Buttons::NONE);
    for (&buttons, step) in plan.iter().chain([&Buttons::NONE]).zip(0..) {
        let time = 1.0 + (f64::from(step) + 0.5) / TICK_RATE.hz();
        for (button, action) in WIRING.into_iter().filter(|&(button, _)| buttons.has(button) != held.has(button)) {
            let change = if buttons.has(button) { "down" } else { "up" };
            script += &format!("{time:.4} {change} {}\n", action.key.name());
        }
        held = buttons;
    }
    script
}
