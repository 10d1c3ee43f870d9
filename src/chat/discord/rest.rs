//! Calls to Discord's REST API, within its rate limits.
//!
//! serenity's own limiter ignores a proxy, and without it a 429 loses its wait. So requests are
//! built by serenity and sent from here, by one path whether or not `api_url` is set.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use backon::Retryable;
use reqwest::StatusCode;
use reqwest::header::HeaderMap;
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serenity::all::CreateAttachment;
use serenity::http::{LightMethod, Multipart, MultipartUpload, RatelimitingBucket, Request, Route};
use url::Url;

use crate::chat::DISCORD;
use crate::chat::bot::{Pace, RETRIES, Rate};
use crate::host::metrics::METRICS;
use crate::message::Attachment;

/// Discord's 50 a second, with room for requests that do not all take equally long.
const GLOBAL_RATE: Rate = (24, Duration::from_millis(600));
const TIMEOUT: Duration = Duration::from_secs(15);
const LONGEST_WAIT: Duration = Duration::from_hours(24);
pub const UNKNOWN_CHANNEL: u64 = 10003;
pub const MISSING_ACCESS: u64 = 50001;
pub const WRONG_TOKEN: &str = "Discord does not accept the token in DISCORD_BOT_TOKEN. \
    Make a new one under Bot, on your application's page at discord.com/developers.";

#[derive(Clone, Debug, thiserror::Error)]
pub enum Failure {
    /// The network or Discord itself failed, and the call may work later.
    #[error("{0}")]
    Passing(String),
    #[error("{message} ({status}, code {code})")]
    Refused { status: StatusCode, code: u64, message: String },
}

impl Failure {
    pub fn is_passing(&self) -> bool {
        matches!(self, Failure::Passing(_))
    }

    pub fn has_status(&self, wanted: StatusCode) -> bool {
        matches!(self, Failure::Refused { status, .. } if *status == wanted)
    }

    pub fn has_code(&self, wanted: &[u64]) -> bool {
        matches!(self, Failure::Refused { code, .. } if wanted.contains(code))
    }
}

#[derive(Deserialize)]
pub struct Gateway {
    pub url: String,
    pub shards: Option<u32>,
    pub session_start_limit: Option<SessionStarts>,
}

#[derive(Deserialize)]
pub struct SessionStarts {
    pub remaining: u32,
    /// In milliseconds.
    pub reset_after: u64,
}

/// What Discord has said to wait for. None stands for every route.
#[derive(Default)]
struct Waits {
    until: FxHashMap<Option<RatelimitingBucket>, Instant>,
    pace: Pace,
}

/// Not `Debug`, since it holds the token.
#[derive(Clone)]
pub struct Rest {
    client: reqwest::Client,
    authorization: Arc<str>,
    origin: Option<Url>,
    waits: Arc<Mutex<Waits>>,
}

impl Rest {
    pub fn new(token: &str, origin: Option<Url>) -> Result<Rest, String> {
        if !token.chars().all(|c| c.is_ascii_graphic()) {
            return Err(WRONG_TOKEN.into());
        }
        let settings = reqwest::Client::builder().use_rustls_tls().timeout(TIMEOUT);
        let settings = settings.redirect(reqwest::redirect::Policy::none());
        let settings = if origin.is_some() { settings.no_proxy() } else { settings };
        Ok(Rest {
            client: settings.build().map_err(|error| format!("cannot set up HTTP: {error}"))?,
            authorization: format!("Bot {token}").into(),
            origin,
            waits: Arc::default(),
        })
    }

    pub fn authorization(&self) -> &str {
        &self.authorization
    }

    /// Where to connect, and with how many shards. An error is one that trying again cannot mend.
    pub async fn gateway(&self) -> Result<Gateway, String> {
        let ask = || async {
            match self.get(Route::GatewayBot).await {
                Err(failure) if failure.has_status(StatusCode::NOT_FOUND) => {
                    self.get(Route::Gateway).await
                }
                other => other,
            }
        };
        let asked =
            ask.retry(RETRIES).when(|failure| !failure.has_status(StatusCode::UNAUTHORIZED));
        let asked = asked.notify(|failure, _| {
            METRICS.note_reconnecting(DISCORD, failure);
            tracing::warn!("cannot reach Discord, and will try again: {failure}")
        });
        let gateway: Gateway = asked.await.map_err(|_| WRONG_TOKEN)?;
        self.check_gateway(&gateway.url).map(|()| gateway)
    }

    /// With `api_url` set, the token goes to no other host.
    pub fn check_gateway(&self, url: &str) -> Result<(), String> {
        let host = |url: &Url| url.host_str().map(|host| host.replace("localhost", "127.0.0.1"));
        match (&self.origin, Url::parse(url).ok()) {
            (Some(origin), named) if named.as_ref().and_then(host) != host(origin) => Err(format!(
                "api_url names the gateway {}, which is on another host",
                url.escape_debug()
            )),
            _ => Ok(()),
        }
    }

    pub async fn get<T: DeserializeOwned>(&self, route: Route<'_>) -> Result<T, Failure> {
        self.call(Request::new(route, LightMethod::Get)).await.and_then(read)
    }

