//! A report as one HTML page, which has no script and loads nothing.

use std::iter::repeat;

use indexmap::IndexMap;

use super::charts::{self, Drawn, Palette};
use super::estimate::Estimate;
use super::life::Ledger;
use super::report::{MEASURES, Report};
use super::rows::{Row, Subject};

const STYLE: &str = include_str!("../templates/sim.css");
/// How many of a character's stats, items and effects are plotted against what varies.
const AMOUNTS_SWEPT: usize = 6;

pub fn page(report: &Report) -> Result<String, String> {
    let (title, summary, body) = (escape(&report.scenario), escape(&report.summary), body(report)?);
    Ok(format!(
        r#"<!doctype html>
<html lang=en>
<meta charset=utf-8>
<meta name=viewport content="width=device-width, initial-scale=1">
<meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{STYLE}</style>
<header><h1>{title}</h1><p>{summary}</p></header>
{body}</html>
"#
    ))
}

/// The notes, tables and plots, without any style.
pub fn body(report: &Report) -> Result<String, String> {
    let measures = (!report.gauges.is_empty()).then(|| measures(report));
    let characters = report.subjects.iter().map(|subject| character(report, subject));
    let sections = measures.into_iter().chain(characters).collect::<Drawn>();
    let sections = sections.map_err(|error| format!("cannot draw a plot: {error}"))?;
    let notes = report.problems.iter().chain(&report.notes);
    let notes: String = notes.map(|note| format!("<p class=note>{}</p>\n", escape(note))).collect();
    Ok(notes + &sections)
}

fn measures(report: &Report) -> Drawn {
    let (palette, mut figures) = (Palette::of(report.versions.len()), Vec::new());
    for gauge in &report.gauges {
        let Some(first) = gauge.estimates().into_iter().flatten().next() else { continue };
        figures.extend(sweep(report, &gauge.label, &gauge.estimates())?);
        let lines = palette.lines(&gauge.versions, |it| Some(it.over_time(report.axis)));
        let svg =
            charts::bands(&lines, report.axis, if first.is_share { "% of runs" } else { "" })?;
        figures.push(figure(&gauge.label, "over time: the mean, with its 95% interval", &svg));
    }
    Ok(section(report, MEASURES, &report.rows_of_measures(), &figures))
}

fn character(report: &Report, subject: &Subject) -> Drawn {
    let (palette, axis) = (Palette::of(report.versions.len()), report.axis);
    let deaths = subject.estimates(|it| Some(it.death_rate()));
    let mut figures = Vec::from_iter(sweep(report, "Death rate", &deaths)?);
    let hp = palette.lines(&subject.versions, |it| Some(it.as_ref()?.hp(axis)));
    let survival = palette.lines(&subject.versions, |it| Some(it.as_ref()?.survival(axis)));
    let damage = palette.lines(&subject.versions, |it| Some(&it.as_ref()?.damage));
    let bands = "median, with the middle 50% and 90% of runs";
    figures.extend([
        figure("HP over time", bands, &charts::bands(&hp, axis, "HP")?),
        figure("Survival", "runs with no death yet", &charts::survival(&survival, axis)?),
        figure(
            "Damage by source",
            "mean over all runs",
            &charts::damage(&subject.sources(), &damage)?,
        ),
    ]);
    let ledgers = [Ledger::Stats, Ledger::Items, Ledger::Data, Ledger::Uptime].into_iter();
    let amounts =
        ledgers.flat_map(|ledger| subject.amounts(ledger).into_iter().zip(repeat(ledger)));
    let differing = amounts.filter(|((_, versions), _)| {
        let known = || versions.iter().flatten();
        known().any(|one| known().any(|other| one.high < other.low))
    });
    for ((name, estimates), ledger) in differing.take(AMOUNTS_SWEPT) {
        let title =
            if ledger == Ledger::Uptime { format!("Uptime of {name}") } else { name.into() };
        figures.extend(sweep(report, &title, &estimates)?);
    }
    Ok(section(report, &subject.name, &subject.rows(axis), &figures))
}

/// A figure against the first knob, with a line for each setting of the others.
fn sweep(report: &Report, title: &str, estimates: &[Option<Estimate>]) -> Drawn<Option<String>> {
    let Some((knob, _)) = report.versions.first().and_then(|it| it.turned.first()) else {
        return Ok(None);
    };
    let mut lines = IndexMap::<_, Vec<_>>::new();
    for (version, estimate) in report.versions.iter().zip(estimates) {
        let line = lines.entry(version.label_from(1).unwrap_or_else(|| "current".into()));
        line.or_default().extend(estimate.map(|it| (version.turned[0].1.as_str(), it)));
    }
    let lines = Vec::from_iter(lines);
    let svg = charts::sweep(&Palette::of(lines.len()).lines(&lines, Some), knob)?;
    Ok(Some(figure(title, &format!("against {knob}, with 95% intervals"), &svg)))
}

fn section(report: &Report, title: &str, rows: &[Row], figures: &[String]) -> String {
    let palette = Palette::of(report.versions.len());
    let heads = report.versions.iter().enumerate().map(|(position, version)| {
        let class = palette.colour_of(position).map(|colour| format!(" class=colour{colour}"));
        format!("<th scope=col{}>{}", class.unwrap_or_default(), escape(&version.label()))
    });
    let (heads, rows) = (heads.collect::<String>(), rows.iter().map(row).collect::<String>());
    let class = if report.versions.len() > 2 { " class=wide" } else { "" };
    let (title, figures) = (escape(title), figures.concat());
    format!(
        "<section><h2>{title}</h2>\n<div{class}><table><tr><td>{heads}\n{rows}</table></div>\n\
        {figures}</section>\n"
    )
}

fn figure(title: &str, meaning: &str, svg: &str) -> String {
    let (title, meaning) = (escape(title), escape(meaning));
    format!("<figure><figcaption><b>{title}</b> {meaning}</figcaption>\n{svg}</figure>\n")
}

fn row(Row { label, cells, is_detail }: &Row) -> String {
    let cells: String = cells.iter().map(|cell| format!("<td>{}", escape(cell))).collect();
    let class = if *is_detail { " class=detail" } else { "" };
    format!("<tr{class}><th scope=row>{}{cells}\n", escape(label))
}

/// For text between tags. Nothing that a user wrote goes into an attribute.
fn escape(text: &str) -> String {
    crate::message::words::printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
