//! The layout of the studio's screen, and its dialogs.

use super::buttons::{CAPTION, ROW, link, outlined, solid};
use super::commands::{Command, Page, TAP};
use super::document::Reading;
use super::strip::strip;
use super::{Mode, Studio};
use crate::canvas::{Color, TextStyle};
use crate::files::track::MOST_LETTERS_OF_A_NAME;
use crate::frame::Keymap;
use crate::music::{Clarity, FEWEST_TAPS};
use crate::screens::menu::Context;
use crate::ui::Palette;
use crate::ui::look::minutes_and_seconds;
use crate::ui::studio::StudioView;
use crate::ui::widgets::{
    State, Widget, button, chip, column, dialog, label, layers, modal, page, picture, row, space, text,
};
use crate::world::track::Difficulty;
use std::ops::Range;
use std::time::Duration;

type Panel<'a> = Widget<'a, Command>;

const WIDTH: f64 = 1200.0;

pub fn difficulty_label(difficulty: Difficulty) -> &'static str {
    ["Easy", "Normal", "Hard"][difficulty as usize]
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
    format!("{beat} · {}", minutes_and_seconds(length))
}

/// The chosen section with the ship flying it. The game's own music is always on its beat, so that has no waveform.
fn preview(view: StudioView<'_>) -> Panel<'_> {
    let part = &view.sheet.parts[view.part];
    let origin = match part.recorded.contains(&view.chart.difficulty) {
        _ if part.is_left_out => "left out of the level",
        true => "as you recorded it",
        false => "playing in a loop",
    };
    let Range { start, end } = view.seconds_of(view.part);
    let [start, end] = [start, end].map(|seconds| minutes_and_seconds(Duration::from_secs_f64(seconds)));
    let name = label(format!("{}, {origin}", view.chart.parts[view.part].name), CAPTION);
    let contents = [
        Some(row(16.0, [name.growing(), label(format!("{start} to {end}"), CAPTION)])),
        Some(picture(move |canvas, area| view.draw_path(canvas, area)).growing()),
        view.sheet.recording.as_ref().map(|_| picture(move |canvas, area| view.draw_beats(canvas, area)).height(40.0)),
    ];
    let frame = picture(move |canvas, area| view.draw_frame(canvas, area));
    layers([frame, column(12.0, contents.into_iter().flatten()).padded(16.0, 12.0)])
}

impl Studio {
    fn top_bar<'a>(&self, reading: &Reading) -> Panel<'a> {
        let names =
            [label(&reading.sheet.name, TextStyle::new(31.0, Color::INK).bold()), label(facts(reading), CAPTION)];
        let history = self.document.as_ref().map(|document| &document.history);
        let (can_undo, can_redo) = history.map_or((false, false), |it| (it.previous().is_some(), it.can_redo()));
        // The two appear together and keep their places, so that repeated clicks never land on the other.
        let step = |(words, command, is_possible): (&str, Command, bool)| {
            link(words, command).height(ROW).state_if(!is_possible, State::Dimmed)
        };
        let steps = [("Undo", Command::Undo, can_undo), ("Redo", Command::Redo, can_redo)];
        let steps = steps.into_iter().filter(|_| can_undo || can_redo).map(step);
        let difficulties = Difficulty::ALL.map(|difficulty| {
            let look = if difficulty == self.difficulty { solid } else { outlined };
            look(difficulty_label(difficulty), Command::Choose(difficulty), Color::CYAN).width(116.0).height(ROW)
        });
        let buttons = steps.chain([space().width(4.0)]).chain(difficulties);
        row(9.0, [column(0.0, names).growing()].into_iter().chain(buttons)).height(62.0)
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
            tunnel_color: (self.page == Page::Sections || matches!(selected, Some(Command::Color(_))))
                .then_some(reading.whole.staged.look.color),
            song: services.songs.loaded(&reading.whole).map(|song| &**song),
            part: self.part,
            time: self.time,
            mends: &reading.mends,
            everywhere: self.everywhere,
            shows_split: self.page == Page::Sections,
            sections_have_focus: selected == Some(Command::Sections),
        };
        let parts = [
            self.top_bar(reading),
            space().height(12.0),
            strip(view, WIDTH).height(184.0),
            space().height(16.0),
            row(32.0, [preview(view).growing(), self.buttons(reading, selected)]).growing(),
            space().height(16.0),
        ];
        layers([space().filled(Color::FIELD), column(0.0, parts.map(|part| part.width(WIDTH))).padded(40.0, 26.0)])
    }

    /// The question or the task that has to be dealt with first, and the command that Escape gives.
    pub(super) fn question(&self, keymap: &Keymap) -> Option<(Panel<'_>, Command)> {
        let keep_both = Command::Resolve(crate::services::open_draft::Resolution::KeepBoth);
        let widget = match &self.mode {
            Mode::Tapping(taps) => dialog(
                &format!("Tap along: {} of {FEWEST_TAPS}", taps.len()),
                &format!("On every beat, press {} or choose Tap. You need not be exact.", keymap.label(&[TAP])),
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
                    row(8.0, usual_names.iter().map(|&(name, _)| chip(name, Command::UseName(name)).focusable())),
                ];
                modal(700.0, lines)
            }
            _ => return Some((self.document.as_ref()?.history.conflict_dialog(Command::Resolve, None)?, keep_both)),
        };
        Some((widget, Command::Cancel))
    }
}
