//! The figures as rows, which the terminal and the page both show.

use std::collections::BTreeMap;
use std::fmt;

use indexmap::IndexSet;

use super::Sample;
use super::figures::{Axis, Figures, percentile};
use crate::chat::console::{Action, Line};
use crate::limits;
use crate::message::{Problem, words};
use crate::protocol::Command;
use crate::tools::scenario::Scenario;

const NONE: &str = "-";

pub struct Report {
    pub(super) scenario: String,
    pub(super) summary: String,
    /// One for each version of the rules.
    pub(super) labels: Vec<String>,
    pub(super) axis: Axis,
    pub(super) subjects: Vec<Subject>,
    pub(super) notes: Vec<String>,
    /// Script problems, each with the version and the first seed that met it.
    pub problems: Vec<String>,
}

pub struct Subject {
    pub name: String,
    /// For each version. None if none of its runs has the character.
    pub versions: Vec<Option<Figures>>,
}

pub struct Row {
    pub label: String,
    pub cells: Vec<String>,
    /// Whether it is a part of the row above.
    pub is_detail: bool,
}

impl Report {
    /// Without `names`, it is about the players and whoever came to harm.
    pub fn new(
        (name, scenario): (&str, &Scenario),
        samples: &[Sample],
        names: &[String],
    ) -> Result<Self, String> {
        let axis = Axis::spanning(samples);
        let mut notes = notes(scenario, samples);
        let subjects = choose(samples, names, &mut notes)?.into_iter().map(|name| Subject {
            versions: samples.iter().map(|sample| Figures::of(&name, sample, axis)).collect(),
            name,
        });
        let runs = samples.first().map_or(&[][..], |sample| &sample.runs);
        let [first, last] = [runs.first(), runs.last()].map(|run| run.map_or(0, |run| run.seed));
        let length = match axis.is_time {
            true => format!("{} of game time", axis.show(axis.end)),
            false => format!("{} and no game time", words::count(axis.end, "console line")),
        };
        let count = words::count(runs.len() as i64, "run");
        Ok(Report {
            scenario: name.to_owned(),
            summary: format!("{count}, seeds {first} to {last}, {length}"),
            labels: samples.iter().map(|sample| sample.label.clone()).collect(),
            axis,
            subjects: subjects.collect(),
            problems: samples.iter().flat_map(problems).collect(),
            notes,
        })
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
    let mut ranked: Vec<_> = standing.into_iter().filter(|(_, it)| *it > (false, 0)).collect();
    ranked.sort_by_key(|&(_, standing)| std::cmp::Reverse(standing));
    match ranked.len().saturating_sub(limits::CHARACTERS_REPORTED) {
        0 if ranked.is_empty() => notes.push("Nobody plays, and nobody comes to harm.".into()),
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
    for Sample { label, runs } in samples {
        let mut refusals = BTreeMap::<usize, (usize, &str)>::new();
        for (line, reason) in runs.iter().flat_map(|run| &run.refusals) {
            refusals.entry(*line).or_insert((0, reason.lines().next().unwrap_or_default())).0 += 1;
        }
        let always = refusals.into_iter().find(|(_, (count, _))| *count == runs.len());
        notes.extend(always.map(|(line, (_, reason))| {
            format!("Line {line} is refused in every run ({label}): {reason}")
        }));
    }
    notes
}

fn problems(Sample { label, runs }: &Sample) -> Vec<String> {
    let mut first_seeds = BTreeMap::<&Problem, u64>::new();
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

impl Subject {
    /// The sources of damage, the worst first.
    pub fn sources(&self) -> Vec<&String> {
        let mut all: Vec<_> = self.versions.iter().flatten().flat_map(|it| &it.damage).collect();
        all.sort_by(|a, b| b.1.total_cmp(a.1));
        IndexSet::<_>::from_iter(all.into_iter().map(|(source, _)| source)).into_iter().collect()
    }

    pub fn rows(&self, axis: Axis) -> Vec<Row> {
        let row = |label: &str, is_detail, cell: &dyn Fn(&Figures) -> Option<String>| {
            let cells = self.versions.iter().map(|figures| figures.as_ref().and_then(cell));
            let cells = cells.map(|cell| cell.unwrap_or_else(|| NONE.into())).collect();
            Row { label: label.to_owned(), cells, is_detail }
        };
        let death_at = |it: &Figures, percent| {
            (!it.deaths.is_empty()).then(|| axis.show(percentile(&it.deaths, percent)))
        };
        let until_death = if axis.is_time { "Time to death" } else { "Lines to death" };
        let mut rows = vec![
            row("Death rate", false, &|it| Some(format!("{:.1}%", it.percent(it.deaths.len())))),
            row("95% confidence", true, &|it| {
                let (low, high) = it.death_rate_interval();
                Some(format!("{low:.1} to {high:.1}%"))
            }),
            row("first seed with a death", true, &|it| Some(it.deadly_seed?.to_string())),
            row(&format!("{until_death}, median"), false, &|it| death_at(it, 50)),
            row("5th to 95th percentile", true, &|it| {
                Some(format!("{} to {}", death_at(it, 5)?, death_at(it, 95)?))
            }),
            row("Reaches 0 HP", false, &|it| Some(format!("{:.1}%", it.percent(it.falls)))),
            row("HP at the end, median", false, &|it| Some(it.hp.last()?.1[2].to_string())),
            row("Damage per run", false, &|it| {
                Some(format!("{:.1}", it.damage.values().fold(0.0, |sum, part| sum + part)))
            }),
        ];
        rows.extend(
            self.sources().into_iter().map(|source| {
                row(source, true, &|it| Some(format!("{:.1}", it.damage.get(source)?)))
            }),
        );
        if self.versions.iter().flatten().any(|it| it.is_in_only_some) {
            rows.push(row("Runs that have it", false, &|it| Some(it.runs.to_string())));
        }
        rows
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.scenario, self.summary)?;
        for subject in &self.subjects {
            let mut lines = vec![(subject.name.clone(), self.labels.clone())];
            lines.extend(subject.rows(self.axis).into_iter().map(|row| {
                (format!("{}{}", if row.is_detail { "    " } else { "  " }, row.label), row.cells)
            }));
            let width = |text: &String| text.chars().count();
            let left = lines.iter().map(|(label, _)| width(label)).max().unwrap_or(0);
            let right = lines.iter().flat_map(|(_, cells)| cells).map(width).max().unwrap_or(0);
            writeln!(f)?;
            for (label, cells) in lines {
                write!(f, "\n{label:<left$}")?;
                cells.iter().try_for_each(|cell| write!(f, "   {cell:>right$}"))?;
            }
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n\n{note}"))
    }
}
