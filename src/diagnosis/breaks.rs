//! Finds where the game's clock stopped, slowed or jumped, so that the rest of it can be judged alone.

use super::Capture;
use super::statistics::{is_near, quantile};
use std::ops::Range;

/// Two speeds or two lengths count as the same within this share.
pub const ALIKE: f64 = 0.03;
/// The clock has changed its speed if that differs from the usual one by this share.
const DIFFERENT: f64 = 0.15;
/// A change of speed is noticed once it has gained or lost this many usual steps, and at least this many seconds.
const NOTICED_STEPS: f64 = 2.5;
const NOTICED_SECONDS: f64 = 0.03;

/// Some frames in a row, with the seconds that passed in them and the seconds by which the game's clock moved.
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
    /// The clock stood still, as in a pause or a hit-stop.
    pub stops: Vec<Span>,
    /// The game was in slow motion or fast forward.
    pub other_speeds: Vec<Span>,
    /// The clock made up for a second or more in one step.
    pub jumps: Vec<Span>,
}

/// Each step of the game's clock, together with the frames before it in which the clock stood still.
fn steps(capture: &Capture) -> impl Iterator<Item = Span> {
    let mut frames =
        capture.game_steps.iter().zip(capture.frame_times.iter().zip(0..)).filter_map(|(step, (time, frame))| {
            Some(Span { frames: frame..frame + 1, real: time.as_secs_f64(), game: (*step)? })
        });
    std::iter::from_fn(move || {
        let mut step = frames.next()?;
        while let Some(next) = (step.game == 0.0).then(|| frames.next()).flatten() {
            step.extend(&next);
        }
        Some(step)
    })
}

impl Breaks {
    /// Finds the breaks, and makes the capture's steps of the game's clock unknown within them.
    pub fn take_from(capture: &mut Capture) -> Self {
        let usual = |value: fn(&Span) -> f64| quantile(steps(capture).map(|step| value(&step)), 0.5);
        let (usual_length, usual_step) = (usual(|step| step.real), usual(|step| step.game));
        let frames_of_two_steps = 2 * usual(|step| step.frames.len() as f64) as usize;
        // A game that spends most of the log in slow motion still has real time as its usual speed.
        let at_full_speed = steps(capture).filter(|step| is_near(step.speed(), 1.0, ALIKE)).count();
        let speed = if at_full_speed * 5 > steps(capture).count() { 1.0 } else { usual(Span::speed) };
        // This is -1 for a step that is slower than usual, 1 for a faster one, and otherwise 0.
        let direction = |step: &Span| ((step.speed() / speed - 1.0) / DIFFERENT).trunc().clamp(-1.0, 1.0);
        let is_jump = |step: &Span| step.game.min(step.real) > (4.0 * usual_length).max(1.0);
        let seconds_off = |frames: Range<usize>| {
            let steps = capture.game_steps.iter().zip(&capture.frame_times).take(frames.end).skip(frames.start);
            steps.filter_map(|(&step, time)| Some(step? - speed * time.as_secs_f64())).sum::<f64>().abs()
        };

        let (mut breaks, mut rest) = (Self::default(), steps(capture).peekable());
        while let Some(mut span) = rest.next() {
            if is_jump(&span) {
                breaks.jumps.push(span);
                continue;
            }
            let (first_direction, mut count) = (direction(&span), 1.0);
            while let Some(next) = rest.next_if(|next| direction(next) == first_direction && !is_jump(next)) {
                span.extend(&next);
                count += 1.0;
            }
            let (Range { start, end }, off) = (span.frames.clone(), seconds_off(span.frames.clone()));
            // A clock that makes up the difference at once is uneven, which is a finding and not a break.
            let with_neighbours = start.saturating_sub(frames_of_two_steps)..end + frames_of_two_steps;
            if first_direction == 0.0 || end - start < 2 || seconds_off(with_neighbours) < off / 2.0 {
                continue;
            }
            // A clock that keeps its step in slower frames has not changed its speed. It moves by a set amount.
            let has_set_step =
                is_near(span.game / count, usual_step, ALIKE) && !is_near(span.real / count, usual_length, ALIKE);
            if (end - start) as f64 > count * frames_of_two_steps as f64 || span.game == 0.0 {
                breaks.stops.push(span);
            } else if off > speed * (NOTICED_STEPS * usual_length).max(NOTICED_SECONDS) && !has_set_step {
                breaks.other_speeds.push(span);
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
