//! Small operations on a series of numbers.

pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0_u32), |(sum, count), value| (sum + f64::from(value), count + 1));
    (sum / f64::from(count.max(1))) as f32
}

/// The value that this `share` of the values lie below.
pub fn quantile(values: &[f32], share: f64) -> f32 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f32::total_cmp);
    sorted.get((share * sorted.len().saturating_sub(1) as f64).round() as usize).copied().unwrap_or(0.0)
}

/// The first of the items with the highest score.
pub fn best_by<T>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(&T) -> f32) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, item)| item)
}

pub fn index_of_greatest(values: &[f32]) -> usize {
    best_by(0..values.len(), |&index| values[index]).unwrap_or(0)
}

/// The values within `radius` of `index`.
pub fn around<T>(values: &[T], index: usize, radius: usize) -> &[T] {
    let end = (index + radius + 1).min(values.len());
    &values[index.saturating_sub(radius).min(end)..end]
}

/// The mean of the values within `radius` of each.
pub fn moving_mean(values: &[f32], radius: usize) -> Vec<f32> {
    let mut sums = vec![0.0];
    values.iter().for_each(|&value| sums.push(sums[sums.len() - 1] + f64::from(value)));
    let mean_at = |index: usize| {
        let (start, end) = (index.saturating_sub(radius), (index + radius + 1).min(values.len()));
        ((sums[end] - sums[start]) / (end - start) as f64) as f32
    };
    (0..values.len()).map(mean_at).collect()
}

/// The value at a position between two indices. It is 0 outside the series.
pub fn value_at(values: &[f32], position: f64) -> f32 {
    match values.get(position as usize..position as usize + 2) {
        Some(&[before, after]) if position >= 0.0 => before + (after - before) * position.fract() as f32,
        _ => 0.0,
    }
}

/// The cosine of the angle between two vectors.
pub fn similarity(one: &[f32], other: &[f32]) -> f32 {
    let dot = |one: &[f32], other: &[f32]| one.iter().zip(other).map(|(one, other)| one * other).sum::<f32>();
    dot(one, other) / ((dot(one, one) * dot(other, other)).sqrt() + 1e-12)
}

/// Fits a line to points of `(x, y, weight)` by least squares, and returns its value at 0 and its slope.
pub fn fit_line(points: impl Iterator<Item = (f64, f64, f64)> + Clone) -> Option<(f64, f64)> {
    let sum = |term: &dyn Fn(f64, f64) -> f64| points.clone().map(|(x, y, weight)| weight * term(x, y)).sum::<f64>();
    let total = sum(&|_, _| 1.0);
    let (mean_x, mean_y) = (sum(&|x, _| x) / total, sum(&|_, y| y) / total);
    let slope = sum(&|x, y| (x - mean_x) * (y - mean_y)) / sum(&|x, _| square(x - mean_x));
    slope.is_finite().then_some((mean_y - slope * mean_x, slope))
}

pub fn square<T: Copy + std::ops::Mul<Output = T>>(value: T) -> T {
    value * value
}
