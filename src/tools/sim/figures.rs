//! The statistics of one character, and of one measure, over a sample of runs.

use std::collections::{BTreeMap, BTreeSet};

use super::estimate::{Estimate, percentile};
use super::life::{Ledger, Life, SAMPLES, When};
use super::measure::Readings;
use super::sample::Sample;
use crate::world::{Millis, Value};

/// The percentiles of HP that are drawn: two bands around the median.
const PERCENTILES: [usize; 5] = [5, 25, 50, 75, 95];

/// A line with two bands around it, along the axis: five values at each point, the lowest first.
pub type Bands = Vec<(i64, [f64; 5])>;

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

    /// What stood at a position, of something whose changes are given oldest first.
    fn held<T>(self, changes: &[(When, T)], at: i64) -> Option<&T> {
        let known = changes.partition_point(|(when, _)| self.position(*when) <= at);
        Some(&changes[..known].last()?.1)
    }
}

pub struct Figures<'a> {
    /// One for each run that has the character.
    pub lives: Vec<&'a Life>,
    pub is_in_only_some: bool,
    /// When it died in each run in which it did, earliest first.
    pub deaths: Vec<i64>,
    pub deadly_seed: Option<u64>,
    /// The mean for a run, by source.
    pub damage: BTreeMap<&'a str, f64>,
}

impl<'a> Figures<'a> {
    /// None if no run has the character.
    pub fn of(name: &str, sample: &'a Sample, axis: Axis) -> Option<Self> {
        let seeded = sample.runs.iter().filter_map(|run| Some((run.seed, run.lives.get(name)?)));
        let (seeds, lives): (Vec<u64>, Vec<&Life>) = seeded.unzip();
        let mut deaths: Vec<i64> =
            lives.iter().filter_map(|life| Some(axis.position(life.death?))).collect();
        deaths.sort_unstable();
        let mut damage = BTreeMap::<&str, f64>::new();
        for (source, &amount) in lives.iter().flat_map(|life| &life.damage) {
            *damage.entry(source).or_default() += amount as f64 / lives.len() as f64;
        }
        (!lives.is_empty()).then(|| Figures {
            is_in_only_some: lives.len() < sample.runs.len(),
            deadly_seed: lives.iter().position(|life| life.death.is_some()).map(|at| seeds[at]),
            lives,
            deaths,
            damage,
        })
    }

    pub fn share(&self, runs: usize) -> Estimate {
        Estimate::share(runs, self.lives.len())
    }

    pub fn death_rate(&self) -> Estimate {
        self.share(self.deaths.len())
    }

    /// The percentage still alive along the axis.
    pub fn survival(&self, axis: Axis) -> Vec<(i64, f64)> {
        let alive = |at| self.lives.len() - self.deaths.partition_point(|&death| death <= at);
        axis.samples().map(|at| (at, self.share(alive(at)).mean)).collect()
    }

    pub fn hp(&self, axis: Axis) -> Bands {
        axis.samples().filter_map(|at| Some((at, self.hp_at(axis, at)?))).collect()
    }

    /// The `PERCENTILES`.
    pub fn hp_at(&self, axis: Axis, at: i64) -> Option<[f64; 5]> {
        let held = self.lives.iter().filter_map(|life| axis.held(&life.hp, at).copied());
        let mut values = Vec::from_iter(held);
        values.sort_unstable();
        (!values.is_empty()).then(|| PERCENTILES.map(|percent| percentile(&values, percent) as f64))
    }

    pub fn amounts(&self) -> BTreeSet<&'a (Ledger, String)> {
        self.lives.iter().flat_map(|life| life.amounts.keys()).collect()
    }

    pub fn amount(&self, key: &(Ledger, String)) -> Option<Estimate> {
        let known = self.lives.iter().filter(|life| !life.is_gone || key.0 == Ledger::Uptime);
        let each = known.map(|life| life.amounts.get(key).copied().unwrap_or(0.0));
        let mean = Estimate::mean(&Vec::from_iter(each))?;
        Some(if key.0 == Ledger::Uptime { mean.in_percent() } else { mean })
    }
}

/// One measure in every run of a sample.
pub struct Measured<'a>(pub Vec<&'a Readings>);

impl<'a> Measured<'a> {
    pub fn of(measure: usize, sample: &'a Sample) -> Self {
        Measured(sample.runs.iter().map(|run| &run.readings[measure]).collect())
    }

    /// Of the runs in which it has a value.
    pub fn last_values(&self) -> Vec<&'a Value> {
        self.0.iter().filter_map(|readings| readings.last()).collect()
    }

    pub fn at_end(&self) -> Option<Estimate> {
        Estimate::of(&self.last_values())
    }

    pub fn at(&self, axis: Axis, at: i64) -> Option<Estimate> {
        let held = self.0.iter().filter_map(|readings| axis.held(&readings.values, at)?.as_ref());
        Estimate::of(&Vec::from_iter(held))
    }

    /// The mean and its interval.
    pub fn over_time(&self, axis: Axis) -> Bands {
        let bands = |Estimate { mean, low, high, .. }| [low, low, mean, high, high];
        axis.samples().filter_map(|at| Some((at, bands(self.at(axis, at)?)))).collect()
    }
}
