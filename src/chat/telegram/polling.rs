//! Getting updates. teloxide's own poller confirms them before they are handled, so a crash would
//! lose them. Here one that is slow stays unconfirmed, and comes again with those that are new.

use std::collections::VecDeque;
use std::time::Duration;

use backon::BackoffBuilder;
use serde::Serialize;
use serde_json::Value;
use teloxide::RequestError;
use teloxide::requests::{JsonRequest, Payload, Request};
use teloxide::types::{AllowedUpdate, Update};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, timeout_at};

use super::api::{self, Api, WRONG_TOKEN};
use crate::chat::TELEGRAM;
use crate::chat::bot::RETRIES;
use crate::host::Outage;
use crate::host::metrics::METRICS;

/// teloxide's client gives up after 17 s.
const POLL_SECONDS: u32 = 10;
/// While an update is unconfirmed, a poll returns at once. So this long passes before the next.
const REPOLL_AFTER: Duration = Duration::from_millis(25);
const REPOLL_IN_AN_OUTAGE: Duration = Duration::from_secs(1);
const WANTED: [AllowedUpdate; 3] =
    [AllowedUpdate::Message, AllowedUpdate::CallbackQuery, AllowedUpdate::MyChatMember];

/// An update with the signal that it is committed, or why no more will come.
pub type Polled = Result<(Update, oneshot::Sender<()>), String>;

/// The call `getUpdates`, with its answer left as JSON.
#[derive(Serialize)]
struct Poll {
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<i32>,
    timeout: u32,
    allowed_updates: [AllowedUpdate; 3],
}

impl Payload for Poll {
    type Output = Vec<Value>;
    const NAME: &str = "GetUpdates";
}

pub async fn listen(api: Api, polled: mpsc::Sender<Polled>, outage: Outage) {
    if let Err(cause) = poll(api, &polled, outage).await {
        _ = polled.send(Err(cause)).await;
    }
}

async fn poll(api: Api, polled: &mpsc::Sender<Polled>, outage: Outage) -> Result<(), String> {
    api.clone().reach().await?;
    METRICS.note_hearing(TELEGRAM);
    let (mut offset, mut unconfirmed) = (None, VecDeque::new());
    loop {
        for update in updates(&api, offset).await?.into_iter().filter_map(read) {
            if unconfirmed.iter().all(|(id, _)| *id != update.id) {
                let (confirm, committed) = oneshot::channel();
                unconfirmed.push_back((update.id, committed));
                if polled.send(Ok((update, confirm))).await.is_err() {
                    return Ok(());
                }
            }
        }
        // After a quiet week the next id may be lower, so an offset is sent only until it has
        // confirmed.
        offset = None;
        let repoll =
            Instant::now() + if outage.is_on() { REPOLL_IN_AN_OUTAGE } else { REPOLL_AFTER };
        while let Some((id, committed)) = unconfirmed.front_mut() {
            match timeout_at(repoll, committed).await {
                Ok(Ok(())) => offset = Some(id.as_offset()),
                Ok(Err(_)) => return Ok(()),
                Err(_) => break,
            }
            unconfirmed.pop_front();
        }
    }
}

/// Keeps trying, unless the token has been revoked.
async fn updates(api: &Api, offset: Option<i32>) -> Result<Vec<Value>, String> {
    let (mut pauses, mut timeout) = (RETRIES.build(), POLL_SECONDS);
    loop {
        let poll = Poll { offset, timeout, allowed_updates: WANTED };
        let error = match JsonRequest::new(api.bot.clone(), poll).send().await {
            Ok(updates) => {
                METRICS.note_hearing(TELEGRAM);
                return Ok(updates);
            }
            Err(error) if api::is_wrong_token(&error) => return Err(WRONG_TOKEN.into()),
            Err(error) => error,
        };
        let is_conflict =
            error.to_string().contains("getUpdates") && matches!(error, RequestError::Api(_));
        let advice = match is_conflict {
            true => " Another program is polling with this token, or a webhook is set.",
            false => "",
        };
        tracing::warn!("cannot get updates, and will try again: {error}.{advice}");
        METRICS.note_reconnecting(TELEGRAM, format!("{error}.{advice}"));
        tokio::time::sleep(api::named_wait(&error, pauses.next()).unwrap_or_default()).await;
        // To know at once that it works again.
        timeout = 0;
    }
}

/// teloxide takes a message with an entity that it does not know for an empty one. The bot needs none.
fn read(mut update: Value) -> Option<Update> {
    drop_entities(&mut update);
    // `from_value` misreads a valid update.
    let read = serde_json::from_str(&update.to_string());
    read.inspect_err(|error| tracing::warn!("an update makes no sense: {error}")).ok()
}

fn drop_entities(value: &mut Value) {
    if let Value::Object(fields) = value {
        fields.retain(|name, _| !name.ends_with("entities"));
        fields.values_mut().for_each(drop_entities);
    }
}
