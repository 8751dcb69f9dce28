//! The pages of buttons beside the studio's preview.

use super::Studio;
use super::commands::{Command, Page};
use super::document::Reading;
use crate::canvas::{Color, Glow, TextStyle};
use crate::files::track::{Sheet, parse_color};
use crate::frame::hud;
use crate::services::songs::arrange::COLORS;
use crate::ui::look::NIGHT;
use crate::ui::widgets::{Widget, column, label, picture, row, space, switch};
use crate::world::track::Mend;
use std::cmp::Ordering;

type Panel<'a> = Widget<'a, Command>;

const WIDTH: f64 = 540.0;
pub const ROW: f64 = 44.0;
const LARGE_ROW: f64 = 54.0;
const CAPTION_ROW: f64 = 24.0;
const GAP: f64 = 9.0;
pub const CAPTION: TextStyle = TextStyle::new(16.0, Color::DIM);
/// This many characters of the line that explains a button fit across the buttons.
const COLUMNS: usize = 56;

pub fn outlined<'a>(words: &str, command: Command, color: Color) -> Panel<'a> {
    label(words, TextStyle::new(18.0, Color::INK).centred()).padded(12.0, 0.0).on_outline(command, color)
}

pub fn solid<'a>(words: &str, command: Command, color: Color) -> Panel<'a> {
    label(words, TextStyle::new(20.0, NIGHT).bold().centred()).on_solid(command, color)
}

/// A button that is only words, for what should not draw the eye.
pub fn link<'a>(words: &str, command: Command) -> Panel<'a> {
    label(words, TextStyle::new(17.0, Color::INK).centred()).padded(8.0, 0.0).bare_button(command)
}

/// A row of buttons, which all have the same room to spare beside their words.
fn choices<'a, const COUNT: usize>(all: [(&str, Command); COUNT]) -> Panel<'a> {
    let buttons = all.map(|(words, command)| outlined(words, command, Color::CYAN));
    let spare = WIDTH + GAP - buttons.iter().map(|button| button.natural_size().x + GAP).sum::<f64>();
    let widened = |button: Panel<'a>| {
        let width = button.natural_size().x + spare / COUNT as f64;
        button.width(width)
    };
    row(GAP, buttons.map(widened)).height(ROW)
}

fn caption<'a>(words: &str) -> Panel<'a> {
    label(words, CAPTION).padded(8.0, 0.0)
}

/// The heading of a group of buttons, which may have a switch at its other end. It reaches out by the padding of those
/// two, so that their words line up with the edges of the buttons.
fn heading<'a>(start: Panel<'a>, end: Option<Panel<'a>>) -> Panel<'a> {
    row(0.0, [start, space()].into_iter().chain(end)).height(CAPTION_ROW).padded(-8.0, 0.0)
}

