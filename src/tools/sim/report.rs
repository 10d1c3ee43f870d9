//! What an experiment has found, and that as text for a terminal.

use std::collections::BTreeMap;
use std::fmt;

use super::estimate::Estimate;
use super::experiment::Experiment;
use super::figures::{Axis, Figures, Measured};
use super::rows::{Gauge, Row, Subject};
use super::sample::Sample;
use super::version::Version;
use crate::chat::console::{Action, Line};
use crate::limits;
use crate::message::{Problem, words};
use crate::protocol::Command;
use crate::tools::scenario::Scenario;

/// How many versions stand side by side in a terminal.
const COLUMNS: usize = 5;
const LABEL_CHARS: usize = 60;
pub(super) const MEASURES: &str = "Measures at the end";

pub struct Report<'a> {
    pub(super) scenario: String,
    pub summary: String,
    pub(super) versions: Vec<&'a Version>,
    pub(super) axis: Axis,
    pub(super) gauges: Vec<Gauge<'a>>,
    pub(super) subjects: Vec<Subject<'a>>,
    pub notes: Vec<String>,
    /// Script problems, each with the version and the first seed that met it.
    pub problems: Vec<String>,
}

impl<'a> Report<'a> {
    /// Without `characters`, it is about the players and whoever came to harm.
    pub fn new(
        name: &str,
        experiment: &Experiment,
        samples: &'a [Sample],
        characters: &[String],
    ) -> Result<Self, String> {
        let axis = Axis::spanning(samples);
        let mut notes = notes(experiment.scenario, samples);
        let gauges = experiment.measures.iter().enumerate().map(|(position, measure)| Gauge {
            label: measure.label.clone(),
            versions: samples.iter().map(|sample| Measured::of(position, sample)).collect(),
        });
        let gauges = Vec::from_iter(gauges);
        for gauge in &gauges {
            notes.extend(failures(gauge)?);
        }
        let subjects = choose(samples, characters, &mut notes)?.into_iter().map(|name| Subject {
            versions: samples.iter().map(|sample| Figures::of(&name, sample, axis)).collect(),
            name,
        });
        let length = match axis.is_time {
            true => format!("{} of game time", axis.show(axis.end)),
            false => format!("{} and no game time", words::count(axis.end, "console line")),
        };
        let (count, seeds) = (words::count(experiment.runs() as i64, "run"), &experiment.seeds);
        Ok(Report {
            scenario: name.to_owned(),
            summary: format!("{count}, seeds {} to {}, {length}", seeds.start, seeds.end - 1),
            versions: samples.iter().map(|sample| &sample.version).collect(),
            axis,
            gauges,
            subjects: subjects.collect(),
            problems: samples.iter().flat_map(problems).collect(),
            notes,
        })
    }

    /// Under the first version: the first measure, or else the first character's death rate.
    pub(super) fn first_figure(&self) -> Result<(String, Estimate), String> {
        let (label, estimates) = match (self.gauges.first(), self.subjects.first()) {
            (Some(gauge), _) => (gauge.label.clone(), gauge.estimates()),
            (_, Some(subject)) => (
                format!("the death rate of {}", subject.name),
                subject.estimates(|it| Some(it.death_rate())),
            ),
            _ => return Err("--solve needs a --measure, or a character who could die".into()),
        };
        let figure = estimates[0].ok_or_else(|| format!("--solve: {label} comes to no number"))?;
        Ok((label, figure))
    }

    pub(super) fn rows_of_measures(&self) -> Vec<Row> {
        self.gauges.iter().flat_map(|gauge| gauge.rows(self.axis)).collect()
    }

    fn write_table(&self, f: &mut fmt::Formatter<'_>, title: &str, rows: Vec<Row>) -> fmt::Result {
        let heads = self.versions.iter().map(|version| version.label()).collect();
        let mut lines: Vec<(String, Vec<String>)> = vec![(title.to_owned(), heads)];
        lines.extend(rows.into_iter().map(|Row { label, cells, is_detail }| {
            let label = words::shorten(&label, LABEL_CHARS);
            (format!("{}{label}", if is_detail { "    " } else { "  " }), cells)
        }));
        let width = |text: &String| text.chars().count();
        let left = lines.iter().map(|(label, _)| width(label)).max().unwrap_or(0);
        let right = lines.iter().flat_map(|(_, cells)| cells).map(width).max().unwrap_or(0);
        for first in (0..self.versions.len()).step_by(COLUMNS) {
            writeln!(f)?;
            for (label, cells) in &lines {
                let cells = cells.iter().skip(first).take(COLUMNS);
                let cells: String = cells.map(|cell| format!("   {cell:>right$}")).collect();
                write!(f, "\n{}", format!("{label:<left$}{cells}").trim_end())?;
            }
        }
        Ok(())
    }
}

