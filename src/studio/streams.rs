//! Keeps a part of a page current, through server-sent events.

use std::convert::Infallible;
use std::time::Duration;

use axum::response::sse::Event;
use axum::response::{IntoResponse, Sse};
use tokio::sync::mpsc;

use super::failure::{Failure, Result};
use super::visit::Visit;
use crate::limits;

pub struct Update {
    pub html: String,
    pub is_last: bool,
}

/// The stream ends with the session, with the host, and when its browser has fallen behind.
pub fn follow<Next: Future<Output = Result<Update>> + Send>(
    visit: Visit,
    every: Duration,
    next: impl Fn(Visit) -> Next + Send + 'static,
) -> Result {
    let slot = visit.studio.streams.clone().try_acquire_owned();
    let slot = slot.map_err(|_| Failure::unavailable("Too many pages are open."))?;
    let (events, mut unread) =
        mpsc::channel::<std::result::Result<_, Infallible>>(limits::UNREAD_UPDATES);
    tokio::spawn(async move {
        let _slot = slot;
        while visit.studio.visitor(&visit.visitor.cookie).await.is_ok()
            && visit.world.hosted.rules.has_changed().is_ok()
            && let Ok(Update { html, is_last }) = next(visit.clone()).await
        {
            let event = Event::default().event(if is_last { "last" } else { "update" });
            // A carriage return would end an event's line.
            if events.try_send(Ok(event.data(html.replace('\r', "")))).is_err() || is_last {
                return;
            }
            if tokio::time::timeout(every, events.closed()).await.is_ok() {
                return;
            }
        }
    });
    let stream = Sse::new(futures_util::stream::poll_fn(move |context| unread.poll_recv(context)));
    // Or nginx would hold the events back.
    Ok(([("x-accel-buffering", "no")], stream).into_response())
}
