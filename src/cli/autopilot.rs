//! `deltaship autopilot`, a development tool.

use super::args::AutopilotArgs;
use super::outputs::check_outputs;
use super::{Usage, pilot_report, print, verify};
use crate::Key;
use crate::files::course::{self, par};
use crate::files::progress::TerminalProgress;
use crate::files::records::NoRecords;
use crate::files::replay::{RecordedRun, Recording, ReplayFile};
use crate::files::{ship, write};
use crate::services::courses::CourseEntry;
use crate::services::jobs::Jobs;
use crate::services::library::Library;
use crate::ui::flight_keys::WIRING;
use crate::world::endless::Endless;
use crate::world::pilot::{EndlessPilot, RacePilot, Skill, TrackPilot, docks, search};
use crate::world::race::Race;
use crate::world::replay::Marks;
use crate::world::track::Dance;
use crate::world::{Buttons, Course, RaceRules, Simulation, World, WorldEvent};
use anyhow::{Context, Result, anyhow, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// A pilot's run ends after this long, whether or not it is over.
const LONGEST_RUN: Duration = Duration::from_secs(600);

pub fn autopilot(args: AutopilotArgs) -> Result<()> {
    let is_endless = args.course.as_os_str().eq_ignore_ascii_case("rush");
    if let Some(choice) = &args.track {
        ensure!(is_endless, Usage("--track needs autopilot rush".into()));
        return dance(choice, &args);
    }
    match (is_endless, args.skill) {
        (true, Some(skill)) => {
            let mut pilot = EndlessPilot::new(skill, Endless::seed_number(&args.seed));
            let endless = Endless::new(args.seed.as_str().into(), ship::built_in()?);
            let (steps, endless) = fly_once(endless, |endless| pilot.buttons(endless), &args)?;
            print(&verify::report(steps, &World::Endless(Box::new(endless))))
        }
        (true, None) => Err(anyhow::Error::msg(Usage("autopilot rush needs --skill".into()))),
        (false, None) if args.report.is_none() => set_medal_times(args),
        (false, skill) => {
            let mut courses = Library::new(Arc::new(NoRecords), Jobs::default())?.courses;
            let index = courses.choose(&args.course)?;
            let CourseEntry { course, contest, par, .. } = &courses[index];
            let Some(skill) = skill else {
                let par = par.as_ref().and_then(|par| contest.check(&par.path, &par.content).ok());
                return pilot_report::report(course, par.map(|par| par.result.time), args.report.unwrap_or(1));
            };
            let (steps, race) = if skill == Skill::Perfect {
                let mut plan = best_plan(course, &args.course)?.into_iter();
                fly_once(Race::new(course.clone()), |_| plan.next().unwrap_or_default(), &args)?
            } else {
                let mut pilot = RacePilot::new(course, skill, Endless::seed_number(&args.seed));
                fly_once(Race::new(course.clone()), |race| pilot.buttons(race), &args)?
            };
            print(&verify::report(steps, &World::Race(Box::new(race))))
        }
    }
}

fn dance(choice: &Path, args: &AutopilotArgs) -> Result<()> {
    let mut tracks = Library::new(Arc::new(NoRecords), Jobs::default())?.tracks;
    let index = super::songs::choose_track(choice, &mut tracks)?;
    let track = tracks[index].exact_chart(args.difficulty.unwrap_or_default(), choice)?;
    match (args.skill, args.report) {
        (Some(skill), _) => {
            let pilot = TrackPilot::new(track, skill, Endless::seed_number(&args.seed));
            let (steps, dance) = fly_once(Dance::new(track.clone(), None), |dance| pilot.buttons(dance.tick), args)?;
            print(&verify::report(steps, &World::Track(Box::new(dance))))
        }
        (None, Some(runs)) => pilot_report::report_on_track(track, runs),
        (None, None) => Err(anyhow::Error::msg(Usage("autopilot rush --track needs --skill or --report".into()))),
    }
}

/// The buttons of the best run that can be found.
fn best_plan(course: &Arc<Course>, path: &Path) -> Result<Vec<Buttons>> {
    let cannot_reach =
        |what: String, cure: &str| anyhow!("{}: the autopilot cannot reach {what}; {cure}", path.display());
    if course.rules == RaceRules::V1 {
        return docks::fly(course.clone()).map_err(|dock| cannot_reach(format!("dock {dock}"), "give it `via` points"));
    }
    let progress = TerminalProgress::new("searching for a better line", search::TRIALS.into());
    search::best_run_of_any_style(course, |trial| progress.reach(trial.into())).map_err(|target| {
        cannot_reach(format!("target {target} of the gates and docks"), "give the course a `line` that leads there")
    })
}

/// Flies one run, and writes only what the arguments name. Gives its steps, and the world at its end.
fn fly_once<W: Simulation>(
    mut world: W,
    mut pilot: impl FnMut(&W) -> Buttons,
    args: &AutopilotArgs,
) -> Result<(u64, W)> {
    let attempt = args.record.as_deref().map(ReplayFile::attempt_path);
    let inputs: Vec<&PathBuf> = [&args.course].into_iter().chain(&args.track).collect();
    check_outputs(&inputs, &[&args.record, &attempt, &args.keys].into_iter().flatten().collect::<Vec<_>>())?;
    let tick = world.own_step_length().context("this world has no ticks of its own")?;
    let file = args.record.as_deref().map(ReplayFile::open).transpose()?;
    let mut recording = Recording::of_run(&world);
    let (mut plan, mut flown) = (Vec::new(), Duration::ZERO);
    let mut steps_after_crashes = Vec::new();
    // A track ends by itself, and may be longer.
    while world.result().is_none() && (flown < LONGEST_RUN || args.track.is_some()) {
        let buttons =
            Some(pilot(&world)).filter(|buttons| buttons.moves() || !plan.is_empty()).unwrap_or(Buttons::START);
        let dt = world.own_step_length().unwrap_or(tick);
        flown += dt;
        let mut events = Vec::new();
        world.advance(buttons, dt, &mut events);
        recording.add_step(buttons, dt, &world);
        plan.push(buttons);
        if events.iter().any(WorldEvent::is_crash) {
            steps_after_crashes.push(plan.len());
        }
    }
    recording.finish(&world);
    recording.end(&world);
    if let Some((mut file, text)) = file.zip(recording.take_new_text()) {
        file.write(text)?;
        file.closing_warning().inspect(|warning| log::warn!("{warning}"));
    }
    if let Some(path) = &args.keys {
        write::replace(path, key_script(&plan, &steps_after_crashes, tick).as_bytes())?;
    }
    Ok((plan.len() as u64, world))
}

fn set_medal_times(args: AutopilotArgs) -> Result<()> {
    let output = par::path_for(&args.course);
    check_outputs(&[&args.course], &[&output].into_iter().chain(&args.keys).collect::<Vec<_>>())?;
    let course = Arc::new(course::read(&args.course, ship::built_in()?)?);
    let plan = best_plan(&course, &args.course)?;

    let recorded = RecordedRun::of_race(course.clone(), plan.iter().copied(), Marks::default(), "")
        .context("the autopilot's run is too long to record")?;
    if let Some(reason) = par::offer(&output, recorded.text.as_bytes())? {
        log::warn!("{} was kept: {reason}", output.display());
    }
    if let Some(path) = &args.keys {
        write::replace(path, key_script(&plan, &[], course.tick_rate().period()).as_bytes())?;
    }
    print(&format!("finished {:.3}\n", recorded.run.result.time.as_secs_f64()))
}

/// The plan with the default keys, from one second in. Each event falls halfway between two steps.
fn key_script(plan: &[Buttons], steps_after_crashes: &[usize], tick: Duration) -> String {
    let (mut script, mut held) = (String::new(), Buttons::NONE);
    for (step, &buttons) in plan.iter().chain([&Buttons::NONE]).enumerate() {
        let time = 1.0 + (step as f64 + 0.5) * tick.as_secs_f64();
        // The game ignores a key that is held through a crash, so the script presses it anew.
        let kept = if steps_after_crashes.contains(&step) { Buttons::NONE } else { held };
        for (button, action) in WIRING {
            if held.has(button) && !(kept.has(button) && buttons.has(button)) {
                script += &format!("{time:.4} up {}\n", action.default_keys().next().map_or("", Key::name));
            }
            if buttons.has(button) && !kept.has(button) {
                script += &format!("{time:.4} down {}\n", action.default_keys().next().map_or("", Key::name));
            }
        }
        held = buttons;
    }
    script
}
