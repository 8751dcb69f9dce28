//! The studio's widgets.

use super::commands::{Command, Page};
use super::document::Reading;
use super::{Mode, Studio};
use crate::canvas::{Color, Lettering, TextStyle};
use crate::files::track::{MOST_LETTERS_OF_A_NAME, MOST_LETTERS_OF_A_PART};
use crate::files::{printable, shortened};
use crate::music::{Clarity, FEWEST_TAPS};
use crate::screens::menu::Context;
use crate::ui::Palette;
use crate::ui::look::{NIGHT, minutes_and_seconds};
use crate::ui::track::studio_view::StudioView;
use crate::ui::widgets::{
    State, Widget, button, chip, column, dialog, heading, label, layers, modal, page, picture, row, space, text,
};
use crate::world::track::{Difficulty, Mend};
use std::cmp::Ordering;
use std::time::Duration;

type Panel<'a> = Widget<'a, Command>;

const WIDTH: f64 = 1200.0;
const ROW: f64 = 44.0;
const LARGE_ROW: f64 = 54.0;
const CAPTION: TextStyle = TextStyle::new(17.0, Color::DIM);

fn choice<'a>(words: &str, command: Command, color: Color) -> Panel<'a> {
    label(words, TextStyle::new(19.0, Color::INK).centred()).padded(12.0, 0.0).on_chip(command, color).focusable()
}

fn solid<'a>(words: &str, command: Command, color: Color) -> Panel<'a> {
    label(words, TextStyle::new(21.0, NIGHT).centred()).on_solid(command, color)
}