fn swatches<'a>(sheet: &Sheet) -> Panel<'a> {
    let swatch = |written: &'static str| {
        let (color, is_chosen) = (parse_color(written)?, sheet.color.as_deref() == Some(written));
        let disc = picture(move |canvas, area| {
            canvas.beam_dot(area.centre(), Glow::plain(22.0, color));
            if is_chosen {
                canvas.beam_arc(area.centre(), 15.0, 0.0..1.0, Glow::plain(2.0, Color::INK));
            }
        });
        Some(disc.growing().bare_button(Command::Color(written)))
    };
    let name = label("Colour", TextStyle::new(18.0, Color::INK)).width(78.0);
    row(0.0, [name].into_iter().chain(COLORS.into_iter().filter_map(swatch))).height(38.0)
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
    fn repeats_switch<'a>(&self, sheet: &Sheet) -> Option<Panel<'a>> {
        let words = match sheet.repeats_of(self.part).count() - 1 {
            0 => return None,
            1 => "Change its repeat too".into(),
            repeats => format!("Change its {repeats} repeats too"),
        };
        Some(switch(words, self.everywhere, Command::Everywhere))
    }

    fn click_switch<'a>(&self) -> Option<Panel<'a>> {
        Some(switch("Hear a click", self.clicks, Command::Click))
    }

    fn first_page<'a>(&self, sheet: &Sheet) -> Vec<Panel<'a>> {
        let for_the_section = [
            heading(caption("THIS SECTION"), self.repeats_switch(sheet)),
            solid("● Record it: fly it your way", Command::Record, Color::AMBER).height(LARGE_ROW),
            choices([
                ("Other moves", Command::Moves(Ordering::Equal)),
                ("Easier", Command::Moves(Ordering::Less)),
                ("Harder", Command::Moves(Ordering::Greater)),
                ("More…", Command::Show(Page::Sections)),
            ]),
            space().height(6.0),
        ];
        let for_the_beat = match sheet.recording {
            Some(_) => [
                heading(caption("IS THE BEAT WRONG?"), self.click_switch()),
                choices([
                    ("Tap along", Command::Tap),
                    ("Half a beat", Command::HalfABeat),
                    ("÷2", Command::Halve),
                    ("×2", Command::Double),
                    ("Adjust…", Command::Show(Page::Beat)),
                ]),
            ],
            // The game's own music is always on its beat, which leaves room for the colours.
            None => [heading(caption("THE TUNNEL"), None), swatches(sheet)],
        };
        for_the_section.into_iter().chain(for_the_beat).collect()
    }

    /// No button that makes a change is where the one that opens a page was, so that a double click is harmless.
    fn rows_of_page<'a>(&self, sheet: &Sheet) -> Vec<Panel<'a>> {
        let back = link("← Back", Command::Show(Page::Main));
        let first_beat_ms = sheet.recording.as_ref().map_or(0, |song| (1e3 * song.first_beat).round() as i64);
        let nudge = |words, ms| outlined(words, Command::Nudge(ms), Color::CYAN).width(160.0);
        let first_beat = label(format!("first beat: {first_beat_ms} ms"), CAPTION.colored(Color::INK).centred());
        match self.page {
            Page::Main => self.first_page(sheet),
            Page::Sections => vec![
                heading(back, self.repeats_switch(sheet)),
                choices([("Split", Command::Split), ("Join next", Command::Join), ("Rename", Command::Rename)]),
                space().height(16.0),
                heading(caption("THE WHOLE LEVEL"), None),
                choices([
                    ("Start here", Command::StartHere),
                    ("End here", Command::EndHere),
                    ("Title", Command::RenameSong),
                ]),
                swatches(sheet),
            ],
            Page::Beat => vec![
                heading(back, self.click_switch()),
                row(GAP, [nudge("5 ms earlier", -5), first_beat.growing(), nudge("5 ms later", 5)]).height(ROW),
                space().height(16.0),
                heading(caption("IS THE HIGH CLICK ON THE WRONG BEAT?"), None),
                choices([
                    ("A bar starts now", Command::BarStartsNow),
                    (&format!("{} beats in a bar", sheet.beats_per_bar()), Command::Metre),
                ]),
            ],
        }
    }

    /// Why the track is not saved, or else what became of the last command, or else what the selected button does.
    fn message<'a>(&self, reading: &Reading, selected: Option<Command>) -> Panel<'a> {
        let failure = self.document.as_ref().and_then(|document| document.history.why_not_saved.as_ref());
        let (words, color) = match (failure, self.remark.as_ref().filter(|(_, at)| *at == selected)) {
            (Some(cause), _) => (format!("Not saved: {cause}"), Color::RED),
            (None, Some((remark, _))) if reading.mends.is_empty() => (remark.clone(), Color::AMBER),
            (None, Some((remark, _))) => (format!("{remark} {}", describe_mends(&reading.mends)), Color::AMBER),
            (None, None) => (selected.map_or("", Command::explanation).into(), Color::DIM),
        };
        let line = |words| label(words, TextStyle::new(16.0, color).centred());
        column(0.0, hud::wrap_within(&words, COLUMNS, 3).into_iter().map(line)).growing()
    }

    pub(super) fn buttons<'a>(&self, reading: &Reading, selected: Option<Command>) -> Panel<'a> {
        let last =
            [solid("Play the song", Command::Play, Color::GREEN), outlined("Share", Command::Share, Color::GREEN)];
        let parts = [
            column(GAP, self.rows_of_page(&reading.sheet)),
            self.message(reading, selected),
            row(16.0, last.map(Widget::growing)).height(LARGE_ROW),
        ];
        column(0.0, parts).width(WIDTH)
    }
}
