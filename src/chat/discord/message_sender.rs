//! Takes one letter to a channel or a DM, and says what became of it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use reqwest::StatusCode;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::json;
use serenity::all::{ChannelId, MessageId, UserId};
use serenity::http::{LightMethod, Route};

use super::address;
use super::render::Body;
use super::rest::{Failure, MISSING_ACCESS, Rest, UNKNOWN_CHANNEL};
use crate::chat::bot::{Delivery, Form, Letter};
use crate::limits;
use crate::message::phrase;

const CLOSED_DMS: [u64; 2] = [50007, 50278];
const OPENING_DMS_TOO_FAST: u64 = 40003;

#[derive(Deserialize)]
struct Made<Id> {
    id: Id,
}

#[derive(Clone)]
pub struct MessageSender {
    rest: Rest,
    dms: Arc<Mutex<FxHashMap<UserId, ChannelId>>>,
    /// Differs from one start to the next, as the outbox's serial numbers do not.
    run: RandomState,
}

impl MessageSender {
    pub fn new(rest: Rest) -> Self {
        MessageSender { rest, dms: Arc::default(), run: RandomState::new() }
    }

    /// `current` is the message that the letter may replace, and `page` the page that a board shows.
    pub async fn deliver(
        &self,
        letter: &Letter,
        current: Option<MessageId>,
        page: usize,
    ) -> Delivery {
        let failure = match self.try_to_deliver(letter, current, page).await {
            Ok(message) => return Delivery::Done(address::stored(message)),
            Err(failure) => failure,
        };
        tracing::warn!(chat = letter.chat, "cannot send: {failure}");
        match failure {
            Failure::Passing(_) => Delivery::Retry(None),
            _ if failure.has_status(StatusCode::UNAUTHORIZED)
                || failure.has_code(&[OPENING_DMS_TOO_FAST]) =>
            {
                Delivery::Retry(None)
            }
            _ if failure.has_code(&[MISSING_ACCESS]) => Delivery::Barred(Some(phrase!(
                "⚠️ I cannot post here, because I cannot see this channel. \
                 Give me View Channel, or in a private thread mention me to let me in."
            ))),
            _ if failure.has_status(StatusCode::FORBIDDEN)
                || failure.has_code(&CLOSED_DMS)
                || failure.has_code(&[UNKNOWN_CHANNEL]) =>
            {
                Delivery::Barred(None)
            }
            Failure::Refused { .. } => Delivery::Rejected,
        }
    }

    async fn try_to_deliver(
        &self,
        letter: &Letter,
        current: Option<MessageId>,
        page: usize,
    ) -> Result<MessageId, Failure> {
        let channel_id = match (address::channel(&letter.chat), address::user(&letter.chat)) {
            (Some(channel), _) => channel,
            (_, user) => self.dm_channel(user.unwrap_or_default()).await?,
        };
        let body = Body::of(letter, page);
        let current = current.map(|message_id| Route::ChannelMessage { channel_id, message_id });
        if let (Form::Board | Form::Notice, Some(current)) = (letter.form, current) {
            return self
                .rest
                .send(LightMethod::Patch, current, &body)
                .await
                .map(|made: Made<_>| made.id);
        }
        let (route, body) = (Route::ChannelMessages { channel_id }, body.once(self.nonce(letter)));
        let (body, file) = (body.silent(letter.form == Form::Notice), letter.attachment.as_ref());
        let made: Made<_> = self.rest.send_with(LightMethod::Post, route, &body, file).await?;
        if let (Form::NewBoard, Some(old)) = (letter.form, current) {
            // An old board that stays is only untidy.
            _ = self.rest.delete(old).await;
        }
        Ok(made.id)
    }

    /// A stored notice has the same nonce after a restart.
    fn nonce(&self, letter: &Letter) -> u64 {
        let content = (&letter.chat, letter.text().to_string());
        match letter.notices.as_slice() {
            [] => self.run.hash_one((content, letter.serial)),
            notices => BuildHasherDefault::<DefaultHasher>::new().hash_one((content, notices)),
        }
    }

    async fn dm_channel(&self, user: UserId) -> Result<ChannelId, Failure> {
        if let Some(&known) = self.dms().get(&user) {
            return Ok(known);
        }
        let body = json!({"recipient_id": user});
        let made: Made<_> =
            self.rest.send(LightMethod::Post, Route::UserMeDmChannels, &body).await?;
        let mut dms = self.dms();
        if dms.len() >= limits::LETTERS_WAITING {
            dms.clear();
        }
        dms.insert(user, made.id);
        Ok(made.id)
    }

    fn dms(&self) -> MutexGuard<'_, FxHashMap<UserId, ChannelId>> {
        self.dms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
