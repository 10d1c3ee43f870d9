//! The statistics of one character over a sample of runs.

use std::collections::BTreeMap;

use super::Sample;
use super::run::{Life, SAMPLES, When};
use crate::world::Millis;

/// The percentiles of HP that are drawn: two bands around the median.
pub const PERCENTILES: [usize; 5] = [5, 25, 50, 75, 95];

/// What runs are laid out along.
#[derive(Clone, Copy)]
pub struct Axis {
    /// False for a scenario in which no time passes, which is measured in console lines.
    pub is_time: bool,
    pub end: i64,
}

impl Axis {
    pub fn spanning(samples: &[Sample]) -> Self {
        let ends = || samples.iter().flat_map(|sample| &sample.runs).map(|run| run.end);
        let mut axis = Axis { is_time: ends().any(|end| end.millis > 0), end: 1 };
        axis.end = ends().map(|end| axis.position(end)).max().unwrap_or(1);
        axis
    }

    fn position(self, when: When) -> i64 {
        if self.is_time { when.millis } else { when.lines }
    }

    pub fn show(self, position: i64) -> String {
        if self.is_time { Millis(position).to_string() } else { position.to_string() }
    }

    fn samples(self) -> impl Iterator<Item = i64> {
        let count = SAMPLES.min(self.end);
        (0..=count).map(move |sample| self.end * sample / count)
    }
}

pub struct Figures {
    /// The runs that have the character.
    pub runs: usize,
    pub is_in_only_some: bool,
    /// When it died in each run in which it did, earliest first.
    pub deaths: Vec<i64>,
    pub deadly_seed: Option<u64>,
    /// The runs in which it reached 0 HP.
    pub falls: usize,
    /// The `PERCENTILES` of its HP along the axis.
    pub hp: Vec<(i64, [i64; 5])>,
    /// The mean for a run, by source.
    pub damage: BTreeMap<String, f64>,
}

impl Figures {
    /// None if no run has the character.
    pub fn of(name: &str, sample: &Sample, axis: Axis) -> Option<Self> {
        let seeded = sample.runs.iter().filter_map(|run| Some((run.seed, run.lives.get(name)?)));
        let (seeds, lives): (Vec<u64>, Vec<&Life>) = seeded.unzip();
        let mut deaths: Vec<i64> =
            lives.iter().filter_map(|life| Some(axis.position(life.death?))).collect();
        deaths.sort_unstable();
        let mut damage = BTreeMap::<String, f64>::new();
        for (source, &amount) in lives.iter().flat_map(|life| &life.damage) {
            *damage.entry(source.clone()).or_default() += amount as f64 / lives.len() as f64;
        }
        (!lives.is_empty()).then(|| Figures {
            runs: lives.len(),
            is_in_only_some: lives.len() < sample.runs.len(),
            deaths,
            deadly_seed: lives.iter().position(|life| life.death.is_some()).map(|at| seeds[at]),
            falls: lives.iter().filter(|life| life.has_fallen).count(),
            hp: axis.samples().filter_map(|at| Some((at, hp_at(&lives, axis, at)?))).collect(),
            damage,
        })
    }

    pub fn percent(&self, runs: usize) -> f64 {
        100.0 * runs as f64 / self.runs as f64
    }

    /// Wilson's 95% interval for the death rate, in percent. It holds up near 0 and 100.
    pub fn death_rate_interval(&self) -> (f64, f64) {
        const Z: f64 = 1.96;
        let (runs, deaths) = (self.runs as f64, self.deaths.len() as f64);
        let centre = deaths + Z * Z / 2.0;
        let spread = Z * (deaths * (runs - deaths) / runs + Z * Z / 4.0).sqrt();
        let percent = |count: f64| (100.0 * count / (runs + Z * Z)).clamp(0.0, 100.0);
        (percent(centre - spread), percent(centre + spread))
    }

    /// The percentage still alive along the axis.
    pub fn survival(&self, axis: Axis) -> Vec<(i64, f64)> {
        let alive = |at| self.runs - self.deaths.partition_point(|&death| death <= at);
        axis.samples().map(|at| (at, self.percent(alive(at)))).collect()
    }
}

fn hp_at(lives: &[&Life], axis: Axis, at: i64) -> Option<[i64; 5]> {
    let latest = |life: &&Life| {
        let known = life.hp.partition_point(|&(when, _)| axis.position(when) <= at);
        Some(life.hp[..known].last()?.1)
    };
    let mut values: Vec<i64> = lives.iter().filter_map(latest).collect();
    values.sort_unstable();
    (!values.is_empty()).then(|| PERCENTILES.map(|percent| percentile(&values, percent)))
}

/// By nearest rank, so it is a value that occurred. `sorted` is not empty.
pub fn percentile(sorted: &[i64], percent: usize) -> i64 {
    sorted[(sorted.len() * percent).div_ceil(100).saturating_sub(1)]
}