/// A measure that fails at the end of every run is a mistake. One that fails in some is a note.
fn failures(gauge: &Gauge) -> Result<Option<String>, String> {
    let all = Vec::from_iter(gauge.versions.iter().flat_map(|measured| &measured.0));
    let failures = Vec::from_iter(all.iter().filter_map(|readings| readings.failure.as_ref()));
    let label = words::quote(&gauge.label);
    match failures.first() {
        Some(cause) if failures.len() == all.len() => Err(format!("--measure {label}: {cause}")),
        Some(cause) => {
            let runs = words::count(failures.len() as i64, "run");
            Ok(Some(format!(
                "The measure {label} fails at the end of {runs}, left out here: {cause}"
            )))
        }
        None => Ok(None),
    }
}

fn choose(
    samples: &[Sample],
    asked: &[String],
    notes: &mut Vec<String>,
) -> Result<Vec<String>, String> {
    // Whether it is a player's, and in how many runs it came to harm.
    let mut standing = BTreeMap::<&String, (bool, usize)>::new();
    for (name, life) in samples.iter().flat_map(|sample| &sample.runs).flat_map(|run| &run.lives) {
        let (is_player, harmed) = standing.entry(name).or_default();
        *is_player |= life.is_player;
        *harmed += usize::from(life.has_suffered());
    }
    if !asked.is_empty() {
        let find = |asked: &String| {
            let found = standing.keys().find(|name| words::fold(name) == words::fold(asked));
            found.map(|name| name.to_string()).ok_or_else(|| {
                let hint = words::hint(asked, standing.keys());
                format!("no run has a character {}.{hint}", words::quote(asked))
            })
        };
        return asked.iter().map(find).collect();
    }
    let mut ranked = Vec::from_iter(standing);
    if ranked.iter().any(|(_, it)| *it > (false, 0)) {
        ranked.retain(|(_, it)| *it > (false, 0));
    }
    ranked.sort_by_key(|&(_, standing)| std::cmp::Reverse(standing));
    match ranked.len().saturating_sub(limits::CHARACTERS_REPORTED) {
        0 if ranked.is_empty() => notes.push("The scenario has no characters.".into()),
        0 => {}
        more => notes.push(format!("{more} more are left out. --character NAME picks any.")),
    }
    Ok(ranked.into_iter().take(limits::CHARACTERS_REPORTED).map(|it| it.0.clone()).collect())
}

/// What could make the figures mean something other than they seem to.
fn notes(scenario: &Scenario, samples: &[Sample]) -> Vec<String> {
    let mut notes = Vec::new();
    let forces_dice =
        |text| matches!(Line::parse(text).action, Ok(Action::Command(Command::ForceRolls(_))));
    if let Some(step) = scenario.steps.iter().find(|step| forces_dice(&step.text)) {
        notes.push(format!("Line {} has :rolls, so those dice are the same each run.", step.line));
    }
    for Sample { version, runs } in samples {
        let mut refusals = BTreeMap::<usize, (usize, &str)>::new();
        for (line, reason) in runs.iter().flat_map(|run| &run.refusals) {
            refusals.entry(*line).or_insert((0, reason.lines().next().unwrap_or_default())).0 += 1;
        }
        let always = refusals.into_iter().find(|(_, (count, _))| *count == runs.len());
        notes.extend(always.map(|(line, (_, reason))| {
            format!("Line {line} is refused in every run ({}): {reason}", version.label())
        }));
    }
    notes
}

fn problems(Sample { version, runs }: &Sample) -> Vec<String> {
    let (label, mut first_seeds) = (version.label(), BTreeMap::<&Problem, u64>::new());
    for run in runs {
        for problem in &run.problems {
            first_seeds.entry(problem).or_insert(run.seed);
        }
    }
    let found = first_seeds.into_iter().take(limits::PROBLEMS_PER_STEP);
    found
        .map(|(problem, seed)| format!("With seed {seed} ({label}): {}", problem.report()))
        .collect()
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.scenario, self.summary)?;
        if !self.gauges.is_empty() {
            self.write_table(f, MEASURES, self.rows_of_measures())?;
        }
        for subject in &self.subjects {
            self.write_table(f, &subject.name, subject.rows(self.axis))?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n\n{note}"))
    }
}
