//! The result of a track: the grade, what the next one takes, where the misses were, and the player's timing.

use super::timeline::Timeline;
use super::words::early_or_late;
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::geometry::Bounds;
use crate::services::tracks::{Challenge, Standing};
use crate::ui::Palette;
use crate::ui::look::{draw_bar, star_corners, with_commas};
use crate::ui::widgets::{column, heading, label, row, space};
use crate::world::endless::Grade;
use crate::world::track::{Dance, Letter, Scorecard};
use glam::DVec2;

const LEFT: f64 = 140.0;
const RIGHT: f64 = 1140.0;
const SUMMARY: Bounds = Bounds { low: DVec2::new(LEFT, 104.0), high: DVec2::new(800.0, 350.0) };
const TEXT: TextStyle = TextStyle::new(20.0, Color::INK);
/// A median within this many milliseconds of the beat is no tendency.
const ON_THE_BEAT: f64 = 6.0;
/// A median that is later than this many milliseconds is more likely the headphones' fault than the player's.
const SUSPICIOUS: f64 = 35.0;

pub struct TrackResult<'a> {
    pub dance: &'a Dance,
    pub palette: Palette,
    /// How late each change of keys was.
    pub milliseconds_late: &'a [f64],
    /// The records as they were before the run.
    pub before: &'a Standing,
    pub why_no_record: Option<String>,
    pub challenge: Option<Challenge<'a>>,
}

pub fn color_of(letter: Letter) -> Color {
    match letter {
        Letter::S => Color::rgb(255, 208, 72),
        Letter::A => Color::GREEN,
        Letter::B => Color::CYAN,
        Letter::C => Color::VIOLET,
    }
}

pub fn draw_standing(canvas: &mut Canvas, standing: &Standing, centre: DVec2, height: f64) {
    draw_letter(canvas, standing.letter(), standing.has_flawless_run, centre, height);
    if standing.is_assisted && standing.letter().is_some() {
        crate::ui::look::draw_assisted_ring(canvas, centre, 0.8 * height);
    }
}

/// A grade, with a star beside it for a run with no crash. A track that is not cleared has a dash.
fn draw_letter(canvas: &mut Canvas, letter: Option<Letter>, is_flawless: bool, centre: DVec2, height: f64) {
    let (name, color) = letter.map_or(("-", Color::DIM), |letter| (letter.name(), color_of(letter)));
    canvas.lettering(name, centre, Lettering::new(height, color).centred());
    if is_flawless {
        let (middle, radius) = (centre + DVec2::new(0.82, -0.36) * height, 4.0 + 0.13 * height);
        let star = star_corners(middle, 5, [radius, 0.42 * radius]);
        canvas.tint_and_edge(star, Color::INK, Glow::plain(1.2, Color::INK).with_halo(6.0));
    }
}

/// Formats a run's share, such as "91.3%". It is rounded down, so that it never suggests a grade that was missed.
pub fn percent(card: &Scorecard) -> String {
    format!("{:.1}%", (card.halves() * 500 / card.walls) as f64 / 10.0)
}

/// What there is to aim for after this run.
pub fn next_goal(card: &Scorecard) -> String {
    match card.letter().map(Letter::next) {
        None => "Reach the end of the song for a grade".into(),
        Some(Some(next)) => {
            let short = card.halves_short_of(next);
            match short {
                _ if short > card.count(Some(Grade::Good)) => format!("Fewer misses for {}", next.name()),
                1 => format!("1 more Perfect for {}", next.name()),
                _ => format!("{short} more Perfects for {}", next.name()),
            }
        }
        Some(None) if !card.is_flawless() => "A run with no crash earns a star".into(),
        Some(None) => "There is no higher grade".into(),
    }
}

