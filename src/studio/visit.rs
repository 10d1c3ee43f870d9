//! One request for a page of one world: who asks, and what they can ask of it in turn.

use std::sync::Arc;

use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::request::Parts;
use axum::response::{Html, IntoResponse, Redirect};
use minijinja::{Value, context};

use super::desk::Desk;
use super::draft::Draft;
use super::failure::{Failure, Result};
use super::guard::{Visitor, not_signed_in};
use super::hub::{Call, Followed, Running};
use super::render::values;
use super::said::Flash;
use super::{Studio, lock, tasks};
use crate::engine::LoadedRules;
use crate::limits;
use crate::message::{Phrase, words};
use crate::protocol::{Command, Outcome, Overview, Query, Refusal, Reply, Request, Sender};
use crate::world::{Date, HistoryEntry, WorldKind};

#[derive(Clone)]
pub struct Visit {
    pub(super) studio: Arc<Studio>,
    pub visitor: Visitor,
    pub host: Arc<Running>,
    pub world: Arc<Followed>,
    pub desk: Arc<Desk>,
    /// The path below the world's, with its query.
    here: String,
}

impl FromRequestParts<Arc<Studio>> for Visit {
    type Rejection = Failure;

    /// A path that names no world means the first.
    async fn from_request_parts(parts: &mut Parts, studio: &Arc<Studio>) -> Result<Self> {
        let visitor: Option<Visitor> = parts.extensions.get().cloned();
        let visitor = visitor.ok_or_else(not_signed_in)?;
        let names =
            RawPathParams::from_request_parts(parts, studio).await.map_err(Failure::bad_request)?;
        let name = names.iter().find(|(key, _)| *key == "world").map(|(_, name)| name);
        let (host, sender) = (studio.hub.host().await?, &visitor.session.sender);
        let is_meant =
            |world: &&Arc<Followed>| name.map_or(may_see(sender, world), |it| it == world.name());
        let world = host.worlds.iter().find(is_meant).cloned().ok_or_else(|| match name {
            Some(name) => {
                Failure::not_found(format!("No world {} is running here.", words::quote(name)))
            }
            None => Failure::forbidden("This host has only tables, which are not for moderators."),
        })?;
        if !may_see(sender, &world) {
            return Err(Failure::forbidden(
                "A table is a chat of its own, so only an admin can look in.",
            ));
        }
        let (desk, here) = (studio.desks.of(&sender.user), parts.uri.to_string());
        Ok(Visit { studio: studio.clone(), visitor, host, world, desk, here })
    }
}

fn may_see(sender: &Sender, world: &Followed) -> bool {
    sender.is_admin || world.sources().spec.kind == WorldKind::Shared
}

impl Visit {
    pub fn sender(&self) -> &Sender {
        &self.visitor.session.sender
    }

    pub fn in_world(&self, world: Arc<Followed>) -> Visit {
        Visit { world, ..self.clone() }
    }

    pub fn has_tables(&self) -> bool {
        self.world.sources().spec.kind == WorldKind::Tables
    }

    pub fn draft(&self) -> Draft {
        lock(&self.desk.draft).clone()
    }

    /// What the paths of the world's pages begin with.
    pub fn base(&self) -> String {
        let mut url = self.studio.origin.clone();
        _ = url
            .path_segments_mut()
            .map(|mut path| _ = path.clear().extend(["worlds", self.world.name()]));
        url.path().into()
    }

    /// A part of a page.
    pub fn fragment(&self, template: &str, values: Value) -> Result<String> {
        let worlds = self.host.worlds.iter().filter(|world| may_see(self.sender(), world));
        let shared = values! {
            base => self.base(),
            here => self.here,
            world => self.world.name(),
            worlds => Vec::from_iter(worlds.map(|world| world.name())),
            has_tables => self.has_tables(),
            user => self.sender().name,
            is_admin => self.sender().is_admin,
            csrf => self.visitor.session.csrf.reveal(),
            drafted => Vec::from_iter(self.draft().paths().map(String::from)),
        };
        self.studio.templates.render(template, context! { ..values, ..shared })
    }

    pub fn page(&self, template: &str, values: Value) -> Result {
        let flash = lock(&self.desk.flash).take();
        Ok(Html(self.fragment(template, context! { ..values, ..values! { flash } })?)
            .into_response())
    }

    /// Answers a form with a page of the world.
    pub fn go_to(&self, path: &str, flash: Option<Flash>) -> Result {
        *lock(&self.desk.flash) = flash;
        let is_plain = path.starts_with(['/', '?']) && path.bytes().all(|it| it.is_ascii_graphic());
        // The world's own page has no slash at its end.
        let path = if is_plain && path != "/" { path } else { "" };
        Ok(Redirect::to(&(self.base() + path)).into_response())
    }

    pub async fn command(&self, table: &str, body: Command) -> Result<Outcome> {
        let request = Request { sender: self.sender().clone(), table: table.into(), body };
        self.studio.hub.call(&self.world, Call::Command(request)).await
    }

    pub async fn query(&self, table: &str, body: Query) -> Result<Reply> {
        let request = Request { sender: self.sender().clone(), table: table.into(), body };
        let outcome = self.studio.hub.call(&self.world, Call::Query(request)).await?;
        let words = outcome.last_words();
        outcome.result.map_err(|refusal| match refusal {
            Refusal::NoTable => {
                Failure::not_found(format!("There is no table {}.", words::quote(table)))
            }
            Refusal::Unclear => Failure::not_found(words),
            _ => Failure::unavailable(words),
        })
    }

    pub async fn overview(&self) -> Result<Overview> {
        match self.query("", Query::Overview).await? {
            Reply::Overview(overview) => Ok(*overview),
            _ => Err(Failure::unexpected()),
        }
    }

    pub async fn deed(&self, what: &str, details: &str) -> Result<HistoryEntry> {
        Ok(deed(self.sender(), self.studio.hub.date(&self.world).await?, what, details))
    }

    pub async fn record(&self, entries: Vec<HistoryEntry>) -> Result<()> {
        self.studio.hub.record(&self.world, entries).await
    }

    pub async fn audit(&self, what: &str, details: &str) -> Result<()> {
        self.record(vec![self.deed(what, details).await?]).await
    }

    pub async fn rulebook(&self) -> Result<LoadedRules> {
        let (sources, mut kept) = (self.world.sources(), self.world.rulebook.lock().await);
        if let Some(rules) = kept.as_ref().filter(|it| Arc::ptr_eq(&it.ruleset().sources, &sources))
        {
            return Ok(rules.clone());
        }
        let built = tasks::aside(move || LoadedRules::build(sources)).await?;
        let rules =
            built.map_err(|problems| Failure::unavailable(crate::tools::reports(problems)))?;
        Ok(kept.insert(rules).clone())
    }
}

/// An entry of the history, for what staff do here other than by a command.
pub fn deed(by: &Sender, date: Date, what: &str, details: &str) -> HistoryEntry {
    let details = words::shorten(details, limits::HISTORY_CHARS);
    HistoryEntry {
        date,
        kind: HistoryEntry::STAFF.into(),
        is_listed: true,
        is_secret: true,
        what: Some(Phrase::plain(format!("studio: {what}"))),
        by_user: Some(by.user.clone()),
        by_name: Some(by.name.clone()),
        words: (!details.is_empty()).then(|| Phrase::plain(details)),
        ..HistoryEntry::default()
    }
}
