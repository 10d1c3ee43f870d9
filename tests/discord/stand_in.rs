//! Discord's REST API on loopback. It keeps the documented limits, tracks who can see which
//! channel, and fails on request.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use axum::extract::{Path, RawQuery, State};
use axum::http::{HeaderMap, Method, StatusCode};
use axum::routing::{any, get};
use serde_json::{Value, json};

use super::gateway::{self, Gateway};
use super::rules::{self, list};
use crate::support::{Loopback, form_parts};

pub const TOKEN: &str = "MTIz.sEcReT.t0ken";
pub const BOT: u64 = 4242;
pub const GUILD: u64 = 50;
/// A user's DM channel has their id plus this.
pub const DMS: u64 = 7_000_000;
const VIEW_CHANNEL: u64 = 1 << 10;
const EPHEMERAL: u64 = 1 << 6;
/// Each with the number of its bit.
const PERMISSIONS: [(&str, u8); 7] = [
    ("Manage Channels", 4),
    ("View Channel", 10),
    ("Send Messages", 11),
    ("Embed Links", 14),
    ("Read Message History", 16),
    ("Manage Roles", 28),
    ("Send Messages in Threads", 38),
];

#[derive(Clone)]
pub enum Fault {
    Status(u16, Value),
    /// The call takes effect, and its answer is lost.
    LoseAnswer,
    /// The call takes effect, and is never answered.
    Hang,
}

/// A message as it was sent, or as an edit left it.
#[derive(Clone, Debug)]
pub struct Shown {
    pub id: u64,
    pub channel: u64,
    /// Who alone sees it, if it is ephemeral.
    pub only_for: Option<u64>,
    pub interaction: Option<u64>,
    pub text: String,
    pub body: Value,
}

pub struct Interaction {
    pub user: u64,
    pub channel: u64,
    /// The message that was pressed, or else the first response.
    pub original: Option<(u64, Option<u64>)>,
    pub response: Option<Value>,
}

#[derive(Default)]
pub struct Api {
    pub gateway: Gateway,
    pub commands: Vec<Value>,
    pub guild_commands: Vec<Value>,
    /// Fields that the application has besides its id and name.
    pub application: serde_json::Map<String, Value>,
    pub is_kicked: bool,
    pub demands_two_factor: bool,
    /// Those that the bot is not a member of.
    pub private_threads: HashSet<u64>,
    pub channels: BTreeMap<u64, Value>,
    pub interactions: HashMap<u64, Interaction>,
    pub shown: Vec<Shown>,
    /// The content of each upload.
    pub files: Vec<String>,
    pub deleted: Vec<u64>,
    /// By user, where it is not `en-US`.
    pub locales: HashMap<u64, &'static str>,
    pub closed_dms: HashSet<u64>,
    /// The permissions that the bot lacks, by name.
    pub lacking: HashSet<&'static str>,
    /// Each is used once, by the next call whose method and path start like this.
    pub faults: Vec<(String, Fault)>,
    /// Every call, as its method and path.
    pub calls: Vec<(String, Instant)>,
    /// What the real API would have refused.
    pub violations: Vec<String>,
    pub barred_until: Option<(String, Instant)>,
    last_id: u64,
}

pub struct StandIn {
    pub server: Loopback,
    api: Arc<Mutex<Api>>,
}

impl StandIn {
    pub fn start() -> Self {
        let api = Arc::<Mutex<Api>>::default();
        let router = axum::Router::new()
            .route("/api/v10/{*path}", any(serve))
            .route("/ws", get(gateway::connect))
            .route("/resume/", get(gateway::reconnect));
        let stand_in = StandIn { server: Loopback::serve(router.with_state(api.clone())), api };
        stand_in.api().gateway.url = stand_in.server.url.replace("http", "ws") + "/ws";
        stand_in
    }

