//! Each version of the rules that has loaded, and going back to one.

use axum::Form;
use axum::extract::Query as Params;
use serde::Deserialize;

use crate::rules::pack_of;
use crate::store::{Revision, Texts};
use crate::studio::diff::Diff;
use crate::studio::draft::{Draft, base_of};
use crate::studio::failure::{Failure, Result};
use crate::studio::lock;
use crate::studio::render::values;
use crate::studio::said::Flash;
use crate::studio::visit::Visit;

#[derive(Deserialize)]
pub struct Chosen {
    version: Option<i64>,
}

/// The files of the world's present packs that a revision had otherwise than the running rules.
async fn differences(visit: &Visit, revisions: &[Revision], number: i64) -> Result<Texts> {
    if revisions.iter().all(|revision| revision.number != number) {
        return Err(Failure::not_found(format!("Version {number} is not kept.")));
    }
    let (mut texts, sources) =
        (visit.world.hosted.stored.changed_since(number).await?, visit.world.sources());
    let is_in_world = |path: &str| sources.spec.packs.iter().any(|pack| pack == pack_of(path));
    texts.retain(|path, text| is_in_world(path) && text.as_deref() != sources.text(path));
    Ok(texts)
}

pub async fn list(visit: Visit, Params(Chosen { version }): Params<Chosen>) -> Result {
    let (revisions, sources) =
        (visit.world.hosted.stored.revisions().await?, visit.world.sources());
    let texts = match version {
        Some(number) => differences(&visit, &revisions, number).await?,
        None => Texts::new(),
    };
    let diffs =
        texts.iter().map(|(path, text)| (path, Diff::between(sources.text(path), text.as_deref())));
    let rows = revisions.iter().map(|Revision { number, date, is_reconfigured, paths }| {
        values! { number, date => sources.spec.timezone.show(*date), is_reconfigured, paths }
    });
    visit.page(
        "versions.html",
        values! { rows => Vec::from_iter(rows), version, diffs => Vec::from_iter(diffs) },
    )
}

pub async fn go_back(visit: Visit, Form(Chosen { version }): Form<Chosen>) -> Result {
    let number = version.ok_or_else(|| Failure::bad_request("No version was chosen."))?;
    let (revisions, sources) =
        (visit.world.hosted.stored.revisions().await?, visit.world.sources());
    let mut draft = Draft::default();
    for (path, text) in differences(&visit, &revisions, number).await? {
        let base = base_of(sources.text(&path));
        draft
            .put(&visit.studio.scripts, &path, base, text.as_deref())
            .map_err(Failure::bad_request)?;
    }
    if draft.is_empty() {
        return visit.go_to(
            "/edit/versions",
            Some(Flash::good(format!("The files are those of version {number} already."))),
        );
    }
    let flash = visit.publish(&draft, format!("went back to version {number}")).await?;
    // As a draft it can be looked at and mended, unless that would cost another.
    if flash.is_bad && visit.draft().is_empty() {
        *lock(&visit.desk.draft) = draft;
        return visit.go_to("/edit/review", Some(flash));
    }
    visit.go_to("/edit/versions", Some(flash))
}
