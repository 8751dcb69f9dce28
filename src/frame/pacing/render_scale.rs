//! Draws a smaller picture, which the graphics driver scales up, while a full one takes too long.

use std::time::Duration;

/// Shares of the window's width and height.
const SCALES: [f64; 5] = [1.0, 0.85, 0.7, 0.6, 0.5];
/// A verdict rests on the median of this many frames, so a hitch that happens to fall in drawing moves nothing.
const FRAMES_PER_VERDICT: usize = 20;
/// Shares of the display's period. Drawing may take up to the first, since steps and presenting need the rest, and a
/// new scale aims for the second. The gap between them keeps one change from causing the next.
const TOO_SLOW: f64 = 0.75;
const COMFORTABLE: f64 = 0.6;
/// The scale grows after this many verdicts in a row that there is time to spare, which is two seconds at 60 Hz.
const VERDICTS_TO_GROW: u32 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum RenderScale {
    #[default]
    Auto,
    /// A share of the window's width and height, from 0.5 to 1.
    Fixed(f64),
}

pub struct ScaleChooser {
    setting: RenderScale,
    /// The index of the present scale in [`SCALES`].
    level: usize,
    costs: Vec<Duration>,
    verdicts_of_room: u32,
    /// This count is quadrupled each time that growth has to be undone, so that the scale does not oscillate.
    verdicts_to_grow: u32,
    last_change_was_growth: bool,
}

impl ScaleChooser {
    pub fn new(setting: RenderScale) -> Self {
        Self {
            setting,
            level: 0,
            costs: Vec::new(),
            verdicts_of_room: 0,
            verdicts_to_grow: VERDICTS_TO_GROW,
            last_change_was_growth: false,
        }
    }

    pub fn scale(&self) -> f64 {
        match self.setting {
            RenderScale::Auto => SCALES[self.level],
            RenderScale::Fixed(scale) => scale,
        }
    }

    /// The window has another size, so growth that failed before may work now.
    pub fn forget_failures(&mut self) {
        (self.verdicts_to_grow, self.last_change_was_growth) = (VERDICTS_TO_GROW, false);
    }

    /// `cost` is what a picture at the present scale took to draw.
    pub fn add_frame(&mut self, cost: Duration, period: Duration) {
        self.costs.push(cost);
        if self.costs.len() < FRAMES_PER_VERDICT {
            return;
        }
        self.costs.sort();
        let share = self.costs[FRAMES_PER_VERDICT / 2].div_duration_f64(period);
        self.costs.clear();

        // The cost goes with the number of pixels, or less steeply.
        let pixels_at = |level: usize| SCALES[level] * SCALES[level];
        let pixels_now = pixels_at(self.level);
        let is_comfortable = |level: usize| share * pixels_at(level) / pixels_now <= COMFORTABLE;
        let has_room = self.level > 0 && is_comfortable(self.level - 1);
        self.verdicts_of_room = if has_room { self.verdicts_of_room + 1 } else { 0 };
        let smallest = SCALES.len() - 1;
        if share > TOO_SLOW && self.level < smallest {
            self.level = (self.level..smallest).find(|&level| is_comfortable(level)).unwrap_or(smallest);
            if std::mem::take(&mut self.last_change_was_growth) {
                self.verdicts_to_grow = self.verdicts_to_grow.saturating_mul(4);
            }
        } else if self.verdicts_of_room >= self.verdicts_to_grow {
            self.level = (0..self.level).find(|&level| is_comfortable(level)).unwrap_or(self.level);
            (self.verdicts_of_room, self.last_change_was_growth) = (0, true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The scale of each frame at 60 Hz, given what drawing takes in milliseconds at a second and a scale.
    fn scales(seconds: u32, mut cost: impl FnMut(f64, f64) -> f64) -> Vec<f64> {
        let mut chooser = ScaleChooser::new(RenderScale::Auto);
        let frame = |number| {
            let scale = chooser.scale();
            chooser.add_frame(
                Duration::from_secs_f64(cost(f64::from(number) / 60.0, scale) / 1e3),
                Duration::from_secs(1) / 60,
            );
            scale
        };
        (0..60 * seconds).map(frame).collect()
    }

    fn changes(mut scales: Vec<f64>) -> Vec<f64> {
        scales.dedup();
        scales
    }

    #[test]
    fn it_shrinks_in_one_move_and_grows_again_when_there_is_room() {
        // 18 ms is too slow, and 0.7 is the first scale that brings it under 10.
        let scales = scales(20, |second, scale| scale * scale * if second < 10.0 { 18.0 } else { 6.0 });
        assert_eq!([scales[19], scales[20], scales[719], scales[720]], [1.0, 0.7, 0.7, 1.0]);
        assert_eq!(changes(scales), [1.0, 0.7, 1.0]);
    }

    #[test]
    fn it_settles_whatever_a_picture_costs() {
        let mut random = crate::geometry::Random::new(8);
        for (full_cost, share_not_in_pixels) in
            (2..80).flat_map(|ms| [0.0, 0.3, 0.9].map(|share| (f64::from(ms), share)))
        {
            let cost = |scale: f64| full_cost * (share_not_in_pixels + (1.0 - share_not_in_pixels) * scale * scale);
            let changes = changes(scales(120, |_, scale| cost(scale) * random.between(0.9, 1.1)));
            let last = changes[changes.len() - 1];
            assert!(changes.is_sorted_by(|one, next| one > next) || changes.len() <= 3, "{full_cost} ms: {changes:?}");
            assert!(cost(last) < 13.0 || last == 0.5, "{full_cost} ms: {changes:?}");
        }
    }

    #[test]
    fn growth_that_fails_is_tried_ever_more_seldom() {
        // A full picture no longer fits the cache. It tries after 2, 8, 32 and 128 s, and next after 512.
        let changes = changes(scales(600, |_, scale| if scale == 1.0 { 13.0 } else { 5.0 }));
        assert_eq!(changes.iter().filter(|&&scale| scale == 1.0).count(), 1 + 4);
    }

    #[test]
    fn hitches_change_nothing() {
        // A tenth of a second of slow frames in every second.
        assert_eq!(changes(scales(60, |second, _| if second.fract() < 0.1 { 200.0 } else { 8.0 })), [1.0]);
    }
}
