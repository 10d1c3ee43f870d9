//! A Bot API on loopback. It keeps the documented limits, and fails on request.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde_json::{Value, json};

use super::rules;
use crate::support::{Loopback, form_parts};

pub const TOKEN: &str = "4242:sEcReT-t0ken";
pub const BOT: i64 = 4242;

#[derive(Clone)]
pub enum Fault {
    Error(u16, &'static str, Value),
    DropConnection,
    /// Never answer.
    Hang,
}

pub struct Call {
    /// In lower case.
    pub method: String,
    pub body: Value,
    /// The message that it sent or edited.
    pub message_id: i64,
    pub at: Instant,
}

#[derive(Default)]
pub struct Api {
    /// Those not yet confirmed.
    pub updates: VecDeque<Value>,
    /// Those that succeeded.
    pub calls: Vec<Call>,
    /// Each is used once, by the next call of that method to that chat.
    pub faults: Vec<(&'static str, Option<i64>, Fault)>,
    /// The error that every call gets.
    pub outage: Option<(u16, &'static str)>,
    pub webhook: String,
    /// What the real API would have refused.
    pub violations: Vec<String>,
}

pub struct StandIn {
    pub server: Loopback,
    api: Arc<Mutex<Api>>,
}

impl StandIn {
    pub fn start() -> Self {
        let api = Arc::default();
        let router = axum::Router::new().route("/{bot}/{method}", axum::routing::post(serve));
        StandIn { server: Loopback::serve(router.with_state(Arc::clone(&api))), api }
    }

    pub fn api(&self) -> MutexGuard<'_, Api> {
        self.api.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

pub fn chat(id: i64) -> Value {
    match id {
        1.. => json!({"id": id, "type": "private"}),
        _ => json!({"id": id, "type": "supergroup", "title": "Group"}),
    }
}

fn error(status: u16, description: &str, parameters: &Value) -> (StatusCode, String) {
    let body = json!({"ok": false, "error_code": status, "description": description,
        "parameters": parameters});
    (StatusCode::from_u16(status).unwrap(), body.to_string())
}

/// An upload takes the place of the field that refers to it.
fn read_body(body: &str) -> Value {
    let Some(parts) = form_parts(body) else { return serde_json::from_str(body).unwrap() };
    let part = |name: &str| parts.iter().find(|(own, _)| *own == name).unwrap().1;
    let document = part(part("document").trim_start_matches("attach://"));
    let chat: i64 = part("chat_id").parse().unwrap();
    json!({"chat_id": chat, "caption": part("caption"), "document": document})
}

async fn serve(
    State(api): State<Arc<Mutex<Api>>>,
    Path((bot, method)): Path<(String, String)>,
    body: String,
) -> (StatusCode, String) {
    if bot != format!("bot{TOKEN}") {
        return error(401, "Unauthorized", &Value::Null);
    }
    if let Some((status, description)) = api.lock().unwrap().outage {
        return error(status, description, &Value::Null);
    }
    let (method, body): (_, Value) = (method.to_lowercase(), read_body(&body));
    let fault = {
        let faults = &mut api.lock().unwrap().faults;
        let fits = |(name, chat, _): &(&str, Option<i64>, Fault)| {
            *name == method && *chat == body["chat_id"].as_i64()
        };
        faults.iter().position(fits).map(|at| faults.remove(at).2)
    };
    match fault {
        Some(Fault::Error(status, description, parameters)) => {
            return error(status, description, &parameters);
        }
        Some(Fault::DropConnection) => std::panic::resume_unwind(Box::new(())),
        Some(Fault::Hang) => std::future::pending().await,
        None => {}
    }
    let message_id = {
        let mut api = api.lock().unwrap();
        if let Err(violation) = rules::check(&method, &body, &api.calls) {
            api.violations.push(format!("{method}: {violation}: {body}"));
            return error(400, "Bad Request: see the violations", &Value::Null);
        }
        let message_id = body["message_id"].as_i64().unwrap_or(api.calls.len() as i64 + 1);
        api.calls.push(Call {
            method: method.clone(),
            body: body.clone(),
            message_id,
            at: Instant::now(),
        });
        message_id
    };
    let result = match method.as_str() {
        "getme" => json!({"id": BOT, "is_bot": true, "first_name": "Bot", "username": "BoonBot",
            "can_join_groups": true, "can_read_all_group_messages": false,
            "supports_inline_queries": false, "has_main_web_app": false}),
        "getwebhookinfo" => json!({"url": api.lock().unwrap().webhook,
            "has_custom_certificate": false, "pending_update_count": 0}),
        "getupdates" => poll(&api, body["offset"].as_i64().unwrap_or(0)).await,
        "setmycommands" | "answercallbackquery" => json!(true),
        _ => {
            json!({"message_id": message_id, "date": 1, "text": "…",
                "chat": chat(body["chat_id"].as_i64().unwrap())})
        }
    };
    (StatusCode::OK, json!({"ok": true, "result": result}).to_string())
}

async fn poll(api: &Mutex<Api>, offset: i64) -> Value {
    api.lock().unwrap().updates.retain(|update| update["update_id"].as_i64().unwrap() >= offset);
    for _ in 0..200 {
        let waiting: Vec<Value> = api.lock().unwrap().updates.iter().take(100).cloned().collect();
        if !waiting.is_empty() {
            return waiting.into();
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    json!([])
}
