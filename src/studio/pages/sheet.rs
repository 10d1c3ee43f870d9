//! The editor for a sheet's cells.

use std::collections::BTreeMap;

use axum::Form;
use axum::extract::Query as Params;
use serde::Deserialize;

use super::{edit, link};
use crate::limits;
use crate::rules::Grid;
use crate::studio::draft::{Text, base_of};
use crate::studio::failure::{Failure, Result};
use crate::studio::lock;
use crate::studio::render::values;
use crate::studio::said::Flash;
use crate::studio::visit::Visit;

#[derive(Deserialize)]
pub struct Opened {
    path: String,
    #[serde(default)]
    skip: usize,
}

pub async fn show(visit: Visit, Params(Opened { path, skip }): Params<Opened>) -> Result {
    let (text, base) = visit.open(&path)?;
    *lock(&visit.desk.sheet) = (text.clone(), base);
    let Some(Grid { header, rows, .. }) = text.as_deref().and_then(Grid::read) else {
        return visit.go_to(&link("/edit/file", [("path", &*path)]), None);
    };
    let (count, end) = (rows.len(), skip.saturating_add(limits::ROWS_PER_PAGE));
    let shown =
        rows.iter().enumerate().take(end).skip(skip).map(|(at, row)| (at, row.number, &row.cells));
    let width = |column: usize| {
        let cells = shown.clone().filter_map(|(.., cells)| cells.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0).clamp(4, 70)
    };
    let page = |skip: usize| link("/edit/sheet", [("path", &*path), ("skip", &skip.to_string())]);
    let values = values! {
        path,
        count,
        seen => base_of(text.as_deref()),
        columns => Vec::from_iter(header.cells.iter().enumerate().map(|(at, name)| (name, width(at)))),
        rows => Vec::from_iter(shown.clone()),
        previous => (skip > 0).then(|| page(skip.saturating_sub(limits::ROWS_PER_PAGE))),
        next => (end < count).then(|| page(end)),
    };
    visit.page("sheet.html", values)
}

/// A cell's field is named `ROW.COLUMN`, by their positions.
pub async fn change(
    visit: Visit,
    Params(Opened { path, skip }): Params<Opened>,
    Form(mut fields): Form<Vec<(String, String)>>,
) -> Result {
    let (current, shown) = (visit.open(&path)?, lock(&visit.desk.sheet).clone());
    let back = link("/edit/sheet", [("path", &*path), ("skip", &skip.to_string())]);
    let has = |fields: &[(String, String)], name: &str, value: &str| {
        fields.iter().any(|it| it.0 == name && it.1 == value)
    };
    // Positions mean the cells that were shown. If the disk has changed since, the review says so.
    let shown = Some(shown).filter(|_| visit.draft().paths().all(|own| own != path));
    let was_seen =
        |(text, _): &(Text, i64)| has(&fields, "seen", &base_of(text.as_deref()).to_string());
    let Some((text, base)) = [current].into_iter().chain(shown).find(was_seen) else {
        let text = "The sheet had changed since that page was loaded, so nothing was taken. This is how it is now.";
        return visit.go_to(&back, Some(Flash::bad(text)));
    };
    fields.iter_mut().for_each(|(_, cell)| *cell = cell.replace("\r\n", "\n"));
    let mut cells = BTreeMap::<usize, BTreeMap<usize, &str>>::new();
    for (name, cell) in &fields {
        if let Some((Ok(row), Ok(column))) =
            name.split_once('.').map(|(row, column)| (row.parse(), column.parse()))
        {
            cells.entry(row).or_default().insert(column, cell);
        }
    }
    let grid = text
        .as_deref()
        .and_then(Grid::read)
        .ok_or_else(|| Failure::not_found("That sheet has no header."))?;
    visit.put(&path, base, Some(&grid.with_cells(&cells).map_err(Failure::bad_request)?))?;
    match has(&fields, "then", "review") {
        true => visit.go_to("/edit/review", None),
        false if has(&fields, "then", "text") => {
            visit.go_to(&link("/edit/file", [("path", &*path)]), None)
        }
        false => visit.go_to(&back, Some(edit::verdict(&visit).await?)),
    }
}