    /// With a parameter that is `true`.
    pub async fn get_with(&self, route: Route<'_>, flag: &'static str) -> Result<Value, Failure> {
        let flags = Some(vec![(flag, true.to_string())]);
        self.call(Request::new(route, LightMethod::Get).params(flags)).await
    }

    pub async fn delete(&self, route: Route<'_>) -> Result<(), Failure> {
        self.call(Request::new(route, LightMethod::Delete)).await.map(drop)
    }

    pub async fn send<T: DeserializeOwned>(
        &self,
        method: LightMethod,
        route: Route<'_>,
        body: &impl Serialize,
    ) -> Result<T, Failure> {
        self.send_with(method, route, body, None).await
    }

    pub async fn send_with<T: DeserializeOwned>(
        &self,
        method: LightMethod,
        route: Route<'_>,
        body: &impl Serialize,
        attachment: Option<&Attachment>,
    ) -> Result<T, Failure> {
        let body =
            serde_json::to_string(body).map_err(|error| Failure::Passing(error.to_string()))?;
        let request = Request::new(route, method);
        let request = match attachment {
            Some(Attachment { name, text }) => {
                let upload = MultipartUpload::Attachments(vec![CreateAttachment::bytes(
                    text.as_bytes(),
                    *name,
                )]);
                request.multipart(Some(Multipart {
                    upload,
                    fields: Vec::new(),
                    payload_json: Some(body),
                }))
            }
            None => request.body(Some(body.into())),
        };
        self.call(request).await.and_then(read)
    }

    /// Waits out each 429 and tries again.
    async fn call(&self, request: Request<'_>) -> Result<Value, Failure> {
        let route = request.route_ref();
        // Each interaction has limits of its own, apart from the bot's.
        let bucket = match route {
            Route::InteractionResponse { .. }
            | Route::WebhookOriginalInteractionResponse { .. }
            | Route::WebhookFollowupMessages { .. } => None,
            _ => Some(route.ratelimiting_bucket()),
        };
        // An interaction's URL holds its token.
        let passing = |error: reqwest::Error| Failure::Passing(error.without_url().to_string());
        loop {
            while let Some(ready) = bucket.and_then(|bucket| self.waits().take_turn(bucket)) {
                tokio::time::sleep_until(ready.into()).await;
            }
            let request = request.clone().build(
                &self.client,
                &self.authorization,
                self.origin.as_ref().map(Url::as_str),
            );
            let request =
                request.map_err(|_| Failure::Passing("the request is malformed".into()))?;
            let response = request.send().await.map_err(passing)?;
            let (status, headers) = (response.status(), response.headers().clone());
            let answer: Value = serde_json::from_slice(&response.bytes().await.map_err(passing)?)
                .unwrap_or_default();
            if status == StatusCode::TOO_MANY_REQUESTS {
                let named = answer["retry_after"].as_f64().or(number(&headers, "retry-after"));
                let is_global =
                    answer["global"] == true || headers.contains_key("x-ratelimit-global");
                let until = after(named.unwrap_or(1.0));
                if bucket.is_some() {
                    self.waits().hold(bucket.filter(|_| !is_global), until);
                }
                tokio::time::sleep_until(until.into()).await;
                continue;
            }
            if bucket.is_some()
                && number(&headers, "x-ratelimit-remaining") == Some(0.0)
                && let Some(seconds) = number(&headers, "x-ratelimit-reset-after")
            {
                self.waits().hold(bucket, after(seconds));
            }
            return match status {
                _ if status.is_success() => Ok(answer),
                _ if status.is_client_error() => Err(Failure::Refused {
                    status,
                    code: answer["code"].as_u64().unwrap_or(0),
                    message: answer["message"]
                        .as_str()
                        .unwrap_or("refused")
                        .escape_debug()
                        .to_string(),
                }),
                _ => Err(Failure::Passing(status.to_string())),
            };
        }
    }

    fn waits(&self) -> MutexGuard<'_, Waits> {
        self.waits.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Waits {
    /// Counts a request as sent, or else says when to ask again.
    fn take_turn(&mut self, bucket: RatelimitingBucket) -> Option<Instant> {
        let now = Instant::now();
        let held = [None, Some(bucket)].map(|key| self.until.get(&key).copied());
        let ready = held.into_iter().chain([self.pace.ready_at(&[GLOBAL_RATE])]).flatten().max();
        let later = ready.filter(|&ready| ready > now);
        if later.is_none() {
            self.pace.note(now, &[GLOBAL_RATE]);
        }
        later
    }

    fn hold(&mut self, bucket: Option<RatelimitingBucket>, until: Instant) {
        let now = Instant::now();
        self.until.retain(|_, until| *until > now);
        self.until.insert(bucket, until);
    }
}

fn number(headers: &HeaderMap, name: &str) -> Option<f64> {
    headers.get(name)?.to_str().ok()?.parse().ok()
}

fn after(seconds: f64) -> Instant {
    let wait = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::from_secs(1));
    Instant::now() + wait.clamp(Duration::from_millis(10), LONGEST_WAIT)
}

fn read<T: DeserializeOwned>(answer: Value) -> Result<T, Failure> {
    serde_json::from_value(answer)
        .map_err(|error| Failure::Passing(format!("the answer makes no sense: {error}")))
}
