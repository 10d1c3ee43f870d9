//! The figures as rows with a cell for each version, which the terminal and the page both show.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use itertools::Itertools;

use super::estimate::{Estimate, percentile};
use super::figures::{Axis, Figures, Measured};
use super::life::Ledger;
use crate::limits;
use crate::message::show_number;
use crate::world::Value;

const NONE: &str = "-";

pub struct Row {
    pub label: String,
    pub cells: Vec<String>,
    /// Whether it is a part of the row above.
    pub is_detail: bool,
}

impl Row {
    fn new<T>(label: impl ToString, versions: &[T], cell: impl Fn(&T) -> Option<String>) -> Self {
        let cells = versions.iter().map(|it| cell(it).unwrap_or_else(|| NONE.into())).collect();
        Row { label: label.to_string(), cells, is_detail: false }
    }

    fn heading(label: impl ToString) -> Self {
        Row { label: label.to_string(), cells: Vec::new(), is_detail: false }
    }

    fn detail(self) -> Self {
        Row { is_detail: true, ..self }
    }

    fn has_content(&self) -> bool {
        self.cells.iter().any(|cell| cell != NONE)
    }
}

pub struct Subject<'a> {
    pub name: String,
    /// For each version. None if none of its runs has the character.
    pub versions: Vec<Option<Figures<'a>>>,
}

impl<'a> Subject<'a> {
    /// The sources of damage, the worst first.
    pub fn sources(&self) -> Vec<&'a str> {
        let mut all: Vec<_> = self.versions.iter().flatten().flat_map(|it| &it.damage).collect();
        all.sort_by(|a, b| b.1.total_cmp(a.1));
        IndexSet::<_>::from_iter(all.into_iter().map(|(source, _)| *source)).into_iter().collect()
    }

    pub fn estimates(&self, of: impl Fn(&Figures) -> Option<Estimate>) -> Vec<Option<Estimate>> {
        self.versions.iter().map(|figures| figures.as_ref().and_then(&of)).collect()
    }

    /// Those that differ between versions come first, and then those that differ between runs.
    pub fn amounts(&self, ledger: Ledger) -> Vec<(&'a str, Vec<Option<Estimate>>)> {
        let keys: BTreeSet<_> = self.versions.iter().flatten().flat_map(Figures::amounts).collect();
        let own = keys.into_iter().filter(|key| key.0 == ledger);
        let mut all: Vec<_> =
            own.map(|key| (&*key.1, self.estimates(|it| it.amount(key)))).collect();
        all.sort_by_key(|(_, versions)| {
            (versions.iter().all_equal(), versions.iter().flatten().all(|it| it.low == it.high))
        });
        all
    }

    fn row(&self, label: impl ToString, cell: impl Fn(&Figures) -> Option<String>) -> Row {
        Row::new(label, &self.versions, |figures| figures.as_ref().and_then(&cell))
    }

    pub fn rows(&self, axis: Axis) -> Vec<Row> {
        let mut rows = self.harm(axis);
        if self.versions.iter().flatten().any(|it| it.is_in_only_some) {
            rows.push(self.row("Runs that have it", |it| Some(it.lives.len().to_string())));
        }
        for (ledger, heading) in [
            (Ledger::Uptime, "Uptime of effects"),
            (Ledger::Stats, "Stats at the end, mean"),
            (Ledger::Items, "Items at the end, mean"),
            (Ledger::Data, "Data at the end, mean"),
        ] {
            let (amounts, most) = (self.amounts(ledger), limits::AMOUNTS_REPORTED);
            rows.extend((!amounts.is_empty()).then(|| Row::heading(heading)));
            rows.extend(amounts.iter().take(most).map(|(name, versions)| {
                Row::new(name, versions, |it| Some(it.as_ref()?.figure())).detail()
            }));
            let more = amounts.len().saturating_sub(most);
            rows.extend((more > 0).then(|| Row::heading(format!("and {more} more")).detail()));
        }
        rows
    }

    fn harm(&self, axis: Axis) -> Vec<Row> {
        let death_at = |it: &Figures, percent| {
            (!it.deaths.is_empty()).then(|| axis.show(percentile(&it.deaths, percent)))
        };
        let until_death = if axis.is_time { "Time to death" } else { "Lines to death" };
        let falls = |it: &Figures| it.lives.iter().filter(|life| life.has_fallen).count();
        let mut rows = vec![
            self.row("Death rate", |it| Some(it.death_rate().figure())),
            self.row("95% confidence", |it| Some(it.death_rate().interval())).detail(),
            self.row("first seed with a death", |it| Some(it.deadly_seed?.to_string())).detail(),
            self.row(format!("{until_death}, median"), |it| death_at(it, 50)),
            self.row("5th to 95th percentile", |it| {
                Some(format!("{} to {}", death_at(it, 5)?, death_at(it, 95)?))
            })
            .detail(),
            self.row("Reaches 0 HP", |it| Some(it.share(falls(it)).figure())),
            self.row("HP at the end, median", |it| Some(it.hp_at(axis, axis.end)?[2].to_string())),
            self.row("Damage per run", |it| {
                Some(format!("{:.1}", it.damage.values().fold(0.0, |sum, part| sum + part)))
            }),
        ];
        rows.extend(self.sources().into_iter().map(|source| {
            self.row(source, |it| Some(format!("{:.1}", it.damage.get(source)?))).detail()
        }));
        rows
    }
}

