//! Searching a knob's values for the one that gives a wanted figure.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::estimate::Estimate;
use super::experiment::Experiment;
use super::knob::Knob;
use super::report::Report;
use super::sample::{Progress, Sample};
use super::version::Version;
use crate::message::words;

/// A number, or a percentage.
#[derive(Clone, Copy)]
pub struct Goal {
    number: f64,
    is_percent: bool,
}

impl FromStr for Goal {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = words::number(text.trim_end_matches('%').trim());
        let number = number.ok_or("write a number or a percentage, such as 10%")?;
        Ok(Goal { number, is_percent: text.ends_with('%') })
    }
}

impl Goal {
    /// A share may be given as 10% or as 0.1.
    fn in_unit_of(self, estimate: &Estimate) -> f64 {
        match (estimate.is_share, self.is_percent) {
            (true, false) if self.number <= 1.0 => self.number * 100.0,
            (false, true) => self.number / 100.0,
            _ => self.number,
        }
    }
}

pub struct Solution {
    /// Those of the values that were tried, in their order.
    pub samples: Vec<Sample>,
    /// An error if the goal lies outside what the ends of the range give.
    pub answer: Result<String, String>,
}

/// Halves the range, with the same seeds each time, until two neighbouring values are left. The
/// figure is the report's first.
pub fn solve(
    experiment: &Experiment,
    (base, knob, goal): (&Version, Knob, Goal),
    characters: &[String],
    progress: Progress,
) -> Result<Solution, String> {
    let (knob, mut tried) = (knob.refined(), BTreeMap::new());
    let (mut characters, mut what) = (characters.to_vec(), String::new());
    let mut figure_at = |stop| {
        let samples = experiment.play(vec![base.turned_to(&[(&knob, stop)])?], progress)?;
        let report = Report::new("", experiment, &samples, &characters)?;
        let (label, figure) = report.first_figure()?;
        // Another value could put another character first.
        characters = report.subjects.iter().map(|subject| subject.name.clone()).collect();
        what = label;
        tried.extend(samples.into_iter().map(|sample| (stop, sample)));
        Ok::<_, String>((stop, figure))
    };
    let (mut high, mut low) = (figure_at(knob.stops() - 1)?, figure_at(0)?);
    let wanted = goal.in_unit_of(&low.1);
    let miss = |(_, figure): (usize, Estimate)| figure.mean - wanted;
    let is_between = miss(low) * miss(high) <= 0.0;
    while is_between && high.0 - low.0 > 1 && miss(low) != 0.0 {
        let middle = figure_at(low.0.midpoint(high.0))?;
        *if miss(middle) * miss(low) > 0.0 { &mut low } else { &mut high } = middle;
    }
    let [at_low, at_high] =
        [low, high].map(|(stop, figure)| format!("{} gives {}", knob.value(stop), figure.figure()));
    let (name, wanted) = (&knob.name, low.1.show(wanted));
    let nearest = knob.value(if miss(low).abs() <= miss(high).abs() { low.0 } else { high.0 });
    let answer = match is_between {
        true => Ok(format!(
            "{name} = {nearest} comes nearest to {wanted} for {what}: {at_low}, and {at_high}."
        )),
        false => Err(format!(
            "{wanted} for {what} is not between the ends of {name}: {at_low}, and {at_high}"
        )),
    };
    Ok(Solution { samples: tried.into_values().collect(), answer })
}