    pub fn api(&self) -> MutexGuard<'_, Api> {
        self.api.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

async fn serve(
    State(api): State<Arc<Mutex<Api>>>,
    method: Method,
    Path(path): Path<String>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
    body: String,
) -> (StatusCode, String) {
    let answer = |status, body: Value| (StatusCode::from_u16(status).unwrap(), body.to_string());
    if headers["authorization"] != format!("Bot {TOKEN}") {
        return answer(401, json!({"code": 0, "message": "401: Unauthorized"}));
    }
    let form = form_parts(&body).unwrap_or_default();
    let part = |name| form.iter().find(|(own, _)| *own == name).map(|(_, content)| *content);
    api.lock().unwrap().files.extend(part("files[0]").map(String::from));
    let json = part("payload_json").unwrap_or(&body);
    let (call, body) =
        (format!("{method} /{path}"), serde_json::from_str(json).unwrap_or_default());
    let arrived = Instant::now();
    let is_specified = rules::check_against_spec(method.as_str(), &format!("/{path}"), &body);
    let (fault, result) = {
        let api = &mut *api.lock().unwrap();
        let fault = api.faults.iter().position(|(start, _)| call.starts_with(start));
        let fault = fault.map(|at| api.faults.remove(at).1);
        let is_timely = api.note_call(&call, arrived, fault.as_ref());
        if let Some(Fault::Status(status, body)) = fault {
            return answer(status, body);
        }
        let parts: Vec<&str> = path.split('/').collect();
        let result = is_specified.and(is_timely).map_err(Refusal::Violation);
        let result = result.and_then(|()| api.perform(method.as_str(), &parts, &body));
        if let Err(Refusal::Violation(violation)) = &result {
            api.violations.push(format!("{call}: {violation}: {body}"));
        }
        (fault, result)
    };
    match (fault, result) {
        (Some(Fault::LoseAnswer), _) => answer(502, Value::Null),
        (Some(Fault::Hang), _) => std::future::pending().await,
        (_, Ok(body)) if query.is_some_and(|it| it.contains("with_localizations=true")) => {
            answer(200, body)
        }
        (_, Ok(body)) => answer(200, without_localizations(body)),
        (_, Err(Refusal::Violation(message))) => {
            answer(400, json!({"code": 50035, "message": message}))
        }
        (_, Err(Refusal::Error(status, code))) => {
            answer(status, json!({"code": code, "message": "No"}))
        }
    }
}

fn without_localizations(value: Value) -> Value {
    match value {
        Value::Array(elements) => elements.into_iter().map(without_localizations).collect(),
        Value::Object(fields) => {
            let kept = fields.into_iter().filter(|(key, _)| !key.ends_with("_localizations"));
            Value::Object(kept.map(|(key, value)| (key, without_localizations(value))).collect())
        }
        other => other,
    }
}

enum Refusal {
    Violation(String),
    Error(u16, u64),
}

impl From<String> for Refusal {
    fn from(violation: String) -> Self {
        Refusal::Violation(violation)
    }
}

fn bits(value: &Value) -> u64 {
    value.as_str().unwrap().parse().unwrap()
}

impl Api {
    pub fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        1_000_000_000_000_000_000 + self.last_id
    }

    pub fn count(&self, start: &str) -> usize {
        self.calls.iter().filter(|(call, _)| call.starts_with(start)).count()
    }

    /// The commands that a DM or the guild lists, for those whose permissions let them see all.
    pub fn listed(&self, is_dm: bool) -> impl Iterator<Item = &Value> {
        let context = json!(u8::from(is_dm));
        let is_here = move |one: &&Value| {
            one["contexts"].is_null() || list(&one["contexts"]).contains(&context)
        };
        self.commands
            .iter()
            .filter(is_here)
            .chain(self.guild_commands.iter().filter(move |_| !is_dm))
    }

    /// The names of the guild's text channels that a member can see.
    pub fn seen_by(&self, user: u64) -> Vec<String> {
        let text_channels = self.channels.iter().filter(|(_, channel)| channel["type"] == 0);
        let seen = text_channels.filter(|(id, _)| self.can_see(user, **id));
        seen.map(|(_, channel)| channel["name"].as_str().unwrap().to_owned()).collect()
    }

    pub fn can_see(&self, user: u64, channel: u64) -> bool {
        let overwrites =
            self.channels.get(&channel).map_or(&[][..], |own| list(&own["permission_overwrites"]));
        let has = |id: u64, side: &str| {
            overwrites
                .iter()
                .any(|one| bits(&one["id"]) == id && bits(&one[side]) & VIEW_CHANNEL != 0)
        };
        !has(GUILD, "deny") || has(user, "allow")
    }