/// A measure under each version.
pub struct Gauge<'a> {
    pub label: String,
    pub versions: Vec<Measured<'a>>,
}

impl Gauge<'_> {
    pub fn estimates(&self) -> Vec<Option<Estimate>> {
        self.versions.iter().map(Measured::at_end).collect()
    }

    pub fn rows(&self, axis: Axis) -> Vec<Row> {
        let row = |label: &str, cell: &dyn Fn(&Measured) -> Option<String>| {
            Row::new(label, &self.versions, cell).detail()
        };
        let texts = self.texts();
        let first = match texts.is_empty() {
            true => Row::new(&self.label, &self.estimates(), |it| Some(it.as_ref()?.figure())),
            false => Row::heading(&self.label),
        };
        let mut details = vec![
            row("95% confidence", &|it| {
                Some(it.at_end().filter(|it| it.low < it.high)?.interval())
            }),
            row("5th to 95th percentile", &middle_range),
            row("runs that have it", &|it| {
                Some(it.last_values().len())
                    .filter(|&own| own < it.0.len())
                    .map(|it| it.to_string())
            }),
        ];
        details.extend(texts.into_iter().take(limits::AMOUNTS_REPORTED).map(|text| {
            row(text, &|it| {
                let (values, wanted) = (it.last_values(), Value::text(text));
                let hits = values.iter().filter(|value| ***value == wanted).count();
                (hits > 0).then(|| Estimate::share(hits, values.len()).figure())
            })
        }));
        let quarters = (1..4).map(|quarter| axis.end * quarter / 4).filter(|&at| at > 0).dedup();
        details.extend(quarters.map(|at| {
            let label =
                format!("{} {}", if axis.is_time { "at" } else { "after line" }, axis.show(at));
            row(&label, &|it| Some(it.at(axis, at)?.figure()))
        }));
        [first].into_iter().chain(details.into_iter().filter(Row::has_content)).collect()
    }

    /// The texts that it ends as, the commonest first.
    fn texts(&self) -> Vec<&str> {
        let values = self.versions.iter().flat_map(Measured::last_values);
        let texts =
            values.filter_map(|it| if let Value::Text(text) = it { Some(&**text) } else { None });
        let counted = texts.sorted().dedup_with_count();
        counted
            .sorted_by_key(|(count, _)| std::cmp::Reverse(*count))
            .map(|(_, text)| text)
            .collect()
    }
}

fn middle_range(measured: &Measured) -> Option<String> {
    let numbers = measured.last_values().into_iter().map(Value::as_number);
    let mut numbers = numbers.collect::<Option<Vec<_>>>().filter(|all| !all.iter().all_equal())?;
    numbers.sort_by(f64::total_cmp);
    Some([5, 95].map(|percent| show_number(percentile(&numbers, percent))).join(" to "))
}
