//! A figure from a sample of runs, with its 95% confidence interval.

use crate::message::show_number;
use crate::world::Value;

const Z: f64 = 1.96;

#[derive(Clone, Copy, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
    /// Whether its numbers are percentages.
    pub is_share: bool,
}

impl Estimate {
    /// With Wilson's interval, which holds up near 0 and 100.
    pub fn share(hits: usize, runs: usize) -> Self {
        let (runs, hits) = (runs as f64, hits as f64);
        let centre = hits + Z * Z / 2.0;
        let spread = Z * (hits * (runs - hits) / runs + Z * Z / 4.0).sqrt();
        let [low, high] = [centre - spread, centre + spread]
            .map(|count| (100.0 * count / (runs + Z * Z)).clamp(0.0, 100.0));
        Estimate { mean: 100.0 * hits / runs, low, high, is_share: true }
    }

    pub fn mean(values: &[f64]) -> Option<Self> {
        let (first, count) = (*values.first()?, values.len() as f64);
        // Counted from one of them, so that equal values give exactly that value.
        let mean = first + values.iter().map(|value| value - first).sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        let spread = Z * (squares / (count - 1.0).max(1.0) / count).sqrt();
        Some(Estimate { mean, low: mean - spread, high: mean + spread, is_share: false })
    }

    /// The share that is true if all are true or false, and else the mean. None if any is text.
    pub fn of(values: &[&Value]) -> Option<Self> {
        let numbers = values.iter().map(|value| match value {
            Value::Bool(flag) => Some(f64::from(u8::from(*flag))),
            other => other.as_number(),
        });
        let mean = Self::mean(&numbers.collect::<Option<Vec<_>>>()?)?;
        let hits = values.iter().filter(|value| ***value == Value::Bool(true)).count();
        let are_flags = values.iter().all(|value| matches!(value, Value::Bool(_)));
        Some(if are_flags { Self::share(hits, values.len()) } else { mean })
    }

    /// Of a mean of shares from 0 to 1.
    pub fn in_percent(self) -> Self {
        let [mean, low, high] =
            [self.mean, self.low, self.high].map(|it| (100.0 * it).clamp(0.0, 100.0));
        Estimate { mean, low, high, is_share: true }
    }

    pub fn figure(&self) -> String {
        self.show(self.mean)
    }

    pub fn interval(&self) -> String {
        format!("{} to {}", self.show(self.low).trim_end_matches('%'), self.show(self.high))
    }

    /// A number in its unit.
    pub fn show(&self, number: f64) -> String {
        match number {
            _ if self.is_share => format!("{number:.1}%"),
            -1.0..1.0 => ((number * 1e4).round() / 1e4 + 0.0).to_string(),
            _ => show_number(number),
        }
    }
}

/// By nearest rank, so it is a value that occurred. `sorted` is not empty.
pub fn percentile<T: Copy>(sorted: &[T], percent: usize) -> T {
    sorted[(sorted.len() * percent).div_ceil(100).saturating_sub(1)]
}
