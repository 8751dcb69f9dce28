//! `deltaship autopilot COURSE --report RUNS`: how the pilots fare on a course. docs/pilots.md names the columns.

use super::print;
use crate::world::keys_needed::Axis;
use crate::world::pilot::trials::Trials;
use crate::world::pilot::{Skill, TrackPilot, beam, search};
use crate::world::race::{Course, Medal, MedalTimes};
use crate::world::track::{Letter, Scorecard, Track};
use crate::world::{Buttons, RaceRules};
use anyhow::Result;
use rayon::prelude::*;
use std::sync::Arc;
use std::time::Duration;

pub fn report(course: &Arc<Course>, par: Option<Duration>, runs: u64) -> Result<()> {
    let [novice, practised] = [Skill::Novice, Skill::Practised].map(|skill| Trials::fly(course, skill, runs));
    let medals = MedalTimes::of(course, par);
    let percent = |share: f64| format!("{:.0}%", share * 100.0);
    let seconds = |time: Duration| format!("{:.2}", time.as_secs_f64());
    let winning = |trials: &Trials, wanted: Medal| {
        medals
            .0
            .iter()
            .find(|(medal, _)| *medal == wanted)
            .map_or("–".into(), |&(_, limit)| percent(trials.share_within(limit)))
    };

    let without = |axes: &&[Axis]| {
        let forbidden = axes.iter().fold(Buttons::NONE, |all, axis| all | axis.both_buttons());
        let Some(par) = par.filter(|_| course.rules != RaceRules::V1) else { return "–".into() };
        match beam::best_run(course, forbidden).map_or_else(|| search::best_run(course, forbidden, |_| {}), Ok) {
            Ok(plan) => percent(course.tick_rate().time_of(plan.len() as u64).div_duration_f64(par) - 1.0),
            Err(_) => "no way".into(),
        }
    };
    let twists: [&[Axis]; 3] = [&[Axis::Size], &[Axis::Turn], &[Axis::LeanX, Axis::LeanY]];
    let mut cells = vec![
        course.name.clone(),
        par.map_or("–".into(), seconds),
        seconds(practised.quantile(0.5)),
        winning(&practised, Medal::Gold),
        winning(&practised, Medal::Ace),
        percent(practised.room_to_improve()),
        seconds(novice.quantile(0.5)),
        winning(&novice, Medal::Bronze),
        percent(practised.standing_still.max(novice.standing_still)),
    ];
    cells.par_extend(twists.par_iter().map(without));
    for (name, trials) in [("practised", &practised), ("novice", &novice)] {
        let quantiles = [0.1, 0.35, 0.5, 0.8, 0.9].map(|share| seconds(trials.quantile(share))).join(" ");
        log::info!(
            "{name}: {:.2} crashes a run; 10%, 35%, 50%, 80% and 90% of runs within {quantiles}",
            trials.crashes_per_run
        );
    }
    print(&format!("| {} |\n", crate::files::printable(&cells.join(" | "))))
}

pub fn report_on_track(track: &Arc<Track>, runs: u64) -> Result<()> {
    let mut text = format!("{}: {:.0} s, {} walls\n", track.name, track.length().as_secs_f64(), track.walls.len());
    for skill in [Skill::Novice, Skill::Practised, Skill::FirstTime] {
        let cards = TrackPilot::cards_of_runs(track, skill, runs);
        let percent = |test: &dyn Fn(&Scorecard) -> bool| {
            100.0 * cards.iter().filter(|card| test(card)).count() as f64 / runs as f64
        };
        text += &format!("{}: clears {:.0}%;", skill.name(), percent(&|card| card.is_cleared));
        for letter in Letter::ALL {
            text += &format!(" {} {:.0}%,", letter.name(), percent(&|card| card.letter() == Some(letter)));
        }
        text += &format!(" no crash {:.0}%\n", percent(&Scorecard::is_flawless));
    }
    text += &format!("rating {}\n", track.rating());
    print(&text)
}
