//! The row of sections along the top of the studio.

use super::commands::Command;
use crate::canvas::{Color, Glow, TextStyle};
use crate::ui::look::draw_rounded_box;
use crate::ui::studio::StudioView;
use crate::ui::widgets::{Widget, column, label, layers, picture, row};
use std::ops::Range;

/// A song with more sections than this shows them in pages, so that every card has room for its name and its sketch.
const MOST_CARDS: usize = 9;
const NARROWEST_CARD: f64 = 92.0;
const GAP: f64 = 6.0;
const ARROW_WIDTH: f64 = 40.0;

/// The sections on the page that has the `chosen` one. The pages are about equally full.
fn page_of(chosen: usize, count: usize) -> Range<usize> {
    let per_page = count.div_ceil(count.div_ceil(MOST_CARDS));
    let first = chosen - chosen % per_page;
    first..count.min(first + per_page)
}

/// A narrow card at an end of the row, which says how many sections are `hidden` there and moves on by `steps`.
fn page_button<'a>(arrow: &str, hidden: usize, steps: isize) -> Widget<'a, Command> {
    let fill = Color::FIELD.mixed(Color::DIM, 0.14);
    let card = picture(move |canvas, area| draw_rounded_box(canvas, area.grown(-1.0), fill, Glow::plain(1.0, fill)));
    let words = [
        label(arrow, TextStyle::new(24.0, Color::INK).centred()),
        label(format!("+{hidden}"), TextStyle::new(16.0, Color::DIM).centred()),
    ];
    layers([card, column(0.0, words)]).width(ARROW_WIDTH).clickable(Command::MoveBy(steps))
}

pub fn strip(view: StudioView<'_>, width: f64) -> Widget<'_, Command> {
    let count = view.chart.parts.len();
    let page = page_of(view.part, count);
    let button = |arrow, hidden, part: usize| page_button(arrow, hidden, part as isize - view.part as isize);
    let earlier = (page.start > 0).then(|| button("◀", page.start, page.start - 1));
    let later = (page.end < count).then(|| button("▶", count - page.end, page.end));

    // The room that is left once every card has its least width is shared out by the sections' lengths.
    let arrows = earlier.iter().chain(&later).count() as f64;
    let spare = width + GAP - arrows * (ARROW_WIDTH + GAP) - page.len() as f64 * (NARROWEST_CARD + GAP);
    let spare_per_second = spare / (view.seconds_of(page.end - 1).end - view.seconds_of(page.start).start);
    let card = |part: usize| {
        let Range { start, end } = view.seconds_of(part);
        picture(move |canvas, area| view.draw_card(canvas, area, part))
            .width(NARROWEST_CARD + spare_per_second * (end - start))
            .slider(move |share| Command::SeekTo(start + share.clamp(0.001, 0.999) * (end - start)))
    };
    let cards = row(GAP, earlier.into_iter().chain(page.clone().map(card)).chain(later)).growing();
    let overview = (page.len() < count).then(|| {
        picture(move |canvas, area| view.draw_overview(canvas, area, |part| page.contains(&part)))
            .height(16.0)
            .slider(move |share| Command::SeekTo(share * view.chart.length().as_secs_f64()))
    });
    column(2.0, overview.into_iter().chain([cards]))
        .clickable(Command::Sections)
        .focusable()
        .stepper(|steps| Command::MoveBy(steps as isize))
}