impl TrackResult<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let (track, card) = (&self.dance.track, &self.dance.card);
        if card.is_cleared {
            draw_letter(canvas, card.letter(), card.is_flawless(), DVec2::new(LEFT + 66.0, 218.0), 124.0);
        } else {
            canvas.lettering("FAILED", DVec2::new(LEFT + 84.0, 218.0), Lettering::new(32.0, Color::RED).centred());
        }
        let ((verdict, color), title) = (self.verdict(), format!("{} - {}", track.name, self.outcome()));
        let [perfect, good, missed] = [Some(Grade::Perfect), Some(Grade::Good), None].map(|grade| card.count(grade));
        let goal = if card.is_cleared { format!("{}. {}", percent(card), next_goal(card)) } else { next_goal(card) };
        let score = [
            heading(with_commas(card.score()), Lettering::new(52.0, Color::INK)),
            label(verdict, TEXT.colored(color)),
            label(format!("{perfect} perfect  {good} good  {missed} missed"), TEXT),
        ];
        let lines = [
            heading(title, Lettering::new(21.0, self.palette.accent)),
            row(0.0, [space().width(210.0), column(6.0, score).growing()]).growing(),
            label(goal, TEXT.colored(Color::AMBER)),
        ];
        column(0.0, lines).within(SUMMARY).draw(canvas);
        if let Some(Challenge { author, card: theirs }) = self.challenge {
            let (lead, score) = (with_commas(card.score().abs_diff(theirs.score())), with_commas(theirs.score()));
            let (words, color) = match card.score().cmp(&theirs.score()) {
                std::cmp::Ordering::Greater => (format!("{author} scored {score}. You win by {lead}"), Color::GREEN),
                std::cmp::Ordering::Equal => (format!("{author} scored the same"), Color::INK),
                std::cmp::Ordering::Less => (format!("{author} scored {score}, which is {lead} more"), Color::INK),
            };
            canvas.text(&words, DVec2::new(LEFT, 372.0), TEXT.colored(color).fitted(&words, SUMMARY.size().x));
        }
        self.draw_timing(canvas);
        let timeline = Timeline { track, palette: self.palette, span: LEFT..RIGHT, y: 476.0 };
        timeline.draw(canvas, 0.0..self.dance.beat(1.0), 14.0);
        timeline.draw_marks(canvas, card);
        timeline.draw_names(canvas);
        let key = "× missed   | only good";
        canvas.text(key, DVec2::new(LEFT, 404.0), TextStyle::new(16.0, Color::DIM));
    }

    fn outcome(&self) -> String {
        let Dance { track, card, .. } = self.dance;
        match (card.is_cleared, card.is_flawless()) {
            (true, true) => "cleared with no crash".into(),
            (true, false) => "cleared".into(),
            _ => format!("{:.0}% of the way", (100.0 * self.dance.beat(1.0) / track.beats()).floor()),
        }
    }

    fn verdict(&self) -> (String, Color) {
        let (card, score) = (&self.dance.card, self.dance.card.score());
        match (&self.why_no_record, self.before.score()) {
            (Some(reason), _) => (reason.clone(), Color::DIM),
            (_, None) if score == 0 => (String::new(), Color::DIM),
            (_, None) => ("your first score".into(), Color::GREEN),
            (_, Some(best)) if score > best => (format!("your best, by {}", with_commas(score - best)), Color::GREEN),
            _ if card.letter() > self.before.letter() => ("your best grade".into(), Color::GREEN),
            (_, Some(best)) if score == best => ("level with your best".into(), Color::DIM),
            (_, Some(best)) => (format!("{} short of your best", with_commas(best - score)), Color::DIM),
        }
    }

    /// A histogram of the changes of keys, from early on the left to late on the right.
    fn draw_timing(&self, canvas: &mut Canvas) {
        const FOOT: DVec2 = DVec2::new(980.0, 278.0);
        /// The number of bins on each side of the middle one. Each is four ticks wide.
        const BINS: i32 = 8;
        const BIN_MS: f64 = 1e3 / 60.0;
        let Some(median) = median(self.milliseconds_late) else { return };
        let mut counts = [0_u32; 2 * BINS as usize + 1];
        for late in self.milliseconds_late {
            counts[(((late / BIN_MS + 0.01).round() as i32).clamp(-BINS, BINS) + BINS) as usize] += 1;
        }
        let most = f64::from(counts.iter().copied().max().unwrap_or(0).max(1));
        for (bin, count) in (-BINS..).zip(counts) {
            let size = DVec2::new(14.0, 2.0 + 112.0 * f64::from(count) / most);
            let color = if bin == 0 {
                Color::INK
            } else if bin.abs() <= 2 {
                Color::GREEN
            } else {
                Color::AMBER
            };
            draw_bar(canvas, FOOT + DVec2::new(18.0 * f64::from(bin) - 7.0, -size.y / 2.0), size, color);
        }
        let small = TextStyle::new(16.0, Color::DIM);
        canvas.text("early", FOOT + DVec2::new(-151.0, 18.0), small);
        canvas.text("late", FOOT + DVec2::new(151.0, 18.0), small.right());

        let tendency = match median.abs() < ON_THE_BEAT {
            true => "You are on the beat".into(),
            false => format!("You tend to be {}", early_or_late(median)),
        };
        canvas.text(&tendency, DVec2::new(FOOT.x, 336.0), TEXT.centred().fitted(&tendency, 330.0));
        if median > SUSPICIOUS {
            canvas.text("Headphones? Set the audio offset", DVec2::new(FOOT.x, 364.0), small.centred());
            canvas.text("in the settings.", DVec2::new(FOOT.x, 384.0), small.centred());
        }
    }
}

pub fn median(values: &[f64]) -> Option<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    Some(sorted.get(sorted.len() / 2)?.midpoint(sorted[(sorted.len() - 1) / 2]))
}
