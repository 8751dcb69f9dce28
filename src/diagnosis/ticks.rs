//! Round numbers to write along an axis.

use std::ops::RangeInclusive;

/// The multiples within `range` of the smallest step that cuts it into at most `most_steps`, each with its label. A
/// step is 1, 2 or 5 times a power of ten.
pub fn within(range: RangeInclusive<f64>, most_steps: u32) -> impl Iterator<Item = (f64, String)> {
    let least_step = ((range.end() - range.start()) / f64::from(most_steps)).max(1e-6);
    let power = libm::exp10(libm::log10(least_step).floor());
    let step = [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter().find(|&step| step >= least_step);
    let step = step.unwrap_or(10.0 * power);
    let decimals = (-libm::log10(step)).ceil().max(0.0) as usize;
    let multiples = (range.start() / step).ceil() as i64..=(range.end() / step).floor() as i64;
    multiples.map(move |multiple| multiple as f64 * step).map(move |value| (value, format!("{value:.decimals$}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_numbers_within_the_range() {
        let labels = |range, most| within(range, most).map(|(_, label)| label).collect::<Vec<_>>().join(" ");
        assert_eq!(labels(0.0..=35.0, 5), "0 10 20 30");
        assert_eq!(labels(0.0..=8.7, 5), "0 2 4 6 8");
        assert_eq!(labels(612.3..=631.0, 5), "615 620 625 630");
        assert_eq!(labels(0.0..=0.21, 5), "0.00 0.05 0.10 0.15 0.20");
        assert_eq!(labels(0.0..=0.0, 5), "0.000000");
    }
}
