//! The geometry of the small plots. Their looks are the style sheet's.

use itertools::Itertools;
use serde::Serialize;

use super::render::with_separators;

/// In a square of 100 by 100, which is stretched to fit.
#[derive(Serialize)]
pub struct Line {
    points: String,
    top: String,
    bottom: String,
}

impl Line {
    /// Steps of one width, as if there were at least `room` of them and these the last.
    pub fn of(values: &[f64], room: usize, at_least: f64) -> Self {
        let (low, high) =
            values.iter().fold((0.0_f64, at_least), |(low, high), &it| (low.min(it), high.max(it)));
        let steps = values.len().max(room).max(1);
        let x = |position: usize| (steps - values.len() + position) as f64 * 100.0 / steps as f64;
        let y = |value: f64| (high - value) * 100.0 / (high - low).max(f64::EPSILON);
        let (mut points, mut position) = (vec![(x(0), y(0.0))], 0);
        for (count, &value) in values.iter().dedup_with_count() {
            points.extend([(x(position), y(value)), (x(position + count), y(value))]);
            position += count;
        }
        points.push((100.0, y(0.0)));
        let points = points.iter().map(|(x, y)| format!("{x:.2},{y:.1}")).join(" ");
        Line { points, top: with_separators(high), bottom: with_separators(low) }
    }
}

#[derive(Serialize)]
pub struct Bar {
    label: String,
    count: i64,
    /// Of the longest, in percent.
    width: f64,
}

/// The highest counts first.
pub fn bars(counts: impl IntoIterator<Item = (String, i64)>, most: usize) -> Vec<Bar> {
    let highest = counts
        .into_iter()
        .k_smallest_by(most, |a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)))
        .collect_vec();
    let longest = highest.first().map_or(1, |(_, count)| *count).max(1) as f64;
    let bar = |(label, count)| Bar { label, count, width: (count as f64 * 100.0 / longest).ceil() };
    highest.into_iter().map(bar).collect()
}
