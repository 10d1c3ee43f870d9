//! Calls to the Bot API, and what each kind of failure means.

use std::time::Duration;

use backon::Retryable;
use teloxide::prelude::*;
use teloxide::types::{
    AllowedUpdate, BotCommand, BotCommandScope, CallbackQueryId, LinkPreviewOptions, MessageId,
    ParseMode,
};
use teloxide::{ApiError, RequestError};
use tokio::sync::{mpsc, oneshot, watch};

use super::{address, render};
use crate::chat::bot::{Delivery, Form, Letter, RETRIES};
use crate::message::words;
use crate::protocol::MenuEntry;

/// teloxide's client gives up after 17 s.
const POLL_SECONDS: u32 = 10;
const MENU_ENTRIES: usize = 100;
const ANSWER_RETRIES: usize = 2;
const WRONG_TOKEN: &str = "Telegram does not accept the token in TELEGRAM_BOT_TOKEN. \
    Send /token to @BotFather to see the right one.";
const NO_PREVIEW: LinkPreviewOptions = LinkPreviewOptions {
    is_disabled: true,
    url: None,
    prefer_small_media: false,
    prefer_large_media: false,
    show_above_text: false,
};

/// Updates, and the signal that they are all committed.
pub type Poll = (Vec<Update>, oneshot::Sender<()>);

#[derive(Clone, Default, PartialEq)]
pub struct Menus {
    pub private: Vec<MenuEntry>,
    pub groups: Vec<MenuEntry>,
}

/// Not `Debug`, since teloxide's `Bot` would print its token.
#[derive(Clone)]
pub struct Api {
    bot: Bot,
    pub id: UserId,
    pub username: String,
}

fn meaning_of(error: &RequestError) -> Delivery {
    let said = match error {
        RequestError::RetryAfter(wait) => return Delivery::Retry(Some(wait.duration())),
        RequestError::MigrateToChatId(chat) => return Delivery::Moved(address::of(chat, None)),
        // teloxide does not know every wording, and drops the status.
        RequestError::Api(ApiError::Unknown(text)) => text.clone(),
        RequestError::Api(ApiError::InvalidToken) => return Delivery::Retry(None),
        RequestError::Api(known) => known.to_string(),
        _ => return Delivery::Retry(None),
    };
    if said.starts_with("Forbidden")
        || said.starts_with("Unauthorized")
        || said.contains("chat not found")
    {
        Delivery::Barred
    } else if said.starts_with("Bad Request") {
        Delivery::Rejected
    } else {
        Delivery::Retry(None)
    }
}

/// The wait that Telegram named, or else the usual one.
fn named_wait(error: &RequestError, usual: Option<Duration>) -> Option<Duration> {
    usual.map(
        |usual| if let RequestError::RetryAfter(wait) = error { wait.duration() } else { usual },
    )
}

fn is_passing(error: &RequestError) -> bool {
    matches!(meaning_of(error), Delivery::Retry(_))
}

impl Api {
    /// Keeps trying while Telegram cannot be reached. Only a wrong token is an error.
    pub async fn connect(token: &str, api_url: Option<url::Url>) -> Result<Api, String> {
        if !token.chars().all(|c| c.is_ascii_alphanumeric() || ":_-".contains(c)) {
            return Err(WRONG_TOKEN.into());
        }
        let settings = teloxide::net::default_reqwest_settings();
        let settings = if api_url.is_some() { settings.no_proxy() } else { settings };
        let bot = Bot::with_client(
            token,
            settings.build().map_err(|error| format!("cannot set up HTTP: {error}"))?,
        );
        let bot = api_url.into_iter().fold(bot, Bot::set_api_url);
        let is_wrong_token = |error: &RequestError| {
            matches!(error, RequestError::Api(ApiError::InvalidToken))
                || matches!(meaning_of(error), Delivery::Barred)
        };
        let asked = (|| bot.get_me().send())
            .retry(RETRIES)
            .when(|error| !is_wrong_token(error))
            .adjust(named_wait);
        let asked = asked.notify(|error, _| {
            tracing::warn!("cannot reach Telegram, and will try again: {error}")
        });
        let me = asked.await.map_err(|_| WRONG_TOKEN)?.user;
        let username = me.username.unwrap_or_default();
        tracing::info!("serving on Telegram as @{username}");
        Ok(Api { bot, id: me.id, username })
    }

