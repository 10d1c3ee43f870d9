//! Signing in and out, and the files that a page needs before that.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, State};
use axum::http::{Method, header};
use axum::response::{Html, IntoResponse, Redirect};

use crate::chat::studio::Medium;
use crate::limits;
use crate::studio::Studio;
use crate::studio::failure::{Failure, Result};
use crate::studio::guard::Visitor;
use crate::studio::render::{Web, values};
use crate::studio::visit::{self, Visit};

pub async fn home(visit: Visit) -> Redirect {
    Redirect::to(&visit.base())
}

/// A link from a chat takes a press too, or a platform's preview would use it up.
pub async fn open_link(
    State(studio): State<Arc<Studio>>,
    method: Method,
    Path(link): Path<String>,
) -> Result {
    match studio.sessions.medium_of(&link).ok_or_else(spent)? {
        Medium::Terminal if method == Method::GET => sign_in(State(studio), Path(link)).await,
        _ => Ok(Html(studio.templates.render("sign_in.html", values! {})?).into_response()),
    }
}

pub async fn sign_in(State(studio): State<Arc<Studio>>, Path(link): Path<String>) -> Result {
    let host = studio.hub.host().await?;
    let (sender, secret) = studio.sessions.sign_in(&link).ok_or_else(spent)?;
    if let Some(world) = host.worlds.first() {
        let date = studio.hub.date(world).await?;
        studio.hub.record(world, vec![visit::deed(&sender, date, "signed in", "")]).await?;
    }
    let cookie = studio.cookie(secret.reveal()).to_string();
    Ok(([(header::SET_COOKIE, cookie)], Redirect::to("/")).into_response())
}

fn spent() -> Failure {
    let minutes = limits::SIGN_IN_MINUTES;
    Failure::unauthorized(format!("That link has been used, or is older than {minutes} minutes."))
}

pub async fn sign_out(
    State(studio): State<Arc<Studio>>,
    Extension(visitor): Extension<Visitor>,
) -> impl IntoResponse {
    studio.sessions.sign_out(&visitor.cookie);
    let mut cookie = studio.cookie("");
    cookie.make_removal();
    ([(header::SET_COOKIE, cookie.to_string())], Redirect::to("/"))
}

pub async fn asset(Path(name): Path<String>) -> Result {
    let kind = match name.as_str() {
        "studio.css" => "text/css; charset=utf-8",
        "studio.js" | "editor.js" => "text/javascript; charset=utf-8",
        "icon.svg" => "image/svg+xml",
        _ => return Err(Failure::not_found("There is no such file.")),
    };
    let file = Web::get(&format!("assets/{name}"))
        .ok_or_else(|| Failure::not_found("That file is missing."))?;
    Ok(([(header::CONTENT_TYPE, kind)], file.data).into_response())
}
