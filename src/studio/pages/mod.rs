//! The routes, with a file for each page.

mod actions;
mod characters;
mod edit;
mod entrance;
mod history;
mod playground;
mod reports;
mod review;
mod revisions;
mod rules;
mod settings;
mod sheet;
mod simulate;
mod world;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::{get, post};

use super::failure::Failure;
use super::{Studio, guard};

pub fn router(studio: Arc<Studio>) -> Router {
    let for_admins = Router::new()
        .route("/rules", get(rules::list))
        .route("/rules/graph", get(rules::graph))
        .route("/edit", get(edit::files))
        .route("/edit/file", get(edit::file).post(edit::change))
        .route("/edit/check", post(edit::check))
        .route("/edit/sheet", get(sheet::show).post(sheet::change))
        .route("/edit/settings", get(settings::show).post(settings::change))
        .route("/edit/review", get(review::show))
        .route("/edit/review/live", get(review::follow))
        .route("/edit/discard", post(review::discard))
        .route("/edit/keep", post(review::keep))
        .route("/edit/save", post(review::save))
        .route("/edit/versions", get(revisions::list).post(revisions::go_back))
        .route("/playground", get(playground::show).post(playground::play))
        .route("/playground/open", post(playground::open))
        .route("/playground/close", post(playground::close))
        .route("/playground/keep", post(playground::keep))
        .route("/simulate", get(simulate::show).post(simulate::start))
        .route("/simulate/stop", post(simulate::stop))
        .route("/simulate/live", get(simulate::follow))
        .layer(from_fn(guard::admins_only));
    let of_a_world = Router::new()
        .route("/", get(world::show))
        .route("/live", get(world::follow))
        .route("/characters", get(characters::list))
        .route("/characters/{id}", get(characters::show))
        .route("/act", post(actions::act))
        .route("/reports", get(reports::show).post(reports::close))
        .merge(for_admins);
    Router::new()
        .route("/", get(entrance::home))
        .route("/sign-out", post(entrance::sign_out))
        .nest("/worlds/{world}", of_a_world)
        .fallback(async || Failure::not_found("There is no such page."))
        .layer(from_fn_with_state(studio.clone(), guard::signed_in))
        .route("/sign-in/{link}", get(entrance::open_link).post(entrance::sign_in))
        .route("/assets/{name}", get(entrance::asset))
        .layer(from_fn_with_state(studio.clone(), guard::outermost))
        // The guard has its own.
        .layer(DefaultBodyLimit::disable())
        .with_state(studio)
}

/// A path with a query.
fn link<'a>(path: &str, query: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let mut link = url::form_urlencoded::Serializer::for_suffix(format!("{path}?"), path.len() + 1);
    link.extend_pairs(query).finish()
}
