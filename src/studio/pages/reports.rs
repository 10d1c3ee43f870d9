//! The queue of players' reports, and what staff have done.

use axum::Form;
use axum::extract::Query as Params;
use serde::Deserialize;
use tokio::try_join;

use super::{history, link};
use crate::limits;
use crate::studio::failure::{Failure, Result};
use crate::studio::render::values;
use crate::studio::said::Flash;
use crate::studio::visit::Visit;
use crate::world::{Date, HistoryEntry, HistorySubject};

/// The kinds of entry. The second has the id of the first as its count.
const REPORT: &str = "report";
const CLOSED: &str = "report_closed";

#[derive(Deserialize)]
pub struct Paging {
    before: Option<i64>,
}

#[derive(Deserialize)]
pub struct Closing {
    report: i64,
    note: Option<String>,
}

/// The open ones among the newest, oldest first.
async fn queue(visit: &Visit, now: Date) -> Result<Vec<HistoryEntry>> {
    let read = |kind: &str| {
        history::read(visit, now, HistorySubject::Kind(kind.into()), None, limits::REPORTS_QUEUED)
    };
    let (mut reports, closed) = try_join!(read(REPORT), read(CLOSED))?;
    reports.retain(|report| closed.iter().all(|entry| entry.count != Some(report.id)));
    reports.reverse();
    Ok(reports)
}

pub async fn show(visit: Visit, Params(Paging { before }): Params<Paging>) -> Result {
    let (now, most) = (visit.studio.hub.date(&visit.world).await?, limits::ROWS_PER_PAGE);
    let deeds = history::read(
        &visit,
        now,
        HistorySubject::Kind(HistoryEntry::STAFF.into()),
        before,
        most + 1,
    );
    // During a cycle, each read waits for a commit.
    let (reports, deeds) = try_join!(queue(&visit, now), deeds)?;
    let earlier =
        deeds.get(most).map(|next| link("/reports", [("before", &*(next.id + 1).to_string())]));
    let values = values! {
        open => reports.len(),
        reports => history::rows(&visit, reports.iter().take(most)),
        deeds => history::rows(&visit, deeds.iter().take(most)),
        earlier,
    };
    visit.page("reports.html", values)
}

pub async fn close(visit: Visit, Form(Closing { report, note }): Form<Closing>) -> Result {
    let note = note.unwrap_or_default();
    if note.chars().count() > limits::REASON_CHARS {
        return Err(Failure::bad_request(format!(
            "A note has at most {} characters.",
            limits::REASON_CHARS
        )));
    }
    let deed = visit.deed("closed a report", note.trim()).await?;
    let Some(report) = queue(&visit, deed.date).await?.into_iter().find(|own| own.id == report)
    else {
        return visit.go_to("/reports", Some(Flash::bad("That report is no longer open.")));
    };
    // Both are about the accused, and so are erased with the report.
    let deed = HistoryEntry { user: report.user, name: report.name, ..deed };
    let closed = HistoryEntry {
        kind: CLOSED.into(),
        count: Some(report.id),
        what: None,
        words: None,
        ..deed.clone()
    };
    visit.record(vec![deed, closed]).await?;
    visit.go_to("/reports", Some(Flash::good("The report is closed.")))
}
