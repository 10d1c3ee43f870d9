//! Answers one interaction, within Discord's three seconds however long the world takes.

use std::time::{Duration, Instant};

use backon::{ExponentialBuilder, Retryable};
use serde::Serialize;
use serde_json::{Value, json};
use serenity::all::{
    ApplicationId, AutocompleteChoice, CreateAutocompleteResponse, CreateInteractionResponse,
    InteractionId, MessageFlags,
};
use serenity::http::{LightMethod, Route};
use tokio::sync::oneshot;

use super::render::{self, Body};
use super::rest::{Failure, Rest};
use crate::chat::bot::Letter;
use crate::message::{Attachment, Phrase, Question, Translator, phrase};

/// How long an answer may take before the interaction is deferred. The rest is for the network.
const PATIENCE: Duration = Duration::from_millis(1_200);
/// Of two hosts that get one interaction, the one that can act on it should answer first.
pub const RIGHT_OF_WAY: Duration = Duration::from_secs(1);
const RETRIES: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(200))
    .with_factor(3.0)
    .with_max_times(3);
const MOST_CHOICES: usize = 25;
const CHOICE_UNITS: usize = 100;
const ALREADY_ACKNOWLEDGED: u64 = 40060;

// Discord's numbers for the kinds of response that serenity's builders do not make from a `Body`.
const NEW_MESSAGE: u8 = 4;
const DEFERRED_MESSAGE: u8 = 5;
const UPDATE_MESSAGE: u8 = 7;

#[derive(Clone, Copy, PartialEq)]
pub enum InteractionKind {
    Command,
    Autocomplete,
    /// With whether only the presser sees the message that it is on.
    Component {
        is_private: bool,
    },
}

pub enum Answer {
    Messages {
        replies: Vec<Response>,
        is_refusal: bool,
    },
    Choices(Vec<String>),
    /// The form for answering a question from this table.
    Form(Question, String),
}

/// A letter that fits one message.
pub struct Response {
    pub letter: Letter,
    pub is_public: bool,
}

impl Answer {
    pub fn refusal(text: Phrase) -> Answer {
        Answer::Messages { replies: vec![Response::private(text)], is_refusal: true }
    }

    pub fn note(text: Phrase) -> Answer {
        Answer::Messages { replies: vec![Response::private(text)], is_refusal: false }
    }
}

impl Response {
    pub fn private(text: Phrase) -> Response {
        Response { letter: Letter::saying("", text), is_public: false }
    }
}

/// Not `Debug`, since it holds the interaction's token.
pub struct Responder {
    pub id: InteractionId,
    pub application: ApplicationId,
    pub token: String,
    pub kind: InteractionKind,
    pub is_in_guild: bool,
    pub arrived: Instant,
    /// Its user's, for what the bot itself says.
    pub translator: Translator,
}

impl Responder {
    /// Returns each letter of the answer, with whether it arrived.
    pub async fn respond(
        self,
        rest: Rest,
        mut answer: oneshot::Receiver<Answer>,
    ) -> Vec<(Letter, bool)> {
        let early = tokio::time::timeout_at((self.arrived + PATIENCE).into(), &mut answer).await;
        let is_deferred = early.is_err();
        let answer = match early {
            Ok(answer) => answer,
            Err(_) => {
                self.defer(&rest).await;
                answer.await
            }
        };
        let response = match answer {
            Ok(Answer::Messages { replies, is_refusal }) => {
                return self.show(&rest, replies, is_refusal, is_deferred).await;
            }
            Ok(Answer::Choices(choices)) if !is_deferred => suggestions(choices),
            Ok(Answer::Form(question, table)) => CreateInteractionResponse::Modal(
                render::answer_form(question, &table, &self.translator),
            ),
            Ok(Answer::Choices(_)) | Err(_) => return Vec::new(),
        };
        self.acknowledge(&rest, &response).await;
        Vec::new()
    }