    /// teloxide's own poller confirms updates before they are handled, so a crash would lose them.
    pub async fn poll(self, polled: mpsc::Sender<Poll>) {
        let mut offset = None;
        loop {
            let wanted =
                [AllowedUpdate::Message, AllowedUpdate::CallbackQuery, AllowedUpdate::MyChatMember];
            let mut request = self.bot.get_updates().timeout(POLL_SECONDS).allowed_updates(wanted);
            request.offset = offset;
            let asked =
                (|| request.send_ref()).retry(RETRIES).adjust(named_wait).notify(|error, _| {
                    let is_conflict = error.to_string().contains("getUpdates")
                        && matches!(error, RequestError::Api(_));
                    let advice = if is_conflict {
                        " Another program is polling with this token, or a webhook is set."
                    } else {
                        ""
                    };
                    tracing::warn!("cannot get updates, and will try again: {error}.{advice}");
                });
            let Ok(updates) = asked.await else { return };
            // After a quiet week the next id may be lower, so an offset is sent only until it has
            // confirmed.
            offset = updates.last().map(|last| last.id.as_offset());
            let (confirm, committed) = oneshot::channel();
            if polled.send((updates, confirm)).await.is_err() || committed.await.is_err() {
                return;
            }
        }
    }

    pub async fn keep_menus(self, mut wanted: watch::Receiver<Menus>) {
        while wanted.changed().await.is_ok() {
            let Menus { private, groups } = wanted.borrow_and_update().clone();
            for (scope, entries) in [
                (BotCommandScope::AllPrivateChats, private),
                (BotCommandScope::AllGroupChats, groups),
            ] {
                let request = self.bot.set_my_commands(commands(&entries)).scope(scope);
                let warn = |error: &RequestError| tracing::warn!("cannot set the menu: {error}");
                let set =
                    (|| request.send_ref()).retry(RETRIES).when(is_passing).adjust(named_wait);
                _ = set.notify(|error, _| warn(error)).await.inspect_err(warn);
            }
        }
    }

    /// Answers a press, with a toast if there is text. A late answer is refused, which undoes nothing.
    pub fn answer(&self, press: CallbackQueryId, text: Option<String>) {
        let mut request = self.bot.answer_callback_query(press);
        request.text = text;
        let retries = RETRIES.with_max_times(ANSWER_RETRIES);
        tokio::spawn(async move {
            (|| request.send_ref()).retry(retries).when(is_passing).adjust(named_wait).await
        });
    }

    /// `board` is the message that the chat keeps current, if it has one.
    pub async fn deliver(&self, letter: &Letter, board: Option<i64>) -> Delivery {
        let Some((chat, topic)) = address::parse(&letter.chat) else { return Delivery::Rejected };
        let id = |message: i64| MessageId(message as i32);
        let sent = match (letter.form, board) {
            (Form::Page { message, page }, _) => {
                self.bot
                    .edit_message_reply_markup(chat, id(message))
                    .reply_markup(render::keyboard(letter, page))
                    .await
            }
            (Form::Edit(message), _) | (Form::Board, Some(message)) => {
                let request = self
                    .bot
                    .edit_message_text(chat, id(message), render::html(letter))
                    .parse_mode(ParseMode::Html);
                match request
                    .link_preview_options(NO_PREVIEW)
                    .reply_markup(render::keyboard(letter, 0))
                    .await
                {
                    Err(error) if error.to_string().contains("message is not modified") => {
                        return Delivery::Done(message);
                    }
                    other => other,
                }
            }
            _ => {
                let mut request =
                    self.bot.send_message(chat, render::html(letter)).parse_mode(ParseMode::Html);
                request.message_thread_id = topic;
                request.reply_markup =
                    (!letter.buttons.is_empty()).then(|| render::keyboard(letter, 0).into());
                request.link_preview_options(NO_PREVIEW).await
            }
        };
        sent.map_or_else(
            |error| {
                tracing::warn!(chat = letter.chat, "cannot send: {error}");
                meaning_of(&error)
            },
            |message| Delivery::Done(message.id.0.into()),
        )
    }
}

fn commands(entries: &[MenuEntry]) -> Vec<BotCommand> {
    let mut verbs = rustc_hash::FxHashSet::default();
    // One menu serves everybody, so it leaves out what only admins can use.
    let common = entries.iter().filter(|entry| !entry.is_for_admins);
    let distinct = common.filter(|entry| verbs.insert(&entry.verb)).take(MENU_ENTRIES);
    let described = distinct.map(|MenuEntry { verb, description, .. }| {
        BotCommand::new(
            verb,
            words::shorten(if description.trim().is_empty() { verb } else { description }, 100),
        )
    });
    described.collect()
}
