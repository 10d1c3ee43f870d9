//! A draft before it is saved.

use std::time::Duration;

use axum::Form;
use serde::Deserialize;

use crate::config::Config;
use crate::protocol::{Query, Reply};
use crate::rules::fingerprint;
use crate::studio::diff::Diff;
use crate::studio::draft::{Change, Draft, base_of};
use crate::studio::failure::{Failure, Result};
use crate::studio::lock;
use crate::studio::render::values;
use crate::studio::review::{self, Affected};
use crate::studio::said::Flash;
use crate::studio::streams::{self, Update};
use crate::studio::tasks::Task;
use crate::studio::visit::Visit;

const UPDATE_EVERY: Duration = Duration::from_millis(250);
/// After that a review is made again, since the live records will have changed.
const FRESH_FOR: Duration = Duration::from_mins(2);

#[derive(Deserialize)]
pub struct Chosen {
    /// Without one, the whole draft is meant.
    path: Option<String>,
    /// The fingerprint of the file on disk, or of the draft, as the page showed it.
    seen: Option<i64>,
}

pub async fn show(visit: Visit) -> Result {
    let draft = visit.draft();
    let changes = draft.changes(&visit.studio.scripts).map_err(Failure::bad_request)?;
    let on_disk = Vec::from_iter(changes.iter().map(|change| &change.on_disk));
    let rules = Vec::from_iter(
        visit.host.worlds.iter().map(|it| std::sync::Arc::as_ptr(&it.sources()).addr()),
    );
    let subject = fingerprint((&draft, on_disk, rules));
    let is_fresh = |(own, task): &(i64, Task<_>)| *own == subject && task.done_for() < FRESH_FOR;
    if !draft.is_empty() && !lock(&visit.desk.review).as_ref().is_some_and(is_fresh) {
        let task = start(&visit, draft.clone()).await?;
        *lock(&visit.desk.review) = Some((subject, task));
    }
    let changes = changes.iter().map(|Change { path, on_disk, text, is_in_conflict }| {
        let (old, new) = (on_disk.as_deref(), text.as_deref());
        let (is_new, is_deleted) = (old.is_none(), new.is_none());
        values! { path, is_in_conflict, is_new, is_deleted, seen => base_of(old), diff => Diff::between(old, new) }
    });
    let values = values! { changes => Vec::from_iter(changes), seen => fingerprint(&draft), live => update(&visit)?.html };
    visit.page("review.html", values)
}

async fn start(visit: &Visit, draft: Draft) -> Result<Task<review::Review>> {
    let mut worlds = Vec::new();
    for world in visit.affected_by(&draft) {
        let there = visit.in_world(world.clone());
        let (overview, sample) = (there.overview().await?, there.query("", Query::Sample).await?);
        let Reply::Excerpts(sample) = sample else { return Err(Failure::unexpected()) };
        let (name, sources) = (world.name().into(), world.sources());
        worlds.push(Affected {
            name,
            sources,
            stock: overview.stock,
            sample,
            realms: overview.realms,
        });
    }
    let path = visit.studio.config.path.clone();
    Ok(Task::start(visit.studio.tasks.clone(), Default::default(), move |reporter| {
        review::run(&Config::read(&path).map_err(|it| it.report())?, &draft, worlds, reporter)
    }))
}

fn update(visit: &Visit) -> Result<Update> {
    let status = lock(&visit.desk.review).as_ref().map(|(_, task)| task.status());
    let is_last = status.as_ref().is_none_or(|status| status.is_done);
    Ok(Update { html: visit.fragment("review_live.html", values! { status })?, is_last })
}

pub async fn follow(visit: Visit) -> Result {
    streams::follow(visit, UPDATE_EVERY, async |visit| update(&visit))
}

pub async fn discard(visit: Visit, Form(Chosen { path, .. }): Form<Chosen>) -> Result {
    match path {
        Some(path) => lock(&visit.desk.draft).discard(&path),
        None => *lock(&visit.desk.draft) = Draft::default(),
    }
    *lock(&visit.desk.review) = None;
    visit.go_to("/edit/review", Some(Flash::good("Discarded.")))
}

pub async fn keep(visit: Visit, Form(Chosen { path, seen }): Form<Chosen>) -> Result {
    path.zip(seen).into_iter().for_each(|(path, seen)| lock(&visit.desk.draft).rebase(&path, seen));
    visit.go_to("/edit/review", None)
}

pub async fn save(visit: Visit, Form(Chosen { seen, .. }): Form<Chosen>) -> Result {
    let draft = visit.draft();
    if draft.is_empty() || seen != Some(fingerprint(&draft)) {
        let text = "Nothing was saved, because the draft is no longer what that page showed.";
        return visit.go_to("/edit/review", Some(Flash::bad(text)));
    }
    let flash = visit.publish(&draft, "saved".into()).await?;
    if flash.is_bad {
        return visit.go_to("/edit/review", Some(flash));
    }
    lock(&visit.desk.draft).forget(&draft);
    *lock(&visit.desk.review) = None;
    visit.go_to("/edit/versions", Some(flash))
}