    fn note_call(&mut self, call: &str, now: Instant, fault: Option<&Fault>) -> Result<(), String> {
        let is_barred = self
            .barred_until
            .as_ref()
            .is_some_and(|(start, until)| call.starts_with(start) && now < *until);
        if let Some(Fault::Status(429, body)) = fault {
            let wait = Duration::from_secs_f64(body["retry_after"].as_f64().unwrap());
            self.barred_until = Some((call.to_owned(), now + wait));
        }
        self.calls.push((call.to_owned(), now));
        let counts = |call: &str| !call.contains("/interactions/") && !call.contains("/webhooks/");
        let recent =
            self.calls.iter().rev().take_while(|(_, at)| now - *at < Duration::from_secs(1));
        if is_barred || (counts(call) && recent.filter(|(call, _)| counts(call)).count() > 50) {
            return Err("too soon".into());
        }
        Ok(())
    }

    fn needs(&self, permission: &str) -> Result<(), Refusal> {
        if self.demands_two_factor && permission.starts_with("Manage") {
            return Err(Refusal::Error(403, 60003));
        }
        if self.lacking.contains(permission) { Err(Refusal::Error(403, 50013)) } else { Ok(()) }
    }

    fn perform(&mut self, method: &str, path: &[&str], body: &Value) -> Result<Value, Refusal> {
        let id = path.get(1).and_then(|id| id.parse::<u64>().ok()).unwrap_or(0);
        Ok(match (method, path) {
            (_, ["guilds", ..]) if self.is_kicked => return Err(Refusal::Error(404, 10004)),
            (_, ["channels", ..]) if self.is_kicked && self.channels.contains_key(&id) => {
                return Err(Refusal::Error(403, 50001));
            }
            ("GET", ["gateway"]) => json!({"url": self.gateway.url}),
            ("GET", ["gateway", "bot"]) => self.gateway.describe(),
            (_, ["applications", _, guild @ .., "commands"]) => {
                let own =
                    if guild.is_empty() { &mut self.commands } else { &mut self.guild_commands };
                if method == "PUT" {
                    rules::check_commands(list(body))?;
                    *own = list(body).to_vec();
                }
                json!(own)
            }
            ("GET", ["oauth2", "applications", "@me"]) => {
                let own = [("id".into(), json!(BOT.to_string())), ("name".into(), json!("Boon"))];
                Value::Object(self.application.clone().into_iter().chain(own).collect())
            }
            ("GET", ["users", "@me", "guilds"]) => {
                let held = PERMISSIONS.iter().filter(|(name, _)| !self.lacking.contains(name));
                let bits = held.map(|(_, bit)| 1_u64 << bit).sum::<u64>().to_string();
                let guild = json!({"id": GUILD.to_string(), "name": "Club", "permissions": bits});
                if self.is_kicked { json!([]) } else { json!([guild]) }
            }
            ("POST", ["users", "@me", "channels"]) => {
                json!({"id": (bits(&body["recipient_id"]) + DMS).to_string()})
            }
            ("GET", ["guilds", _, "channels"]) => {
                let seen = self.channels.iter().filter(|(id, _)| self.can_see(BOT, **id));
                seen.map(|(_, channel)| channel.clone()).collect()
            }
            ("GET", ["channels", _]) if !self.can_see(BOT, id) => {
                return Err(Refusal::Error(403, 50001));
            }
            ("GET", ["channels", _]) => {
                self.channels.get(&id).cloned().ok_or(Refusal::Error(404, 10003))?
            }
            ("POST", ["guilds", _, "channels"]) => self.make_channel(body)?,
            (_, ["channels", _, "permissions", target]) => self.set_overwrite(id, target, body)?,
            ("POST", ["channels", _, "messages"]) => self.send(id, body)?,
            (_, ["channels", _, "messages", message]) => {
                let message = message.parse().unwrap();
                if self.deleted.contains(&message) {
                    return Err(Refusal::Error(404, 10008));
                } else if method == "DELETE" {
                    self.deleted.push(message);
                    return Ok(Value::Null);
                }
                self.show((message, None), id, None, body)?
            }
            ("POST", ["interactions", _, _, "callback"]) => self.respond(id, body)?,
            (_, ["webhooks", _, token, rest @ ..]) => {
                let id = token.trim_start_matches("sEcReT").parse().unwrap();
                let Interaction { user, channel, original, response } = &self.interactions[&id];
                let (user, channel, original) = (*user, *channel, *original);
                response.as_ref().ok_or("the interaction is not acknowledged".to_owned())?;
                let message =
                    if rest.is_empty() { self.new_message(user, body) } else { original.unwrap() };
                self.show(message, channel, Some(id), body)?
            }
            _ => return Err("the stand-in has no such route".to_owned().into()),
        })
    }

