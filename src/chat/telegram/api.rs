//! Calls to the Bot API, and what each kind of failure means.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use backon::Retryable;
use teloxide::prelude::*;
use teloxide::types::{
    BotCommand, BotCommandScope, CallbackQueryId, InputFile, LinkPreviewOptions, MessageId,
    ParseMode, User,
};
use teloxide::{ApiError, RequestError};
use tokio::sync::watch;

use super::menus::{Menu, Menus};
use super::{address, render};
use crate::chat::TELEGRAM;
use crate::chat::bot::{Delivery, Form, Letter, RETRIES};
use crate::host::metrics::METRICS;
use crate::message::{Attachment, words};

/// Telegram's 1,024 units, if each character takes two.
const CAPTION_CHARS: usize = 512;
const ANSWER_RETRIES: usize = 2;
pub const WRONG_TOKEN: &str = "Telegram does not accept the token in TELEGRAM_BOT_TOKEN. \
    Send /token to @BotFather to see the right one.";
const NO_PREVIEW: LinkPreviewOptions = LinkPreviewOptions {
    is_disabled: true,
    url: None,
    prefer_small_media: false,
    prefer_large_media: false,
    show_above_text: false,
};

/// Not `Debug`, since teloxide's `Bot` would print its token.
#[derive(Clone)]
pub struct Api {
    pub bot: Bot,
    me: Arc<OnceLock<User>>,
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
        Delivery::Barred(None)
    } else if said.starts_with("Bad Request") {
        Delivery::Rejected
    } else {
        Delivery::Retry(None)
    }
}

/// The wait that Telegram named, or else the usual one.
pub fn named_wait(error: &RequestError, usual: Option<Duration>) -> Option<Duration> {
    usual.map(
        |usual| if let RequestError::RetryAfter(wait) = error { wait.duration() } else { usual },
    )
}

pub fn is_wrong_token(error: &RequestError) -> bool {
    matches!(error, RequestError::Api(ApiError::InvalidToken))
        || matches!(meaning_of(error), Delivery::Barred(_))
}

fn is_passing(error: &RequestError) -> bool {
    matches!(meaning_of(error), Delivery::Retry(_))
}

impl Api {
    pub fn new(token: &str, api_url: Option<url::Url>) -> Result<Api, String> {
        if !token.chars().all(|c| c.is_ascii_alphanumeric() || ":_-".contains(c)) {
            return Err(WRONG_TOKEN.into());
        }
        let settings = teloxide::net::default_reqwest_settings();
        let settings = if api_url.is_some() { settings.no_proxy() } else { settings };
        let bot = Bot::with_client(
            token,
            settings.build().map_err(|error| format!("cannot set up HTTP: {error}"))?,
        );
        Ok(Api { bot: api_url.into_iter().fold(bot, Bot::set_api_url), me: Arc::default() })
    }

    /// Keeps trying while Telegram cannot be reached. Only a wrong token is an error.
    pub async fn reach(self) -> Result<(), String> {
        if self.me.get().is_some() {
            return Ok(());
        }
        let asked = (|| self.bot.get_me().send())
            .retry(RETRIES)
            .when(|error| !is_wrong_token(error))
            .adjust(named_wait);
        let asked = asked.notify(|error, _| {
            METRICS.note_reconnecting(TELEGRAM, error);
            tracing::warn!("cannot reach Telegram, and will try again: {error}")
        });
        _ = self.me.set(asked.await.map_err(|_| WRONG_TOKEN)?.user);
        tracing::info!("serving on Telegram as @{}", self.username());
        Ok(())
    }

    /// No update comes before this is known.
    pub fn id(&self) -> UserId {
        self.me.get().map_or(UserId(0), |me| me.id)
    }

    pub fn username(&self) -> &str {
        self.me.get().and_then(|me| me.username.as_deref()).unwrap_or_default()
    }

    pub async fn keep_menus(self, mut wanted: watch::Receiver<Menus>) {
        let mut done = Menus::new();
        while wanted.changed().await.is_ok() {
            let menus = wanted.borrow_and_update().clone();
            // An empty list takes a language's own menu away.
            let mut changed: Menus =
                done.keys().map(|code| (code.clone(), Menu::default())).collect();
            changed.extend(menus.clone());
            changed.retain(|code, menu| done.get(code) != Some(menu));
            for (code, Menu { private, groups }) in changed {
                self.set_menu(BotCommandScope::AllPrivateChats, &code, private).await;
                self.set_menu(BotCommandScope::AllGroupChats, &code, groups).await;
            }
            done = menus;
        }
    }

    async fn set_menu(&self, scope: BotCommandScope, code: &Option<String>, list: Vec<BotCommand>) {
        let mut request = self.bot.set_my_commands(list).scope(scope);
        request.language_code.clone_from(code);
        let warn = |error: &RequestError| tracing::warn!("cannot set the menu: {error}");
        let set = (|| request.send_ref()).retry(RETRIES).when(is_passing).adjust(named_wait);
        _ = set.notify(|error, _| warn(error)).await.inspect_err(warn);
    }

    /// Answers a press, with a toast or an alert if there is text. A late answer is refused, which
    /// undoes nothing.
    pub fn answer(&self, press: CallbackQueryId, text: Option<String>, is_alert: bool) {
        let mut request = self.bot.answer_callback_query(press);
        (request.text, request.show_alert) = (text, is_alert.then_some(true));
        let retries = RETRIES.with_max_times(ANSWER_RETRIES);
        tokio::spawn(async move {
            (|| request.send_ref()).retry(retries).when(is_passing).adjust(named_wait).await
        });
    }

    pub async fn deliver(&self, letter: &Letter, current: Option<i64>) -> Delivery {
        let Some((chat, topic)) = address::parse(&letter.chat) else { return Delivery::Rejected };
        let id = |message: i64| MessageId(message as i32);
        let sent = match (letter.form, current) {
            _ if let Some(Attachment { name, text }) = &letter.attachment => {
                let file = InputFile::memory(text.to_string()).file_name(*name);
                let caption = words::shorten(&letter.text().to_string(), CAPTION_CHARS);
                self.bot.send_document(chat, file).caption(caption).await
            }
            (Form::Page { message, page }, _) => {
                self.bot
                    .edit_message_reply_markup(chat, id(message))
                    .reply_markup(render::keyboard(letter, page))
                    .await
            }
            (Form::Edit(message), _) | (Form::Board | Form::Notice, Some(message)) => {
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
                request.disable_notification = (letter.form == Form::Notice).then_some(true);
                request.reply_markup = render::markup(letter);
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
