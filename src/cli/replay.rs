//! `deltaship replay` and `deltaship autopilot`.

use super::args::{AutopilotArgs, ReplayArgs};
use super::play::{check_outputs, play};
use super::print;
use super::stage::Start;
use crate::files::replay::{self, Recorder};
use crate::files::{course, ship, write};
use crate::scenes::helm::WIRING;
use crate::world::race::{Race, TICK_RATE};
use crate::world::replay::{Playhead, Replay, Setup, World};
use crate::world::{Buttons, autopilot};
use anyhow::{Result, anyhow, bail};
use std::path::Path;
use std::sync::Arc;

pub fn replay(args: ReplayArgs) -> Result<()> {
    if args.verify { verify(&args.file) } else { play(Start::Replay, Some(&args.file), args.play) }
}

/// The warning for a recording that was cut off.
pub fn cut_off(path: &Path, replay: &Replay) -> Option<String> {
    let (path, seconds) = (path.display(), replay.length.as_secs());
    (!replay.complete).then(|| format!("{path}: the recording was cut off, so only its first {seconds} s play"))
}

fn verify(path: &Path) -> Result<()> {
    let replay = replay::read(path)?;
    if let Some(warning) = cut_off(path, &replay) {
        log::warn!("{warning}");
    }
    let mut player = Playhead::new(Arc::new(replay));
    while player.differs.is_none() && player.step(&mut Vec::new()) {}
    if let Some(second) = player.differs {
        bail!("{}: second {second} differs from what was recorded", path.display());
    }
    let outcome = match &player.world {
        World::Race(race) if race.is_finished() => format!("finished {:.3}\n", race.time().as_secs_f64()),
        World::Race(_) => "unfinished\n".into(),
        _ => String::new(),
    };
    print(&format!("steps {}\nchecksum {:016x}\n{outcome}", player.steps, player.world.checksum()))
}

pub fn autopilot(args: AutopilotArgs) -> Result<()> {
    let output = args.course.with_extension("replay");
    check_outputs(&[Some(&args.course)], &[Some(&output), args.keys.as_deref()])?;
    let course = Arc::new(course::read(&args.course, ship::built_in()?)?);
    let plan = autopilot::fly(course.clone()).map_err(|dock| {
        anyhow!("{}: the autopilot cannot reach dock {dock}; give that dock `via` points", args.course.display())
    })?;

    let mut race = Race::new(course.clone());
    let mut recorder = Recorder::new(&Setup::Race(course), race.checksum());
    for (&controls, step) in plan.iter().zip(0..) {
        race.step(controls, &mut Vec::new());
        recorder.step(controls, TICK_RATE.length_of(step), || race.checksum());
    }
    recorder.end(|| race.checksum());
    write::replace(&output, recorder.take_text().as_bytes())?;
    if let Some(path) = &args.keys {
        write::replace(path, key_script(&plan).as_bytes())?;
    }
    print(&format!("finished {:.3}\n", race.time().as_secs_f64()))
}

/// The plan with the default keys, from one second in. Each event falls halfway between two steps.
fn key_script(plan: &[Buttons]) -> String {
    let (mut script, mut held) = (String::new(), Buttons::NONE);
    for (&controls, step) in plan.iter().chain([&Buttons::NONE]).zip(0..) {
        for (control, action) in WIRING.into_iter().filter(|&(control, _)| controls.has(control) != held.has(control)) {
            let (time, change) =
                (1.0 + (f64::from(step) + 0.5) / TICK_RATE.hz(), if controls.has(control) { "down" } else { "up" });
            script += &format!("{time:.4} {change} {}\n", action.key.name());
        }
        held = controls;
    }
    script
}
