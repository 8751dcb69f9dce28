//! Finds where the game's clock stopped, slowed or jumped, so that the rest of it can be judged alone.

use super::Capture;
use super::capture::quantile;
use std::ops::Range;

/// Some frames in a row, with the seconds that passed in them and the seconds by which the game's clock moved.
#[derive(Clone, Debug)]
pub struct Span {
    pub frames: Range<usize>,
    pub real: f64,
    pub game: f64,
}

impl Span {
    pub fn speed(&self) -> f64 {
        self.game / self.real
    }

    fn extend(&mut self, next: &Self) {
        (self.frames.end, self.real, self.game) = (next.frames.end, self.real + next.real, self.game + next.game);
    }
}

#[derive(Default)]
pub struct Breaks {
    /// A pause or a hit-stop.
    pub stops: Vec<Span>,
    /// Slow motion or fast forward.
    pub other_speeds: Vec<Span>,
    /// The clock made up for a second or more in one step.
    pub jumps: Vec<Span>,
}

/// Each step of the game's clock, together with the frames before it in which the clock stood still.
fn moves(capture: &Capture) -> impl Iterator<Item = Span> {
    let spans = capture.game_steps.iter().zip(&capture.frame_times).enumerate();
    let mut spans = spans.filter_map(|(frame, (&step, time))| {
        Some(Span { frames: frame..frame + 1, real: time.as_secs_f64(), game: step? })
    });
    std::iter::from_fn(move || {
        let mut span = spans.next()?;
        while span.game == 0.0
            && let Some(next) = spans.next()
        {
            span.extend(&next);
        }
        Some(span)
    })
}

impl Breaks {
    /// The capture's steps of the game's clock become unknown within each break.
    pub fn take_from(capture: &mut Capture) -> Self {
        /// The share by which a speed has to differ from the usual one.
        const DIFFERENT: f64 = 0.15;
        let usual = |value: fn(&Span) -> f64| quantile(moves(capture).map(|span| value(&span)), 0.5);
        let (usual_length, usual_step) = (usual(|span| span.real), usual(|span| span.game));
        let reach = 2 * usual(|span| span.frames.len() as f64) as usize;
        let at_full_speed = moves(capture).filter(|span| (span.speed() - 1.0).abs() < 0.03).count();
        let speed = if at_full_speed * 5 > moves(capture).count() { 1.0 } else { usual(Span::speed) };
        let direction = |span: &Span| ((span.speed() / speed - 1.0) / DIFFERENT).trunc().clamp(-1.0, 1.0);
        let is_jump = |span: &Span| span.game.min(span.real) > (4.0 * usual_length).max(1.0);
        let lead = |frames: Range<usize>| -> f64 {
            let steps = capture.game_steps.iter().zip(&capture.frame_times).take(frames.end).skip(frames.start);
            steps.filter_map(|(&step, time)| Some(step? - speed * time.as_secs_f64())).sum()
        };

        let (mut breaks, mut rest) = (Self::default(), moves(capture).peekable());
        while let Some(mut span) = rest.next() {
            if is_jump(&span) {
                breaks.jumps.push(span);
                continue;
            }
            let (first_direction, mut steps) = (direction(&span), 1.0);
            while let Some(next) = rest.next_if(|next| direction(next) == first_direction && !is_jump(next)) {
                span.extend(&next);
                steps += 1.0;
            }
            let Range { start, end } = span.frames;
            let has_stopped = span.frames.len() as f64 > steps * reach as f64 || span.game == 0.0;
            let is_large = lead(start..end).abs() > speed * (2.5 * usual_length).max(0.03) || has_stopped;
            // A clock that makes up the difference at once is uneven, and one that keeps its step has only lost frames.
            let is_made_up_for = lead(start.saturating_sub(reach)..end + reach).abs() < 0.5 * lead(start..end).abs();
            let keeps_its_step = (span.game / steps / usual_step - 1.0).abs() < 0.03;
            match () {
                _ if first_direction == 0.0 || !is_large || is_made_up_for || end - start < 2 => {}
                _ if has_stopped => breaks.stops.push(span),
                _ if !keeps_its_step || (span.real / steps / usual_length - 1.0).abs() < 0.03 => {
                    breaks.other_speeds.push(span)
                }
                _ => {}
            }
        }
        drop(rest);
        for span in [&breaks.stops, &breaks.other_speeds, &breaks.jumps].into_iter().flatten() {
            capture.game_steps[span.frames.clone()].fill(None);
        }
        // A log may end between two steps of a clock that moves rarely.
        breaks.stops.retain(|span| span.real > 1.5 * usual_length);
        breaks
    }
}