/// A row of buttons, which share its width equally.
fn choices<'a, 'b>(all: impl IntoIterator<Item = (&'b str, Command)>) -> Panel<'a> {
    row(10.0, all.into_iter().map(|(words, command)| choice(words, command, Color::CYAN).growing())).height(ROW)
}

/// The heading of a group of buttons, with small buttons at its end for what is seldom needed.
fn caption<'a>(words: &str, extras: impl IntoIterator<Item = (String, Command)>) -> Panel<'a> {
    let extras = extras.into_iter().map(|(words, command)| chip(words, command).focusable());
    row(8.0, [label(words, CAPTION).growing()].into_iter().chain(extras)).height(28.0)
}

fn switch(words: &str, is_on: bool, command: Command) -> (String, Command) {
    (format!("{words}: {}", if is_on { "on" } else { "off" }), command)
}

/// The tempo, and how long the level is.
fn facts(Reading { sheet, .. }: &Reading) -> String {
    let kept = (0..sheet.parts.len()).filter(|&part| !sheet.parts[part].is_left_out).map(|part| sheet.beats_of(part));
    let length = Duration::from_secs_f64(kept.map(|beats| sheet.tempo.between(beats.start, beats.end)).sum());
    let tempo = (10.0 * sheet.tempo.beats_per_minute).round() / 10.0;
    let beat = match sheet.recording.as_ref().map(|song| song.clarity) {
        Some(Clarity::None) => "no clear beat".into(),
        Some(Clarity::Unsure) => format!("perhaps {tempo} BPM"),
        _ if sheet.tempo.beat_times.is_some() => format!("about {tempo} BPM, drifting"),
        _ => format!("{tempo} BPM, steady"),
    };
    format!("{beat}, {}", minutes_and_seconds(length))
}

fn describe_mends(mends: &[(f64, Mend)]) -> String {
    let kinds = [
        (Mend::LeftTheField, "the edge of the field"),
        (Mend::OppositeKeys, "opposite keys"),
        (Mend::ShortTap, "a very short tap"),
    ];
    let kinds = kinds.iter().filter(|(kind, _)| mends.iter().any(|(_, mend)| mend == kind)).map(|(_, words)| *words);
    format!("Mended at the red marks: {}.", Vec::from_iter(kinds).join(", "))
}

impl Studio {
    fn top_bar<'a>(&self, reading: &Reading, accent: Color) -> Panel<'a> {
        let names = [heading(&reading.sheet.name, Lettering::new(24.0, accent)), label(facts(reading), CAPTION)];
        let history = self.document.as_ref().map(|document| &document.history);
        let steps = [
            ("Undo", Command::Undo, history.is_some_and(|history| history.previous().is_some())),
            ("Redo", Command::Redo, history.is_some_and(|history| history.can_redo())),
        ];
        let steps =
            steps.map(|(words, it, can)| chip(words, it).focusable().height(28.0).state_if(!can, State::Dimmed));
        let difficulties = Difficulty::ALL.into_iter().zip(["Easy", "Normal", "Hard"]).map(|(difficulty, name)| {
            let look = if difficulty == self.difficulty { solid } else { choice };
            look(name, Command::Choose(difficulty), Color::CYAN).width(116.0).height(ROW)
        });
        let buttons = steps.into_iter().chain([space().width(16.0)]).chain(difficulties);
        row(10.0, [column(2.0, names).growing()].into_iter().chain(buttons)).height(56.0)
    }

    fn buttons<'a>(&self, Reading { sheet, .. }: &Reading) -> Panel<'a> {
        let repeats = sheet.repeats_of(self.part).count();
        let everywhere =
            (repeats > 1).then(|| switch(&format!("All {repeats} alike"), self.everywhere, Command::Everywhere));
        let (click, back) = (switch("Click", self.clicks, Command::Click), ("Back".into(), Command::Show(Page::Main)));
        let first_beat = sheet.recording.as_ref().map_or(0.0, |song| song.first_beat);
        let mut rows = match self.page {
            Page::Main => vec![
                caption(
                    "THIS SECTION",
                    everywhere.into_iter().chain([("Split, name, colour…".into(), Command::Show(Page::Sections))]),
                ),
                solid("● Record it: fly it your way", Command::Record, Color::AMBER).height(LARGE_ROW),
                choices(
                    [("Other moves", Ordering::Equal), ("Easier", Ordering::Less), ("Harder", Ordering::Greater)]
                        .map(|(words, it)| (words, Command::Moves(it))),
                ),
            ],
            Page::Sections => vec![
                caption("THIS SECTION", everywhere.into_iter().chain([back])),
                choices([("Split", Command::Split), ("Join next", Command::Join), ("Rename", Command::Rename)]),
                space(),
                caption("THE WHOLE LEVEL", []),
                choices([("Start here", Command::StartHere), ("End here", Command::EndHere)]),
                choices([("Title", Command::RenameSong), ("Colour", Command::Color)]),
            ],
            Page::Beat => vec![
                caption("MOVE THE CLICKS", [click.clone(), back]),
                choices([("5 ms earlier", Command::Nudge(-5)), ("5 ms later", Command::Nudge(5))]),
                // No button is where the one that opened this page was, so that a double click changes nothing.
                text(format!("The first beat is at {first_beat:.3} s."), Color::INK).height(LARGE_ROW),
                space(),
                caption("IS THE HIGH CLICK ON THE WRONG BEAT?", []),
                choices([
                    ("A bar starts now", Command::BarStartsNow),
                    (&format!("{} beats in a bar", sheet.beats_per_bar()), Command::Metre),
                ]),
            ],
        };
        if self.page == Page::Main && sheet.recording.is_some() {
            let wide = [("Tap along", Command::Tap), ("Half a beat", Command::HalfABeat)];
            let tempo = choices([("÷2", Command::Halve), ("×2", Command::Double)]).width(180.0);
            rows.extend([
                space(),
                caption("IS THE BEAT WRONG?", [click, ("Fine-tune…".into(), Command::Show(Page::Beat))]),
                row(10.0, [choices(wide).growing(), tempo]),
            ]);
        }
        let last = [solid("Play the song", Command::Play, Color::GREEN), choice("Share", Command::Share, Color::GREEN)];
        rows.extend([space(), row(16.0, last.map(Widget::growing)).height(LARGE_ROW)]);
        column(10.0, rows).width(560.0)
    }

    fn status<'a>(&self, reading: &Reading, selected: Option<Command>) -> Panel<'a> {
        let failure = self.document.as_ref().and_then(|document| document.history.why_not_saved.as_ref());
        match (failure, &self.remark) {
            (Some(cause), _) => text(format!("Not saved: {cause}"), Color::RED),
            (None, Some((remark, at))) if *at == selected && !reading.mends.is_empty() => {
                text(format!("{remark} {}", describe_mends(&reading.mends)), Color::AMBER)
            }
            (None, Some((remark, at))) if *at == selected => text(remark, Color::AMBER),
            _ => text(selected.map_or("", Command::explanation), Color::INK),
        }
    }

    pub(super) fn panels<'a>(&'a self, Context { selected, services, .. }: Context<'a, Command>) -> Panel<'a> {
        let Some(reading) = self.reading() else {
            return page(Palette::VIOLET, [text("Opening the song…", Color::DIM)]);
        };
        if let Mode::Recording(take) = &self.mode {
            return picture(|canvas, _| take.draw(canvas, &reading.whole));
        }
        let view = StudioView {
            sheet: &reading.sheet,
            chart: &reading.whole.chart(self.difficulty).track,
            palette: Palette::of_track(reading.whole.staged.look),
            song: services.songs.loaded(&reading.whole).map(|song| &**song),
            part: self.part,
            time: self.time,
            mends: &reading.mends,
            everywhere: self.everywhere,
            shows_split: self.page == Page::Sections,
        };
        let strip = picture(move |canvas, area| view.draw_sections(canvas, area)).slider(Command::SeekTo);
        let strip = layers([strip]).padded(4.0, 4.0).on_chip(Command::MoveBy(0), Palette::STEEL.accent).focusable();
        let part = &reading.sheet.parts[self.part];
        let origin = match part.recorded.contains(&self.difficulty) {
            _ if part.is_left_out => "left out of the level",
            true => "as you recorded it",
            false => "playing in a loop",
        };
        let name = label(format!("{}, {origin}", shortened(&printable(&part.name), MOST_LETTERS_OF_A_PART)), CAPTION);
        let path = picture(move |canvas, area| view.draw_section(canvas, area));
        let preview = [
            layers([path, column(0.0, [name, space()]).padded(12.0, 6.0)]).growing(),
            picture(move |canvas, area| view.draw_beats(canvas, area)).height(62.0),
        ];
        let parts = [
            self.top_bar(reading, view.palette.accent),
            strip.stepper(|steps| Command::MoveBy(steps as isize)).height(164.0),
            row(30.0, [column(6.0, preview).growing(), self.buttons(reading)]).growing(),
            self.status(reading, selected).height(26.0),
        ];
        layers([space().filled(NIGHT), column(10.0, parts.map(|part| part.width(WIDTH))).padded(40.0, 34.0)])
    }

    /// The question or the task that has to be dealt with first, and the command that Escape gives.
    pub(super) fn question(&self) -> Option<(Panel<'_>, Command)> {
        let keep_both = Command::Resolve(crate::services::open_draft::Resolution::KeepBoth);
        let widget = match &self.mode {
            Mode::Tapping(taps) => dialog(
                &format!("Tap along: {} of {FEWEST_TAPS}", taps.len()),
                "Listen, and choose Tap on every beat. You need not be exact.",
                [("Tap", Command::Tap), ("Cancel", Command::Cancel)],
            ),
            Mode::Replacing(_) => dialog(
                "Replace the moves that you recorded?",
                "The game makes up new ones. Undo brings yours back until you leave the studio.",
                [("Keep mine", Command::Cancel), ("Use new moves", Command::Confirm)],
            ),
            Mode::Renaming(name, _, usual_names) => {
                let answers = [("Rename", Command::Confirm), ("Cancel", Command::Cancel)];
                let lines = [
                    text("Type a new name", Color::INK),
                    name.widget(TextStyle::new(28.0, Color::AMBER).centred(), MOST_LETTERS_OF_A_NAME),
                    row(14.0, answers.map(|(words, it)| button(words, String::new(), it, Color::AMBER).width(200.0))),
                    row(8.0, usual_names.iter().map(|&name| chip(name, Command::UseName(name)).focusable())),
                ];
                modal(700.0, lines)
            }
            _ => return Some((self.document.as_ref()?.history.conflict_dialog(Command::Resolve, None)?, keep_both)),
        };
        Some((widget, Command::Cancel))
    }
}
