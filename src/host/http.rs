//! The listener for `/healthz` and `/metrics`.

use std::net::SocketAddr;

use axum::http::{StatusCode, header};
use axum::routing::get;

use super::metrics::{Health, METRICS};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Serves for as long as the process runs.
pub async fn listen(address: SocketAddr) -> std::io::Result<()> {
    let listener = tokio::net::TcpListener::bind(address).await?;
    tracing::info!("listening on http://{}", listener.local_addr()?);
    let metrics = async || ([(header::CONTENT_TYPE, OPEN_METRICS)], METRICS.text());
    let router = axum::Router::new().route("/healthz", get(health)).route("/metrics", get(metrics));
    tokio::spawn(axum::serve(listener, router).into_future());
    Ok(())
}

async fn health() -> (StatusCode, String) {
    let deaf = METRICS.deaf_bots();
    let (status, text) = match METRICS.health() {
        Health::Running if !deaf.is_empty() => (StatusCode::SERVICE_UNAVAILABLE, deaf.as_str()),
        Health::Running => (StatusCode::OK, "ok\n"),
        Health::Standby => (StatusCode::OK, "standby\n"),
        Health::Starting => (StatusCode::SERVICE_UNAVAILABLE, "starting\n"),
        Health::Stalled => (StatusCode::SERVICE_UNAVAILABLE, "the database is not answering\n"),
    };
    (status, text.to_owned())
}