    /// Whether an answer is ephemeral is fixed here, before it is known, so in a guild it is.
    async fn defer(&self, rest: &Rest) {
        let flags = if self.is_in_guild { MessageFlags::EPHEMERAL } else { MessageFlags::empty() };
        let response = match self.kind {
            InteractionKind::Command => json!({"type": DEFERRED_MESSAGE, "data": {"flags": flags}}),
            InteractionKind::Autocomplete => json!(suggestions(Vec::new())),
            InteractionKind::Component { .. } => json!(CreateInteractionResponse::Acknowledge),
        };
        self.acknowledge(rest, &response).await;
    }

    async fn show(
        &self,
        rest: &Rest,
        mut replies: Vec<Response>,
        is_refusal: bool,
        is_deferred: bool,
    ) -> Vec<(Letter, bool)> {
        // A command's first response must be a message, and a deferred one is ephemeral by now.
        let lacks_first = replies.first().is_none_or(|first| is_deferred && first.is_public);
        if self.kind == InteractionKind::Command && lacks_first {
            replies.insert(0, Response::private(phrase!("✅ Done.")));
        } else if replies.is_empty() && !is_deferred {
            self.defer(rest).await;
        }
        let (application_id, token) = (self.application, self.token.as_str());
        let mut results = Vec::<(Letter, bool)>::new();
        for Response { mut letter, is_public } in replies {
            if letter.chat.is_empty() {
                letter.translator = self.translator.clone();
            }
            let is_first = results.is_empty();
            // A private screen that a press asks for takes the place of the one that was pressed.
            let replaces = self.kind == InteractionKind::Component { is_private: true }
                && is_first
                && !is_public
                && !letter.buttons.is_empty();
            // In a DM, only a refusal that asks for nothing more is ephemeral.
            let is_dead_end =
                is_refusal && is_first && letter.buttons.is_empty() && letter.question.is_none();
            let is_ephemeral = !is_public && (self.is_in_guild || is_dead_end);
            let body = Body::of(&letter, 0).refusing(is_dead_end);
            let file = letter.attachment.as_ref();
            let has_arrived = if is_first && !is_deferred {
                let (kind, body) = if replaces {
                    (UPDATE_MESSAGE, body)
                } else {
                    (NEW_MESSAGE, body.ephemeral(is_ephemeral))
                };
                let response = json!({"type": kind, "data": body});
                send(rest, LightMethod::Post, self.callback(), &response, file).await
            } else if replaces || (is_first && self.kind == InteractionKind::Command) {
                let route = Route::WebhookOriginalInteractionResponse { application_id, token };
                send(rest, LightMethod::Patch, route, &body, file).await
            } else {
                let route = Route::WebhookFollowupMessages { application_id, token };
                results.iter().all(|(_, has_arrived)| *has_arrived)
                    && send(rest, LightMethod::Post, route, &body.ephemeral(is_ephemeral), file)
                        .await
            };
            results.push((letter, has_arrived));
        }
        results
    }

    async fn acknowledge(&self, rest: &Rest, response: &impl Serialize) {
        send(rest, LightMethod::Post, self.callback(), response, None).await;
    }

    fn callback(&self) -> Route<'_> {
        Route::InteractionResponse { interaction_id: self.id, token: &self.token }
    }
}

fn suggestions(texts: Vec<String>) -> CreateInteractionResponse {
    let fitting =
        texts.into_iter().filter(|text| (1..=CHOICE_UNITS).contains(&text.encode_utf16().count()));
    let choices =
        fitting.take(MOST_CHOICES).map(|text| AutocompleteChoice::new(text.clone(), text));
    CreateInteractionResponse::Autocomplete(
        CreateAutocompleteResponse::new().set_choices(choices.collect()),
    )
}

/// Returns whether it arrived.
async fn send(
    rest: &Rest,
    method: LightMethod,
    route: Route<'_>,
    body: &impl Serialize,
    file: Option<&Attachment>,
) -> bool {
    let mut is_retry = false;
    let sent = (|| rest.send_with::<Value>(method, route, body, file))
        .retry(RETRIES)
        .when(Failure::is_passing);
    match sent.notify(|_, _| is_retry = true).await {
        Ok(_) => true,
        // An earlier try arrived after all.
        Err(failure) if is_retry && failure.has_code(&[ALREADY_ACKNOWLEDGED]) => true,
        Err(failure) => {
            tracing::warn!("cannot answer an interaction: {failure}");
            false
        }
    }
}
