//! Random sequences of edit, undo, fly, rename, share, receive and restart, checked against a small model.
//!
//! The rules are that work is never dropped, that a record or a medal never gets worse, and that only a fair run by
//! the player sets one.

use super::editor::Desk;
use super::sharing::{course_with_gate_at, friends_replay, open_replay};
use crate::frame::{InputEvent, Key};
use crate::geometry::Random;
use crate::screens::testing::HOME;
use crate::world::race::Medal;
use std::collections::BTreeMap;

/// The friend's course has its gate where the player's own never is.
const FRIENDS_GATE: u32 = 250;

/// One version of the player's course.
#[derive(Clone, Debug, PartialEq)]
struct Version {
    gate: u32,
    name: String,
}

#[derive(Default)]
struct Model {
    /// The versions that undo leads to, the nearest last, and then the present one.
    history: Vec<Version>,
    /// The version from before each visit in which the course was changed.
    kept_versions: Vec<Version>,
    /// The version at the start of this visit, until the first change.
    unchanged_since_opening: Option<Version>,
    /// For each position of the gate that the player has flown to fairly, whether that was ever at full speed.
    finishes: BTreeMap<u32, bool>,
    medal_on_friends_course: Option<Medal>,
    has_received: bool,
}

impl Model {
    fn present(&self) -> Version {
        self.history.last().unwrap().clone()
    }

    fn start_visit(&mut self) {
        self.unchanged_since_opening = Some(self.present());
        self.history = [self.kept_versions.clone(), vec![self.present()]].concat();
    }

    fn change(&mut self, change: impl FnOnce(&mut Vec<Version>)) {
        let before = self.present();
        change(&mut self.history);
        if self.present() != before {
            self.kept_versions.extend(self.unchanged_since_opening.take());
            self.kept_versions.dedup();
        }
    }

    fn finish(&mut self, gate: u32, at_full_speed: bool) {
        *self.finishes.entry(gate).or_default() |= at_full_speed;
    }

    fn check(&mut self, desk: &Desk, log: &[String]) {
        let saved = desk.saved();
        let entries: Vec<_> = saved.library.courses.added().map(|index| &saved.library.courses[index]).collect();
        assert_eq!(entries.len(), 1 + usize::from(self.has_received), "{log:?}");
        for entry in entries {
            let (gate, medal) = (entry.course.targets[0].line().a.x as u32, saved.records.medal(entry));
            // The wing is 16 units from the ship's centre. It moves by 1.5 units a tick, or by a quarter of that.
            let ticks = |&fast: &bool| (f64::from(gate - 116) / if fast { 1.5 } else { 0.375 }).ceil() as u64;
            let best =
                saved.records.best(&entry.contest).map(|best| entry.course.tick_rate().count_in(best.result.time));
            assert_eq!(best, self.finishes.get(&gate).map(ticks), "{log:?}");
            if gate == FRIENDS_GATE {
                assert!(medal >= self.medal_on_friends_course, "{log:?}");
                assert!(medal.is_none() || best.is_some(), "{log:?}");
                self.medal_on_friends_course = medal;
            } else {
                assert_eq!(Version { gate, name: entry.course.name.clone() }, self.present(), "{log:?}");
                assert_eq!(medal, best.map(|_| Medal::Ace), "{log:?}");
            }
        }
    }
}

fn fly_to_the_gate(desk: &mut Desk, at_full_speed: bool) {
    let keys = if at_full_speed { &[Key::Right][..] } else { &[Key::Shift, Key::Right] };
    desk.game.frames(3);
    desk.game.frame(&keys.iter().copied().map(InputEvent::Down).collect::<Vec<_>>());
    desk.game.frames(if at_full_speed { 130 } else { 500 });
    desk.game.frame(&keys.iter().copied().map(InputEvent::Up).collect::<Vec<_>>());
    desk.game.tap(Key::Escape);
}

fn run_sequence(seed: u64) {
    let (mut random, mut log, mut file) = (Random::new(seed), Vec::new(), "own.toml".to_owned());
    let mut desk = Desk::with(&course_with_gate_at(600));
    let mut model = Model { history: vec![Version { gate: 600, name: "Canyon".into() }], ..Model::default() };
    model.start_visit();
    for step in 0..24 {
        let action = random.pick(&[
            "edit",
            "edit",
            "undo",
            "undo",
            "fly",
            "fly",
            "scripted flight",
            "rename",
            "rename the file",
            "share",
            "receive",
            "receive",
            "restart",
        ]);
        let (present, at_full_speed) = (model.present(), random.chance(0.5));
        log.push(format!("seed {seed}: {action}"));
        match action {
            "edit" => {
                let gate = [400, 600, 700].into_iter().filter(|&gate| gate != present.gate).collect::<Vec<_>>();
                let gate = random.pick(&gate);
                desk.drag(&[[present.gate.into(), 350.0], [gate.into(), 350.0]]);
                model.change(|history| history.push(Version { gate, ..present }));
            }
            "undo" => {
                desk.shortcut(Key::Z);
                model.change(|history| history.truncate((history.len() - 1).max(1)));
            }
            "rename" => {
                desk.rename(&format!("Name {step}"));
                model.change(|history| history.push(Version { name: format!("Name {step}"), ..present }));
            }
            "fly" => {
                desk.game.tap(Key::Enter);
                fly_to_the_gate(&mut desk, at_full_speed);
                model.finish(present.gate, at_full_speed);
            }
            "scripted flight" => {
                let path = desk.path(&file);
                desk.restart(crate::screens::testing::RACE, |services| {
                    crate::screens::testing::choose_course(&path)(services);
                    services.keys_are_scripted = true;
                });
                fly_to_the_gate(&mut desk, true);
            }
            "rename the file" => {
                desk.restart(HOME, |_| {});
                let old = std::mem::replace(&mut file, format!("own-{step}.toml"));
                std::fs::rename(desk.path(&old), desk.path(&file)).unwrap();
                model.kept_versions.clear();
            }
            "share" => {
                desk.game.taps(&[Key::Shift, Key::U, Key::Shift]);
                assert_eq!(
                    desk.game.text().contains("Send your friend"),
                    model.finishes.contains_key(&present.gate),
                    "{log:?}"
                );
                if model.finishes.contains_key(&present.gate) {
                    desk.game.click_on("Done");
                }
                desk.game.frames(600);
            }
            "receive" => {
                let replay = friends_replay(FRIENDS_GATE, random.pick(&[0, 100, 400]), random.chance(0.3));
                open_replay(&mut desk, &replay);
                model.has_received = true;
                if random.chance(0.6) {
                    fly_to_the_gate(&mut desk, at_full_speed);
                    model.finish(FRIENDS_GATE, at_full_speed);
                }
            }
            _ => {}
        }
        if matches!(action, "scripted flight" | "rename the file" | "receive" | "restart") {
            desk.edit(&file);
            model.start_visit();
        }
        desk.game.frames(3);
        model.check(&desk, &log);
    }
}

#[test]
fn no_sequence_of_actions_loses_work_a_record_or_a_medal() {
    (0..8).for_each(run_sequence);
}
