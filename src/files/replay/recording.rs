//! The replay of a world that is being played.

use super::write::Writer;
use super::{ASSISTED, PRACTICE};
use crate::world::race::{Course, Race};
use crate::world::replay::{Entry, Marks, Replay};
use crate::world::track::{Dance, Track};
use crate::world::{Buttons, Command, FinishedRun, RunResult, Setup, ShipPath, Simulation};
use std::iter::repeat_n;
use std::sync::Arc;
use std::time::Duration;

/// A run that is over, and the text of its replay.
#[derive(Clone, Debug)]
pub struct RecordedRun {
    pub run: Arc<FinishedRun>,
    pub text: Arc<str>,
}

impl RecordedRun {
    /// Records a replay's steps again on `course`, which must play the same but may have another name or text.
    pub fn again_on(course: Arc<Course>, replay: &Replay, author: &str) -> Option<Self> {
        let steps = replay.entries.iter().flat_map(|entry| match *entry {
            Entry::Steps { count, buttons, .. } => repeat_n(buttons, count as usize),
            _ => repeat_n(Buttons::NONE, 0),
        });
        Self::of_race(course, steps, replay.marks, author)
    }

    /// A replay of `chart` by this author. It has the steps of `run`, which was flown on a chart that plays the same, or none.
    pub fn text_to_share(chart: Arc<Track>, run: Option<&Replay>, author: &str) -> Arc<str> {
        let mut dance = Dance::new(chart, None);
        let mut recording = Recording::of_run(&dance);
        recording.writer.author(author);
        if run.is_some_and(|run| run.marks.assisted) {
            recording.mark_as_assisted();
        }
        for entry in run.iter().flat_map(|run| &run.entries) {
            match *entry {
                Entry::Steps { count, buttons, .. } => (0..count).for_each(|_| {
                    let dt = dance.own_step_length().unwrap_or_default();
                    dance.step(buttons, &mut Vec::new());
                    recording.add_step(buttons, dt, &dance);
                }),
                Entry::Command(command) => {
                    dance.apply(command);
                    recording.add_command(command);
                }
                Entry::Checksum(_) => {}
            }
        }
        recording.end(&dance);
        recording.text_so_far().into()
    }

    /// Records a race with these buttons in each step. Returns `None` if they do not finish it.
    pub fn of_race(
        course: Arc<Course>,
        steps: impl IntoIterator<Item = Buttons>,
        marks: Marks,
        author: &str,
    ) -> Option<Self> {
        let mut race = Race::new(course);
        let mut recording = Recording::of_run(&race);
        recording.writer.author(author);
        if marks.practice {
            recording.mark_as_practice();
        }
        if marks.assisted {
            recording.mark_as_assisted();
        }
        for buttons in steps {
            let dt = race.own_step_length()?;
            if race.step(buttons, &mut Vec::new()) {
                recording.add_step(buttons, dt, &race);
            }
        }
        recording.finish(&race)
    }
}

/// What a recording's file has yet to be given.
#[derive(Default)]
pub struct NewText {
    pub text: String,
    /// The text replaces the file's content instead of being appended to it.
    pub starts_file: bool,
    /// The run has taken at least one step.
    pub has_steps: bool,
    /// Once this text is written, the file holds a finished run.
    pub finishes_run: bool,
}

/// The whole run so far. It grows step by step, so that the finish has nothing left to work out.
struct RunSoFar {
    setup: Setup,
    text: String,
    entries: Vec<Entry>,
    path: ShipPath,
    marks: Marks,
}

pub struct Recording {
    writer: Writer,
    new_text: NewText,
    run: Option<RunSoFar>,
}

impl Recording {
    /// Records a world that has no end, such as free flight. Nothing is kept in memory.
    pub fn open_ended(world: &dyn Simulation) -> Self {
        let writer = Writer::new(&world.setup(), world.checksum());
        Self { writer, new_text: NewText { starts_file: true, ..NewText::default() }, run: None }
    }

    /// Records a run, and keeps all of it in memory for [`finish`](Self::finish).
    pub fn of_run(world: &dyn Simulation) -> Self {
        let run = RunSoFar {
            setup: world.setup(),
            text: String::new(),
            entries: Vec::new(),
            path: ShipPath::default(),
            marks: Marks::default(),
        };
        Self { run: Some(run), ..Self::open_ended(world) }
    }

    /// Records the step that `world` has just taken.
    pub fn add_step(&mut self, buttons: Buttons, dt: Duration, world: &dyn Simulation) {
        if self.writer.is_full(dt) {
            self.writer.end_at_last_checksum();
            self.run = None;
        }
        self.writer.step(buttons, dt, || world.checksum());
        if let Some(run) = self.run.as_mut().filter(|run| run.setup.makes_a_ghost()) {
            run.path.add_step(world);
        }
    }

    pub fn add_command(&mut self, command: Command) {
        self.writer.command(command);
    }

    pub fn mark_as_practice(&mut self) {
        if self.run.as_mut().is_some_and(|run| !std::mem::replace(&mut run.marks.practice, true)) {
            self.writer.mark(PRACTICE);
        }
    }

    pub fn mark_as_assisted(&mut self) {
        if self.run.as_mut().is_some_and(|run| !std::mem::replace(&mut run.marks.assisted, true)) {
            self.writer.mark(ASSISTED);
        }
    }

    /// Nothing is recorded after this.
    pub fn end(&mut self, world: &dyn Simulation) {
        self.writer.end(|| world.checksum());
    }

    /// Ends the recording of a run that is over, and returns the run. Returns `None` on a second call, or if the run
    /// has outlasted what a replay can hold.
    pub fn finish(&mut self, world: &dyn Simulation) -> Option<RecordedRun> {
        let run = self.take_run(world, world.result()?)?;
        self.new_text.finishes_run = true;
        Some(run)
    }

    /// Like [`finish`](Self::finish), for a run that the player gives up with this `result`. Only the returned run is
    /// marked as given up; the file of `--record` just ends.
    pub fn give_up(&mut self, world: &dyn Simulation, result: RunResult) -> Option<RecordedRun> {
        self.run.as_mut()?.marks.given_up = true;
        let run = self.take_run(world, result)?;
        Some(RecordedRun { text: super::given_up(&run.text)?.into(), ..run })
    }

    /// The text that has become playable since the last call, which is a second at a time.
    pub fn take_new_text(&mut self) -> Option<NewText> {
        self.collect();
        let has_steps = !self.writer.length().is_zero();
        (!self.new_text.text.is_empty()).then(|| NewText { has_steps, ..std::mem::take(&mut self.new_text) })
    }

    /// All the playable text of a run that is under way.
    pub fn text_so_far(&mut self) -> &str {
        self.collect();
        self.run.as_ref().map_or("", |run| &run.text)
    }

    fn take_run(&mut self, world: &dyn Simulation, result: RunResult) -> Option<RecordedRun> {
        self.end(world);
        self.collect();
        let RunSoFar { setup, text, entries, path, marks } = self.run.take()?;
        let replay =
            Arc::new(Replay { setup, entries, length: self.writer.length(), complete: true, marks, author: None });
        Some(RecordedRun { run: Arc::new(FinishedRun { replay, result, path }), text: text.into() })
    }

    fn collect(&mut self) {
        let (text, entries) = (self.writer.take_text(), self.writer.take_entries());
        self.new_text.text += &text;
        if let Some(run) = &mut self.run {
            run.text += &text;
            run.entries.extend(entries);
        }
    }
}
