//! `deltaship autopilot`, a development tool.

use super::args::AutopilotArgs;
use super::outputs::check_outputs;
use super::{Usage, print, verify};
use crate::files::progress::Progress;
use crate::files::records::Contest;
use crate::files::replay::{Recorded, ReplayFile, version_of};
use crate::files::{course, ship, write};
use crate::scenes::helm::WIRING;
use crate::world::pilot::RushPilot;
use crate::world::race::{Race, TICK_RATE};
use crate::world::rush::Rush;
use crate::world::{Buttons, Course, FinishedRun, Simulation, World, autopilot};
use anyhow::{Context, Result, anyhow};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// A pilot's run ends after this long, whether or not it is over.
const LONGEST_RUN: Duration = Duration::from_secs(600);

pub fn autopilot(args: AutopilotArgs) -> Result<()> {
    match (args.course.as_os_str().eq_ignore_ascii_case("rush"), args.skill) {
        (true, Some(skill)) => {
            let mut pilot = RushPilot::new(skill, Rush::seed_number(&args.seed));
            let rush = Rush::new(args.seed.as_str().into(), ship::built_in()?);
            let (steps, rush) = fly_once(rush, |rush| pilot.buttons(rush), &args)?;
            print(&verify::report(steps, &World::Rush(Box::new(rush))))
        }
        (true, None) => Err(anyhow::Error::msg(Usage("autopilot rush needs --skill".into()))),
        (false, _) => set_medal_times(args),
    }
}

/// Flies one run, and writes only what the arguments name. Gives its steps, and the world at its end.
fn fly_once<W: Simulation + Clone>(
    world: W,
    mut pilot: impl FnMut(&W) -> Buttons,
    args: &AutopilotArgs,
) -> Result<(u64, W)> {
    let attempt = args.record.as_deref().map(ReplayFile::attempt_path);
    check_outputs(&[&args.course], &[&args.record, &attempt, &args.keys].into_iter().flatten().collect::<Vec<_>>())?;
    let tick = world.own_step_length().context("this world has no ticks of its own")?;
    let mut run = Recorded::run(world, args.record.as_deref().map(ReplayFile::open).transpose()?);
    let (mut plan, mut flown) = (Vec::new(), Duration::ZERO);
    while run.result().is_none() && flown < LONGEST_RUN {
        // Opposite keys start the clock and go nowhere.
        let buttons = Some(pilot(&run))
            .filter(|buttons| buttons.moves() || !plan.is_empty())
            .unwrap_or(Buttons::LEFT | Buttons::RIGHT);
        flown += run.own_step_length().unwrap_or(tick);
        run.step(buttons, tick, &mut Vec::new());
        plan.push(buttons);
    }
    run.finish();
    run.close()?;
    if let Some(path) = &args.keys {
        write::replace(path, key_script(&plan, tick).as_bytes())?;
    }
    Ok((plan.len() as u64, run.clone()))
}

fn set_medal_times(args: AutopilotArgs) -> Result<()> {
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
        write::replace(path, key_script(&plan, TICK_RATE.period()).as_bytes())?;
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
fn key_script(plan: &[Buttons], tick: Duration) -> String {
    let (mut script, mut held) = (String::new(), Buttons::NONE);
    for (&buttons, step) in plan.iter().chain([&Buttons::NONE]).zip(0..) {
        let time = 1.0 + (f64::from(step) + 0.5) * tick.as_secs_f64();
        for (button, action) in WIRING.into_iter().filter(|&(button, _)| buttons.has(button) != held.has(button)) {
            let change = if buttons.has(button) { "down" } else { "up" };
            script += &format!("{time:.4} {change} {}\n", action.key.name());
        }
        held = buttons;
    }
    script
}