    fn make_channel(&mut self, body: &Value) -> Result<Value, Refusal> {
        self.needs("Manage Channels")?;
        if !list(&body["permission_overwrites"]).is_empty() {
            self.needs("Manage Roles")?;
        }
        let siblings =
            self.channels.values().filter(|other| other["parent_id"] == body["parent_id"]);
        if siblings.count() >= 50 {
            return Err("a category holds 50 channels".to_owned().into());
        }
        let (id, mut channel) = (self.next_id(), body.clone());
        channel["id"] = json!(id.to_string());
        self.channels.insert(id, channel.clone());
        Ok(channel)
    }

    fn set_overwrite(
        &mut self,
        channel: u64,
        target: &str,
        body: &Value,
    ) -> Result<Value, Refusal> {
        self.needs("Manage Roles")?;
        if !self.can_see(BOT, channel) {
            return Err(Refusal::Error(403, 50001));
        }
        let channel = self.channels.get_mut(&channel).ok_or(Refusal::Error(404, 10003))?;
        let mut overwrites = list(&channel["permission_overwrites"]).to_vec();
        overwrites.retain(|other| other["id"] != target);
        if !body.is_null() {
            let mut overwrite = body.clone();
            overwrite["id"] = json!(target);
            overwrites.push(overwrite);
        }
        channel["permission_overwrites"] = json!(overwrites);
        Ok(Value::Null)
    }

    fn send(&mut self, channel: u64, body: &Value) -> Result<Value, Refusal> {
        if self.closed_dms.contains(&channel.wrapping_sub(DMS)) {
            return Err(Refusal::Error(403, 50007));
        } else if self.deleted.contains(&channel) {
            return Err(Refusal::Error(404, 10003));
        } else if !self.can_see(BOT, channel) || self.private_threads.contains(&channel) {
            return Err(Refusal::Error(403, 50001));
        } else if channel < DMS {
            self.needs("Send Messages")?;
        }
        let is_repeat =
            |shown: &&Shown| body["enforce_nonce"] == true && shown.body["nonce"] == body["nonce"];
        if let Some(earlier) = self.shown.iter().find(is_repeat) {
            return Ok(json!({"id": earlier.id.to_string()}));
        }
        let pinged = list(&body["allowed_mentions"]["users"]).iter().map(bits);
        if pinged.into_iter().any(|user| !self.can_see(user, channel)) {
            return Err("a ping for somebody who cannot see it".to_owned().into());
        }
        let message = (self.next_id(), None);
        self.show(message, channel, None, body)
    }

    fn respond(&mut self, id: u64, body: &Value) -> Result<Value, Refusal> {
        let interaction = self.interactions.get_mut(&id).unwrap();
        if interaction.response.is_some() {
            return Err(Refusal::Error(400, 40060));
        }
        interaction.response = Some(body.clone());
        let (user, channel, pressed) =
            (interaction.user, interaction.channel, interaction.original);
        let message = match body["type"].as_u64() {
            Some(4 | 5) => self.new_message(user, &body["data"]),
            Some(6 | 7) => pressed.ok_or("only a component can be updated".to_owned())?,
            _ if list(&body["data"]["choices"]).len() > 25 => {
                return Err("over 25".to_owned().into());
            }
            _ => return Ok(Value::Null),
        };
        self.interactions.get_mut(&id).unwrap().original = Some(message);
        if body["type"] == 4 || body["type"] == 7 {
            self.show(message, channel, Some(id), &body["data"])?;
        }
        Ok(Value::Null)
    }

    fn new_message(&mut self, user: u64, body: &Value) -> (u64, Option<u64>) {
        (self.next_id(), (body["flags"].as_u64().unwrap_or(0) & EPHEMERAL != 0).then_some(user))
    }

    fn show(
        &mut self,
        (id, only_for): (u64, Option<u64>),
        channel: u64,
        interaction: Option<u64>,
        body: &Value,
    ) -> Result<Value, Refusal> {
        rules::check_message(body)?;
        let text = rules::visible(body["embeds"][0]["description"].as_str().unwrap());
        self.shown.push(Shown { id, channel, only_for, interaction, text, body: body.clone() });
        Ok(json!({"id": id.to_string()}))
    }
}
